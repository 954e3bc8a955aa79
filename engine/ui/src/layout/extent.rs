//! What a node asks of the layout.

use flipstage_core::ecs::Component;
use flipstage_core::setters;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::Placed;

/// The size and the alignment of a [`Menu`](crate::Menu), or of anything in one. What it leaves out
/// follows from the content. On a node with nothing to show, it makes a space.
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// let bar = scene![
///     Menu::row().anchor(Anchor::Top),
///     Layout::new().full_width(),
///     [Label::new("Caves")],
///     [Layout::new().grow()],
///     [MenuButton::new("Map"), Layout::new().width(80.0)],
/// ];
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, Placed)]
pub struct Layout {
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) min_width: Option<f32>,
    pub(super) min_height: Option<f32>,
    pub(super) max_width: Option<f32>,
    pub(super) max_height: Option<f32>,
    pub(super) is_full_width: bool,
    pub(super) is_full_height: bool,
    pub(super) grows: bool,
    pub(super) align: Option<Alignment>,
}

impl Layout {
    /// Asks for nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// This width and height.
    pub fn size(width: f32, height: f32) -> Self {
        Self::new().width(width).height(height)
    }

    setters! {
        /// Sets the width.
        fn width(width: f32) { width: Some(width) }
        /// Sets the height.
        fn height(height: f32) { height: Some(height) }
        /// Sets the least width.
        fn min_width(width: f32) { min_width: Some(width) }
        /// Sets the least height.
        fn min_height(height: f32) { min_height: Some(height) }
        /// Sets the greatest width, at which labels wrap.
        fn max_width(width: f32) { max_width: Some(width) }
        /// Sets the greatest height, at which a menu with a [`Scroll`](crate::Scroll) scrolls.
        fn max_height(height: f32) { max_height: Some(height) }
        /// Makes it as wide as its menu, or as the screen within the margins.
        fn full_width() { is_full_width: true }
        /// Makes it as high as its menu, or as the screen within the margins.
        fn full_height() { is_full_height: true }
        /// Has it share the room that is left in its row or column.
        fn grow() { grows: true }
        /// Sets where it lies across its row or column, in place of [`Menu::align`](crate::Menu::align).
        fn align(align: Alignment) { align: Some(align) }
    }
}

/// Where things lie in a room that is larger than they are.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alignment {
    /// At the left, or the top.
    Start,
    /// In the middle.
    Center,
    /// At the right, or the bottom.
    End,
    /// From edge to edge.
    Stretch,
}
