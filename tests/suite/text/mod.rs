//! Text: spans, fonts and translations.

mod carets;
mod fonts;
mod languages;
mod spans;

use flipstage::draw::Frame;
use flipstage::prelude::*;

/// Of Hack, at the size of [`line`].
const ADVANCE: f32 = 20.0 * 1233.0 / 2048.0;
const LINE_HEIGHT: f32 = 20.0 * (1901.0 + 483.0) / 2048.0;

fn ubuntu() -> Font {
    Font::from_bytes("Ubuntu-Light.ttf", epaint_default_fonts::UBUNTU_LIGHT).unwrap()
}

/// Hebrew and a little Arabic, and no Latin.
fn scripts() -> &'static Font {
    asset!("files/scripts.ttf")
}

/// At size 20, hanging from its top left corner.
fn line(text: Text) -> Text {
    text.size(20.0).align(Align::Left).vertical_align(VerticalAlign::Top)
}

/// The node is at the frame's top left corner.
#[track_caller]
fn frame(text: Text) -> Frame {
    let game = Game::new("text", 160, 80).spawn((Transform::xy(-80.0, 40.0), text));
    game.start(0).unwrap().frame().unwrap().clone()
}

/// The first column and row that have a colour, and the ones after the last.
fn extent(frame: &Frame, color: Color) -> Option<[u32; 4]> {
    let all = (0..frame.height()).flat_map(|y| (0..frame.width()).map(move |x| (x, y)));
    let found = all.filter(|&(x, y)| frame.pixel(x, y) == color).map(|(x, y)| [x, y, x + 1, y + 1]);
    found.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

fn square(side: u32, Color { r, g, b, a }: Color) -> Image {
    Image::from_rgba(side, side, &[r, g, b, a].repeat((side * side) as usize)).unwrap()
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}
