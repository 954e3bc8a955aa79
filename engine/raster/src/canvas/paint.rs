//! Colours, gradients and patterns.

use glam::{Affine2, DAffine2, DVec2, Vec2};
use tiny_skia::{
    BlendMode, FilterQuality, GradientStop, LinearGradient, Pattern, Pixmap, Point, RadialGradient,
    Rect, Shader, SpreadMode, SweepGradient, Transform,
};

use super::composite::Composite;
use super::contour::Coverage;
use crate::Error;
use crate::color::Color;
use crate::compositor::{Area, Sheet, pixel};
use crate::image::Image;
use crate::list::{Gradient, Sampling, Spread};
use crate::outline::{bounds, corners};
use crate::plan::check_gradient;
use crate::refusal::not_finite;

/// What a [`Canvas`](super::Canvas) fills or strokes with. A [`Color`] and a [`Gradient`] convert
/// into one.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::{Color, Geometry, Gradient, Image, Paint, Repeat};
///
/// let stripe = Gradient::linear((0.0, 0.0), (4.0, 0.0), [Color::RED, Color::WHITE]);
/// let mut awning = Image::new(16, 4, Color::BLACK);
/// awning.canvas().fill(Geometry::rect(64.0, 64.0), Paint::from(stripe).repeat(Repeat::Tile))?;
/// assert_eq!(awning.pixel(1, 0), awning.pixel(13, 0));
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Paint {
    source: Source,
    repeat: Repeat,
    sampling: Sampling,
    transform: DAffine2,
}

/// What a gradient or a pattern shows beyond its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// The colour at the nearest end. A gradient starts so.
    Pad,
    /// The same again. A pattern starts so.
    Tile,
    /// The same again, with every other copy reversed.
    Mirror,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Color(Color),
    /// And whether its colours are mixed premultiplied, as a shape's are. SVG's are not.
    Gradient(Gradient, bool),
    Pattern(Image),
}

impl Paint {
    /// Copies of an image side by side, one of them with its top left corner at the origin.
    pub fn pattern(image: &Image) -> Self {
        Self::of(Source::Pattern(image.clone())).repeat(Repeat::Tile)
    }

    /// Sets what shows beyond its ends.
    #[must_use]
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Sets whether a scaled or turned pattern is crisp, as at first, or smooth.
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// Moves, turns and scales the paint, apart from the geometry.
    #[must_use]
    pub fn transform(self, transform: Affine2) -> Self {
        Self { transform: self.transform * transform.as_daffine2(), ..self }
    }

    pub(crate) fn of(source: Source) -> Self {
        Self {
            source,
            repeat: Repeat::Pad,
            sampling: Sampling::Nearest,
            transform: DAffine2::IDENTITY,
        }
    }

    /// With a pattern's picture under this transform.
    pub(super) fn upright(mut self, picture: DAffine2) -> Self {
        if let Source::Pattern(_) = self.source {
            self.transform *= picture;
        }
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match &self.source {
            _ if !self.transform.is_finite() => Err(not_finite("transform of the paint")),
            Source::Gradient(gradient, _) => check_gradient(gradient),
            _ => Ok(()),
        }
    }

    /// Paints the covered pixels of a sheet, which must hold them all.
    pub(crate) fn apply(
        &self,
        transform: DAffine2,
        coverage: &Coverage,
        opacity: f32,
        mode: Composite,
        sheet: &mut Sheet,
    ) {
        let (area, opacity) = (coverage.area, (opacity.clamp(0.0, 1.0) * 255.0 + 0.5) as u32);
        let plain = if let Source::Color(color) = self.source {
            Some(pixel::paint(color, 255))
        } else {
            None
        };
        let colors = if plain.is_some() { Vec::new() } else { self.colors(transform, area) };
        for y in area.rows() {
            let pixels =
                sheet.pixels[sheet.area.row_of(area, y)].iter_mut().zip(area.row_of(area, y));
            for (old, index) in pixels.filter(|(_, index)| coverage.levels[*index] != 0) {
                let source = pixel::scale(plain.unwrap_or_else(|| colors[index]), opacity);
                *old = mode.cover(source, *old, coverage.levels[index].into());
            }
        }
    }

    /// Its premultiplied colour at each pixel of an area.
    pub(crate) fn colors(&self, transform: DAffine2, area: Area) -> Vec<u32> {
        let mut transform = DAffine2::from_translation(-area.corner()) * transform * self.transform;
        let spread = match self.repeat {
            Repeat::Pad => SpreadMode::Pad,
            Repeat::Tile => SpreadMode::Repeat,
            Repeat::Mirror => SpreadMode::Reflect,
        };
        let (mut out, tile) = (pixmap(area), self.tile(&mut transform, area));
        let shader = match (&self.source, &tile) {
            (Source::Color(color), _) => Some(Shader::SolidColor(solid(*color))),
            (Source::Gradient(gradient, is_premultiplied), _) => {
                shader(gradient.spread, stops(gradient, *is_premultiplied), spread, transform)
            }
            (Source::Pattern(_), tile) => tile.as_ref().map(|tile| {
                let is_smooth = self.sampling == Sampling::Bilinear;
                let quality =
                    if is_smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
                Pattern::new(tile.as_ref(), spread, quality, 1.0, narrow(transform))
            }),
        };
        if let (Some(shader), Some(all)) =
            (shader, Rect::from_xywh(0.0, 0.0, out.width() as f32, out.height() as f32))
        {
            let paint = tiny_skia::Paint {
                shader,
                blend_mode: BlendMode::Source,
                anti_alias: false,
                force_hq_pipeline: true,
                ..Default::default()
            };
            out.fill_rect(all, &paint, Transform::identity(), None);
        }
        let pixels = out.data().as_chunks().0.iter();
        pixels.map(|&[r, g, b, a]| u32::from_be_bytes([a, r.min(a), g.min(a), b.min(a)])).collect()
    }

