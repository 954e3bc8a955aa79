//! This machine's input, on its way into parcels of one size.

use std::collections::VecDeque;

use flipstage_core::input::{Devices, InputEvent};
use flipstage_core::replay::Replay;
use serde::{Deserialize, Serialize};

use crate::deed::Deed;

/// A paste fits. Beyond it a machine is making input faster than any person.
const MOST_WAITING: usize = 8_192;

/// So many deeds always fit in a parcel.
const SURE_TO_FIT: usize = 6;

/// The deeds of one player in one tick. The rollback library guesses that a player sends the same again,
/// so a parcel counts only in the tick that it names, and is repeated while there is no news.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Parcel {
    tick: u32,
    count: u8,
    bytes: [[u8; 32]; 2],
}

impl Parcel {
    /// What makes no sense is left out, and so is all that follows it.
    pub fn deeds(&self, tick: u64) -> impl Iterator<Item = Deed> {
        let mut rest = self.bytes.as_flattened();
        let count = if u64::from(self.tick) == tick { self.count } else { 0 };
        (0..count).map_while(move |_| {
            let deed: Deed;
            (deed, rest) = postcard::take_from_bytes(rest).ok()?;
            deed.is_possible().then_some(deed)
        })
    }
}

#[derive(Default)]
pub(crate) struct Hands {
    /// As they really are, in a match or not.
    devices: Devices,
    has_touchscreen: bool,
    /// Input by tick, and how many ticks of that were taken.
    script: (Replay, u64),
    waiting: VecDeque<Deed>,
    /// The tick of the first parcel, while this machine has a place in the match.
    first: Option<u64>,
    /// Those that the log may still lack.
    parcels: VecDeque<Parcel>,
    last: Parcel,
}

impl Hands {
    pub fn new(script: Replay) -> Self {
        Self { script: (script, 0), ..Self::default() }
    }

    pub fn give(&mut self, event: InputEvent) {
        let is_news = |deed: &Deed| !(self.has_touchscreen && *deed == Deed::Touchscreen);
        let Some(deed) = Deed::of(event).filter(is_news) else { return };
        self.devices.apply(deed.event(0), drop);
        self.has_touchscreen |= deed == Deed::Touchscreen;
        if self.first.is_none() {
            return;
        }
        // Where there is more than fits, a movement takes the place of the one before.
        let mut movements = self.waiting.iter().rev().map_while(|it| moved(*it));
        let earlier = movements.position(|it| Some(it) == moved(deed));
        if let Some(back) = earlier.filter(|_| self.waiting.len() >= SURE_TO_FIT) {
            self.waiting.remove(self.waiting.len() - 1 - back);
        }
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(deed);
        }
    }

    /// This machine plays from this tick on. `known` is what the match takes it to hold.
    pub fn enter(&mut self, tick: u64, known: &Devices) {
        if self.first.is_none() {
            self.follow_script(tick);
            self.waiting.extend(Deed::letting_go(known).chain(Deed::taking_hold(&self.devices)));
            self.waiting.extend(self.has_touchscreen.then_some(Deed::Touchscreen));
            (self.first, self.last) = (Some(tick), Parcel::default());
        }
    }

    pub fn leave(&mut self) {
        (self.first, self.waiting, self.parcels) = Default::default();
    }

    /// The parcel of a tick, if that is packed.
    pub fn parcel(&self, tick: u64) -> Option<Parcel> {
        self.parcels.get(tick.checked_sub(self.first?)? as usize).copied()
    }

    /// Packs the parcel of the next tick. What does not fit waits for the one after, and so does what
    /// would hide an earlier deed, unless a script has put both in this tick.
    pub fn pack(&mut self) -> Parcel {
        let tick = self.first.unwrap_or_default() + self.parcels.len() as u64;
        self.follow_script(tick + 1);
        let (mut parcel, mut used) = (Parcel { tick: tick as u32, ..Parcel::default() }, 0);
        let is_scripted = tick < self.script.0.ticks();
        while let Some(deed) = self.waiting.front()
            && (is_scripted || !parcel.deeds(tick).any(|it| deed.event(0).hides(it.event(0))))
            && let Ok(bytes) =
                postcard::to_slice(deed, &mut parcel.bytes.as_flattened_mut()[used..])
        {
            (used, parcel.count) = (used + bytes.len(), parcel.count + 1);
            self.waiting.pop_front();
        }
        if parcel.count > 0 {
            self.last = parcel;
        }
        self.parcels.push_back(self.last);
        self.last
    }

    /// The log has the ticks before this one.
    pub fn forget_before(&mut self, tick: u64) {
        while let Some(first) = self.first.as_mut().filter(|first| **first < tick) {
            *first += 1;
            self.parcels.pop_front();
        }
    }

    fn follow_script(&mut self, end: u64) {
        let (script, taken) = std::mem::take(&mut self.script);
        (taken..end).flat_map(|tick| script.input(tick)).for_each(|event| self.give(*event));
        self.script = (script, taken.max(end));
    }
}

/// What a deed moves, if it is a movement to a place.
fn moved(deed: Deed) -> Option<Deed> {
    match deed {
        Deed::Pointer(_) => Some(Deed::Pointer([0.0; 2])),
        Deed::Axis(axis, _) => Some(Deed::Axis(axis, 0.0)),
        Deed::Touch(finger, _) => Some(Deed::Touch(finger, [0.0; 2])),
        _ => None,
    }
}
