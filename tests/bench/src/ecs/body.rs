//! The components of the workloads, which every side stores.

use bevy_ecs::component::Component as BevyComponent;
use flipstage_ecs::prelude::{Component, State};

/// The derives of the two engines claim the same attribute, so ours is written by hand.
macro_rules! components {
    ($($(#[$option:meta])? $name:ident $(<$index:ident>)? ($data:ty);)*) => {$(
        #[derive(BevyComponent, State, Clone, Copy, Debug, PartialEq)]
        #[state(crate = flipstage_ecs)]
        $(#[$option])?
        pub struct $name $(<const $index: u8>)? (pub $data);

        impl $(<const $index: u8>)? Component for $name $(<$index>)? {
            const NAME: &'static str = stringify!($name);
        }
    )*};
}

components! {
    Matrix([f32; 16]);
    Position([f32; 3]);
    Rotation([f32; 3]);
    Velocity([f32; 3]);
    Count(u32);
    #[component(summary_tick)]
    Watched(u32);
    Kind<INDEX>(f32);
}

pub type Body = (Matrix, Position, Rotation, Velocity);

/// A body that lies at `index` on the x axis, and moves up by one each step.
pub fn body(index: usize) -> Body {
    let position = Position([index as f32, 0.0, 0.0]);
    (Matrix([1.0; 16]), position, Rotation([0.0; 3]), Velocity([0.0, 1.0, 0.0]))
}

impl Position {
    #[inline(always)]
    pub fn advance(&mut self, velocity: &Velocity) {
        for axis in 0..3 {
            self.0[axis] += velocity.0[axis];
        }
    }
}
