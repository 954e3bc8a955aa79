//! From a tick's input to the events. All are found before any is triggered, so an observer may
//! change whatever it likes.

use super::aim::{Aim, line};
use super::{
    Pointable, Pointer, PointerClick, PointerDrag, PointerEnter, PointerLeave, PointerPress,
    PointerRelease,
};
use crate::draw::{Pane, Place, screen_to_world};
use crate::ecs::{Component, Entity, With, World};
use crate::input::{Button, Input, InputEvent};
use crate::math::{Mat2, Vec2};
use crate::state::State;

/// How far a press moves on the screen before it is a drag, and so no click.
const SLACK: f32 = 4.0;

/// A game has it from its first pointable node on.
#[derive(Component, Clone, Default, PartialEq)]
struct Pointers {
    hovered: Vec<Entity>,
    holds: Vec<Hold>,
    /// Until a mouse is heard of, the pointer is at the centre and points at nothing.
    has_mouse: bool,
}

/// A press that has not ended.
#[derive(State, Clone, Copy, PartialEq)]
struct Hold {
    pointer: Pointer,
    node: Entity,
    /// The owner of the viewport in which it began, through which it goes on.
    pane: Option<Entity>,
    /// Where it began on the screen.
    origin: Vec2,
    /// Its positions at the press and at the last drag.
    start: Vec2,
    last: Vec2,
    is_drag: bool,
}

enum News {
    Enter,
    Leave,
    Press(PointerPress),
    Drag(PointerDrag),
    Release(PointerRelease),
    Click(PointerClick),
}

pub(super) fn track_pointers(world: &mut World) {
    let known = world.get_res::<Pointers>();
    if known.is_none_or(|it| it.hovered.is_empty() && it.holds.is_empty())
        && world.query_filtered::<Entity, With<Pointable>>().is_empty()
    {
        return;
    }
    let Tracker { state, news, .. } = Tracker::run(world, known.cloned().unwrap_or_default());
    if known != Some(&state) {
        world.insert_resource(state);
    }
    for (node, event) in news {
        match event {
            News::Enter => world.trigger_at(node, PointerEnter),
            News::Leave => world.trigger_at(node, PointerLeave),
            News::Press(event) => world.trigger_at(node, event),
            News::Drag(event) => world.trigger_at(node, event),
            News::Release(event) => world.trigger_at(node, event),
            News::Click(event) => world.trigger_at(node, event),
        }
    }
}

struct Tracker<'a> {
    world: &'a World,
    aim: Aim<'a>,
    state: Pointers,
    /// On the screen, as of the event in hand.
    mouse: Vec2,
    fingers: Vec<(u32, Vec2)>,
    news: Vec<(Entity, News)>,
}

impl<'a> Tracker<'a> {
    fn run(world: &'a World, mut state: Pointers) -> Self {
        let input = world.res::<Input>();
        let before = input.before();
        let fingers = before.fingers.iter().map(|(number, it)| (*number, it.position)).collect();
        let mouse = input.real().before.pointer;
        state.has_mouse |= mouse != Vec2::ZERO;
        state.holds.retain(|hold| world.is_alive(hold.node));
        let aim = Aim::new(world);
        let mut tracker = Self { world, aim, state, mouse, fingers, news: Vec::new() };
        // The game may have gone back to a snapshot from the middle of a press.
        for Hold { pointer, origin, .. } in tracker.state.holds.clone() {
            let is_down = match pointer {
                Pointer::Mouse(button) => before.held.contains(&button),
                Pointer::Finger(number) => before.fingers.contains_key(&number),
            };
            if !is_down {
                tracker.release(pointer, origin, false);
            }
        }
        input.events().iter().for_each(|event| tracker.hear(input, *event));
        tracker.hover();
        (0..tracker.state.holds.len()).for_each(|index| tracker.drag(index));
        tracker
    }

    fn hear(&mut self, input: &Input, event: InputEvent) {
        // A release that no device made is that of a menu which has opened. A move or a press is that
        // of a finger which acts as the pointer, and is followed here as a finger.
        let is_real = || input.real().events.contains(&event);
        match event {
            InputEvent::Pointer(_) | InputEvent::Press(_) if !is_real() => {}
            InputEvent::Pointer(point) => (self.mouse, self.state.has_mouse) = (point, true),
            InputEvent::Press(button) if is_on_mouse(button) && input.just_pressed(button) => {
                self.state.has_mouse = true;
                self.press(Pointer::Mouse(button), self.mouse);
            }
            InputEvent::Release(button) => {
                self.release(Pointer::Mouse(button), self.mouse, is_real())
            }
            InputEvent::Touch(number, point) => {
                if let Some(finger) = self.fingers.iter_mut().find(|it| it.0 == number) {
                    finger.1 = point;
                } else {
                    self.fingers.push((number, point));
                    self.press(Pointer::Finger(number), point);
                }
            }
            InputEvent::Lift(number) => {
                if let Some(point) = self.point(Pointer::Finger(number)) {
                    self.release(Pointer::Finger(number), point, is_real());
                    self.fingers.retain(|it| it.0 != number);
                }
            }
            _ => {}
        }
    }

