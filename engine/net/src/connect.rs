//! Going online from inside a game.

use flipstage_core::ecs::Event;
use flipstage_core::state::State;

/// The message with which a game's own menu goes online, as `--host` and `--join` do.
///
/// The game waits behind a notice until the match begins, and that starts it afresh. It counts only
/// while a person plays in a window: a test, a replay and a match go on as if it was not sent.
///
/// ```
/// use flipstage::net::Connect;
/// use flipstage::prelude::*;
///
/// let host = MenuButton::new("Host").on_click(|world| world.send(Connect::host("0.0.0.0:7777")));
/// ```
#[derive(Event, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connect {
    /// What this machine is to be.
    pub role: Role,
    /// `HOST:PORT` for UDP, or the `ws://` address of a relay or of a room there.
    pub address: String,
}

/// What a machine is in a match.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Seat 0, whom the others reach.
    Host,
    /// A player, who watches while no place is free.
    Guest,
    /// Someone who only watches.
    Spectator,
}

impl Connect {
    /// Hosts a match: on this address of the machine's own, or in a new room of a relay.
    pub fn host(address: impl Into<String>) -> Self {
        Self { role: Role::Host, address: address.into() }
    }

    /// Joins the match there.
    pub fn join(address: impl Into<String>) -> Self {
        Self { role: Role::Guest, address: address.into() }
    }

    /// Watches the match there.
    pub fn spectate(address: impl Into<String>) -> Self {
        Self { role: Role::Spectator, address: address.into() }
    }
}
