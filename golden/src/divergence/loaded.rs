//! Playing a game on beside a loaded copy of it, to see that its slots hold all that matters.

use std::any::type_name;

use flipstage::ecs::{Stored, World};
use flipstage::input::{Input, InputEvent};
use flipstage::state::{Difference, Value};
use flipstage::{Error, Stage};
use flipstage_core::host::carry_world;

use super::noticed::Watcher;
use super::{SHOWN, fields};
use crate::label::owners;
use crate::origin::Origin;

/// How far numbers other than positions may be apart, as a share of the tolerance in pixels.
const FINER: f32 = 0.02;

/// How [`Play::assert_saves`](crate::Play::assert_saves) compares. A number of ticks turns into one.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage_golden::SaveCheck;
///
/// #[derive(Component, Clone)]
/// struct Sparkle;
///
/// let check = SaveCheck::ticks(120).ignore::<Sparkle>().tolerance(2.0);
/// ```
#[derive(Clone, Debug)]
#[must_use = "it does nothing until it is given to `Play::assert_saves`"]
pub struct SaveCheck {
    ticks: u64,
    ignored: Vec<&'static str>,
    tolerance: f32,
    compares_frames: bool,
}

impl SaveCheck {
    /// Plays on for this many ticks.
    ///
    /// # Panics
    /// If that is none, since then nothing would be compared.
    #[track_caller]
    pub fn ticks(ticks: u64) -> Self {
        assert!(ticks > 0, "`assert_saves` needs at least one tick to play on for");
        Self { ticks, ignored: Vec::new(), tolerance: 0.5, compares_frames: false }
    }

    /// Leaves out a component or a resource that is only for show.
    pub fn ignore<T: Stored>(mut self) -> Self {
        self.ignored.push(type_name::<T>());
        self
    }

    /// Sets how many pixels positions may be apart, which starts at 0.5. Other floats may be a
    /// fiftieth of that apart.
    pub fn tolerance(self, pixels: f32) -> Self {
        Self { tolerance: pixels, ..self }
    }

    /// Also wants every frame to be the same, and so every animation.
    pub fn frames(self) -> Self {
        Self { compares_frames: true, ..self }
    }
}

impl From<u64> for SaveCheck {
    #[track_caller]
    fn from(ticks: u64) -> Self {
        Self::ticks(ticks)
    }
}

/// `input` gives that of the tick after so many more.
pub(crate) fn check(
    origin: &Origin,
    mut original: Stage,
    check: &SaveCheck,
    input: &dyn Fn(u64) -> Vec<InputEvent>,
) -> Result<(), Error> {
    let mut loaded = load(origin, &original)?;
    let mut comparison = Comparison::new(original.world(), loaded.world(), check);
    // What the game works out in each tick may still be behind, so these are only suspects.
    let mut at_first = comparison.differences(original.world(), loaded.world());
    at_first.extend(locals(original.world()).diff(&locals(loaded.world())));
    for tick in 1..=check.ticks {
        let input = input(tick - 1);
        original.tick(&input)?;
        let ran = loaded.tick(&input).and_then(|()| loaded.check());
        let later = format!("{tick} tick{} after a load", if tick == 1 { "" } else { "s" });
        if let Err(error) = ran {
            return Err(report(format!("{later}, it fails: {error}"), &at_first));
        }
        let found = comparison.differences(original.world(), loaded.world());
        if !found.is_empty() {
            at_first.retain(|early| !found.iter().take(SHOWN).any(|it| it.path == early.path));
            let what = format!("{later}, these differ (played on -> loaded):{}", list(&found));
            return Err(report(what, &at_first));
        }
        if check.compares_frames && original.frame()? != loaded.frame()? {
            return Err(report(format!("{later}, the frame differs"), &at_first));
        }
    }
    Ok(())
}

/// The held buttons are no part of a slot, and are made equal for the comparison.
fn load(origin: &Origin, original: &Stage) -> Result<Stage, Error> {
    let mut declared = origin.declare_again()?;
    declared.give_saves(original.saves()?);
    let mut stage = declared.start().map_err(|error| error.within("a second start failed"))?;
    let (from, into) = (original.world(), stage.world_mut());
    into.insert_resource(from.res::<Input>().clone());
    carry_world(from, into)?;
    Ok(stage)
}

struct Comparison {
    watchers: [Watcher; 2],
    animated: Vec<String>,
    tolerance: f32,
}

impl Comparison {
    fn new(original: &World, loaded: &World, check: &SaveCheck) -> Self {
        let watchers = [original, loaded].map(|it| Watcher::new(it, original, &check.ignored));
        Self { watchers, animated: Vec::new(), tolerance: check.tolerance }
    }

    fn differences(&mut self, original: &World, loaded: &World) -> Vec<Difference> {
        let [one, other] = &mut self.watchers;
        one.catch_up(original, &mut self.animated);
        other.catch_up(loaded, &mut self.animated);
        let mut found =
            one.look(original, &self.animated).diff(&other.look(loaded, &self.animated));
        found.retain(|difference| !self.is_slight(difference));
        found
    }

    fn is_slight(&self, difference: &Difference) -> bool {
        let gap = match (&difference.before, &difference.after) {
            (Some(Value::F32(one)), Some(Value::F32(other))) => one - other,
            (Some(Value::F64(one)), Some(Value::F64(other))) => (one - other) as f32,
            _ => return false,
        };
        let is_position = difference.path.contains(".Transform.position");
        gap.abs() <= self.tolerance * if is_position { 1.0 } else { FINER }
    }
}

fn locals(world: &World) -> Value {
    Value::Record(owners(world).into_iter().filter(|(owner, _)| owner == "locals").collect())
}

fn list(differences: &[Difference]) -> String {
    let lines = differences.iter().take(SHOWN).map(|it| format!("\n  {}", fields::line(it)));
    let more = differences.len().checked_sub(SHOWN).filter(|more| *more > 0);
    lines.chain(more.map(|more| format!("\n  and {more} more"))).collect()
}

fn report(what: String, at_first: &[Difference]) -> Error {
    let suspects = match at_first {
        [] => String::new(),
        _ => format!("\nThe cause may be what differed right after the load:{}", list(at_first)),
    };
    Error::invalid(format!(
        "{what}{suspects}\nMark an entity as `Persistent`, and declare a component or a resource in \
         `Persist` or restore it in a prefab. A `Local` and a running action never persist. \
         `SaveCheck::ignore` leaves out what is only for show."
    ))
}
