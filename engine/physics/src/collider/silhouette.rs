//! Tracing the opaque part of a sprite.

use flipstage_core::draw::{Region, Sprite};
use flipstage_core::math::{Affine2, IVec2, Vec2, ivec2, vec2};
use rustc_hash::FxHashSet;

use super::form::Form;
use super::polygon::{Polygon, doubled_area, without_idle_points};

/// How many pixels the border may stray, tried in turn until it makes a valid polygon.
const TOLERANCES: [f32; 3] = [0.9, 0.45, 0.0];
/// How far the border steps back where two opaque pixels touch only at a corner.
const GAP: f32 = 1.0 / 16.0;

pub(super) fn trace(sprite: &Sprite) -> Form {
    let region = sprite.region.unwrap_or_else(|| sprite.image.region());
    let mask = Mask { sprite, region };
    let upright = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, vec2(0.0, region.height as f32));
    let place = sprite.placement() * upright;
    // The borders of holes run clockwise.
    let borders = mask.borders().into_iter().filter(|border| doubled_area(border) > 0.0);
    let parts: Vec<_> = borders.map(|border| (place, polygon(&border))).collect();
    if parts.is_empty() {
        return Form::Faulty("its collider's sprite has no pixel that is half opaque".into());
    }
    Form::compound(parts.into_iter())
}

/// The pixels as they are drawn, counted from the lower left.
struct Mask<'a> {
    sprite: &'a Sprite,
    region: Region,
}

impl Mask<'_> {
    fn is_opaque(&self, pixel: IVec2) -> bool {
        let Region { x, y, width, height } = self.region;
        let pick = |at: i32, start: u32, length: u32, is_reversed: bool| {
            let at = u32::try_from(at).ok().filter(|at| *at < length)?;
            start.checked_add(if is_reversed { length - 1 - at } else { at })
        };
        let column = pick(pixel.x, x, width, self.sprite.flip_x);
        let row = pick(pixel.y, y, height, !self.sprite.flip_y);
        let alpha = column.zip(row).and_then(|(x, y)| Some(self.sprite.image.pixel(x, y)?.a));
        alpha.is_some_and(|alpha| alpha >= 128)
    }

    /// Each keeps the opaque pixels on its left.
    fn borders(&self) -> Vec<Vec<Vec2>> {
        let width = self.region.width.min(self.sprite.image.width()) as i32;
        let height = self.region.height.min(self.sprite.image.height()) as i32;
        let (mut borders, mut passed) = (Vec::new(), FxHashSet::default());
        for pixel in (0..height).flat_map(|y| (0..width).map(move |x| ivec2(x, y))) {
            let is_underside = self.is_opaque(pixel) && !self.is_opaque(pixel - IVec2::Y);
            if is_underside && !passed.contains(&pixel.to_array()) {
                borders.push(self.follow(pixel, &mut passed));
            }
        }
        borders
    }

    /// Walks from the underside of `start` until it is back there, noting the undersides it passes.
    fn follow(&self, start: IVec2, passed: &mut FxHashSet<[i32; 2]>) -> Vec<Vec2> {
        let (mut pixel, mut heading, mut corners) = (start, IVec2::X, Vec::new());
        while heading != IVec2::X || passed.insert(pixel.to_array()) {
            let right = -heading.perp();
            let outwards = (heading + right).as_vec2();
            let corner = pixel.as_vec2() + 0.5 + outwards / 2.0;
            match (self.is_opaque(pixel + heading), self.is_opaque(pixel + heading + right)) {
                (true, false) => pixel += heading,
                (true, true) => {
                    corners.push(corner);
                    (pixel, heading) = (pixel + heading + right, right);
                }
                (false, is_pinched) => {
                    corners.push(if is_pinched { corner - outwards * GAP } else { corner });
                    heading = heading.perp();
                }
            }
        }
        corners
    }
}

fn polygon(border: &[Vec2]) -> Form {
    let attempt = |tolerance: f32| {
        let corners = simplify(border, tolerance);
        // A thin stroke would shrink to a sliver.
        let is_faithful = doubled_area(&corners) >= 0.75 * doubled_area(border);
        Polygon::new(corners).ok().filter(|_| is_faithful)
    };
    match TOLERANCES.into_iter().find_map(attempt) {
        Some(polygon) => Form::Polygon(polygon.into()),
        None => Form::polygon(border.to_vec()),
    }
}

/// The Douglas-Peucker method, on a loop whose first corner is kept.
fn simplify(border: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let at = |index: usize| border[index % border.len()];
    let (mut kept, mut start, mut ends) = (Vec::new(), 0, vec![border.len()]);
    while let Some(&end) = ends.last() {
        let stray = |index: usize| distance_to_side(at(index), at(start), at(end));
        let farthest = (start + 1..end).max_by(|a, b| stray(*a).total_cmp(&stray(*b)));
        match farthest.filter(|index| stray(*index) > tolerance) {
            Some(index) => ends.push(index),
            None => {
                kept.push(at(start));
                start = end;
                ends.pop();
            }
        }
    }
    without_idle_points(&kept, true)
}

fn distance_to_side(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let side = to - from;
    let share = (point - from).dot(side) / side.length_squared().max(f32::MIN_POSITIVE);
    point.distance(from + side * share.clamp(0.0, 1.0))
}
