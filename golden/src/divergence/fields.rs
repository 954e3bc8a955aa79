//! The fields in which two worlds differ.

use flipstage::ecs::World;
use flipstage::state::{Difference, Value};

use crate::label::{owners, shortened};

/// The most characters of a difference in a message.
const LONGEST: usize = 300;

/// With paths that read like `bird (3v1).Velocity.y`.
pub(super) fn differences(first: &World, second: &World) -> Vec<Difference> {
    Value::Record(owners(first)).diff(&Value::Record(owners(second)))
}

pub(super) fn line(difference: &Difference) -> String {
    shortened(difference, LONGEST)
}

/// Whether one path leads to the other, or they are the same.
pub(super) fn overlap(one: &str, other: &str) -> bool {
    let rest = one.strip_prefix(other).or(other.strip_prefix(one));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}
