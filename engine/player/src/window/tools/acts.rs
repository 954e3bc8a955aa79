//! What the maker can have the tools do, and the keys and clicks that ask for it.

use flipstage_core::Error;
use flipstage_core::draw::nodes_on_screen;
use flipstage_core::ecs::Entity;
use flipstage_core::host::{RESOURCES, find_owner, owner_name};
use flipstage_core::input::{Button, InputEvent};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;

use super::screen::Area;
use super::script::Check;
use super::{Tools, blame};
use crate::window::remote::{Report, Signal};

/// They work while the inspector is open and no person is playing.
const SHORTCUTS: [(Button, Act); 6] = [
    (Button::BracketLeft, Act::Mark(0)),
    (Button::BracketRight, Act::Mark(1)),
    (Button::L, Act::Loop),
    (Button::G, Act::CheckFrame),
    (Button::V, Act::CheckField),
    (Button::T, Act::WriteTest),
];

#[derive(State, Clone, PartialEq)]
#[state(crate = flipstage_core::state)]
pub(super) enum Act {
    Pause,
    Seek(u64),
    TakeOver,
    Mark(usize),
    Loop,
    FromMark,
    FromSave,
    Colliders,
    Profiler,
    /// An entity's bits, or the resources.
    Choose(Option<u64>),
    Explain(String),
    CheckFrame,
    CheckField,
    WriteTest,
}

