//! What a view shows.

use std::borrow::Cow;

use flipstage_state::State;

use crate::{Component, IntoSystems, Res, Systems, World};

/// What a view is a function of: a resource, or a tuple of up to eight.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component, so a view cannot show it",
    label = "not a resource, or a tuple of resources",
    note = "add `#[derive(Component, Clone)]` to it"
)]
pub trait Model: Clone + State + Send + Sync + 'static {
    /// Its value now, or the name of a resource that is missing.
    #[doc(hidden)]
    fn of(world: &World) -> Result<Cow<'_, Self>, &'static str>;

    /// The systems, to run only when a resource has been written or is missing.
    #[doc(hidden)]
    fn when_written(systems: Systems) -> Systems;
}

fn is_written<T: Component>(resource: Option<Res<'_, T>>) -> bool {
    resource.is_none_or(|resource| resource.is_changed())
}

#[diagnostic::do_not_recommend]
impl<T: Component> Model for T {
    fn of(world: &World) -> Result<Cow<'_, Self>, &'static str> {
        world.get_res().map(Cow::Borrowed).ok_or(T::NAME)
    }

    fn when_written(systems: Systems) -> Systems {
        systems.run_if(is_written::<T>)
    }
}

macro_rules! tuples {
    ($only:ident $value:ident) => {};
    ($first:ident $one:ident $($type:ident $value:ident)+) => {
        impl<$first: Component, $($type: Component),+> Model for ($first, $($type),+) {
            fn of(world: &World) -> Result<Cow<'_, Self>, &'static str> {
                Ok(Cow::Owned((<$first as Model>::of(world)?.into_owned(), $(<$type as Model>::of(world)?.into_owned()),+)))
            }

            fn when_written(systems: Systems) -> Systems {
                systems.run_if(|$one: Option<Res<'_, $first>>, $($value: Option<Res<'_, $type>>),+| {
                    is_written($one) $(|| is_written($value))+
                })
            }
        }

        tuples!($($type $value)+);
    };
}
tuples!(A a B b C c D d E e F f G g H h);
