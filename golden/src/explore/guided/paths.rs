//! The input that leads to each cell, as a tree, and snapshots of some points on it. A snapshot only
//! saves time, so how many are kept changes no result.

use std::collections::{BTreeMap, HashSet};

use flipstage::Stage;
use flipstage::input::InputEvent;
use flipstage::replay::Replay;
use flipstage::state::Scale;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::explore::finding::run;

/// About what a leg takes, and each event in it. They are the same everywhere, as results must be.
const LEG_BYTES: usize = 400;
const EVENT_BYTES: usize = 32;

/// A point in the tree. The default is the start.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Spot {
    pub leg: u64,
    /// How many ticks of that leg have run.
    pub ticks: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Paths {
    legs: BTreeMap<u64, Leg>,
    bytes: usize,
    #[serde(skip)]
    snapshots: BTreeMap<Spot, Snapshot>,
    #[serde(skip)]
    scale: Scale,
}

/// The input of one run.
#[derive(Serialize, Deserialize)]
struct Leg {
    from: Spot,
    #[serde(serialize_with = "to_text", deserialize_with = "from_text")]
    input: Replay,
    bytes: usize,
}

struct Snapshot {
    stage: Stage,
    bytes: usize,
    /// When a run last began there.
    used: u64,
}

impl Paths {
    /// No leg has the number 0.
    pub fn add(&mut self, number: u64, from: Spot, input: Replay) {
        let events: usize = (0..input.ticks()).map(|tick| input.input(tick).len()).sum();
        let bytes = LEG_BYTES + EVENT_BYTES * events;
        self.bytes += bytes;
        self.legs.insert(number, Leg { from, input, bytes });
    }

    /// Of the legs alone.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn input_to(&self, spot: Spot) -> Replay {
        let mut input = Replay::default();
        for Spot { leg, ticks } in Vec::from_iter(self.line(spot)).into_iter().rev() {
            (0..ticks).for_each(|tick| input.push(self.input(leg, tick)));
        }
        input
    }

    /// Plays on from the nearest snapshot on the way there.
    pub fn stage_at(&self, spot: Spot, start: &Stage) -> Stage {
        let (mut stretches, mut nearest) = (Vec::new(), start);
        for end in self.line(spot) {
            let kept = self.snapshots.range(Spot { ticks: 0, ..end }..=end).next_back();
            stretches.push((end.leg, kept.map_or(0, |(at, _)| at.ticks)..end.ticks));
            if let Some((_, snapshot)) = kept {
                nearest = &snapshot.stage;
                break;
            }
        }
        let mut stage = nearest.clone();
        for (leg, ticks) in stretches.into_iter().rev() {
            run(&mut stage, &self.legs[&leg].input, ticks);
        }
        stage
    }

    pub fn has_snapshot(&self, spot: Spot) -> bool {
        spot.leg == 0 || self.snapshots.contains_key(&spot)
    }

    /// Notes that a run began at a spot, and keeps the stage there if it is given.
    pub fn use_snapshot(&mut self, spot: Spot, stage: Option<Stage>, now: u64) {
        if let Some(snapshot) = self.snapshots.get_mut(&spot) {
            snapshot.used = now;
        } else if let Some(stage) = stage {
            let bytes = stage.world().weigh(&mut self.scale);
            self.snapshots.insert(spot, Snapshot { stage, bytes, used: now });
        }
    }

    /// Keeps the snapshots that were used last, up to so many bytes.
    pub fn limit_snapshots(&mut self, most: usize) {
        let mut bytes: usize = self.snapshots.values().map(|it| it.bytes).sum();
        let mut ages = Vec::from_iter(self.snapshots.iter().map(|(spot, it)| (it.used, *spot)));
        if bytes > most {
            ages.sort_unstable();
        }
        for (_, spot) in ages {
            if bytes <= most {
                break;
            }
            bytes -= self.snapshots.remove(&spot).map_or(0, |it| it.bytes);
        }
    }

    /// Forgets the legs that lead to none of these.
    pub fn keep_only(&mut self, spots: impl Iterator<Item = Spot>) {
        let mut used = HashSet::new();
        spots.for_each(|spot| _ = self.line(spot).all(|it| used.insert(it.leg)));
        self.legs.retain(|number, _| used.contains(number));
        self.snapshots.retain(|spot, _| used.contains(&spot.leg));
        self.bytes = self.legs.values().map(|leg| leg.bytes).sum();
    }

    fn input(&self, leg: u64, tick: u64) -> &[InputEvent] {
        self.legs[&leg].input.input(tick)
    }

    /// The spot, and where each leg before it was left.
    fn line(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        std::iter::successors(Some(spot), |it| Some(self.legs.get(&it.leg)?.from))
            .filter(|it| it.leg != 0)
    }
}

fn to_text<S: Serializer>(input: &Replay, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(input)
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Replay, D::Error> {
    Replay::parse("a run", &String::deserialize(deserializer)?).map_err(de::Error::custom)
}
