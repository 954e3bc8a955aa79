//! Rigid bodies, characters, colliders, contacts, joints and queries, in pixels and seconds.
//!
//! Physics runs after `Update` and actions. It reads what was changed, steps, writes each moved
//! [`Transform`](crate::transform::Transform) and [`Velocity`] back, and then reports contacts.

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
pub use query::{Colliders, Hit};
pub use settings::{Gravity, PhysicsSettings};
pub use solver::{Census, Simulation};

use crate::ecs::{Schedule, Update, World};
use crate::state::State;

#[derive(State)]
pub(crate) struct StepPhysics;

impl Schedule for StepPhysics {}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Gravity::default()).insert_resource(PhysicsSettings::default());
    world.add_schedule_after(Update, StepPhysics);
    query::install(world);
    solver::install(world);
}
