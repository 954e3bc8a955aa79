//! Functions that give each pixel a new colour.

use std::fmt;
use std::sync::Arc;

use glam::{Affine2, IVec2, UVec2, Vec2};

use crate::color::Color;
use crate::compositor::{Area, pixel};

/// Gives a new colour to each pixel that has been drawn so far in the open layer, or else in the
/// frame. Its own space is that of the entry, and the result is lit on the entry's light layers.
#[derive(Clone)]
pub struct Shading {
    /// What the printed list calls it.
    pub name: &'static str,
    /// A hash of the values that the function has captured.
    pub digest: u64,
    /// How far from a pixel the function looks. If that is zero, clear pixels stay clear.
    pub reach: f32,
    /// What [`Pixel::time`] gives.
    pub time: f32,
    /// It is called in any order, from any thread.
    pub function: Arc<dyn Fn(&Pixel<'_>) -> Color + Send + Sync>,
}

impl PartialEq for Shading {
    fn eq(&self, other: &Self) -> bool {
        (self.digest, self.reach, self.time) == (other.digest, other.reach, other.time)
            && Arc::ptr_eq(&self.function, &other.function)
    }
}

impl fmt::Debug for Shading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Shading({:?}, {:016x})", self.name, self.digest)
    }
}

/// One pixel of the frame, as a shader sees it, and the way to those around it.
///
/// Places and offsets are in the space of the shader's node, so an effect moves, turns and scales with
/// that. For the whole frame they are measured from its centre. In both, y points up.
pub struct Pixel<'a> {
    pub(crate) index: IVec2,
    pub(crate) source: &'a Source<'a>,
}

/// What a shader reads.
pub(crate) struct Source<'a> {
    pub area: Area,
    pub pixels: &'a [u32],
    pub to_frame: Affine2,
    pub to_own: Affine2,
    pub frame: UVec2,
    pub density: u32,
    pub time: f32,
}

// These are not marked for inlining, or a game's dev build would have its own, unoptimised copies.
impl Pixel<'_> {
    /// The colour that was drawn here.
    pub fn color(&self) -> Color {
        self.color_of(self.index)
    }

    /// The colour that was drawn this far from here. It is clear where nothing was.
    pub fn color_at(&self, offset: Vec2) -> Color {
        let moved = self.source.to_frame.transform_vector2(offset);
        // Casts cut towards zero, so this rounds, and is quicker than a call of `round`.
        let steps = (moved + Vec2::splat(0.5).copysign(moved)).as_ivec2();
        self.color_of(self.index.saturating_add(steps))
    }

    /// Where its centre is.
    pub fn position(&self) -> Vec2 {
        self.source.to_own.transform_point2(self.index.as_vec2() + 0.5)
    }

    /// Its width, which is 1 unless the node is scaled, the camera zoomed or the frame dense.
    pub fn size(&self) -> f32 {
        self.source.to_own.x_axis.length()
    }

    /// Its column and row in the frame, from the top left. In a dense frame they count the game's
    /// units, so that a pattern keeps its size.
    pub fn index(&self) -> IVec2 {
        match self.source.density {
            1 => self.index,
            density => self.index.div_euclid(IVec2::splat(density as i32)),
        }
    }

    /// The width and height of the frame, in the game's units.
    pub fn frame_size(&self) -> Vec2 {
        self.source.frame.as_vec2() / self.source.density as f32
    }

    /// The seconds since the game began, as `Time::elapsed` gives them. They go on in a pause.
    pub fn time(&self) -> f32 {
        self.source.time
    }

    #[inline]
    fn color_of(&self, IVec2 { x, y }: IVec2) -> Color {
        let area @ Area { left, top, right, bottom } = self.source.area;
        if !(left..right).contains(&x) || !(top..bottom).contains(&y) {
            return Color::TRANSPARENT;
        }
        pixel::straighten(
            self.source.pixels[(y - top) as usize * area.width() + (x - left) as usize],
        )
    }
}

impl fmt::Debug for Pixel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Pixel({}, {})", self.index, self.color())
    }
}
