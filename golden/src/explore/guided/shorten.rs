//! From what a search came upon to a finding whose input is short.

use std::collections::HashMap;
use std::ops::Range;

use flipstage::Stage;
use flipstage::replay::Replay;

use super::Found;
use super::archive::{Cell, key_of};
use super::run::Eyes;
use super::search::Search;
use super::trial::{Step, Trial, shared_ticks};
use crate::explore::FindingKind;
use crate::explore::finding::Break;
use crate::explore::gesture::{gestures_of, without};
use crate::explore::shrink::shrink;
use crate::panics;

/// Shortening may take half as many ticks as the search did, within these bounds.
const FEWEST_TICKS: u64 = 30_000;
const MOST_TICKS: u64 = 200_000;

/// So many ticks in one cell are a wait that may be left out.
const STAY: u64 = 24;

impl Search<'_> {
    /// The way to a wish that has come true. As far as it begins like `old`, it stays so.
    pub(super) fn route(&self, wish: usize, old: &Replay) -> Found {
        let input = self.input_to(self.state.met[wish].expect("the wish has come true"));
        let kept = if old.ticks() > 0 { shared_ticks(&input, old) } else { 0 };
        let input = self.shorten(input, kept, &|stage| {
            Some((self.rules.wishes[wish].1)(stage.world()))
                .filter(|it| *it || self.rules.is_over(stage))
        });
        let heading = format!(
            "a route of {} ticks, found in {} ticks of search",
            input.ticks(),
            self.state.ticks
        );
        self.found(FindingKind::Route, input, heading)
    }

    /// The way into a cell, with at least its score.
    pub(super) fn way_to(&self, cell: &Cell) -> Replay {
        self.shorten(self.input_to(cell.state), 0, &|stage| {
            if self.rules.is_over(stage) {
                return Some(false);
            }
            let mut eyes = Eyes::default();
            eyes.look(self, stage.world());
            (key_of(&eyes.facets) == key_of(&cell.facets) && eyes.score >= cell.state.score)
                .then_some(true)
        })
    }

    pub(super) fn bug(&self, (input, broken): (Replay, Break)) -> Found {
        let input = self.shorten_by(input, 0, &|stage, input| {
            let step = || self.rules.step(stage, input).map(|()| self.rules.is_over(stage));
            match Break::catch(step) {
                Ok(is_over) => is_over.then_some(false),
                Err(again) => Some(again.identity == broken.identity),
            }
        });
        // The cause names a tick and a place, which are now others.
        let mut stage = self.start.clone();
        let again = Break::catch(|| {
            (0..input.ticks()).try_for_each(|tick| self.rules.step(&mut stage, input.input(tick)))
        });
        let heading =
            format!("the search broke the game within {} ticks of play", self.state.ticks);
        Found {
            broken: again.err().or(Some(broken)),
            ..self.found(FindingKind::Bug, input, heading)
        }
    }

    /// `judge` says after each tick whether the input has done its job, or has failed.
    fn shorten(
        &self,
        input: Replay,
        kept: u64,
        judge: &(dyn Fn(&Stage) -> Option<bool> + Sync),
    ) -> Replay {
        self.shorten_by(input, kept, &|stage, input| {
            Break::catch(|| Ok(stage.tick(input).map(|()| judge(stage))?)).unwrap_or(Some(false))
        })
    }

    /// Leaves the first `kept` ticks as they are.
    fn shorten_by(&self, best: Replay, kept: u64, step: &Step<'_>) -> Replay {
        let budget = (self.state.ticks / 2).clamp(FEWEST_TICKS, MOST_TICKS);
        let (mut spans, mut gestures) = (self.detours(&best, kept), gestures_of(&best, kept));
        let mut trial = Trial::new(&self.rules.pool, &self.start, best, kept, step);
        trial.budget = budget - budget / 4;
        while let Some((number, _)) =
            trial.keep_first(spans.len(), &|number| without(&gestures, spans[number].clone()))
        {
            let span = spans[number].clone();
            let moved = |tick: u64| tick - (tick.clamp(span.start, span.end) - span.start);
            let is_cut = |tick: u64| span.start < tick && tick < span.end;
            spans.drain(..=number);
            spans.retain(|it| !is_cut(it.start) && !is_cut(it.end));
            spans.iter_mut().for_each(|it| *it = moved(it.start)..moved(it.end));
            spans.retain(|it| !it.is_empty());
            gestures = without(&gestures, span);
        }
        trial.budget += budget / 4;
        let ticks = trial.best.ticks().saturating_sub(kept);
        shrink(gestures, ticks, &mut |count, candidate| trial.keep_first(count, candidate));
        trial.best
    }

    /// Spans of the ticks after the `kept` that end in the cell where they began, the longest first.
    fn detours(&self, input: &Replay, kept: u64) -> Vec<Range<u64>> {
        let (mut stage, mut eyes) = (self.start.clone(), Eyes::default());
        let (mut spans, mut entries, mut last) =
            (Vec::new(), HashMap::<u64, Vec<u64>>::new(), None);
        _ = panics::catch(|| {
            for tick in 0..input.ticks() {
                if let Some(now) = tick.checked_sub(kept) {
                    eyes.look(self, stage.world());
                    let key = key_of(&eyes.facets);
                    let earlier = entries.entry(key).or_default();
                    // A long stay counts as entering again.
                    if last.replace(key) != Some(key)
                        || earlier.last().is_some_and(|it| now >= it + STAY)
                    {
                        spans.extend(
                            earlier.first().into_iter().chain(earlier.last()).map(|it| *it..now),
                        );
                        earlier.push(now);
                    }
                }
                _ = stage.tick(input.input(tick));
            }
        });
        spans.dedup();
        spans.sort_by_key(|it| it.end - it.start);
        spans.reverse();
        spans
    }
}
