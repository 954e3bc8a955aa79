//! Keeping the two sides of each relationship in step.
//!
//! No observer runs between the write of one side and that of the other.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use rustc_hash::FxHashSet;

use super::World;
use crate::event::Phase;
use crate::relation::{Pair, Pairs};
use crate::storage::Links;
use crate::type_name::short_name;
use crate::{Entity, Error, ErrorKind, Holders, OnTargetDespawn, Relation, Targets};

/// A pair that was just made: each side's entity, and whether that had no such side before.
#[derive(Clone, Copy)]
pub(super) struct Link {
    holder: (Entity, bool),
    target: (Entity, bool),
}

impl World {
    /// Gives `holder` a pair with `target`, or replaces the data of the one that it has.
    ///
    /// # Errors
    /// If either is dead, or the pair would close a cycle of an [acyclic](Relation::ACYCLIC) relationship.
    pub fn relate(
        &mut self,
        holder: Entity,
        relation: impl Relation,
        target: Entity,
    ) -> Result<(), Error> {
        self.flushed(|world| world.relate_now(holder, relation, target))
    }

    /// Drops the pair, if there is one.
    ///
    /// # Errors
    /// If the holder is dead.
    pub fn unrelate<R: Relation>(&mut self, holder: Entity, target: Entity) -> Result<(), Error> {
        self.flushed(|world| world.unrelate_now::<R>(holder, target))
    }

    /// The data of one pair.
    pub fn relation<R: Relation>(&self, holder: Entity, target: Entity) -> Option<&R> {
        self.get::<Targets<R>>(holder)?.get(target)
    }

    /// The entities that `holder` has an `R` to, in order of id.
    pub fn targets<R: Relation>(&self, holder: Entity) -> impl Iterator<Item = Entity> {
        self.get::<Targets<R>>(holder).into_iter().flat_map(Targets::iter).map(|(target, _)| target)
    }

    /// The entities that have an `R` to `target`, in the order they came to.
    pub fn holders<R: Relation>(&self, target: Entity) -> impl DoubleEndedIterator<Item = Entity> {
        self.get::<Holders<R>>(target).into_iter().flat_map(Holders::iter)
    }

    pub(crate) fn relate_now<R: Relation>(
        &mut self,
        holder: Entity,
        relation: R,
        target: Entity,
    ) -> Result<(), Error> {
        self.locate(holder).and(self.locate(target))?;
        if R::ACYCLIC && self.leads_to::<R>(target, holder) {
            let (holder, target, name) =
                (self.names().describe(holder), self.names().describe(target), short_name::<R>());
            let message = format!(
                "{holder} cannot be `{name}` {target}: that would make a cycle. Detach one of the two first"
            );
            return Err(Error::new(ErrorKind::Cycle, message));
        }
        let replaced =
            self.targets::<R>(holder).next().filter(|old| R::EXCLUSIVE && *old != target);
        if let Some(old) = replaced {
            self.warn_target::<R>(old, holder, &|other| other != holder);
            self.drop_holder::<R>(old, holder);
        }
        let link = self.link(holder, relation, target);
        self.announce_link::<R>(link);
        Ok(())
    }

    pub(crate) fn unrelate_now<R: Relation>(
        &mut self,
        holder: Entity,
        target: Entity,
    ) -> Result<(), Error> {
        self.locate(holder)?;
        if self.relation::<R>(holder, target).is_some() {
            self.warn_holder::<R>(holder, target, &|other| other != target);
            self.warn_target::<R>(target, holder, &|other| other != holder);
            self.drop_holder::<R>(target, holder);
            self.drop_target::<R>(holder, target);
        }
        Ok(())
    }

    /// Writes both sides of a pair between living entities, and tells no one.
    pub(super) fn link<R: Relation>(&mut self, holder: Entity, data: R, target: Entity) -> Link {
        let link = Link {
            holder: (holder, self.get::<Targets<R>>(holder).is_none()),
            target: (target, self.get::<Holders<R>>(target).is_none()),
        };
        let place = self
            .place_of::<R>(holder, target)
            .unwrap_or_else(|| self.append_holder::<R>(target, holder));
        let pair = Pair { data, place };
        match self.store.get_mut::<Targets<R>>(holder) {
            Some(targets) if R::EXCLUSIVE => targets.0 = Pairs::One(target, pair),
            Some(targets) => drop(targets.many().insert(target, pair)),
            None => self.insert_quietly(holder, Targets(Pairs::One(target, pair))),
        }
        link
    }

    pub(super) fn announce_link<R: Relation>(&mut self, link: Link) {
        for (id, (entity, is_new)) in
            [(TypeId::of::<Targets<R>>(), link.holder), (TypeId::of::<Holders<R>>(), link.target)]
        {
            if is_new {
                self.notify(Phase::Add, id, entity);
            }
            self.notify(Phase::Insert, id, entity);
        }
    }

