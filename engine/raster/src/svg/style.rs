//! usvg's words for paint and strokes, as those of `canvas`.

use glam::Vec2;
use usvg::{BaseGradient, BlendMode, ColorInterpolation, SpreadMethod};

use super::wide;
use crate::canvas::contour::Nib;
use crate::canvas::paint::Source;
use crate::canvas::{Composite, Paint, Repeat};
use crate::color::Color;
use crate::list::{Gradient, Spread};

pub fn linear(it: &usvg::LinearGradient) -> Paint {
    gradient(
        it,
        Spread::Linear { from: Vec2::new(it.x1(), it.y1()), to: Vec2::new(it.x2(), it.y2()) },
    )
}

pub fn radial(it: &usvg::RadialGradient) -> Paint {
    let (from, to) = (Vec2::new(it.fx(), it.fy()), Vec2::new(it.cx(), it.cy()));
    gradient(it, Spread::TwoPoint { from, from_radius: it.fr().get(), to, to_radius: it.r().get() })
}

fn gradient(base: &BaseGradient, spread: Spread) -> Paint {
    let mut stops: Vec<(f32, Color)> = Vec::new();
    for stop in base.stops() {
        let (end, to) =
            (stop.offset().get(), color(stop.color()).with_alpha(stop.opacity().to_u8()));
        let (start, from) = stops.last().copied().unwrap_or((end, to));
        if base.color_interpolation() == ColorInterpolation::LinearRGB {
            stops.extend(
                (1..32_u8).map(|step| f32::from(step) / 32.0).map(|share| {
                    (start + (end - start).max(0.0) * share, mix_light(from, to, share))
                }),
            );
        }
        stops.push((end.max(stops.last().map_or(0.0, |last| last.0)), to));
    }
    let (positions, colors): (Vec<f32>, Vec<Color>) = stops.into_iter().unzip();
    let gradient = Gradient { spread, colors: colors.into(), positions: positions.into() };
    let repeat = match base.spread_method() {
        SpreadMethod::Pad => Repeat::Pad,
        SpreadMethod::Reflect => Repeat::Mirror,
        SpreadMethod::Repeat => Repeat::Tile,
    };
    let paint = Paint::of(Source::Gradient(gradient, false)).repeat(repeat);
    paint.transform(wide(base.transform()).as_affine2())
}

fn mix_light(from: Color, to: Color, share: f32) -> Color {
    let [r, g, b] = [0, 1, 2].map(|channel| {
        let [from, to] = [from, to].map(|color| to_light(color.to_floats()[channel]));
        from_light(from + (to - from) * share)
    });
    Color::from_floats(r, g, b, 1.0).with_alpha(from.lerp(to, share).a)
}

/// From a channel of sRGB to linear light.
pub fn to_light(channel: f32) -> f32 {
    if channel <= 0.04045 { channel / 12.92 } else { libm::powf((channel + 0.055) / 1.055, 2.4) }
}

pub fn from_light(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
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
