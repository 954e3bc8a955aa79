//! Systems with their ordering and conditions, before they are added.

use std::any::{TypeId, type_name};
use std::fmt;
use std::sync::Arc;

use crate::system::{Blueprint, Function, SystemOutput};
use crate::type_name::shorten;
use crate::{Condition, Error, SystemParam, World};

/// One or more systems, with their ordering and run conditions. See [`IntoSystems`].
#[derive(Clone)]
#[must_use = "systems run only once they are added"]
pub struct Systems(pub(super) Vec<Spec>);

/// A system, a tuple of up to 12 of these, or [`Systems`].
///
/// A system is a function of [`SystemParam`]s, or of `&mut World` alone, that returns nothing or a
/// `Result`. It is known by its type, which every function and closure has of its own.
///
/// It is sealed: only the engine implements it.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Score(u32);
/// system!(
///     fn double(mut score: ResMut<Score>) {
///         score.0 *= 2;
///     }
///
///     fn add_one(mut score: ResMut<Score>) {
///         score.0 += 1;
///     }
/// );
///
/// let is_low = |score: Res<Score>| score.0 < 10;
/// let mut world = World::new();
/// world.insert_resource(Score(3));
/// world.add_systems(Update, (double, add_one.before(double)).run_if(is_low)).update()?;
/// assert_eq!(world.res::<Score>().0, 8);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "this is not a system",
    label = "not a system, or a tuple of systems",
    note = "write the function inside `system!(...)`, which points at the parameter that is wrong",
    note = "a system returns nothing or `SystemResult`; a function that takes `On` is added with `observe`"
)]
pub trait IntoSystems<Marker>: Sized {
    /// These as one value, which a function can return and a variable can hold.
    fn into_systems(self) -> Systems;

    /// Whether the type of each system passes the test.
    #[doc(hidden)]
    fn all_ids(&self, test: IdTest<'_>) -> bool;

    /// Moves these ahead of `others`, if they are not already.
    fn before<M>(self, others: impl IntoSystems<M>) -> Systems {
        let others = others.into_systems();
        self.into_systems().each(|spec| spec.before.extend(others.ids()))
    }

    /// Moves these behind `others`, if they are not already.
    fn after<M>(self, others: impl IntoSystems<M>) -> Systems {
        let others = others.into_systems();
        self.into_systems().each(|spec| spec.after.extend(others.ids()))
    }

    /// Runs each of these only when `condition`, asked just before it, returns true.
    fn run_if<S>(self, condition: impl Condition<S>) -> Systems {
        let condition = condition.into_blueprint();
        self.into_systems().each(|spec| spec.conditions.push(condition.clone()))
    }
}

/// No other crate can name this, which seals the trait.
#[derive(Clone, Copy)]
pub struct IdTest<'a>(pub(crate) &'a dyn Fn(TypeId) -> bool);

impl fmt::Debug for Systems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.0.iter().map(|spec| &spec.name)).finish()
    }
}

impl Systems {
    /// A system that takes the whole world, and goes by the type and name of `F`.
    pub(crate) fn exclusive<F: 'static>(function: ExclusiveFunction) -> Self {
        Self::one::<F>(Recipe::Exclusive(function))
    }

    fn one<F: 'static>(recipe: Recipe) -> Self {
        let (id, name) = (TypeId::of::<F>(), shorten(type_name::<F>()).into());
        Self(vec![Spec {
            id,
            name,
            recipe,
            before: Vec::new(),
            after: Vec::new(),
            conditions: Vec::new(),
        }])
    }

    fn each(mut self, change: impl FnMut(&mut Spec)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = TypeId> {
        self.0.iter().map(|spec| spec.id)
    }
}

#[derive(Clone)]
pub(super) struct Spec {
    pub id: TypeId,
    pub name: Arc<str>,
    pub recipe: Recipe,
    pub before: Vec<TypeId>,
    pub after: Vec<TypeId>,
    pub conditions: Vec<Blueprint>,
}

#[derive(Clone)]
pub(super) enum Recipe {
    Function(Blueprint),
    Exclusive(ExclusiveFunction),
}

pub(crate) type ExclusiveFunction = Arc<dyn Fn(&mut World) -> Result<(), Error> + Send + Sync>;

impl IntoSystems<Systems> for Systems {
    fn into_systems(self) -> Systems {
        self
    }

    fn all_ids(&self, test: IdTest<'_>) -> bool {
        self.ids().all(test.0)
    }
}

pub struct Ordinary<Signature>(Signature);

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<S: 'static, F: Function<S, Parameters: SystemParam, Output: SystemOutput>>
    IntoSystems<Ordinary<S>> for F
{
    fn into_systems(self) -> Systems {
        Systems::one::<F>(Recipe::Function(Blueprint::new(self, |output| {
            output.into_result().map(|()| true)
        })))
    }

    fn all_ids(&self, test: IdTest<'_>) -> bool {
        test.0(TypeId::of::<F>())
    }
}

pub struct Exclusive<Output>(Output);

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<Out: SystemOutput, F: Fn(&mut World) -> Out + Send + Sync + 'static>
    IntoSystems<Exclusive<Out>> for F
{
    fn into_systems(self) -> Systems {
        Systems::one::<F>(Recipe::Exclusive(Arc::new(move |world| self(world).into_result())))
    }

    fn all_ids(&self, test: IdTest<'_>) -> bool {
        test.0(TypeId::of::<F>())
    }
}

macro_rules! tuple {
    ($(($type:ident $value:ident))*) => {
        #[diagnostic::do_not_recommend]
        #[allow(non_camel_case_types, reason = "each marker is named after its value")]
        impl<$($value, $type: IntoSystems<$value>),*> IntoSystems<($($value,)*)> for ($($type,)*) {
            fn into_systems(self) -> Systems {
                let ($($value,)*) = self;
                let members: Vec<Systems> = vec![$($value.into_systems()),*];
                Systems(members.into_iter().flat_map(|member| member.0).collect())
            }

            #[allow(unused_variables, reason = "the empty tuple tests nothing")]
            fn all_ids(&self, test: IdTest<'_>) -> bool {
                let ($($value,)*) = self;
                true $(&& $value.all_ids(test))*
            }
        }
    };
}
for_tuples!(tuple);
