//! Spawning entities that refer to each other, as those of a saved world do.

use std::any::TypeId;

use super::World;
use crate::{Entity, Error, Node};

/// One of the entities of [`World::respawn`].
#[derive(Clone, Default)]
pub struct Rebirth {
    /// Its components and its descendants.
    pub node: Node,
    /// The types of the node's own components that are left out.
    pub without: Vec<TypeId>,
    /// Its parent, if that is alive by its turn.
    pub parent: Option<Entity>,
}

impl World {
    /// Spawns `count` entities in order and [in one go](Self::in_one_go), and returns them.
    /// `describe` is given their ids beforehand, so that each can refer to any other.
    ///
    /// A descendant that has or requires a component of the type `marker` is left out, with its own
    /// descendants: it has a description of its own, or is meant to be gone.
    ///
    /// # Errors
    /// That of `describe`, and then nothing is spawned.
    pub fn respawn(
        &mut self,
        count: usize,
        marker: TypeId,
        describe: &mut dyn FnMut(&[Entity]) -> Result<Vec<Rebirth>, Error>,
    ) -> Result<Vec<Entity>, Error> {
        let mut ids: Vec<Entity> = (0..count).map(|_| self.reserve()).collect();
        let described = describe(&ids);
        let used = described.as_ref().map_or(0, |all| all.len().min(count));
        ids.drain(used..).for_each(|unused| self.pending().allocator.free(unused));
        let described = described?;
        self.in_one_go(|world| {
            ids.iter().zip(described).for_each(|(id, it)| world.revive(*id, it, marker));
        });
        Ok(ids)
    }

    fn revive(&mut self, id: Entity, Rebirth { node, without, parent }: Rebirth, marker: TypeId) {
        let mut ids = vec![id];
        for (below, above) in node.descend().skip(1) {
            let types: Vec<_> = below.parts().types().collect();
            let is_left_out = above.is_some_and(|above| ids[above] == Entity::PLACEHOLDER)
                || types.iter().any(|ty| ty.id == marker)
                || self.requirements_of(types).iter().any(|it| it.ty.id == marker);
            ids.push(if is_left_out { Entity::PLACEHOLDER } else { self.reserve() });
        }
        let mut own = node.parts().clone();
        without.into_iter().for_each(|ty| own.remove(ty));
        self.spawn_tree(&node, &own, parent.filter(|parent| self.is_alive(*parent)), &ids);
    }
}
