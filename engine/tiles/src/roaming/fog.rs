//! Fog of war.

use flipstage_core::Error;
use flipstage_core::draw::{Bounds, Color, Easel, Image, NodeKind, Sampling, Styled, raster};
use flipstage_core::ecs::Component;
use flipstage_core::math::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2};
use flipstage_core::transform::Transform;
use serde::{Deserialize, Serialize};

use super::CellSet;
use super::lattice::Lattice;
use crate::TileLayout;
use crate::cells::CellRect;
use crate::layout::CellShape;

/// The most pixels along a side of the fog's picture. In a wider view, several cells share one.
const LONGEST_SIDE: i32 = 1024;

/// Covers the cells that have never been seen, and dims those that are only remembered.
///
/// Its cells lie as those of a [`TileMap`](crate::TileMap) on the same node would. Give its node a z
/// above all that it should hide. It takes no clicks.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::tiles::{CellSet, Fog};
///
/// let mut fog = Fog::new(8, 8);
/// fog.reveal(CellSet::from_iter([(0, 0)]));
/// let mut stage = Game::new("cave", 32, 32).background(Color::RED).spawn(fog).start(0)?;
/// assert_eq!(stage.frame()?.pixel(20, 12), Color::RED);
/// assert_eq!(stage.frame()?.pixel(28, 12), Color::BLACK);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Transform, Styled)]
#[non_exhaustive]
pub struct Fog {
    /// The cells that are in view now.
    pub visible: CellSet,
    /// Those that have ever been.
    pub seen: CellSet,
    cell_size: UVec2,
    layout: TileLayout,
    /// The channels of the unseen and the remembered.
    colors: [[u8; 4]; 2],
    is_soft: bool,
}

impl Fog {
    /// Fog over every cell, each of this size. It is black, and 60% opaque over what is remembered.
    pub fn new(cell_width: u32, cell_height: u32) -> Self {
        Self {
            visible: CellSet::new(),
            seen: CellSet::new(),
            cell_size: uvec2(cell_width, cell_height),
            layout: TileLayout::Orthogonal,
            colors: [[0, 0, 0, 255], [0, 0, 0, 153]],
            is_soft: false,
        }
    }

    /// Sets the shape of the cells.
    #[must_use]
    pub fn layout(self, layout: TileLayout) -> Self {
        Self { layout, ..self }
    }

    /// Sets what is drawn over the cells that were never seen, and over those that are remembered.
    #[must_use]
    pub fn colors(self, unseen: Color, remembered: Color) -> Self {
        Self { colors: [unseen, remembered].map(|it| [it.r, it.g, it.b, it.a]), ..self }
    }

    /// Blends from the middle of each cell to that of the next. Fog over hexagons always does.
    #[must_use]
    pub fn soft(self) -> Self {
        Self { is_soft: true, ..self }
    }

    /// Makes these the visible cells, and remembers them.
    pub fn reveal(&mut self, visible: CellSet) {
        self.seen.extend(visible.iter());
        self.visible = visible;
    }

    /// A pixel for each square of `stride` spots, with the lowest row first.
    fn picture(&self, spots: CellRect, stride: i32) -> Result<Image, Error> {
        let (lattice, CellRect { min, max }) = (Lattice(self.layout), spots);
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let cells = CellRect::around(corners.into_iter().map(|spot| lattice.cell(spot)));
        let cells = cells.map_or(spots, |it| CellRect { min: it.min - 1, max: it.max + 1 });
        let (size, [unseen, remembered]) = ((max - min) / stride + 1, self.colors);
        let mut pixels = vec![unseen; (size.x * size.y) as usize];
        for (set, color) in [(&self.seen, remembered), (&self.visible, [0; 4])] {
            let near = set.rows(cells.min.y..=cells.max.y).filter(|cell| cells.contains(*cell));
            for spot in near.map(|cell| lattice.spot(cell)).filter(|spot| spots.contains(*spot)) {
                let IVec2 { x, y } = (spot - min) / stride;
                pixels[(y * size.x + x) as usize] = color;
            }
        }
        Image::from_rgba(size.x as u32, size.y as u32, pixels.as_flattened())
    }
}

impl NodeKind for Fog {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let shape = CellShape { size: self.cell_size, layout: self.layout };
        shape.check().map_err(|fault| fault.within("its fog"))?;
        let Some(Bounds { min, max }) = easel.view() else { return Ok(()) };
        let lattice = Lattice(self.layout);
        let spot =
            |point| lattice.spot(shape.cell_at(point).clamp(CellRect::ALL.min, CellRect::ALL.max));
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let Some(spots) = CellRect::around(corners.into_iter().map(spot)) else { return Ok(()) };
        let spots = CellRect { min: spots.min - 2, max: spots.max + 2 };
        let stride = spots.size().max_element() / LONGEST_SIDE + 1;

        let corner = |spot| shape.corner(lattice.cell(spot));
        let [across, up] = [ivec2(1, 0), ivec2(0, 1)].map(|it| corner(it) - corner(IVec2::ZERO));
        let axes = Mat2::from_cols(across, up);
        let origin = corner(spots.min) + shape.extent() / 2.0 - axes * Vec2::splat(0.5);
        let place = easel.place() * Affine2::from_mat2_translation(axes * stride as f32, origin);
        let is_soft = self.is_soft || lattice.has_hexagons();
        let sampling = if is_soft { Sampling::Bilinear } else { Sampling::Nearest };
        easel.item(place, raster::Sprite::new(self.picture(spots, stride)?).sampling(sampling));
        Ok(())
    }

    fn hit_area(&self, _: &mut Easel<'_>) -> Result<(), Error> {
        Ok(())
    }
}
