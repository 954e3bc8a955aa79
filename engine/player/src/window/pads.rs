//! Numbering the gamepads as they come and go, and keeping from the game what is not meant for it.

use std::collections::BTreeMap;

use flipstage_core::input::{InputEvent, PadEvent, PadState};

/// The pads that are plugged in.
#[derive(Default)]
pub(super) struct Pads {
    /// By our number, with the system's.
    plugged: BTreeMap<u8, (usize, PadState)>,
    /// Unlike keys, pads are heard while another window has the focus.
    is_muted: bool,
}

impl Pads {
    /// Gives the event for the game, if there is news for it.
    pub fn note(&mut self, id: usize, event: PadEvent) -> Option<InputEvent> {
        let (number, event) = match (self.number(id), event) {
            (None, PadEvent::Connect) => {
                let free = (0..=u8::MAX).find(|number| !self.plugged.contains_key(number))?;
                self.plugged.insert(free, (id, PadState::default()));
                (free, event)
            }
            (Some(number), PadEvent::Disconnect) => {
                (number, self.plugged.remove(&number).and(Some(event))?)
            }
            (Some(number), _) => {
                let event = rounded(event)?;
                let is_news = self.plugged.get_mut(&number)?.1.apply(event);
                (number, (is_news && !self.is_muted).then_some(event)?)
            }
            (None, _) => return None,
        };
        Some(InputEvent::Pad(number, event))
    }

    /// `None` while another window has the focus, and so the pads.
    #[cfg(any(web, feature = "gamepad"))]
    pub fn number_in_use(&self, id: usize) -> Option<u8> {
        self.number(id).filter(|_| !self.is_muted)
    }

    fn number(&self, id: usize) -> Option<u8> {
        self.plugged.iter().find(|(_, pad)| pad.0 == id).map(|it| *it.0)
    }

    /// Each pad as it is, whether or not the game is to hear of that.
    fn states(&self) -> impl Iterator<Item = (u8, &PadState)> {
        self.plugged.iter().map(|(number, (_, state))| (*number, state))
    }

    /// The events that take a game which knows of `known` to what it should know.
    pub fn changes_from(&self, known: &BTreeMap<u8, PadState>) -> Vec<InputEvent> {
        let rest = PadState::default();
        let gone = known.keys().filter(|number| !self.plugged.contains_key(number));
        let mut events: Vec<InputEvent> =
            gone.map(|number| InputEvent::Pad(*number, PadEvent::Disconnect)).collect();
        for (number, state) in self.states() {
            let connect = (!known.contains_key(&number)).then_some(PadEvent::Connect);
            let goal = if self.is_muted { &rest } else { state };
            let changes = known.get(&number).unwrap_or(&rest).changes_to(goal);
            events.extend(connect.into_iter().chain(changes).map(|it| InputEvent::Pad(number, it)));
        }
        events
    }

    /// Stops or starts the news, and gives the events that release or take up what is held.
    pub fn mute(&mut self, is_muted: bool) -> Vec<InputEvent> {
        let heard =
            |state: &PadState| if self.is_muted { PadState::default() } else { state.clone() };
        let mut known = BTreeMap::default();
        self.states().for_each(|(number, state)| _ = known.insert(number, heard(state)));
        self.is_muted = is_muted;
        self.changes_from(&known)
    }
}

/// An axis goes by hundredths, which keeps recordings short.
fn rounded(event: PadEvent) -> Option<PadEvent> {
    let PadEvent::Axis(axis, value) = event else { return Some(event) };
    // Adding zero turns a negative zero into the one that a person would type.
    let value = (value.clamp(-1.0, 1.0) * 100.0).round() / 100.0 + 0.0;
    value.is_finite().then_some(PadEvent::Axis(axis, value))
}
