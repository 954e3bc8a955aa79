//! Seeded randomness.

use std::ops::RangeBounds;

use flipstage_core::Error;
use flipstage_core::chance::fresh_seed;
use flipstage_core::ecs::{Rng, Uniform};
use flipstage_core::state::hash;
use flipstage_core::time::Time;

use super::machine::refuse;
use super::step::{Moment, Origin, Seeds, Step};
use super::values::Shared;
use super::{Signal, Wire};

/// Randomness.
impl<A: 'static, B: 'static> Wire<A, B> {
    /// Like [`map`](Self::map), with a generator of its own.
    ///
    /// The generator is seeded at its first use: from the game's seed, the tick, what the wire
    /// drives and its node's name and position, or by an enclosing [`seeded`](Self::seeded). So no
    /// two get the same numbers, and neither does a wire that is started afresh.
    pub fn random<C: 'static>(
        self,
        function: impl Fn(&mut Rng, B) -> C + Send + Sync + 'static,
    ) -> Wire<A, C> {
        self.random_of_kind(0, function)
    }

    /// A wire of another `kind` that starts beside this one does not change its seed.
    fn random_of_kind<C: 'static>(
        self,
        kind: u64,
        function: impl Fn(&mut Rng, B) -> C + Send + Sync + 'static,
    ) -> Wire<A, C> {
        let (parts, state) = (self.outline.clone(), (self, (kind, None), Shared::new(function)));
        Wire::around("random", parts, state, |(wire, (kind, rng), function), step, input| {
            let value = wire.run(step, input)?;
            let rng = match rng {
                Some(rng) => rng,
                None => rng.insert(Rng::new(next_seed(step.moment, *kind)?)),
            };
            Ok(function(rng, value))
        })
    }

    /// Makes all randomness within this wire come from `seed`, and not from the game's.
    pub fn seeded(self, seed: u64) -> Self {
        let parts = self.outline.clone();
        Self::around("seeded", parts, (self, seed, 0), |(wire, seed, drawn), step, input| {
            let seeds = &Seeds { origin: Origin::Given(*seed), drawn: (*drawn).into() };
            let result =
                wire.run(Step { moment: &Moment { seeds, ..*step.moment }, ..step }, input);
            *drawn = seeds.drawn.get();
            result
        })
    }
}

impl<A: 'static, T: Uniform + 'static> Wire<A, Option<T>> {
    /// A number from the range at each time of [`periodic`](Wire::periodic), all being equally
    /// likely. It is seeded as [`random`](Wire::random) is.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut die = Wire::noise(1.0, 1..=6).hold().seeded(7);
    /// let roll = die.step(0.0, &())?;
    /// assert!(matches!(roll, Ok(1..=6)));
    /// assert_eq!(die.step(0.5, &())?, roll);
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    #[track_caller]
    pub fn noise(period: f32, range: impl RangeBounds<T> + Signal) -> Self {
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        if T::sample(&mut Rng::new(0), bounds).is_none() {
            let (start, end) = bounds;
            let fault = format!("the range from {start:?} to {end:?} is empty or endless");
            return Self::flawed(refuse("noise", Error::invalid(fault)));
        }
        let kind = hash(&(period, &range));
        Self::pulsed("noise", period, |period| {
            Wire::constant(range)
                .every(period)
                .random_of_kind(kind, |rng, due| due.map(|range| rng.range(range)))
        })
    }
}

/// Goldens and replays depend on how seeds are made, so it never changes.
fn next_seed(moment: &Moment<'_>, kind: u64) -> Result<u64, Error> {
    let Seeds { origin, drawn } = moment.seeds;
    let index = drawn.replace(drawn.get() + 1);
    match (*origin, moment.world) {
        (Origin::Given(seed), _) => Ok(hash(&(seed, index))),
        (Origin::Game(name), Some(world)) => Ok(fresh_seed(world, moment.entity, (name, kind))),
        (Origin::World, Some(world)) => {
            let ticks = world.get_res().map_or(0, Time::ticks);
            Ok(hash(&(world.seed(), ticks, "", 0, index)))
        }
        (_, None) => Err(Error::invalid(
            "a random wire has no seed outside a game: give it one with `seeded`, or use `step_in`",
        )),
    }
}
