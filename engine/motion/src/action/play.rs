//! Taking one action one tick further.
//!
//! Time is counted in whole units, so that what is left over from one step goes to the next exactly.

use std::sync::Arc;

use flipstage_core::chance::fresh_seed;
use flipstage_core::ecs::{Entity, Name, Rng, World};
use flipstage_core::state::State;
use flipstage_core::time::{Pace, Seconds, Time, UNITS_IN_A_TICK};
use flipstage_core::{Error, ErrorKind};

use super::ease::Easing;
use super::plan::{Plan, Step};
use super::turn::{Bookmark, Errand, Turn};
use super::tween::{Carry, Stride, Tween};

/// The most steps that one action may begin in one tick.
const MOST_STEPS: u32 = 1_000_000;

/// How far a step has come. It is reused from step to step and from lap to lap.
#[derive(State, Clone, Default)]
pub(super) struct Progress {
    phase: Phase,
    /// Units of time, parts of a sequence, or laps.
    done: u64,
    length: u64,
    share: f64,
    origin: [f32; 4],
    parts: Vec<Progress>,
    /// Kept by the action as a whole, and by each `on_child`.
    subject: Option<Box<Subject>>,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Fresh,
    Running,
    Done,
    /// The real progress is being stepped, away from the world.
    Lent,
}

#[derive(State, Clone)]
struct Subject {
    entity: Entity,
    carry: Carry,
    /// A generator for each range of `wait_between`, so that one wait does not shift another's times.
    waits: Vec<([f32; 2], Rng)>,
    /// The tick and the step at which the action is broken off for an errand.
    errand: Option<(u64, u32)>,
}

impl Progress {
    /// Leaves a mark in its place. If that is gone later, the action was stopped or replaced.
    pub fn lend(&mut self) -> Self {
        let progress = std::mem::replace(self, Self { phase: Phase::Lent, ..Self::default() });
        // An action that was copied while it played has only the mark, and starts over.
        if progress.is_lent() { Self::default() } else { progress }
    }

    pub fn is_lent(&self) -> bool {
        self.phase == Phase::Lent
    }

    /// It differs if the action was replaced during an errand, or another world restored.
    pub fn errand(&self) -> Option<(u64, u32)> {
        self.subject.as_ref()?.errand
    }

    fn restart_parts(&mut self, count: usize) {
        if self.parts.len() < count {
            self.parts.resize_with(count, Self::default);
        }
        self.parts[..count].iter_mut().for_each(|part| part.phase = Phase::Fresh);
    }

    /// Keeps the carry for as long as the entity is the same.
    fn take_subject(&mut self, entity: Entity) -> Box<Subject> {
        let kept = self.subject.take().filter(|subject| subject.entity == entity);
        kept.unwrap_or_else(|| {
            Box::new(Subject { entity, carry: Carry::default(), waits: Vec::new(), errand: None })
        })
    }
}

/// Gives the action what is left of its turn on `entity`, and returns whether it has ended. If it
/// leaves an errand in the turn, run that, report on it, and play again.
///
/// It stops early once `is_wanted` fails, which an observer of one of its steps may bring about.
pub(super) fn play(
    world: &mut World,
    entity: Entity,
    (plan, progress): (&Plan, &mut Progress),
    turn: &mut Turn,
    is_wanted: &dyn Fn(&World) -> bool,
) -> Result<bool, Error> {
    let units_in_a_second = f64::from(world.res::<Time>().rate()) * UNITS_IN_A_TICK as f64;
    let subject = progress.take_subject(entity);
    let node = match turn.paces {
        Some((above, pace)) => Actor { subject, above, pace },
        None => Actor::new(world, subject, Pace::above(world, entity))?,
    };
    let waits = node.pace.is_paused() && plan.flaw().is_none() && turn.report.is_none();
    let mut player = Player { world, is_wanted, units_in_a_second, turn, node };
    let manner = Manner { easing: None, backwards: false, speed: 1.0 };
    let outcome = if waits { Ok(false) } else { player.play(plan, progress, manner) };
    let mut node = player.node;
    turn.paces = Some((node.above, node.pace));
    node.subject.errand = turn.errand.is_some().then(|| (world.res::<Time>().ticks(), turn.steps));
    progress.subject = Some(node.subject);
    match outcome {
        Ok(has_ended) => Ok(has_ended),
        Err(Halt::Gone) => Ok(true),
        Err(Halt::BrokenOff) => Ok(false),
        Err(Halt::Failed(error)) => Err(error),
    }
}

