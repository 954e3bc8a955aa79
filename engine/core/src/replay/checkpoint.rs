//! The hashes that tell whether a replay still plays out as it was recorded.

use std::fmt;

use crate::heard::Heard;
use crate::{Error, Stage};

/// A game just after it ran a tick. It prints as its line, without the ending.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    pub tick: u64,
    pub hashes: Hashes,
    /// The sound so far, and whether the game has quit. The first format knew neither.
    pub rest: Option<(Heard, bool)>,
}

/// It prints as in a checkpoint, and as the line of `--hash`.
#[derive(Clone, Copy, Debug)]
pub struct Hashes {
    /// Of the world.
    pub state: u64,
    /// Of its pixels.
    pub frame: u64,
}

impl Checkpoint {
    /// Of the tick that `stage` ran last. It must have run one.
    pub fn of(stage: &mut Stage) -> Result<Self, Error> {
        let rest = Some((stage.heard, stage.has_quit()));
        Ok(Self { tick: stage.ticks() - 1, hashes: Hashes::of(stage)?, rest })
    }

    /// How `actual` differs in what a player would notice. The state is no part of that.
    pub fn difference(&self, actual: &Self) -> Option<String> {
        let hashes = |part: &str, recorded: u64, actual: u64| {
            (actual != recorded).then(|| {
                format!("the {part} hash is {actual:016x}, but was recorded as {recorded:016x}")
            })
        };
        hashes("frame", self.hashes.frame, actual.hashes.frame).or_else(|| {
            let ((sound, had_quit), (actual_sound, has_quit)) = self.rest.zip(actual.rest)?;
            hashes("sound", sound.0, actual_sound.0).or(match (had_quit, has_quit) {
                (true, false) => Some("the game goes on, but had quit in the recording".into()),
                (false, true) => Some("the game has quit, but had not in the recording".into()),
                _ => None,
            })
        })
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} check {}", self.tick, self.hashes)?;
        let (Heard(sound), has_quit) = self.rest.unwrap_or_default();
        if sound != 0 {
            write!(out, " sound {sound:016x}")?;
        }
        out.write_str(if has_quit { " quit" } else { "" })
    }
}

impl Hashes {
    /// Draws a frame, and fails if it cannot.
    pub fn of(stage: &mut Stage) -> Result<Self, Error> {
        let (ticks, state) = (stage.ticks(), stage.world().state_hash());
        let frame = stage.frame().map_err(|it| it.within(format_args!("after {ticks} ticks")))?;
        Ok(Self { state, frame: frame.hash() })
    }
}

impl fmt::Display for Hashes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "state {:016x} frame {:016x}", self.state, self.frame)
    }
}
