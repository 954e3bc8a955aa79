//! What the world needs to know to hold values of a type that it cannot name.

use std::alloc::Layout;
use std::any::{TypeId, type_name};
use std::mem;
use std::ptr::{self, NonNull};

use flipstage_state::{State, Visitor};

use crate::component::Declared;
use crate::{Entity, Stored, World};

pub struct ComponentType {
    pub(crate) id: TypeId,
    /// See `Component::KEY`.
    pub(crate) key: u64,
    /// The name that the derive wrote, which the hash and compile errors use.
    pub(crate) name: &'static str,
    /// The compiler's name for the type, which dumps and run-time errors use.
    pub(crate) full_name: fn() -> &'static str,
    pub(crate) declare: fn() -> Declared,
    /// Set for the two sides of a relationship.
    pub(crate) links: Option<Links>,
    pub(super) layout: Layout,
    /// Drops this many values.
    pub(super) drop: Option<unsafe fn(*mut u8, usize)>,
    /// Clones this many values into a new allocation of just their size.
    pub(super) clone: unsafe fn(*const u8, usize) -> NonNull<u8>,
    pub(super) visit: unsafe fn(*const u8, &mut Visitor),
}

/// What a relationship does when an entity on one side of it is despawned.
#[derive(Clone, Copy)]
pub(crate) struct Links {
    /// Lists the entities that die with it.
    pub dependents: fn(&World, Entity, &mut Vec<Entity>),
    /// Tells observers which survivors, as the last argument knows them, will lose their last pair.
    pub warn: fn(&mut World, Entity, &dyn Fn(Entity) -> bool),
    /// Takes it out of the survivors' pairs. No observer runs.
    pub unlink: fn(&mut World, Entity, &dyn Fn(Entity) -> bool),
}

impl ComponentType {
    pub(crate) const fn of<T: Stored>(name: &'static str, key: u64) -> Self {
        Self {
            id: TypeId::of::<T>(),
            key,
            name,
            full_name: type_name::<T>,
            declare: Declared::default,
            links: None,
            layout: Layout::new::<T>(),
            drop: if mem::needs_drop::<T>() { Some(drop_values::<T>) } else { None },
            clone: clone_values::<T>,
            visit: visit_value::<T>,
        }
    }

    pub(crate) fn is_marker(&self) -> bool {
        self.layout.size() == 0
    }

    pub(crate) fn size(&self) -> usize {
        self.layout.size()
    }

    pub(crate) fn needs_drop(&self) -> bool {
        self.drop.is_some()
    }

    pub(crate) const fn declaring(self, declare: fn() -> Declared) -> Self {
        Self { declare, ..self }
    }

    pub(crate) const fn linking(self, links: Links, full_name: fn() -> &'static str) -> Self {
        Self { links: Some(links), full_name, ..self }
    }

    pub(crate) fn short_name(&self) -> String {
        crate::type_name::shorten((self.full_name)())
    }

    /// Sorts types the same way in every build, whatever order they were registered in.
    pub(crate) fn sort_key(&self) -> (String, &'static str) {
        (self.short_name(), (self.full_name)())
    }
}

unsafe fn drop_values<T>(first: *mut u8, count: usize) {
    // SAFETY: the caller gives up `count` values of `T`.
    unsafe { ptr::slice_from_raw_parts_mut(first.cast::<T>(), count).drop_in_place() }
}

/// By way of a `Vec`, which copies plain values in bulk.
unsafe fn clone_values<T: Clone>(first: *const u8, count: usize) -> NonNull<u8> {
    // SAFETY: the caller has `count` values of `T` there.
    let values = unsafe { std::slice::from_raw_parts(first.cast::<T>(), count) };
    NonNull::from(Box::leak(values.to_vec().into_boxed_slice())).cast()
}

unsafe fn visit_value<T: State>(value: *const u8, visitor: &mut Visitor) {
    // SAFETY: the caller has a `T` there that nothing writes meanwhile.
    unsafe { &*value.cast::<T>() }.visit(visitor);
}