impl Tools<'_> {
    /// Says whether the signal is for the tools alone.
    pub(super) fn take(&mut self, signal: &Signal) -> Result<bool, Error> {
        if let Signal::Point(at) = signal {
            self.pointer = Vec2::from(at.map(|it| it as f32));
        }
        let area = self.grabbed.unwrap_or_else(|| self.area_at(self.pointer));
        let is_played = self.driver().is_live();
        let has_control = [Button::ControlLeft, Button::ControlRight]
            .iter()
            .any(|it| self.driver().queue().is_held(*it));
        match *signal {
            Signal::Key { key: Some(key), is_down, is_repeat, .. } if Some(key) == self.key => {
                self.desk.is_open ^= is_down && !is_repeat;
                (self.is_stale, self.seat.needs_frame) = (true, true);
                return Ok(true);
            }
            Signal::Key { key: Some(Button::M), is_down: true, .. }
                if has_control && self.driver().target().is_some() =>
            {
                self.act(Act::FromMark)?;
            }
            _ if !self.desk.is_open => {}
            Signal::Open(_) | Signal::Resize(..) => self.is_stale = true,
            Signal::Key { key: Some(key), is_down: true, is_repeat: false, .. } if !is_played => {
                let shortcut = SHORTCUTS.into_iter().find(|it| it.0 == key);
                return shortcut.map_or(Ok(false), |(_, act)| self.act(act).map(|()| true));
            }
            Signal::Button(Button::MouseLeft, is_down) => {
                self.grabbed = is_down.then_some(area);
                match area {
                    Area::Game if is_played || !is_down => return Ok(false),
                    Area::Game => self.pick()?,
                    Area::Timeline => self.scrub()?,
                    Area::Panel if is_down => self.tell_panel(InputEvent::Press(Button::MouseLeft)),
                    Area::Panel => self.tell_panel(InputEvent::Release(Button::MouseLeft)),
                }
                return Ok(true);
            }
            Signal::Point(_) | Signal::Button(Button::MouseRight, true) | Signal::Scroll(_)
                if area != Area::Game =>
            {
                match *signal {
                    _ if self.grabbed == Some(Area::Timeline) => self.scrub()?,
                    Signal::Scroll(notches) => {
                        self.panel.iter_mut().for_each(|it| it.queue.scroll(notches))
                    }
                    _ => self.tell_panel(InputEvent::Pointer(self.in_panel(self.pointer))),
                }
                self.is_stale = true;
                return Ok(true);
            }
            _ => {}
        }
        Ok(false)
    }

    pub(super) fn act(&mut self, act: Act) -> Result<(), Error> {
        let (now, is_paused) = (self.driver().span().0, self.driver().is_paused());
        self.is_stale = true;
        match act {
            Act::Pause => self.driver().pause(!is_paused),
            Act::Seek(tick) => {
                self.driver().pause(true);
                self.driver().seek(tick)?;
                self.fault = None;
            }
            Act::TakeOver => {
                if self.driver().target().is_some() {
                    self.driver().seek(now)?;
                }
                self.take_over_at(now);
            }
            Act::Mark(end) => {
                self.desk.marks[end] = Some(now);
                // A mark on the wrong side of the other takes its place.
                if matches!(self.desk.marks, [Some(first), Some(last)] if first >= last) {
                    (self.desk.marks[1 - end], self.desk.loops) = (None, false);
                }
                self.trace_path();
            }
            Act::Loop if self.desk.marks.contains(&None) => {
                self.status = "Mark a start and an end first.".into()
            }
            Act::Loop => {
                self.desk.loops ^= true;
                let loops = self.desk.loops;
                self.driver().pause(is_paused && !loops);
            }
            Act::FromMark => {
                let Some(mark) = self.desk.marks[0] else { return Ok(()) };
                self.act(Act::Seek(mark))?;
                let mut tape = self.driver().session().tape();
                tape.forget_after(mark.min(tape.ticks()));
                self.take_over_at(mark);
                self.driver().session().set_future(tape);
            }
            Act::FromSave => self.reports.iter_mut().for_each(|it| it.push(Report::Restart)),
            Act::Colliders => {
                let is_shown = self.driver().has_overlay();
                self.driver().show_overlay(!is_shown);
            }
            Act::Profiler => self.seat.runner.times.toggle(),
            Act::Choose(entity) => {
                self.desk.unfolded = &self.desk.unfolded ^ &entity.into_iter().collect();
                self.choose(entity.and_then(Entity::from_bits));
            }
            Act::Explain(path) => {
                let owner = self.desk.chosen.clone().unwrap_or_default();
                self.status = blame::explain(self.driver(), &owner, &path);
                self.desk.field = Some(path);
            }
            Act::CheckFrame => self.toggle_check(now, Check::Frame),
            Act::CheckField => match self.desk.chosen.clone().zip(self.desk.field.clone()) {
                Some((owner, path)) => self.toggle_check(now, Check::Field(owner, path)),
                None => self.status = "Click a field first.".into(),
            },
            Act::WriteTest => {
                self.status = self.write_test().unwrap_or_else(|error| error.to_string())
            }
        }
        Ok(())
    }

    fn take_over_at(&mut self, end: u64) {
        self.driver().session().forget_future();
        self.driver().pause(false);
        self.desk.loops = false;
        self.desk.checks.retain(|(tick, _)| *tick <= end);
    }

    fn toggle_check(&mut self, tick: u64, check: Check) {
        self.desk.checks = &self.desk.checks ^ &[(tick, check)].into();
    }

    fn tell_panel(&mut self, event: InputEvent) {
        self.is_stale = true;
        match (&mut self.panel, event) {
            (Some(panel), InputEvent::Pointer(at)) => panel.queue.point(at),
            (Some(panel), _) => {
                panel.queue.button(Button::MouseLeft, matches!(event, InputEvent::Press(_)))
            }
            (None, _) => {}
        }
    }

    fn scrub(&mut self) -> Result<(), Error> {
        let share = self.pointer.x / (self.seat.window.x - self.seat.reserved.x) as f32;
        let tick = share.clamp(0.0, 1.0) * self.driver().span().1 as f32;
        self.act(Act::Seek(tick.round() as u64))
    }

    /// The node under the pointer, or the one behind it if that is chosen already.
    fn pick(&mut self) -> Result<(), Error> {
        let Some(view) = self.seat.viewport() else { return Ok(()) };
        let world = self.seat.runner.driver.world();
        let nodes = nodes_on_screen(world, view.to_frame(self.pointer.to_array().map(f64::from)));
        let chosen = self.desk.chosen.as_ref().and_then(|it| find_owner(world, it));
        let next =
            nodes.iter().position(|it| Some(*it) == chosen).map_or(0, |it| (it + 1) % nodes.len());
        if let Some(&node) = nodes.get(next) {
            let above = std::iter::successors(world.parent(node), |it| world.parent(*it));
            self.desk.unfolded.extend(above.map(Entity::to_bits));
            self.choose(Some(node));
            self.panel.iter_mut().for_each(|panel| panel.reveals_chosen = true);
        }
        Ok(())
    }

    fn choose(&mut self, entity: Option<Entity>) {
        let world = self.seat.runner.driver.world();
        let owner = Some(entity.map_or(RESOURCES.into(), |it| owner_name(world, it)));
        if self.desk.chosen != owner {
            (self.desk.chosen, self.desk.field, self.is_stale) = (owner.clone(), None, true);
            self.driver().diary.follow(owner);
            self.trace_path();
        }
    }

    /// Fills in the chosen node's path, for ticks that ran before it was chosen.
    fn trace_path(&mut self) {
        let (ticks, driver) = (self.path_ticks(), &mut self.seat.runner.driver);
        let tape = driver.session().tape();
        let mut earlier = driver.history.iter().flat_map(|it| it.stages());
        let Some(mut stage) = earlier.rfind(|it| it.ticks() <= *ticks.start()).cloned() else {
            return;
        };
        while stage.ticks() < driver.span().0.min(*ticks.end())
            && stage.tick(tape.input(stage.ticks())).is_ok()
        {
            driver.diary.note_place(&stage);
        }
    }
}