struct Player<'a> {
    world: &'a mut World,
    is_wanted: &'a dyn Fn(&World) -> bool,
    units_in_a_second: f64,
    turn: &'a mut Turn,
    /// The action's own, or within `on_child` the child.
    node: Actor,
}

/// The node that steps act on.
struct Actor {
    subject: Box<Subject>,
    above: Pace,
    pace: Pace,
}

impl Actor {
    fn new(world: &World, subject: Box<Subject>, above: Pace) -> Result<Self, Error> {
        Ok(Self { pace: above.of_child(world, subject.entity)?, subject, above })
    }
}

/// What the enclosing steps pass down.
#[derive(Clone, Copy)]
struct Manner<'a> {
    easing: Option<&'a Easing>,
    backwards: bool,
    speed: f64,
}

enum Halt {
    /// The node or the action is no more.
    Gone,
    /// There is an errand in the turn.
    BrokenOff,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether the step has ended.
type Outcome = Result<bool, Halt>;

type Parts = [Arc<Plan>];

impl Player<'_> {
    fn play(&mut self, plan: &Plan, progress: &mut Progress, manner: Manner<'_>) -> Outcome {
        match &plan.step {
            Step::Timed { seconds, tween } => self.tween(tween, seconds.as_f64(), progress, manner),
            Step::RandomWait { shortest, longest } => {
                let is_fresh = progress.phase == Phase::Fresh;
                let seconds = if is_fresh { self.draw([*shortest, *longest]) } else { 0.0 };
                self.tween(&Tween::Wait, seconds, progress, manner)
            }
            Step::Instant(deed) => {
                if self.take_report()? || !self.begin(progress, 0)? {
                    return Ok(true);
                }
                self.break_off(Errand::Deed { deed: deed.clone(), backwards: manner.backwards })
            }
            Step::Sequence(parts) => self.sequence(parts, progress, manner),
            Step::Group(parts) => self.group(parts, progress, manner),
            Step::Repeat { times, body } => self.repeat(*times, body, progress, manner),
            Step::Reversed(body) => {
                self.play(body, progress, Manner { backwards: !manner.backwards, ..manner })
            }
            Step::Eased { easing, body } => {
                self.play(body, progress, Manner { easing: Some(easing), ..manner })
            }
            Step::Hastened { speed, body } => {
                self.play(body, progress, Manner { speed: manner.speed * speed.as_f64(), ..manner })
            }
            Step::OnChild { name, body } => self.on_child(name, body, progress, manner),
            Step::Invalid(message) => Err(Error::invalid(&**message).into()),
        }
    }

