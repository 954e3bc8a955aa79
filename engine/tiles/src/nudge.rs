//! Drawing what lies on half a pixel where Tiled does.
//!
//! Tiled rounds such a place right and down, and the compositor left and up. So the picture, and
//! nothing else, is moved by too little to show at any other place or zoom.

use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::math::{Affine2, Vec2};

/// How far a layer's picture is moved.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "tiled"), allow(dead_code))]
pub(super) struct Nudge(pub Vec2);

impl Nudge {
    /// For pictures with these corners, if any lies on half a pixel.
    #[cfg(feature = "tiled")]
    pub fn of(corners: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        const STEP: Vec2 = Vec2::new(1.0 / 128.0, -1.0 / 128.0);
        let nudges = corners.into_iter().map(|corner| {
            let is_half = (corner - corner.floor() - 0.5).abs().cmplt(Vec2::splat(1.0 / 256.0));
            Vec2::select(is_half, Vec2::ONE, Vec2::ZERO)
        });
        let axes = nudges.fold(Vec2::ZERO, Vec2::max);
        (axes != Vec2::ZERO).then_some(Self(axes * STEP))
    }

    /// From the entity's pictures to the frame, where `own` leads there from its node.
    pub fn apply(world: &World, entity: Entity, own: Affine2) -> Affine2 {
        world.get(entity).map_or(own, |Self(nudge)| own * Affine2::from_translation(*nudge))
    }
}
