//! Counting down, once or again and again.

use serde::{Deserialize, Serialize};

use super::{Pace, Seconds, Time, UNITS_IN_A_TICK};
use crate::ecs::{Changed, Component, Mut, system};

/// Counts the periods that pass in the ticks it is given. It is a component, and fits in one.
///
/// As a component it heeds the [`Speed`](super::Speed) and [`Paused`](super::Paused) of its node and
/// that one's ancestors. As a field it knows no node, so give it the pace with [`tick_at`](Self::tick_at).
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn burn_out(fuse: &mut Timer, entity: Entity, time: Res<Time>, mut commands: Commands) {
///         if fuse.tick(&time) > 0 {
///             commands.despawn(entity);
///         }
///     }
/// );
///
/// let mut stage = Game::new("fuse", 8, 8).spawn(Timer::once(0.5)).systems(burn_out).start(0)?;
/// for _ in 0..30 {
///     assert_eq!(stage.world().entity_count(), 1);
///     stage.tick(&[])?;
/// }
/// assert_eq!(stage.world().entity_count(), 0);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    length: Seconds,
    repeats: bool,
    units: u128,
    periods: u64,
    fraction: f32,
    /// That of the node whose component this is.
    #[serde(skip)]
    pub(super) pace: Pace,
}

impl Timer {
    /// A timer that ends once, after this many seconds. With zero it ends on its first tick.
    ///
    /// # Panics
    /// Unless `seconds` is finite, and zero or more.
    #[track_caller]
    pub fn once(seconds: f32) -> Self {
        let Some(length) = Seconds::try_new(seconds) else {
            panic!("a timer's length must be finite, and zero or more, but is {seconds} seconds")
        };
        Self { length, repeats: false, units: 0, periods: 0, fraction: 0.0, pace: Pace::default() }
    }

    /// A timer that ends every `seconds`.
    ///
    /// # Panics
    /// Unless `seconds` is finite and more than zero.
    #[track_caller]
    pub fn repeating(seconds: f32) -> Self {
        Self { length: Seconds::period(seconds), repeats: true, ..Self::once(0.0) }
    }

    /// Lets one tick pass, and returns how many periods ended in it: several, if they are short.
    pub fn tick(&mut self, time: &Time) -> u32 {
        let pace = self.pace;
        self.tick_at(time, Some(&pace))
    }

    /// Like [`tick`](Self::tick), at this pace, which a system gets as `Option<&Pace>`. With `None`
    /// time passes normally, even for a timer on a paused node.
    pub fn tick_at(&mut self, time: &Time, pace: Option<&Pace>) -> u32 {
        let units = (pace.map_or(1.0, Pace::exact_speed) * UNITS_IN_A_TICK as f64).round() as u64;
        if self.is_finished() || units == 0 {
            return 0;
        }
        self.units = self.units.saturating_add(units.into());
        let units_in_a_second = UNITS_IN_A_TICK * u64::from(time.rate());
        let most = if self.repeats { u64::MAX } else { 1 };
        let periods = self.length.fits_in(self.units, units_in_a_second).min(most.into()) as u64;
        // One that was saved at a lower tick rate has counted more periods than its units now make.
        let ended = periods.saturating_sub(std::mem::replace(&mut self.periods, periods));
        let ticks = self.units as f64 / UNITS_IN_A_TICK as f64;
        let exact = ticks / f64::from(time.rate()) / self.length.as_f64();
        self.fraction =
            if self.is_finished() { 1.0 } else { (exact - periods as f64).clamp(0.0, 1.0) as f32 };
        ended as u32
    }

    /// Whether a timer that runs once has ended. One that repeats never has.
    pub fn is_finished(&self) -> bool {
        !self.repeats && self.periods > 0
    }

    /// How many periods have ended in all.
    pub fn periods(&self) -> u64 {
        self.periods
    }

    /// How far the present period has come, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The seconds that are left of the present period.
    pub fn remaining(&self) -> f32 {
        (self.length.as_f64() * f64::from(1.0 - self.fraction)) as f32
    }

    /// Starts again from the beginning.
    pub fn reset(&mut self) {
        (self.units, self.periods, self.fraction) = (0, 0, 0.0);
    }
}

system!(
    /// A timer that is new to its node may bring along the pace of another.
    #[each(Changed<Timer>)]
    pub(super) fn pace_timers(mut timer: Mut<Timer>, pace: Option<&Pace>) {
        let pace = pace.copied().unwrap_or_default();
        if timer.pace != pace {
            timer.pace = pace;
        }
    }
);
