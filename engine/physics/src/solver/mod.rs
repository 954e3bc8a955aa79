//! Keeping rapier's world and the game's in step.
//!
//! A record holds what the two last agreed on, and only a difference from it is acted on. So an
//! equal write wakes nothing, and what physics wrote is not taken for the game's doing.

mod bodies;
mod bounces;
mod characters;
mod colliders;
mod contacts;
mod impact;
mod joints;
mod loads;
mod mass;
mod meeting;
mod one_way;
mod owners;
mod publish;
mod rapier;
mod resume;
mod skids;
mod steering;
mod step;
mod sweep;
mod terrain;
mod trail;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::field::Fields;
use flipstage_core::tick::{StepPhysics, UpdateTransforms};
use flipstage_core::transform::WorldTransform;
pub(super) use mass::weigh_subtree;
use rapier2d::prelude::{Pose, RigidBodyHandle, Vector};

use super::contact::Touching;
use super::entity_map::EntityMap;
use super::ranks::Ranks;
use super::units::entity_of;
use super::{Contact, Forces};
use bodies::{BodyRecord, Carry};
use characters::CharacterRecord;
use colliders::ColliderRecord;
use contacts::Change;
use joints::Joints;
use rapier::Rapier;
use terrain::Terrain;

pub(super) fn install(world: &mut World) {
    let update_transforms = |world: &mut World| world.run_schedule(UpdateTransforms);
    let read = (
        bodies::glide,
        update_transforms,
        bodies::sync_bodies,
        characters::sync_characters,
        colliders::sync_colliders,
        resume::resume,
        mass::note_masses,
        mass::weigh,
        joints::sync_joints,
        resume::resume_joints,
    );
    let advance =
        (loads::apply_forces, loads::apply_fields, step::step, characters::move_characters);
    let write = (publish::publish, contacts::report_contacts, joints::report_strain);
    world.insert_resource(Simulation::default()).add_systems(StepPhysics, (read, advance, write));
    resume::install(world);
    world.observe(characters::remove_character);
    world.observe(bodies::remove_body);
    world.observe(bodies::lose_pace);
    world.observe(joints::lose_node);
    world.observe(colliders::remove_collider);
    world.observe(colliders::leave_parent);
}

/// The resource that holds the solver, and tells what it found in its last step.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn hop(entity: Entity, velocity: &mut Velocity, simulation: Res<Simulation>) {
///         if simulation.contacts(entity).any(|contact| contact.normal.y > 0.7) {
///             velocity.y = 200.0;
///         }
///     }
/// );
/// ```
#[derive(Component, Clone, Default)]
pub struct Simulation {
    #[state(skip)]
    rapier: Rapier,
    /// The entities with a `Body`, and the nodes that lack one and act as their own.
    bodies: EntityMap<BodyRecord>,
    #[state(skip)]
    colliders: EntityMap<ColliderRecord>,
    #[state(skip)]
    terrain: Arc<Terrain>,
    /// The colliders that have any restitution.
    #[state(skip)]
    bouncy: BTreeSet<Entity>,
    #[state(skip)]
    ranks: Ranks,
    characters: EntityMap<CharacterRecord>,
    touching: Touching,
    joints: Joints,
    /// What joints to the world hold on to, once there has been one.
    #[state(skip)]
    ground: Option<RigidBodyHandle>,
    #[state(skip)]
    pinned: BTreeSet<Entity>,
    /// Kinematic bodies whose velocity is not zero.
    #[state(skip)]
    gliding: BTreeSet<Entity>,
    /// Bodies that are not dynamic and move in this tick, or did in the last.
    #[state(skip)]
    carried: BTreeMap<Entity, Option<Carry>>,
    /// Dynamic bodies below another body, whose parent may move within the step.
    #[state(skip)]
    nested: BTreeSet<Entity>,
    /// The dynamic bodies that were awake after the last step.
    #[state(skip)]
    awake: Vec<Entity>,
    /// The fields of the last tick.
    #[state(skip)]
    fields: Fields,
    /// How many steps rapier has taken.
    #[state(skip)]
    steps: u64,
    /// Into how many steps the last tick's worth of time was split.
    #[state(skip)]
    splits: u32,
    #[state(skip)]
    chores: Chores,
}

