//! Online play with rollback. `docs/online.md` is the manual.
//!
//! Only input crosses the network. The host writes the input of each tick into a log once it has every
//! player's, and that log is the match: each machine steps one stage by it, and shows a copy that runs
//! ahead on guesses. This crate has no socket and no clock, so a test can be its network.

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod connect;
mod deed;
mod desync;
mod evidence;
mod exchange;
mod forecast;
mod guest;
mod hands;
mod host;
mod log;
mod packet;
mod peer;
mod pieces;
mod players;
mod run;

pub use connect::{Connect, Role};
pub use desync::Desync;
pub use forecast::Forecast;
pub use packet::{Address, LONGEST_PACKET};
pub use peer::{Peer, Status};
pub use players::Players;
pub use run::{Machine, Plan};
