//! Rigid bodies, characters, colliders, contacts, joints and queries, in pixels and seconds.
//!
//! Physics runs after `Update` and actions. It reads what was changed, steps, writes each moved
//! [`Transform`](flipstage_core::transform::Transform) and [`Velocity`] back, and then reports contacts.

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod body;
mod character;
mod collider;
mod contact;
mod entity_map;
mod forces;
mod ground;
mod joint;
mod overlay;
mod query;
mod ranks;
mod settings;
mod solver;
mod tree;
mod units;

pub use body::{Body, BodyKind, Velocity};
pub use character::Character;
pub use collider::{Collider, Outline};
pub use contact::{Contact, ContactEnd, ContactStart};
pub use forces::{Forces, Mass};
pub use joint::{Joint, JointBreak, Motor, Reaction};
pub use overlay::PhysicsOverlay;
#[doc(hidden)]
pub use query::strays;
pub use query::{Colliders, Hit};
pub use settings::{Gravity, PhysicsSettings};
pub use solver::{Census, Simulation};

use flipstage_core::Declare;
use flipstage_core::ecs::World;

/// Adds physics to a game. It is one of the default plugins.
pub fn plugin(world: &mut World) {
    world.insert_resource(Gravity::default()).insert_resource(PhysicsSettings::default());
    world.add_overlay(PhysicsOverlay::add);
    query::install(world);
    solver::install(world);
}
