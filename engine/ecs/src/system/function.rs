//! Calling a plain function with the parameters that its signature asks for.

use super::{Blueprint, Parameter, SystemParam};
use crate::{Error, ErrorKind};

/// What a system that can fail returns. An error stops the run, with the system's name.
pub type SystemResult = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// A function of up to 12 parameters. `Signature` only tells the impls apart.
///
/// It is `Fn`, not `FnMut`: state that changes belongs in a `Local`, where snapshots find it.
pub trait Function<Signature>: Send + Sync + 'static {
    type Parameters: Parameter;
    type Output;

    fn call(&self, parameters: <Self::Parameters as Parameter>::Item<'_>) -> Self::Output;
}

macro_rules! function {
    ($(($type:ident $value:ident))*) => {
        // The first bound infers the parameters, and the second makes them borrow for one run only.
        impl<Func, Out, $($type: Parameter),*> Function<fn($($type),*) -> Out> for Func
        where
            Func: Send + Sync + 'static,
            for<'a> &'a Func: Fn($($type),*) -> Out + Fn($($type::Item<'_>),*) -> Out,
        {
            type Parameters = ($($type,)*);
            type Output = Out;

            #[inline(always)]
            fn call(&self, ($($value,)*): <Self::Parameters as Parameter>::Item<'_>) -> Out {
                /// Picks the second bound.
                #[inline(always)]
                #[allow(clippy::too_many_arguments, reason = "one for each of the system's")]
                fn call<Out, $($type),*>(function: impl Fn($($type),*) -> Out, $($value: $type),*) -> Out {
                    function($($value),*)
                }
                call(self, $($value),*)
            }
        }
    };
}
for_tuples!(function);

/// What a system or an observer returns.
#[diagnostic::on_unimplemented(
    message = "a system cannot return `{Self}`",
    label = "returns `{Self}`",
    note = "return nothing, or `SystemResult`; a function that returns `bool` is a condition, for `run_if`"
)]
pub trait SystemOutput {
    fn into_result(self) -> Result<(), Error>;
}

impl SystemOutput for () {
    #[inline(always)]
    fn into_result(self) -> Result<(), Error> {
        Ok(())
    }
}

impl<E: Into<Box<dyn std::error::Error + Send + Sync>>> SystemOutput for Result<(), E> {
    fn into_result(self) -> Result<(), Error> {
        self.map_err(|error| match error.into().downcast::<Error>() {
            Ok(ours) => *ours,
            Err(theirs) => Error::new(ErrorKind::System, theirs.to_string()),
        })
    }
}

/// A function of [`SystemParam`]s that returns whether a system should run.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "this is not a run condition",
    label = "not a condition",
    note = "a condition takes system parameters and returns `bool`"
)]
pub trait Condition<Signature> {
    #[doc(hidden)]
    fn into_blueprint(self) -> Blueprint;
}

#[doc(hidden)]
impl<Signature: 'static, F: Function<Signature, Parameters: SystemParam, Output = bool>>
    Condition<Signature> for F
{
    fn into_blueprint(self) -> Blueprint {
        Blueprint::new(self, Ok)
    }
}
