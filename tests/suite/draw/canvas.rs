//! Vector art, against formulas.

use flipstage::draw::{Canvas, FillRule, Paint, Repeat};
use flipstage::math::{Affine2, Mat2};
use flipstage::prelude::*;
use flipstage::{Error, ErrorKind};

use super::{assert_close, face, frame, grid, image, specimens};

fn drawn(draw: impl FnOnce(Canvas) -> Result<(), Error>) -> Image {
    let mut image = Image::new(64, 64, Color::TRANSPARENT);
    draw(image.canvas().at((32.0, 32.0))).unwrap();
    image
}

#[track_caller]
fn assert_area(image: &Image, expected: f32) {
    let area: f32 =
        grid(64, 64).map(|(x, y)| f32::from(image.pixel(x, y).unwrap().a) / 255.0).sum();
    assert!((area - expected).abs() <= expected * 0.02, "{area} is not {expected}");
}

#[test]
fn fills_and_strokes_cover_their_area() {
    let white = Color::WHITE;
    assert_area(&drawn(|mut it| it.fill(Geometry::ellipse(20.0, 9.0), white)), PI * 180.0);
    assert_area(
        &drawn(|mut it| it.fill(Geometry::rounded_rect(40.0, 20.0, 8.0), white)),
        800.0 - (4.0 - PI) * 64.0,
    );
    assert_area(
        &drawn(|mut it| it.fill(Geometry::regular_polygon(6, 20.0), white)),
        1.5 * 3_f32.sqrt() * 400.0,
    );
    let arch = Path::new((-20.0, 0.0)).cubic_to((-20.0, 30.0), (20.0, 30.0), (20.0, 0.0));
    assert_area(&drawn(|mut it| it.fill(&arch, white)), 0.6 * 40.0 * 30.0);
    assert_area(&drawn(|mut it| it.stroke(Geometry::circle(20.0), white, 4.0)), TAU * 80.0);
    assert_area(&drawn(|mut it| it.stroke(Geometry::circle(20.0), white, 0.1)), TAU * 2.05);
    let line = Geometry::polyline([(-20.0, 0.0), (20.0, 0.0)]);
    assert_area(&drawn(|it| it.cap(Cap::Round).stroke(&line, white, 8.0)), 320.0 + PI * 16.0);
    assert_area(&drawn(|it| it.cap(Cap::Square).stroke(&line, white, 8.0)), 384.0);
    assert_area(
        &drawn(|it| it.join(Join::Bevel).stroke(Geometry::rect(20.0, 20.0), white, 10.0)),
        750.0,
    );
}

#[test]
fn the_rule_decides_whether_a_contour_within_another_is_a_hole() {
    let square = |path: Path, half: f32| {
        path.move_to((-half, -half))
            .line_to((half, -half))
            .line_to((half, half))
            .line_to((-half, half))
    };
    let both = square(square(Path::new(Vec2::ZERO), 10.0), 5.0);
    assert_area(&drawn(|mut it| it.fill(&both, Color::RED)), 400.0);
    assert_area(&drawn(|it| it.rule(FillRule::EvenOdd).fill(&both, Color::RED)), 300.0);
}

#[test]
fn dashes_follow_their_lengths_from_the_offset() {
    let row = |lengths: &[f32], offset| {
        let line = Geometry::polyline([(0.0, 0.0), (16.0, 0.0)]);
        let image = drawn(|it| it.dashes(lengths.to_vec(), offset).stroke(line, Color::RED, 2.0));
        (32..48)
            .map(|x| if image.pixel(x, 32) == Some(Color::RED) { '#' } else { '.' })
            .collect::<String>()
    };
    assert_eq!(row(&[3.0, 1.0, 1.0, 2.0], 0.0), "###.#..###.#..##");
    assert_eq!(row(&[3.0], 1.0), "##...###...###..");
    assert_eq!(row(&[], 0.0), "################");
}

#[test]
fn every_gradient_follows_its_formula_on_a_canvas_and_on_a_shape() {
    let colors = [Color::BLACK, Color::WHITE];
    // The circle at t has its centre at (10 t, 0) and the radius 2 + 38 t.
    let circles = |at: Vec2| {
        (0..=999)
            .map(|t| t as f32 / 999.0)
            .find(|t| at.distance(vec2(10.0 * t, 0.0)) <= 2.0 + 38.0 * t)
            .unwrap_or(1.0)
    };
    let cases: [(Gradient, &dyn Fn(Vec2) -> f32); 4] = [
        (Gradient::linear((-20.0, 0.0), (20.0, 0.0), colors), &|at| at.x / 40.0 + 0.5),
        (Gradient::radial((4.0, 2.0), 25.0, colors), &|at| at.distance(vec2(4.0, 2.0)) / 25.0),
        (Gradient::two_point(((0.0, 0.0), 2.0), ((10.0, 0.0), 40.0), colors), &circles),
        (Gradient::sweep((0.0, 0.0), PI / 2.0, colors), &|at| {
            (math::atan2(at.y, at.x) / TAU + 0.75).fract()
        }),
    ];
    for (gradient, position) in cases {
        let shape = frame(64, scene![Shape::rect(64.0, 64.0).gradient(gradient.clone())]);
        let image = drawn(|mut it| it.fill(Geometry::rect(64.0, 64.0), gradient));
        for (x, y) in grid(64, 64).step_by(7) {
            let expected = [255.0 * position(vec2(x as f32, y as f32) - 31.5).clamp(0.0, 1.0); 3];
            assert_close(image.pixel(x, y).unwrap(), expected, 1.5);
            assert_close(shape.pixel(x, 63 - y), expected, 1.5);
        }
    }
}

