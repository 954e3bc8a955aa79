//! Events: signals that are `Some` in the steps in which something happens.

use std::collections::VecDeque;
use std::ops::Add;

use flipstage_core::time::Seconds;

use super::machine::Outline;
use super::values::Shared;
use super::{Signal, Wire};

/// From values to events. Each event carries the wire's value in its step.
impl<A: 'static, B: 'static> Wire<A, B> {
    /// One event, in the first step.
    pub fn now(self) -> Wire<A, Option<B>> {
        self.map(Some).once()
    }

    /// One event, in the first step by which `seconds` have passed.
    #[track_caller]
    pub fn at(self, seconds: f32) -> Wire<A, Option<B>> {
        Wire::timed("at", seconds, |due| {
            let state = (Seconds::ZERO, Some(due));
            self.timed_stage("at", state, |(elapsed, due), value, step, _| {
                *elapsed += step.moment.length;
                Ok(due.take_if(|due| elapsed >= due).map(|_| value))
            })
        })
    }

    /// An event in the first step, and in each that reaches a further multiple of `period` seconds.
    /// A step that passes several has only one.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut beat = Wire::time().periodic(1.0);
    /// assert_eq!(beat.step(0.0, &())?, Ok(Some(0.0)));
    /// assert_eq!(beat.step(0.6, &())?, Ok(None));
    /// assert_eq!(beat.step(0.6, &())?, Ok(Some(1.2)));
    /// assert_eq!(beat.step(0.8, &())?, Ok(Some(2.0)));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    #[track_caller]
    pub fn periodic(self, period: f32) -> Wire<A, Option<B>> {
        Wire::pulsed("periodic", period, |period| self.every(period))
    }

    pub(super) fn every(self, period: Seconds) -> Wire<A, Option<B>> {
        // Starting a whole period in makes the first step due.
        self.timed_stage("periodic", (period, period), |(phase, period), value, step, _| {
            *phase += step.moment.length;
            let is_due = phase >= period;
            if is_due {
                *phase = *phase % *period;
            }
            Ok(is_due.then_some(value))
        })
    }

    /// An event each time `condition` comes to hold, and in the first step if it holds already.
    pub fn became(
        self,
        condition: impl Fn(&B) -> bool + Send + Sync + 'static,
    ) -> Wire<A, Option<B>> {
        self.stage("became", (false, Shared::new(condition)), |(held, condition), value| {
            let held_before = std::mem::replace(held, condition(&value));
            Ok((*held && !held_before).then_some(value))
        })
    }

    /// An event each time `condition` ceases to hold, and in the first step if it does not hold.
    pub fn no_longer(
        self,
        condition: impl Fn(&B) -> bool + Send + Sync + 'static,
    ) -> Wire<A, Option<B>> {
        self.became(move |value| !condition(value))
    }

    /// An event each time `condition` changes, and in the first step if it holds already.
    pub fn edge(
        self,
        condition: impl Fn(&B) -> bool + Send + Sync + 'static,
    ) -> Wire<A, Option<B>> {
        self.stage("edge", (false, Shared::new(condition)), |(held, condition), value| {
            let held_before = std::mem::replace(held, condition(&value));
            Ok((*held != held_before).then_some(value))
        })
    }
}

/// Working with events.
impl<A: 'static, E: 'static> Wire<A, Option<E>> {
    /// No event, ever.
    pub fn never() -> Self {
        Self::build("never", Outline::default(), (), |(), _, _| Ok(None))
    }

    /// The items in turn, at the times of [`periodic`](Wire::periodic), and then no more.
    #[track_caller]
    pub fn periodic_list(period: f32, items: impl IntoIterator<Item = E>) -> Self
    where
        E: Signal,
    {
        let items: VecDeque<E> = items.into_iter().collect();
        Self::pulsed("periodic_list", period, |period| {
            Wire::constant(()).every(period).stage("periodic_list", items, |items, due| {
                Ok(due.and_then(|()| items.pop_front()))
            })
        })
    }

    /// Applies a function to each event.
    pub fn map_event<F: 'static>(
        self,
        function: impl Fn(E) -> F + Send + Sync + 'static,
    ) -> Wire<A, Option<F>> {
        self.map(move |event| event.map(&function))
    }

    /// Only the events for which `condition` holds.
    pub fn filter(self, condition: impl Fn(&E) -> bool + Send + Sync + 'static) -> Self {
        self.map(move |event| event.filter(&condition))
    }

    /// Only the first event.
    pub fn once(self) -> Self {
        self.take(1)
    }

    /// Only the first `count` events.
    pub fn take(self, count: u32) -> Self {
        self.stage("take", count, |left, event| Ok(event.filter(|_| count_down(left))))
    }

    /// All but the first `count` events.
    pub fn skip(self, count: u32) -> Self {
        self.stage("skip", count, |left, event| Ok(event.filter(|_| !count_down(left))))
    }

    /// Folds the events into a value, and emits each new value. It never emits `start`.
    pub fn accumulate<S: Signal>(
        self,
        start: S,
        fold: impl Fn(S, E) -> S + Send + Sync + 'static,
    ) -> Wire<A, Option<S>> {
        self.stage("accumulate", (start, Shared::new(fold)), |(total, fold), event| {
            Ok(event.map(|event| {
                *total = fold(total.clone(), event);
                total.clone()
            }))
        })
    }

    /// With each event, how many there have been.
    pub fn count(self) -> Wire<A, Option<u32>> {
        self.accumulate(0, |count: u32, _| count.saturating_add(1))
    }

    /// With each event, the sum of them all.
    pub fn sum(self) -> Self
    where
        E: Signal + Default + Add<Output = E>,
    {
        self.accumulate(E::default(), E::add)
    }

    /// The events of both wires. Of two in one step, this wire's wins.
    pub fn merge(self, other: Self) -> Self {
        self.merge_with(other, |ours, _| ours)
    }

    /// The events of both wires. Two in one step are combined.
    pub fn merge_with(
        self,
        other: Self,
        combine: impl Fn(E, E) -> E + Send + Sync + 'static,
    ) -> Self {
        self.zip_with(other, move |ours, theirs| match (ours, theirs) {
            (Some(ours), Some(theirs)) => Some(combine(ours, theirs)),
            (ours, theirs) => ours.or(theirs),
        })
    }
}

/// Takes one, and tells whether there was one to take.
fn count_down(left: &mut u32) -> bool {
    std::mem::replace(left, left.saturating_sub(1)) > 0
}
