//! One layer of a structure as a 2D level.

#[cfg(feature = "physics")]
mod outlines;

use std::collections::BTreeMap;

use flipstage_core::Error;
use flipstage_core::draw::{Color, Image, Sprite};
use flipstage_core::ecs::Node;
use flipstage_core::math::{IVec2, Vec2, ivec2};
use flipstage_core::transform::Transform;

use super::form::STEPS;
use super::look::{Look, Palette, lit};
use crate::{Axis, Blocks, IVec3};

/// The most blocks in a slice, each of which is an entity.
const MOST_BLOCKS: usize = 1 << 20;

/// One layer of a structure as a level: a sprite for each block, and with the `physics` feature,
/// colliders around the [solid](crate::Kind::is_solid) ones.
///
/// | Across | Seen from | Right | Up |
/// |---|---|---|---|
/// | `Axis::Z` | The south | x | y |
/// | `Axis::X` | The west | z | y |
/// | `Axis::Y` | Above | x | -z |
///
/// ```
/// use flipstage::blocks::{Axis, Slice, line};
/// use flipstage::prelude::*;
///
/// let ledge = line(Axis::X, 4).translate(6, 3, 0).kind("oak_planks");
/// let level = Slice::new(&(line(Axis::X, 20) + ledge), Axis::Z, 0).block_size(8.0);
/// assert_eq!(level.place([6, 4, 0]), vec2(52.0, 36.0));
/// let game = Game::new("level", 160, 80).spawn(scene![level.node()?, Transform::xy(-80.0, -40.0)]);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is made until `node` is called"]
pub struct Slice {
    /// Without air.
    layer: Blocks,
    across: Axis,
    block_size: f32,
    palette: Palette,
}

impl Slice {
    /// The blocks that have this coordinate on an axis, each 16 pixels wide.
    pub fn new(blocks: &Blocks, across: Axis, coordinate: i32) -> Self {
        let layer =
            blocks.filter(|block| across.get(block.position) == coordinate && !block.kind.is_air());
        Self { layer, across, block_size: 16.0, palette: Palette::default() }
    }

    /// Sets the side of a block, in pixels.
    pub fn block_size(self, block_size: f32) -> Self {
        Self { block_size, ..self }
    }

    /// Sets the colour of the blocks with this id, whatever their states.
    pub fn color(mut self, id: impl AsRef<str>, color: Color) -> Self {
        self.palette.set(id.as_ref(), color);
        self
    }

    /// The middle of a cell in the node's space, such as where a player is to start. The lower left
    /// corner of the structure's origin lies on the node.
    pub fn place(&self, position: impl Into<IVec3>) -> Vec2 {
        (self.flatten(position.into()).as_vec2() + 0.5) * self.block_size
    }

    /// The level. Touching blocks share one outline, so a body slides over them without a snag.
    /// Outlines follow slabs and stairs, to half a block.
    ///
    /// # Errors
    /// If the structure is [refused](Blocks#refused-structures), the layer has over 2²⁰ blocks, the
    /// block size is not more than zero, or an id given to [`color`](Self::color) is none.
    pub fn node(&self) -> Result<Node, Error> {
        self.check()?;
        let looks = self.palette.looks(self.layer.kinds())?;
        let mut sprites = BTreeMap::new();
        for (kind, look) in &looks {
            let sprite = Sprite::new(&self.tile(look)?).size(self.block_size, self.block_size);
            sprites.insert(kind, Node::new().with(sprite));
        }
        let tiles = self.layer.iter().map(|block| {
            sprites[&block.kind].clone().with(Transform::at(self.place(block.position)))
        });
        let level = Node::new().with(Transform::IDENTITY).splice(tiles);
        #[cfg(feature = "physics")]
        let level = level.splice(outlines::colliders(self, &looks));
        Ok(level)
    }

    fn check(&self) -> Result<(), Error> {
        self.layer.check()?;
        let (count, size) = (self.layer.len(), self.block_size);
        if count > MOST_BLOCKS {
            let limit = format!("the limit is {MOST_BLOCKS}: make several levels of it");
            return Err(Error::limit(format!("the slice has {count} blocks, but {limit}")));
        }
        if !(size > 0.0 && size.is_finite()) {
            let rule = "must be finite and more than zero";
            return Err(Error::invalid(format!("the slice's block size is {size}, but {rule}")));
        }
        Ok(())
    }

    fn flatten(&self, IVec3 { x, y, z }: IVec3) -> IVec2 {
        match self.across {
            Axis::X => ivec2(z, y),
            Axis::Y => ivec2(x, z.saturating_neg()),
            Axis::Z => ivec2(x, y),
        }
    }

    /// Whether a block is seen in a rectangle of its cell, given in steps from the lower left.
    fn covers(&self, look: &Look, from: IVec2, to: IVec2) -> bool {
        // Seen from above, z runs down from the top of the cell.
        let start = if self.across == Axis::Y { ivec2(0, STEPS) } else { IVec2::ZERO };
        look.pieces.iter().any(|piece| {
            let [one, other] = [piece.min, piece.max].map(|corner| start + self.flatten(corner));
            one.min(other).cmplt(to).all() && one.max(other).cmpgt(from).all()
        })
    }

    /// A block's picture, with light on its upper and left edges and shade on the others.
    fn tile(&self, look: &Look) -> Result<Image, Error> {
        let is_covered = |texel: IVec2| self.covers(look, texel, texel + 1);
        let texels = (0..STEPS).rev().flat_map(|y| (0..STEPS).map(move |x| ivec2(x, y)));
        let bytes = texels.flat_map(|texel| {
            let is_edge = |step| look.color.a == u8::MAX && !is_covered(texel + step);
            let light = match () {
                () if !is_covered(texel) => return [0; 4],
                () if is_edge(IVec2::Y) || is_edge(IVec2::NEG_X) => 1.1,
                () if is_edge(IVec2::NEG_Y) || is_edge(IVec2::X) => 0.78,
                () => 1.0,
            };
            lit(look.color, [light * look.grain((texel / 2).extend(0)); 3])
        });
        Image::from_rgba(STEPS as u32, STEPS as u32, &bytes.collect::<Vec<_>>())
    }
}
