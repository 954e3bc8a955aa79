//! Several wires joined by ordinary code, and the macro that writes it.

use std::cell::Cell;

use flipstage_core::Error;
use flipstage_core::state::{State, Visitor};

use super::machine::Outline;
use super::step::{Backlog, Halt, Step, outcome};
use super::values::{Members, Shared};
use super::{Inhibited, Signal, Wire};

/// Builds a [`Wire`] from named signals. It is written as a closure from the input to the output.
///
/// In its body, `wire.feed(&value)` steps a wire and stands for its value. The rest is ordinary Rust,
/// which runs in every step.
///
/// - Each fed wire is built once, beforehand. It can use variables from outside, but no signal.
/// - If a fed wire inhibits, so does the whole, and the rest of the body is skipped. `?` on an
///   [`Inhibited`](crate::wire::Inhibited) does the same.
/// - A wire that is skipped, or is in a branch that is not taken, saves up the time.
/// - A wire cannot be fed in a loop or a closure.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut car: Wire<f32, String> = wire!(|throttle| {
///     let speed = Wire::identity().integral(0.0).feed(throttle);
///     let seconds = Wire::time().lasting(3.0).feed(&());
///     format!("{speed} at {seconds}")
/// });
/// assert_eq!(car.step(1.0, &5.0)?.as_deref(), Ok("0 at 1"));
/// assert_eq!(car.step(1.0, &5.0)?.as_deref(), Ok("5 at 2"));
/// assert!(car.step(1.0, &5.0)?.is_err());
/// # Ok::<(), flipstage::Error>(())
/// ```
#[macro_export]
macro_rules! wire {
    ($($closure:tt)*) => {
        $crate::__private::wire!($crate; $($closure)*)
    };
}

impl<A: 'static, B: 'static> Wire<A, B> {
    /// What [`wire!`](crate::wire!) is short for. In each step, `body` gets the input and a [`Port`]
    /// for each of the wires.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let wires = (Wire::time(), Wire::identity().delay(0.0));
    /// let mut earlier = Wire::network(wires, |(clock, delay), ()| {
    ///     let now = clock.feed(&())?;
    ///     delay.feed(&now)
    /// });
    /// assert_eq!(earlier.step(1.0, &())?, Ok(0.0));
    /// assert_eq!(earlier.step(1.0, &())?, Ok(1.0));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn network<W: Wires>(
        wires: W,
        body: impl Fn(W::Ports<'_>, &A) -> Result<B, Inhibited> + Send + Sync + 'static,
    ) -> Self {
        let (parts, state) = (wires.outline(), (Fed::<W>(wires.keep()), Shared::new(body)));
        Self::around("network", parts, state, |(Fed(wires), body), step, input| {
            let failure = Cell::new(None);
            let answer = body(W::ports(wires, step, &failure), input);
            failure.into_inner().map_or(answer.map_err(Halt::from), |error| Err(error.into()))
        })
    }
}

/// The wires of a network. Its `clone_from` copies each in place.
struct Fed<W: Wires>(W::Kept);

impl<W: Wires> Clone for Fed<W> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        W::copy_each(&mut self.0, &source.0);
    }
}

impl<W: Wires> State for Fed<W> {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}

/// A wire within a [`network`](Wire::network), for one step. If it is not fed, it saves up the time.
pub struct Port<'a, A, B> {
    wire: &'a mut Wire<A, B>,
    /// Until it is fed.
    backlog: Option<&'a mut Backlog>,
    step: Step<'a>,
    /// Errors go round the body, so that it cannot lose one.
    failure: &'a Cell<Option<Error>>,
}

impl<A: 'static, B: 'static> std::fmt::Debug for Port<'_, A, B> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Port").field(&self.wire).finish()
    }
}

impl<A: 'static, B: 'static> Port<'_, A, B> {
    /// Steps the wire with this input.
    ///
    /// # Errors
    /// If the wire inhibits.
    pub fn feed(mut self, input: &A) -> Result<B, Inhibited> {
        let backlog = self.backlog.take().expect("feeding uses the port up");
        let result = backlog.spend(self.step, |step| self.wire.run(step, input));
        outcome(result).unwrap_or_else(|error| {
            self.failure.set(self.failure.take().or(Some(error)));
            Err(Inhibited::new("it failed"))
        })
    }
}

impl<A, B> Drop for Port<'_, A, B> {
    fn drop(&mut self) {
        if let Some(backlog) = &mut self.backlog {
            backlog.save(self.step);
        }
    }
}

/// A [`Wire`], or a tuple of up to 12 of these. No other type can implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a wire",
    label = "not a wire",
    note = "only a `Wire` can be fed; in `wire!`, call another method named `feed` as `Type::feed(..)`"
)]
pub trait Wires: 'static {
    /// The same shape, with a [`Port`] for each wire.
    type Ports<'a>;

    #[doc(hidden)]
    type Kept: Signal;

    #[doc(hidden)]
    fn outline(&self) -> Outline;

    #[doc(hidden)]
    fn keep(self) -> Self::Kept;

    #[doc(hidden)]
    fn copy_each(kept: &mut Self::Kept, source: &Self::Kept);

    #[doc(hidden)]
    fn ports<'a>(
        kept: &'a mut Self::Kept,
        step: Step<'a>,
        failure: &'a Cell<Option<Error>>,
    ) -> Self::Ports<'a>;
}

impl<A: 'static, B: 'static> Wires for Wire<A, B> {
    type Ports<'a> = Port<'a, A, B>;
    type Kept = (Self, Backlog);

    fn outline(&self) -> Outline {
        self.outline.clone()
    }

    fn keep(self) -> Self::Kept {
        (self, Backlog::EMPTY)
    }

    fn copy_each(kept: &mut Self::Kept, source: &Self::Kept) {
        kept.copy_each(source);
    }

    fn ports<'a>(
        (wire, backlog): &'a mut Self::Kept,
        step: Step<'a>,
        failure: &'a Cell<Option<Error>>,
    ) -> Port<'a, A, B> {
        Port { wire, backlog: Some(backlog), step, failure }
    }
}

macro_rules! tuples {
    ($($type:ident $source:ident)*) => {
        #[diagnostic::do_not_recommend]
        #[allow(non_snake_case, reason = "each value is named after its type")]
        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple uses nothing")]
        impl<$($type: Wires),*> Wires for ($($type,)*) {
            type Ports<'a> = ($($type::Ports<'a>,)*);
            type Kept = ($($type::Kept,)*);

            fn outline(&self) -> Outline {
                let ($($type,)*) = self;
                Outline::default()$(.and(&$type.outline()))*
            }

            fn keep(self) -> Self::Kept {
                let ($($type,)*) = self;
                ($($type.keep(),)*)
            }

            fn copy_each(($($type,)*): &mut Self::Kept, ($($source,)*): &Self::Kept) {
                $($type::copy_each($type, $source);)*
            }

            fn ports<'a>(
                ($($type,)*): &'a mut Self::Kept,
                step: Step<'a>,
                failure: &'a Cell<Option<Error>>,
            ) -> Self::Ports<'a> {
                ($($type::ports($type, step, failure),)*)
            }
        }
        tuples!(@shorter $($type $source)*);
    };
    (@shorter) => {};
    (@shorter $first:ident $source:ident $($rest:ident)*) => {
        tuples!($($rest)*);
    };
}
tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);
