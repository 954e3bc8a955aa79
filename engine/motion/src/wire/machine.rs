//! The wire itself: a state and a rule for one step, behind a type that names only input and output.

use std::any::Any;
use std::cell::Cell;
use std::fmt;
use std::panic::Location;

use flipstage_core::ecs::World;
use flipstage_core::state::{State, Value, Visitor};
use flipstage_core::time::Seconds;
use flipstage_core::{Error, ErrorKind};

use super::sequel::Sequel;
use super::step::{Backlog, Halt, Moment, Origin, Seeds, Step, inhibit, outcome};
use super::values::{Members, Shared, Together};
use super::{Inhibited, Signal};

/// How deep wires may lie within each other. Stepping, cloning and dropping recurse that far.
const DEEPEST: u32 = 500;

/// A signal function: given a step of time and an `A`, it produces a `B` or is [`Inhibited`].
///
/// Its associated functions make wires, and each of its methods puts one more stage behind a wire.
/// While a wire inhibits, the stages behind it inhibit too and keep their state. They get the time
/// that they missed with their next value.
///
/// A wire holds its running state, so a clone goes on exactly as the original does. In a game, a
/// `Wire<(), T>` is a component that [drives](super::drive) the `T` beside it.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut light = Wire::constant("red").lasting(2.0).then(Wire::constant("green"));
/// assert_eq!(light.step(1.5, &())?, Ok("red"));
/// assert_eq!(light.step(0.5, &())?, Ok("green"));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[must_use = "a wire does nothing until it is stepped or added to a game"]
pub struct Wire<A, B> {
    /// Of a sequence, that of the running stage.
    pub(super) logic: Stage<A, B>,
    pub(super) sequel: Option<Box<Sequel<A, B>>>,
    pub(super) outline: Outline,
}

impl<A: 'static, B: 'static> Wire<A, B> {
    /// Lets `seconds` pass, and gives the wire's answer to `input`.
    ///
    /// The step counts as the fraction that it stands for, so 60 steps of `1.0 / 60.0` are exactly
    /// one second.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite, the wire was built with a bad argument, it switches
    /// without end, or it needs a world.
    #[inline]
    pub fn step(&mut self, seconds: f32, input: &A) -> Result<Result<B, Inhibited>, Error> {
        self.step_alone(None, seconds, input)
    }

    /// Like [`step`](Self::step), for a wire that reads the world or draws from its seed.
    ///
    /// # Errors
    /// As for `step`, and if a resource that it reads is missing.
    pub fn step_in(
        &mut self,
        world: &World,
        seconds: f32,
        input: &A,
    ) -> Result<Result<B, Inhibited>, Error> {
        self.step_alone(Some(world), seconds, input)
    }

    #[inline]
    fn step_alone(
        &mut self,
        world: Option<&World>,
        seconds: f32,
        input: &A,
    ) -> Result<Result<B, Inhibited>, Error> {
        let length = Seconds::try_new(seconds).ok_or_else(|| bad_length("a step", seconds))?;
        let seeds = &Seeds::new(Origin::World);
        let halt = &Cell::new(None);
        let moment = &Moment { length, seconds, world, entity: None, seeds, post: None, halt };
        outcome(self.run(Step { moment, depth: 0 }, input))
    }

    /// One step of a wire within another.
    #[inline(always)]
    pub(super) fn run(&mut self, step: Step<'_>, input: &A) -> Result<B, Halt> {
        let mut out = None;
        self.answer(step, input, &mut out);
        out.ok_or_else(|| step.take_halt())
    }

    /// Like `run`, for a wire that passes the value on as it is. See [`Logic::step`].
    #[inline(always)]
    pub(super) fn answer(&mut self, step: Step<'_>, input: &A, out: &mut Option<B>) {
        self.logic.step(Step { depth: step.depth + 1, ..step }, input, out);
        if out.is_none() {
            self.settle(step, input, out);
        }
    }

    /// Checks a wire that was made in mid-step, before it is put at the place of `step`.
    pub(super) fn admit(self, step: Step<'_>) -> Result<Self, Error> {
        if step.depth + self.outline.depth > DEEPEST { Err(too_deep()) } else { Ok(self) }
    }