    /// Gives a holder of an exclusive relationship the place of another, which must be moved too.
    pub(crate) fn move_holder<R: Relation>(&mut self, target: Entity, holder: Entity, place: u64) {
        if self.place_of::<R>(holder, target) == Some(place) {
            return;
        }
        if let Some(Targets(Pairs::One(_, pair))) = self.store.get_mut::<Targets<R>>(holder) {
            pair.place = place;
        }
        if let Some(holders) = self.store.get_mut::<Holders<R>>(target) {
            holders.by_place.insert(place, holder);
        }
    }

    /// What the despawn of a holder does to its targets.
    pub(crate) const fn holder_links<R: Relation>() -> Links {
        Links {
            dependents: |_, _, _| {},
            warn: |world, holder, survives| {
                for target in survivors(world.targets::<R>(holder), survives) {
                    world.warn_target::<R>(target, holder, survives);
                }
            },
            unlink: |world, holder, survives| {
                for target in survivors(world.targets::<R>(holder), survives) {
                    world.drop_holder::<R>(target, holder);
                }
            },
        }
    }

    /// What the despawn of a target does to its holders.
    pub(crate) const fn target_links<R: Relation>() -> Links {
        Links {
            dependents: |world, target, doomed| {
                if R::ON_TARGET_DESPAWN == OnTargetDespawn::DespawnHolder {
                    doomed.extend(world.holders::<R>(target));
                }
            },
            warn: |world, target, survives| {
                for holder in survivors(world.holders::<R>(target), survives) {
                    world.warn_holder::<R>(holder, target, survives);
                }
            },
            unlink: |world, target, survives| {
                for holder in survivors(world.holders::<R>(target), survives) {
                    world.drop_target::<R>(holder, target);
                }
            },
        }
    }

    /// Whether following `R` from `start` reaches `goal`.
    fn leads_to<R: Relation>(&self, start: Entity, goal: Entity) -> bool {
        // Nothing leads to a leaf, which keeps the growing of a long chain linear.
        if self.get::<Holders<R>>(goal).is_none() {
            return start == goal;
        }
        let (mut waiting, mut seen) = (vec![start], FxHashSet::default());
        while let Some(entity) = waiting.pop() {
            if entity == goal {
                return true;
            }
            waiting.extend(
                self.targets::<R>(entity).filter(|next| R::EXCLUSIVE || seen.insert(*next)),
            );
        }
        false
    }

    fn place_of<R: Relation>(&self, holder: Entity, target: Entity) -> Option<u64> {
        Some(self.get::<Targets<R>>(holder)?.pair(target)?.place)
    }

    fn append_holder<R: Relation>(&mut self, target: Entity, holder: Entity) -> u64 {
        let Some(Holders { by_place, .. }) = self.store.get_mut::<Holders<R>>(target) else {
            let mut by_place = BTreeMap::new();
            by_place.insert(0, holder);
            self.insert_quietly(target, Holders::<R> { by_place, relation: PhantomData });
            return 0;
        };
        let place = by_place.last_key_value().map_or(0, |(last, _)| last + 1);
        by_place.insert(place, holder);
        place
    }

    /// Tells observers if no holder of `target` stays. Of those that leave, only the first tells.
    fn warn_target<R: Relation>(
        &mut self,
        target: Entity,
        leaving: Entity,
        stays: &dyn Fn(Entity) -> bool,
    ) {
        if is_first_of_all_leaving(self.holders::<R>(target), leaving, stays) {
            self.notify(Phase::Remove, TypeId::of::<Holders<R>>(), target);
        }
    }

    fn warn_holder<R: Relation>(
        &mut self,
        holder: Entity,
        leaving: Entity,
        stays: &dyn Fn(Entity) -> bool,
    ) {
        if is_first_of_all_leaving(self.targets::<R>(holder), leaving, stays) {
            self.notify(Phase::Remove, TypeId::of::<Targets<R>>(), holder);
        }
    }

    /// Takes `holder` off the target's side. Its own side must still list the target.
    fn drop_holder<R: Relation>(&mut self, target: Entity, holder: Entity) {
        let place = self.place_of::<R>(holder, target);
        match (place, self.store.get_mut::<Holders<R>>(target)) {
            (Some(place), Some(holders)) if holders.by_place.len() > 1 => {
                _ = holders.by_place.remove(&place)
            }
            _ => self.remove_quietly::<Holders<R>>(target),
        }
    }

    fn drop_target<R: Relation>(&mut self, holder: Entity, target: Entity) {
        match self.store.get_mut::<Targets<R>>(holder) {
            Some(targets) if targets.count() > 1 => drop(targets.many().remove(&target)),
            _ => self.remove_quietly::<Targets<R>>(holder),
        }
    }
}

fn survivors(
    entities: impl Iterator<Item = Entity>,
    survives: &dyn Fn(Entity) -> bool,
) -> Vec<Entity> {
    entities.filter(|entity| survives(*entity)).collect()
}

fn is_first_of_all_leaving(
    mut side: impl Iterator<Item = Entity>,
    leaving: Entity,
    stays: &dyn Fn(Entity) -> bool,
) -> bool {
    side.next() == Some(leaving) && !side.any(stays)
}
