//! The filters with which drawing programs make blurs, shadows and glows.

use std::array;
use std::sync::{Arc, LazyLock};

use glam::{DAffine2, DVec2};
use usvg::filter::Filter;
use usvg::filtra_types::{self as fe, ColorInterpolation, CompositeOperator, Input, Primitive};

use super::render::{Walk, lay};
use super::{style, unsupported};
use crate::Error;
use crate::canvas::Composite;
use crate::color::Color;
use crate::compositor::{Area, Blur, Compositor, Sheet, pixel};
use crate::list::ColorMatrix;
use crate::outline::{bounds, corners};
use crate::plan::{MAX_BLUR, stretches};
use crate::refusal::too_blurred;

/// From sRGB to linear light, and back.
static CURVES: LazyLock<[[u8; 256]; 2]> = LazyLock::new(|| {
    [style::to_light, style::from_light].map(|curve: fn(f32) -> f32| {
        array::from_fn(|it| (curve(it as f32 / 255.0) * 255.0 + 0.5) as u8)
    })
});

/// How many pixels these may carry a colour.
pub fn reach(filters: &[Arc<Filter>], transform: DAffine2) -> i32 {
    let spans =
        filters.iter().flat_map(|filter| filter.nodes()).map(|node| match &node.primitive {
            Primitive::GaussianBlur(it) => 3.0 * it.std_dev_x.max(it.std_dev_y),
            Primitive::Offset(it) => it.dx.abs() + it.dy.abs(),
            Primitive::DropShadow(it) => {
                3.0 * it.std_dev_x.max(it.std_dev_y) + it.dx.abs() + it.dy.abs()
            }
            _ => 0.0,
        });
    (f64::from(spans.sum::<f32>()) * stretches(transform.matrix2)[1]).ceil().min(4.0 * MAX_BLUR)
        as i32
}

pub fn placed(rect: fe::Rect, transform: DAffine2) -> [DVec2; 2] {
    let (corner, size) = (
        DVec2::new(rect.x.into(), rect.y.into()),
        DVec2::new(rect.width.into(), rect.height.into()),
    );
    bounds(corners([corner, corner + size]).into_iter().map(|it| transform.transform_point2(it)))
}

pub fn apply(
    filter: &Filter,
    transform: DAffine2,
    sheet: &mut Sheet,
    walk: &mut Walk<'_>,
) -> Result<(), Error> {
    let (area, mut results) = (sheet.area, Vec::<(Sheet, bool)>::new());
    for (node, region) in filter.nodes().iter().zip(filter.subregions()) {
        let sheets = area.pixels().saturating_mul(node.inputs.len() + results.len() + 2);
        walk.spend(area.pixels().saturating_mul(8 * node.inputs.len().max(1)), sheets)?;
        let is_linear = node.color_interpolation == ColorInterpolation::LinearRgb;
        let inputs = node.inputs.iter().map(|input| match *input {
            Input::SourceGraphic => converted(sheet.clone(), false, is_linear),
            Input::SourceAlpha => {
                Sheet { area, pixels: sheet.pixels.iter().map(|it| it & 0xff00_0000).collect() }
            }
            Input::Result(index) => {
                converted(results[index].0.clone(), results[index].1, is_linear)
            }
        });
        let result = Step { area, transform, is_linear }.run(&node.primitive, inputs.collect())?;
        let shown = [filter.region, region]
            .into_iter()
            .try_fold(area, |area, it| area.clip_box(placed(it, transform)));
        let mut cut = Sheet::clear(shown.unwrap_or_default());
        lay(&result, 1.0, Composite::Over, &mut cut);
        results.push((on_clear(&cut, area), is_linear));
    }
    *sheet = results
        .pop()
        .map_or(Sheet::clear(area), |(last, is_linear)| converted(last, is_linear, false));
    Ok(())
}

struct Step {
    area: Area,
    transform: DAffine2,
    is_linear: bool,
}

impl Step {
    fn run(&self, primitive: &Primitive<usvg::Group>, inputs: Vec<Sheet>) -> Result<Sheet, Error> {
        let mut inputs = inputs.into_iter();
        let mut next = || inputs.next().unwrap_or_else(|| Sheet::clear(self.area));
        let combine = |top: Sheet, mode, mut bottom: Sheet| {
            lay(&top, 1.0, mode, &mut bottom);
            bottom
        };
        Ok(match primitive {
            Primitive::GaussianBlur(it) => self.blur(next(), it.std_dev_x, it.std_dev_y)?,
            Primitive::Offset(it) => self.offset(next(), it.dx, it.dy),
            Primitive::Flood(it) => self.flood(it.color, it.opacity),
            Primitive::Blend(it) => combine(next(), style::of_filter(it.mode), next()),
            Primitive::Merge(_) => {
                let first = next();
                inputs.fold(first, |under, top| combine(top, Composite::Over, under))
            }
            Primitive::DropShadow(it) => {
                let source = next();
                let shape = self.offset(
                    self.blur(source.clone(), it.std_dev_x, it.std_dev_y)?,
                    it.dx,
                    it.dy,
                );
                combine(
                    source,
                    Composite::Over,
                    combine(self.flood(it.color, it.opacity), Composite::Inside, shape),
                )
            }
            Primitive::Composite(it) => {
                let mode = match it.operator {
                    CompositeOperator::Over => Composite::Over,
                    CompositeOperator::In => Composite::Inside,
                    CompositeOperator::Out => Composite::Outside,
                    CompositeOperator::Atop => Composite::Atop,
                    CompositeOperator::Xor => Composite::Xor,
                    CompositeOperator::Lighter => Composite::Add,
                    CompositeOperator::Arithmetic { k1, k2, k3, k4 } => {
                        return Ok(arithmetic(next(), &next(), [k1, k2, k3, k4]));
                    }
                };
                combine(next(), mode, next())
            }
            Primitive::ColorMatrix(matrix) => {
                let (before, matrix) = (next(), color_matrix(matrix));
                let mut sheet = before.clone();
                sheet.recolor(&matrix);
                // Unlike an effect, it also colours what is clear.
                let [r, g, b, a] = matrix.0.map(|row| row[4]);
                let clear =
                    sheet.pixels.iter_mut().zip(before.pixels).filter(|(_, before)| *before == 0);
                clear.for_each(|(pixel, _)| {
                    *pixel = pixel::paint(Color::from_floats(r, g, b, a), 255)
                });
                sheet
            }
            Primitive::ComponentTransfer(_) => {
                return Err(unsupported("the filter `feComponentTransfer`"));
            }
            Primitive::ConvolveMatrix(_) => {
                return Err(unsupported("the filter `feConvolveMatrix`"));
            }
            Primitive::DiffuseLighting(_) => {
                return Err(unsupported("the filter `feDiffuseLighting`"));
            }
            Primitive::DisplacementMap(_) => {
                return Err(unsupported("the filter `feDisplacementMap`"));
            }
            Primitive::Image(_) => return Err(unsupported("the filter `feImage`")),
            Primitive::Morphology(_) => return Err(unsupported("the filter `feMorphology`")),
            Primitive::SpecularLighting(_) => {
                return Err(unsupported("the filter `feSpecularLighting`"));
            }
            Primitive::Tile(_) => return Err(unsupported("the filter `feTile`")),
            Primitive::Turbulence(_) => return Err(unsupported("the filter `feTurbulence`")),
        })
    }

