//! The reasons, given in several places, why a display list cannot be drawn.

use flipstage_state::Error;

#[cold]
pub fn not_finite(what: &str) -> Error {
    Error::invalid(format!(
        "the {what} is not finite: look for a division by zero or a value that grows without end"
    ))
}

#[cold]
pub fn too_large(what: &str, limit: f64) -> Error {
    Error::limit(format!(
        "the {what} is beyond the limit of {limit:e} pixels on screen: scale it down or split it up"
    ))
}

#[cold]
pub fn too_many(what: &str, limit: usize) -> Error {
    Error::limit(format!(
        "there are more than {limit} {what}, which is the limit: make do with fewer"
    ))
}

#[cold]
pub fn too_blurred(what: &str, limit: f64) -> Error {
    Error::limit(format!("the {what} is beyond the limit of {limit} pixels on screen: use less"))
}

#[cold]
pub fn unbalanced() -> Error {
    Error::invalid(
        "each layer needs one `End` and at most one `Mask`, and neither may stand outside one",
    )
}

/// Checks a size, radius or width.
pub fn length(what: &str, value: f32) -> Result<f64, Error> {
    if (0.0..f32::INFINITY).contains(&value) {
        Ok(value.into())
    } else {
        Err(no_length(what, value))
    }
}

#[cold]
fn no_length(what: &str, value: f32) -> Error {
    if !value.is_finite() {
        return not_finite(what);
    }
    Error::invalid(format!("the {what} is {value}, but must be zero or more"))
}
