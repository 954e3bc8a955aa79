//! Making input that breaks a game shorter, for as long as it still does.

use super::gesture::Gesture;

/// Shrinking stops after so many runs, with the best so far.
const MOST_ATTEMPTS: u32 = 5_000;

/// `breaks` gives the number of ticks after which some gestures break the game, if they do. Its
/// last such answer is for the shortest.
pub(super) fn shrink(
    mut gestures: Vec<Gesture>,
    ticks: u64,
    breaks: &mut dyn FnMut(&[Gesture]) -> Option<u64>,
) {
    gestures.retain(|gesture| gesture.tick < ticks);
    let (mut shrinker, mut before) = (Shrinker { best: gestures, breaks, attempts: 0 }, Vec::new());
    while shrinker.best != before {
        before.clone_from(&shrinker.best);
        shrinker.drop_gestures();
        shrinker.shorten_holds();
        shrinker.close_pauses();
    }
}

struct Shrinker<'a> {
    best: Vec<Gesture>,
    breaks: &'a mut dyn FnMut(&[Gesture]) -> Option<u64>,
    attempts: u32,
}

impl Shrinker<'_> {
    /// Keeps a change if the game still breaks with it.
    fn tries(&mut self, change: impl FnOnce(&mut Vec<Gesture>)) -> bool {
        if self.attempts == MOST_ATTEMPTS {
            return false;
        }
        self.attempts += 1;
        let mut candidate = self.best.clone();
        change(&mut candidate);
        let Some(ticks) = (self.breaks)(&candidate) else { return false };
        candidate.retain(|gesture| gesture.tick < ticks);
        self.best = candidate;
        true
    }

    /// Stretches of ever fewer gestures, leaving a pause in their place or closing it.
    fn drop_gestures(&mut self) {
        for length in halvings(self.best.len() as u64).map(|length| length as usize) {
            let mut start = 0;
            while start < self.best.len() {
                let end = (start + length).min(self.best.len());
                let pause = self.best.get(end).map_or(0, |next| next.tick - self.best[start].tick);
                let remove = |gestures: &mut Vec<Gesture>| _ = gestures.drain(start..end);
                let close = |gestures: &mut Vec<Gesture>| {
                    remove(gestures);
                    hasten(&mut gestures[start..], pause);
                };
                if !self.tries(remove) && (pause == 0 || !self.tries(close)) {
                    // Short stretches are tried at every place, since gestures often cancel in pairs.
                    start += if length <= 2 { 1 } else { length };
                }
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
        let mut index = 0;
        while index < self.best.len() {
            for by in halvings(slack(&self.best, index)) {
                if index < self.best.len() && by <= slack(&self.best, index) {
                    self.tries(|gestures| lower(&mut gestures[index..], by));
                }
            }
            index += 1;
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
