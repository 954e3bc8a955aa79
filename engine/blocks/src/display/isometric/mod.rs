//! A shaded picture of a structure from above one of its corners.

mod canvas;
mod light;
mod painter;
mod stamp;

use flipstage_core::Error;
use flipstage_core::draw::{Color, Image, Sprite};
use flipstage_core::ecs::Node;
use flipstage_core::state::State;

use super::look::Palette;
use crate::{Axis, Block, Blocks};
use canvas::Canvas;

const CLOSEST_ZOOM: u32 = 32;

/// An isometric picture of a structure, with sunlight and shadows, on a clear background.
///
/// Stairs, slabs, fences and other thin blocks have their shapes, and water and glass let light
/// through. The colours only hint at Minecraft's textures.
///
/// ```
/// use flipstage::blocks::{Axis, Corner, Isometric, castle};
/// use flipstage::prelude::*;
///
/// let turret = castle::round_turret(4, 15);
/// let opened = Isometric::new(&turret).corner(Corner::NorthWest).cutaway(Axis::Z, 0).zoom(3);
/// let game = Game::new("turret", 160, 200).spawn(opened.node()?);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is drawn until `node` or `image` is called"]
pub struct Isometric {
    blocks: Blocks,
    corner: Corner,
    zoom: u32,
    cutaways: Vec<(Axis, i32)>,
    palette: Palette,
}

/// The side from which an [`Isometric`] picture looks at a structure.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Corner {
    /// The south face is on the left, and the east face on the right.
    #[default]
    SouthEast,
    /// The west face is on the left, and the south face on the right.
    SouthWest,
    /// The north face is on the left, and the west face on the right.
    NorthWest,
    /// The east face is on the left, and the north face on the right.
    NorthEast,
}

impl Corner {
    /// All four, clockwise as seen from above.
    pub const ALL: [Self; 4] = [Self::SouthEast, Self::SouthWest, Self::NorthWest, Self::NorthEast];

    /// The corner that lies this many further clockwise.
    #[must_use]
    pub fn turn(self, quarters: i32) -> Self {
        Self::ALL[(self as usize + quarters.rem_euclid(4) as usize) % 4]
    }

    /// Whether the viewer is at the positive end of an axis.
    fn is_beyond(self, axis: Axis) -> bool {
        match axis {
            Axis::X => matches!(self, Self::SouthEast | Self::NorthEast),
            Axis::Y => true,
            Axis::Z => matches!(self, Self::SouthEast | Self::SouthWest),
        }
    }
}

impl Isometric {
    /// The whole structure from the south-east, at a zoom of 2.
    pub fn new(blocks: &Blocks) -> Self {
        Self {
            blocks: blocks.clone(),
            corner: Corner::default(),
            zoom: 2,
            cutaways: Vec::new(),
            palette: Palette::default(),
        }
    }

    /// Sets the side to look from. The sun moves along, and always stands on the left.
    pub fn corner(self, corner: Corner) -> Self {
        Self { corner, ..self }
    }

    /// Sets the size, from 1 to 32. A block is four times this many pixels wide and high.
    pub fn zoom(self, zoom: u32) -> Self {
        Self { zoom, ..self }
    }

    /// Leaves out the blocks between the viewer and the layer at this coordinate, which for y are
    /// those above it. Cut faces are dark, and the picture keeps its size. Cutaways add up.
    pub fn cutaway(mut self, axis: Axis, coordinate: i32) -> Self {
        self.cutaways.push((axis, coordinate));
        self
    }

    /// Sets the colour of the blocks with this id, whatever their states.
    pub fn color(mut self, id: impl AsRef<str>, color: Color) -> Self {
        self.palette.set(id.as_ref(), color);
        self
    }

    /// A node with the [`image`](Self::image) centred on it.
    ///
    /// # Errors
    /// As `image`.
    pub fn node(&self) -> Result<Node, Error> {
        Ok(Node::new().with(Sprite::new(&self.image()?)))
    }

    /// Draws the picture, just large enough for the blocks that are not air.
    ///
    /// # Errors
    /// If the structure is [refused](Blocks#refused-structures), the zoom is out of range, an id given
    /// to [`color`](Self::color) is none, or the picture would be larger than an image may be.
    pub fn image(&self) -> Result<Image, Error> {
        self.blocks.check()?;
        if !(1..=CLOSEST_ZOOM).contains(&self.zoom) {
            let zoom = self.zoom;
            return Err(Error::invalid(format!(
                "the picture's zoom is {zoom}, but must be from 1 to {CLOSEST_ZOOM}"
            )));
        }
        // The painter looks from the south-east only, so the structure turns to face it.
        let facing_us = |blocks: &Blocks| blocks.turn(-(self.corner as i32));
        let visible = self.blocks.filter(|block| !block.kind.is_air());
        let has_default = visible.kinds().into_iter().any(|kind| kind.with_facing() != kind);
        let explicit = |block: Block| Block { kind: block.kind.with_facing(), ..block };
        let visible = if has_default { visible.map(explicit) } else { visible };
        let whole = facing_us(&visible);
        let mut canvas = Canvas::around(&whole, self.zoom as i32)?;
        let removed = facing_us(&visible.filter(|block| {
            self.cutaways.iter().any(|&(axis, layer)| match self.corner.is_beyond(axis) {
                true => axis.get(block.position) > layer,
                false => axis.get(block.position) < layer,
            })
        }));
        let looks = self.palette.looks(whole.kinds())?;
        painter::paint(&mut canvas, &(whole - &removed), &removed, &looks);
        canvas.finish()
    }
}
