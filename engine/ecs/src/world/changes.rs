//! Asking what has changed from outside any system, as a cache beside the world must.

use std::any::TypeId;

use super::World;
use crate::storage::{CHUNK, Moment, Tick, low_bits};
use crate::{Component, Entity, Parent};

/// A moment in the life of one world. A clone of that, such as a restored snapshot, is another.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    world: u64,
    since: Tick,
}

#[doc(hidden)]
impl World {
    /// The present moment.
    pub fn epoch(&self) -> Epoch {
        Epoch { world: self.store.identity.get(), since: self.store.now - 1 }
    }

    /// A component to write without that counting as a change. Put it back before any system runs.
    pub fn borrow_unseen<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.store.get_unstamped(entity)
    }

    /// False if the resource is there and has surely not been written since then.
    pub fn has_res_changed<T: Component>(&self, Epoch { world, since }: Epoch) -> bool {
        let metas = self.store.archetypes().iter().filter(|it| it.is_meta);
        let mut own = metas.flat_map(|it| it.stamps()).filter(|(ty, _)| ty.id == TypeId::of::<T>());
        world != self.store.identity.get()
            || self.get_res::<T>().is_none()
            || own.any(|(_, stamps)| stamps.any_since(Moment::Changed, since))
    }

    /// Visits each entity, with its parent, that has had a component other than `ignored` added or
    /// written since then, and maybe a few more. Returns false if the epoch is another world's.
    pub fn changes_since(
        &self,
        Epoch { world, since }: Epoch,
        ignored: TypeId,
        visit: &mut dyn FnMut(Entity, Option<Entity>),
    ) -> bool {
        if world != self.store.identity.get() {
            return false;
        }
        for archetype in self.store.archetypes().iter().filter(|it| !it.is_meta) {
            let stamps = archetype.stamps().filter(|(ty, _)| ty.id != ignored).map(|(_, it)| it);
            let stamps = stamps.filter(|stamps| stamps.any_since(Moment::Changed, since));
            let (entities, mut is_child) = (archetype.entities(), None);
            for group in 0..entities.len().div_ceil(CHUNK * CHUNK) {
                let chunks = stamps
                    .clone()
                    .fold(0, |all, it| all | it.chunk_mask(Moment::Changed, group, since));
                let chunks = chunks & low_bits(entities.len().div_ceil(CHUNK) - group * CHUNK);
                for chunk in bits(chunks).map(|bit| group * CHUNK + bit) {
                    let rows = stamps
                        .clone()
                        .fold(0, |all, it| all | it.mask(Moment::Changed, chunk, since));
                    for row in bits(rows & low_bits(entities.len() - chunk * CHUNK)) {
                        let row = chunk * CHUNK + row;
                        let parent = if is_child == Some(false) {
                            None
                        } else {
                            archetype.get::<Parent>(row)
                        };
                        is_child = Some(parent.is_some());
                        visit(entities[row], parent.map(Parent::entity));
                    }
                }
            }
        }
        true
    }
}

fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
