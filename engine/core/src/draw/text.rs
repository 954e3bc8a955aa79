//! Text on nodes.

pub use flipstage_raster::{Align, Font, Text, TextIcon, TextStyles, VerticalAlign};

use super::{Borders, Color, Sprite, raster};

/// It keeps the sprite's region, trim, flips and tint.
impl From<&Sprite> for TextIcon {
    fn from(sprite: &Sprite) -> Self {
        let Sprite { image, flip_x, flip_y, .. } = sprite;
        let Borders { left, right, top, bottom } = sprite.trim;
        let item = raster::Sprite::new(image.clone()).flip(*flip_x, *flip_y);
        let item = item.region(sprite.region.unwrap_or_else(|| image.region()));
        let tint = Color::WHITE.lerp(sprite.tint, sprite.tint_amount);
        Self::of_sprite(item.tint(tint), [left, right, top, bottom])
    }
}

impl From<Sprite> for TextIcon {
    fn from(sprite: Sprite) -> Self {
        Self::from(&sprite)
    }
}

/// The sprite that an icon was made of.
pub(crate) fn icon_sprite(icon: &TextIcon) -> Sprite {
    let (item, [left, right, top, bottom]) = icon.to_sprite();
    let sprite = Sprite::new(&item.image).trim(Borders { left, right, top, bottom });
    let region = Some(item.region).filter(|region| *region != item.image.region());
    Sprite { region, ..sprite.flip_x(item.flip_x).flip_y(item.flip_y).tint(item.tint) }
}
