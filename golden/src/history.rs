//! What a test's own run looked like on its way, for a rerun to be held against.

use std::time::{Duration, Instant};

use flipstage::Stage;
use flipstage::state::Scale;

/// The most snapshots of a stretch.
const MOST_SNAPSHOTS: usize = 32;

/// For the snapshots of the latest stretch, and as much again for those of all earlier ones.
const MOST_BYTES: usize = 64 << 20;

/// Every tick is hashed until this much time has gone into it. That decides only how precisely a
/// difference is placed, since the snapshots and the last tick are compared anyway.
const HASHING_TIME: Duration = Duration::from_millis(200);

pub(crate) struct History {
    earlier: Vec<Stretch>,
    latest: Stretch,
    scale: Scale,
    spent: Duration,
}

/// Ticks that follow from each other, between which the test changed nothing.
pub(crate) struct Stretch {
    /// The start, then every `stride` ticks, and last its end if it is over. Each has its bytes.
    snapshots: Vec<(Stage, usize)>,
    stride: u64,
    /// The state after each tick from the start on, as far as there was time.
    hashes: Vec<u64>,
    /// Whether it starts with the game as that was declared.
    pub is_first: bool,
    /// Whether its last tick gave an error.
    pub has_failed: bool,
}

impl History {
    pub fn starting_at(stage: &Stage) -> Self {
        let mut scale = Scale::new();
        let latest = Stretch::starting_at(stage, &mut scale, true);
        Self { earlier: Vec::new(), latest, scale, spent: Duration::ZERO }
    }

    /// Notes where the ticks so far have led, before something else changes the world.
    pub fn close(&mut self, stage: &Stage, has_failed: bool) {
        if self.latest.end().ticks() < stage.ticks() {
            self.latest.add(stage, &mut self.scale);
            self.latest.has_failed = has_failed;
        }
    }

    /// Begins a stretch at a world that the ticks so far do not lead to.
    pub fn start_again(&mut self, stage: &Stage) {
        let next = Stretch::starting_at(stage, &mut self.scale, false);
        let mut over = std::mem::replace(&mut self.latest, next);
        if over.snapshots.len() > 1 {
            over.snapshots.drain(1..over.snapshots.len() - 1);
        } else if !over.is_first {
            return;
        }
        if self.earlier.iter().map(Stretch::bytes).sum::<usize>() + over.bytes() > MOST_BYTES {
            halve(&mut self.earlier);
        }
        self.earlier.push(over);
    }

    /// Takes back ticks of the latest stretch.
    pub fn forget_after(&mut self, ticks: u64) {
        self.latest.snapshots.retain(|(stage, _)| stage.ticks() <= ticks);
        self.latest.hashes.truncate((ticks - self.start().ticks()) as usize);
    }

    /// Whether nothing but input has changed the game.
    pub fn is_whole(&self) -> bool {
        self.latest.is_first
    }

    /// Of the latest stretch.
    pub fn start(&self) -> &Stage {
        self.latest.start()
    }

    /// The stretches that are over, and the one that is not.
    pub fn stretches(&self) -> (&[Stretch], &Stretch) {
        (&self.earlier, &self.latest)
    }

    /// To be called after each tick.
    #[expect(clippy::disallowed_methods, reason = "the clock is read between ticks, for a budget")]
    pub fn note(&mut self, stage: &Stage) {
        let stretch = &mut self.latest;
        if self.spent < HASHING_TIME {
            let began = Instant::now();
            stretch.hashes.push(stage.world().state_hash());
            self.spent += began.elapsed();
        }
        if (stage.ticks() - stretch.start().ticks()).is_multiple_of(stretch.stride) {
            stretch.add(stage, &mut self.scale);
            let count = stretch.snapshots.len();
            if count > MOST_SNAPSHOTS || (count > 2 && stretch.bytes() > MOST_BYTES) {
                halve(&mut stretch.snapshots);
                stretch.stride *= 2;
            }
        }
    }
}

impl Stretch {
    pub fn start(&self) -> &Stage {
        &self.snapshots[0].0
    }

    /// Its latest snapshot.
    pub fn end(&self) -> &Stage {
        &self.snapshots[self.snapshots.len() - 1].0
    }

    /// The snapshot after so many ticks, if that was kept.
    pub fn snapshot(&self, ticks: u64) -> Option<&Stage> {
        self.snapshots.iter().map(|(stage, _)| stage).find(|stage| stage.ticks() == ticks)
    }

    /// The state hash after so many ticks, if that is known.
    pub fn hash(&self, ticks: u64) -> Option<u64> {
        let index = ticks.checked_sub(self.start().ticks() + 1);
        let noted = index.and_then(|index| self.hashes.get(index as usize).copied());
        noted.or_else(|| Some(self.snapshot(ticks)?.world().state_hash()))
    }

    fn starting_at(stage: &Stage, scale: &mut Scale, is_first: bool) -> Self {
        let (snapshots, hashes) = Default::default();
        let mut stretch = Self { snapshots, stride: 1, hashes, is_first, has_failed: false };
        stretch.add(stage, scale);
        stretch
    }

    fn add(&mut self, stage: &Stage, scale: &mut Scale) {
        self.snapshots.push((stage.clone(), stage.world().weigh(scale)));
    }

    fn bytes(&self) -> usize {
        self.snapshots.iter().map(|(_, bytes)| bytes).sum()
    }
}

/// Keeps the first, and every other one from there.
fn halve<T>(items: &mut Vec<T>) {
    *items = std::mem::take(items).into_iter().step_by(2).collect();
}
