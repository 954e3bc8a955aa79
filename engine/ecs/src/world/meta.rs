//! The entities that stand for component types.

use std::any::TypeId;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Edit, World};
use crate::component::Requirement;
use crate::storage::{Allocator, ComponentType, EMPTY_META, TypeMap};
use crate::{Bundle, Component, Entity, Holders, Name, Relation, Stored};

/// The relationship from a type's meta entity to those of the types that it requires.
///
/// [`World::targets`] gives what a type requires, and [`World::holders`] what requires it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requires;

impl Relation for Requires {}

/// On a type's meta entity, the meta entities of the types that require it.
pub type RequiredBy = Holders<Requires>;

/// What a meta entity records about its type. See [`World::type_info`].
#[derive(Clone, Copy)]
pub struct TypeInfo<'w> {
    world: &'w World,
    ty: &'static ComponentType,
}

impl TypeInfo<'_> {
    /// The type's name, without paths.
    pub fn name(&self) -> String {
        self.ty.short_name()
    }

    /// The compiler's name for the type, with its path. It may change with the compiler.
    pub fn path(&self) -> &'static str {
        (self.ty.full_name)()
    }

    /// Whether the type holds no data.
    pub fn is_marker(&self) -> bool {
        self.ty.is_marker()
    }

    /// Each archetype of game entities that has the type, as the meta entities of all its types.
    pub fn archetypes(&self) -> impl Iterator<Item = Vec<Entity>> {
        let store = &self.world.store;
        (store.archetypes().iter())
            .filter(|archetype| !archetype.is_meta && archetype.position(self.ty.id).is_some())
            .map(|archetype| archetype.types().map(|ty| store.metas[&ty.id]).collect())
    }
}

#[derive(Clone)]
pub(super) struct Registry {
    /// The ids of types and observers.
    pub allocator: Allocator,
    /// By meta entity.
    pub types: FxHashMap<Entity, &'static ComponentType>,
    requirements: TypeMap<Arc<[Requirement]>>,
}

impl Registry {
    pub fn new() -> Self {
        let allocator = Allocator::starting_at(Entity::FIRST_META);
        Self { allocator, types: FxHashMap::default(), requirements: TypeMap::default() }
    }

    /// What the type requires directly, as written.
    pub fn requirements(&self, id: TypeId) -> &[Requirement] {
        self.requirements.get(&id).map_or(&[], |requirements| requirements)
    }
}

impl World {
    /// The entity that stands for `T`, once a `T` was inserted, required or registered.
    #[inline]
    pub fn meta<T: Stored>(&self) -> Option<Entity> {
        self.store.meta(TypeId::of::<T>())
    }

    /// Makes the meta entity of `T` now, if it is not there yet, and returns it.
    pub fn register<T: Stored>(&mut self) -> Entity {
        self.flushed(|world| world.register_type(T::TYPE))
    }

    /// What `meta` records, if it stands for a type.
    pub fn type_info(&self, meta: Entity) -> Option<TypeInfo<'_>> {
        self.registry.types.get(&meta).map(|ty| TypeInfo { world: self, ty })
    }

    /// The types of an entity's components. A dead entity has none.
    pub fn types_of(&self, entity: Entity) -> impl Iterator<Item = TypeInfo<'_>> {
        let place = self.store.locations.of(entity).into_iter();
        let types = place.flat_map(|place| self.store.archetype(place.archetype).types());
        types.map(|ty| TypeInfo { world: self, ty })
    }

    /// Registers the type and all that it requires. This recurses only as deep as a game has types.
    pub(super) fn register_type(&mut self, ty: &'static ComponentType) -> Entity {
        if let Some(meta) = self.store.metas.get(&ty.id) {
            return *meta;
        }
        let (declared, meta) = ((ty.declare)(), self.spawn_meta(ty.short_name()));
        self.store.metas.insert(ty.id, meta);
        self.registry.types.insert(meta, ty);
        self.registry.requirements.insert(ty.id, declared.requirements.as_slice().into());
        declared.hooks.into_iter().for_each(|hook| self.add_watcher(hook, None));
        for requirement in declared.requirements {
            let required = self.register_type(requirement.ty);
            self.link(meta, Requires, required);
        }
        meta
    }

    /// No observer hears of it, or games would see the engine's bookkeeping.
    pub(super) fn spawn_meta(&mut self, name: String) -> Entity {
        let bundle = self.plans.bundle::<Name>();
        let plan = self.plan(bundle, EMPTY_META, Edit::Insert);
        self.store.spawn(
            &self.plans[plan].transfer,
            |row| Name::new(name).put(row),
            || self.registry.allocator.allocate(),
        )
    }
}
