//! The edits of a scene: a log to apply, and an index to read.

use std::any::TypeId;
use std::rc::Rc;
use std::sync::Arc;

use rpds::{List, RedBlackTreeMap};

use crate::node::{Part, Parts};
use crate::storage::ComponentType;
use crate::{Entity, Error, ErrorKind, Name, Node, World};

/// Every collection here is persistent, so a clone shares all and an edit copies one path.
#[derive(Clone, Default)]
pub(super) struct Overlay {
    /// The newest first.
    pub log: List<Edit>,
    pub drafts: RedBlackTreeMap<Entity, Draft>,
    /// Only ever searched.
    pub resources: RedBlackTreeMap<TypeId, Arc<dyn Part>>,
    /// The nodes that were given each name. They may have lost it since.
    pub names: RedBlackTreeMap<Name, List<Entity>>,
    /// How many nodes were spawned. They have the ids that the world will hand out next.
    pub spawned: usize,
    pub has_despawned: bool,
    /// The first edit that was refused.
    pub failure: Option<Error>,
}

/// How one node differs from the world's.
#[derive(Clone, Default)]
pub(super) struct Draft {
    /// For a new node, how many others the scene spawned before it.
    pub birth: Option<usize>,
    pub is_despawned: bool,
    pub written: Parts,
    /// Hides the world's values, and not those in `written`.
    pub removed: Vec<TypeId>,
    pub parent: Option<Option<Entity>>,
    /// The newest first.
    pub family: List<FamilyEdit>,
}

pub(super) enum FamilyEdit {
    Join(Entity),
    Leave(Entity),
    Reorder(Rc<[Entity]>),
}

pub(super) enum Edit {
    Insert(Entity, Parts),
    Remove(Entity, Vec<&'static ComponentType>),
    Spawn { node: Node, parent: Option<Entity>, ids: Vec<Entity> },
    Despawn(Entity),
    SetParent(Entity, Option<Entity>),
    Reorder(Entity, Rc<[Entity]>),
    Other(Box<dyn Fn(&mut World)>),
}

impl Overlay {
    pub fn draft(&mut self, entity: Entity) -> &mut Draft {
        if !self.drafts.contains_key(&entity) {
            self.drafts.insert_mut(entity, Draft::default());
        }
        self.drafts.get_mut(&entity).expect("it has just been inserted")
    }

    pub fn note_name(&mut self, entity: Entity, parts: &Parts) {
        if let Some(name) = parts.get::<Name>() {
            let bearers = self.names.get(name).cloned().unwrap_or_default();
            self.names.insert_mut(name.clone(), bearers.push_front(entity));
        }
    }

    pub fn apply(self, world: &mut World) -> Result<(), Error> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        // All the foreseen ids are taken before an observer can spawn anything.
        (0..self.spawned).for_each(|_| _ = world.reserve());
        let edits: Vec<&Edit> = self.log.iter().collect();
        let (mut outcome, timeline) = (Ok(()), world.timeline());
        for edit in edits.into_iter().rev() {
            // An observer's command put another world in this one's place.
            if world.timeline() != timeline {
                break;
            }
            match edit.apply(world) {
                Err(error) if error.kind() != ErrorKind::DeadEntity => {
                    outcome = outcome.and(Err(error));
                }
                _ => {}
            }
        }
        outcome
    }
}

impl Edit {
    fn apply(&self, world: &mut World) -> Result<(), Error> {
        match self {
            Self::Insert(entity, parts) => world.insert_parts(*entity, parts)?,
            Self::Remove(entity, types) => world.remove_types(*entity, types)?,
            Self::Spawn { node, parent, ids } => world.spawn_reserved(node, *parent, ids),
            Self::Despawn(entity) => world.despawn(*entity)?,
            Self::SetParent(child, Some(parent)) => world.set_parent(*child, *parent)?,
            Self::SetParent(child, None) => world.remove_parent(*child)?,
            Self::Reorder(parent, order) => {
                world.reorder_children(*parent, order.iter().copied())?
            }
            Self::Other(change) => change(world),
        }
        Ok(())
    }
}
