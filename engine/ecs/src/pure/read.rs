//! Reading a scene: the overlay first, and then the world.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use super::Scene;
use super::overlay::{Draft, FamilyEdit};
use crate::system::missing_resource;
use crate::{Bundle, Component, Entity, Name, Stored};

impl Scene<'_> {
    /// The node's `T`, if it is there and has one.
    pub fn get<T: Stored + Bundle>(&self, node: impl NodeRef) -> Option<&T> {
        let entity = self.find(node)?;
        match self.draft(entity) {
            Some(draft) if draft.removed.contains(&TypeId::of::<T>()) => draft.written.get(),
            Some(draft) => draft.written.get().or_else(|| self.world.get(entity)),
            None => self.world.get(entity),
        }
    }

    /// Whether the node is there and has a `T`.
    pub fn has<T: Stored + Bundle>(&self, node: impl NodeRef) -> bool {
        self.get::<T>(node).is_some()
    }

    /// The node's entity, if it is there. Of several with one name, it is the earliest spawned.
    ///
    /// A node that this scene spawned already has the entity that it will have in the world.
    pub fn find(&self, node: impl NodeRef) -> Option<Entity> {
        match node.as_target() {
            Target::Entity(entity) => self.is_alive(entity).then_some(entity),
            Target::Name(name) => self.named(name),
        }
    }

    /// Every node that has a `T`: those in the world in query order, and then the others by id.
    pub fn all<T: Stored + Bundle>(&self) -> impl Iterator<Item = (Entity, &T)> {
        let old = self.world.query::<(Entity, &T)>().into_iter().map(|(entity, _)| entity);
        let drafted = self.overlay.drafts.keys().copied();
        let new = drafted.filter(|entity| self.world.get::<T>(*entity).is_none());
        old.chain(new).filter_map(|entity| Some((entity, self.get(entity)?)))
    }

    /// The node's parent.
    pub fn parent(&self, node: impl NodeRef) -> Option<Entity> {
        self.parent_of(self.find(node)?)
    }

    /// The node's children, in order.
    pub fn children(&self, node: impl NodeRef) -> Vec<Entity> {
        let Some(parent) = self.find(node) else { return Vec::new() };
        let mut children: Vec<Entity> = self.world.children(parent).collect();
        if let Some(Draft { family, .. }) = self.draft(parent).filter(|own| !own.family.is_empty())
        {
            children = rearranged(children, family.iter().collect());
        }
        children.retain(|child| !self.is_despawned(*child));
        children
    }

    /// The resource.
    ///
    /// # Panics
    /// If there is none. [`get_res`](Self::get_res) allows that.
    #[track_caller]
    pub fn res<T: Component>(&self) -> &T {
        let Some(resource) = self.get_res() else {
            panic!("{}", missing_resource::<T>("use `get_res`"))
        };
        resource
    }

    /// The resource, if there is one.
    pub fn get_res<T: Component>(&self) -> Option<&T> {
        match self.overlay.resources.get(&TypeId::of::<T>()) {
            Some(part) => (&**part as &dyn Any).downcast_ref(),
            None => self.world.get_res(),
        }
    }

    /// Whether the living entity has a component of this type.
    pub(super) fn has_type(&self, entity: Entity, id: TypeId) -> bool {
        let draft = self.draft(entity);
        draft.is_some_and(|draft| draft.written.find(id).is_some())
            || (draft.is_none_or(|draft| !draft.removed.contains(&id))
                && self.world.has_type(entity, id))
    }

    /// The entity, its parent, and so on up to the root.
    pub(super) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |entity| self.parent_of(*entity))
    }

    pub(super) fn parent_of(&self, entity: Entity) -> Option<Entity> {
        let drafted = self.draft(entity).and_then(|draft| draft.parent);
        drafted.unwrap_or_else(|| self.world.parent(entity))
    }

    pub(super) fn describe(&self, entity: Entity) -> String {
        crate::name::describe(entity, self.get(entity))
    }

    fn named(&self, name: &str) -> Option<Entity> {
        let bears_it =
            |entity: &Entity| self.get::<Name>(*entity).is_some_and(|own| **own == *name);
        let name = Name::new(name);
        let old = self.world.bearers(name.clone()).find(bears_it);
        let new = self.overlay.names.get(&name).into_iter().flatten().copied().filter(bears_it);
        old.into_iter().chain(new).min_by_key(|entity| self.seniority(*entity))
    }

    /// Sorts as the order of spawning does, and is `None` for what never was.
    fn seniority(&self, entity: Entity) -> Option<(Option<usize>, Option<u64>)> {
        let birth = self.draft(entity).and_then(|draft| draft.birth);
        Some((birth, self.world.spawn_order(entity))).filter(|known| *known != (None, None))
    }

    fn is_alive(&self, entity: Entity) -> bool {
        let is_gone = || self.lineage(entity).any(|ancestor| self.is_despawned(ancestor));
        self.seniority(entity).is_some() && !(self.overlay.has_despawned && is_gone())
    }

    fn is_despawned(&self, entity: Entity) -> bool {
        self.draft(entity).is_some_and(|draft| draft.is_despawned)
    }

    fn draft(&self, entity: Entity) -> Option<&Draft> {
        self.overlay.drafts.get(&entity)
    }
}

/// `edits` has the newest first.
fn rearranged(children: Vec<Entity>, edits: Vec<&FamilyEdit>) -> Vec<Entity> {
    let mut next = children.len();
    let mut places: FxHashMap<Entity, usize> = children.into_iter().zip(0..).collect();
    for edit in edits.into_iter().rev() {
        match edit {
            FamilyEdit::Join(child) => {
                places.insert(*child, next);
                next += 1;
            }
            FamilyEdit::Leave(child) => _ = places.remove(child),
            FamilyEdit::Reorder(order) => {
                let mut held: Vec<usize> = order.iter().map(|child| places[child]).collect();
                held.sort_unstable();
                places.extend(order.iter().copied().zip(held));
            }
        }
    }
    let mut by_place = vec![None; next];
    places.into_iter().for_each(|(child, place)| by_place[place] = Some(child));
    by_place.into_iter().flatten().collect()
}

/// How a [`Scene`] is told which node is meant: by its [`Entity`], or by its name.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not stand for a node",
    label = "not an `Entity` or a name"
)]
pub trait NodeRef {
    #[doc(hidden)]
    fn as_target(&self) -> Target<'_>;
}

/// No other crate can name this, which seals the trait.
pub enum Target<'a> {
    Entity(Entity),
    Name(&'a str),
}

impl NodeRef for Entity {
    fn as_target(&self) -> Target<'_> {
        Target::Entity(*self)
    }
}

impl NodeRef for str {
    fn as_target(&self) -> Target<'_> {
        Target::Name(self)
    }
}

impl NodeRef for String {
    fn as_target(&self) -> Target<'_> {
        Target::Name(self)
    }
}

impl NodeRef for Name {
    fn as_target(&self) -> Target<'_> {
        Target::Name(self)
    }
}

impl<T: NodeRef + ?Sized> NodeRef for &T {
    fn as_target(&self) -> Target<'_> {
        T::as_target(self)
    }
}
