//! Where nodes are: relative to their parent, and in the world. World transforms are worked out from
//! the nodes that changed down.

use std::collections::VecDeque;
use std::iter::successors;

pub(crate) use crate::ecs::transform::fold_from_root;
#[doc(inline)]
pub use crate::ecs::transform::{Transform, WorldTransform};
use crate::ecs::{
    Add, Changed, Children, Commands, Component, Entity, Local, Mut, Names, On, Or, Parent, Query,
    Remove, ResMut, With, Without, World, system,
};
use crate::state::State;
use crate::tick::UpdateTransforms;
use crate::{Error, ErrorKind};

pub(crate) fn plugin(world: &mut World) {
    world
        .insert_resource(Loosened::default())
        .add_systems(UpdateTransforms, (place_loners, place_trees));
    world.observe(join_tree);
    world.observe(|on: On<Remove<Parent>>, mut loosened: ResMut<Loosened>| {
        loosened.waiting.push(on.entity())
    });
    world.observe(|on: On<Remove<Transform>>, mut loosened: ResMut<Loosened>| {
        loosened.waiting.push(on.entity())
    });
}

/// Nodes that lost their parent or their transform, which no filter can see.
#[derive(Component, Clone, Default)]
pub(crate) struct Loosened {
    waiting: Vec<Entity>,
    /// The last of those that lived to be placed, and how many there have been.
    #[state(skip)]
    placed: VecDeque<Entity>,
    #[state(skip)]
    count: usize,
}

impl Loosened {
    const REMEMBERED: usize = 1024;

    /// All since there were `count`, which it brings up to date, unless that is too long ago.
    pub fn since(&self, count: &mut usize) -> Option<impl Iterator<Item = Entity> + use<'_>> {
        let new = self.count.wrapping_sub(std::mem::replace(count, self.count));
        let placed = self.placed.range(self.placed.len().checked_sub(new)?..);
        Some(placed.chain(&self.waiting).copied())
    }
}

type InTree = Or<(With<Parent>, With<Children>)>;
type Nodes<'w> =
    Query<'w, (Option<&'static Transform>, Option<&'static Parent>, Option<&'static Children>)>;

system!(
    /// A child passes its parent's place on even without a transform, so it needs somewhere to keep it.
    fn join_tree(on: On<Add<Parent>, Without<WorldTransform>>, mut commands: Commands) {
        commands.insert_new(on.entity(), WorldTransform::default());
    }

    #[each(Changed<Transform>, Without<Parent>, Without<Children>)]
    fn place_loners(
        entity: Entity,
        local: &Transform,
        place: Mut<WorldTransform>,
        names: Names,
    ) -> Result<(), Error> {
        settle(place, WorldTransform::default().then(Some(local)))
            .ok_or_else(|| not_finite(names, entity, Some(local)))
    }

    fn place_trees(
        moved: Query<Entity, (Or<(Changed<Transform>, Changed<Parent>)>, InTree)>,
        nodes: Nodes,
        mut places: Query<Mut<WorldTransform>>,
        mut loosened: ResMut<Loosened>,
        mut walk: Local<Walk>,
        mut commands: Commands,
        names: Names,
    ) -> Result<(), Error> {
        let Walk { moved: starts, waiting, motion } = &mut *walk;
        starts.clear();
        starts.extend(&moved);
        if !loosened.waiting.is_empty() {
            let (Loosened { waiting, placed, count }, first) = (&mut *loosened, starts.len());
            starts.extend(waiting.drain(..).filter(|entity| nodes.contains(*entity)));
            placed.extend(&starts[first..]);
            placed.drain(..placed.len().saturating_sub(Loosened::REMEMBERED));
            *count = count.wrapping_add(starts.len() - first);
        }
        starts.sort_unstable();
        starts.dedup();
        motion.begin(starts);
        for &start in starts.iter().filter(|start| !motion.is_carried(&nodes, **start)) {
            let parent = parent_of(&nodes, start).and_then(|parent| places.get(parent).copied());
            waiting.clear();
            waiting.push((start, parent.unwrap_or_default()));
            while let Some((entity, parent)) = waiting.pop() {
                let Some((local, _, children)) = nodes.get(entity) else { continue };
                let new = parent.then(local);
                if let Some(place) = places.get_mut(entity) {
                    settle(place, new).ok_or_else(|| not_finite(names, entity, local))?;
                } else if parent_of(&nodes, entity).is_some() {
                    // A view took it away with the transform that required it.
                    commands.insert(entity, new);
                }
                waiting.extend(
                    children.into_iter().flat_map(Children::iter).map(|child| (child, new)),
                );
            }
        }
        Ok(())
    }
);

/// Memory that is reused from run to run, and holds no state.
#[derive(State, Default)]
struct Walk {
    #[state(skip)]
    moved: Vec<Entity>,
    #[state(skip)]
    waiting: Vec<(Entity, WorldTransform)>,
    #[state(skip)]
    motion: Motion,
}

/// A snapshot needs none of it.
impl Clone for Walk {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Finds the topmost of the moved nodes, asking about each ancestor only once.
#[derive(Default)]
struct Motion {
    /// By the index of each entity, whether it or an ancestor has moved, where that is known.
    known: Vec<Option<bool>>,
    /// The indices at which it is.
    noted: Vec<usize>,
}

impl Motion {
    fn begin(&mut self, moved: &[Entity]) {
        self.noted.drain(..).for_each(|index| self.known[index] = None);
        moved.iter().for_each(|entity| self.note(*entity, true));
    }

    /// Whether an ancestor of the entity has moved.
    fn is_carried(&mut self, nodes: &Nodes<'_>, entity: Entity) -> bool {
        // A meta entity has no place, and an index far beyond the table.
        let above = |node: &Entity| parent_of(nodes, *node).filter(|parent| !parent.is_meta());
        let ancestors = || successors(above(&entity), above);
        let answer = ancestors().find_map(|ancestor| self.get(ancestor)).unwrap_or(false);
        for ancestor in ancestors() {
            if self.get(ancestor).is_some() {
                break;
            }
            self.note(ancestor, answer);
        }
        answer
    }

    fn get(&self, entity: Entity) -> Option<bool> {
        *self.known.get(index_of(entity))?
    }

    fn note(&mut self, entity: Entity, has_moved: bool) {
        let index = index_of(entity);
        if index >= self.known.len() {
            self.known.resize(index + 1, None);
        }
        self.known[index] = Some(has_moved);
        self.noted.push(index);
    }
}

/// No two living entities share it.
pub(crate) fn index_of(entity: Entity) -> usize {
    entity.to_bits() as u32 as usize
}

fn parent_of(nodes: &Nodes<'_>, entity: Entity) -> Option<Entity> {
    nodes.get(entity)?.1.map(Parent::entity)
}

/// An equal value is not written, so that it wakes nothing. `None` if the new one is not finite.
fn settle(mut place: Mut<'_, WorldTransform>, new: WorldTransform) -> Option<()> {
    if *place != new {
        *place = new.is_finite().then_some(new)?;
    }
    Some(())
}

#[cold]
pub(crate) fn not_finite(names: Names<'_>, entity: Entity, local: Option<&Transform>) -> Error {
    let Transform { position, rotation, scale, z } = local.copied().unwrap_or_default();
    let message = format!(
        "{} has no finite place in the world (position {position}, rotation {rotation}, scale {scale}, z {z}): \
        look for a division by zero or a value that grows without end",
        names.describe(entity)
    );
    Error::new(ErrorKind::Invalid, message)
}