    fn hover(&mut self) {
        let points = self.state.has_mouse.then_some(self.mouse).into_iter();
        let mut now = Vec::new();
        for point in points.chain(self.fingers.iter().map(|it| it.1)) {
            now.extend(self.aim.at(point).first().copied().filter(|it| !now.contains(it)));
        }
        let before = &self.state.hovered;
        self.news.extend(before.iter().filter(|it| !now.contains(it)).map(|it| (*it, News::Leave)));
        self.news.extend(now.iter().filter(|it| !before.contains(it)).map(|it| (*it, News::Enter)));
        self.state.hovered = now;
    }

    fn press(&mut self, pointer: Pointer, origin: Vec2) {
        self.hover();
        let Some(&node) = self.aim.at(origin).first() else { return };
        let pane = Pane::at(self.world, origin).map(|pane| pane.owner);
        let Some(position) = position(self.world, node, pane, origin) else { return };
        let (start, last) = (position, position);
        self.state.holds.push(Hold { pointer, node, pane, origin, start, last, is_drag: false });
        self.news.push((node, News::Press(PointerPress { pointer, position })));
    }

    fn drag(&mut self, index: usize) {
        let (world, Hold { pointer, node, pane, origin, start, last, is_drag }) =
            (self.world, self.state.holds[index]);
        let point = self.point(pointer).filter(|it| is_drag || it.distance(origin) >= SLACK);
        let now = point.and_then(|point| position(world, node, pane, point));
        let Some(position) = now.filter(|now| *now != last) else { return };
        let inverse = Place::above(world, node).transform.affine().matrix2.inverse();
        let inverse = if inverse.is_finite() { inverse } else { Mat2::ZERO };
        let (delta, offset) = (inverse * (position - last), inverse * (position - start));
        let hold = &mut self.state.holds[index];
        (hold.last, hold.is_drag) = (position, true);
        self.news.push((node, News::Drag(PointerDrag { pointer, position, delta, offset })));
    }

    fn release(&mut self, pointer: Pointer, point: Vec2, is_meant: bool) {
        let Some(index) = self.state.holds.iter().position(|it| it.pointer == pointer) else {
            return;
        };
        if is_meant {
            self.drag(index);
        }
        let (world, Hold { node, pane, last, is_drag, .. }) =
            (self.world, self.state.holds.remove(index));
        let position = position(world, node, pane, point).filter(|_| is_meant).unwrap_or(last);
        let under = if is_meant { self.aim.at(point) } else { &[] };
        let over = under.iter().copied().find(|it| line(world, *it).all(|it| it != node));
        let release = PointerRelease { pointer, position, over, is_cancelled: !is_meant };
        self.news.push((node, News::Release(release)));
        if !is_drag && under.first() == Some(&node) {
            self.news.push((node, News::Click(PointerClick { pointer, position })));
        }
    }

    /// Where it is on the screen.
    fn point(&self, pointer: Pointer) -> Option<Vec2> {
        let Pointer::Finger(number) = pointer else { return Some(self.mouse) };
        self.fingers.iter().find(|it| it.0 == number).map(|it| it.1)
    }
}

/// A point of the screen, in the space that the node is in.
fn position(world: &World, node: Entity, pane: Option<Entity>, point: Vec2) -> Option<Vec2> {
    let to_world = match pane {
        _ if Place::of(world, node).is_on_screen => return Some(point),
        Some(owner) => Pane::of(world, owner).ok()??.to_world(world),
        None => screen_to_world(world),
    };
    Some(to_world.ok()?.transform_point2(point)).filter(|it| it.is_finite())
}

fn is_on_mouse(button: Button) -> bool {
    use Button::{MouseBack, MouseForward, MouseLeft, MouseMiddle, MouseRight};
    matches!(button, MouseLeft | MouseRight | MouseMiddle | MouseBack | MouseForward)
}
