//! Naming the other end of a joint or a constraint from inside a scene.

use crate::ecs::{Children, Entity, Name, Names, Parent, Query};
use crate::math::Vec2;
use crate::state::__private::Pooled;
use crate::state::State;

/// A node or a point that another node refers to. A name, an [`Entity`] and a [`Vec2`] each turn
/// into one.
///
/// ```
/// use flipstage::prelude::*;
///
/// let watcher = Constraint::face("player");
/// let follower = Constraint::distance(Target::Previous, ..=12.0);
/// ```
#[derive(State, Clone, Debug, PartialEq)]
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
pub(crate) type Family<'w> =
    Query<'w, (Option<&'static Parent>, Option<&'static Children>, Option<&'static Name>)>;

impl Target {
    /// The target's node, as seen from `own`: `Ok(None)` for the world, and an error if it is missing.
    pub(crate) fn find(
        &self,
        own: Entity,
        family: &Family<'_>,
        names: Names<'_>,
    ) -> Result<Option<Entity>, Missing> {
        match self {
            Self::Parent => Ok(parent_of(own, family)),
            Self::Previous => Ok(parent_of(own, family).map(|parent| {
                children_of(parent, family)
                    .take_while(|child| *child != own)
                    .last()
                    .unwrap_or(parent)
            })),
            Self::Named(name) => nearest(name, own, family, names).map(Some).ok_or(Missing),
            Self::Entity(entity) => {
                family.contains(*entity).then_some(Some(*entity)).ok_or(Missing)
            }
            Self::Point(_) => Ok(None),
        }
    }

    /// The point that is meant, in the space of the target's node.
    pub(crate) fn point(&self) -> Option<Vec2> {
        if let Self::Point(point) = self { Some(*point) } else { None }
    }
}

/// The entity is dead, or no other has the name.
pub(crate) struct Missing;

fn nearest(name: &Name, own: Entity, family: &Family<'_>, names: Names<'_>) -> Option<Entity> {
    let mut bearers = names.find_all(name).filter(|bearer| *bearer != own);
    let earliest = bearers.next()?;
    if bearers.next().is_none() {
        return Some(earliest);
    }
    let mut searched = None;
    for top in std::iter::successors(Some(own), |node| parent_of(*node, family)) {
        let mut waiting = Pooled::from_iter([top]);
        while let Some(node) = waiting.pop() {
            if node != own && family.get(node).is_some_and(|(.., called)| called == Some(name)) {
                return Some(node);
            }
            waiting
                .extend(children_of(node, family).rev().filter(|child| Some(*child) != searched));
        }
        searched = Some(top);
    }
    Some(earliest)
}

fn parent_of(node: Entity, family: &Family<'_>) -> Option<Entity> {
    family.get(node)?.0.map(Parent::entity)
}

fn children_of(node: Entity, family: &Family<'_>) -> impl DoubleEndedIterator<Item = Entity> {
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
