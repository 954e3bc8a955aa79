//! What an entry holds.

use super::{
    Geometry, Inset, Layer, Light, Particles, Shading, Shape, Sprite, Text, TileGrid, Triangles,
};

/// Something that can be drawn, or that changes how other entries are.
///
/// All but sprites and grids are boxed, which keeps a list of many sprites small.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item {
    /// An image, or a region of one.
    Sprite(Sprite),
    /// Tiles of one atlas, side by side.
    TileGrid(TileGrid),
    /// Filled or stroked geometry.
    Shape(Box<Shape>),
    /// Lines of text. In its own space y points down.
    Text(Box<Text>),
    /// Many copies of one sprite.
    Particles(Box<Particles>),
    /// Triangles with a colour at each corner.
    Triangles(Box<Triangles>),
    /// Changes the pixels that have been drawn so far in the open layer, or else in the frame.
    Shader(Box<Shading>),
    /// Opens a layer. The entries up to its [`End`](Self::End) are drawn on a clear sheet, which is
    /// then drawn with this entry's opacity and blend mode.
    Layer(Box<Layer>),
    /// The rest of the open layer's entries are its mask: the layer shows as far as they are opaque.
    Mask {
        /// Whether it shows as far as they are clear instead.
        is_inverted: bool,
    },
    /// Opens a picture of its own, which holds the entries up to its [`End`](Self::End).
    Inset(Inset),
    /// Closes the layer or inset that was opened last.
    End,
    /// Shines on the entries before and after it, if the list has an ambient colour.
    Light(Box<Light>),
    /// An unseen outline that stops light.
    Shadow(Box<Geometry>),
}

impl From<Sprite> for Item {
    #[inline]
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

impl From<TileGrid> for Item {
    #[inline]
    fn from(grid: TileGrid) -> Self {
        Self::TileGrid(grid)
    }
}

impl From<Shape> for Item {
    #[inline]
    fn from(shape: Shape) -> Self {
        Self::Shape(Box::new(shape.completed()))
    }
}

macro_rules! boxed {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Item {
            #[inline]
            fn from(item: $kind) -> Self {
                Self::$kind(Box::new(item))
            }
        }
    )*};
}
boxed!(Text, Particles, Layer, Light, Triangles);
