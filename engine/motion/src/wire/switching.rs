//! Wires that are replaced, chosen or multiplied by events.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::panic::Location;

use flipstage_core::time::Seconds;

use super::sequel::{Switch, Time};
use super::step::outcome;
use super::values::Shared;
use super::{Signal, Wire};

/// Switching.
impl<A: 'static, B: 'static> Wire<A, B> {
    /// Acts as this wire until `choose` finds a successor in one of its values. That one answers in
    /// the same step, with its time at zero, and stays for good.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut gauge = Wire::time().switch(|&level| (level > 1.0).then(|| Wire::constant(1.0)));
    /// assert_eq!(gauge.step(0.75, &())?, Ok(0.75));
    /// assert_eq!(gauge.step(0.75, &())?, Ok(1.0));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    #[track_caller]
    pub fn switch(self, choose: impl Fn(&B) -> Option<Self> + Send + Sync + 'static) -> Self {
        let (parts, origin) = (self.outline.clone(), Location::caller());
        let state = (self, Shared::new(choose));
        Self::around("switch", parts, state, move |(wire, choose), step, input| {
            let value = wire.run(step, input)?;
            match choose(&value) {
                Some(next) => Switch { next, time: Time::Spent, origin }.request(),
                None => Ok(value),
            }
        })
    }

    /// Like [`switch`](Self::switch), a step later: this wire's value is still produced, and the
    /// successor gets all of the next step.
    #[track_caller]
    pub fn switch_later(self, choose: impl Fn(&B) -> Option<Self> + Send + Sync + 'static) -> Self {
        let (parts, origin) = (self.outline.clone(), Location::caller());
        let state = (self, None, Shared::new(choose));
        Self::around("switch_later", parts, state, move |(wire, chosen, choose), step, input| {
            if let Some(next) = Option::take(chosen) {
                return Switch { next, time: Time::Unspent, origin }.request();
            }
            let value = wire.run(step, input)?;
            *chosen = choose(&value);
            Ok(value)
        })
    }

    /// Acts as this wire, and from each event on as a new one that is made from the event. The new
    /// wire gets the event's step in place of the old.
    pub fn switch_on<E: 'static>(
        self,
        mut events: Wire<A, Option<E>>,
        make: impl Fn(E) -> Self + Send + Sync + 'static,
    ) -> Self {
        events.outline = self.outline.and(&events.outline);
        let state = (self, Shared::new(make));
        events.timed_stage("switch_on", state, |(wire, make), event, step, input| {
            if let Some(event) = event {
                *wire = make(event).admit(step)?;
            }
            wire.run(step, input)
        })
    }
}

/// Wires that events start. Each gets the same input as the wire of events.
impl<A: 'static, E: 'static> Wire<A, Option<E>> {
    /// Acts as the wire of the present mode, which is `first` and then the latest event.
    ///
    /// A mode's wire is made when the mode is first entered. While another mode is on, it is frozen
    /// and no time passes for it. The step of an event goes to the mode that it enters.
    pub fn modes<B: 'static>(
        self,
        first: E,
        make: impl Fn(&E) -> Wire<A, B> + Send + Sync + 'static,
    ) -> Wire<A, B>
    where
        E: Signal + Ord,
    {
        let state = (first, BTreeMap::new(), Shared::new(make));
        self.timed_stage("modes", state, |(mode, wires, make), event, step, input| {
            if let Some(event) = event {
                *mode = event;
            }
            let wire = match wires.entry(mode.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(make(mode).admit(step)?),
            };
            wire.run(step, input)
        })
    }

    /// A changing set of wires, with a new member for each event. It produces the values of its
    /// members, oldest first, and drops each as it inhibits.
    ///
    /// A member first answers in the step of its event, with its time at zero.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut ages = Wire::constant(()).periodic(1.0).spawn(|()| Wire::time().lasting(2.0));
    /// assert_eq!(ages.step(0.0, &())?, Ok(vec![0.0]));
    /// assert_eq!(ages.step(1.5, &())?, Ok(vec![1.5, 0.0]));
    /// assert_eq!(ages.step(0.5, &())?, Ok(vec![0.5, 0.0]));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn spawn<B: 'static>(
        self,
        make: impl Fn(E) -> Wire<A, B> + Send + Sync + 'static,
    ) -> Wire<A, Vec<B>> {
        let state = (Vec::<Wire<A, B>>::new(), Shared::new(make));
        self.timed_stage("spawn", state, |(members, make), event, step, input| {
            let (mut values, mut failure) = (Vec::with_capacity(members.len() + 1), None);
            members.retain_mut(|member| match outcome(member.run(step, input)) {
                Ok(answer) => answer.map(|value| values.push(value)).is_ok(),
                Err(error) => {
                    failure.get_or_insert(error);
                    true
                }
            });
            failure.map_or(Ok(()), Err)?;
            if let Some(event) = event {
                let mut member = make(event).admit(step)?;
                let answer = step.lasting(Seconds::ZERO, |step| member.run(step, input));
                if let Ok(value) = outcome(answer)? {
                    values.push(value);
                    members.push(member);
                }
            }
            Ok(values)
        })
    }
}