#[test]
fn a_clear_stop_lends_a_gradient_no_darkness() {
    let fade = Gradient::linear((-32.0, 0.0), (32.0, 0.0), [Color::YELLOW, Color::TRANSPARENT]);
    let middle = drawn(|mut it| it.fill(Geometry::rect(64.0, 64.0), fade)).pixel(32, 32).unwrap();
    assert_close(middle, [255.0, 255.0, 0.0], 2.0);
    assert!(middle.a.abs_diff(126) <= 1);
}

#[test]
fn a_pattern_repeats_in_each_way() {
    let tile = image(3, 2, |x, y| Color::rgb(x as u8 * 100, y as u8 * 100, 9));
    let ways: [(Repeat, fn(i32, i32) -> i32); 3] = [
        (Repeat::Tile, i32::rem_euclid),
        (Repeat::Pad, |at, size| at.clamp(0, size - 1)),
        (Repeat::Mirror, |at, size| at.rem_euclid(2 * size).min((-1 - at).rem_euclid(2 * size))),
    ];
    for (repeat, texel) in ways {
        let paint =
            Paint::pattern(&tile).repeat(repeat).transform(Affine2::from_scale(Vec2::splat(2.0)));
        let expected = image(64, 64, |x, y| {
            tile.pixel(texel(x as i32 / 2 - 16, 3) as u32, texel(y as i32 / 2 - 16, 2) as u32)
                .unwrap()
        });
        assert_eq!(
            drawn(|mut it| it.fill(Geometry::rect(64.0, 64.0), paint)),
            expected,
            "{repeat:?}"
        );
    }
}

#[test]
fn clips_and_masks_limit_even_paint_that_replaces() {
    let mut own = Image::new(16, 8, Color::BLUE);
    let canvas = own.canvas().clip(Geometry::rect(20.0, 8.0)).at((4.0, 0.0)).mask(&face());
    canvas.composite(Composite::Replace).fill(Geometry::circle(99.0), Color::TRANSPARENT).unwrap();
    let is_cut = |x: u32, y: u32| {
        x < 10 && y < 4 && face().pixel(x.wrapping_sub(4), y).is_some_and(|it| it.a > 0)
    };
    assert_eq!(
        own,
        image(16, 8, |x, y| if is_cut(x, y) { Color::TRANSPARENT } else { Color::BLUE })
    );
}

#[test]
fn each_composite_mode_gives_the_colour_of_its_definition() {
    use Composite::*;
    let mix = |mode, under, top| {
        let mut image = Image::new(1, 1, under);
        image.canvas().composite(mode).fill(Geometry::rect(2.0, 2.0), top).unwrap();
        image.pixel(0, 0).unwrap()
    };
    // (0.8, 0.4, 0.2) under (0.2, 0.6, 1.0). Their lumas are 0.498 and 0.524.
    let (under, top) =
        (flipstage::draw::Color::rgb(204, 102, 51), flipstage::draw::Color::rgb(51, 153, 255));
    for (mode, expected) in [
        (Add, [1.0, 1.0, 1.0]),
        (Multiply, [0.16, 0.24, 0.2]),
        (Screen, [0.84, 0.76, 1.0]),
        (Overlay, [0.68, 0.48, 0.4]),
        (Darken, [0.2, 0.4, 0.2]),
        (Lighten, [0.8, 0.6, 1.0]),
        (ColorDodge, [1.0, 1.0, 1.0]),
        (ColorBurn, [0.0, 0.0, 0.2]),
        (HardLight, [0.32, 0.52, 1.0]),
        (SoftLight, [0.704, 0.4465, 0.448]),
        (Difference, [0.6, 0.2, 0.8]),
        (Exclusion, [0.68, 0.52, 0.8]),
        (Hue, [0.255, 0.555, 0.855]),
        (Saturation, [0.9007, 0.3673, 0.1007]),
        (Color, [0.174, 0.574, 0.974]),
        (Luminosity, [0.826, 0.426, 0.226]),
    ] {
        assert_close(mix(mode, under, top), expected.map(|it| it * 255.0), 1.0);
    }
    // The paint's alpha is 0.2, and the image's 0.6.
    let alphas =
        [(Over, 0.68), (Replace, 0.2), (Erase, 0.48), (Keep, 0.12), (Behind, 0.68), (Atop, 0.6)];
    for (mode, alpha) in
        alphas.into_iter().chain([(Inside, 0.12), (Outside, 0.08), (Xor, 0.56), (Overlay, 0.68)])
    {
        let found = mix(mode, under.with_alpha(153), top.with_alpha(51)).a;
        assert!((f32::from(found) - 255.0 * alpha).abs() <= 1.0, "{mode:?} gives {found}");
    }
}

