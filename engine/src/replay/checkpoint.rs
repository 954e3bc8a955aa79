//! The hashes that tell whether a replay still plays out as it was recorded.

use std::fmt;

use crate::{Error, ErrorKind, Stage};

/// The hashes of a game just after it ran a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    pub tick: u64,
    pub hashes: Hashes,
}

/// It prints as in a checkpoint, and as the line of `--hash`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hashes {
    pub state: u64,
    pub frame: u64,
}

impl Checkpoint {
    /// Of the tick that `stage` ran last. It must have run one.
    pub fn of(stage: &mut Stage) -> Result<Self, Error> {
        Ok(Self { tick: stage.ticks() - 1, hashes: Hashes::of(stage)? })
    }

    /// `previous` is the tick of the checkpoint before this one.
    pub fn compare(
        &self,
        stage: &mut Stage,
        previous: Option<u64>,
        compares_state: bool,
    ) -> Result<(), Error> {
        let (recorded, actual) = (self.hashes, Hashes::of(stage)?);
        let (part, recorded, actual) = if compares_state && actual.state != recorded.state {
            ("state", recorded.state, actual.state)
        } else if actual.frame != recorded.frame {
            ("frame", recorded.frame, actual.frame)
        } else {
            return Ok(());
        };
        let since = previous.map_or(String::new(), |tick| format!(" It matched at tick {tick}."));
        let message = format!(
            "the checkpoint of tick {} does not match: the {part} hash is {actual:016x}, but was \
             recorded as {recorded:016x}.{since} The game has changed or is not deterministic: \
             record again, or delete the `check` lines to play the input alone",
            self.tick
        );
        Err(Error::new(ErrorKind::Invalid, message))
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} check {}", self.tick, self.hashes)
    }
}

impl Hashes {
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
