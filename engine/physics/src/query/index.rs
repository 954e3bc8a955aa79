//! The colliders' shapes and a tree of their bounds.
//!
//! Rapier's own tree is stale between steps, and bringing it up to date early would change how the
//! simulation goes on. This one follows from the components alone, and costs nothing until asked.

use std::sync::Arc;

use flipstage_core::ecs::{Entity, Glance, Has, Names, Parent, Query};
use flipstage_core::math::Affine2;
use flipstage_core::transform::Transform;
use rapier2d::prelude::{Aabb, Pose, Ray, SharedShape};
use rustc_hash::FxHashMap;

use crate::tree::Tree;
use crate::units::FARTHEST;
use crate::{Body, Collider};

#[derive(Clone, Default)]
pub(super) struct Index(Tree<Entry>);

#[derive(Clone)]
pub(super) struct Entry {
    pub entity: Entity,
    pub spawn_order: Option<u64>,
    pub body: Entity,
    pub collider: Collider,
    pub shape: SharedShape,
    pub pose: Pose,
    above: Affine2,
    local: Transform,
}

type Node<'a> = (Option<&'a Transform>, Option<&'a Parent>, Has<Body>);

/// A node's place in the world, and the body that it is part of.
type Standing = (Affine2, Option<Entity>);

impl Index {
    /// Leaves an index that is shared alone, unless something differs.
    pub fn update(index: &mut Arc<Self>, world: Glance<'_>) {
        let colliders = world.query::<(Entity, &Collider, Node<'_>)>();
        let mut ancestors = Ancestors { nodes: world.query(), known: FxHashMap::default() };
        let (mut changes, mut found) = (Vec::new(), 0);
        for (entity, collider, (local, parent, is_body)) in &colliders {
            let (above, owner) = ancestors.standing(parent.map(Parent::entity));
            let body = owner.filter(|_| !is_body).unwrap_or(entity);
            let (local, old) = (local.copied().unwrap_or_default(), index.get(entity));
            found += usize::from(old.is_some());
            let is_same = |old: &Entry| {
                (old.above, old.local, old.body) == (above, local, body)
                    && old.collider == *collider
            };
            if !old.is_some_and(is_same) {
                let new = Entry::new(entity, world.names(), body, collider, above, local);
                changes.extend((old.is_some() || new.is_some()).then_some((entity, new)));
            }
        }
        if found < index.0.iter().len() {
            let gone = index.0.iter().filter(|old| !colliders.contains(old.entity));
            changes.splice(0..0, gone.map(|old| (old.entity, None)));
        }
        for (entity, new) in changes {
            let tree = &mut Arc::make_mut(index).0;
            match new {
                Some(new) => tree.insert(entity, new.shape.compute_aabb(&new.pose), new),
                None => tree.remove(entity),
            }
        }
    }

    pub fn get(&self, entity: Entity) -> Option<&Entry> {
        self.0.get(entity).filter(|entry| entry.entity == entity)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub fn near(&self, bounds: Aabb) -> impl Iterator<Item = &Entry> {
        self.0.near(bounds)
    }

    pub fn along(&self, ray: Ray, reach: f32) -> impl Iterator<Item = &Entry> {
        self.0.along(ray, reach)
    }
}

impl Entry {
    /// `None` if it is scaled to nothing, or has a fault that physics will report.
    fn new(
        entity: Entity,
        names: Names<'_>,
        body: Entity,
        collider: &Collider,
        above: Affine2,
        local: Transform,
    ) -> Option<Self> {
        let place = above * local.affine();
        let (shape, pose) =
            collider.shape(place).ok().filter(|_| place.translation.length() <= FARTHEST)??;
        let (spawn_order, collider) = (names.spawn_order(entity), collider.clone());
        Some(Self { entity, spawn_order, body, collider, shape, pose, above, local })
    }
}

/// Works out where nodes are, asking about each only once.
struct Ancestors<'w> {
    nodes: Query<'w, Node<'static>>,
    known: FxHashMap<Entity, Standing>,
}

impl Ancestors<'_> {
    fn standing(&mut self, mut next: Option<Entity>) -> Standing {
        let (mut standing, mut path) = ((Affine2::IDENTITY, None), Vec::new());
        while let Some(entity) = next {
            if let Some(known) = self.known.get(&entity) {
                standing = *known;
                break;
            }
            let Some((local, parent, is_body)) = self.nodes.get(entity) else { break };
            path.push((entity, local.copied().unwrap_or_default(), is_body));
            next = parent.map(Parent::entity);
        }
        for (entity, local, is_body) in path.into_iter().rev() {
            standing = (standing.0 * local.affine(), is_body.then_some(entity).or(standing.1));
            self.known.insert(entity, standing);
        }
        standing
    }
}
