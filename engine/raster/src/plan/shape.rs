//! From shapes to discs and outlines.

use std::ops::RangeInclusive;

use glam::{DAffine2, DVec2};

use super::gradient;
use super::placement::{is_visible, stretches};
use crate::Error;
use crate::compositor::{Batch, Disc, ceil, pixel};
use crate::list::{Join, Shape};
use crate::outline::{self, Figure, Lines, Pen, Rounded, Stroker, Tracer};

/// The radii on screen at which a circle is drawn by distance. Below them distance is a poor
/// measure of area, and above them `f32` is too coarse and a ring's hole too costly.
const DISC_RADII: RangeInclusive<f64> = 2.0..=256.0;

#[derive(Default)]
pub struct ShapePlanner {
    lines: Lines,
    stroker: Stroker,
}

impl ShapePlanner {
    /// Plans the fill and the stroke. A glow is a layer of its own.
    pub fn plan(
        &mut self,
        shape: &Shape,
        transform: DAffine2,
        opacity: u32,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let (figure, pen) = (Figure::new(&shape.geometry)?, Pen::new(shape.stroke.as_ref())?);
        shape.gradient.as_ref().map_or(Ok(()), gradient::check)?;
        let ([min, max], margin) = (figure.bounds(), pen.map_or(0.0, |pen| pen.reach()));
        if transform.matrix2.determinant() == 0.0
            || min.x > max.x
            || !is_visible(&transform, [min - margin, max + margin], batch.frame)?
        {
            return Ok(());
        }
        let [least, scale] = stretches(transform.matrix2);
        let brush = |color| Brush {
            transform,
            scale,
            keeps_circles: scale - least <= scale * 1e-5,
            color: pixel::paint(color, opacity),
            anti_alias: shape.anti_alias,
        };
        if let Some(color) = shape.fill.filter(|_| figure.has_inside()) {
            let without_gradient = batch.style;
            if let Some(gradient) = &shape.gradient {
                batch.amend_style().ramp = Some(batch.ramps.len());
                batch.ramps.push(gradient::ramp(gradient, transform));
            }
            self.fill(figure, &brush(color), batch)?;
            batch.style = without_gradient;
        }
        match (shape.stroke, pen) {
            (Some(stroke), Some(pen)) => self.stroke(figure, &pen, &brush(stroke.color), batch),
            _ => Ok(()),
        }
    }

    fn fill(&mut self, figure: Figure<'_>, brush: &Brush, batch: &mut Batch) -> Result<(), Error> {
        if let Figure::Rounded(rounded) = figure {
            return self.ring(rounded, None, brush, batch);
        }
        figure.flatten(brush.scale, &mut self.lines)?;
        brush.fill(batch, |tracer| tracer.contours(&self.lines));
        Ok(())
    }

    fn stroke(
        &mut self,
        figure: Figure<'_>,
        pen: &Pen,
        brush: &Brush,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        if let Figure::Rounded(rounded @ Rounded { radii, .. }) = figure
            && radii.x == radii.y
            && pen.is_solid()
            && (radii.x > 0.0 || pen.join == Join::Miter)
        {
            let hole = Some(rounded.grown(-pen.half_width));
            let hole = hole.filter(|hole| hole.half.min_element() > 0.0);
            return self.ring(rounded.grown(pen.half_width), hole, brush, batch);
        }
        figure.flatten(brush.scale, &mut self.lines)?;
        let outline = self.stroker.outline(&self.lines, pen, brush.scale)?;
        brush.fill(batch, |tracer| tracer.contours(outline));
        Ok(())
    }

    /// Fills `outer`, except for `hole`.
    fn ring(
        &mut self,
        outer: Rounded,
        hole: Option<Rounded>,
        brush: &Brush,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        if brush.suits_disc(outer) && hole.is_none_or(|hole| brush.suits_disc(hole)) {
            brush.disc(batch, outer.radii.x, hole.map(|hole| hole.radii.x));
            return Ok(());
        }
        self.lines.clear();
        outer.flatten(brush.scale, &mut self.lines)?;
        hole.map_or(Ok(()), |hole| hole.flatten(brush.scale, &mut self.lines))?;
        brush.fill(batch, |tracer| {
            for (index, (vertices, _)) in self.lines.contours().enumerate() {
                let points = vertices.iter().map(|vertex| vertex.point);
                if index == 0 { tracer.contour(points) } else { tracer.contour(points.rev()) }
            }
        });
        Ok(())
    }
}

/// How one part of a shape, its fill or its stroke, gets into the frame.
struct Brush {
    transform: DAffine2,
    /// The most that the transform stretches a length.
    scale: f64,
    keeps_circles: bool,
    color: u32,
    anti_alias: bool,
}

impl Brush {
    fn fill(&self, batch: &mut Batch, trace: impl FnOnce(&mut Tracer<'_>)) {
        outline::fill(batch, self.transform, self.color, self.anti_alias, trace);
    }

    fn suits_disc(&self, Rounded { half, radii }: Rounded) -> bool {
        let is_circle = half == radii && radii.x == radii.y && self.keeps_circles;
        is_circle && self.anti_alias && DISC_RADII.contains(&(radii.x * self.scale))
    }

    fn disc(&self, batch: &mut Batch, radius: f64, hole: Option<f64>) {
        let reach = |radius: f64| radius * self.scale + 0.5;
        let (center, outer) = (self.transform.translation - 0.5, reach(radius));
        let pixels = |center: f64| ceil(center - outer)..ceil(center + outer);
        if let Some(area) = batch.frame.clip(pixels(center.x), pixels(center.y)) {
            let center = (center - DVec2::new(area.left.into(), area.top.into())).as_vec2().into();
            let (outer, inner) = (outer as f32, hole.map_or(0.0, reach) as f32);
            batch.disc(Disc { area, color: self.color, center, outer, inner });
        }
    }
}
