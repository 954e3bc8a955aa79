//! The images of a tileset, and where a tile's picture lies in its cell.

use flipstage_core::draw::raster::Atlas;
use flipstage_core::draw::{Image, Region};
use flipstage_core::math::{Affine2, UVec2, Vec2, uvec2};
use flipstage_core::state::State;

use super::Tile;

/// An image that holds a run of tiles, or a single one.
#[derive(State, Clone, Debug)]
pub(super) struct Sheet {
    /// The id of its first tile.
    pub first: u32,
    pub atlas: Atlas,
    margin: u32,
    spacing: u32,
    /// The one tile, if the image is not cut into a grid.
    lone: Option<Region>,
    /// How large a tile is drawn.
    pub size: Vec2,
    /// From a cell's lower left corner to the tile's.
    pub offset: Vec2,
}

impl Sheet {
    pub fn grid(first: u32, image: &Image, tile: UVec2, margin: u32, spacing: u32) -> Self {
        let atlas = Atlas::new(image.clone(), tile.x, tile.y).margin(margin).spacing(spacing);
        Self { first, atlas, margin, spacing, lone: None, size: tile.as_vec2(), offset: Vec2::ZERO }
    }

    #[cfg(feature = "tiled")]
    pub fn lone(id: u32, image: &Image, region: Region) -> Self {
        let grid = Self::grid(id, image, uvec2(region.width, region.height), 0, 0);
        Self { lone: Some(region), ..grid }
    }

    /// Tiles that draw nothing, in rows of this size.
    #[cfg(feature = "ldtk")]
    pub fn blank(first: u32, count: UVec2) -> Result<Self, flipstage_core::Error> {
        let image = Image::from_rgba(count.x, count.y, &vec![0; 4 * (count.x * count.y) as usize])?;
        Ok(Self { size: Vec2::ZERO, ..Self::grid(first, &image, UVec2::ONE, 0, 0) })
    }

    pub fn is_blank(&self) -> bool {
        self.size == Vec2::ZERO
    }

    /// The same, with some of these changed.
    pub fn recut(&self, image: Option<&Image>, margin: Option<u32>, spacing: Option<u32>) -> Self {
        let (margin, spacing) = (margin.unwrap_or(self.margin), spacing.unwrap_or(self.spacing));
        let image = image.unwrap_or(self.atlas.image());
        let grid = Self::grid(self.first, image, self.texels(), margin, spacing);
        Self { lone: self.lone, size: self.size, offset: self.offset, ..grid }
    }

    pub fn count(&self) -> u32 {
        if self.lone.is_some() { 1 } else { self.atlas.tile_count() }
    }

    pub fn region(&self, id: u32) -> Option<Region> {
        let index = id.checked_sub(self.first).filter(|index| *index < self.count())?;
        self.lone.or_else(|| self.atlas.region(index))
    }

    /// A tile's size in its image.
    pub fn texels(&self) -> UVec2 {
        uvec2(self.atlas.tile_width(), self.atlas.tile_height())
    }

    /// Whether the tile covers just its cell, pixel for pixel.
    pub fn fits(&self, tile: Tile, cell: UVec2) -> bool {
        let is_unmoved = self.offset == Vec2::ZERO && self.size == cell.as_vec2();
        self.lone.is_none()
            && is_unmoved
            && self.texels() == cell
            && tile.sixths() == 0
            && tile.turned(self.size) == self.size
    }

    /// From a tile's pixels to its cell, each from its lower left corner.
    pub fn placement(&self, tile: Tile) -> Affine2 {
        let scale = Affine2::from_scale(self.size / self.texels().as_vec2());
        Affine2::from_translation(self.offset) * tile.orientation(self.size) * scale
    }
}
