//! Sprites.

use flipstage_state::State;

use crate::color::Color;
use crate::image::{Image, Region};

/// A region of an image. In its own space it reaches from (0, 0) to the region's size, with y down.
///
/// ```
/// use flipstage_raster::{Color, Image, Region, Sprite};
///
/// let sheet = Image::from_rgba(32, 16, &[255; 32 * 16 * 4])?;
/// let hurt = Sprite::new(sheet).region(Region::new(16, 0, 16, 16)).tint(Color::RED);
/// assert_eq!(hurt.region.width, 16);
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture.
    pub image: Image,
    /// The part to draw, which must lie inside the image. No pixel outside it ever shows.
    pub region: Region,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether top and bottom are swapped.
    pub flip_y: bool,
    /// Multiplies each channel, alpha included. White changes nothing.
    pub tint: Color,
    /// How the picture is resampled.
    pub sampling: Sampling,
    /// Which way each pixel faces, for lights: an image of the same size, with green up.
    pub normal_map: Option<Image>,
}

impl Sprite {
    /// The whole image as it is, with nearest sampling.
    #[inline]
    pub fn new(image: Image) -> Self {
        let (region, tint, sampling) = (image.region(), Color::WHITE, Sampling::Nearest);
        Self { image, region, flip_x: false, flip_y: false, tint, sampling, normal_map: None }
    }

    /// Sets the part of the image to draw.
    #[inline]
    #[must_use]
    pub fn region(self, region: Region) -> Self {
        Self { region, ..self }
    }

    /// Sets both flips.
    #[inline]
    #[must_use]
    pub fn flip(self, flip_x: bool, flip_y: bool) -> Self {
        Self { flip_x, flip_y, ..self }
    }

    /// Sets the tint.
    #[inline]
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets the sampling.
    #[inline]
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// Sets the normal map.
    #[inline]
    #[must_use]
    pub fn normal_map(self, normal_map: Option<Image>) -> Self {
        Self { normal_map, ..self }
    }
}

/// How a sprite's colour is found between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum Sampling {
    /// The nearest pixel: crisp, for pixel art.
    #[default]
    Nearest,
    /// A mix of the four nearest pixels: smooth.
    Bilinear,
}
