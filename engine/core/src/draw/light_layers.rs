//! Which lights reach a node. Drawing passes it down the tree, and `light` shows it to games.

use super::Styled;
use crate::Layers;
use crate::ecs::Component;

/// Which lights reach a node, and its descendants unless they have their own.
///
/// The world starts on layer 0, as does the background. What is fixed to the screen starts unlit.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Styled)]
pub struct LightLayers(pub Layers);

impl LightLayers {
    /// No layer: the node keeps its own colours in any light, as a flame does.
    pub const UNLIT: Self = Self(Layers::NONE);
}
