//! Vectors, and maths that gives the same bits on every platform.
//!
//! `f32::sin` and its kin call the system's maths library, whose last bit differs from one platform
//! to the next. These do not, and neither do the methods of the vectors. `sqrt`, `abs`, `floor` and
//! the arithmetic operators are exact everywhere.

pub use std::f32::consts::{PI, TAU};

pub use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2};

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*) = $source:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name($($argument: f32),*) -> f32 {
            libm::$source($($argument),*)
        }
    )*};
}

portable! {
    /// The sine of an angle in radians.
    sin(angle) = sinf;
    /// The cosine of an angle in radians.
    cos(angle) = cosf;
    /// The tangent of an angle in radians.
    tan(angle) = tanf;
    /// The angle from -π/2 to π/2 that has this sine.
    asin(sine) = asinf;
    /// The angle from 0 to π that has this cosine.
    acos(cosine) = acosf;
    /// The angle from -π to π at which the point (x, y) lies.
    atan2(y, x) = atan2f;
    /// e to this power.
    exp(exponent) = expf;
    /// The natural logarithm.
    ln(value) = logf;
    /// `base` to the power of `exponent`.
    pow(base, exponent) = powf;
}

/// The same direction, as an angle from -π to π.
pub fn wrap_angle(angle: f32) -> f32 {
    libm::remainderf(angle, TAU)
}
