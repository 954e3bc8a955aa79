//! What one search asks of every tick.

use std::collections::HashSet;

use flipstage::__private::{Stray, strays};
use flipstage::Stage;
use flipstage::ecs::{Entity, World, short_name};
use flipstage::input::InputEvent;
use flipstage::state::Value;
use flipstage::time::Time;
use flipstage_core::host::Need;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::Hints;
use super::novelty::is_own;
use crate::explore::finding::Break;
use crate::explore::gesture::Repertoire;
use crate::explore::{Explorer, Guided};
use crate::label::title;
use crate::play::Invariant;

/// The slower checks run once in so many ticks. What they look for lasts.
const SELDOM: u64 = 8;

/// How long the game has to deal with a body that is inside a solid, and with one beyond them all.
const GRACE_INSIDE: f32 = 0.1;
const GRACE_BEYOND: f32 = 3.0;

pub(super) type Condition<'a> = dyn Fn(&World) -> bool + Sync + 'a;

/// What a guided search takes for a bug, unless it is told to [`allow`](Explorer::allow) it. What is so
/// at the start of the search never counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// A NaN or an infinity in one of the game's own components or resources.
    NonFinite,
    /// A character or a dynamic body whose middle stays in a fixed collider for a tenth of a second.
    InsideSolids,
    /// One that for three seconds falls below all fixed colliders, or, without gravity, stays outside
    /// the walls that surround the level.
    BeyondSolids,
}

pub(super) struct Rules<'a> {
    pub hints: &'a Hints<'a>,
    pub repertoire: Repertoire,
    pub seed: u64,
    /// The game as the script left it.
    pub start: Stage,
    pub goal: Option<&'a Condition<'a>>,
    /// What has to come about: the goal if there is one, and then each `sometimes`.
    pub wishes: Vec<(&'a str, &'a Condition<'a>)>,
    pub pool: ThreadPool,
    invariants: Vec<&'a Condition<'a>>,
    excused_numbers: HashSet<String>,
    excused_bodies: Vec<Entity>,
}

impl Hints<'_> {
    pub(super) fn stops_at(&self, world: &World) -> bool {
        self.stops.iter().any(|stop| stop(world))
    }
}

