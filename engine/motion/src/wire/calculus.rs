//! Time, and sums and rates over it.

use std::ops::{Add, Mul, Sub};

use flipstage_core::time::Seconds;

use super::machine::Outline;
use super::step::inhibit;
use super::values::Shared;
use super::{Signal, Wire};

/// A value that can be added, subtracted and scaled by an `f32`, such as `f32` and `Vec2`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no integral or derivative",
    label = "not a quantity",
    note = "use `f32` or `Vec2`, or a `Clone + State` type with `+`, `-` and `* f32`"
)]
pub trait Quantity:
    Signal + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

#[diagnostic::do_not_recommend]
impl<T: Signal + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Quantity for T {}

impl<A: 'static> Wire<A, f32> {
    /// The seconds since this wire started, including the present step.
    pub fn time() -> Self {
        Self::build("time", Outline::default(), Seconds::ZERO, |elapsed, step, _| {
            *elapsed += step.moment.length;
            Ok(elapsed.as_f32())
        })
    }

    /// The length of the present step, in seconds.
    pub fn delta() -> Self {
        Self::build("delta", Outline::default(), (), |(), step, _| Ok(step.moment.seconds))
    }
}

/// Calculus.
impl<A: 'static, B: Quantity> Wire<A, B> {
    /// The sum over time, from `start`. Each step gives the sum so far, and then adds its own length
    /// times the value.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut position = Wire::constant(vec2(4.0, 0.0)).integral(Vec2::ZERO);
    /// assert_eq!(position.step(0.5, &())?, Ok(Vec2::ZERO));
    /// assert_eq!(position.step(0.5, &())?, Ok(vec2(2.0, 0.0)));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn integral(self, start: B) -> Self {
        self.timed_stage("integral", start, |sum, rate, step, _| {
            let next = sum.clone() + rate * step.moment.seconds;
            Ok(std::mem::replace(sum, next))
        })
    }

    /// Like [`integral`](Self::integral), and stores what `correct` makes of each new sum and the
    /// wire's input. Clamping it there keeps a position within walls.
    pub fn integral_with(
        self,
        start: B,
        correct: impl Fn(B, &A) -> B + Send + Sync + 'static,
    ) -> Self {
        let state = (start, Shared::new(correct));
        self.timed_stage("integral_with", state, |(sum, correct), rate, step, input| {
            let next = correct(sum.clone() + rate * step.moment.seconds, input);
            Ok(std::mem::replace(sum, next))
        })
    }

    /// The change per second since the last step. It inhibits on the first step. A step of no
    /// length repeats the last answer, and its change counts towards the next.
    pub fn derivative(self) -> Self {
        let state = (None, None);
        self.timed_stage("derivative", state, |(last, slope), value, step, _| {
            match last {
                None => *last = Some(value),
                Some(_) if step.moment.length.is_zero() => {}
                Some(last) => {
                    let change = value.clone() - std::mem::replace(last, value);
                    *slope = Some(change * step.moment.seconds.recip());
                }
            }
            slope.clone().map_or_else(|| inhibit("there is no earlier value"), Ok)
        })
    }
}
