//! Lights.

use crate::color::Color;

/// A round light at the origin. Its lengths scale with the entry's transform, and its strength with
/// the entry's opacity.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies the colour.
    pub intensity: f32,
    /// Its strength at a distance d is `1 - d / radius` to this power.
    pub falloff: f32,
    /// How far it is above the picture, which matters only to normal maps.
    pub height: f32,
    /// It reaches the entries whose light layers share a bit with these.
    pub layers: u32,
    /// Whether [`Item::Shadow`](super::Item::Shadow) outlines stop it.
    pub has_shadows: bool,
}
