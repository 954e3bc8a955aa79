//! Playing a game on a sound device. A [`Listener`] on the game's thread turns each tick into
//! [`Order`]s, and a [`Mixer`] on the device's thread turns those into samples.

pub use crate::listener::Listener;
pub use crate::mixer::{BLOCK, Mixer};
use crate::order;
use crate::source::Source;

/// One change to what a [`Mixer`] plays.
pub struct Order(pub(crate) order::Order<Source>);

impl Order {
    /// Pauses all sound, or lets it go on.
    pub fn hold(is_held: bool) -> Self {
        Self(order::Order::Hold(is_held))
    }

    /// Ends the effects that are playing, as after a rewind.
    pub fn hush() -> Self {
        Self(order::Order::Hush)
    }

    pub(crate) fn from(order: order::Order) -> Self {
        Self(order.open(Source::starting_at))
    }
}
