//! Inserting and removing components.

use std::any::TypeId;

use super::plans::{BundleId, Plan, PlanId};
use super::{Edit, World};
use crate::bundle::{Sink, TypeList};
use crate::event::Phase;
use crate::storage::{Location, RowWriter};
use crate::{Bundle, Entity, Error, Name, Stored};

/// Each of these fails, and does nothing, if the entity is dead.
impl World {
    /// Adds the bundle's components, or replaces those that the entity has, and fills in what they
    /// require. Each counts as a change, even if it equals the old value.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// let hero = world.spawn(Health(1));
    /// world.insert(hero, (Health(10), Name::new("hero")))?;
    /// assert_eq!(world.get(hero), Some(&Health(10)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) -> Result<(), Error> {
        self.flushed(|world| world.insert_now(entity, bundle, Edit::Insert))
    }

    /// Like [`insert`](Self::insert), but keeps the components that the entity has.
    pub fn insert_new(&mut self, entity: Entity, bundle: impl Bundle) -> Result<(), Error> {
        self.flushed(|world| world.insert_now(entity, bundle, Edit::InsertNew))
    }

    /// Inserts the component unless the entity has the same value, by its
    /// [`State`](flipstage_state::State). Returns whether it did.
    pub fn insert_if_neq(
        &mut self,
        entity: Entity,
        component: impl Stored + Bundle,
    ) -> Result<bool, Error> {
        self.flushed(|world| world.insert_if_neq_now(entity, component))
    }

    /// Removes those of the bundle's components that the entity has. What they required stays.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// let ghost = world.spawn(Health(1));
    /// world.remove::<Health>(ghost)?;
    /// assert!(world.is_alive(ghost) && !world.has::<Health>(ghost));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn remove<B: Bundle>(&mut self, entity: Entity) -> Result<(), Error> {
        self.flushed(|world| world.remove_now::<B>(entity))
    }

    #[inline(always)]
    pub(crate) fn insert_now<B: Bundle>(
        &mut self,
        entity: Entity,
        bundle: B,
        edit: Edit,
    ) -> Result<(), Error> {
        let plan = self.write(entity, bundle, edit)?;
        if self.store.archetype(self.plans[plan].transfer.target()).is_watched {
            self.announce(entity, plan);
        }
        Ok(())
    }

    pub(crate) fn insert_if_neq_now<T: Stored + Bundle>(
        &mut self,
        entity: Entity,
        component: T,
    ) -> Result<bool, Error> {
        if self.get(entity).is_some_and(|present| component.is_same_as(present)) {
            return Ok(false);
        }
        self.insert_now(entity, component, Edit::Insert).map(|()| true)
    }

    #[inline]
    pub(crate) fn remove_now<B: Bundle>(&mut self, entity: Entity) -> Result<(), Error> {
        let bundle = self.plans.bundle::<B>();
        self.remove_bundle(entity, bundle)
    }

    #[inline(always)]
    pub(super) fn remove_bundle(&mut self, entity: Entity, bundle: BundleId) -> Result<(), Error> {
        let location = self.locate(entity)?;
        let plan = self.plan(bundle, location.archetype, Edit::Remove);
        if self.store.archetype(location.archetype).is_watched {
            for id in &self.plans[plan].clone().removed {
                self.notify(Phase::Remove, *id, entity);
            }
        }
        self.carry_out(entity, location, plan, |_, _| {});
        Ok(())
    }

    /// Gives a living entity one side of a relationship, and tells no observer.
    pub(super) fn insert_quietly<T: Stored>(&mut self, entity: Entity, value: T) {
        self.write(entity, Own(value), Edit::Insert).expect("the entity is alive");
    }

    pub(super) fn remove_quietly<T: Stored>(&mut self, entity: Entity) {
        if let Ok((location, plan)) = self.removal_plan::<Own<T>>(entity) {
            self.carry_out(entity, location, plan, |_, _| {});
        }
    }

    #[inline(always)]
    pub(super) fn locate(&self, entity: Entity) -> Result<Location, Error> {
        self.store.locations.of(entity).ok_or_else(|| entity.not_alive())
    }

    #[inline(always)]
    fn write<B: Bundle>(&mut self, entity: Entity, bundle: B, edit: Edit) -> Result<PlanId, Error> {
        let bundle_id = self.plans.bundle::<B>();
        self.write_bundle(entity, bundle_id, edit, |row| bundle.put(row))
    }

    /// `put` puts one value for each of the bundle's types, in their order.
    #[inline(always)]
    pub(super) fn write_bundle(
        &mut self,
        entity: Entity,
        bundle_id: BundleId,
        edit: Edit,
        put: impl FnOnce(&mut RowWriter<'_>),
    ) -> Result<PlanId, Error> {
        self.prepare(bundle_id);
        let location = self.locate(entity)?;
        let id = self.plan(bundle_id, location.archetype, edit);
        self.carry_out(entity, location, id, |plan, row| {
            put(row);
            plan.put_defaults(row);
        });
        Ok(id)
    }

    #[inline(always)]
    fn removal_plan<B: Bundle>(&mut self, entity: Entity) -> Result<(Location, PlanId), Error> {
        let (location, bundle) = (self.locate(entity)?, self.plans.bundle::<B>());
        Ok((location, self.plan(bundle, location.archetype, Edit::Remove)))
    }

    #[inline(always)]
    fn carry_out(
        &mut self,
        entity: Entity,
        location: Location,
        plan: PlanId,
        put: impl FnOnce(&Plan, &mut RowWriter<'_>),
    ) {
        let plan = &*self.plans[plan];
        let old_name = plan.renames.then(|| self.get(entity).cloned());
        self.store.transfer(location, &plan.transfer, |row| put(plan, row));
        if let Some(old_name) = old_name {
            self.rename(entity, old_name, self.get(entity).cloned());
        }
    }

    /// Meta entities stay out of the index, so a type's name never hides an entity's.
    pub(super) fn rename(&mut self, entity: Entity, old: Option<Name>, new: Option<Name>) {
        if let Some(order) = self.spawn_order(entity) {
            self.store.names.rename(entity, order, old, new);
        }
    }

    /// Tells observers what `plan` wrote.
    pub(super) fn announce(&mut self, entity: Entity, plan: PlanId) {
        let plan = self.plans[plan].clone();
        let added =
            plan.written.iter().filter(|(_, is_new)| *is_new).map(|(id, _)| (Phase::Add, *id));
        let events = added.chain(plan.written.iter().map(|(id, _)| (Phase::Insert, *id)));
        events.for_each(|(phase, id): (Phase, TypeId)| self.notify(phase, id, entity));
    }
}

/// A bundle of a value that only the world may write.
struct Own<T>(T);

impl<T: Stored> Bundle for Own<T> {
    fn types(types: &mut TypeList) {
        types.0.push(T::TYPE);
    }

    fn put(self, sink: &mut impl Sink) {
        sink.put(self.0);
    }
}
