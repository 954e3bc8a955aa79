//! Playing a game on a sound device. A [`Listener`] on the game's thread turns each tick into
//! [`Order`]s, and a [`Mixer`] on the device's thread turns those into samples.

use flipstage_core::ecs::World;

pub use crate::mixer::{BLOCK, Mixer};
use crate::source::Source;
use crate::{listener, order};

/// Remembers what the mixer has been told so far.
#[derive(Debug, Default)]
pub struct Listener(listener::Listener);

impl Listener {
    /// What brings the mixer in line with the world. Call it after each tick.
    pub fn listen(&mut self, world: &World) -> impl Iterator<Item = Order> {
        self.0.listen(world).map(Order::from)
    }
}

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
        Self(order.open(Source::new))
    }
}
