//! The looks of the pointer.

use crate::state::State;

/// One of the system's pointers. For a picture of your own, hide it and draw a sprite.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual one.
    #[default]
    Arrow,
    /// None at all.
    Hidden,
    /// A pointing hand, for what can be clicked.
    Hand,
    /// A bar, for text.
    Text,
    /// A cross, for aiming.
    Crosshair,
    /// An open hand, for what can be dragged.
    Grab,
    /// A closed hand, while dragging.
    Grabbing,
    /// Arrows in four directions.
    Move,
    /// Arrows to the left and the right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
    /// A barred circle.
    Forbidden,
    /// An hourglass or a spinner.
    Wait,
}
