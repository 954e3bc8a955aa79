//! Sharing the devices between the menus and the game.
//!
//! The game hears devices on which all that the menus hold is at rest. So whichever way it listens,
//! it gets a release for each press that it got, and no other.

use std::collections::BTreeMap;

use super::devices::Devices;
use super::{Button, Feed, Input, InputEvent, Part};
use crate::state::State;

/// A stick counts as let go within this distance of its centre, which it seldom reaches exactly.
const REST: f32 = 0.2;

/// What the menus hold.
#[derive(State, Clone, Debug, Default)]
pub(super) struct Claims {
    parts: BTreeMap<Part, Claim>,
    is_modal: bool,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Claim {
    /// Until it is released.
    Taken,
    /// The game had it when a modal menu opened, and gets it back if it is held when that closes.
    Borrowed,
}

impl Input {
    /// Works out the game's input for this tick afresh. `used` has the indices of the real events
    /// that worked a menu. While a menu is modal, `modal` tells which parts are all its own.
    pub fn share(&mut self, used: &[usize], modal: Option<&dyn Fn(Part) -> bool>) {
        let is_reserved = |part: Part| modal.is_some_and(|is_reserved| is_reserved(part));
        for player in self.players.iter_mut().map(|it| &mut it.input) {
            let is_used = |event| used.iter().any(|it| self.real.events.get(*it) == Some(event));
            let own = player.real.events.iter().enumerate().filter(|(_, event)| is_used(*event));
            player.share(&Vec::from_iter(own.map(|(index, _)| index)), modal);
        }
        self.real.stale = used.to_vec();
        self.game.restart();
        self.claims = Claims { is_modal: modal.is_some(), ..self.earlier_claims.clone() };
        self.give_back(is_reserved);
        if self.claims.is_modal {
            self.take_held(is_reserved);
        }
        let (parts, rest) = (&mut self.claims.parts, Devices::default());
        let mut devices = self.real.before.clone();
        for (index, &event) in self.real.events.iter().enumerate() {
            let pushed = Part::of(event).map(|part| (part, part.push(&devices)));
            devices.apply(event, drop);
            let Some((part, earlier)) = pushed else {
                if !(matches!(event, InputEvent::Type(_)) && used.contains(&index)) {
                    self.game.push(event);
                }
                continue;
            };
            let push = part.push(&devices);
            let is_held = push.length() >= REST;
            // A stick that is flicked across has passed its centre.
            if !is_held || push.dot(earlier) < 0.0 {
                parts.remove(&part);
            }
            let is_unclaimed = !parts.contains_key(&part);
            if is_held && (used.contains(&index) || is_reserved(part) && is_unclaimed) {
                parts.insert(part, Claim::Taken);
            }
            let is_withheld = parts.contains_key(&part) || is_reserved(part);
            follow(&mut self.game, part, if is_withheld { &rest } else { &devices });
        }
    }

    /// Whether a modal menu is open.
    pub fn is_modal(&self) -> bool {
        self.claims.is_modal
    }

    /// The devices as the game had them before this tick.
    pub(crate) fn before(&self) -> &Devices {
        &self.game.before
    }

    pub(crate) fn set_world_pointer(&mut self, point: crate::math::Vec2) {
        self.world_pointer = point;
    }

    fn give_back(&mut self, is_reserved: impl Fn(Part) -> bool) {
        for (&part, &claim) in self.earlier_claims.parts.iter() {
            if claim == Claim::Borrowed && !is_reserved(part) {
                self.claims.parts.remove(&part);
                follow(&mut self.game, part, &self.real.before);
            }
        }
        self.game.stale = (0..self.game.events.len()).collect();
    }

    /// A press on the screen ends as a modal menu opens, since it has a place and could not go on.
    fn take_held(&mut self, is_reserved: impl Fn(Part) -> bool) {
        for part in Part::held_in(&self.game.before.clone()) {
            let claim = match part.points() {
                true if !self.earlier_claims.is_modal => Claim::Taken,
                _ if is_reserved(part) => Claim::Borrowed,
                _ => continue,
            };
            self.claims.parts.insert(part, claim);
            follow(&mut self.game, part, &Devices::default());
        }
    }
}

/// A finger becomes the pointer here, so one that works a menu clicks nothing in the game.
fn follow(feed: &mut Feed, part: Part, goal: &Devices) {
    for event in part.events_to(goal) {
        let pointing = feed.now.pointing.filter(|it| part == Part::Finger(*it));
        let was_down = pointing.is_some_and(|it| feed.now.fingers.contains_key(&it));
        feed.push(event);
        match event {
            InputEvent::Touch(_, position) if pointing.is_some() => {
                feed.push(InputEvent::Pointer(position));
                feed.push(InputEvent::Press(Button::MouseLeft));
            }
            InputEvent::Lift(_) if was_down => feed.push(InputEvent::Release(Button::MouseLeft)),
            _ => {}
        }
    }
}
