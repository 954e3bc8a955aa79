//! Blending, against the formulas in floating point.

use glam::Affine2;

use super::{at, draw, draw_one, grid, image, list};
use crate::{Color, DisplayList, Entry, Geometry, Shape, Sprite};

fn product(a: u8, b: u8) -> u8 {
    (f64::from(a) * f64::from(b) / 255.0).round() as u8
}

#[test]
fn blending_is_exact_for_every_alpha_and_destination() {
    let below = image(256, 256, |x, _| Color::rgb(x as u8, 255 - x as u8, x as u8));
    let above = image(256, 256, |x, y| Color::rgba(200, x as u8, 0, y as u8));
    let layers = [below, above].map(|image| Entry::new(0, Affine2::IDENTITY, Sprite::new(image)));
    let frame = draw(&list(256, 256, layers));
    for (x, y) in grid(256, 256) {
        let (level, alpha) = (x as u8, y as u8);
        let over = |source, destination| product(source, alpha) + product(destination, 255 - alpha);
        let expected = Color::rgb(over(200, level), over(level, 255 - level), over(0, level));
        assert_eq!(frame.pixel(x, y), expected, "level {level}, alpha {alpha}");
    }
}

#[test]
fn tint_and_opacity_multiply_the_premultiplied_texel() {
    let texels = image(256, 1, |x, _| Color::rgba(x as u8, 90, 255, 180));
    let sprite = Sprite::new(texels).tint(Color::rgba(250, 128, 7, 200));
    let mut list = list(256, 1, [Entry::new(0, Affine2::IDENTITY, sprite).opacity(0.6)]);
    list.set_background(Color::GRAY);
    let frame = draw(&list);

    let alpha = product(200, 153);
    let behind = product(128, 255 - product(180, alpha));
    let channel = |texel, tint| product(product(texel, 180), product(tint, alpha)) + behind;
    for x in 0..=255 {
        let expected = Color::rgb(channel(x, 250), channel(90, 128), channel(255, 7));
        assert_eq!(frame.pixel(x.into(), 0), expected);
    }
}

#[test]
fn opacity_is_clamped() {
    let square = Shape::from(Geometry::rect(2.0, 2.0)).fill(Color::ORANGE);
    for (opacity, expected) in
        [(-3.0, Color::BLACK), (0.5, Color::hex(0x804000)), (9.0, Color::ORANGE)]
    {
        let entry = Entry::new(0, at(0.0, 0.0), square.clone()).opacity(opacity);
        assert_eq!(draw(&list(1, 1, [entry])).pixel(0, 0), expected);
    }
}

#[test]
fn a_stroke_lies_over_the_fill() {
    let shape = Shape::from(Geometry::rect(6.0, 6.0)).fill(Color::RED).stroke(Color::BLUE, 2.0);
    let frame = draw_one(10, at(5.0, 5.0), shape);
    let row = [0, 1, 2, 3].map(|x| frame.pixel(x, 5));
    assert_eq!(row, [Color::BLACK, Color::BLUE, Color::BLUE, Color::RED]);
}

#[test]
fn a_translucent_background_lies_over_black() {
    let frame = draw(&DisplayList::new(1, 1, Color::rgba(255, 100, 0, 51)));
    assert_eq!(frame.pixels(), [0xff33_1400]);
}
