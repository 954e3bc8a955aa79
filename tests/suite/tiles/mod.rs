//! Tile maps, and maps from Tiled and LDtk.

mod bad_input;
mod classes;
mod collision;
pub mod cost;
mod drawing;
mod editing;
mod files;
mod importing;
mod json;
mod layouts;
mod ldtk;
mod objects;
mod orientations;
mod reloading;

use flipstage::Stage;
use flipstage::ecs::Spawn;
use flipstage::prelude::*;

/// The colour of a tile's pixel, from its top left. No two are alike.
fn texel(id: u32, x: u32, y: u32) -> Color {
    Color::rgb(40 + 25 * id as u8, 20 + 14 * x as u8, 20 + 14 * y as u8)
}

/// Four tiles by two, with magenta around them.
fn sheet([width, height]: [u32; 2], margin: u32, spacing: u32) -> Image {
    let whole = |count: u32, side: u32| 2 * margin + count * side + (count - 1) * spacing;
    let along = |at: u32, side: u32, count: u32| {
        let at = at.checked_sub(margin)?;
        Some((at / (side + spacing), at % (side + spacing)))
            .filter(|it| it.0 < count && it.1 < side)
    };
    picture(whole(4, width), whole(2, height), |x, y| {
        match (along(x, width, 4), along(y, height, 2)) {
            (Some((column, x)), Some((row, y))) => texel(4 * row + column, x, y),
            _ => Color::MAGENTA,
        }
    })
}

fn picture(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Image {
    let pixels = (0..width * height).map(|at| color(at % width, at / width));
    let bytes: Vec<u8> = pixels.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
    Image::from_rgba(width, height, &bytes).unwrap()
}

/// Tiles of 16 pixels. 1 is a slope that rises to the right, 2 a low slab, and 3 a ledge.
fn tileset() -> Tileset {
    Tileset::new(&sheet([16, 16], 0, 0), 16, 16)
        .shape(1, [(0.0, 0.0), (16.0, 0.0), (16.0, 16.0)])
        .shape(2, [(0.0, 0.0), (16.0, 0.0), (16.0, 8.0), (0.0, 8.0)])
        .one_way(3)
}

/// A game whose frame has its lower left corner at the origin.
fn game(width: u32, height: u32, what: impl Spawn) -> Game {
    let middle = Transform::xy(width as f32 / 2.0, height as f32 / 2.0);
    let camera = scene![Name::new("camera"), Camera::default(), middle];
    Game::new("tiles", width, height).gravity(0.0, -600.0).spawn(what).spawn(camera)
}

fn stage(width: u32, height: u32, what: impl Spawn) -> Stage {
    game(width, height, what).start(0).unwrap()
}

#[track_caller]
fn run(stage: &mut Stage, ticks: u32) {
    for _ in 0..ticks {
        stage.tick(&[]).unwrap();
    }
}

#[track_caller]
fn edit<'a, T: Component>(stage: &'a mut Stage, name: &str) -> &'a mut T {
    let entity = stage.world().named(name).unwrap();
    stage.world_mut().get_mut(entity).unwrap()
}

#[track_caller]
fn read<'a, T: Component>(stage: &'a Stage, name: &str) -> &'a T {
    stage.world().get(stage.world().named(name).unwrap()).unwrap()
}

/// Pixels are counted from the top left, and `None` is the black background.
#[track_caller]
fn assert_shows(stage: &mut Stage, expected: impl Fn(u32, u32) -> Option<Color>) {
    let frame = stage.frame().unwrap();
    for (x, y) in (0..frame.height()).flat_map(|y| (0..frame.width()).map(move |x| (x, y))) {
        assert_eq!(frame.pixel(x, y), expected(x, y).unwrap_or(Color::BLACK), "at ({x}, {y})");
    }
}

/// The tile's pixel that shows at a place of the oriented tile, by the rule of Tiled's manual. The
/// bits are the horizontal, vertical and diagonal flips, from the highest.
fn unflipped(flips: u32, [width, height]: [u32; 2], x: u32, y: u32) -> (u32, u32) {
    let (width, height) = if flips & 1 == 0 { (width, height) } else { (height, width) };
    let x = if flips & 4 == 0 { x } else { width - 1 - x };
    let y = if flips & 2 == 0 { y } else { height - 1 - y };
    if flips & 1 == 0 { (x, y) } else { (y, x) }
}

fn oriented(id: u32, flips: u32) -> Tile {
    Tile::new(id).flip_x(flips & 4 != 0).flip_y(flips & 2 != 0).transpose(flips & 1 != 0)
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(9);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