    fn tween(
        &mut self,
        tween: &Tween,
        seconds: f64,
        progress: &mut Progress,
        manner: Manner<'_>,
    ) -> Outcome {
        if self.take_report()? {
            return Ok(progress.done == progress.length);
        }
        let (entity, backwards) = (self.node.subject.entity, manner.backwards);
        let ease = |time: f64| manner.easing.map_or(time, |easing| easing.at(time));
        let is_fresh = self.begin(progress, 0)?;
        if is_fresh {
            let units = seconds * tween.beats() as f64 / manner.speed * self.units_in_a_second;
            progress.length = units.round() as u64;
            progress.origin = tween.origin(self.world, entity)?;
            progress.share = if backwards { ease(1.0) } else { 0.0 };
        }
        let pace = if tween.sets_speed() { self.node.above } else { self.node.pace };
        let spent = self.spend(progress.length - progress.done, pace);
        progress.done += spent;
        let has_ended = progress.done == progress.length;
        if spent == 0 && !is_fresh {
            return Ok(has_ended);
        }
        let time = progress.done as f64 / progress.length as f64;
        let after = match (backwards, has_ended) {
            (false, false) => ease(time),
            (false, true) => ease(1.0),
            (true, false) => ease(1.0 - time),
            (true, true) => 0.0,
        };
        if !after.is_finite() {
            let message =
                format!("the function of `ease_with` gave {after}, but must give finite numbers");
            return Err(Error::invalid(message).into());
        }
        let before = std::mem::replace(&mut progress.share, after);
        let stride =
            Stride { before, after, backwards, has_ended, origin: progress.origin, seconds };
        if let Tween::Custom(_) = tween {
            return self.break_off(Errand::Custom(tween.clone(), stride));
        }
        tween.apply(self.world, entity, &stride, &mut self.node.subject.carry)?;
        self.ensure_there()?;
        if tween.sets_speed() {
            self.node.pace = self.node.above.of_child(self.world, entity)?;
        }
        Ok(has_ended)
    }

    fn sequence(&mut self, parts: &Parts, progress: &mut Progress, manner: Manner<'_>) -> Outcome {
        self.begin(progress, 1)?;
        while let Some(remaining) = (parts.len() - progress.done as usize).checked_sub(1) {
            let part = &parts[if manner.backwards { remaining } else { progress.done as usize }];
            if !self.play(part, &mut progress.parts[0], manner)? {
                return Ok(false);
            }
            progress.done += 1;
            progress.restart_parts(1);
        }
        Ok(true)
    }

    fn group(&mut self, parts: &Parts, progress: &mut Progress, manner: Manner<'_>) -> Outcome {
        self.begin(progress, parts.len())?;
        let (first, given, mut least_left) = match self.turn.bookmarks.pop() {
            Some(Bookmark::Group { turn, given, least_left }) => (turn, given, least_left),
            _ => (0, self.turn.left, self.turn.left),
        };
        for turn in first..parts.len() {
            let index = if manner.backwards { parts.len() - 1 - turn } else { turn };
            let own = &mut progress.parts[index];
            if own.phase != Phase::Done {
                if self.turn.report.is_none() {
                    self.turn.left = given;
                }
                let outcome = self.play(&parts[index], own, manner);
                if self.mark(outcome, Bookmark::Group { turn, given, least_left })? {
                    own.phase = Phase::Done;
                    progress.done += 1;
                }
                least_left = least_left.min(self.turn.left);
            }
        }
        self.turn.left = least_left;
        Ok(progress.done == parts.len() as u64)
    }

