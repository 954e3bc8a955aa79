//! Runs of random input, each from the start.

use flipstage::ecs::{Rng, World};
use flipstage::replay::Replay;

use super::finding::Break;
use super::gesture::{Gesture, events_by_tick};
use super::{Explorer, Finding, FindingKind, Random, shrink};
use crate::play::Play;

/// Random play.
impl<'a> Explorer<'a, Random> {
    /// Sets how many runs are tried. It starts at 100.
    pub fn runs(self, runs: u32) -> Self {
        Self { runs: Some(runs), ..self }
    }

    /// Sets how many ticks a run lasts. It starts at 600.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks: Some(ticks), ..self }
    }

    /// Asserts that no run breaks, and leaves the game as it was.
    ///
    /// # Panics
    /// If one does, with the shortest input found. That is played first, so the test leaves its
    /// replay and timeline behind.
    #[track_caller]
    pub fn assert_always(self, mut invariant: impl FnMut(&World) -> bool) -> &'a mut Play {
        match self.play_at_random(&mut invariant) {
            Some(finding) => finding.fail(self.play),
            None => self.play,
        }
    }

    /// Gives what breaks the game, if a run does, and leaves the game as it was.
    #[must_use]
    #[track_caller]
    pub fn find(self, mut invariant: impl FnMut(&World) -> bool) -> Option<Finding> {
        self.play_at_random(&mut invariant)
    }

    #[track_caller]
    fn play_at_random(&self, invariant: &mut dyn FnMut(&World) -> bool) -> Option<Finding> {
        let (runs, ticks) = (self.runs.unwrap_or(100), self.ticks.unwrap_or(600));
        assert!(runs > 0 && ticks > 0, "exploring needs at least one run of one tick");
        assert!(!self.play.has_quit(), "the game has quit, so there is nothing to explore");
        let (mut rng, mut searched) = (Rng::new(self.seed), 0);
        let (run, gestures, mut input, mut broken) = (1..=runs).find_map(|run| {
            let gestures = self.repertoire.manner(&mut rng).improvise(&mut rng, ticks);
            let (input, broken) = self.attempt(&gestures, ticks, invariant);
            searched += input.ticks();
            Some((run, gestures, input, broken?))
        })?;
        shrink::shrink(gestures, input.ticks(), &mut |count, candidate| {
            // Less input may take longer to break the game, but most candidates never do.
            let limit = ticks.min(2 * input.ticks() + 30);
            (0..count).find_map(|number| {
                let (shorter, again) = self.attempt(&candidate(number), limit, invariant);
                (broken, input) = (again.filter(|it| it.identity == broken.identity)?, shorter);
                Some((number, input.ticks()))
            })
        });
        let heading = format!("random play broke the game in run {run} of {runs}");
        Some(Finding::new(FindingKind::Bug, self.play, &input, searched).of_bug(&heading, &broken))
    }

    /// Gives the input of the ticks that began.
    fn attempt(
        &self,
        gestures: &[Gesture],
        limit: u64,
        invariant: &mut dyn FnMut(&World) -> bool,
    ) -> (Replay, Option<Break>) {
        let (mut stage, mut events) = (self.play.stage.clone(), events_by_tick(gestures));
        let mut played = Replay::default();
        let ran = Break::catch(|| {
            while invariant(stage.world()) && self.play.holds_in(stage.world()) {
                stage.check()?;
                if played.ticks() == limit || stage.has_quit() {
                    return Ok(stage.checked_saves()?);
                }
                let mut input = self.play.scripted(played.ticks());
                input.extend(events.remove(&played.ticks()).unwrap_or_default());
                played.push(&input);
                stage.tick(&input)?;
            }
            Err(Break::invariant("", "the invariant is false"))
        });
        (played, ran.err())
    }
}
