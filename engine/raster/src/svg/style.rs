//! usvg's words for paint and strokes, as those of `canvas`.

use glam::Vec2;
use usvg::{BaseGradient, BlendMode, ColorInterpolation, SpreadMethod};

use super::{unsupported, wide};
use crate::Error;
use crate::canvas::contour::Nib;
use crate::canvas::paint::Source;
use crate::canvas::{Composite, Paint, Repeat};
use crate::color::Color;
use crate::list::{Gradient, Spread};

pub fn linear(it: &usvg::LinearGradient) -> Result<Paint, Error> {
    gradient(
        it,
        Spread::Linear { from: Vec2::new(it.x1(), it.y1()), to: Vec2::new(it.x2(), it.y2()) },
    )
}

pub fn radial(it: &usvg::RadialGradient) -> Result<Paint, Error> {
    let (from, to) = (Vec2::new(it.fx(), it.fy()), Vec2::new(it.cx(), it.cy()));
    gradient(it, Spread::TwoPoint { from, from_radius: it.fr().get(), to, to_radius: it.r().get() })
}

fn gradient(base: &BaseGradient, spread: Spread) -> Result<Paint, Error> {
    check_srgb(base.color_interpolation())?;
    let colors =
        base.stops().iter().map(|stop| color(stop.color()).with_alpha(stop.opacity().to_u8()));
    let positions = base.stops().iter().scan(0.0, |last, stop| {
        *last = stop.offset().get().max(*last);
        Some(*last)
    });
    let gradient = Gradient { spread, colors: colors.collect(), positions: positions.collect() };
    let repeat = match base.spread_method() {
        SpreadMethod::Pad => Repeat::Pad,
        SpreadMethod::Reflect => Repeat::Mirror,
        SpreadMethod::Repeat => Repeat::Tile,
    };
    let paint = Paint::of(Source::Gradient(gradient, false)).repeat(repeat);
    Ok(paint.transform(wide(base.transform()).as_affine2()))
}

pub fn check_srgb(space: ColorInterpolation) -> Result<(), Error> {
    match space {
        ColorInterpolation::SRGB => Ok(()),
        ColorInterpolation::LinearRGB => Err(unsupported("`color-interpolation: linearRGB`")),
    }
}

pub fn color(usvg::Color { red, green, blue }: usvg::Color) -> Color {
    Color::rgb(red, green, blue)
}

pub fn nib(stroke: &usvg::Stroke) -> Nib {
    let style = tiny_skia::Stroke { dash: None, ..stroke.to_tiny_skia() };
    Nib {
        style,
        dashes: stroke.dasharray().unwrap_or_default().into(),
        offset: stroke.dashoffset(),
    }
}

/// Groups and filters each have their own type for these.
macro_rules! composite {
    ($mode:expr, $kind:ty $(, $other:pat => $result:expr)?) => {{
        type Mode = $kind;
        match $mode {
            Mode::Normal => Composite::Over,
            Mode::Multiply => Composite::Multiply,
            Mode::Screen => Composite::Screen,
            Mode::Overlay => Composite::Overlay,
            Mode::Darken => Composite::Darken,
            Mode::Lighten => Composite::Lighten,
            Mode::ColorDodge => Composite::ColorDodge,
            Mode::ColorBurn => Composite::ColorBurn,
            Mode::HardLight => Composite::HardLight,
            Mode::SoftLight => Composite::SoftLight,
            Mode::Difference => Composite::Difference,
            Mode::Exclusion => Composite::Exclusion,
            Mode::Hue => Composite::Hue,
            Mode::Saturation => Composite::Saturation,
            Mode::Color => Composite::Color,
            Mode::Luminosity => Composite::Luminosity,
            $($other => $result,)?
        }
    }};
}

pub fn of_group(mode: BlendMode) -> Composite {
    composite!(mode, BlendMode, BlendMode::PlusLighter => Composite::Add)
}

pub fn of_filter(mode: usvg::filtra_types::BlendMode) -> Composite {
    composite!(mode, usvg::filtra_types::BlendMode)
}
