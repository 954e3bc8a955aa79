//! Curves from the share of an action's time to the share of its way.

use std::f64::consts::{FRAC_PI_2, TAU};

use flipstage_core::state::State;

use super::plan::Function;

macro_rules! eases {
    ($($what:literal: $in:ident $out:ident $both:ident = $curve:expr;)*) => {
        /// How an action's pace changes over its time. An `In` curve acts at the start, an `Out` one
        /// is its mirror image at the end, and `InOut` is half of each.
        ///
        /// ```
        /// use flipstage::prelude::*;
        ///
        /// assert_eq!(Ease::In.at(0.5), 0.25);
        /// assert_eq!(Ease::Out.at(0.5), 0.75);
        /// ```
        #[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Ease {
            /// An even pace.
            #[default]
            Linear,
            $(
                #[doc = concat!($what, ", at the start.")]
                $in,
                #[doc = concat!($what, ", at the end.")]
                $out,
                #[doc = concat!($what, ", at both ends.")]
                $both,
            )*
        }

        impl Ease {
            /// Every curve.
            pub const ALL: &[Self] = &[Self::Linear, $(Self::$in, Self::$out, Self::$both,)*];

            fn between_ends(self, time: f64) -> f64 {
                match self {
                    Self::Linear => time,
                    $(
                        Self::$in => at_start($curve, time),
                        Self::$out => at_end($curve, time),
                        Self::$both if time < 0.5 => at_start($curve, 2.0 * time) / 2.0,
                        Self::$both => 0.5 + at_end($curve, 2.0 * time - 1.0) / 2.0,
                    )*
                }
            }
        }
    };
}

eases! {
    "Slow as a square": In Out InOut = |t| t * t;
    "Slow as a cube": CubicIn CubicOut CubicInOut = |t| t * t * t;
    "Slow as a fourth power": QuartIn QuartOut QuartInOut = |t| t * t * t * t;
    "Slow as a fifth power": QuintIn QuintOut QuintInOut = |t| t * t * t * t * t;
    "Slow as a quarter of a sine wave": SineIn SineOut SineInOut = |t| 1.0 - libm::cos(t * FRAC_PI_2);
    "Slow as an exponential": ExpoIn ExpoOut ExpoInOut = |t| (libm::exp2(10.0 * t) - 1.0) / 1023.0;
    "Slow as a quarter circle": CircIn CircOut CircInOut = |t| 1.0 - (1.0 - t * t).sqrt();
    "Going a tenth too far": BackIn BackOut BackInOut = |t| t * t * (2.70158 * t - 1.70158);
    "Swinging like a spring": ElasticIn ElasticOut ElasticInOut = elastic;
    "Bouncing like a ball": BounceIn BounceOut BounceInOut = |t| 1.0 - bounce(1.0 - t);
}

impl Ease {
    /// The share of the way at this share of the time. It is 0 up to 0, and 1 from 1 on.
    pub fn at(self, time: f32) -> f32 {
        self.precisely(time.into()) as f32
    }

    fn precisely(self, time: f64) -> f64 {
        if time > 0.0 && time < 1.0 { self.between_ends(time) } else { time.clamp(0.0, 1.0) }
    }
}

fn at_start(curve: fn(f64) -> f64, time: f64) -> f64 {
    curve(time)
}

fn at_end(curve: fn(f64) -> f64, time: f64) -> f64 {
    1.0 - curve(1.0 - time)
}

/// A swing with a period of 0.3 that doubles every tenth of the time.
fn elastic(time: f64) -> f64 {
    libm::exp2(10.0 * (time - 1.0)) * libm::cos((time - 1.0) * TAU / 0.3)
}

/// A fall and three hops, each half as long as the one before.
fn bounce(time: f64) -> f64 {
    let time = time * 2.75;
    let (peak, half_length) = match time {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.5),
        ..2.5 => (2.25, 0.25),
        _ => (2.625, 0.125),
    };
    1.0 - half_length * half_length + (time - peak) * (time - peak)
}

#[derive(State, Clone)]
pub(super) enum Easing {
    Named(Ease),
    Custom(Function<dyn Fn(f32) -> f32 + Send + Sync>),
}

impl Easing {
    pub fn at(&self, time: f64) -> f64 {
        match self {
            Self::Named(ease) => ease.precisely(time),
            Self::Custom(curve) => curve.0(time as f32).into(),
        }
    }
}
