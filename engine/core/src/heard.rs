//! A hash of what a run sounds like, for the checkpoints of replays. `docs/formats.md` defines it.

use crate::ecs::{Component, World};

/// Odd, so that no number of ticks shifts a sound out of the hash.
const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// Silence is zero.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Heard(pub u64);

/// It lies on the entity of the type `Heard`, where it is no part of the state.
#[derive(Component, Clone)]
struct Ear(#[state(skip)] fn(&World) -> u64);

impl Heard {
    pub fn listen_with(world: &mut World, hash: fn(&World) -> u64) {
        let shelf = world.register::<Self>();
        _ = world.insert(shelf, Ear(hash));
    }

    /// Call it after each tick.
    pub fn listen(&mut self, world: &World) {
        let ear = world.meta::<Self>().and_then(|shelf| world.get::<Ear>(shelf));
        self.0 = self.0.wrapping_mul(FACTOR).wrapping_add(ear.map_or(0, |ear| ear.0(world)));
    }

    /// The hash of only the last `ticks`, which followed `earlier`.
    pub fn since(self, earlier: Self, ticks: u64) -> Self {
        Self(self.0.wrapping_sub(earlier.0.wrapping_mul(FACTOR.wrapping_pow(ticks as u32))))
    }
}