    fn blur(&self, mut sheet: Sheet, across: f32, down: f32) -> Result<Sheet, Error> {
        let axes = self.transform.matrix2;
        let (across, down) = (axes.x_axis * f64::from(across), axes.y_axis * f64::from(down));
        let deviations = (across * across + down * down).to_array().map(f64::sqrt);
        if !deviations.iter().all(|it| *it <= 4.0 * MAX_BLUR) {
            return Err(too_blurred("blur", 4.0 * MAX_BLUR));
        }
        if let [Some(across), Some(down)] = deviations.map(|it| Blur::new(it.max(1e-4))) {
            Compositor::fastest().crew().blur([across, down], self.area.width(), &mut sheet.pixels);
        }
        Ok(sheet)
    }

    fn offset(&self, mut sheet: Sheet, across: f32, down: f32) -> Sheet {
        let by = self.transform.transform_vector2(DVec2::new(across.into(), down.into()));
        let by = by.round().clamp(DVec2::splat(-1e6), DVec2::splat(1e6)).as_ivec2();
        let Area { left, top, right, bottom } = sheet.area;
        sheet.area =
            Area { left: left + by.x, top: top + by.y, right: right + by.x, bottom: bottom + by.y };
        on_clear(&sheet, self.area)
    }

    fn flood(&self, color: fe::Color, opacity: f32) -> Sheet {
        let color = Color::from_floats(color.r, color.g, color.b, color.a * opacity);
        let pixels = vec![pixel::paint(color, 255); self.area.pixels()];
        converted(Sheet { area: self.area, pixels }, false, self.is_linear)
    }
}

fn on_clear(sheet: &Sheet, area: Area) -> Sheet {
    let mut clear = Sheet::clear(area);
    lay(sheet, 1.0, Composite::Over, &mut clear);
    clear
}

pub fn converted(mut sheet: Sheet, was_linear: bool, is_linear: bool) -> Sheet {
    let curve = &CURVES[usize::from(was_linear)];
    for old in sheet.pixels.iter_mut().filter(|pixel| was_linear != is_linear && **pixel != 0) {
        let Color { r, g, b, a } = pixel::straighten(*old);
        let [r, g, b] = [r, g, b].map(|channel| curve[usize::from(channel)]);
        *old = pixel::paint(Color { r, g, b, a }, 255);
    }
    sheet
}

fn arithmetic(mut one: Sheet, other: &Sheet, [both, first, second, constant]: [f32; 4]) -> Sheet {
    for (pixel, other) in one.pixels.iter_mut().zip(&other.pixels) {
        let [one, other] =
            [*pixel, *other].map(|it| it.to_be_bytes().map(|it| f32::from(it) / 255.0));
        let mixed: [u8; 4] = array::from_fn(|it| {
            ((both * one[it] * other[it] + first * one[it] + second * other[it] + constant) * 255.0
                + 0.5) as u8
        });
        *pixel = u32::from_be_bytes(mixed.map(|channel| channel.min(mixed[0])));
    }
    one
}

fn color_matrix(matrix: &fe::ColorMatrix) -> ColorMatrix {
    match *matrix {
        fe::ColorMatrix::Matrix(all) => ColorMatrix(array::from_fn(|row| all.as_chunks().0[row])),
        fe::ColorMatrix::Saturate(amount) => ColorMatrix::saturation(amount),
        fe::ColorMatrix::LuminanceToAlpha => {
            ColorMatrix([[0.0; 5], [0.0; 5], [0.0; 5], [0.2125, 0.7154, 0.0721, 0.0, 0.0]])
        }
        fe::ColorMatrix::HueRotate(degrees) => {
            const TURN: [[f32; 3]; 3] =
                [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            let mut matrix = ColorMatrix::saturation(cos);
            for (row, turn) in matrix.0.iter_mut().zip(TURN) {
                row.iter_mut().zip(turn).for_each(|(weight, turn)| *weight += sin * turn);
            }
            matrix
        }
    }
}
