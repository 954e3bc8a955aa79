//! The replays that a script plays, and the verdict on their checkpoints.

use std::fs;
use std::panic::Location;
use std::path::{Path, PathBuf};

use flipstage::Error;
use flipstage::replay::Replay;
use flipstage_core::host::{Need, Playback};

use super::{Play, expect};
use crate::picture::Picture;
use crate::store;

/// The most frames that are shown of a replay whose checkpoints differ.
const MOST_FRAMES: usize = 8;

/// A replay that is being played.
pub(super) struct Queued {
    pub playback: Playback,
    source: Source,
    place: &'static Location<'static>,
    /// Whether the game has had no other input so far.
    is_alone: bool,
    /// The first mismatch of a file that is played on, for its checkpoints to be renewed.
    mismatch: Option<Error>,
    frames: Vec<(u64, Picture)>,
}

pub(super) enum Source {
    File(PathBuf),
    Text(String),
}

/// Replays.
impl Play {
    /// [Queues a replay](Self::queue_replay) and runs it to its end.
    #[track_caller]
    pub fn replay(&mut self, text: &str) -> &mut Self {
        self.queue_replay(text).play_queued()
    }

    /// Gives the input of a replay's text to the coming ticks, of which the next is its tick 0. Use
    /// this to stop and look on the way through a replay.
    ///
    /// # Panics
    /// If the text is no replay, is empty or cut off, or is one of another game or seed. The test
    /// also fails if a checkpoint does not match, or is never reached.
    #[track_caller]
    pub fn queue_replay(&mut self, text: &str) -> &mut Self {
        self.queue(expect(Replay::parse("replay", text)), Source::Text(text.into()))
    }

    #[track_caller]
    pub(super) fn queue(&mut self, replay: Replay, source: Source) -> &mut Self {
        expect(replay.check_game(&self.stage).and_then(|()| replay.check_whole()));
        replay.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        self.needs.extend(
            [Need::Invariant, Need::Arrangement, Need::Search]
                .into_iter()
                .filter(|it| replay.needs(*it)),
        );
        let (playback, place) = (Playback::new(replay, &self.stage), Location::caller());
        let (is_alone, mismatch, frames) = (true, None, Vec::new());
        self.queued.push(Queued { playback, source, place, is_alone, mismatch, frames });
        self
    }

    #[track_caller]
    pub(super) fn play_queued(&mut self) -> &mut Self {
        self.ticks(self.queued.last().map_or(0, |last| last.playback.end() - self.stage.ticks()))
    }

    /// Holds the tick that has just run to its checkpoints. Where those can be renewed, a mismatch
    /// waits for the end of the test, as a golden's does.
    pub(super) fn compare_checkpoints(&mut self) -> Result<(), Error> {
        let ticks = self.stage.ticks();
        for queued in &mut self.queued {
            queued.is_alone &= self.latest == queued.playback.input(ticks - 1);
            if !queued.is_alone {
                queued.mismatch.take().map_or(Ok(()), Err)?;
            }
            if let Some(mismatch) = queued.playback.compare(&mut self.stage)? {
                // Only a whole run of the game as it is says what its checkpoints should be.
                let is_plain = self.history.is_whole()
                    && queued.is_alone
                    && queued.playback.end() == queued.playback.replay().ticks()
                    && !self.expects_error
                    && !self.test.should_panic();
                if !is_plain || !queued.source.find_file(&self.test.site.package_folder()) {
                    return Err(mismatch);
                }
                queued.mismatch.get_or_insert(mismatch);
                if queued.frames.len() < MOST_FRAMES {
                    queued.frames.push((ticks, Picture::of(&mut self.stage)?));
                }
            }
            if let Source::File(file) = &queued.source
                && queued.playback.end() == ticks
                && let Some(mismatch) = queued.mismatch.take()
            {
                let (frames, place) = (std::mem::take(&mut queued.frames), queued.place);
                let offered = fs::read(file)
                    .map_err(|error| Error::invalid(format!("{mismatch}\n{error}")))
                    .and_then(|old| {
                        let renewed = queued.playback.renewed(&old);
                        store::renew_replay(
                            &self.test,
                            file,
                            &renewed,
                            frames,
                            mismatch.to_string(),
                            place,
                        )
                    });
                let report = |problem: Error| {
                    format!("at {place}\n  {}", problem.to_string().replace('\n', "\n  "))
                };
                self.mismatches.extend(offered.err().map(|problem| (ticks, report(problem))));
            }
        }
        Ok(())
    }

    /// What is wrong with a script that ends here, in the middle of a replay.
    pub(super) fn check_replays_are_over(&self) -> Result<(), Error> {
        self.queued.iter().try_for_each(|queued| {
            queued.mismatch.clone().map_or(Ok(()), Err)?;
            queued.playback.check_reached(self.stage.ticks(), "the test ends")
        })
    }

    /// Refuses to call a replay of a failure mended where the failure could not have shown.
    #[track_caller]
    pub(super) fn assert_needs_are_met(&self) {
        assert!(
            !self.needs.contains(&Need::Invariant) || !self.invariants.is_empty(),
            "this is the replay of a broken invariant, so the test needs that: \
             add `always = invariant` after the path, or call `always` before the replay"
        );
        assert!(
            !self.needs.contains(&Need::Arrangement) || !self.history.is_whole(),
            "this is the replay of a test that used `world_mut`, and its input alone does not \
             repeat the failure: queue it with `queue_replay`, and arrange the world as that test did"
        );
        assert!(
            !self.needs.contains(&Need::Search),
            "this is the replay of a bug that only a search looks for: give its text to one, as in \
             `play.explore(buttons).along(text).budget(1).assert_always(|_| true)`"
        );
    }
}

impl Source {
    /// Whether it is a file. A text from `include_str!` is the package's one `.replay` that holds it.
    fn find_file(&mut self, package: &Path) -> bool {
        let Self::Text(text) = self else { return true };
        let (mut folders, mut files) = (vec![package.to_owned()], Vec::new());
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let (name, path) = (entry.file_name(), entry.path());
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    let is_own = name != "target" && !name.to_string_lossy().starts_with('.');
                    folders.extend(is_own.then_some(path));
                } else if path.extension().is_some_and(|it| it == "replay")
                    && fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes())
                {
                    files.push(path);
                }
            }
        }
        <[PathBuf; 1]>::try_from(files).map(|[file]| *self = Self::File(file)).is_ok()
    }
}
