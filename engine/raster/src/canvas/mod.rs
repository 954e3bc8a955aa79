//! Vector art on an image. tiny-skia strokes, dashes, covers and shades it.
//!
//! tiny-skia gives the same bytes everywhere only as long as it sees no cubic curve, no huge
//! coordinate and no angle, so every path goes through `contour` first.

pub(crate) mod composite;
pub(crate) mod contour;
pub(crate) mod paint;

pub use composite::Composite;
use contour::{Coverage, Nib};
use glam::{Affine2, DAffine2, Vec2};
pub use paint::{Paint, Repeat};

use crate::Error;
use crate::compositor::{Area, pixel};
use crate::image::Image;
use crate::list::{Cap, Geometry, Join};
use crate::refusal::not_finite;

/// Draws on an [`Image`], whose [`canvas`](Image::canvas) gives one. At first its origin is the
/// image's top left corner, and y points down.
///
/// The methods that take `self` set how it draws from then on. Each drawing costs the box around it.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::{Color, Composite, Geometry, Image};
///
/// let mut moon = Image::new(32, 32, Color::TRANSPARENT);
/// let disc = Geometry::circle(12.0);
/// moon.canvas().at((16.0, 16.0)).fill(&disc, Color::YELLOW)?;
/// moon.canvas().at((22.0, 16.0)).composite(Composite::Erase).fill(&disc, Color::BLACK)?;
/// assert_eq!(moon.pixel(6, 16), Some(Color::YELLOW));
/// assert_eq!(moon.pixel(16, 16), Some(Color::TRANSPARENT));
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a canvas draws with `fill`, `stroke` and `image`"]
pub struct Canvas<'a> {
    image: &'a mut Image,
    transform: DAffine2,
    /// From a picture's pixels to the canvas's space.
    picture: DAffine2,
    composite: Composite,
    opacity: f32,
    rule: FillRule,
    anti_alias: bool,
    nib: Nib,
    clips: Vec<Clip>,
}

/// Which parts of a path that crosses or encloses itself are inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those that it winds around. A contour makes a hole only if it runs the other way.
    #[default]
    NonZero,
    /// Those inside an odd number of its loops.
    EvenOdd,
}

#[derive(Debug)]
struct Clip {
    geometry: Geometry,
    transform: DAffine2,
    rule: FillRule,
    /// Its alpha counts too.
    mask: Option<Paint>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(image: &'a mut Image) -> Self {
        let (transform, picture, composite, rule, nib, clips) = Default::default();
        Self {
            image,
            transform,
            picture,
            composite,
            opacity: 1.0,
            rule,
            anti_alias: true,
            nib,
            clips,
        }
    }

    /// Moves the origin to this point.
    pub fn at(self, point: impl Into<Vec2>) -> Self {
        self.transform(Affine2::from_translation(point.into()))
    }

    /// Moves, turns and scales what follows, within any earlier transform.
    pub fn transform(self, transform: Affine2) -> Self {
        Self { transform: self.transform * transform.as_daffine2(), ..self }
    }

    /// Makes y point the other way, as in a game's world, and keeps images, masks and patterns upright.
    pub fn y_up(self) -> Self {
        let flip = DAffine2::from_scale(glam::DVec2::new(1.0, -1.0));
        Self { transform: self.transform * flip, picture: self.picture * flip, ..self }
    }

    /// Sets how paint combines with what is there.
    pub fn composite(self, composite: Composite) -> Self {
        Self { composite, ..self }
    }

    /// Sets the opacity, from 0 to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets the rule of fills and clips.
    pub fn rule(self, rule: FillRule) -> Self {
        Self { rule, ..self }
    }

    /// Turns smooth edges on or off. They start on.
    pub fn anti_alias(self, anti_alias: bool) -> Self {
        Self { anti_alias, ..self }
    }

    /// Sets how strokes and their dashes end.
    pub fn cap(mut self, cap: Cap) -> Self {
        self.nib.style.line_cap = match cap {
            Cap::Butt => tiny_skia::LineCap::Butt,
            Cap::Round => tiny_skia::LineCap::Round,
            Cap::Square => tiny_skia::LineCap::Square,
        };
        self
    }

    /// Sets how strokes turn corners.
    pub fn join(mut self, join: Join) -> Self {
        self.nib.style.line_join = match join {
            Join::Miter => tiny_skia::LineJoin::Miter,
            Join::Round => tiny_skia::LineJoin::Round,
            Join::Bevel => tiny_skia::LineJoin::Bevel,
        };
        self
    }

    /// Breaks strokes into dashes and gaps of these lengths in turn, starting `offset` into them.
    pub fn dashes(mut self, lengths: impl IntoIterator<Item = f32>, offset: f32) -> Self {
        (self.nib.dashes, self.nib.offset) = (lengths.into_iter().collect(), offset);
        self
    }

    /// Draws only inside this geometry, and inside any earlier clip.
    pub fn clip(mut self, geometry: impl Into<Geometry>) -> Self {
        let (geometry, transform, rule) = (geometry.into(), self.transform, self.rule);
        self.clips.push(Clip { geometry, transform, rule, mask: None });
        self
    }

