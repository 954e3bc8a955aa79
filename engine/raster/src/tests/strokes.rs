//! Curves, caps, joins and dashes, against areas and distances.

use std::f64::consts::PI;

use glam::{DVec2, Vec2};
use proptest::collection::vec;
use proptest::prelude::*;

use super::shapes::{SIZE, coverage_error, filled, transform};
use super::{aliased, at, center, draw_one, grid, ink, seeded};
use crate::{Cap, Color, Geometry, Join, Path, Shape, Stroke};

fn pen(width: f32) -> Stroke {
    Stroke::new(Color::WHITE, width)
}

fn drawn(geometry: Geometry, stroke: Stroke) -> Shape {
    Shape { stroke: Some(stroke), ..Shape::from(geometry) }
}

#[track_caller]
fn assert_area(shape: Shape, expected: f64) {
    let found = ink(&draw_one(100, at(50.0, 50.0), shape));
    assert!((found - expected).abs() < 0.4 + expected * 0.002, "{found} is not {expected}");
}

fn distance_to_line(points: &[DVec2], point: DVec2) -> f64 {
    let distances = points.windows(2).map(|ends| {
        let along = ends[1] - ends[0];
        let share = (point - ends[0]).dot(along) / along.length_squared().max(1e-30);
        point.distance(ends[0] + along * share.clamp(0.0, 1.0))
    });
    distances.fold(f64::MAX, f64::min)
}

#[test]
fn caps_add_nothing_a_square_or_a_circle() {
    for (cap, extra) in [(Cap::Butt, 0.0), (Cap::Square, 100.0), (Cap::Round, PI * 25.0)] {
        let line = Geometry::polyline([(-12.0, -16.0), (12.0, 16.0)]);
        assert_area(drawn(line, pen(10.0).cap(cap)), 400.0 + extra);
        assert_area(drawn(Geometry::polyline([(0.5, 0.5)]), pen(10.0).cap(cap)), extra);
    }
}

#[test]
fn joins_fill_a_square_half_of_one_or_a_quarter_circle() {
    for (join, corner) in [(Join::Miter, 25.0), (Join::Bevel, 12.5), (Join::Round, PI * 6.25)] {
        let sides = 4.0 * (400.0 - 25.0);
        assert_area(drawn(Geometry::rect(40.0, 40.0), pen(10.0).join(join)), sides + 4.0 * corner);
    }
}

#[test]
fn dashes_lie_where_their_pattern_and_offset_say() {
    for offset in [0.0, 1.0, 4.0, -1.0, 501.0] {
        let mut stroke = pen(2.0).dash(3.0, 2.0);
        stroke.dash.as_mut().unwrap().offset = offset;
        let line = Geometry::polyline([(0.0, 1.0), (7.0, 1.0), (24.0, 1.0)]);
        let frame = draw_one(SIZE, at(0.0, 0.0), drawn(line, stroke));
        for x in 0..SIZE {
            let is_on = (x as f32 + offset).rem_euclid(5.0) < 3.0;
            assert_eq!(frame.pixel(x, 0).r, if is_on { 255 } else { 0 }, "{x} at {offset}");
        }
    }
}

#[test]
fn dashes_cover_their_share_of_a_circle_and_dots_are_round() {
    let tenth = (PI * 8.0) as f32;
    let circle = |stroke| drawn(Geometry::circle(40.0), stroke);
    assert_area(circle(pen(4.0).dash(tenth * 0.25, tenth * 0.75)), PI * 80.0);
    let dots = drawn(Geometry::rect(60.0, 60.0), pen(20.0).cap(Cap::Round).dash(0.0, 60.0));
    assert_area(dots, 4.0 * PI * 100.0);
}

#[test]
fn a_dash_across_the_start_of_a_loop_has_its_corner() {
    let mut stroke = pen(4.0).dash(20.0, 20.0);
    stroke.dash.as_mut().unwrap().offset = 10.0;
    assert_area(drawn(Geometry::rect(40.0, 40.0), stroke), 4.0 * 20.0 * 4.0);
}

#[test]
fn dashes_finer_than_a_pixel_come_to_their_share_of_grey() {
    let line = Geometry::polyline([(-20.0, 0.0), (20.0, 0.0)]);
    assert_area(drawn(line, pen(4.0).dash(0.03125, 0.09375)), 40.0);
}

#[test]
fn a_contour_that_runs_backwards_makes_a_hole() {
    let square = |path: Path, half: f32, turn: f32| {
        let path = path.move_to((-half, -half)).line_to((half * turn, -half * turn));
        path.line_to((half, half)).line_to((-half * turn, half * turn)).close()
    };
    for (turn, area) in [(1.0, 1600.0), (-1.0, 1200.0)] {
        let path = square(square(Path::new(Vec2::ZERO), 20.0, 1.0), 10.0, turn);
        assert_area(filled(Geometry::path(path)), area);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_cubic_fills_what_its_equation_says(transform in transform()) {
        // y = x³ / 81, from -9 to 9, closed along the top.
        let path = Path::new((-9.0, -9.0)).cubic_to((-3.0, 9.0), (3.0, -9.0), (9.0, 9.0));
        let shape = filled(Geometry::path(path.line_to((9.0, 12.0)).line_to((-9.0, 12.0))));
        let inside = |DVec2 { x, y }| x.abs() < 9.0 && y > x * x * x / 81.0 && y < 12.0;
        prop_assert!(coverage_error(transform, shape, inside) < 0.08);
    }

    #[test]
    fn a_round_stroke_holds_the_points_within_half_its_width(
        points in vec((0.0..24_f32, 0.0..24_f32).prop_map(Vec2::from), 4),
        width in 0.5..14_f32,
        is_curved: bool,
    ) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| points[index].as_dvec2());
        let curve = (0..=400).map(|step| f64::from(step) / 400.0).map(|t| {
            let middle = b.lerp(c, t);
            a.lerp(b, t).lerp(middle, t).lerp(middle.lerp(c.lerp(d, t), t), t)
        });
        let path = Path::new(points[0]).cubic_to(points[1], points[2], points[3]);
        let (geometry, line) = match is_curved {
            true => (Geometry::path(path), curve.collect()),
            false => (Geometry::polygon(points), vec![a, b, c, d, a]),
        };
        let shape = drawn(geometry, pen(width).cap(Cap::Round).join(Join::Round));
        let frame = draw_one(SIZE, at(0.0, 0.0), aliased(shape));
        for (x, y) in grid(SIZE, SIZE) {
            let beyond = distance_to_line(&line, center(x, y)) - f64::from(width) / 2.0;
            prop_assert!(beyond.abs() < 0.05 || (frame.pixel(x, y).r == 255) == (beyond < 0.0));
        }
    }
}
