//! Wires that let values through at some times, and inhibit at others.

use flipstage_core::time::Seconds;

use super::step::{Halt, inhibit, outcome};
use super::values::{Shared, Together};
use super::{Inhibited, Signal, Wire};

/// Intervals.
impl<A: 'static, B: 'static> Wire<A, B> {
    /// Produces until `seconds` have passed, and inhibits from then on. With zero it never produces.
    #[track_caller]
    pub fn lasting(self, seconds: f32) -> Self {
        Self::timed("lasting", seconds, |end| {
            self.timed_stage("lasting", (Seconds::ZERO, end), |(elapsed, end), value, step, _| {
                *elapsed += step.moment.length;
                if elapsed < end { Ok(value) } else { inhibit("its time is over") }
            })
        })
    }

    /// Inhibits until `seconds` have passed, and produces from then on.
    #[track_caller]
    pub fn after(self, seconds: f32) -> Self {
        Self::timed("after", seconds, |start| {
            self.timed_stage("after", (Seconds::ZERO, start), |(elapsed, start), value, step, _| {
                *elapsed += step.moment.length;
                if elapsed < start { inhibit("its time has not come") } else { Ok(value) }
            })
        })
    }

    /// Produces the values for which `condition` holds, and inhibits for the others.
    pub fn when(self, condition: impl Fn(&B) -> bool + Send + Sync + 'static) -> Self {
        self.stage("when", Shared::new(condition), |condition, value| {
            if condition(&value) { Ok(value) } else { inhibit("its condition does not hold") }
        })
    }

    /// Inhibits for the values for which `condition` holds, and produces the others.
    pub fn unless(self, condition: impl Fn(&B) -> bool + Send + Sync + 'static) -> Self {
        self.stage("unless", Shared::new(condition), |condition, value| {
            if condition(&value) { inhibit("its condition holds") } else { Ok(value) }
        })
    }

    /// Produces in the steps in which `condition` gives true. Both wires are always stepped.
    pub fn only_while(self, condition: Wire<A, bool>) -> Self {
        self.gate("only_while", condition, (), |(), holds| {
            if holds? { Ok(()) } else { inhibit("its condition does not hold") }
        })
    }

    /// Inhibits in the step of the first event, and ever after.
    pub fn until<E: 'static>(self, event: Wire<A, Option<E>>) -> Self {
        self.gate("until", event, false, |is_over, event| {
            *is_over |= matches!(event, Ok(Some(_)));
            if *is_over { inhibit("its event has come") } else { Ok(event.map(drop)?) }
        })
    }

    /// Starts off, produces from the step of an `on` event, and inhibits from that of an `off` event,
    /// again and again. If both come at once, it changes over.
    pub fn between<On: 'static, Off: 'static>(
        self,
        on: Wire<A, Option<On>>,
        off: Wire<A, Option<Off>>,
    ) -> Self {
        self.gate("between", on.zip(off), false, |is_on, events| {
            let (on, off) = events?;
            *is_on = if *is_on { off.is_none() } else { on.is_some() };
            if *is_on { Ok(()) } else { inhibit("it is switched off") }
        })
    }

    /// Steps both wires with the same input. The answer is this wire's, unless `rule` halts at that
    /// of `keeper`.
    fn gate<S: Signal, C: 'static, R>(
        self,
        name: &'static str,
        keeper: Wire<A, C>,
        state: S,
        rule: R,
    ) -> Self
    where
        R: Fn(&mut S, Result<C, Inhibited>) -> Result<(), Halt> + Copy + Send + Sync + 'static,
    {
        let (parts, state) = (self.outline.and(&keeper.outline), Together((self, keeper, state)));
        Self::build_into(name, parts, state, move |state, step, input, out| {
            let (wire, keeper, state) = &mut state.0;
            wire.answer(step, input, out);
            if out.is_none() {
                // The keeper is still stepped, unless the wire failed.
                return step.halt(match step.take_halt() {
                    own @ Halt::Inhibited(_) => match outcome(keeper.run(step, input)) {
                        Ok(answer) => rule(state, answer).err().unwrap_or(own),
                        Err(error) => error.into(),
                    },
                    failure => failure,
                });
            }
            let answer = outcome(keeper.run(step, input)).map_err(Halt::from);
            if let Err(halt) = answer.and_then(|answer| rule(state, answer)) {
                *out = None;
                step.halt(halt);
            }
        })
    }
}

/// From events to values.
impl<A: 'static, E: Signal> Wire<A, Option<E>> {
    /// Produces the latest event, from its own step on. It inhibits until the first.
    pub fn hold(self) -> Wire<A, E> {
        self.stage("hold", None, |latest, event| {
            *latest = event.or(latest.take());
            latest.clone().map_or_else(|| inhibit("there has been no event"), Ok)
        })
    }

    /// Like [`hold`](Self::hold), and produces `start` until the first event.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut score = Wire::identity().sum().hold_or(0);
    /// assert_eq!(score.step(0.1, &None)?, Ok(0));
    /// assert_eq!(score.step(0.1, &Some(50))?, Ok(50));
    /// assert_eq!(score.step(0.1, &None)?, Ok(50));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn hold_or(self, start: E) -> Wire<A, E> {
        self.stage("hold_or", start, |latest, event| {
            if let Some(event) = event {
                *latest = event;
            }
            Ok(latest.clone())
        })
    }

    /// Like [`hold`](Self::hold), and inhibits again once the latest event is `seconds` old.
    #[track_caller]
    pub fn hold_for(self, seconds: f32) -> Wire<A, E> {
        Wire::timed("hold_for", seconds, |life| {
            let state = (None, Seconds::ZERO, life);
            self.timed_stage("hold_for", state, |(latest, age, life), event, step, _| {
                match event {
                    Some(_) => (*latest, *age) = (event, Seconds::ZERO),
                    None => *age += step.moment.length,
                }
                latest.take_if(|_| age >= life);
                latest.clone().map_or_else(|| inhibit("there is no recent event"), Ok)
            })
        })
    }
}
