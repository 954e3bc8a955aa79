//! Blend modes.

/// How an entry's colour combines with what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as the entry is opaque.
    #[default]
    Alpha,
    /// Is added to it.
    Add,
    /// Is taken from it.
    Subtract,
    /// Darkens it. White changes nothing.
    Multiply,
    /// Lightens it. Black changes nothing.
    Screen,
    /// Takes its place, so that translucent parts show black rather than what was behind.
    Replace,
}