    /// Draws only as far as this image is opaque. Its top left corner lies at the origin.
    pub fn mask(mut self, mask: &Image) -> Self {
        let (geometry, paint) = picture(mask);
        let (transform, rule) = (self.transform * self.picture, self.rule);
        self.clips.push(Clip { geometry, transform, rule, mask: Some(paint) });
        self
    }

    /// Fills a [`Geometry`] or a [`Path`](crate::Path) with a colour, a gradient or a pattern.
    ///
    /// # Errors
    /// If a number is not finite, a size is negative or a gradient is invalid. Nothing is drawn then.
    pub fn fill(
        &mut self,
        geometry: impl Into<Geometry>,
        paint: impl Into<Paint>,
    ) -> Result<(), Error> {
        let (path, paint) = (contour::of(&geometry.into()), paint.into().upright(self.picture));
        path.and_then(|path| self.draw(path, self.transform, self.rule, 1.0, &paint))
            .map_err(failure)
    }

    /// Draws a line of this width along the outline.
    ///
    /// # Errors
    /// As for [`fill`](Self::fill), and if it would have more than 65,536 dashes.
    pub fn stroke(
        &mut self,
        geometry: impl Into<Geometry>,
        paint: impl Into<Paint>,
        width: f32,
    ) -> Result<(), Error> {
        self.nib.style.width = width;
        let Some(path) = contour::of(&geometry.into()).map_err(failure)? else { return Ok(()) };
        let (outline, share) =
            self.nib.outline(&path, self.transform, self.anti_alias).map_err(failure)?;
        self.draw(
            outline,
            self.transform,
            FillRule::NonZero,
            share,
            &paint.into().upright(self.picture),
        )
        .map_err(failure)
    }

    /// Draws an image, with its top left corner at the origin.
    ///
    /// # Errors
    /// As for [`fill`](Self::fill).
    pub fn image(&mut self, image: &Image) -> Result<(), Error> {
        let (geometry, mut paint) = picture(image);
        let (path, transform) = (contour::of(&geometry)?, self.transform * self.picture);
        let area = contour::reach(path.as_ref(), transform, self.image.area()).map_err(failure)?;
        let inverse = transform.inverse();
        if let (Some(drawing), Some(area), true) = (image.drawing(), area, inverse.is_finite()) {
            let sharp = Image::of_sheet(drawing(transform, area).map_err(failure)?);
            paint = picture(&sharp)
                .1
                .transform((inverse * DAffine2::from_translation(area.corner())).as_affine2());
        }
        self.draw(path, transform, self.rule, 1.0, &paint).map_err(failure)
    }

    fn draw(
        &mut self,
        path: Option<tiny_skia::Path>,
        transform: DAffine2,
        rule: FillRule,
        share: f32,
        paint: &Paint,
    ) -> Result<(), Error> {
        if !self.opacity.is_finite() {
            return Err(not_finite("opacity"));
        }
        paint.check()?;
        let (mut within, mut clips) = (self.image.area(), Vec::new());
        for clip in &self.clips {
            let path = contour::of(&clip.geometry)?;
            let Some(area) = contour::reach(path.as_ref(), clip.transform, within)? else {
                return Ok(());
            };
            within = area;
            clips.extend(path.map(|path| (clip, path)));
        }
        let (Some(area), Some(path)) = (contour::reach(path.as_ref(), transform, within)?, path)
        else {
            return Ok(());
        };
        let mut coverage = Coverage::of(&path, transform, area, rule, self.anti_alias);
        for (clip, path) in clips {
            clip.narrow(&path, area, self.anti_alias, &mut coverage.levels);
        }
        let mut sheet = self.image.read(area);
        paint.apply(transform, &coverage, self.opacity * share, self.composite, &mut sheet);
        self.image.write(area, &sheet.pixels);
        Ok(())
    }
}

impl Clip {
    fn narrow(&self, path: &tiny_skia::Path, area: Area, anti_alias: bool, levels: &mut [u8]) {
        let mut multiply = |factors: &mut dyn Iterator<Item = u32>| {
            let pairs = levels.iter_mut().zip(factors);
            pairs.for_each(|(level, factor)| {
                *level = pixel::multiply((*level).into(), factor) as u8
            });
        };
        let own = Coverage::of(path, self.transform, area, self.rule, anti_alias);
        multiply(&mut own.levels.into_iter().map(u32::from));
        if let Some(mask) = &self.mask {
            multiply(&mut mask.colors(self.transform, area).into_iter().map(|pixel| pixel >> 24));
        }
    }
}

/// An image's rectangle, and the paint that shows it there.
pub(crate) fn picture(image: &Image) -> (Geometry, Paint) {
    let size = Vec2::new(image.width() as f32, image.height() as f32);
    let corners = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
    (Geometry::polygon(corners), Paint::pattern(image).repeat(Repeat::Pad))
}

fn failure(error: Error) -> Error {
    error.within("cannot draw on the image")
}
