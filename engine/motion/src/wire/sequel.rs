//! What takes over when a wire's logic halts: a successor, the next stage, or a new round.
//!
//! None of it is looked at in a step that gives a value, so `then` and `forever` cost nothing there.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::Location;
use std::sync::Arc;

use flipstage_core::state::{State, Visitor};
use flipstage_core::time::Seconds;
use flipstage_core::{Error, ErrorKind};

use super::Wire;
use super::machine::{Logic, Stage, copy_stage};
use super::step::{Halt, Step};

/// How often one wire may be replaced within a step.
const MOST_SWITCHES: u32 = 10_000;

/// The rest of a sequence. It is flat, so its length costs no stack.
pub(super) struct Sequel<A, B> {
    /// The stages to come, and then any finished ones that are kept.
    stages: VecDeque<Stage<A, B>>,
    /// How many are to come.
    waiting: usize,
    /// Whether finished stages are kept for their memory, as where they will be started afresh. Any
    /// other sequel ends with its last stage, so that recursion does not nest.
    is_kept: bool,
    /// The stages as each round begins, and the call of `forever`.
    rounds: Option<(Arc<[Stage<A, B>]>, &'static Location<'static>)>,
}

/// A wire's request to be replaced.
pub(super) struct Switch<A, B> {
    pub next: Wire<A, B>,
    pub time: Time,
    /// The user's call that led to it.
    pub origin: &'static Location<'static>,
}

/// Whether the wire that switches has used the step's time. No time is ever counted twice.
#[derive(PartialEq)]
pub(super) enum Time {
    Spent,
    Unspent,
}

impl<A: 'static, B: 'static> Switch<A, B> {
    pub fn request(self) -> Result<B, Halt> {
        Err(Halt::Switch(Box::new(self)))
    }
}

impl<A: 'static, B: 'static> Sequel<A, B> {
    /// The first of the stages, and the others as its sequel.
    pub fn once(mut stages: VecDeque<Stage<A, B>>) -> (Stage<A, B>, Self) {
        let first = stages.pop_front().expect("a sequence has a stage");
        (first, Self { waiting: stages.len(), stages, is_kept: false, rounds: None })
    }

    /// Like `once`, for stages that start afresh after the last.
    pub fn forever(
        fresh: Arc<[Stage<A, B>]>,
        origin: &'static Location<'static>,
    ) -> (Stage<A, B>, Self) {
        let (mut first, sequel) = Self::once(fresh.iter().cloned().collect());
        let mut sequel = Self { is_kept: true, rounds: Some((fresh, origin)), ..sequel };
        sequel.restart(&mut first);
        (first, sequel)
    }

    /// Becomes a copy in place, if it has as many stages, and returns whether it did.
    pub fn copy(&mut self, running: &mut Stage<A, B>, source: &Self) -> bool {
        if self.stages.len() != source.stages.len() {
            return false;
        }
        self.is_kept = true;
        while self.waiting != source.waiting {
            self.turn(running);
        }
        self.stages.iter_mut().zip(&source.stages).for_each(|(own, new)| copy_stage(own, new));
        self.rounds.clone_from(&source.rounds);
        true
    }

    /// Finished stages are no part of the state, whether they are kept or not.
    pub fn visit(&self, running: &Stage<A, B>, visitor: &mut Visitor) {
        let stages = [running].into_iter().chain(self.stages.iter().take(self.waiting));
        let Some((fresh, _)) = &self.rounds else { return visit_stages(stages, visitor) };
        visitor.variant("forever", |data| {
            data.list(|pair| {
                visit_stages(stages, pair);
                visit_stages(fresh.iter(), pair);
            });
        });
    }

    /// Puts the next stage in the running one's place. After the last comes the first that was kept.
    fn turn(&mut self, running: &mut Stage<A, B>) {
        let next = self.stages.pop_front().expect("there is another stage");
        let finished = std::mem::replace(running, next);
        if self.is_kept {
            self.stages.push_back(finished);
        }
        self.waiting = self.waiting.checked_sub(1).unwrap_or(self.stages.len());
    }

    /// Begins a round, if it has rounds, and gives the call of `forever`.
    fn restart(&mut self, running: &mut Stage<A, B>) -> Option<&'static Location<'static>> {
        let origin = self.rounds.as_ref()?.1;
        while self.waiting != self.stages.len() {
            self.turn(running);
        }
        let stages = [running].into_iter().chain(&mut self.stages);
        stages.zip(&*self.rounds.as_ref()?.0).for_each(|(own, fresh)| copy_stage(own, fresh));
        Some(origin)
    }
}

