//! The picture of an image layer, which may repeat without end.

use flipstage_core::Error;
use flipstage_core::draw::raster::{self, Atlas};
use flipstage_core::draw::{Color, Easel, Image, NodeKind, Styled};
use flipstage_core::ecs::Component;
use flipstage_core::math::{Vec2, uvec2, vec2};
use flipstage_core::transform::Transform;

use crate::nudge::Nudge;
use crate::paint::{LARGEST_GRID, downwards};

/// An image whose top left corner is on its node.
#[derive(Component, Clone)]
#[require(Transform, Styled)]
pub(crate) struct Wallpaper {
    atlas: Atlas,
    tint: Color,
    /// Across, and down.
    repeats: [bool; 2],
}

impl Wallpaper {
    pub fn new(image: &Image, tint: Color, repeats: [bool; 2]) -> Self {
        Self { atlas: Atlas::new(image.clone(), image.width(), image.height()), tint, repeats }
    }
}

impl NodeKind for Wallpaper {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let (world, entity) = (easel.world(), easel.entity());
        let Self { atlas, tint, repeats } = self;
        let Some(view) = easel.view() else { return Ok(()) };
        let size = uvec2(atlas.tile_width(), atlas.tile_height()).as_vec2();
        let (first, end) =
            (vec2(view.min.x, -view.max.y) / size, vec2(view.max.x, -view.min.y) / size);
        let first = Vec2::select((*repeats).into(), first.floor(), Vec2::ZERO);
        let copies = Vec2::select((*repeats).into(), end.ceil() - first, Vec2::ONE).max(Vec2::ONE);
        let count = copies.element_product();
        if count > LARGEST_GRID as f32 {
            return Err(Error::invalid(format!(
                "{count} copies of its image are in view, but the most is {LARGEST_GRID}"
            )));
        }
        let cells = std::iter::repeat_n(Some(raster::Tile::new(0)), count as usize);
        let grid = raster::TileGrid::new(atlas.clone(), copies.x as u32, cells).tint(*tint);
        let own = Nudge::apply(world, entity, easel.place());
        easel.item(own * downwards(first * size * vec2(1.0, -1.0)), grid);
        Ok(())
    }

    fn hit_area(&self, _: &mut Easel<'_>) -> Result<(), Error> {
        Ok(())
    }
}