    /// A wire that follows `rule`. `parts` is the outline of the wires within `state`.
    ///
    /// A rule captures nothing that matters to its result. All of that is in `state`, for the hash.
    pub(super) fn build<S: Signal>(
        name: &'static str,
        parts: Outline,
        state: S,
        rule: impl Fn(&mut S, Step<'_>, &A) -> Result<B, Halt> + Copy + Send + Sync + 'static,
    ) -> Self {
        Self::build_into(name, parts, state, move |state, step, input, out| {
            step.give(rule(state, step, input), out);
        })
    }

    /// Like `build`, for a rule that answers as [`Logic::step`] does.
    pub(super) fn build_into<S: Signal>(
        name: &'static str,
        parts: Outline,
        state: S,
        rule: impl Fn(&mut S, Step<'_>, &A, &mut Option<B>) + Copy + Send + Sync + 'static,
    ) -> Self {
        Self::enclose(parts, Box::new(Machine { name, state, rule }), None)
    }

    /// Like `build`, for a state that is a tuple with wires in it.
    pub(super) fn around<S: Members>(
        name: &'static str,
        parts: Outline,
        state: S,
        rule: impl Fn(&mut S, Step<'_>, &A) -> Result<B, Halt> + Copy + Send + Sync + 'static,
    ) -> Self {
        Self::build_into(name, parts, Together(state), move |state, step, input, out| {
            step.give(rule(&mut state.0, step, input), out);
        })
    }

    pub(super) fn enclose(
        parts: Outline,
        logic: Stage<A, B>,
        sequel: Option<Sequel<A, B>>,
    ) -> Self {
        match parts {
            Outline { flaw: Some(flaw), .. } => Self::flawed(flaw),
            Outline { depth: DEEPEST.., .. } => Self::flawed(too_deep()),
            Outline { depth, flaw } => {
                let outline = Outline { depth: depth + 1, flaw };
                Self { logic, sequel: sequel.map(Box::new), outline }
            }
        }
    }

    /// A wire that fails whenever it is stepped. So does any wire that is built from it.
    pub(super) fn flawed(flaw: Error) -> Self {
        let logic = Box::new(Flawed(Shared::new(flaw.clone())));
        Self { logic, sequel: None, outline: Outline { depth: 1, flaw: Some(flaw) } }
    }

    /// Builds a wire from the duration that was given to `method`, unless that is refused.
    #[track_caller]
    pub(super) fn timed(method: &str, seconds: f32, build: impl FnOnce(Seconds) -> Self) -> Self {
        match Seconds::try_new(seconds) {
            Some(duration) => build(duration),
            None => Self::flawed(refuse(method, bad_length("the duration", seconds))),
        }
    }

    /// Like `timed`, for a period.
    #[track_caller]
    pub(super) fn pulsed(method: &str, period: f32, build: impl FnOnce(Seconds) -> Self) -> Self {
        match Seconds::try_new(period) {
            Some(period) if !period.is_zero() => build(period),
            _ => Self::flawed(refuse(method, bad_period(period))),
        }
    }

    /// Puts a stage that ignores time behind this wire.
    pub(super) fn stage<S: Signal, C: 'static>(
        self,
        name: &'static str,
        state: S,
        rule: impl Fn(&mut S, B) -> Result<C, Halt> + Copy + Send + Sync + 'static,
    ) -> Wire<A, C> {
        Wire::around(
            name,
            self.outline.clone(),
            (self, state),
            move |(wire, state), step, input| rule(state, wire.run(step, input)?),
        )
    }

    /// Puts a stage behind this wire that saves up the time for which the wire inhibits.
    pub(super) fn timed_stage<S: Signal, C: 'static>(
        self,
        name: &'static str,
        state: S,
        rule: impl Fn(&mut S, B, Step<'_>, &A) -> Result<C, Halt> + Copy + Send + Sync + 'static,
    ) -> Wire<A, C> {
        let (parts, state) = (self.outline.clone(), (self, Backlog::EMPTY, state));
        Wire::around(name, parts, state, move |(wire, backlog, state), step, input| {
            match wire.run(step, input) {
                Ok(value) => backlog.spend(step, |step| rule(state, value, step, input)),
                Err(halt) => {
                    backlog.save(step);
                    Err(halt)
                }
            }
        })
    }

    /// Moves the wire out, and leaves one that inhibits. It allocates nothing.
    pub(super) fn vacate(&mut self) -> Self {
        let vacant = Self { logic: Box::new(Vacant), sequel: None, outline: Outline::default() };
        std::mem::replace(self, vacant)
    }
}

impl<A: 'static, B: 'static> Clone for Wire<A, B> {
    fn clone(&self) -> Self {
        let (logic, sequel) = (self.logic.clone(), self.sequel.clone());
        Self { logic, sequel, outline: self.outline.clone() }
    }

    /// It allocates only for the stages that are of another kind than those of `source`.
    fn clone_from(&mut self, source: &Self) {
        match (&mut self.sequel, &source.sequel) {
            (own, None) => *own = None,
            (own, Some(new)) => {
                if !own.as_mut().is_some_and(|own| own.copy(&mut self.logic, new)) {
                    own.insert(new.clone()).copy(&mut self.logic, new);
                }
            }
        }
        copy_stage(&mut self.logic, &source.logic);
        self.outline.clone_from(&source.outline);
    }
}

impl<A: 'static, B: 'static> State for Wire<A, B> {
    fn visit(&self, visitor: &mut Visitor) {
        match &self.sequel {
            Some(sequel) => sequel.visit(&self.logic, visitor),
            None => self.logic.visit(visitor),
        }
    }
}

/// Its stages and their state, as in a dump.
impl<A: 'static, B: 'static> fmt::Debug for Wire<A, B> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Value::of(self), out)
    }
}

