//! Nodes, from their components to their pixels.

mod blending;
mod camera;
mod canvas;
mod changing;
mod color_fonts;
mod culling;
mod layers;
mod lists;
mod meshes;
mod pictures;
mod queries;
mod refusals;
mod shaders;
mod shapes;
mod sketches;
mod specimens;
mod sprites;
mod svg;
mod text;

use flipstage::Stage;
use flipstage::draw::Frame;
use flipstage::prelude::*;

/// A square game with this scene, on black.
pub fn stage(side: u32, node: Node) -> Stage {
    Game::new("test", side, side).spawn(node).start(0).unwrap()
}

#[track_caller]
pub fn frame(side: u32, node: Node) -> Frame {
    stage(side, node).frame().unwrap().clone()
}

pub fn image(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Image {
    let colors = grid(width, height).map(|(x, y)| color(x, y));
    let bytes: Vec<u8> = colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
    Image::from_rgba(width, height, &bytes).unwrap()
}

pub fn grid(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Where the centre of a pixel is, from the centre of a square frame and with y up.
pub fn center_of(side: u32, x: u32, y: u32) -> Vec2 {
    vec2(x as f32 + 0.5 - side as f32 / 2.0, side as f32 / 2.0 - y as f32 - 0.5)
}

/// The first column and row whose pixels pass the test, and the ones after the last.
pub fn extent(frame: &Frame, test: impl Fn(Color) -> bool) -> [u32; 4] {
    let found = grid(frame.width(), frame.height()).filter(|&(x, y)| test(frame.pixel(x, y)));
    found.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y)| {
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    })
}

#[track_caller]
pub fn assert_close(found: Color, expected: [f32; 3], tolerance: f32) {
    let errors = [found.r, found.g, found.b].into_iter().zip(expected);
    let worst = errors.map(|(found, expected)| (f32::from(found) - expected).abs());
    assert!(worst.fold(0.0, f32::max) <= tolerance, "{found} is not {expected:?}");
}

/// Asserts that drawing fails, names the node and says these words.
#[track_caller]
pub fn assert_refused(node: Node, words: &str) {
    let mut stage = stage(32, scene![]);
    let culprit = stage.world_mut().spawn(node);
    stage.world_mut().insert(culprit, Name::new("culprit")).unwrap();
    let message = stage.frame().unwrap_err().to_string();
    assert!(message.contains("\"culprit\"") && message.contains(words), "{message}");
}

/// A small smiling face with a clear surround, which looks different when flipped either way.
pub fn face() -> Image {
    let rows = [
        "..oooo..", ".oyyyyo.", "oykyykyo", "oyyyyyro", "oykyykyo", "oyykkyyo", ".oyyyyo.",
        "..oooo..",
    ];
    image(8, 8, |x, y| match rows[y as usize].as_bytes()[x as usize] {
        b'o' => Color::hex(0xc86a1e),
        b'y' => Color::hex(0xffd54a),
        b'k' => Color::hex(0x30203a),
        b'r' => Color::RED,
        _ => Color::TRANSPARENT,
    })
}
