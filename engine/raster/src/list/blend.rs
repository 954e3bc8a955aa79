//! Blend modes.

use flipstage_ecs::Component;

use super::Styled;

/// How a node's colours combine with what lies behind them. Descendants keep their own, unless the
/// node has an `Effect` or a `Crop`, which blends as a whole.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[require(Styled)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as the node is opaque.
    #[default]
    Alpha,
    /// Is added to it: for fire and light.
    Add,
    /// Is taken from it.
    Subtract,
    /// Darkens it: for shade and stains. White changes nothing.
    Multiply,
    /// Lightens it, more gently than `Add`. Black changes nothing.
    Screen,
    /// Takes its place, so that translucent parts show black rather than what was behind.
    Replace,
}
