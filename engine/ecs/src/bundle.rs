//! Sets of components that are written together.

use crate::storage::{ComponentType, RowWriter};
use crate::{Component, Entity, Node, Stored, World};

/// A component, or a tuple of up to 12 bundles. Of two values of one type, the later wins.
///
/// A function that returns `impl Bundle` gives a bundle a name.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component, or a tuple of components",
    note = "add `#[derive(Component, Clone)]` to it, or wrap it in a struct of your own that has that"
)]
pub trait Bundle: Send + Sync + 'static {
    #[doc(hidden)]
    fn types(types: &mut TypeList);

    /// Puts one value for each of `types`, in that order. The storage's soundness rests on this,
    /// which is why no other crate can name these parameter types to implement the trait.
    #[doc(hidden)]
    fn put(self, sink: &mut impl Sink);
}

#[derive(Default)]
pub struct TypeList(pub(crate) Vec<&'static ComponentType>);

/// Receives the values of a bundle.
pub trait Sink {
    fn put<T: Stored>(&mut self, value: T);
}

impl Sink for RowWriter<'_> {
    #[inline(always)]
    fn put<T: Stored>(&mut self, value: T) {
        RowWriter::put(self, value);
    }
}

impl<T: Component> Bundle for T {
    fn types(types: &mut TypeList) {
        types.0.push(T::TYPE);
    }

    #[inline(always)]
    fn put(self, sink: &mut impl Sink) {
        sink.put(self);
    }
}

macro_rules! tuple {
    ($(($type:ident $value:ident))*) => {
        #[allow(unused_variables, reason = "the empty tuple uses neither parameter")]
        impl<$($type: Bundle),*> Bundle for ($($type,)*) {
            fn types(types: &mut TypeList) {
                $($type::types(types);)*
            }

            #[inline(always)]
            fn put(self, sink: &mut impl Sink) {
                let ($($value,)*) = self;
                $($value.put(sink);)*
            }
        }
    };
}
for_tuples!(tuple);

/// What can become an entity, or part of one in a scene: a [`Bundle`], or a [`Node`] with its children.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component, a tuple of components or a `Node`",
    note = "add `#[derive(Component, Clone)]` to it, or wrap it in a struct of your own that has that",
    note = "in a scene, `[...]` is a child, and `..nodes` splices in a list of them"
)]
pub trait Spawn: Send + Sync + 'static {
    /// Observers run, but their commands stay queued.
    #[doc(hidden)]
    fn spawn_in(self, world: &mut World, berth: Berth) -> Entity;

    #[doc(hidden)]
    fn merge_into(self, node: &mut crate::node::NodeBuilder, slot: &[u32]);
}

/// Where a new entity goes.
#[derive(Clone, Copy, Default)]
pub struct Berth {
    /// An id that `Commands` has handed out, and that is not yet in use.
    pub(crate) reserved: Option<Entity>,
    /// A living entity.
    pub(crate) parent: Option<Entity>,
}

impl<B: Bundle> Spawn for B {
    #[inline]
    fn spawn_in(self, world: &mut World, berth: Berth) -> Entity {
        world.spawn_bundle(self, berth)
    }

    fn merge_into(self, node: &mut crate::node::NodeBuilder, _slot: &[u32]) {
        self.put(node);
    }
}

impl Spawn for Node {
    fn spawn_in(self, world: &mut World, berth: Berth) -> Entity {
        world.spawn_node(&self, berth.parent, berth.reserved.as_slice())
    }

    fn merge_into(self, node: &mut crate::node::NodeBuilder, slot: &[u32]) {
        node.merge(slot, &self);
    }
}
