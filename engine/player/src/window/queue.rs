//! What the player did, on its way to the ticks.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use flipstage_core::input::{Button, Input, InputEvent, PadEvent};
use flipstage_core::math::Vec2;

use super::pads::Pads;
use super::shell::LONGEST_TEXT;

/// A wheel can turn faster than ticks pass, and the game should stop when it does.
const MOST_WAITING_NOTCHES: usize = 4;

/// Gathers events between ticks, and deals them out so that a game sees every one.
#[derive(Default)]
pub(super) struct InputQueue {
    waiting: VecDeque<InputEvent>,
    held: BTreeSet<Button>,
    pointer: Option<Vec2>,
    /// From the system's number for a finger, which may be huge, to ours.
    fingers: BTreeMap<u64, u32>,
    /// The system's number for the one that acts as the pointer.
    pointing: Option<u64>,
    pads: Pads,
    /// The part of a notch that the wheel has turned.
    scrolled: f32,
}

impl InputQueue {
    /// A key that repeats counts once.
    pub fn button(&mut self, button: Button, is_down: bool) {
        if is_down && self.held.insert(button) {
            self.waiting.push_back(InputEvent::Press(button));
        } else if !is_down && self.held.remove(&button) {
            self.waiting.push_back(InputEvent::Release(button));
        }
    }

    #[cfg(tools)]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    /// Any kind of line break becomes `\n`, and a tab a space. Other control characters are left out.
    pub fn write(&mut self, text: &str) {
        let mut previous = ' ';
        let plain = |letter: char| match (std::mem::replace(&mut previous, letter), letter) {
            ('\r', '\n') => None,
            (_, '\r' | '\n') => Some('\n'),
            (_, '\t') => Some(' '),
            _ => (!letter.is_control()).then_some(letter),
        };
        self.waiting
            .extend(text.chars().filter_map(plain).take(LONGEST_TEXT).map(InputEvent::Type));
    }

    /// Whether the only finger on the screen has just lifted.
    #[cfg(web)]
    pub fn is_ending_a_tap(&self) -> bool {
        self.fingers.is_empty() && matches!(self.waiting.back(), Some(InputEvent::Lift(_)))
    }

    /// Presses a button and lets go of it.
    #[cfg(web)]
    pub fn tap(&mut self, button: Button) {
        [true, false].into_iter().for_each(|is_down| self.button(button, is_down));
    }

    /// `motion` has y down, as every system gives it. A mouse reports many times a tick.
    pub fn nudge(&mut self, [x, y]: [f64; 2]) {
        let motion = Vec2::new(x as f32, -y as f32) + 0.0;
        match self.waiting.back_mut() {
            _ if motion == Vec2::ZERO || !motion.is_finite() => {}
            Some(InputEvent::Motion(earlier)) => *earlier += motion,
            _ => self.waiting.push_back(InputEvent::Motion(motion)),
        }
    }

    pub fn close(&mut self) {
        self.waiting.push_back(InputEvent::Close);
    }

    pub fn point(&mut self, position: Vec2) {
        self.pointer = Some(position);
        self.waiting.pop_back_if(|last| matches!(last, InputEvent::Pointer(_)));
        self.waiting.push_back(InputEvent::Pointer(position));
    }

    /// Each whole notch is a tap, of `WheelUp` if it is positive.
    pub fn scroll(&mut self, notches: f32) {
        let turned = self.scrolled + if notches.is_finite() { notches } else { 0.0 };
        self.scrolled = turned.fract();
        let button = if turned > 0.0 { Button::WheelUp } else { Button::WheelDown };
        let tap = [InputEvent::Press(button), InputEvent::Release(button)];
        let backlog = self.waiting.iter().filter(|event| **event == tap[0]).count();
        let taps = (turned.abs() as usize).min(MOST_WAITING_NOTCHES.saturating_sub(backlog));
        self.waiting.extend(std::iter::repeat_n(tap, taps).flatten());
    }

