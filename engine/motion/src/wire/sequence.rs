//! Wires that take over from one another as each inhibits.

use std::panic::Location;

use super::machine::Outline;
use super::sequel::{Sequel, Switch, Time};
use super::step::Halt;
use super::values::Shared;
use super::{Signal, Wire};

/// One wire after another.
impl<A: 'static, B: 'static> Wire<A, B> {
    /// Acts as this wire until it inhibits, and from that very step as `next`, for good.
    ///
    /// The time of `next` starts at zero in that step, and this wire is dropped.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut clock = Wire::time().lasting(1.0).then(-Wire::time());
    /// for expected in [0.5, 0.0, -0.5] {
    ///     assert_eq!(clock.step(0.5, &())?, Ok(expected));
    /// }
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn then(self, next: Self) -> Self {
        let parts = self.outline_of_stages().and(&next.outline_of_stages());
        let (mut earlier, mut later) = (self.into_stages(), next.into_stages());
        // Moving the shorter list keeps a long chain linear, from whichever end it is built.
        let stages = if earlier.len() >= later.len() {
            earlier.append(&mut later);
            earlier
        } else {
            earlier.into_iter().rev().for_each(|stage| later.push_front(stage));
            later
        };
        let (first, sequel) = Sequel::once(stages);
        Self::enclose(parts, first, Some(sequel))
    }

    /// Like [`then`](Self::then), with a successor that is made from this wire's last value. It does
    /// not switch before there has been one.
    #[track_caller]
    pub fn then_with(self, next: impl Fn(B) -> Self + Send + Sync + 'static) -> Self
    where
        B: Signal,
    {
        let (parts, origin) = (self.outline.clone(), Location::caller());
        let state = (self, None, Shared::new(next));
        Self::around("then_with", parts, state, move |(wire, last, next), step, input| {
            match wire.run(step, input) {
                Ok(value) => Ok(Option::insert(last, value).clone()),
                Err(Halt::Inhibited(reason)) => {
                    let next = next(last.take().ok_or(reason)?);
                    Switch { next, time: Time::Spent, origin }.request()
                }
                halted => halted,
            }
        })
    }

    /// Starts this wire afresh each time it inhibits, as [`then`](Self::then) would.
    #[track_caller]
    pub fn forever(self) -> Self {
        let parts = self.outline.clone();
        let fresh = self.into_stages().into_iter().collect();
        let (first, sequel) = Sequel::forever(fresh, Location::caller());
        Self::enclose(parts, first, Some(sequel))
    }

    /// A wire that is built in its first step, so that a function can name itself.
    ///
    /// Make it the last stage, with nothing chained behind it. Each round then replaces the one
    /// before, and memory stays constant.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// fn count_from(number: u32) -> Wire<(), u32> {
    ///     Wire::constant(number).lasting(1.0).then(Wire::lazy(move || count_from(number + 1)))
    /// }
    ///
    /// let mut seconds = count_from(0);
    /// assert_eq!(seconds.step(1.0, &())?, Ok(1));
    /// assert_eq!(seconds.step(1.0, &())?, Ok(2));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    #[track_caller]
    pub fn lazy(make: impl Fn() -> Self + Send + Sync + 'static) -> Self {
        let origin = Location::caller();
        Self::build("lazy", Outline::default(), Shared::new(make), move |make, _, _| {
            Switch { next: make(), time: Time::Unspent, origin }.request()
        })
    }

    /// The outline of what `into_stages` gives.
    fn outline_of_stages(&self) -> Outline {
        Outline {
            depth: self.outline.depth - u32::from(self.is_sequence()),
            ..self.outline.clone()
        }
    }
}
