//! Saved worlds: what a game declares to [`Persist`], and the [`Slots`] that hold it.
//!
//! A slot's text is made once, when the game saves, and lies in the world from then on. Like any
//! other save, it reaches the player's storage between ticks.

mod addresses;
mod contents;
mod kinds;
mod load;
mod migration;
mod orders;
mod persist;
mod slots;
mod store;
mod thumbnail;
mod unread;

pub(crate) use contents::{examine, stand_in};
pub use load::{FinishLoad, carry_world};
pub use migration::Migration;
pub use orders::{Loaded, Loading, Saved, SlotFailed, UseSlots};
pub use persist::{Persist, Persistent, persisted_types};
pub(super) use slots::open;
pub use slots::{Slot, Slots};
