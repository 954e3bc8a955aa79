//! Saved data: resources that outlast a run. `docs/saves.md` is the manual.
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

pub use declaration::Save;
pub(crate) use plan::{Plan, current, declare, given, load, plugin};
pub use saves::Saves;

/// Whether this can name a save. Every file system and a replay's line take such a name as it is.
pub(crate) fn is_name(name: &str) -> bool {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    (1..=50).contains(&name.len()) && name.bytes().all(is_plain)
}
