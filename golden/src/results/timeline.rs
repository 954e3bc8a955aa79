//! A failed run on film: frames and state at chosen ticks, and all its input and contacts. It is
//! made by running the game again, so a test that passes pays nothing for it.

use std::collections::{BTreeSet, HashSet};
use std::sync::mpsc::channel;
use std::thread;

use flipstage::__private::watch_contacts;
use flipstage::Error;
use flipstage::Stage;
use flipstage::ecs::Entity;
use flipstage::replay::Replay;
use flipstage::time::Time;
use serde::Serialize;

use super::VERSION;
use super::fields::{Fields, MOST_ENTITIES};
use crate::history::History;
use crate::label::title;
use crate::panics;
use crate::site::Test;

/// The number of moments is chosen within these bounds, so that the frames take about so many bytes.
const FEWEST_MOMENTS: usize = 24;
const MOST_MOMENTS: usize = 240;
const FRAME_BYTES: usize = 2 << 20;

/// Only the latest contacts are kept beyond this number.
const MOST_CONTACTS: usize = 10_000;

#[derive(Default, Serialize)]
pub(crate) struct Timeline {
    version: u32,
    rate: u32,
    /// What a reader should know about what is missing.
    notes: Vec<String>,
    /// The owner and path of each field that moments name by number.
    fields: Vec<(String, String)>,
    moments: Vec<Moment>,
    contacts: Vec<Contact>,
    /// The PNG files that moments name by number.
    #[serde(skip)]
    frames: Vec<Vec<u8>>,
}

#[derive(Serialize)]
struct Moment {
    /// How many ticks have run.
    ticks: u64,
    /// Where its PNG starts and ends in the file of frames. There is none if drawing failed.
    frame: Option<(usize, usize)>,
    changes: Vec<(usize, Option<String>)>,
}

#[derive(Serialize)]
struct Contact {
    tick: u64,
    starts: bool,
    between: [String; 2],
}

impl Timeline {
    /// `last` is the test's own stage. The ticks in `marks`, and those just before, are filmed closely.
    pub fn of(history: &History, input: &Replay, last: &mut Stage, marks: &[u64]) -> Option<Self> {
        let start = history.start().clone();
        let film = || panics::catch(|| Self::film(start, input, last, marks)).ok();
        // This thread may be unwinding, and a world acts on that.
        thread::scope(|scope| scope.spawn(film).join().ok().flatten())
    }

    /// Writes `STEM.timeline.json`, whose name it gives, and the PNGs end to end in `STEM.frames`.
    pub fn save(&self, test: &Test, stem: &str) -> Result<String, Error> {
        let file = format!("{stem}.timeline.json");
        super::save(test, &format!("{stem}.frames"), &self.frames.concat())?;
        super::save(
            test,
            &file,
            &serde_json::to_vec(self).map_err(|error| Error::invalid(error.to_string()))?,
        )?;
        Ok(file)
    }

    fn film(mut stage: Stage, input: &Replay, last: &mut Stage, marks: &[u64]) -> Self {
        let rate = last.world().res::<Time>().rate();
        let mut timeline = Self { version: VERSION, rate, ..Self::default() };
        let room = FRAME_BYTES / png(last).map_or(1, |png| png.len());
        let room = room.clamp(FEWEST_MOMENTS, MOST_MOMENTS);
        let chosen = choose(stage.ticks(), last.ticks(), marks, room);
        let (mut fields, (sender, contacts)) = (Fields::default(), channel());
        watch_contacts(stage.world_mut(), move |starts, pair| _ = sender.send((starts, pair)));
        timeline.note_limits(&stage, last);
        for tick in stage.ticks()..last.ticks() {
            if chosen.contains(&tick) {
                timeline.add_moment(&mut stage, &mut fields);
            }
            let has_run = matches!(panics::catch(|| stage.tick(input.input(tick))), Ok(Ok(())));
            // Each side of a contact may be told of it.
            let sides = contacts.try_iter().map(|(starts, mut pair)| {
                pair.sort();
                (starts, pair)
            });
            let mut seen = HashSet::new();
            for (starts, pair) in sides.filter(|side| seen.insert(side.clone())) {
                let between = pair.map(|(entity, name)| side_title(&stage, entity, &name));
                timeline.contacts.push(Contact { tick, starts, between });
            }
            if !has_run {
                break;
            }
        }
        if stage.world().state_hash() != last.world().state_hash() {
            timeline.notes.push(NOT_REPEATED.into());
        }
        timeline.add_moment(last, &mut fields);
        timeline.contacts.drain(..timeline.contacts.len().saturating_sub(MOST_CONTACTS));
        Self { fields: fields.names, ..timeline }
    }

    fn note_limits(&mut self, start: &Stage, last: &Stage) {
        if start.ticks() > 0 {
            self.notes.push("It starts where the test last changed the world by itself.".into());
        }
        if last.world().entity_count() > MOST_ENTITIES {
            self.notes.push(format!("Only the first {MOST_ENTITIES} entities are listed."));
        }
    }

    fn add_moment(&mut self, stage: &mut Stage, fields: &mut Fields) {
        let frame = png(stage).map(|png| {
            if self.frames.last() != Some(&png) {
                self.frames.push(png);
            }
            let end: usize = self.frames.iter().map(Vec::len).sum();
            (end - self.frames[self.frames.len() - 1].len(), end)
        });
        let changes = fields.changes(stage.world());
        self.moments.push(Moment { ticks: stage.ticks(), frame, changes });
    }
}

const NOT_REPEATED: &str = "The last moment is the test's own. The others are of a rerun that ended \
                            elsewhere: the world was arranged, or the game is not deterministic.";

fn png(stage: &mut Stage) -> Option<Vec<u8>> {
    Some(stage.frame().ok()?.to_png())
}

/// An entity that the tick despawned is known only by the name that it had.
fn side_title(stage: &Stage, entity: Entity, name: &str) -> String {
    match stage.world().is_alive(entity) {
        true => title(stage.world(), entity),
        false if name == format!("Entity {entity}") => format!("entity ({entity})"),
        false => format!("{name} ({entity})"),
    }
}

/// About `room` ticks: half spread over the run, and half just before the marks and the end.
fn choose(start: u64, end: u64, marks: &[u64], room: usize) -> BTreeSet<u64> {
    if end - start <= room as u64 {
        return (start..=end).collect();
    }
    let half = room as u64 / 2;
    let lead = half / (marks.len() as u64 + 1);
    let spread = (start..end).step_by((end - start).div_ceil(half) as usize);
    let close = marks.iter().chain([&end]).flat_map(|mark| mark.saturating_sub(lead)..=*mark);
    spread.chain(close).collect()
}
