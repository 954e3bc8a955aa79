//! Shapes of many sizes and colours, which are somewhere new in every round. vello_cpu is given
//! paths that were built beforehand.

use std::f32::consts::TAU;

use flipstage_raster::{Color, DisplayList, Entry, Geometry, Shape};
use glam::{Affine2, Vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use vello_cpu::kurbo::{self, BezPath, Circle, Join, Shape as _};

use super::vello::{Likeness, affine, color, race};
use super::{FRAME, place, unit};
use crate::measure::Times;

const COUNT: usize = 2_000;
const SIDES: u8 = 10;
const STROKE_WIDTH: f32 = 2.0;

/// Anti-aliased and translucent.
pub fn circles(size: usize) -> Times {
    let bodies = Body::many(size);
    let paths: Vec<BezPath> =
        bodies.iter().map(|it| Circle::new((0.0, 0.0), it.radius.into()).to_path(0.1)).collect();
    let paint = |body: &Body| body.color.with_alpha(160);
    let list = |round: u32, list: &mut DisplayList| {
        for body in &bodies {
            let position = (body.start + body.velocity * round as f32).rem_euclid(FRAME.as_vec2());
            let shape = Shape::from(Geometry::circle(body.radius)).fill(paint(body));
            list.push(Entry::new(0, Affine2::from_translation(position), shape));
        }
    };
    race(Likeness { mean: 2.5, nearly_all: 35 }, list, |list, context, _| {
        for ((entry, body), path) in list.entries().iter().zip(&bodies).zip(&paths) {
            context.set_transform(affine(entry.transform));
            context.set_paint(color(paint(body)));
            context.fill_path(path);
        }
    })
}

/// Ten-sided, stroked with mitred corners, and turning.
pub fn outlines(size: usize) -> Times {
    let bodies = Body::many(size);
    let polygons: Vec<Geometry> = bodies.iter().map(|it| Geometry::polygon(it.corners())).collect();
    let paths: Vec<BezPath> = bodies.iter().map(Body::path).collect();
    let list = |round: u32, list: &mut DisplayList| {
        for (body, polygon) in bodies.iter().zip(&polygons) {
            let angle = body.velocity.x * (10.0 + round as f32) * 0.05;
            let shape = Shape::from(polygon.clone()).stroke(body.color, STROKE_WIDTH);
            list.push(Entry::new(0, Affine2::from_angle_translation(angle, body.start), shape));
        }
    };
    race(Likeness { mean: 2.0, nearly_all: 55 }, list, |list, context, _| {
        context.set_stroke(kurbo::Stroke::new(STROKE_WIDTH.into()).with_join(Join::Miter));
        for ((entry, body), path) in list.entries().iter().zip(&bodies).zip(&paths) {
            context.set_transform(affine(entry.transform));
            context.set_paint(color(body.color));
            context.stroke_path(path);
        }
    })
}

struct Body {
    start: Vec2,
    velocity: Vec2,
    radius: f32,
    color: Color,
}

impl Body {
    fn many(size: usize) -> Vec<Self> {
        let mut rng = Pcg32::seed_from_u64(3);
        let body = |_| Self {
            start: place(&mut rng),
            velocity: Vec2::new(unit(&mut rng), unit(&mut rng)) * 4.0 - 2.0,
            radius: 4.0 + 20.0 * unit(&mut rng),
            color: Color::hex(rng.next_u32() >> 8),
        };
        (0..COUNT * size).map(body).collect()
    }

    fn corners(&self) -> impl Iterator<Item = Vec2> {
        (0..SIDES).map(|it| Vec2::from_angle(TAU * f32::from(it) / f32::from(SIDES)) * self.radius)
    }

    fn path(&self) -> BezPath {
        let mut points = self.corners().map(|corner| (f64::from(corner.x), f64::from(corner.y)));
        let mut path = BezPath::new();
        path.move_to(points.next().expect("there are corners"));
        points.for_each(|point| path.line_to(point));
        path.close_path();
        path
    }
}
