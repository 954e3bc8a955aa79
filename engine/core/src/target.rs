//! Naming the other end of a joint or a constraint from inside a scene.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::console::warn;
use crate::ecs::{Children, Component, Entity, Name, Names, Parent, Query, World};
use crate::math::Vec2;
use crate::state::State;
use crate::time::Time;

/// The seconds for which a name that no node has had is awaited without a warning.
const PATIENCE: u64 = 5;
/// The most names that are awaited with a warning in store.
const MOST_AWAITED: usize = 256;

/// A node or a point that another node refers to. A name, an [`Entity`] and a [`Vec2`] each turn
/// into one.
///
/// ```
/// use flipstage::prelude::*;
///
/// let watcher = Constraint::face("player");
/// let follower = Constraint::distance(Target::Previous, ..=12.0);
/// ```
///
/// ```
/// use flipstage::prelude::*;
///
/// let bob = scene![Transform::xy(9.0, 0.0), Constraint::distance("hook", ..=4.0)];
/// let mut stage = Game::new("pendulum", 8, 8).spawn((Name::new("hook"), Transform::IDENTITY)).start(0)?;
/// let bob = stage.world_mut().spawn(bob);
/// stage.tick(&[])?;
/// assert_eq!(stage.world().get::<Transform>(bob).unwrap().position.x, 4.0);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(State, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// The node's parent. That of a root is the world.
    Parent,
    /// The sibling before the node. For a first child or a root, it is the [`Parent`](Self::Parent).
    Previous,
    /// The nearest other node with this name: one among the node's descendants, or else its
    /// parent's, and so on up, or else the earliest spawned. So each copy of a prefab finds its own.
    Named(Name),
    /// This entity.
    Entity(Entity),
    /// This point of the world.
    Point(Vec2),
}

/// What finding a target looks at.
pub type Family<'w> =
    Query<'w, (Option<&'static Parent>, Option<&'static Children>, Option<&'static Name>)>;

impl Target {
    /// The target's node, as seen from `own`: `Ok(None)` for the world, and an error if it is missing.
    pub fn find(
        &self,
        own: Entity,
        family: &Family<'_>,
        names: Names<'_>,
    ) -> Result<Option<Entity>, Missing> {
        match self {
            Self::Parent => Ok(parent_of(own, family)),
            Self::Previous => Ok(family.get(own).and_then(|(parent, ..)| parent).map(|parent| {
                let siblings = family.get(parent.entity()).and_then(|(_, children, _)| children);
                siblings.and_then(|it| parent.previous_among(it)).unwrap_or(parent.entity())
            })),
            Self::Named(name) => nearest(name, own, family, names).map(Some).ok_or(Missing),
            Self::Entity(entity) => {
                family.contains(*entity).then_some(Some(*entity)).ok_or(Missing)
            }
            Self::Point(_) => Ok(None),
        }
    }

    /// Like [`find`](Self::find), for one that waits while its target is missing. A name that does
    /// not turn up gets a warning.
    pub fn seek(&self, own: Entity, world: &World) -> Result<Option<Entity>, Missing> {
        let found = self.find(own, &world.query(), world.names());
        if let (Err(Missing), Self::Named(name)) = (&found, self)
            && !world.names().was_given_up(name)
            && world.res::<Awaited>().is_overdue(name, world.res())
        {
            let message = format!(
                "{} has the target {:?}, but in {PATIENCE} seconds no other node has had that \
                 `Name`: check its spelling",
                world.names().describe(own),
                name.as_str()
            );
            warn(message);
        }
        found
    }

    /// The point that is meant, in the space of the target's node.
    pub fn point(&self) -> Option<Vec2> {
        if let Self::Point(point) = self { Some(*point) } else { None }
    }
}

/// The entity is dead, or no other has the name.
pub struct Missing;

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Awaited::default());
}

/// The tick since which each name has been missed, or `None` once that was told. It decides nothing
/// in the game, and snapshots share it, so that a rewind repeats no warning.
#[derive(Component, Clone, Default)]
struct Awaited(#[state(skip)] Arc<Mutex<FxHashMap<Name, Option<u64>>>>);

impl Awaited {
    /// It is so only once for each name.
    fn is_overdue(&self, name: &Name, time: &Time) -> bool {
        let mut awaited = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if awaited.len() < MOST_AWAITED {
            awaited.entry(name.clone()).or_insert(Some(time.ticks()));
        }
        let is_late = |since: &mut u64| time.ticks() >= *since + PATIENCE * u64::from(time.rate());
        awaited.get_mut(name).and_then(|since| since.take_if(is_late)).is_some()
    }
}

fn nearest(name: &Name, own: Entity, family: &Family<'_>, names: Names<'_>) -> Option<Entity> {
    let mut bearers = names.find_all(name).filter(|bearer| *bearer != own);
    let earliest = bearers.next()?;
    if bearers.next().is_none() {
        return Some(earliest);
    }
    // Searching outwards is quick where each copy of a prefab has its own, and going through the
    // bearers where they are few. So the search takes a step for each, and gives up when they run out.
    let (mut searched, mut waiting) = (None, Vec::new());
    for top in line(own, family) {
        let mut next = Some(top);
        while let Some(node) = next {
            if node != own && family.get(node).is_some_and(|(.., called)| called == Some(name)) {
                return Some(node);
            }
            if bearers.next().is_none() {
                let bearers = names.find_all(name).filter(|bearer| *bearer != own);
                return closest(own, bearers, family).or(Some(earliest));
            }
            waiting.push(children_of(node, family));
            next = None;
            while let Some(children) = waiting.last_mut().filter(|_| next.is_none()) {
                next = children.find(|child| Some(*child) != searched);
                waiting.pop_if(|_| next.is_none());
            }
        }
        searched = Some(top);
    }
    Some(earliest)
}

/// Of the nodes in the same tree, the one that a search outwards from `own` would come to first.
fn closest(
    own: Entity,
    nodes: impl Iterator<Item = Entity>,
    family: &Family<'_>,
) -> Option<Entity> {
    let from_root = |node| Vec::from_iter(line(node, family)).into_iter().rev();
    let own = Vec::from_iter(from_root(own));
    let rank = |node| family.get(node).and_then(|(parent, ..)| parent).map(Parent::sibling_rank);
    let places = nodes.filter_map(|node| {
        let path = from_root(node);
        let shared = path.clone().zip(&own).take_while(|(one, other)| one == *other).count();
        (shared > 0)
            .then(|| (own.len() - shared, Vec::from_iter(path.skip(shared).map(rank)), node))
    });
    places.min().map(|(.., node)| node)
}

/// A node and its ancestors.
fn line(node: Entity, family: &Family<'_>) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(node), |node| parent_of(*node, family))
}

fn parent_of(node: Entity, family: &Family<'_>) -> Option<Entity> {
    family.get(node)?.0.map(Parent::entity)
}

fn children_of(node: Entity, family: &Family<'_>) -> impl Iterator<Item = Entity> {
    family.get(node).and_then(|(_, children, _)| children).into_iter().flat_map(Children::iter)
}

impl From<&str> for Target {
    fn from(name: &str) -> Self {
        Self::Named(Name::new(name))
    }
}

impl From<String> for Target {
    fn from(name: String) -> Self {
        Self::Named(Name::new(name))
    }
}

impl From<Entity> for Target {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<Vec2> for Target {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}
