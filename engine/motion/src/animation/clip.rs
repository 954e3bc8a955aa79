//! A named run of frames, and which of them shows when.

use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::FrameTag;
use flipstage_core::state::State;

/// The flicks in a second. A millisecond and each usual frame rate is a whole number of them, so a
/// loop does not drift.
pub(super) const SECOND: u32 = 705_600_000;

/// In all of a file's tags together. A small file could otherwise ask for a great deal of memory.
const MOST_STEPS: usize = 1 << 20;

#[derive(State, Clone, Debug, PartialEq)]
pub(super) struct Clip {
    pub name: Arc<str>,
    /// One cycle, never empty.
    steps: Vec<Step>,
    /// Whether the cycle goes there and back, so that playing it once ends on its first frame.
    is_round_trip: bool,
    /// After how many steps it ends of its own accord.
    limit: Option<u64>,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
struct Step {
    frame: usize,
    /// Flicks from the start of the cycle.
    end: u64,
}

impl Clip {
    /// Takes at least one frame, each with its flicks, which must be more than zero.
    pub fn new(name: &str, frames: impl Iterator<Item = (usize, u64)>) -> Self {
        let steps = frames.scan(0_u64, |end, (frame, length)| {
            *end = end.saturating_add(length);
            Some(Step { frame, end: *end })
        });
        Self { name: name.into(), steps: steps.collect(), is_round_trip: false, limit: None }
    }

    /// Takes the tag's frames from first to last, each with its flicks.
    pub fn of_tag(tag: &FrameTag, mut frames: Vec<(usize, u64)>) -> Self {
        if tag.is_reversed {
            frames.reverse();
        }
        let is_round_trip = tag.is_round_trip && frames.len() > 1;
        // The way back leaves out the frames at either end.
        let back = frames.iter().skip(1).rev().skip(1).filter(|_| is_round_trip);
        let clip = Self::new(&tag.name, frames.iter().chain(back).copied());
        Self { is_round_trip, ..clip }.ending_after(tag.passes)
    }

    /// Makes it end after so many passes, or never for 0. A round trip is two.
    pub fn ending_after(self, passes: u32) -> Self {
        Self { limit: (passes > 0).then(|| self.steps_in(passes)), ..self }
    }

    pub fn frames(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().map(|step| step.frame)
    }

    /// The frame that shows after so many flicks, and whether the clip is over by then.
    pub fn at(&self, time: u64, is_once: bool) -> (usize, bool) {
        let count = self.steps.len() as u64;
        let cycle = self.steps[self.steps.len() - 1].end;
        let within = self.steps.partition_point(|step| step.end <= time % cycle);
        let step = (time / cycle).saturating_mul(count).saturating_add(within as u64);
        let once = is_once.then(|| self.steps_in(if self.is_round_trip { 2 } else { 1 }));
        match once.into_iter().chain(self.limit).min() {
            Some(limit) if step >= limit => {
                (self.steps[((limit - 1) % count) as usize].frame, true)
            }
            _ => (self.steps[within].frame, false),
        }
    }

    fn steps_in(&self, passes: u32) -> u64 {
        let steps = self.steps.len() as u64 * u64::from(passes);
        if self.is_round_trip { steps / 2 + 1 } else { steps }
    }
}

/// Takes the count of frames in a file's tags.
pub(super) fn check_steps(steps: usize) -> Result<(), Error> {
    if steps > MOST_STEPS {
        return Err(Error::limit(format!("its tags span over {MOST_STEPS} frames in all")));
    }
    Ok(())
}
