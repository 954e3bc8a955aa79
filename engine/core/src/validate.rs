//! Checking a component's numbers, with messages like those of the engine's own. Each names the
//! value as `what`, such as "its radius", and [`blame`] puts the entity's name before that.
//!
//! ```
//! let error = flipstage::validate::positive("its radius", -2.0).unwrap_err();
//! assert_eq!(error.to_string(), "its radius is -2, but must be finite and more than zero");
//! ```

use std::fmt::Display;

use crate::Error;
use crate::ecs::{Entity, Names};
use crate::math::Vec2;

/// Refuses NaN and infinity.
pub fn finite(what: &str, value: f32) -> Result<(), Error> {
    require(value.is_finite(), what, value, "finite")
}

/// Refuses NaN and infinity in either part.
pub fn finite_vector(what: &str, value: Vec2) -> Result<(), Error> {
    require(value.is_finite(), what, value, "finite")
}

/// Refuses all but a finite number above zero.
pub fn positive(what: &str, value: f32) -> Result<(), Error> {
    require(value > 0.0 && value.is_finite(), what, value, "finite and more than zero")
}

/// Refuses all but a finite number of zero or more.
pub fn not_negative(what: &str, value: f32) -> Result<(), Error> {
    require(value >= 0.0 && value.is_finite(), what, value, "finite, and zero or more")
}

/// Fails unless a rule of your own holds. `rule` completes "but must be".
pub fn require(holds: bool, what: &str, value: impl Display, rule: &str) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::invalid(format!("{what} is {value}, but must be {rule}")))
    }
}

/// The error, with the name of the entity that has the fault before its message.
#[cold]
pub fn blame(names: Names<'_>, entity: Entity, fault: Error) -> Error {
    fault.within(names.describe(entity)).about(entity)
}
