//! The simplest wires, and joining wires end to end and side by side.

use super::machine::Outline;
use super::step::{Halt, inhibit, outcome};
use super::values::Shared;
use super::{Inhibited, Signal, Wire};

impl<A: Clone + 'static> Wire<A, A> {
    /// Produces its input. A chain that works on the input starts with this.
    pub fn identity() -> Self {
        Self::build("identity", Outline::default(), (), |(), _, input| Ok(input.clone()))
    }
}

/// Making and joining wires.
impl<A: 'static, B: 'static> Wire<A, B> {
    /// Produces a function of its input.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut speed = Wire::new(|velocity: &Vec2| velocity.length());
    /// assert_eq!(speed.step(0.1, &vec2(3.0, 4.0))?, Ok(5.0));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn new(function: impl Fn(&A) -> B + Send + Sync + 'static) -> Self {
        Self::build("new", Outline::default(), Shared::new(function), |function, _, input| {
            Ok(function(input))
        })
    }

    /// Always produces `value`.
    pub fn constant(value: B) -> Self
    where
        B: Signal,
    {
        Self::build("constant", Outline::default(), value, |value, _, _| Ok(value.clone()))
    }

    /// Always inhibits, with this reason.
    pub fn inhibit(reason: &'static str) -> Self {
        Self::build("inhibit", Outline::default(), reason, |reason, _, _| inhibit(reason))
    }

    /// Applies a function to each value.
    pub fn map<C: 'static>(self, function: impl Fn(B) -> C + Send + Sync + 'static) -> Wire<A, C> {
        self.stage("map", Shared::new(function), |function, value| Ok(function(value)))
    }

    /// Like [`map`](Self::map), with a state that the function may change. A wire's closures cannot
    /// change what they capture, since snapshots would miss that.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut record = Wire::identity().scan(0, |best: &mut u32, score| {
    ///     *best = u32::max(*best, score);
    ///     *best
    /// });
    /// assert_eq!(record.step(0.1, &7)?, Ok(7));
    /// assert_eq!(record.step(0.1, &3)?, Ok(7));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn scan<S: Signal, C: 'static>(
        self,
        start: S,
        function: impl Fn(&mut S, B) -> C + Send + Sync + 'static,
    ) -> Wire<A, C> {
        self.stage("scan", (start, Shared::new(function)), |(state, function), value| {
            Ok(function(state, value))
        })
    }

    /// Feeds each value to `next`.
    pub fn pipe<C: 'static>(mut self, next: Wire<B, C>) -> Wire<A, C> {
        self.outline = self.outline.and(&next.outline);
        self.timed_stage("pipe", next, |next, value, step, _| next.run(step, &value))
    }

    /// Feeds the input to both wires, and pairs their values. It inhibits if either does, but both
    /// are always stepped.
    pub fn zip<C: 'static>(self, other: Wire<A, C>) -> Wire<A, (B, C)> {
        self.join("zip", other, (), |(), ours, theirs| Ok((ours?, theirs?)))
    }

    /// Like [`zip`](Self::zip), and combines the two values.
    pub fn zip_with<C: 'static, D: 'static>(
        self,
        other: Wire<A, C>,
        combine: impl Fn(B, C) -> D + Send + Sync + 'static,
    ) -> Wire<A, D> {
        self.join("zip_with", other, Shared::new(combine), |combine, ours, theirs| {
            Ok(combine(ours?, theirs?))
        })
    }

    /// Produces this wire's value, or while it inhibits, the answer of `other`. Both are always
    /// stepped.
    pub fn or(self, other: Self) -> Self {
        self.join("or", other, (), |(), ours, theirs| Ok(ours.or(theirs)?))
    }

    /// Takes a pair, and feeds its first half to this wire and its second to `other`. It inhibits if
    /// either does, but both are always stepped.
    pub fn beside<C: 'static, D: 'static>(self, other: Wire<C, D>) -> Wire<(A, C), (B, D)> {
        let parts = self.outline.and(&other.outline);
        Wire::around("beside", parts, (self, other), |(ours, theirs), step, (first, second)| {
            let first = outcome(ours.run(step, first))?;
            let second = outcome(theirs.run(step, second))?;
            Ok((first?, second?))
        })
    }

    /// Works on the first half of a pair, and passes the second through.
    pub fn first<C: Clone + 'static>(self) -> Wire<(A, C), (B, C)> {
        self.beside(Wire::identity())
    }

    /// Works on the second half of a pair, and passes the first through.
    pub fn second<C: Clone + 'static>(self) -> Wire<(C, A), (C, B)> {
        Wire::identity().beside(self)
    }

    /// Produces the value before this one, and `start` at first.
    pub fn delay(self, start: B) -> Self
    where
        B: Signal,
    {
        self.stage("delay", start, |kept, value| Ok(std::mem::replace(kept, value)))
    }

    /// Gives this reason whenever the wire inhibits.
    pub fn because(self, reason: &'static str) -> Self {
        self.outcome().stage("because", reason, |reason, value| value.or_else(|_| inhibit(reason)))
    }

    /// Never inhibits: it produces this wire's value, or the reason that there is none.
    pub fn outcome(self) -> Wire<A, Result<B, Inhibited>> {
        Wire::build("outcome", self.outline.clone(), self, |wire, step, input| {
            Ok(outcome(wire.run(step, input))?)
        })
    }

    /// Steps both wires with the same input, and gives their answers to `rule`.
    pub(super) fn join<S: Signal, C: 'static, D: 'static, R>(
        self,
        name: &'static str,
        other: Wire<A, C>,
        state: S,
        rule: R,
    ) -> Wire<A, D>
    where
        R: Fn(&mut S, Result<B, Inhibited>, Result<C, Inhibited>) -> Result<D, Halt>,
        R: Copy + Send + Sync + 'static,
    {
        let parts = self.outline.and(&other.outline);
        Wire::around(
            name,
            parts,
            (self, other, state),
            move |(ours, theirs, state), step, input| {
                let ours = outcome(ours.run(step, input))?;
                rule(state, ours, outcome(theirs.run(step, input))?)
            },
        )
    }
}

impl<A: Clone + 'static, B: 'static, S: Signal> Wire<(A, S), (B, S)> {
    /// Feeds the second half of the output back as the second half of the next step's input, which
    /// is `start` at first. A step that inhibits leaves it as it was.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let halfway = Wire::new(|&(target, last): &(f32, f32)| (last, (last + target) / 2.0));
    /// let mut follow = halfway.feedback(0.0);
    /// for expected in [0.0, 4.0, 6.0, 7.0] {
    ///     assert_eq!(follow.step(0.1, &8.0)?, Ok(expected));
    /// }
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn feedback(self, start: S) -> Wire<A, B> {
        let parts = self.outline.clone();
        Wire::around("feedback", parts, (self, start), |(wire, kept), step, input: &A| {
            let (value, next) = wire.run(step, &(input.clone(), kept.clone()))?;
            *kept = next;
            Ok(value)
        })
    }
}
