//! What moves nodes by itself: actions, wires, sprite animation, constraints, particles,
//! transitions and impacts. Games reach each as a module of `flipstage`.

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

pub mod action;
pub mod animation;
pub mod constraint;
pub mod impact;
pub mod particles;
mod span;
pub mod transition;
pub mod wire;

use flipstage_core::ecs::World;

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use flipstage_macros::wire;

    pub use crate::wire::Wire;
}

/// Adds all of them to a game. It is one of the default plugins.
pub fn plugin(world: &mut World) {
    world.add_plugin(animation::plugin).add_plugin(particles::plugin);
    world.add_plugin(constraint::plugin).add_plugin(transition::plugin).add_plugin(action::plugin);
    world.add_plugin(impact::plugin);
}
