//! How much room layers need, and how they are blurred.

use std::collections::VecDeque;

use glam::{DAffine2, DVec2};

use super::placement::{place, stretches};
use super::text::TextPlanner;
use crate::Error;
use crate::color::Color;
use crate::compositor::Blur;
use crate::list::{Cap, Entry, Glow, Inset, Item, Join, Layer, Shading, Shape, Stroke};
use crate::outline::{bounds, corners};
use crate::refusal::{length, not_finite, too_blurred, unbalanced};
use crate::size::MAX_SIDE;

/// The greatest standard deviation of a blur on screen.
pub const MAX_BLUR: f64 = 256.0;

/// A box in the frame, which is inside out if it holds nothing.
type Extent = [DVec2; 2];

const NOTHING: Extent = [DVec2::MAX, DVec2::MIN];

/// Checks a layer, and gives its blur.
pub fn blur(layer: &Layer, transform: DAffine2) -> Result<Option<Blur>, Error> {
    if !layer.color_matrix.0.as_flattened().iter().all(|weight| weight.is_finite()) {
        return Err(not_finite("colour matrix"));
    }
    let deviation = length("blur", layer.blur)? * stretches(transform.matrix2)[1];
    if deviation > MAX_BLUR {
        return Err(too_blurred("blur", MAX_BLUR));
    }
    Ok(Blur::new(deviation))
}

/// Checks a shader, and gives how many pixels it may carry a colour.
pub fn reach(shading: &Shading, transform: DAffine2) -> Result<i32, Error> {
    match length("shader's reach", shading.reach)? * stretches(transform.matrix2)[1] {
        pixels if pixels > 4.0 * MAX_BLUR => Err(too_blurred("shader's reach", 4.0 * MAX_BLUR)),
        pixels => Ok(pixels.ceil() as i32),
    }
}

/// What a glow is made from: an opaque shape, where that lies, and how to blur it.
///
/// The shape is grown by half the glow's width, and the blur's deviation is a quarter of it. So the
/// glow is nearly full at the shape's edge, and nearly gone a width away.
pub fn glow(
    shape: &Shape,
    glow: Glow,
    transform: DAffine2,
) -> Result<(Shape, Extent, Option<Blur>), Error> {
    let deviation = length("glow width", glow.width)? * stretches(transform.matrix2)[1] / 4.0;
    if deviation > MAX_BLUR {
        return Err(too_blurred("glow width", MAX_BLUR * 4.0));
    }
    let (color, old) = (glow.color.with_alpha(255), shape.stroke);
    let old = old.unwrap_or(Stroke::new(Color::WHITE, 0.0));
    let width = length("stroke width", old.width)? as f32 + glow.width;
    let stroke = Stroke { color, width, cap: Cap::Round, join: Join::Round, ..old };
    let halo = Shape::from(shape.geometry.clone());
    let halo = Shape { fill: shape.fill.and(Some(color)), stroke: Some(stroke), ..halo };
    let extent = placed(halo.extent()?, transform);
    Ok((halo, extent, Blur::new(deviation)))
}

#[derive(Default)]
pub struct LayerPlanner {
    /// For each layer that is still to be opened, a box that holds all of its content that its mask
    /// lets through, and how far its shaders reach.
    pub extents: VecDeque<(Extent, i32)>,
    open: Vec<Survey>,
}

impl LayerPlanner {
    /// Measures the layer that `entries` begin with, and each one inside it.
    pub fn survey(&mut self, entries: &[Entry], texts: &mut TextPlanner) -> Result<(), Error> {
        let Self { extents, open } = self;
        extents.clear();
        open.clear();
        for entry in Inset::skip_all(entries) {
            let blame = |error: Error| error.about(entry.owner);
            let (transform, _) = place(entry, DVec2::ZERO).map_err(blame)?;
            let extent = match (&entry.item, open.last_mut()) {
                (Item::Layer(layer), _) => {
                    let reach = blur(layer, transform).map_err(blame)?.map_or(0, Blur::reach);
                    open.push(Survey { index: extents.len(), reach, content: NOTHING, mask: None });
                    extents.push_back((NOTHING, 0));
                    continue;
                }
                (Item::Mask { is_inverted }, Some(Survey { mask: mask @ None, .. })) => {
                    *mask = Some(if *is_inverted { [DVec2::MIN, DVec2::MAX] } else { NOTHING });
                    continue;
                }
                (Item::Shader(shading), Some(layer)) => {
                    let (total, own) =
                        (&mut extents[layer.index].1, reach(shading, transform).map_err(blame)?);
                    *total = (*total + own).min(MAX_SIDE as i32);
                    layer.content = grown(layer.content, own.into());
                    continue;
                }
                (Item::End, Some(layer)) => {
                    extents[layer.index].0 = layer.shown();
                    let extent = grown(layer.shown(), layer.reach.into());
                    open.pop();
                    extent
                }
                (Item::Mask { .. } | Item::End, _) => return Err(blame(unbalanced())),
                (item, _) => extent(item, transform, texts).map_err(blame)?,
            };
            let Some(layer) = open.last_mut() else { return Ok(()) };
            let part = layer.mask.as_mut().unwrap_or(&mut layer.content);
            *part = union(*part, extent);
        }
        Err(unbalanced().about(entries[0].owner))
    }
}

/// A layer whose end is still to come.
struct Survey {
    index: usize,
    reach: i32,
    content: Extent,
    mask: Option<Extent>,
}

impl Survey {
    fn shown(&self) -> Extent {
        let ([min, max], [least, most]) = (self.content, self.mask.unwrap_or(self.content));
        let [min, max] = [min.max(least), max.min(most)];
        if min.cmple(max).all() { [min, max] } else { NOTHING }
    }
}

fn extent(item: &Item, transform: DAffine2, texts: &mut TextPlanner) -> Result<Extent, Error> {
    Ok(match item {
        Item::Sprite(sprite) => placed(sprite.extent(), transform),
        Item::Inset(inset) => placed([DVec2::ZERO, inset.size.as_dvec2()], transform),
        Item::TileGrid(grid) => placed(grid.extent(), transform),
        Item::Triangles(triangles) => placed(triangles.extent(), transform),
        Item::Text(text) => placed(texts.ink(text)?, transform),
        Item::Particles(particles) => {
            let own = particles.sprite.extent();
            particles.placed(transform).map(|(it, _)| placed(own, it)).fold(NOTHING, union)
        }
        Item::Shape(shape) => {
            let plain = placed(shape.extent()?, transform);
            let Some(halo) = shape.glow else { return Ok(plain) };
            let (_, halo, blur) = glow(shape, halo, transform)?;
            union(plain, grown(halo, blur.map_or(0, Blur::reach).into()))
        }
        _ => NOTHING,
    })
}

/// With a pixel to spare, since sprites and text move onto whole pixels.
fn placed(own: Extent, transform: DAffine2) -> Extent {
    if own[0].x > own[1].x {
        return NOTHING;
    }
    grown(bounds(corners(own).into_iter().map(|it| transform.transform_point2(it))), 1.0)
}

fn grown([min, max]: Extent, by: f64) -> Extent {
    [min - by, max + by]
}

fn union([min, max]: Extent, [least, most]: Extent) -> Extent {
    [min.min(least), max.max(most)]
}
