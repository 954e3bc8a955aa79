//! Pictures among letters.

use flipstage_state::{State, Visitor};
use glam::DVec2;

use super::{Glyph, Picture};
use crate::image::Image;
use crate::list::Sprite;

/// How far above the baseline its middle is, which is about that of a capital.
const MIDDLE: f64 = 0.375;

/// A picture that stands in a line like a letter. It is made `from` an image or a sprite, and is
/// as high as the text's size.
#[derive(Clone, Debug, PartialEq)]
pub struct TextIcon {
    sprite: Sprite,
    /// The clear pixels that were cut from its left, right, top and bottom.
    trim: [u32; 4],
    pub(super) scale: f32,
}

impl TextIcon {
    /// Makes it so many times as large. Its line grows no higher.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Takes a picture, and what was cut from its left, right, top and bottom.
    #[doc(hidden)]
    pub fn of_sprite(sprite: Sprite, trim: [u32; 4]) -> Self {
        Self { sprite, trim, scale: 1.0 }
    }

    /// What [`of_sprite`](Self::of_sprite) took.
    #[doc(hidden)]
    pub fn to_sprite(&self) -> (&Sprite, [u32; 4]) {
        (&self.sprite, self.trim)
    }

    pub(super) fn width(&self) -> f64 {
        self.size().x / self.em()
    }

    pub(super) fn glyph(&self) -> Glyph {
        let (sprite, em) = (self.sprite.clone(), self.em());
        let [left, right, top, bottom] = self.trim.map(f64::from);
        let cut = DVec2::new(
            if sprite.flip_x { right } else { left },
            if sprite.flip_y { bottom } else { top },
        );
        let corner = DVec2::new(0.0, -MIDDLE - 0.5 * f64::from(self.scale)) + cut / em;
        let (bounds, tint) = ([corner, corner + sprite.extent()[1] / em], sprite.tint);
        let picture = Picture { sprite, em, is_hard: true, halves: Vec::new() };
        Glyph::of_picture(u32::MAX, bounds, picture).colored(Some(tint))
    }

    /// In pixels, before it was trimmed.
    fn size(&self) -> DVec2 {
        let [left, right, top, bottom] = self.trim.map(f64::from);
        self.sprite.extent()[1] + DVec2::new(left + right, top + bottom)
    }

    /// How many of its pixels make an em.
    fn em(&self) -> f64 {
        self.size().y.max(1.0) / f64::from(self.scale).max(1e-6)
    }
}

impl From<&Image> for TextIcon {
    fn from(image: &Image) -> Self {
        Self::of_sprite(Sprite::new(image.clone()), [0; 4])
    }
}

impl State for TextIcon {
    fn visit(&self, visitor: &mut Visitor) {
        let Sprite { image, region, flip_x, flip_y, tint, .. } = &self.sprite;
        visitor.record(|fields| {
            fields.field("image", image).field("region", region).field("trim", &self.trim);
            fields.field("flip_x", flip_x).field("flip_y", flip_y).field("tint", tint);
            fields.field("scale", &self.scale);
        });
    }
}
