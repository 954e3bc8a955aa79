//! One tick of the devices, as one listener hears it.

use super::InputEvent;
use super::devices::Devices;
use crate::state::State;

/// One tick of the devices: how they began, what happened, and how they ended.
#[derive(State, Clone, Debug, Default)]
pub struct Feed {
    /// As the last tick left them.
    pub before: Devices,
    /// After this tick's events.
    pub now: Devices,
    /// What leads from `before` to `now`.
    pub events: Vec<InputEvent>,
    /// The indices of the events that hold something down, but count as no new press.
    pub(super) stale: Vec<usize>,
}

impl Feed {
    /// The text that was entered.
    pub fn typed(&self) -> String {
        let letter = |event: &InputEvent| match event {
            InputEvent::Type(letter) => Some(*letter),
            _ => None,
        };
        self.events.iter().filter_map(letter).collect()
    }

    /// The unfinished text of an input method.
    pub fn composing(&self) -> &str {
        &self.now.composing
    }

    pub(super) fn begin_tick(&mut self) {
        self.before.clone_from(&self.now);
        self.events.clear();
        self.stale.clear();
    }

    /// Goes back to the start of the tick.
    pub(super) fn restart(&mut self) {
        self.now.clone_from(&self.before);
        self.begin_tick();
    }

    /// Leaves out an event that is no news.
    pub(super) fn push(&mut self, event: InputEvent) {
        self.now.apply(event, |news| self.events.push(news));
    }

    /// The events that are not stale.
    pub(super) fn fresh(&self) -> impl Iterator<Item = InputEvent> {
        let events = self.events.iter().enumerate();
        events.filter(|(index, _)| !self.stale.contains(index)).map(|(_, event)| *event)
    }
}