    /// The part of a pattern that an area needs, or its image if that is smaller. The transform is made to fit.
    fn tile(&self, transform: &mut DAffine2, area: Area) -> Option<Pixmap> {
        let Source::Pattern(image) = &self.source else { return None };
        let (inverse, size) =
            (transform.inverse(), DVec2::new(area.width() as f64, area.rows().len() as f64));
        let [min, max] =
            bounds(corners([DVec2::ZERO, size]).into_iter().map(|it| inverse.transform_point2(it)));
        let window = Area::of_size(0, 0).grown(1 << 24).clip_box([min - 1.0, max + 1.0]);
        let part = window.filter(|it| it.pixels() < image.area().pixels()).unwrap_or(image.area());
        *transform *= DAffine2::from_translation(part.corner());
        let inside = |at: i32, size: u32| match (self.repeat, size as i32) {
            (Repeat::Pad, size) => at.clamp(0, size - 1) as u32,
            (Repeat::Tile, size) => at.rem_euclid(size) as u32,
            (Repeat::Mirror, size) => {
                at.rem_euclid(2 * size).min((-1 - at).rem_euclid(2 * size)) as u32
            }
        };
        let mut tile = pixmap(part);
        for (row, y) in tile.data_mut().as_chunks_mut().0.chunks_mut(part.width()).zip(part.rows())
        {
            for (bytes, x) in row.iter_mut().zip(part.left..) {
                let texel = image.texel(inside(x, image.width()), inside(y, image.height()));
                *bytes = texel.rotate_left(8).to_be_bytes();
            }
        }
        Some(tile)
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::of(Source::Color(color))
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::of(Source::Gradient(gradient, true))
    }
}

impl<T: Clone + Into<Self>> From<&T> for Paint {
    fn from(paint: &T) -> Self {
        paint.clone().into()
    }
}

fn shader(
    kind: Spread,
    stops: Vec<GradientStop>,
    mode: SpreadMode,
    transform: DAffine2,
) -> Option<Shader<'static>> {
    let (point, own) = (|it: Vec2| Point::from_xy(it.x, it.y), narrow(transform));
    match kind {
        Spread::Linear { from, to } => {
            LinearGradient::new(point(from), point(to), stops, mode, own)
        }
        Spread::Radial { center, radius } => {
            let radius = radius.max(1e-4);
            RadialGradient::new(point(center), 0.0, point(center), radius, stops, mode, own)
        }
        Spread::TwoPoint { from, from_radius, to, to_radius } => {
            RadialGradient::new(point(from), from_radius, point(to), to_radius, stops, mode, own)
        }
        Spread::Sweep { center, angle } => {
            let turned =
                transform * DAffine2::from_angle_translation(angle.into(), center.as_dvec2());
            SweepGradient::new(Point::zero(), 0.0, 360.0, stops, mode, narrow(turned))
        }
    }
}

/// tiny-skia mixes straight colours. Stops in between make that close to mixing them premultiplied.
fn stops(
    Gradient { colors, positions, .. }: &Gradient,
    is_premultiplied: bool,
) -> Vec<GradientStop> {
    const STEPS: u8 = 16;
    let mut stops = Vec::new();
    for (index, (&from, &start)) in colors.iter().zip(&**positions).enumerate() {
        stops.push(GradientStop::new(start, solid(from)));
        let Some(&to) = colors.get(index + 1).filter(|to| is_premultiplied && to.a != from.a)
        else {
            continue;
        };
        stops.extend((0..=STEPS).map(|step| {
            let share = f32::from(step) / f32::from(STEPS);
            let (behind, ahead) = (f32::from(from.a) * (1.0 - share), f32::from(to.a) * share);
            let hue = if to.a == 0 {
                from
            } else if from.a == 0 {
                to
            } else {
                from.lerp(to, ahead / (behind + ahead))
            };
            let position = start + (positions[index + 1] - start) * share;
            GradientStop::new(position, solid(hue.with_alpha(from.lerp(to, share).a)))
        }));
    }
    stops
}

fn solid(Color { r, g, b, a }: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(r, g, b, a)
}

fn pixmap(area: Area) -> Pixmap {
    Pixmap::new(area.width() as u32, area.rows().len() as u32).expect("an area is not empty")
}

fn narrow(transform: DAffine2) -> Transform {
    let [a, b, c, d, x, y] = transform.to_cols_array().map(|it| it as f32);
    Transform::from_row(a, b, c, d, x, y)
}
