//! Saved data: resources that outlast a run, and whole worlds in [`Slots`]. `docs/saves.md` and
//! `docs/worlds.md` are the manual.
//!
//! Like the seed, [`Saves`] are given to a game as it starts, and a recording holds them. Only a
//! run that a person plays in a window reads and writes what is stored, and it does so between ticks.

pub(crate) mod declaration;
mod file;
mod marks;
mod plan;
mod saves;
pub(crate) mod stored;
mod unknown;
pub(crate) mod world;

pub use declaration::Save;
pub(crate) use plan::{Plan, current, declare, given, load, plugin};
pub use saves::Saves;
pub use world::{
    FinishLoad, Loaded, Loading, Migration, Persist, Persistent, Saved, Slot, SlotFailed, Slots,
    UseSlots,
};

/// What [`is_name`] asks.
const NAME_RULE: &str = "its name must be 1 to 50 small ASCII letters, digits, `-` and `_`";

/// Whether this can name a save. Every file system and a replay's line take such a name as it is.
pub(crate) fn is_name(name: &str) -> bool {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    (1..=50).contains(&name.len()) && name.bytes().all(is_plain)
}
