//! Coverage, against areas and against many samples of each shape's equation.

use std::f64::consts::PI;

use glam::{Affine2, DVec2, Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{NUDGE, aliased, at, center, draw_one, grid, ink, ink_bounds, seeded};
use crate::{Color, Frame, Geometry, Shape};

pub const SIZE: u32 = 24;

/// Counting samples is itself wrong by up to 1/32 for each edge in a pixel.
const TOLERANCE: f64 = 0.08;

pub fn filled(geometry: Geometry) -> Shape {
    Shape::from(geometry).fill(Color::WHITE)
}

pub fn stroked(geometry: Geometry, width: f32) -> Shape {
    Shape::from(geometry).stroke(Color::WHITE, width)
}

/// The worst difference between a pixel and the share of 16 by 16 points in it that are `inside`.
pub fn coverage_error(transform: Affine2, shape: Shape, inside: impl Fn(DVec2) -> bool) -> f64 {
    let (frame, inverse) = (draw_one(SIZE, transform, shape), transform.as_daffine2().inverse());
    let errors = grid(SIZE, SIZE).map(|(x, y)| {
        let points = grid(16, 16).map(|(i, j)| center(x * 16 + i, y * 16 + j) / 16.0);
        let hits = points.filter(|&point| inside(inverse.transform_point2(point))).count();
        (f64::from(frame.pixel(x, y).r) / 255.0 - hits as f64 / 256.0).abs()
    });
    errors.fold(0.0, f64::max)
}

/// How far outside a rounded box a point is.
fn box_distance(point: DVec2, half: [f64; 2], radius: f64) -> f64 {
    let beyond = point.abs() - DVec2::from(half) + radius;
    beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

fn winding(points: &[Vec2], point: DVec2) -> i32 {
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let crossings = edges.map(|(a, b)| match (a.as_dvec2() - point, b.as_dvec2() - point) {
        (a, b) if a.y <= 0.0 && b.y > 0.0 && a.perp_dot(b) > 0.0 => 1,
        (a, b) if a.y > 0.0 && b.y <= 0.0 && a.perp_dot(b) < 0.0 => -1,
        _ => 0,
    });
    crossings.sum()
}

/// Turned, stretched, mirrored, and often partly outside the frame.
pub fn transform() -> impl Strategy<Value = Affine2> {
    let stretch = prop_oneof![Just(1.0), Just(-1.0), 0.5..1.5_f32, -1.5..-0.5_f32];
    (0.6..2_f32, stretch, 0.0..7_f32, 0.0..24_f32, 0.0..24_f32).prop_map(
        |(scale, stretch, angle, x, y)| {
            Affine2::from_scale_angle_translation(vec2(scale, scale * stretch), angle, vec2(x, y))
        },
    )
}

/// Geometry, and the test for a point inside what it draws.
type Case<'a> = (Geometry, &'a dyn Fn(DVec2) -> bool);

fn fill_errors(transform: Affine2) -> [f64; 7] {
    let arrow = [(-8.0, -6.0), (9.0, 0.0), (-8.0, 6.0), (-2.0, 0.0)].map(Vec2::from);
    let cases: [Case<'_>; _] = [
        (Geometry::circle(7.0), &|point| point.length() < 7.0),
        (Geometry::circle(0.7), &|point| point.length() < 0.7),
        (Geometry::ellipse(9.0, 3.0), &|point| (point / DVec2::new(9.0, 3.0)).length() < 1.0),
        (Geometry::rect(13.0, 5.0), &|point| box_distance(point, [6.5, 2.5], 0.0) < 0.0),
        (Geometry::rounded_rect(14.0, 9.0, 3.0), &|point| {
            box_distance(point, [7.0, 4.5], 3.0) < 0.0
        }),
        (Geometry::rounded_rect(14.0, 6.0, 50.0), &|point| {
            box_distance(point, [7.0, 3.0], 3.0) < 0.0
        }),
        (Geometry::polygon(arrow), &|point| winding(&arrow, point) != 0),
    ];
    cases.map(|(geometry, inside)| coverage_error(transform, filled(geometry), inside))
}

fn stroke_errors(transform: Affine2) -> [f64; 6] {
    let in_box = |point, half| box_distance(point, half, 0.0) < 0.0;
    let border = |point| in_box(point, [7.0, 5.0]) && !in_box(point, [5.0, 3.0]);
    let repeating = [(-6.0, -4.0), (6.0, -4.0), (6.0, -4.0), (6.0, 4.0), (-6.0, 4.0), (-6.0, -4.0)];
    let cases: [Case<'_>; _] = [
        (Geometry::circle(7.0), &|point| (point.length() - 7.0).abs() < 1.0),
        (Geometry::circle(0.5), &|point| point.length() < 1.5),
        (Geometry::rounded_rect(14.0, 9.0, 3.0), &|point| {
            box_distance(point, [7.0, 4.5], 3.0).abs() < 1.0
        }),
        (Geometry::rect(12.0, 8.0), &border),
        (Geometry::polygon(repeating), &border),
        (Geometry::polyline([(-6.0, 0.0), (1.0, 0.0), (6.0, 0.0)]), &|point| {
            in_box(point, [6.0, 1.0])
        }),
    ];
    cases.map(|(geometry, inside)| coverage_error(transform, stroked(geometry, 2.0), inside))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn fills_cover_what_their_equations_say(transform in transform()) {
        let errors = fill_errors(transform);
        prop_assert!(errors.iter().all(|&error| error < TOLERANCE), "{errors:?}");
    }

    #[test]
    fn strokes_cover_what_their_equations_say(transform in transform()) {
        let errors = stroke_errors(transform);
        prop_assert!(errors.iter().all(|&error| error < TOLERANCE), "{errors:?}");
    }

    #[test]
    fn without_anti_aliasing_a_pixel_is_drawn_when_its_centre_is_inside(
        points in vec((-30.0..50_f32, -30.0..50_f32).prop_map(Vec2::from), 3..9),
    ) {
        let shape = aliased(filled(Geometry::polygon(points.clone())));
        let frame = draw_one(SIZE, Affine2::IDENTITY, shape);
        for (x, y) in grid(SIZE, SIZE) {
            let near = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|step| {
                let inside = winding(&points, center(x, y) + NUDGE + step * 0.01) != 0;
                if inside { Color::WHITE } else { Color::BLACK }
            });
            prop_assert!(near.contains(&frame.pixel(x, y)), "pixel {x}, {y}");
        }
    }
}

