//! Images on nodes.

use super::{Borders, Canvas, Color, Image, Region, Sampling, raster};
use crate::ecs::Component;
use crate::math::{Affine2, Vec2, uvec2, vec2};
use crate::transform::Transform;
use crate::{Error, setters};

/// Draws an image, or a region of one, centred on its node.
///
/// ```
/// use flipstage::prelude::*;
///
/// let sheet = Image::from_rgba(32, 16, &[255; 32 * 16 * 4])?;
/// let hero = Sprite::new(&sheet).region(Region::new(16, 0, 16, 16)).anchor(0.5, 0.0).flip_x(true);
/// assert_eq!(hero.drawn_size(), vec2(16.0, 16.0));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture.
    pub image: Image,
    /// The part of it to draw, or `None` for all.
    pub region: Option<Region>,
    /// The clear pixels that were cut from around the region to pack it. The size, the anchor and
    /// the flips count them as still there.
    pub trim: Borders,
    /// The size to draw it at, or `None` for that of the region.
    pub size: Option<Vec2>,
    /// The point that lies on the node: (0, 0) is the lower left corner and (1, 1) the upper right.
    pub anchor: Vec2,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether top and bottom are swapped.
    pub flip_y: bool,
    /// Multiplies each channel, alpha included. White changes nothing.
    pub tint: Color,
    /// How much of the tint applies, from 0 for none to 1 for all.
    pub tint_amount: f32,
    /// Crisp or smooth, when it is scaled or turned.
    pub sampling: Sampling,
    /// The borders that keep their thickness at any `size`, or `None` to stretch evenly.
    pub nine_slice: Option<Borders>,
    /// Which way each pixel faces, for lights: an image of the same size, with green up.
    pub normal_map: Option<Image>,
}

impl Sprite {
    /// The whole image at its own size, with nearest sampling.
    pub fn new(image: &Image) -> Self {
        Self {
            image: image.clone(),
            region: None,
            trim: Borders::default(),
            size: None,
            anchor: Vec2::splat(0.5),
            flip_x: false,
            flip_y: false,
            tint: Color::WHITE,
            tint_amount: 1.0,
            sampling: Sampling::Nearest,
            nine_slice: None,
            normal_map: None,
        }
    }

    setters! {
        /// Sets the [`region`](field@Self::region).
        fn region(region: Region) { region: Some(region) }
        /// Sets the [`trim`](field@Self::trim).
        fn trim(trim: Borders) { trim }
        /// Sets the [`size`](field@Self::size).
        fn size(width: f32, height: f32) { size: Some(vec2(width, height)) }
        /// Sets the [`anchor`](field@Self::anchor).
        fn anchor(x: f32, y: f32) { anchor: vec2(x, y) }
        /// Sets [`flip_x`](field@Self::flip_x).
        fn flip_x(flip_x: bool) { flip_x }
        /// Sets [`flip_y`](field@Self::flip_y).
        fn flip_y(flip_y: bool) { flip_y }
        /// Sets the [`tint`](field@Self::tint).
        fn tint(tint: Color) { tint }
        /// Sets the [`tint_amount`](field@Self::tint_amount).
        fn tint_amount(tint_amount: f32) { tint_amount }
        /// Sets the [`sampling`](field@Self::sampling).
        fn sampling(sampling: Sampling) { sampling }
        /// Sets the [`nine_slice`](field@Self::nine_slice) borders: one number, or [`Borders`].
        fn nine_slice(borders: impl Into<Borders>) { nine_slice: Some(borders.into()) }
        /// Sets the [`normal_map`](field@Self::normal_map).
        fn normal_map(normal_map: &Image) { normal_map: Some(normal_map.clone()) }
    }

    /// The size that it covers in its node's space.
    pub fn drawn_size(&self) -> Vec2 {
        self.size.unwrap_or_else(|| self.texels())
    }

    /// A canvas on its image, in the node's space: with y up, and the origin at the anchor. So what is
    /// drawn at a point shows at that point, unless the sprite has nine slices. It draws only in the region.
    pub fn canvas(&mut self) -> Canvas<'_> {
        let (to_image, mut canvas) = (self.to_image(), self.image.canvas());
        if let Some(Region { x, y, width, height }) = self.region {
            let size = uvec2(width, height).as_vec2();
            let middle = uvec2(x, y).as_vec2() + size / 2.0;
            canvas = canvas.at(middle).clip(super::Geometry::rect(size.x, size.y)).at(-middle);
        }
        canvas.transform(to_image * Affine2::from_scale(vec2(1.0, -1.0))).y_up()
    }

    /// The colour of its image at a point of the node's space. It is clear outside the sprite.
    pub fn color_at(&self, point: impl Into<Vec2>) -> Color {
        let Region { x, y, width, height } = self.shown_region();
        let at = self.to_image().transform_point2(point.into());
        let is_inside = at.cmpge(uvec2(x, y).as_vec2()).all()
            && (at - uvec2(x, y).as_vec2()).cmplt(uvec2(width, height).as_vec2()).all();
        self.image
            .pixel(at.x as u32, at.y as u32)
            .filter(|_| is_inside)
            .unwrap_or(Color::TRANSPARENT)
    }

    /// From the node's space to the image's pixels.
    fn to_image(&self) -> Affine2 {
        let Region { x, y, width, height } = self.shown_region();
        let flips = vec2(self.flip_x.into(), self.flip_y.into());
        let corner = uvec2(x, y).as_vec2() + flips * uvec2(width, height).as_vec2();
        Affine2::from_translation(corner)
            * Affine2::from_scale(1.0 - 2.0 * flips)
            * self.placement().inverse()
    }

    fn shown_region(&self) -> Region {
        self.region.unwrap_or_else(|| self.image.region())
    }

    fn texels(&self) -> Vec2 {
        let Region { width, height, .. } = self.shown_region();
        let Borders { left, right, top, bottom } = self.trim;
        let trimmed = uvec2(left, top).saturating_add(uvec2(right, bottom));
        uvec2(width, height).saturating_add(trimmed).as_vec2()
    }

    /// From the region's pixels, with y down, to the node's space.
    #[inline]
    pub fn placement(&self) -> Affine2 {
        let size = self.drawn_size();
        let scale = size / self.texels().max(Vec2::ONE);
        let mut corner = size * (Vec2::Y - self.anchor);
        if self.trim != Borders::default() {
            let Borders { left, right, top, bottom } = self.trim;
            corner.x += scale.x * if self.flip_x { right } else { left } as f32;
            corner.y -= scale.y * if self.flip_y { bottom } else { top } as f32;
        }
        Affine2::from_cols(vec2(scale.x, 0.0), vec2(0.0, -scale.y), corner)
    }

    /// What the rasterizer draws for it.
    #[inline]
    pub fn to_item(&self) -> Result<raster::Sprite, Error> {
        self.item_with(self.image.clone())
    }

    /// The same, given a clone of its image.
    #[inline(always)]
    pub(super) fn item_with(&self, image: Image) -> Result<raster::Sprite, Error> {
        let tint = match self.tint_amount {
            1.0 => self.tint,
            amount if amount.is_finite() => Color::WHITE.lerp(self.tint, amount),
            amount => {
                return Err(Error::invalid(format!(
                    "its tint amount is {amount}, but must be finite"
                )));
            }
        };
        let sprite = raster::Sprite::new(image).region(self.shown_region());
        let sprite = sprite.flip(self.flip_x, self.flip_y).tint(tint).sampling(self.sampling);
        Ok(sprite.normal_map(self.normal_map.clone()))
    }
}
