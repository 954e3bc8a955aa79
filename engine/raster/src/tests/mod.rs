//! Tests of the public API against independent formulas, and the scaffolding that they share.

mod agreement;
mod arbitrary;
mod arithmetic;
mod effects;
mod files;
mod lists;
mod memory;
mod paths;
mod shapes;
mod sprites;
mod strokes;
mod text;
mod tiles;

use glam::{Affine2, DVec2, vec2};
use proptest::test_runner::{Config, RngSeed};

use crate::{Color, DisplayList, Entry, Error, Frame, Image, Item, Renderer, Shape};

/// How far right of and below its centre a pixel is sampled, as `docs/drawing.md` has it.
const NUDGE: f64 = 0.0025;

/// The same `cases` on every run, and no files left behind.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn at(x: f32, y: f32) -> Affine2 {
    Affine2::from_translation(vec2(x, y))
}

fn image(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Image {
    let colors = grid(width, height).map(|(x, y)| color(x, y));
    let bytes: Vec<_> = colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
    Image::from_rgba(width, height, &bytes).unwrap()
}

fn aliased(shape: Shape) -> Shape {
    Shape { anti_alias: false, ..shape }
}

fn grid(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn center(x: u32, y: u32) -> DVec2 {
    DVec2::new(x.into(), y.into()) + 0.5
}

/// A list on black.
fn list(width: u32, height: u32, entries: impl IntoIterator<Item = Entry>) -> DisplayList {
    let mut list = DisplayList::new(width, height, Color::BLACK);
    entries.into_iter().for_each(|entry| list.push(entry));
    list
}

fn render(renderer: &mut Renderer, list: &DisplayList) -> Result<Frame, Error> {
    let mut frame = Frame::default();
    renderer.render(list, &mut frame).map(|()| frame)
}

/// Draws on every path, so that every test holds for all.
#[track_caller]
fn draw(list: &DisplayList) -> Frame {
    let frame = render(&mut Renderer::scalar(), list).unwrap();
    for mut renderer in Renderer::all().skip(1) {
        assert_eq!(render(&mut renderer, list).unwrap(), frame, "{}", renderer.instruction_set());
    }
    frame
}

#[track_caller]
fn draw_one(size: u32, transform: Affine2, item: impl Into<Item>) -> Frame {
    draw(&list(size, size, [Entry::new(0, transform, item)]))
}

/// The area of white in a frame, in pixels.
fn ink(frame: &Frame) -> f64 {
    frame.pixels().iter().map(|pixel| f64::from(pixel & 255) / 255.0).sum()
}

/// The first column and row that are not black, and the ones after the last.
fn ink_bounds(frame: &Frame) -> [u32; 4] {
    let inked =
        grid(frame.width(), frame.height()).filter(|&(x, y)| frame.pixel(x, y) != Color::BLACK);
    inked.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y)| {
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    })
}
