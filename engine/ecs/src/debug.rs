//! How the public types that cannot derive `Debug` print. None asks it of a component that it
//! merely names.

use std::fmt::{Debug, Formatter, Result};

use flipstage_state::Value;

use crate::type_name::short_name;
use crate::{
    Commands, Current, Glance, Holders, Local, Messages, Mut, Names, Node, On, Query, QueryData,
    QueryFilter, QueryIter, Registration, Related, Res, ResMut, Scene, Targets, TypeInfo, When,
    World,
};

macro_rules! as_their_value {
    ($($handle:ident)*) => {$(
        impl<T: Debug> Debug for $handle<'_, T> {
            fn fmt(&self, out: &mut Formatter<'_>) -> Result {
                T::fmt(self, out)
            }
        }
    )*};
}
as_their_value!(Current Local Mut Res ResMut);

/// Each prints as the name of its type, with the results of the listed methods as fields.
macro_rules! by_name {
    ($([$($generics:tt)*] $type:ty { $($method:ident),* })*) => {$(
        impl<$($generics)*> Debug for $type {
            fn fmt(&self, out: &mut Formatter<'_>) -> Result {
                // Some compilers put the lifetime in a type's name.
                out.debug_struct(&short_name::<Self>().replace("<'_>", "").replace("'_, ", ""))
                    $(.field(stringify!($method), &self.$method()))*
                    .finish_non_exhaustive()
            }
        }
    )*};
}

by_name! {
    [] Commands<'_> {}
    [] Glance<'_> {}
    [E] Messages<'_, E> { len }
    [] Names<'_> {}
    [E, F] On<'_, E, F> { entity }
    [D: QueryData, F: QueryFilter] Query<'_, D, F> { count }
    [D: QueryData, F: QueryFilter] QueryIter<'_, D, F> {}
    [T] Registration<T> {}
    [R, D] Related<'_, R, D> {}
    [] Scene<'_> { world }
    [] TypeInfo<'_> { name }
    [E, F] When<E, F> { entity }
    [] World { seed, entity_count }
}

/// The nodes of the tree, each before its children, as a dump has them.
impl Debug for Node {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str("Node")?;
        std::fmt::Display::fmt(&Value::of(self), out)
    }
}

impl<R> Debug for Holders<R> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.debug_list().entries(self).finish()
    }
}

impl<R: Debug> Debug for Targets<R> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.debug_map().entries(self.iter()).finish()
    }
}
