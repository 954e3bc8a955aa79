//! The input of one run. Presses are planned ahead, and clicks are aimed at what is on the screen.

use std::collections::BTreeMap;

use flipstage::draw::{Bounds, Screen, Space, bounds, convert_point};
use flipstage::ecs::{Entity, Rng, With, World};
use flipstage::input::{Button, Input, InputEvent, PadEvent};
use flipstage::math::Vec2;
use flipstage::menu::{self, Draggable, Role};
use flipstage::pointer::Pointable;

use super::rules::Rules;
use crate::explore::gesture::{Move, events_by_tick, in_turn, point_in};

/// The share of runs that only wait, for a lift or a timer, and to see what changes by itself.
const WAITING: f32 = 0.08;

/// Of the others, the share in which each control has a pace of its own, as for running and jumping, and
/// the share in which they take turns, as for walking a maze.
const APART: f32 = 0.45;
const IN_TURN: f32 = 0.45;
/// The longest pause and the longest hold: from nearly always held to seldom tapped.
const PACES: [(u64, u64); 8] =
    [(2, 160), (2, 160), (8, 60), (16, 40), (30, 30), (60, 20), (12, 0), (60, 0)];

pub(super) struct Hands {
    rng: Rng,
    planned: BTreeMap<u64, Vec<InputEvent>>,
    /// The chances in each tick of working a widget, and of clicking a node.
    for_widget: f32,
    for_node: f32,
}

impl Hands {
    pub fn new(rules: &Rules<'_>, world: &World, manner: u64, mut rng: Rng, ticks: u64) -> Self {
        let (mut habits, all) = (Rng::new(manner), &rules.repertoire.moves);
        let (mut manner, is_waiting) =
            (rules.repertoire.manner(&mut habits), habits.chance(WAITING));
        let mut pace = |is_allowed: bool| match is_allowed && !is_waiting {
            true => [0.0, 0.02, 0.08, 0.3][habits.range(usize::from(all.is_empty())..4)],
            false => 0.0,
        };
        let can_aim = all.contains(&Move::Button(Button::MouseLeft))
            && all.iter().any(|it| matches!(it, Move::Pointer(_)));
        let (for_widget, for_node) = (pace(rules.hints.works_widgets), pace(can_aim) / 4.0);
        let gestures = match habits.range(0.0..1.0) {
            _ if is_waiting => Vec::new(),
            it if it < APART => Vec::from_iter(all.iter().flat_map(|own| {
                (manner.longest_pause, manner.longest_hold) = PACES[habits.range(0..PACES.len())];
                manner.moves = Vec::from_iter(habits.chance(0.6).then_some(*own));
                manner.improvise(&mut rng, ticks)
            })),
            it if it < APART + IN_TURN => {
                manner.longest_hold = [3, 10, 30, 70][habits.range(0..4_usize)];
                let mut gestures = in_turn(&rules.repertoire, manner.longest_hold, &mut rng, ticks);
                // Others are tapped all the while, as for using whatever is on the way.
                let mut tapping = rules.repertoire.manner(&mut habits);
                (tapping.longest_pause, tapping.longest_hold) = (12, 0);
                tapping.moves = all.iter().filter(|_| habits.chance(0.25)).copied().collect();
                gestures.extend(tapping.improvise(&mut rng, ticks));
                gestures
            }
            _ => manner.improvise(&mut rng, ticks),
        };
        let mut planned = events_by_tick(&gestures);

        // What is held goes on for a while, as in the middle of a jump.
        let now = &world.res::<Input>().real().now;
        let keys = now.held.iter().map(|it| InputEvent::Release(*it));
        let fingers = now.fingers.keys().map(|it| InputEvent::Lift(*it));
        let pads = now.pads.iter().flat_map(|(&pad, state)| {
            let tilted = all.iter().filter_map(move |it| match *it {
                Move::Axis(axis) if world.res::<Input>().pad(pad).axis(axis) != 0.0 => {
                    Some(PadEvent::Axis(axis, 0.0))
                }
                _ => None,
            });
            let held = state.held.iter().map(|it| PadEvent::Release(*it));
            held.chain(tilted).map(move |event| InputEvent::Pad(pad, event))
        });
        for release in keys.chain(fingers).chain(pads) {
            let tick = if is_waiting { 0 } else { rng.range(0..=manner.longest_hold) };
            planned.entry(tick).or_default().insert(0, release);
        }
        Self { rng, planned, for_widget, for_node }
    }

    pub fn input(&mut self, tick: u64, world: &World) -> Vec<InputEvent> {
        let mut events = self.planned.remove(&tick).unwrap_or_default();
        if self.rng.chance(self.for_widget) {
            events.extend(self.work_widget(world).unwrap_or_default());
        } else if self.rng.chance(self.for_node) {
            events.extend(self.aim(world).into_iter().flat_map(click));
        }
        events
    }

    fn work_widget(&mut self, world: &World) -> Option<Vec<InputEvent>> {
        let widgets = menu::workable(world);
        let (found, point) = self.rng.pick(&widgets)?;
        let mut events = Vec::from(click(*point));
        if world.has::<Draggable>(found.entity) && self.rng.chance(0.5) {
            let to = self.rng.pick(&widgets)?.1;
            events.splice(2..2, [point.midpoint(to), to].map(InputEvent::Pointer));
        } else if matches!(found.role, Role::Slider | Role::Choice) {
            events[0] = InputEvent::Pointer(point_in(found.bounds, &mut self.rng));
        } else if found.role == Role::Field {
            events.push(InputEvent::Type(*self.rng.pick(&['a', 'Z', '1'])?));
        } else if self.rng.chance(0.1) {
            // What a list has scrolled away is not among the widgets.
            let wheel = *self.rng.pick(&[Button::WheelDown, Button::WheelUp])?;
            events.splice(1.., [InputEvent::Press(wheel), InputEvent::Release(wheel)]);
        }
        Some(events)
    }

    /// A point of the screen on some node that takes the pointer.
    fn aim(&mut self, world: &World) -> Option<Vec2> {
        let half = world.res::<Screen>().size() / 2.0;
        let mut nodes = Vec::from_iter(world.query_filtered::<Entity, With<Pointable>>());
        self.rng.shuffle(&mut nodes);
        nodes.into_iter().find_map(|node| {
            let area = bounds(world, node)?;
            let [low, high] = [area.min, area.max]
                .map(|it| convert_point(world, it, Space::World, Space::Screen));
            let area = Some(Bounds::new(low?, high?))
                .filter(|it| it.intersects(Bounds::new(-half, half)))?;
            Some(point_in(Bounds::new(area.min.max(-half), area.max.min(half)), &mut self.rng))
        })
    }
}

fn click(point: Vec2) -> [InputEvent; 3] {
    let button = Button::MouseLeft;
    [InputEvent::Pointer(point), InputEvent::Press(button), InputEvent::Release(button)]
}
