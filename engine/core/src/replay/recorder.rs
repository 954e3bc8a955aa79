//! Writing a replay as the game runs.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::write::{EndLine, InputLines};
use super::{Checkpoint, FORMAT_VERSION, MAGIC, Replay};
use crate::input::InputEvent;
use crate::time::Time;
use crate::{Error, ErrorKind, Stage};

/// Appends to a file without a buffer, and writes each tick's input before the tick runs. So
/// whatever ends the process, the file holds the input that led there.
pub struct Recorder {
    file: File,
    path: PathBuf,
    bytes: u64,
    /// How many ticks have begun. `None` once the last line is written.
    ticks: Option<u64>,
}

impl Recorder {
    /// Begins the recording of a game that has not ticked yet.
    pub fn create(path: &Path, stage: &Stage) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| unwritable(path, error))?;
        let mut recorder = Self { file, path: path.into(), bytes: 0, ticks: Some(0) };
        recorder.append(format_args!("{MAGIC} {FORMAT_VERSION}\n{}", Replay::of(stage).header))?;
        Ok(recorder)
    }

    /// Writes a tick's input before it runs, so that a crash keeps it.
    pub fn before_tick(&mut self, tick: u64, input: &[InputEvent]) -> Result<(), Error> {
        self.ticks = Some(tick + 1);
        if input.is_empty() { Ok(()) } else { self.append(InputLines { tick, input }) }
    }

    /// Adds a checkpoint once a second.
    pub fn after_tick(&mut self, stage: &mut Stage) -> Result<(), Error> {
        if is_whole_second(stage) { self.add_checkpoint(stage) } else { Ok(()) }
    }

    /// How much has been written, for [`rewind`](Self::rewind).
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Goes back to when `bytes` had been written, after so many ticks.
    pub fn rewind(&mut self, bytes: u64, ticks: u64) -> Result<(), Error> {
        (self.bytes, self.ticks) = (bytes, Some(ticks));
        let cut = self.file.set_len(bytes).and_then(|()| self.file.seek(SeekFrom::Start(bytes)));
        cut.map(drop).map_err(|error| unwritable(&self.path, error))
    }

    /// Adds a last checkpoint, and the end.
    pub fn finish(self, stage: &mut Stage) -> Result<(), Error> {
        self.finish_before(stage, &Replay::default())
    }

    /// The same, with the input that a longer run has after the stage's ticks.
    pub fn finish_before(mut self, stage: &mut Stage, run: &Replay) -> Result<(), Error> {
        if !is_whole_second(stage) {
            self.add_checkpoint(stage)?;
        }
        (stage.ticks()..run.ticks())
            .try_for_each(|tick| self.before_tick(tick, run.input(tick)))?;
        self.end()
    }

    fn add_checkpoint(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.append(format_args!("{}\n", Checkpoint::of(stage)?))
    }

    fn end(&mut self) -> Result<(), Error> {
        self.ticks.take().map_or(Ok(()), |ticks| self.append(EndLine { ticks }))
    }

    fn append(&mut self, lines: impl Display) -> Result<(), Error> {
        let text = lines.to_string();
        self.bytes += text.len() as u64;
        self.file.write_all(text.as_bytes()).map_err(|error| {
            // Part of a line may be there, and nothing must be joined to it.
            self.ticks = None;
            unwritable(&self.path, error)
        })
    }
}

/// After an error or a panic, the recording ends with the tick that failed, and so repeats it.
impl Drop for Recorder {
    fn drop(&mut self) {
        // The run is failing already, and that is the error to report.
        _ = self.end();
    }
}

fn is_whole_second(stage: &Stage) -> bool {
    stage.ticks().is_multiple_of(stage.world().res::<Time>().rate().into())
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the recording `{}`: {error}", path.display()))
}