    fn repeat(
        &mut self,
        times: Option<u32>,
        body: &Plan,
        progress: &mut Progress,
        manner: Manner<'_>,
    ) -> Outcome {
        self.begin(progress, 1)?;
        while times.is_none_or(|times| progress.done < times.into()) {
            let (is_whole, given) = match self.turn.bookmarks.pop() {
                Some(Bookmark::Lap { is_whole, given }) => (is_whole, given),
                _ => (progress.parts[0].phase == Phase::Fresh, self.turn.left),
            };
            let outcome = self.play(body, &mut progress.parts[0], manner);
            if !self.mark(outcome, Bookmark::Lap { is_whole, given })? {
                return Ok(false);
            }
            progress.done += 1;
            progress.restart_parts(1);
            if times.is_none() && is_whole && self.turn.left == given {
                self.turn.left = 0;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn on_child(
        &mut self,
        name: &str,
        body: &Plan,
        progress: &mut Progress,
        manner: Manner<'_>,
    ) -> Outcome {
        if self.begin(progress, 1)? {
            let child = self.child_named(self.node.subject.entity, name)?;
            progress.parts[0].subject = Some(progress.parts[0].take_subject(child));
            progress.parts[0].restart_parts(1);
        }
        // The subject lies one level down, since this progress may be the whole action's.
        let holder = &mut progress.parts[0];
        let Some(subject) = holder.subject.take().filter(|own| self.world.is_alive(own.entity))
        else {
            self.turn.bookmarks.clear();
            self.take_report()?;
            return Ok(true);
        };
        let child = Actor::new(self.world, subject, self.node.pace)?;
        let parent = std::mem::replace(&mut self.node, child);
        let outcome = if self.node.pace.is_paused() && self.turn.report.is_none() {
            self.turn.left = 0;
            Ok(false)
        } else {
            self.play(body, &mut holder.parts[0], manner)
        };
        holder.subject = Some(std::mem::replace(&mut self.node, parent).subject);
        match outcome {
            Err(Halt::Gone) => self.ensure_there().map(|()| true),
            Err(Halt::Failed(error)) => {
                Err(error.within(format_args!("its child {name:?}")).into())
            }
            other => other,
        }
    }

    fn break_off(&mut self, errand: Errand) -> Outcome {
        self.turn.errand = Some((self.node.subject.entity, errand));
        Err(Halt::BrokenOff)
    }

    /// Leaves the bookmark if the outcome is that of breaking off.
    fn mark(&mut self, outcome: Outcome, bookmark: Bookmark) -> Outcome {
        if let Err(Halt::BrokenOff) = outcome {
            self.turn.bookmarks.push(bookmark);
        }
        outcome
    }

    /// Returns whether the player is back from this step's errand.
    fn take_report(&mut self) -> Result<bool, Error> {
        self.turn.report.take().transpose().map(|report| report.is_some())
    }

    /// Returns whether the step starts now. If so, this many of its parts start afresh too.
    fn begin(&mut self, progress: &mut Progress, parts: usize) -> Result<bool, Error> {
        if progress.phase != Phase::Fresh {
            return Ok(false);
        }
        (progress.phase, progress.done) = (Phase::Running, 0);
        self.turn.steps += 1;
        if self.turn.steps > MOST_STEPS {
            let message = format!(
                "its action began more than {MOST_STEPS} steps in one tick: repeat it less often, or give it a duration"
            );
            return Err(Error::new(ErrorKind::Runaway, message));
        }
        progress.restart_parts(parts);
        Ok(true)
    }

    /// Uses the tick's time at this pace, and returns how many of the `needed` units that gave.
    fn spend(&mut self, needed: u64, pace: Pace) -> u64 {
        let speed = pace.exact_speed();
        let offered = (self.turn.left as f64 * speed).round() as u64;
        if offered < needed {
            self.turn.left = 0;
            return offered;
        }
        // Rounding down means that no later step can end a tick late. Zero over zero casts to zero.
        self.turn.left = self.turn.left.saturating_sub((needed as f64 / speed) as u64);
        needed
    }

    fn draw(&mut self, range: [f32; 2]) -> f64 {
        let Subject { entity, waits, .. } = &mut *self.node.subject;
        let index = waits.iter().position(|(own, _)| *own == range).unwrap_or_else(|| {
            waits.push((range, Rng::new(fresh_seed(self.world, Some(*entity), ("wait", range)))));
            waits.len() - 1
        });
        Seconds::try_new(waits[index].1.range(range[0]..=range[1])).map_or(0.0, Seconds::as_f64)
    }

    fn child_named(&self, parent: Entity, name: &str) -> Result<Entity, Error> {
        let name_of = |child: Entity| self.world.get::<Name>(child).map(|own| &**own);
        self.world.children(parent).find(|child| name_of(*child) == Some(name)).ok_or_else(|| {
            let known: Vec<&str> =
                self.world.children(parent).filter_map(name_of).take(8).collect();
            let message = format!(
                "`on_child` found no child named {name:?}; its children's names are {known:?}"
            );
            Error::new(ErrorKind::NoMatch, message)
        })
    }

    fn ensure_there(&self) -> Result<(), Halt> {
        let is_there =
            self.world.is_alive(self.node.subject.entity) && (self.is_wanted)(self.world);
        if is_there { Ok(()) } else { Err(Halt::Gone) }
    }
}
