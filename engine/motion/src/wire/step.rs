//! What a wire is told in a step, and the ways in which a step ends without a value.

use std::any::Any;
use std::cell::Cell;

use flipstage_core::Error;
use flipstage_core::ecs::{Entity, World};
use flipstage_core::state::State;
use flipstage_core::time::Seconds;

use super::Inhibited;
use super::mail::Post;

/// One step, as one wire sees it. It is two words, since it is passed down through every wire.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub moment: &'a Moment<'a>,
    /// How many wires enclose this one.
    pub depth: u32,
}

/// The part of a step that few wires change for those within them.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub length: Seconds,
    /// `length`, for arithmetic on signals.
    pub seconds: f32,
    pub world: Option<&'a World>,
    pub entity: Option<Entity>,
    pub seeds: &'a Seeds,
    /// Only a wire in a game has one.
    pub post: Option<&'a Post>,
    /// Why the wire that was stepped last gave no value, until the one around it takes that.
    pub halt: &'a Cell<Option<Halt>>,
}

impl Step<'_> {
    /// Puts the value in `out`, or else halts.
    #[inline(always)]
    pub fn give<T>(self, result: Result<T, Halt>, out: &mut Option<T>) {
        match result {
            Ok(value) => *out = Some(value),
            Err(halt) => self.halt(halt),
        }
    }

    /// Notes why a wire has no value.
    #[cold]
    #[inline]
    pub fn halt(self, halt: Halt) {
        self.moment.halt.set(Some(halt));
    }

    #[cold]
    #[inline]
    pub fn take_halt(self) -> Halt {
        self.moment.halt.take().expect("a wire without a value leaves the cause")
    }

    /// Calls `run` with this step at another length.
    #[inline]
    pub fn lasting<R>(self, length: Seconds, run: impl FnOnce(Step<'_>) -> R) -> R {
        run(Step { moment: &self.moment.lasting(length), ..self })
    }
}

impl Moment<'_> {
    #[inline]
    fn lasting(&self, length: Seconds) -> Self {
        Self { length, seconds: length.as_f32(), ..*self }
    }
}

/// Where the random wires that start in this step get their seeds.
pub struct Seeds {
    pub origin: Origin,
    /// How many seeds have been handed out.
    pub drawn: Cell<u64>,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Given(u64),
    /// The world's seed and tick, for a wire that is stepped alone.
    World,
    /// The game, with a name for what the wire drives.
    Game(&'static str),
}

impl Seeds {
    #[inline]
    pub fn new(origin: Origin) -> Self {
        Self { origin, drawn: Cell::new(0) }
    }
}

/// Why a step gave no value.
pub enum Halt {
    Inhibited(Inhibited),
    Failed(Error),
    /// A `Switch` of the wire's own types. `Wire::run` carries it out, so no other wire meets it.
    Switch(Box<dyn Any>),
}

#[inline]
pub fn inhibit<T>(reason: &'static str) -> Result<T, Halt> {
    Err(Halt::Inhibited(Inhibited::new(reason)))
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Tells a failure, which ends the whole step, from an inhibition, which other wires outlast.
#[inline]
pub fn outcome<T>(result: Result<T, Halt>) -> Result<Result<T, Inhibited>, Error> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Inhibited(reason)) => Ok(Err(reason)),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::Switch(_)) => unreachable!("a wire carries out its own switches"),
    }
}

impl From<Inhibited> for Halt {
    fn from(reason: Inhibited) -> Self {
        Self::Inhibited(reason)
    }
}

/// The time of the steps that a wire missed for lack of input.
#[derive(State, Clone)]
pub struct Backlog(Seconds);

impl Backlog {
    pub const EMPTY: Self = Self(Seconds::ZERO);

    pub fn save(&mut self, step: Step<'_>) {
        self.0 += step.moment.length;
    }

    /// Calls `run` with the step, lengthened by what was saved.
    #[inline]
    pub fn spend<R>(&mut self, step: Step<'_>, run: impl FnOnce(Step<'_>) -> R) -> R {
        let longer;
        let moment = if self.0.is_zero() {
            step.moment
        } else {
            longer = self.take(step);
            &longer
        };
        run(Step { moment, ..step })
    }

    #[cold]
    fn take<'a>(&mut self, step: Step<'a>) -> Moment<'a> {
        self.save(step);
        step.moment.lasting(std::mem::replace(self, Self::EMPTY).0)
    }
}
