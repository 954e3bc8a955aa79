//! What is noted of each tick: for the next build its input and its looks, and where the chosen node is.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use flipstage_core::host::find_owner;
use flipstage_core::input::InputEvent;
use flipstage_core::math::Vec2;
use flipstage_core::replay::Replay;
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::{Error, Stage};
use serde::{Deserialize, Serialize};

use crate::console::tell;

#[derive(Default)]
pub(in crate::window) struct Diary {
    /// Only a game that is watched has one, and notes its looks.
    journal: Option<File>,
    subject: Option<String>,
    pub own: Sights,
    /// Those of the build before.
    pub old: Sights,
    /// After how many ticks the two first look different.
    pub difference: Option<u64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::window) struct Sights {
    /// A hash for each tick.
    looks: Vec<u64>,
    /// By how many ticks had run.
    pub path: BTreeMap<u64, Vec2>,
}

/// A line of the journal: how many ticks stay, and a replay's text to go on with, or else one tick without
/// input. It is written before the tick runs, so a game that aborts or hangs loses nothing.
type Entry = (u64, Option<String>);

impl Diary {
    pub fn open_journal(&mut self, path: &Path, tape: &Replay) -> Result<(), Error> {
        let file = File::options().append(true).create(true).open(path);
        self.journal = Some(file.map_err(|error| Error::from(error).cannot("write", path))?);
        if self.journal_bytes() == 0 { self.write(&(0, Some(tape.to_string()))) } else { Ok(()) }
    }

    pub fn journal_bytes(&self) -> u64 {
        self.journal.as_ref().and_then(|it| it.metadata().ok()).map_or(0, |it| it.len())
    }

    /// The run ends after so many ticks.
    pub fn cut(&mut self, ticks: u64) -> Result<(), Error> {
        self.write(&(ticks, Some(String::new())))
    }

    pub fn follow(&mut self, subject: Option<String>) {
        (self.subject, self.own.path, self.old.path) = (subject, BTreeMap::new(), BTreeMap::new());
    }

    pub fn before_live_tick(&mut self, tick: u64, input: &[InputEvent]) -> Result<(), Error> {
        for sights in [&mut self.own, &mut self.old] {
            sights.looks.truncate(tick as usize);
            sights.path.split_off(&(tick + 1));
        }
        self.difference.take_if(|it| *it > tick);
        let text = (self.journal.is_some() && !input.is_empty()).then(|| {
            let mut single = Replay::default();
            single.push(input);
            single.to_string()
        });
        self.write(&(tick, text))
    }

    pub fn after_tick(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.note_place(stage);
        let ticks = stage.ticks();
        if self.journal.is_some() && self.own.looks.len() as u64 + 1 == ticks {
            let looks = stage.looks()?;
            if self.difference.is_none()
                && self.old.looks.get(self.own.looks.len()).is_some_and(|it| *it != looks)
            {
                tell(
                    "note",
                    format_args!("with this build, the run looks different from tick {ticks} on"),
                );
                self.difference = Some(ticks);
            }
            self.own.looks.push(looks);
        }
        Ok(())
    }

    pub fn note_place(&mut self, stage: &Stage) {
        let (world, node) = (stage.world(), self.subject.as_ref());
        if let Some(node) =
            node.and_then(|it| find_owner(world, it)).filter(|it| world.has::<Transform>(*it))
        {
            self.own.path.insert(stage.ticks(), WorldTransform::of(world, node).position());
        }
    }

    fn write(&mut self, entry: &Entry) -> Result<(), Error> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        let line = serde_json::to_string(entry).expect("it is a number and a text") + "\n";
        journal
            .write_all(line.as_bytes())
            .map_err(|it| Error::from(it).within("cannot keep the run for the next build"))
    }
}

/// The run that a journal holds.
pub(super) fn read_journal(text: &str) -> Result<Option<Replay>, Error> {
    let mut tape = None::<Replay>;
    for (kept, text) in text.lines().filter_map(|line| serde_json::from_str::<Entry>(line).ok()) {
        let more = text.map(|it| Replay::parse("the run so far", &it)).transpose()?;
        let Some(tape) = &mut tape else {
            tape = more;
            continue;
        };
        tape.forget_after(kept);
        match more {
            Some(more) => (0..more.ticks()).for_each(|tick| tape.push(more.input(tick))),
            None => tape.push(&[]),
        }
    }
    Ok(tape)
}
