//! The past of a game, to go back through.

use flipstage_core::Error;
use flipstage_core::state::Scale;

use crate::session::{Bookmark, Session};

/// Going back a tick from the present reruns at most this many.
pub(super) const CHAPTER_TICKS: u64 = 15;

/// In all snapshots together, so that a large world has a slower past rather than a larger one.
const MOST_CHAPTERS: usize = 120;
const MOST_BYTES: usize = 64 << 20;

/// Snapshots of the whole run: many of the last seconds, and ever fewer before. The session has the input.
#[derive(Default)]
pub(super) struct History {
    /// Each with its bytes.
    chapters: Vec<(Bookmark, usize)>,
    scale: Scale,
}

impl History {
    /// Takes a snapshot, if the last is at least so many ticks old.
    pub fn note(&mut self, session: &Session, interval: u64) {
        let now = session.ticks();
        if self.chapters.last().is_some_and(|(last, _)| now < last.stage.ticks() + interval) {
            return;
        }
        self.chapters.push((session.bookmark(), session.world().weigh(&mut self.scale)));
        while self.chapters.len() > MOST_CHAPTERS || self.bytes() > MOST_BYTES {
            let tick = |index: usize| self.chapters[index].0.stage.ticks();
            // The one that leaves the smallest gap for its age.
            let gap =
                |index: &usize| ((tick(index + 1) - tick(index - 1)) << 16) / (now - tick(*index));
            let Some(index) = (1..self.chapters.len() - 1).min_by_key(gap) else { break };
            self.chapters.remove(index);
        }
    }

    /// The snapshots, the earliest first.
    #[cfg(any(test, tools))]
    pub fn stages(&self) -> impl DoubleEndedIterator<Item = &flipstage_core::Stage> {
        self.chapters.iter().map(|(bookmark, _)| &bookmark.stage)
    }

    /// Goes back to the last snapshot that is not after a tick.
    pub fn go_back(&mut self, session: &mut Session, tick: u64) -> Result<(), Error> {
        self.chapters.retain(|(bookmark, _)| bookmark.stage.ticks() <= tick);
        self.chapters.last().map_or(Ok(()), |(bookmark, _)| session.restore(bookmark))
    }

    /// Goes back by so many ticks, and forgets them.
    pub fn rewind(&mut self, session: &mut Session, ticks: u64) -> Result<(), Error> {
        let (target, input) =
            (session.ticks().saturating_sub(ticks), session.log().unwrap_or_default());
        self.go_back(session, target)?;
        (session.ticks()..target).try_for_each(|tick| {
            self.note(session, CHAPTER_TICKS.max((target - tick) / 2));
            session.tick(input.input(tick))
        })
    }

    fn bytes(&self) -> usize {
        self.chapters.iter().map(|(_, bytes)| bytes).sum()
    }
}