impl<'a> Rules<'a> {
    pub fn of(
        explorer: &'a Explorer<'_, Guided>,
        goal: Option<&'a Condition<'a>>,
        invariant: Option<&'a Condition<'a>>,
    ) -> Self {
        let (hints, world) = (&explorer.hints, explorer.play.world());
        let sometimes = hints.sometimes.iter().map(|(name, it)| (&**name, &**it as &Condition<'a>));
        let standing =
            explorer.play.invariants.iter().map(|it: &Invariant| &**it as &Condition<'a>);
        // A thread that lasts keeps its caches of text. Its stack is as large as a main thread's.
        let pool = ThreadPoolBuilder::new().num_threads(hints.threads).stack_size(8 << 20).build();
        Self {
            hints,
            repertoire: explorer.repertoire.without_spares(),
            seed: explorer.seed,
            start: explorer.play.stage.clone(),
            goal,
            wishes: goal.map(|it| ("", it)).into_iter().chain(sometimes).collect(),
            pool: pool.expect("the search cannot start its threads"),
            invariants: standing.chain(invariant).collect(),
            excused_numbers: non_finite(world).into_iter().map(|(_, field, _)| field).collect(),
            excused_bodies: strays(world).into_iter().map(|(body, _)| body).collect(),
        }
    }

    /// Whether no run goes on from here.
    pub fn is_over(&self, stage: &Stage) -> bool {
        let world = stage.world();
        stage.has_quit() || self.hints.stops_at(world) || self.goal.is_some_and(|goal| goal(world))
    }

    /// Runs a tick, and every check.
    pub fn step(&self, stage: &mut Stage, input: &[InputEvent]) -> Result<(), Break> {
        stage.tick(input)?;
        self.check(stage)
    }

    pub fn check(&self, stage: &mut Stage) -> Result<(), Break> {
        if let Some(index) = self.invariants.iter().position(|holds| !holds(stage.world())) {
            return Err(Break::invariant(index, "the invariant is false"));
        }
        stage.check()?;
        if stage.ticks().is_multiple_of(SELDOM) {
            self.check_numbers(stage.world())?;
            self.check_bodies(stage)?;
        }
        Ok(())
    }

    /// Whether this stays true for so long without input, and the run is not over by then.
    pub fn lasts(&self, stage: &Stage, seconds: f32, holds: impl Fn(&World) -> bool) -> bool {
        let ticks = (seconds * stage.world().res::<Time>().rate() as f32) as u64;
        let mut later = stage.clone();
        let is_still_so =
            |_| later.tick(&[]).is_ok() && holds(later.world()) && !self.is_over(&later);
        crate::panics::catch(|| (0..ticks.max(1)).all(is_still_so)).unwrap_or(false)
    }

    fn check_numbers(&self, world: &World) -> Result<(), Break> {
        if self.hints.allowed.contains(&Check::NonFinite) {
            return Ok(());
        }
        let found = non_finite(world).into_iter().find(|it| !self.excused_numbers.contains(&it.1));
        let Some((owner, field, value)) = found else { return Ok(()) };
        let owner = owner.map(|it| format!(" of {}", title(world, it))).unwrap_or_default();
        let cause = format!("`{field}`{owner} is {value}{}", advice(Check::NonFinite));
        Err(Break::unseen(Need::Search, field, cause))
    }

    fn check_bodies(&self, stage: &Stage) -> Result<(), Break> {
        let world = stage.world();
        for (body, stray) in strays(world) {
            let (check, grace, place) = match stray {
                Stray::Inside(solid) => {
                    (Check::InsideSolids, GRACE_INSIDE, format!("inside {}", title(world, solid)))
                }
                Stray::Beyond => {
                    (Check::BeyondSolids, GRACE_BEYOND, "beyond the level's solids".into())
                }
            };
            if !self.hints.allowed.contains(&check)
                && !self.excused_bodies.contains(&body)
                && self.lasts(stage, grace, |later| strays(later).contains(&(body, stray)))
            {
                let at = flipstage::transform::WorldTransform::of(world, body).position().round();
                let cause = format!("{} is {place}, at {at}{}", title(world, body), advice(check));
                return Err(Break::unseen(Need::Search, format!("{check:?}"), cause));
            }
        }
        Ok(())
    }
}

fn advice(check: Check) -> String {
    format!(" (if that is meant, add `.allow(Check::{check:?})`)")
}

/// The owner, the path and the value of each such number.
fn non_finite(world: &World) -> Vec<(Option<Entity>, String, f64)> {
    let mut found = Vec::new();
    let mut look = |owner: Option<Entity>, path: &str, value: Value| {
        let numbers = odd_numbers(&value).into_iter();
        found.extend(numbers.map(|(field, it)| (owner, short_name(path) + &field, it)));
    };
    for (path, value) in world.inspect_resources().filter(|(path, _)| is_own(path)) {
        look(None, path, Value::of(&value));
    }
    for entity in world.query::<Entity>() {
        for (path, value) in world.inspect(entity).filter(|(path, _)| is_own(path)) {
            look(Some(entity), path, Value::of(&value));
        }
    }
    found
}

fn odd_numbers(value: &Value) -> Vec<(String, f64)> {
    match value {
        Value::F32(number) if !number.is_finite() => vec![(String::new(), f64::from(*number))],
        Value::F64(number) if !number.is_finite() => vec![(String::new(), *number)],
        Value::List(items) => items.iter().flat_map(odd_numbers).collect(),
        Value::Record(fields) => {
            let within = |(name, field): &(String, Value)| {
                Vec::from_iter(
                    odd_numbers(field).iter().map(|it| (format!(".{name}{}", it.0), it.1)),
                )
            };
            fields.iter().flat_map(within).collect()
        }
        _ => Vec::new(),
    }
}