impl<A: 'static, B: 'static> Clone for Sequel<A, B> {
    fn clone(&self) -> Self {
        Self { stages: self.stages.clone(), rounds: self.rounds.clone(), ..*self }
    }
}

impl<A: 'static, B: 'static> Wire<A, B> {
    /// After the logic has halted: lets others take over, until one answers or none is left. It
    /// loops, so switches cost no stack.
    #[cold]
    pub(super) fn settle(&mut self, step: Step<'_>, input: &A, out: &mut Option<B>) {
        let (mut is_spent, mut culprit) = (false, None);
        // Of the whole wire, and of its running stage.
        let mut switches = [0; 2];
        while out.is_none() {
            match (step.take_halt(), &mut self.sequel) {
                (Halt::Switch(switch), sequel) => {
                    let Switch { next, time, origin } = *switch.downcast().expect("it is its own");
                    switches[usize::from(sequel.is_some())] += 1;
                    (is_spent, culprit) = (is_spent || time == Time::Spent, Some(origin));
                    match Self::admit(next, step) {
                        Ok(next) if sequel.is_some() => self.logic = next.into_stage(),
                        Ok(next) => *self = next,
                        Err(error) => return step.halt(self.fail(error, culprit)),
                    }
                }
                (Halt::Inhibited(_), Some(sequel)) if sequel.waiting > 0 => {
                    sequel.turn(&mut self.logic);
                    if sequel.stages.is_empty() {
                        self.sequel = None;
                    }
                    (is_spent, switches[1]) = (true, 0);
                }
                (Halt::Inhibited(_), Some(sequel)) if sequel.rounds.is_some() => {
                    (is_spent, culprit) = (true, sequel.restart(&mut self.logic));
                    switches = [switches[0] + 1, 0];
                }
                (halt, _) => return step.halt(halt),
            }
            if switches.iter().any(|count| *count > MOST_SWITCHES) {
                return step.halt(self.fail(restless(), culprit));
            }
            let length = if is_spent { Seconds::ZERO } else { step.moment.length };
            let inner = Step { depth: step.depth + 1, ..step };
            inner.lasting(length, |step| self.logic.step(step, input, out));
        }
    }

    /// The stages of a sequence that runs once, or else the wire alone.
    pub(super) fn into_stages(self) -> VecDeque<Stage<A, B>> {
        match self.sequel {
            Some(sequel) if sequel.rounds.is_none() => {
                let Sequel { mut stages, waiting, .. } = *sequel;
                stages.truncate(waiting);
                stages.push_front(self.logic);
                stages
            }
            sequel => [Self { sequel, ..self }.into_stage()].into(),
        }
    }

    /// Whether `into_stages` takes it apart.
    pub(super) fn is_sequence(&self) -> bool {
        self.sequel.as_ref().is_some_and(|sequel| sequel.rounds.is_none())
    }

    fn into_stage(self) -> Stage<A, B> {
        if self.sequel.is_some() { Box::new(Nested(self)) } else { self.logic }
    }

    /// A wire that has asked to be replaced cannot go on, so the error takes its place.
    fn fail(&mut self, error: Error, culprit: Option<&Location<'_>>) -> Halt {
        let error = match culprit {
            Some(culprit) => error.within(format_args!("the switch at {culprit}")),
            None => error,
        };
        *self = Self::flawed(error.clone());
        error.into()
    }
}

/// A wire that has a sequel, as one stage of another.
struct Nested<A, B>(Wire<A, B>);

impl<A: 'static, B: 'static> Logic<A, B> for Nested<A, B> {
    fn step(&mut self, step: Step<'_>, input: &A, out: &mut Option<B>) {
        self.0.answer(step, input, out);
    }

    fn duplicate(&self) -> Stage<A, B> {
        Box::new(Self(self.0.clone()))
    }

    fn copy(&mut self, other: &dyn Any) -> bool {
        other.downcast_ref().map(|Self(other)| self.0.clone_from(other)).is_some()
    }
}

impl<A: 'static, B: 'static> State for Nested<A, B> {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}

fn visit_stages<'a, A: 'static, B: 'static>(
    mut stages: impl Iterator<Item = &'a Stage<A, B>> + Clone,
    visitor: &mut Visitor,
) {
    let is_sequence = stages.clone().nth(1).is_some();
    let mut each = |items: &mut Visitor| stages.by_ref().for_each(|stage| stage.visit(items));
    if is_sequence { visitor.variant("then", |data| data.list(each)) } else { each(visitor) }
}

#[cold]
fn restless() -> Error {
    let message = format!(
        "a wire switched {MOST_SWITCHES} times in one step and never settled: \
         let one wire of the loop produce at its first instant"
    );
    Error::new(ErrorKind::Runaway, message)
}
