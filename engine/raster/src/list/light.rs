//! Lights.

use flipstage_ecs::transform::Transform;
use flipstage_ecs::{Component, Layers, setters};

use super::Styled;
use crate::color::Color;

/// A round light on a node. It grows with the node's scale, and dims with its alpha.
///
/// Lights add to the `Ambient` colour, and may make things brighter than their
/// own colours.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Styled)]
#[non_exhaustive]
pub struct Light {
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies the colour.
    pub intensity: f32,
    /// Its strength at a distance d is `1 - d / radius` to this power. With 0 it does not fade.
    pub falloff: f32,
    /// How far it is in front of the picture. A low light brings out the relief of a normal map.
    pub height: f32,
    /// It reaches the nodes that have one of these among their `LightLayers`.
    pub layers: Layers,
    /// Whether nodes that cast shadows stop it.
    pub has_shadows: bool,
}

impl Light {
    /// A white light on every layer that fades evenly, a quarter of its radius high, with shadows.
    pub const fn new(radius: f32) -> Self {
        Self {
            radius,
            color: Color::WHITE,
            intensity: 1.0,
            falloff: 1.0,
            height: radius / 4.0,
            layers: Layers::ALL,
            has_shadows: true,
        }
    }

    setters! {
        /// Sets the [`color`](field@Self::color).
        const fn color(color: Color) { color }
        /// Sets the [`intensity`](field@Self::intensity).
        const fn intensity(intensity: f32) { intensity }
        /// Sets the [`falloff`](field@Self::falloff).
        const fn falloff(falloff: f32) { falloff }
        /// Sets the [`height`](field@Self::height).
        const fn height(height: f32) { height }
        /// Sets the [`layers`](field@Self::layers).
        const fn layers(layers: Layers) { layers }
        /// Makes it shine through everything.
        const fn shadowless() { has_shadows: false }
    }
}
