//! What an entity shows, and the picture behind a level.

use flipstage_core::Error;
use flipstage_core::draw::{
    Borders, Bounds, Color, Easel, Image, NodeKind, Region, Sprite, Styled, raster,
};
use flipstage_core::ecs::{Component, Node, scene};
use flipstage_core::math::{Affine2, Vec2, uvec2, vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::schema::{EntityDefinition, Level, pair};
use super::tilesets::region;
use crate::cells::CellRect;
use crate::paint::downwards;

/// The most copies of a pattern in one frame.
const MOST_COPIES: f32 = 1_048_576.0;

#[derive(State, Clone)]
pub(crate) enum Picture {
    Once(Sprite),
    Repeated(Pattern),
}

/// Copies of a part of an image, which fill a box around the node.
#[derive(Component, Clone)]
#[require(Transform, Styled)]
pub(crate) struct Pattern {
    image: Image,
    region: Region,
    tint: Color,
    size: Vec2,
    /// From the top left corner of the box to that of one copy, with y down.
    start: Vec2,
}

impl Picture {
    pub fn node(&self) -> Node {
        match self {
            Self::Once(sprite) => scene![sprite.clone()],
            Self::Repeated(pattern) => scene![pattern.clone()],
        }
    }

    /// For a node in the middle of an entity of this size. The pivot has y down.
    pub(super) fn of_entity(
        sprite: Sprite,
        kind: &EntityDefinition,
        size: Vec2,
        pivot: Vec2,
    ) -> Option<Self> {
        let region = sprite.region.filter(|_| size.min_element() > 0.0)?;
        let tint = Color::WHITE
            .with_alpha(kind.tile_opacity.map_or(255.0, |it| it.0 * 255.0).round() as u8);
        let (texels, mode) =
            (sprite.drawn_size(), kind.tile_render_mode.as_deref().unwrap_or("Stretch"));
        let scale = match mode {
            "Repeat" => {
                let (image, size) = (sprite.image, size.round());
                return Some(Self::Repeated(Pattern {
                    image,
                    region,
                    tint,
                    size,
                    start: Vec2::ZERO,
                }));
            }
            "FitInside" => Vec2::splat((size / texels).min_element()),
            "Cover" => Vec2::splat((size / texels).max_element()),
            "Crop" | "FullSizeCropped" | "FullSizeUncropped" => Vec2::ONE,
            _ => size / texels,
        };
        let shown = if mode == "FullSizeUncropped" { texels } else { size.min(texels * scale) };
        let part = (shown / scale).round().max(Vec2::ONE).min(texels);
        let start = ((texels - part) * pivot.clamp(Vec2::ZERO, Vec2::ONE)).round().as_uvec2();
        let part =
            Region::new(region.x + start.x, region.y + start.y, part.x as u32, part.y as u32);
        let anchor = 0.5 - (pivot - 0.5) * (size - shown) / shown * vec2(1.0, -1.0);
        let mut sprite =
            sprite.region(part).size(shown.x, shown.y).anchor(anchor.x, anchor.y).tint(tint);
        if let ("NineSlice", &[top, right, bottom, left]) = (mode, &kind.nine_slice_borders[..]) {
            let has_middle =
                left.saturating_add(right) < part.width && top.saturating_add(bottom) < part.height;
            sprite.nine_slice = has_middle.then_some(Borders { left, right, top, bottom });
        }
        Some(Self::Once(sprite))
    }

    /// With the place of its node.
    pub(super) fn behind(level: &Level, image: Image) -> Option<(Vec2, Self)> {
        let size = pair([level.px_wid, level.px_hei]);
        if level.bg_pos.as_deref() == Some("Repeat") {
            let pivot = Vec2::from(
                [level.bg_pivot_x, level.bg_pivot_y].map(|it| it.map_or(0.5, |it| it.0)),
            );
            let texels = uvec2(image.width(), image.height()).as_vec2();
            let start = ((size - texels) * pivot.clamp(Vec2::ZERO, Vec2::ONE)).round();
            let pattern = Pattern {
                region: image.region(),
                image,
                tint: Color::WHITE,
                size: size.round(),
                start,
            };
            return Some((size / 2.0, Self::Repeated(pattern)));
        }
        let stated = level.backdrop.as_ref()?;
        let (corner, [.., width, height]) = (pair(stated.top_left_px), stated.crop_rect);
        let shown = pair([width, height]) * pair(stated.scale);
        let sprite = Sprite::new(&image).region(region(&image, stated.crop_rect)?);
        let sprite = sprite.size(shown.x, shown.y).anchor(0.0, 1.0);
        Some((vec2(corner.x, size.y - corner.y), Self::Once(sprite)))
    }
}

impl NodeKind for Pattern {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let &Self { ref image, region, tint, size, start } = self;
        let Some(view) = easel.view() else { return Ok(()) };
        let from_box = downwards(vec2(-size.x, size.y) / 2.0);
        let Bounds { min, max } = view.transformed(from_box.inverse());
        let texels = uvec2(region.width, region.height).as_vec2();
        let first = ((min.max(Vec2::ZERO) - start) / texels).floor();
        let end = ((max.min(size) - start) / texels).ceil();
        let count = (end - first).max(Vec2::ZERO).element_product();
        if count > MOST_COPIES {
            return Err(Error::limit(format!(
                "{count} copies of its picture are in view, but the most is {MOST_COPIES}"
            )));
        } else if count == 0.0 {
            return Ok(());
        }
        for copy in (CellRect { min: first.as_ivec2(), max: (end - 1.0).as_ivec2() }).cells() {
            let corner = start + copy.as_vec2() * texels;
            let (min, max) = (corner.max(Vec2::ZERO), (corner + texels).min(size));
            let (skipped, kept) = ((min - corner).as_uvec2(), (max - min).as_uvec2());
            if kept.min_element() > 0 {
                let part = Region::new(region.x + skipped.x, region.y + skipped.y, kept.x, kept.y);
                let sprite = raster::Sprite::new(image.clone()).region(part).tint(tint);
                easel.item(easel.place() * from_box * Affine2::from_translation(min), sprite);
            }
        }
        Ok(())
    }

    fn bounds(&self, place: Affine2) -> Option<Bounds> {
        Some(Bounds::new(-self.size / 2.0, self.size / 2.0).transformed(place))
    }
}
