//! What is noted of each tick: for the next build its input and its looks, and where the chosen node is.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::thread::{self, JoinHandle};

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
    /// The thread that looks at the ticks which were only caught up on, and how many of those still stand.
    scribe: Option<(JoinHandle<BTreeMap<u64, u64>>, u64)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::window) struct Sights {
    /// Both are by how many ticks had run.
    looks: BTreeMap<u64, u64>,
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
            sights.looks.split_off(&(tick + 1));
            sights.path.split_off(&(tick + 1));
        }
        self.scribe.iter_mut().for_each(|(_, valid)| *valid = tick.min(*valid));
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
        if self.journal.is_some() {
            self.own.looks.insert(stage.ticks(), stage.hash_of_looks()?);
        }
        Ok(())
    }

    /// Plays the run once more beside the game, so that the first frame need not wait for the looks of all others.
    pub fn look_back(&mut self, mut stage: Stage, tape: Replay) {
        let ticks = tape.ticks();
        let look = move |tick| {
            Some((
                tick + 1,
                stage.tick(tape.input(tick)).and_then(|()| stage.hash_of_looks()).ok()?,
            ))
        };
        self.scribe = Some((thread::spawn(move || (0..ticks).map_while(look).collect()), ticks));
    }

    pub fn is_looking_back(&self) -> bool {
        self.scribe.is_some()
    }

    /// Compares the two builds, and says so, once [`look_back`](Self::look_back) is done.
    pub fn compare(&mut self) -> bool {
        let Some((scribe, valid)) = self.scribe.take_if(|(it, _)| it.is_finished()) else {
            return false;
        };
        self.own.looks.extend(scribe.join().unwrap_or_default().range(..=valid));
        let differs =
            |(ticks, own): &(&u64, &u64)| self.old.looks.get(ticks).is_some_and(|old| old != *own);
        self.difference = self.own.looks.iter().find(differs).map(|(ticks, _)| *ticks);
        if let Some(ticks) = self.difference {
            tell(
                "note",
                format_args!("with this build, the run looks different from tick {ticks} on"),
            );
        }
        true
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
