//! Making input that breaks a game shorter, for as long as it still does.

use super::gesture::Gesture;

/// Shrinking stops after so many runs, with the best so far.
const MOST_ATTEMPTS: usize = 5_000;

/// Makes the candidate with a number.
pub(super) type Candidates<'a> = dyn Fn(usize) -> Vec<Gesture> + Sync + 'a;

/// Of so many candidates, gives the first that breaks the game, and after how many ticks. Its last
/// such answer is for the shortest.
type Judge<'a> = dyn FnMut(usize, &Candidates<'_>) -> Option<(usize, u64)> + 'a;

pub(super) fn shrink(mut gestures: Vec<Gesture>, ticks: u64, judge: &mut Judge<'_>) {
    gestures.retain(|gesture| gesture.tick < ticks);
    let (mut shrinker, mut before) = (Shrinker { best: gestures, judge, attempts: 0 }, Vec::new());
    while shrinker.best != before {
        before.clone_from(&shrinker.best);
        shrinker.drop_gestures();
        shrinker.shorten_holds();
        shrinker.close_pauses();
    }
}

struct Shrinker<'a, 'b> {
    best: Vec<Gesture>,
    judge: &'a mut Judge<'b>,
    attempts: usize,
}

impl Shrinker<'_, '_> {
    /// Keeps the first of the changes with which the game still breaks.
    fn keep_first<Change: Copy + Sync>(
        &mut self,
        changes: Vec<Change>,
        apply: impl Fn(&mut Vec<Gesture>, Change) + Sync,
    ) -> Option<Change> {
        let candidate = |number: usize| {
            let mut gestures = self.best.clone();
            apply(&mut gestures, changes[number]);
            gestures
        };
        let count = changes.len().min(MOST_ATTEMPTS - self.attempts);
        let found = (self.judge)(count, &candidate);
        self.attempts += found.map_or(count, |(number, _)| number + 1);
        let (number, ticks) = found?;
        apply(&mut self.best, changes[number]);
        self.best.retain(|gesture| gesture.tick < ticks);
        Some(changes[number])
    }

    /// Stretches of ever fewer gestures, leaving a pause in their place or closing it.
    fn drop_gestures(&mut self) {
        for length in halvings(self.best.len() as u64).map(|length| length as usize) {
            // Short stretches are tried at every place, since gestures often cancel in pairs.
            let (step, mut next) = (if length <= 2 { 1 } else { length }, Some(0));
            while let Some(from) = next {
                let best = &self.best;
                let cuts = (from..best.len()).step_by(step).flat_map(|start| {
                    let pause = best.get(start + length).map(|it| it.tick - best[start].tick);
                    [Some(0), pause.filter(|it| *it > 0)].map(|by| Some((start, by?)))
                });
                let cut = self.keep_first(cuts.flatten().collect(), |gestures, (start, by)| {
                    gestures.drain(start..gestures.len().min(start + length));
                    hasten(&mut gestures[start..], by);
                });
                next = cut.map(|(start, _)| start);
            }
        }
    }

    fn shorten_holds(&mut self) {
        self.reduce(|gestures, index| gestures[index].hold, |gestures, by| gestures[0].hold -= by);
    }

    /// Gestures stay a tick apart, so that their order can be seen.
    fn close_pauses(&mut self) {
        let pause = |gestures: &[Gesture], index: usize| {
            let earliest = index.checked_sub(1).map_or(0, |before| gestures[before].tick + 1);
            gestures[index].tick.saturating_sub(earliest)
        };
        self.reduce(pause, hasten);
    }

    /// Lowers a number of each gesture as far as it goes. `lower` gets the gestures from that one on.
    fn reduce(&mut self, slack: fn(&[Gesture], usize) -> u64, lower: fn(&mut [Gesture], u64)) {
        let mut next = Some((0, None));
        while let Some((from, last)) = next {
            let best = &self.best;
            let steps = (from..best.len()).flat_map(|index| {
                let (most, last) = (slack(best, index), last.filter(|_| index == from));
                let amounts = halvings(last.unwrap_or(most)).skip(last.iter().len());
                amounts.filter(move |by| *by <= most).map(move |by| (index, by))
            });
            let step =
                self.keep_first(steps.collect(), |all, (index, by)| lower(&mut all[index..], by));
            next = step.map(|(index, by)| (index, Some(by)));
        }
    }
}

fn hasten(gestures: &mut [Gesture], by: u64) {
    gestures.iter_mut().for_each(|gesture| gesture.tick -= by);
}

/// The number, and its halves rounded up, down to 1.
fn halvings(number: u64) -> impl Iterator<Item = u64> {
    let half = |number: &u64| (*number > 1).then(|| number.div_ceil(2));
    std::iter::successors((number > 0).then_some(number), half)
}
