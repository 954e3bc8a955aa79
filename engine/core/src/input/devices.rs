//! The state of every device at one moment.

use std::collections::{BTreeMap, BTreeSet};

use super::{Button, InputEvent, PadAxis, PadButton, PadEvent};
use crate::math::{UVec2, Vec2};
use crate::state::State;

/// What is held, and where, at one moment.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub struct Devices {
    /// The keys and mouse buttons that are down.
    pub held: BTreeSet<Button>,
    /// On the screen.
    pub pointer: Vec2,
    /// Those that are down, by their numbers.
    pub fingers: BTreeMap<u32, Finger>,
    /// The finger that acts as the pointer.
    pub pointing: Option<u32>,
    /// Those that are connected.
    pub pads: BTreeMap<u8, PadState>,
    /// The unfinished text of an input method.
    pub composing: String,
    /// In the pixels of its display, once the window has told it.
    pub window_size: Option<UVec2>,
}

/// A finger on the screen.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finger {
    /// Where it came down.
    pub start: Vec2,
    /// Where it is now.
    pub position: Vec2,
}

/// One gamepad.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub struct PadState {
    /// The buttons that are down.
    pub held: BTreeSet<PadButton>,
    /// Those that are not at zero.
    axes: BTreeMap<PadAxis, f32>,
}

impl Devices {
    /// Gives `tell` the event if it is news, after those that it implies.
    pub fn apply(&mut self, event: InputEvent, mut tell: impl FnMut(InputEvent)) {
        let is_news = match event {
            InputEvent::Press(button) => self.held.insert(button),
            InputEvent::Release(button) => self.held.remove(&button),
            InputEvent::Pointer(position) => {
                std::mem::replace(&mut self.pointer, position) != position
            }
            InputEvent::Touch(finger, position) => {
                let start: Vec2 = self.fingers.get(&finger).map_or(position, |known| known.start);
                let moved: Finger = Finger { start, position };
                self.fingers.insert(finger, moved) != Some(moved)
            }
            InputEvent::Lift(finger) => {
                self.pointing.take_if(|it| *it == finger);
                self.fingers.remove(&finger).is_some()
            }
            InputEvent::PointingFinger(finger) => self.pointing.replace(finger) != Some(finger),
            InputEvent::Pad(number, event) => {
                return self.apply_to_pad(number, event, |it| tell(InputEvent::Pad(number, it)));
            }
            InputEvent::ClearComposition => !std::mem::take(&mut self.composing).is_empty(),
            InputEvent::Compose(letter) => {
                self.composing.push(letter);
                true
            }
            InputEvent::Resize(size) => self.window_size.replace(size) != Some(size),
            InputEvent::FrameTime(_)
            | InputEvent::Type(_)
            | InputEvent::Motion(_)
            | InputEvent::Fullscreen(_)
            | InputEvent::Unsaved(_)
            | InputEvent::InPage
            | InputEvent::Touchscreen
            | InputEvent::Player(_)
            | InputEvent::Absent
            | InputEvent::Present
            | InputEvent::Close => true,
        };
        if is_news {
            tell(event);
        }
    }

    fn apply_to_pad(&mut self, number: u8, event: PadEvent, mut tell: impl FnMut(PadEvent)) {
        if event == PadEvent::Disconnect {
            if let Some(pad) = self.pads.remove(&number) {
                pad.changes_to(&PadState::default()).chain([event]).for_each(tell);
            }
            return;
        }
        let pad: &mut PadState = self.pads.entry(number).or_insert_with(|| {
            tell(PadEvent::Connect);
            PadState::default()
        });
        if pad.apply(event) {
            tell(event);
        }
    }
}

impl PadState {
    /// From -1 to 1.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        self.axes.get(&axis).copied().unwrap_or(0.0)
    }

    /// Returns whether a button or an axis changed.
    pub fn apply(&mut self, event: PadEvent) -> bool {
        match event {
            PadEvent::Press(button) => self.held.insert(button),
            PadEvent::Release(button) => self.held.remove(&button),
            PadEvent::Axis(axis, 0.0) => self.axes.remove(&axis).is_some(),
            PadEvent::Axis(axis, value) => self.axes.insert(axis, value) != Some(value),
            PadEvent::Connect | PadEvent::Disconnect => false,
        }
    }

    /// The events that lead from this state to `goal`.
    pub fn changes_to<'a>(&'a self, goal: &'a Self) -> impl Iterator<Item = PadEvent> {
        let releases = self.held.difference(&goal.held).copied().map(PadEvent::Release);
        let presses = goal.held.difference(&self.held).copied().map(PadEvent::Press);
        let moved = PadAxis::ALL.iter().filter(|axis| self.axis(**axis) != goal.axis(**axis));
        releases.chain(presses).chain(moved.map(|axis| PadEvent::Axis(*axis, goal.axis(*axis))))
    }
}
