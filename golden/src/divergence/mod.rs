//! Running a game again, to see that nothing but its seed and input decided it, and to say where
//! something else did.

mod fields;
pub(crate) mod loaded;
mod noticed;
mod trace;

use flipstage::Error;
use flipstage::Stage;
use flipstage::ecs::World;
use flipstage::input::InputEvent;
use flipstage::replay::Replay;
use flipstage::state::Difference;
use trace::Trace;

use crate::history::{History, Stretch};
use crate::origin::Origin;

/// The rerun is copied anew after this many ticks, so that snapshots of many moments are tried.
const SNAPSHOT_INTERVAL: u64 = 16;

/// How often a tick is repeated in the hope that it goes two ways again. A hash map of two keys
/// does so every other time.
const ATTEMPTS: u32 = 32;

/// Start-up is traced only in worlds up to this size, since that copies the world for each system.
const MOST_TRACED_ENTITIES: usize = 10_000;

/// The most differences in a message.
const SHOWN: usize = 8;

/// Repeats the run that led to `original`, stretch by stretch.
pub(crate) fn check(
    origin: &Origin,
    history: &History,
    input: &Replay,
    original: &mut Stage,
) -> Result<(), Error> {
    let rerun = |stretch: &Stretch, original: &Stage| {
        let start = match stretch.is_first {
            true => restart(origin, stretch.start())?,
            false => stretch.start().clone(),
        };
        Rerun { stretch, input, original }.run(start)
    };
    let (earlier, latest) = history.stretches();
    for stretch in earlier {
        compare_frames(&mut stretch.end().clone(), &mut rerun(stretch, stretch.end())?)?;
    }
    let mut again = rerun(latest, original)?;
    compare_frames(original, &mut again)
}

fn compare_frames(original: &mut Stage, rerun: &mut Stage) -> Result<(), Error> {
    if original.frame() != rerun.frame() {
        return Err(Error::invalid(format!(
            "after {} ticks, a rerun has the same state but another frame: \
             look for a `#[state(skip)]` field that is drawn",
            original.ticks()
        )));
    }
    Ok(())
}

fn restart(origin: &Origin, first: &Stage) -> Result<Stage, Error> {
    let is_traced = first.world().entity_count() <= MOST_TRACED_ENTITIES;
    let (second, trace) = origin
        .declare_again()
        .and_then(|declared| Trace::of_start(declared, is_traced))
        .map_err(|error| error.within("a second start failed"))?;
    if first.world().state_hash() == second.world().state_hash() {
        return Ok(second);
    }
    let differences = fields::differences(first.world(), second.world());
    let place = match trace.writer(&differences) {
        Some(system) => format!("before the first tick, in system `{system}`"),
        None => "before the first tick, as the game is declared".into(),
    };
    Err(report(&place, &differences))
}

struct Rerun<'a> {
    stretch: &'a Stretch,
    input: &'a Replay,
    original: &'a Stage,
}

impl Rerun<'_> {
    /// Takes `stage` up to the original's tick, side by side with snapshots of itself.
    fn run(&self, mut stage: Stage) -> Result<Stage, Error> {
        let mut copy = stage.clone();
        // The first tick since the original was last known to agree.
        let mut unchecked = stage.ticks();
        for tick in stage.ticks()..self.original.ticks() {
            let before = stage.clone();
            self.tick(&mut stage)?;
            self.tick(&mut copy)?;
            let hash = stage.world().state_hash();
            if hash != copy.world().state_hash() {
                return Err(self.blame(&before, stage.world(), copy.world()));
            }
            match self.original_hash(tick + 1) {
                Some(known) if known == hash => unchecked = tick + 1,
                Some(_) => return Err(self.blame_original(unchecked, &before, stage)?),
                None => {}
            }
            if (tick + 1).is_multiple_of(SNAPSHOT_INTERVAL) {
                copy = stage.clone();
            }
        }
        Ok(stage)
    }

    fn tick(&self, stage: &mut Stage) -> Result<(), Error> {
        let may_fail = self.stretch.has_failed && stage.ticks() + 1 == self.original.ticks();
        let error = stage.tick(self.next_input(stage)).err().filter(|_| !may_fail);
        error.map_or(Ok(()), |error| Err(error.within("the rerun failed")))
    }

    fn next_input(&self, stage: &Stage) -> &[InputEvent] {
        self.input.input(stage.ticks())
    }

    fn original_hash(&self, ticks: u64) -> Option<u64> {
        let last = || self.original_at(ticks).map(World::state_hash);
        self.stretch.hash(ticks).or_else(last)
    }

    fn original_at(&self, ticks: u64) -> Option<&World> {
        let last = (ticks == self.original.ticks()).then_some(self.original);
        last.or(self.stretch.snapshot(ticks)).map(Stage::world)
    }

    /// The tick after `before` has led to two worlds.
    fn blame(&self, before: &Stage, one: &World, other: &World) -> Error {
        let (tick, input) = (before.ticks(), self.next_input(before));
        let first = Trace::of_tick(before, input);
        let parting = (0..ATTEMPTS).find_map(|_| first.parting(&Trace::of_tick(before, input)));
        let (system, differences) = parting.map_or_else(
            || {
                let differences = fields::differences(one, other);
                (first.writer(&differences), differences)
            },
            |(system, differences)| (Some(system), differences),
        );
        let system = system.map_or(String::new(), |system| format!(", in system `{system}`"));
        report(&format!("in tick {tick}{system}"), &differences)
    }

    /// The rerun agrees with its copy, but not with the original, whose values are known only at
    /// its snapshots.
    fn blame_original(&self, since: u64, before: &Stage, mut stage: Stage) -> Result<Error, Error> {
        let tick = before.ticks();
        let original = loop {
            match self.original_at(stage.ticks()) {
                Some(original) => break original,
                None => self.tick(&mut stage)?,
            }
        };
        if since < tick {
            let differences = fields::differences(original, stage.world());
            return Ok(report(&format!("in one of the ticks {since} to {tick}"), &differences));
        }
        let report = self.blame(before, original, stage.world());
        Ok(match stage.ticks() - 1 {
            later if later > tick => {
                Error::invalid(format!("{report}\nThe values may be those after tick {later}."))
            }
            _ => report,
        })
    }
}

fn report(place: &str, differences: &[Difference]) -> Error {
    let mut lines: Vec<String> = differences.iter().take(SHOWN).map(fields::line).collect();
    match differences.len() {
        0 => {
            lines.push("no value differs for long, but the order or the ids of entities may".into())
        }
        1..=SHOWN => {}
        count => lines.push(format!("and {} more", count - SHOWN)),
    }
    Error::invalid(format!(
        "two runs first differ {place}\n  {}\n\
         Look there, and in the observers that it sets off, for a clock, a static, a file or a \
         hash map's order.",
        lines.join("\n  ")
    ))
}