#[test]
fn geometry_far_beyond_the_image_covers_what_it_should() {
    for far in [1e4, 1e9, 1e12] {
        let wedge = Geometry::polygon([(far, far / 2.0), (-far, far), (-far, -far / 2.0)]);
        let near = Geometry::polygon([(64.0, 32.0), (-64.0, 64.0), (-64.0, -32.0)]);
        let (found, expected) =
            (drawn(|mut it| it.fill(wedge, Color::RED)), drawn(|mut it| it.fill(near, Color::RED)));
        assert!(
            grid(64, 64).all(|(x, y)| found
                .pixel(x, y)
                .unwrap()
                .a
                .abs_diff(expected.pixel(x, y).unwrap().a)
                <= 64)
        );
        assert_area(&found, 2048.0);
        assert_area(&drawn(|mut it| it.fill(Geometry::circle(far), Color::RED)), 4096.0);
    }
}

#[test]
fn no_number_makes_a_canvas_panic() {
    let mut rng = Rng::new(3);
    let numbers = [0.0, 1e-30, 1e-4, 0.5, 3.0, 17.0, -20.0, 1e5, -1e9, 1e20, f32::MAX, f32::NAN];
    let (mut image, mut successes) = (Image::new(24, 24, Color::BLUE), 0);
    for _ in 0..3000 {
        let wildness = rng.range(7..=numbers.len());
        let [a, b, c, d, e, f, g, h] = [(); 8].map(|()| numbers[rng.range(0..wildness)]);
        let path = Path::new((a, b)).cubic_to((c, d), (e, f), (g, h)).quad_to((b, c), (d, a));
        let paints: [Paint; 3] = [
            Gradient::two_point(((a, c), e), ((g, b), d), [Color::RED, Color::TRANSPARENT]).into(),
            Gradient::sweep((h, a), c, [Color::RED, Color::GREEN]).into(),
            Paint::pattern(&face())
                .sampling(Sampling::Bilinear)
                .transform(Affine2::from_cols_array(&[a, c, e, g, b, d])),
        ];
        let (paint, axes) =
            (&paints[rng.range(0..3_usize)], Mat2::from_cols_array(&[h, 0.0, f, 1.0]));
        let mut canvas = image
            .canvas()
            .transform(Affine2::from_mat2(axes))
            .dashes([e.abs().max(0.1)].repeat(rng.range(0..2)), g);
        successes +=
            [canvas.fill(&path, paint), canvas.stroke(&path, paint, d)].iter().flatten().count();
    }
    assert!(successes > 3000, "{successes}");
}

#[test]
fn a_mistake_is_named_and_draws_nothing() {
    let (mut image, disc) = (Image::new(8, 8, Color::BLUE), Geometry::circle(5.0));
    let errors = [
        (image.canvas().fill(Geometry::circle(-1.0), Color::RED), "the radius is -1"),
        (image.canvas().at((f32::NAN, 0.0)).fill(&disc, Color::RED), "the transform is not finite"),
        (image.canvas().stroke(&disc, Color::RED, -2.0), "the stroke width is -2"),
        (image.canvas().fill(&disc, Gradient::radial((0.0, 0.0), 1.0, [])), "at least one colour"),
        (
            image.canvas().dashes([-1.0], 0.0).stroke(&disc, Color::RED, 1.0),
            "the length of a dash is -1",
        ),
    ];
    for (outcome, words) in errors {
        let message = outcome.unwrap_err().to_string();
        assert!(
            message.starts_with("cannot draw on the image: ") && message.contains(words),
            "{message}"
        );
    }
    let error = image.canvas().dashes([1e-5], 0.0).stroke(&disc, Color::RED, 1.0).unwrap_err();
    assert_eq!((error.kind(), image), (ErrorKind::Limit, Image::new(8, 8, Color::BLUE)));
}

#[test]
fn specimens() {
    for (name, node) in specimens::all() {
        flipstage_golden::play!(specimens::game(node)).golden(name);
    }
}
