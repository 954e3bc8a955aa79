//! From what a search came upon to a finding whose input is short.

use std::collections::HashMap;
use std::ops::Range;

use flipstage::Stage;
use flipstage::replay::Replay;

use super::Found;
use super::archive::{Cell, key_of};
use super::run::Eyes;
use super::search::Search;
use crate::explore::FindingKind;
use crate::explore::finding::Break;
use crate::explore::gesture::{Gesture, events_by_tick, gestures_of, without};
use crate::explore::shrink::shrink;
use crate::panics;

/// Shortening may take half as many ticks as the search did, within these bounds.
const FEWEST_TICKS: u64 = 30_000;
const MOST_TICKS: u64 = 200_000;

/// Of the best input so far, so that an attempt plays only from where it differs.
const SNAPSHOTS: u64 = 32;

/// So many ticks in one cell are a wait that may be left out.
const STAY: u64 = 24;

impl Search<'_> {
    /// The way to a wish that has come true. As far as it begins like `old`, it stays so.
    pub(super) fn route(&self, wish: usize, old: &Replay) -> Found {
        let input = self.input_to(self.state.met[wish].expect("the wish has come true"));
        let kept = if old.ticks() > 0 { shared_ticks(&input, old) } else { 0 };
        let input = self.shorten(input, kept, &mut |stage| {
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
        let mut eyes = Eyes::default();
        self.shorten(self.input_to(cell.state), 0, &mut |stage| {
            if self.rules.is_over(stage) {
                return Some(false);
            }
            eyes.look(self, stage.world());
            (key_of(&eyes.facets) == key_of(&cell.facets) && eyes.score >= cell.state.score)
                .then_some(true)
        })
    }

    pub(super) fn bug(&self, (input, mut broken): (Replay, Break)) -> Found {
        let input = self.shorten_by(input, 0, &mut |stage, input| {
            let step = || self.rules.step(stage, input).map(|()| self.rules.is_over(stage));
            match Break::catch(step) {
                Ok(is_over) => is_over.then_some(false),
                Err(again) if again.identity != broken.identity => Some(false),
                Err(again) => {
                    broken = again;
                    Some(true)
                }
            }
        });
        let heading =
            format!("the search broke the game within {} ticks of play", self.state.ticks);
        Found { broken: Some(broken), ..self.found(FindingKind::Bug, input, heading) }
    }

    /// `judge` says after each tick whether the input has done its job, or has failed.
    fn shorten(
        &self,
        input: Replay,
        kept: u64,
        judge: &mut dyn FnMut(&Stage) -> Option<bool>,
    ) -> Replay {
        self.shorten_by(input, kept, &mut |stage, input| {
            Break::catch(|| Ok(stage.tick(input).map(|()| judge(stage))?)).unwrap_or(Some(false))
        })
    }

    /// Leaves the first `kept` ticks as they are.
    fn shorten_by(&self, best: Replay, kept: u64, step: &mut Step<'_>) -> Replay {
        let budget = (self.state.ticks / 2).clamp(FEWEST_TICKS, MOST_TICKS);
        let (mut spans, stride) =
            (self.detours(&best, kept), best.ticks().div_ceil(SNAPSHOTS).max(16));
        let mut trial =
            Trial { best, kept, step, budget, stride, snapshots: vec![self.start.clone()] };
        let mut gestures = gestures_of(&trial.best, kept);
        while let Some(span) = spans.pop().filter(|_| trial.budget > budget / 4) {
            let shorter = without(&gestures, span.clone());
            if trial.attempt(&shorter).is_some() {
                let moved = |tick: u64| tick - (tick.clamp(span.start, span.end) - span.start);
                let is_cut = |tick: u64| span.start < tick && tick < span.end;
                spans.retain(|it| !is_cut(it.start) && !is_cut(it.end));
                spans.iter_mut().for_each(|it| *it = moved(it.start)..moved(it.end));
                spans.retain(|it| !it.is_empty());
                gestures = shorter;
            }
        }
        shrink(gestures, trial.best.ticks().saturating_sub(kept), &mut |it| trial.attempt(it));
        trial.best
    }

    /// Spans of the ticks after the `kept` that end in the cell where they began, the longest last.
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
        spans
    }
}

/// Tries shorter input, and keeps it if it does the job.
struct Trial<'a, 'b> {
    best: Replay,
    kept: u64,
    step: &'a mut Step<'b>,
    budget: u64,
    /// Of the best, so many ticks apart.
    snapshots: Vec<Stage>,
    stride: u64,
}

impl Trial<'_, '_> {
    /// Gives how many ticks the gestures take, if they do the job.
    fn attempt(&mut self, gestures: &[Gesture]) -> Option<u64> {
        let Self { best, kept, step, budget: budget @ 1.., snapshots, stride } = self else {
            return None;
        };
        let (mut input, mut events) = (best.clone(), events_by_tick(gestures));
        input.forget_after(best.ticks().min(*kept));
        (*kept..best.ticks())
            .for_each(|it| input.push(&events.remove(&(it - *kept)).unwrap_or_default()));
        let shared = shared_ticks(&input, best);
        let nearest = (snapshots.len() - 1).min((shared.saturating_sub(1) / *stride) as usize);
        let mut stage = snapshots[nearest].clone();
        // Less input hardly ever gets there much later than its last gesture.
        let last = |all: &[Gesture]| all.iter().map(|it| it.tick + it.hold).max().unwrap_or(0);
        let end =
            (best.ticks() + last(gestures) + STAY).saturating_sub(last(&gestures_of(best, *kept)));
        let (end, is_good) =
            (nearest as u64 * *stride..input.ticks().min(end)).find_map(|tick| {
                if tick <= shared && tick == snapshots.len() as u64 * *stride {
                    snapshots.push(stage.clone());
                }
                *budget = budget.saturating_sub(1);
                Some((tick + 1, step(&mut stage, input.input(tick))?))
            })?;
        is_good.then(|| {
            snapshots.truncate(1 + (shared / *stride) as usize);
            input.forget_after(end);
            *best = input;
            end.saturating_sub(*kept)
        })
    }
}

/// Runs a tick, and gives a verdict once there is one.
type Step<'a> = dyn FnMut(&mut Stage, &[flipstage::input::InputEvent]) -> Option<bool> + 'a;

/// For how many ticks two inputs are the same.
pub(super) fn shared_ticks(one: &Replay, other: &Replay) -> u64 {
    let ticks = one.ticks().min(other.ticks());
    (0..ticks).find(|tick| one.input(*tick) != other.input(*tick)).unwrap_or(ticks)
}
