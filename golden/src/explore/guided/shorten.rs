//! From what a search came upon to a finding whose input is short.

use flipstage::Stage;
use flipstage::replay::Replay;

use super::Found;
use super::archive::{Cell, key_of};
use super::run::Eyes;
use super::search::Search;
use crate::explore::FindingKind;
use crate::explore::finding::Break;
use crate::explore::gesture::{events_by_tick, gestures_of};
use crate::explore::shrink::shrink;

/// Shortening may take half as many ticks as the search did, within these bounds.
const FEWEST_TICKS: u64 = 50_000;
const MOST_TICKS: u64 = 500_000;

/// Of the best input so far, so that an attempt plays only from where it differs.
const SNAPSHOTS: u64 = 32;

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
            let step =
                || self.rules.step(stage, input).and_then(|()| Ok(self.rules.is_over(stage)));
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
    fn shorten_by(&self, mut best: Replay, kept: u64, step: &mut Step<'_>) -> Replay {
        let mut budget = (self.state.ticks / 2).clamp(FEWEST_TICKS, MOST_TICKS);
        let stride = best.ticks().div_ceil(SNAPSHOTS).max(16);
        let mut snapshots = vec![self.start.clone()];
        shrink(gestures_of(&best, kept), best.ticks() - kept, &mut |gestures| {
            (budget > 0).then_some(())?;
            let (mut input, mut events) = (best.clone(), events_by_tick(gestures));
            input.forget_after(kept);
            (0..best.ticks() - kept)
                .for_each(|it| input.push(&events.remove(&it).unwrap_or_default()));
            let shared = shared_ticks(&input, &best);
            let nearest = (snapshots.len() - 1).min((shared.saturating_sub(1) / stride) as usize);
            let mut stage = snapshots[nearest].clone();
            let (end, is_good) = (nearest as u64 * stride..input.ticks()).find_map(|tick| {
                if tick <= shared && tick == snapshots.len() as u64 * stride {
                    snapshots.push(stage.clone());
                }
                budget = budget.saturating_sub(1);
                Some((tick + 1, step(&mut stage, input.input(tick))?))
            })?;
            is_good.then(|| {
                snapshots.truncate(1 + (shared / stride) as usize);
                input.forget_after(end);
                best = input;
                end.saturating_sub(kept)
            })
        });
        best
    }
}

/// Runs a tick, and gives a verdict once there is one.
type Step<'a> = dyn FnMut(&mut Stage, &[flipstage::input::InputEvent]) -> Option<bool> + 'a;

/// For how many ticks two inputs are the same.
pub(super) fn shared_ticks(one: &Replay, other: &Replay) -> u64 {
    let ticks = one.ticks().min(other.ticks());
    (0..ticks).find(|tick| one.input(*tick) != other.input(*tick)).unwrap_or(ticks)
}