    /// A new finger becomes the pointer if no other is, and it may.
    pub fn touch(&mut self, id: u64, position: Vec2, may_point: impl FnOnce() -> bool) {
        let free = (0..).find(|number| !self.fingers.values().any(|used| used == number));
        let is_new = !self.fingers.contains_key(&id);
        let finger = *self.fingers.entry(id).or_insert(free.unwrap_or_default());
        if is_new && self.pointing.is_none() && may_point() {
            (self.pointing, self.pointer) = (Some(id), None);
            self.waiting.push_back(InputEvent::PointingFinger(finger));
        }
        self.waiting.push_back(InputEvent::Touch(finger, position));
    }

    pub fn lift(&mut self, id: u64) {
        self.pointing.take_if(|it| *it == id);
        self.waiting.extend(self.fingers.remove(&id).map(InputEvent::Lift));
    }

    /// Our number for a pad that should feel a rumble now.
    #[cfg(any(web, feature = "gamepad"))]
    pub fn pad_number(&self, id: usize) -> Option<u8> {
        self.pads.number_in_use(id)
    }

    /// `id` is the system's number for the pad. A stick reports many times a tick, and the last counts.
    #[cfg_attr(not(any(test, web, feature = "gamepad")), expect(dead_code))]
    pub fn pad(&mut self, id: usize, event: PadEvent) {
        let Some(event) = self.pads.note(id, event) else { return };
        let axis = |event: InputEvent| match event {
            InputEvent::Pad(number, PadEvent::Axis(axis, _)) => Some((number, axis)),
            _ => None,
        };
        self.waiting.retain(|earlier| axis(event).is_none() || axis(*earlier) != axis(event));
        self.waiting.push_back(event);
    }

    /// Without the focus, everything is let go.
    pub fn focus(&mut self, has_focus: bool) {
        if !has_focus {
            self.release_all();
        }
        self.waiting.extend(self.pads.mute(!has_focus));
    }

    /// Only the latest is of use to a tick.
    pub fn frame_time(&mut self, seconds: f32) {
        self.waiting.retain(|event| !matches!(event, InputEvent::FrameTime(_)));
        self.waiting.push_back(InputEvent::FrameTime(seconds));
    }

    /// For when the window will not hear of the releases.
    pub fn release_all(&mut self) {
        self.pointing = None;
        self.waiting.extend(std::mem::take(&mut self.held).into_iter().map(InputEvent::Release));
        self.waiting.extend(std::mem::take(&mut self.fingers).into_values().map(InputEvent::Lift));
    }

    /// The game is not to hear of what is held now, such as the Escape that has ended a match.
    pub fn forget_presses(&mut self) {
        self.waiting.retain(|it| {
            !matches!(it, InputEvent::Press(_) | InputEvent::Pad(_, PadEvent::Press(_)))
        });
    }

    /// The input of one tick. An event that would hide an earlier one waits for the next.
    pub fn take_tick(&mut self) -> Vec<InputEvent> {
        let mut tick = Vec::new();
        while let Some(event) = self.waiting.pop_front_if(|next| {
            matches!(next, InputEvent::Type(_)) || !tick.iter().any(|it| next.hides(*it))
        }) {
            tick.push(event);
        }
        tick
    }

    /// Drops what is waiting for what takes the game's `input` to the devices' present state. The
    /// two part ways in a rewind, and while a replay plays.
    pub fn realign(&mut self, input: &Input) {
        let known = &input.real().now;
        self.waiting.clear();
        for &button in Button::ALL {
            match (known.held.contains(&button), self.held.contains(&button)) {
                (true, false) => self.waiting.push_back(InputEvent::Release(button)),
                (false, true) => self.waiting.push_back(InputEvent::Press(button)),
                _ => {}
            }
        }
        self.waiting.extend(self.pads.changes_from(&known.pads));
        self.waiting.extend(known.fingers.keys().copied().map(InputEvent::Lift));
        let pointer = self.pointer.filter(|position| *position != input.pointer());
        self.waiting.extend(pointer.map(InputEvent::Pointer));
    }
}
