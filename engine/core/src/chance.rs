//! Random numbers that belong to one node, whatever else the game spawns or draws.
//!
//! A node's id and its place in the order of spawning change with every other spawn, so its numbers
//! rest on neither. They follow from the game's seed, the tick, the nearest name in the node's
//! lineage, its position, and what the numbers are for. Only twins in all of that are counted off.
//! Goldens and replays depend on how seeds are made, so it never changes.

use std::collections::HashMap;
use std::iter::successors;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::ecs::{
    Add, Component, Entity, Insert, Local, Name, On, Parent, Query, Registration, Res, Rng, World,
};
use crate::math::Vec2;
use crate::state::{State, hash};
use crate::time::Time;
use crate::transform::Transform;

/// How many of a node's lineage count towards its seed.
const LONGEST_LINEAGE: usize = 64;

/// An entity's own generator, which dereferences to an [`Rng`].
///
/// It is seeded as it is inserted, from the game's seed, the tick, and the entity's name and
/// position. So no other entity that comes, goes or draws changes its numbers, and no two get the same.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// #[require(EntityRng, Transform)]
/// struct Moth;
///
/// system!(
///     #[each(With<Moth>)]
///     fn flutter(place: &mut Transform, rng: &mut EntityRng) {
///         place.position += vec2(rng.range(-1.0..1.0), rng.range(-1.0..1.0));
///     }
/// );
///
/// let game = Game::new("lamp", 64, 64).spawn(Moth).spawn(Moth).systems(flutter);
/// ```
///
/// # Panics
/// If it is drawn from before it is on an entity.
#[derive(State, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntityRng(Option<Rng>);

const UNSEEDED: &str = "this `EntityRng` has no seed, since it is not yet on an entity. To draw from \
                        it in an observer of `Add<T>`, give `T` the attribute `#[require(EntityRng)]`";

impl Deref for EntityRng {
    type Target = Rng;

    #[track_caller]
    fn deref(&self) -> &Rng {
        self.0.as_ref().expect(UNSEEDED)
    }
}

impl DerefMut for EntityRng {
    #[track_caller]
    fn deref_mut(&mut self) -> &mut Rng {
        self.0.as_mut().expect(UNSEEDED)
    }
}

impl Component for EntityRng {
    const NAME: &'static str = "EntityRng";

    fn register(registration: &mut Registration<Self>) {
        registration.on_add(seed_added).on_insert(seed_inserted);
    }
}

/// What seeding takes. The generator is never advanced: it stands for the world's seed, and for the
/// name of the hook.
type Sower<'w> = (
    Query<'w, &'static mut EntityRng>,
    Nodes<'w>,
    Option<Res<'w, Time>>,
    Local<'w, Rng>,
    Local<'w, Twins>,
);

fn seed_added(on: On<'_, Add<EntityRng>>, sower: Sower<'_>) {
    sow(on.entity(), sower);
}

fn seed_inserted(on: On<'_, Insert<EntityRng>>, sower: Sower<'_>) {
    sow(on.entity(), sower);
}

fn sow(entity: Entity, (mut generators, nodes, time, source, twins): Sower<'_>) {
    if let Some(EntityRng(rng @ None)) = generators.get_mut(entity) {
        let key = hash(&(&*source, identity(&nodes, entity)));
        *rng = Some(Rng::new(twins.seed(time.map_or(0, |time| time.ticks()), key)));
    }
}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Twins::default());
}

/// Makes every generator so far depend on a seed that was not known as the game was declared.
pub(crate) fn reseed(world: &mut World, seed: u64) {
    let mix = |rng: &Rng| Rng::new(hash(&(seed, rng)));
    world.reseed(seed, mix);
    world.get_res_mut().into_iter().for_each(|rng| *rng = mix(rng));
    for EntityRng(rng) in world.query_mut::<&mut EntityRng>() {
        *rng = rng.as_ref().map(mix);
    }
}

/// A seed that was not given before, for a node or for the game as a whole. `purpose` describes what
/// it is for, so that one use of chance does not shift another.
pub fn fresh_seed(world: &World, node: Option<Entity>, purpose: impl State) -> u64 {
    let identity = node.map(|node| identity(&world.query(), node));
    let key = hash(&(world.seed(), identity, purpose));
    world.res::<Twins>().seed(world.res::<Time>().ticks(), key)
}

/// Where a node was before a wire took over its transform. It stands for the position in seeds, so
/// that shaking a node does not change its other numbers.
#[derive(Component, Clone, Copy)]
pub struct Birthplace(pub Vec2);

type Nodes<'w> = Query<
    'w,
    (
        Option<&'static Name>,
        Option<&'static Birthplace>,
        Option<&'static Transform>,
        Option<&'static Parent>,
    ),
>;

fn identity(nodes: &Nodes<'_>, entity: Entity) -> u64 {
    let lineage = successors(nodes.get(entity), |&(.., parent)| nodes.get(parent?.entity()));
    let (mut nearest_name, mut position) = (None, Vec2::ZERO);
    for (name, birthplace, transform, _) in lineage.take(LONGEST_LINEAGE) {
        nearest_name = nearest_name.or(name);
        let own = birthplace.map(|place| place.0).or(transform.map(|place| place.position));
        position += own.unwrap_or_default();
    }
    hash(&(nearest_name, position))
}

/// How many seeds were made from each key in the present tick. It is only ever searched, so its order
/// shows nowhere. The lock is never contended: it lets a wire, which only reads the world, take a seed.
#[derive(Component, Default)]
struct Twins(#[state(skip)] Mutex<(u64, HashMap<u64, u64>)>);

impl Twins {
    fn seed(&self, tick: u64, key: u64) -> u64 {
        let (counted_in, counts) = &mut *self.lock();
        if std::mem::replace(counted_in, tick) != tick {
            counts.clear();
        }
        let count = counts.entry(key).or_default();
        *count += 1;
        hash(&(tick, key, *count))
    }

    fn lock(&self) -> MutexGuard<'_, (u64, HashMap<u64, u64>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Twins {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}