#[test]
fn an_upright_rectangle_covers_exact_areas() {
    let frame = draw_one(4, at(1.875, 2.0), filled(Geometry::rect(2.25, 3.0)));
    let row = |y| [0, 1, 2, 3].map(|x| frame.pixel(x, y).r);
    assert_eq!([row(0), row(1)], [[32, 128, 128, 0], [64, 255, 255, 0]]);
}

#[test]
fn an_ellipse_s_stroke_has_the_area_of_its_perimeter_times_its_width() {
    let frame = draw_one(100, at(50.0, 50.0), stroked(Geometry::ellipse(40.0, 20.0), 3.0));
    let perimeter = PI * (3.0 * 60.0 - (140.0_f64 * 100.0).sqrt());
    assert!((ink(&frame) / (perimeter * 3.0) - 1.0).abs() < 0.002, "{}", ink(&frame));
}

#[test]
fn a_stroke_wider_than_its_shape_leaves_no_hole() {
    let square = Geometry::polygon([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
    assert_eq!(ink(&draw_one(SIZE, at(12.0, 12.0), stroked(square, 10.0))), 144.0);
    let needle = draw_one(SIZE, at(12.0, 12.0), stroked(Geometry::ellipse(6.0, 0.0), 8.0));
    assert!((ink(&needle) - (12.0 * 8.0 + PI * 16.0)).abs() < 1.0, "{}", ink(&needle));
}

#[test]
fn a_sharp_corner_is_bevelled_at_any_scale() {
    for scale in [1e-5, 1.0, 1e5] {
        let hairpin =
            [vec2(0.0, 10.0), vec2(16.0, 12.0), vec2(0.0, 14.0)].map(|point| point / scale);
        let shape = stroked(Geometry::polyline(hairpin), 2.0 / scale);
        let frame = draw_one(SIZE, Affine2::from_scale(Vec2::splat(scale)), shape);
        assert_eq!(ink_bounds(&frame), [0, 9, 17, 15], "scale {scale}");
    }
}

#[test]
fn empty_geometry_draws_nothing() {
    let none: [Vec2; 0] = [];
    for shape in [
        filled(Geometry::rect(0.0, 9.0)),
        filled(Geometry::circle(0.0)),
        filled(Geometry::polyline([(0.0, 0.0), (9.0, 0.0), (9.0, 9.0)])),
        stroked(Geometry::polygon(none), 3.0),
        stroked(Geometry::polygon([(1.0, 1.0), (1.0, 1.0)]), 3.0),
        stroked(Geometry::circle(5.0), 0.0),
    ] {
        assert_eq!(
            draw_one(SIZE, at(9.3, 9.3), shape),
            Frame::from_pixels(SIZE, SIZE, vec![0xff00_0000; (SIZE * SIZE) as usize]).unwrap()
        );
    }
}

#[test]
fn huge_shapes_are_exact_where_they_cross_the_frame() {
    let far = 1e11;
    let half_plane = filled(Geometry::polygon([(-far, -far), (far, far), (-far, far)]));
    assert!(coverage_error(at(3.0, 0.0), half_plane, |point| point.x < point.y) < 0.04);
    let line = stroked(Geometry::polyline([(-far, -far), (far, far)]), 4.0);
    let near_line = |point: DVec2| (point.x - point.y).abs() < 8_f64.sqrt();
    assert!(coverage_error(at(3.0, 0.0), line, near_line) < 0.04);
    let planet = filled(Geometry::circle(5e6));
    assert!(
        coverage_error(at(3e6 + 12.0, 4e6 + 12.0), planet, |point| point.length() < 5e6) < 0.04
    );
}
