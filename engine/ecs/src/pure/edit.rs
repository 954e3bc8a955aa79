//! Making new scenes from old ones.

use std::any::TypeId;
use std::ops::RangeBounds;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::overlay::{Edit, FamilyEdit};
use super::read::Target;
use super::{NodeRef, Scene};
use crate::bundle::TypeList;
use crate::hierarchy::not_a_child;
use crate::node::Parts;
use crate::system::missing_resource;
use crate::type_name::short_name;
use crate::{
    Bundle, Component, Entity, Error, ErrorKind, Event, Node, Rng, Spawn, Stored, Uniform, World,
};

/// Each returns a new scene. Where [`World`] has a method of the same name, it is the scene after that.
impl Scene<'_> {
    /// With these components on the node, and what they require.
    pub fn insert(&self, node: impl NodeRef, bundle: impl Bundle) -> Self {
        self.at(node.as_target(), |scene, entity| {
            scene.insert_now(entity, Parts::of(bundle));
            Ok(())
        })
    }

    /// With the node's `T` passed through `change`. It is an error if the node has none.
    pub fn edit<T: Stored + Bundle>(
        &self,
        node: impl NodeRef,
        change: impl FnOnce(T) -> T,
    ) -> Self {
        self.at(node.as_target(), |scene, entity| {
            let Some(old) = self.get::<T>(entity) else {
                let (node, name) = (self.describe(entity), short_name::<T>());
                let message = format!("{node} has no `{name}` to edit: `insert` one");
                return Err(Error::new(ErrorKind::NoMatch, message));
            };
            scene.insert_now(entity, Parts::of(change(old.clone())));
            Ok(())
        })
    }

    /// Without those of the bundle's components that the node has.
    pub fn remove<B: Bundle>(&self, node: impl NodeRef) -> Self {
        let mut types = TypeList::default();
        B::types(&mut types);
        self.at(node.as_target(), |scene, entity| {
            let draft = scene.overlay.draft(entity);
            for ty in &types.0 {
                draft.written.remove(ty.id);
                if !draft.removed.contains(&ty.id) {
                    draft.removed.push(ty.id);
                }
            }
            scene.log(Edit::Remove(entity, types.0));
            Ok(())
        })
    }

    /// With a new root node.
    pub fn spawn(&self, what: impl Spawn) -> Self {
        let mut scene = self.clone();
        scene.spawn_now(Node::new().with(what), None);
        scene
    }

    /// With a new last child of `parent`.
    pub fn spawn_child(&self, parent: impl NodeRef, what: impl Spawn) -> Self {
        self.at(parent.as_target(), |scene, parent| {
            scene.spawn_now(Node::new().with(what), Some(parent));
            Ok(())
        })
    }

    /// Without the node and its descendants.
    pub fn despawn(&self, node: impl NodeRef) -> Self {
        self.at(node.as_target(), |scene, entity| {
            scene.overlay.draft(entity).is_despawned = true;
            scene.overlay.has_despawned = true;
            scene.log(Edit::Despawn(entity));
            Ok(())
        })
    }

    /// With `child` as the last child of `parent`, unless it is that one's child already. A cycle is
    /// an error.
    pub fn set_parent(&self, child: impl NodeRef, parent: impl NodeRef) -> Self {
        self.at(child.as_target(), |scene, child| {
            let Some(parent) = self.resolve(parent.as_target())? else { return Ok(()) };
            if self.lineage(parent).any(|ancestor| ancestor == child) {
                let (child, parent) = (self.describe(child), self.describe(parent));
                let message =
                    format!("{child} cannot be a child of {parent}: that would make a cycle");
                return Err(Error::new(ErrorKind::Cycle, message));
            }
            scene.move_now(child, Some(parent));
            Ok(())
        })
    }

    /// With the node as a root.
    pub fn remove_parent(&self, child: impl NodeRef) -> Self {
        self.at(child.as_target(), |scene, child| {
            scene.move_now(child, None);
            Ok(())
        })
    }

    /// With these children in this order, in the places that they hold between them.
    pub fn reorder_children(
        &self,
        parent: impl NodeRef,
        order: impl IntoIterator<Item = impl NodeRef>,
    ) -> Self {
        self.at(parent.as_target(), |scene, parent| {
            let order = order.into_iter().map(|child| self.resolve(child.as_target()));
            let order: Rc<[Entity]> =
                order.filter_map(Result::transpose).collect::<Result<_, _>>()?;
            let mut seen = FxHashSet::default();
            let mut is_stray =
                |child: Entity| self.parent_of(child) != Some(parent) || !seen.insert(child);
            if let Some(stray) = order.iter().find(|child| is_stray(**child)) {
                return Err(not_a_child(&self.describe(*stray), &self.describe(parent)));
            }
            scene.overlay.draft(parent).family.push_front_mut(FamilyEdit::Reorder(order.clone()));
            scene.log(Edit::Reorder(parent, order));
            Ok(())
        })
    }

    /// With this resource.
    pub fn insert_resource<T: Component>(&self, resource: T) -> Self {
        let resource = Arc::new(resource);
        let kept = resource.clone();
        let mut scene = self.later(move |world| _ = world.insert_resource(T::clone(&kept)));
        scene.overlay.resources.insert_mut(TypeId::of::<T>(), resource);
        scene
    }

    /// With the resource passed through `change`. It is an error if there is none.
    pub fn edit_res<T: Component>(&self, change: impl FnOnce(T) -> T) -> Self {
        match self.get_res::<T>() {
            Some(old) => self.insert_resource(change(old.clone())),
            None => self.refuse(missing_resource::<T>("use `insert_resource`")),
        }
    }

    /// A number from the world's [`Rng`] resource, and the scene in which that has moved on.
    ///
    /// # Panics
    /// As [`Rng::range`] does, or if there is no such resource. A game always has one.
    #[track_caller]
    pub fn random<T: Uniform>(&self, range: impl RangeBounds<T>) -> (Self, T) {
        let mut rng = self.res::<Rng>().clone();
        let number = rng.range(range);
        (self.insert_resource(rng), number)
    }

    /// With a message for systems to read.
    pub fn send(&self, message: impl Event) -> Self {
        self.later(move |world| world.send(message.clone()))
    }

    /// With a global event for observers.
    pub fn trigger(&self, event: impl Event) -> Self {
        self.later(move |world| world.trigger(event.clone()))
    }

    /// With an event about the node for observers.
    pub fn trigger_at(&self, node: impl NodeRef, event: impl Event) -> Self {
        self.at(node.as_target(), |scene, entity| {
            *scene = self.later(move |world| world.trigger_at(entity, event.clone()));
            Ok(())
        })
    }

    /// A copy that `change` has edited, if the target is alive.
    fn at(
        &self,
        target: Target<'_>,
        change: impl FnOnce(&mut Self, Entity) -> Result<(), Error>,
    ) -> Self {
        let mut scene = self.clone();
        let outcome = self
            .resolve(target)
            .and_then(|found| found.map_or(Ok(()), |entity| change(&mut scene, entity)));
        outcome.map_or_else(|error| self.refuse(error), |()| scene)
    }

    /// `None` for a dead entity.
    fn resolve(&self, target: Target<'_>) -> Result<Option<Entity>, Error> {
        match target {
            Target::Entity(entity) => Ok(self.find(entity)),
            Target::Name(name) => self.find(name).map(Some).ok_or_else(|| {
                let message = format!(
                    "no node is named {name:?}: give one that `Name`, or ask `find` first if it may be gone"
                );
                Error::new(ErrorKind::NoMatch, message)
            }),
        }
    }

    fn refuse(&self, error: Error) -> Self {
        let mut scene = self.clone();
        scene.overlay.failure.get_or_insert(error);
        scene
    }

    fn later(&self, change: impl Fn(&mut World) + 'static) -> Self {
        let mut scene = self.clone();
        scene.log(Edit::Other(Box::new(change)));
        scene
    }

    fn log(&mut self, edit: Edit) {
        self.overlay.log.push_front_mut(edit);
    }

    fn insert_now(&mut self, entity: Entity, parts: Parts) {
        self.write(entity, &parts);
        self.log(Edit::Insert(entity, parts));
    }

    fn spawn_now(&mut self, node: Node, parent: Option<Entity>) {
        let mut ids = Vec::new();
        for (member, above) in node.descend() {
            let entity = self.world.foresee(self.overlay.spawned);
            self.overlay.draft(entity).birth = Some(self.overlay.spawned);
            self.overlay.spawned += 1;
            self.write(entity, member.parts());
            self.join(entity, above.map_or(parent, |above| Some(ids[above])));
            ids.push(entity);
        }
        self.log(Edit::Spawn { node, parent, ids });
    }

    fn move_now(&mut self, child: Entity, parent: Option<Entity>) {
        let old = self.parent_of(child);
        if old != parent {
            if let Some(old) = old {
                self.overlay.draft(old).family.push_front_mut(FamilyEdit::Leave(child));
            }
            self.join(child, parent);
            self.log(Edit::SetParent(child, parent));
        }
    }

    fn join(&mut self, child: Entity, parent: Option<Entity>) {
        self.overlay.draft(child).parent = Some(parent);
        if let Some(parent) = parent {
            self.overlay.draft(parent).family.push_front_mut(FamilyEdit::Join(child));
        }
    }

    /// Makes the parts readable, with the defaults that inserting them will add.
    fn write(&mut self, entity: Entity, parts: &Parts) {
        let mut whole = parts.clone();
        for requirement in self.world.requirements_of(parts.types().collect()) {
            if !self.has_type(entity, requirement.ty.id) {
                whole.set((requirement.make)());
            }
        }
        self.overlay.note_name(entity, &whole);
        let draft = self.overlay.draft(entity);
        whole.iter().for_each(|part| draft.written.set(part.clone()));
    }
}