/// What is known of a wire without stepping it.
#[derive(Clone, Default)]
pub struct Outline {
    pub depth: u32,
    /// The first bad argument within it. Passing it up makes the first step fail, and not some
    /// later one that reaches the stage.
    pub flaw: Option<Error>,
}

impl Outline {
    /// The outline of two wires side by side.
    pub fn and(&self, other: &Self) -> Self {
        let flaw = self.flaw.as_ref().or(other.flaw.as_ref()).cloned();
        Self { depth: self.depth.max(other.depth), flaw }
    }
}

pub(super) trait Logic<A, B>: Any + State + Send + Sync {
    /// Puts its value in `out`, which is empty, or else gives the cause to [`Step::halt`].
    ///
    /// So a value is written once, however many stages pass it on. Copying it at each would make wide
    /// loads wait on narrow stores, which doubles a step's time.
    fn step(&mut self, step: Step<'_>, input: &A, out: &mut Option<B>);
    fn duplicate(&self) -> Stage<A, B>;

    /// Becomes a copy of `other` in place, if that is of the same kind, and returns whether it did.
    fn copy(&mut self, _other: &dyn Any) -> bool {
        false
    }
}

pub(super) type Stage<A, B> = Box<dyn Logic<A, B>>;

impl<A: 'static, B: 'static> Clone for Stage<A, B> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// Makes `stage` a copy of `source`, in place as far as the two are of the same kinds.
pub(super) fn copy_stage<A: 'static, B: 'static>(stage: &mut Stage<A, B>, source: &Stage<A, B>) {
    if !stage.copy(&**source) {
        *stage = source.clone();
        // This tells the sequences within it to keep their stages for the next time.
        stage.copy(&**source);
    }
}

#[derive(Clone)]
struct Machine<S, R> {
    name: &'static str,
    state: S,
    rule: R,
}

impl<A, B, S: Signal, R> Logic<A, B> for Machine<S, R>
where
    R: Fn(&mut S, Step<'_>, &A, &mut Option<B>) + Copy + Send + Sync + 'static,
{
    fn step(&mut self, step: Step<'_>, input: &A, out: &mut Option<B>) {
        (self.rule)(&mut self.state, step, input, out);
    }

    fn copy(&mut self, other: &dyn Any) -> bool {
        let Some(Self { name, state, rule }) = other.downcast_ref() else { return false };
        (self.name, self.rule) = (name, *rule);
        self.state.clone_from(state);
        true
    }

    fn duplicate(&self) -> Stage<A, B> {
        Box::new(self.clone())
    }
}

impl<S: State, R> State for Machine<S, R> {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.variant(self.name, |data| self.state.visit(data));
    }
}

#[derive(State, Clone)]
struct Flawed(Shared<Error>);

impl<A, B> Logic<A, B> for Flawed {
    fn step(&mut self, step: Step<'_>, _: &A, _: &mut Option<B>) {
        step.halt(Halt::Failed(Error::clone(&self.0)));
    }

    fn duplicate(&self) -> Stage<A, B> {
        Box::new(self.clone())
    }
}

#[derive(State)]
struct Vacant;

impl<A, B> Logic<A, B> for Vacant {
    fn step(&mut self, step: Step<'_>, _: &A, out: &mut Option<B>) {
        step.give(inhibit("an earlier step panicked"), out);
    }

    fn duplicate(&self) -> Stage<A, B> {
        Box::new(Self)
    }
}

/// The fault, with the user's call of `method` before it.
#[track_caller]
pub(super) fn refuse(method: &str, fault: Error) -> Error {
    fault.within(format_args!("`{method}` at {}", Location::caller()))
}

#[cold]
fn bad_length(what: &str, seconds: f32) -> Error {
    Error::invalid(format!("{what} must be finite, and zero or more, but is {seconds} seconds"))
}

fn bad_period(period: f32) -> Error {
    Error::invalid(format!("the period must be finite and more than zero, but is {period} seconds"))
}

fn too_deep() -> Error {
    let message = format!(
        "wires lie more than {DEEPEST} deep within each other: if a wire switches to itself, \
         make that its last stage, with nothing chained behind it"
    );
    Error::new(ErrorKind::Runaway, message)
}