/// What one system leaves for a later one.
#[derive(Clone, Default)]
struct Chores {
    /// The tops of subtrees whose colliders may have another body, or another place on it.
    rearranged: Vec<Entity>,
    /// Bodies that may have been woken since the last step.
    stirred: Vec<Entity>,
    /// Bodies whose colliders or mass changed.
    unweighed: Vec<Entity>,
    /// Pinned bodies that were given a new place or parent.
    repinned: BTreeSet<Entity>,
    /// Nodes that were despawned since the last step.
    departed: Vec<Entity>,
    /// Jointed dynamic bodies that an ancestor has moved a short way, and where they were.
    shifted: BTreeMap<Entity, WorldTransform>,
    /// New bodies that start asleep.
    sleepy: Vec<Entity>,
    /// Bodies that have a force on them, which rapier would keep.
    loaded: Vec<Entity>,
    /// Dynamic bodies with news that may not be among the awake: they just fell asleep, or were struck.
    unpublished: Vec<Entity>,
    /// The bodies that were carried in this tick, and where from, if there are characters.
    origins: Vec<(Entity, Pose)>,
    /// The bodies that went fast in the tick's last step, if there are characters.
    fast: Vec<Entity>,
    /// The bodies that were put back beside a character in it, with that character and its place.
    struck: Vec<(Entity, Entity, Vector)>,
    /// Whether a body was put back since the characters last moved.
    has_put_back: bool,
    /// Impulses that wait for the end of a freeze.
    held: Vec<(Entity, Forces)>,
    changes: Vec<Change>,
    /// What a loaded world had going on, until the first step after the load.
    loaded_world: Option<Arc<resume::Ongoing>>,
    /// The contacts that were taken from it, and that no step has found yet.
    resumed: Vec<[Entity; 2]>,
}

/// How many objects the solver holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Bodies, and the nodes that act as their own.
    pub bodies: usize,
    /// The dynamic bodies among them that are awake.
    pub awake: usize,
    /// Colliders that are not scaled to nothing.
    pub colliders: usize,
    /// Joints, and the pins of pinned bodies.
    pub joints: usize,
}

impl Simulation {
    /// The contacts that a collider, or the colliders of a body, were told of and that have not ended.
    pub fn contacts(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        let attached =
            self.bodies.get(entity).map(|body| self.rapier.bodies[body.handle].colliders());
        let own = attached.is_none().then_some(entity);
        let attached = attached.into_iter().flatten();
        let colliders = attached.map(|handle| entity_of(self.rapier.colliders[*handle].user_data));
        let contacts = colliders.chain(own).flat_map(|collider| {
            let mut contacts = Vec::from_iter(self.touching.of(collider).copied());
            contacts.sort_by_cached_key(|contact| self.ranks.of(contact.other));
            (0..contacts.len()).map(move |index| contacts[index])
        });
        contacts.map(|contact| self.refreshed(contact))
    }

    /// Whether the first has a contact with the second. Each may be a collider or a body.
    pub fn touches(&self, entity: Entity, other: Entity) -> bool {
        self.contacts(entity).any(|contact| contact.other == other || contact.other_body == other)
    }

    /// Whether the entity has a dynamic body that is asleep.
    pub fn is_asleep(&self, entity: Entity) -> bool {
        let rigid = self.bodies.get(entity).map(|record| &self.rapier.bodies[record.handle]);
        rigid.is_some_and(|rigid| rigid.is_dynamic() && rigid.is_sleeping())
    }

    pub(super) fn all_contacts(&self) -> impl Iterator<Item = Contact> {
        self.touching.all().map(|contact| self.refreshed(*contact))
    }

    /// How many objects it holds.
    pub fn census(&self) -> Census {
        Census {
            bodies: self.rapier.bodies.len() - usize::from(self.ground.is_some()),
            awake: self.awake.len(),
            colliders: self.rapier.colliders.len(),
            joints: self.rapier.impulse_joints.len(),
        }
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Simulation").field(&self.census()).finish()
    }
}
