//! Components whose types are known only at run time.

use std::any::{Any, TypeId};
use std::sync::Arc;

use flipstage_state::{State, Visitor};
use smallvec::SmallVec;

use crate::bundle::Sink;
use crate::mode::Season;
use crate::storage::{ComponentType, RowWriter};
use crate::{Bundle, Stored, World};

/// Components of distinct types, in the order they were first given.
#[derive(Clone, Default)]
pub(crate) struct Parts(SmallVec<[Arc<dyn Part>; 3]>);

impl Parts {
    pub fn of(bundle: impl Bundle) -> Self {
        let mut parts = Self::default();
        bundle.put(&mut parts);
        parts
    }

    pub fn get<T: Stored>(&self) -> Option<&T> {
        self.iter().find_map(|part| (&**part as &dyn Any).downcast_ref())
    }

    pub fn find(&self, id: TypeId) -> Option<&Arc<dyn Part>> {
        self.iter().find(|part| part.ty().id == id)
    }

    pub fn set(&mut self, part: Arc<dyn Part>) {
        let id = part.ty().id;
        match self.0.iter_mut().find(|present| present.ty().id == id) {
            Some(present) => *present = part,
            None => self.0.push(part),
        }
    }

    pub fn remove(&mut self, id: TypeId) {
        self.0.retain(|part| part.ty().id != id);
    }

    /// Whether both have the same components in the same order.
    pub fn are_same(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.iter().zip(other.iter()).all(|(a, b)| is_same(a, b))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<dyn Part>> + Clone {
        self.0.iter()
    }

    pub fn types(&self) -> impl Iterator<Item = &'static ComponentType> + Clone {
        self.iter().map(|part| part.ty())
    }

    /// Puts a clone of each component, in the order of `types`.
    pub fn put_clones(&self, row: &mut RowWriter<'_>) {
        self.iter().for_each(|part| part.put_clone(row));
    }
}

impl Sink for Parts {
    fn put<T: Stored>(&mut self, value: T) {
        self.set(Arc::new(value));
    }
}

impl State for Parts {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.list(|list| {
            self.iter().for_each(|part| list.variant(part.ty().name, |value| part.visit(value)));
        });
    }
}

/// One with a skipped part is the same only as itself.
pub(crate) fn is_same(one: &Arc<dyn Part>, other: &Arc<dyn Part>) -> bool {
    Arc::ptr_eq(one, other) || one.is_same(&**other)
}

/// A component of any type.
pub(crate) trait Part: Any + State + Send + Sync {
    fn ty(&self) -> &'static ComponentType;
    fn is_same(&self, other: &dyn Any) -> bool;
    fn put_clone(&self, row: &mut RowWriter<'_>);
    fn season_in(&self, world: &World) -> Option<Season>;
}

impl<T: Stored> Part for T {
    fn ty(&self) -> &'static ComponentType {
        T::TYPE
    }

    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other| self.is_same_as(other))
    }

    fn put_clone(&self, row: &mut RowWriter<'_>) {
        row.put(self.clone());
    }

    fn season_in(&self, world: &World) -> Option<Season> {
        self.stored_season(world)
    }
}
