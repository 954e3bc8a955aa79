//! The recent past of a game, to rewind through.

use std::collections::VecDeque;

use flipstage_core::Error;
use flipstage_core::input::InputEvent;
use flipstage_core::state::Scale;

use crate::session::{Bookmark, Session};

/// Going back one tick reruns at most this many.
const CHAPTER_TICKS: usize = 15;

/// Half a minute at 60 ticks a second.
const MOST_CHAPTERS: usize = 120;

/// In all snapshots together, so that a large world has a shorter past rather than a larger one.
const MOST_BYTES: usize = 64 << 20;

/// A snapshot every few ticks, and the input between them.
#[derive(Default)]
pub(super) struct History {
    chapters: VecDeque<Chapter>,
    scale: Scale,
}

struct Chapter {
    bookmark: Bookmark,
    first_tick: u64,
    bytes: usize,
    inputs: Vec<Vec<InputEvent>>,
}

impl History {
    /// Notes the input of the tick that `session` is about to run.
    pub fn note(&mut self, session: &Session, input: Vec<InputEvent>) {
        match self.chapters.back_mut().filter(|last| last.inputs.len() < CHAPTER_TICKS) {
            Some(chapter) => chapter.inputs.push(input),
            None => {
                let bytes = session.world().weigh(&mut self.scale);
                self.make_room(bytes);
                let (bookmark, first_tick) = (session.bookmark(), session.ticks());
                let inputs = vec![input];
                self.chapters.push_back(Chapter { bookmark, first_tick, bytes, inputs });
            }
        }
    }

    /// Goes back by so many ticks, or as far as is remembered.
    pub fn rewind(&mut self, session: &mut Session, ticks: u64) -> Result<(), Error> {
        let Some(oldest) = self.chapters.front() else { return Ok(()) };
        let target = session.ticks().saturating_sub(ticks).max(oldest.first_tick);
        self.chapters.retain(|chapter| chapter.first_tick <= target);
        let Some(chapter) = self.chapters.back_mut() else { return Ok(()) };
        chapter.inputs.truncate((target - chapter.first_tick) as usize);
        session.restore(&chapter.bookmark)?;
        chapter.inputs.iter().try_for_each(|input| session.tick(input))
    }

    fn make_room(&mut self, bytes: usize) {
        let mut total = bytes + self.chapters.iter().map(|it| it.bytes).sum::<usize>();
        while self.chapters.len() >= MOST_CHAPTERS || total > MOST_BYTES {
            let Some(oldest) = self.chapters.pop_front() else { break };
            total -= oldest.bytes;
        }
    }
}
