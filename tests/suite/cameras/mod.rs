//! Viewports, sorting, sharp frames, impacts and pointer events.

mod density;
mod impacts;
mod insets;
mod pointers;
mod sorting;
mod viewports;
mod windows;

use flipstage::draw::Frame;
use flipstage::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn frame(game: Game) -> Frame {
    game.start(0).unwrap().frame().unwrap().clone()
}

fn grid(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn block(name: &str, x: f32, y: f32, side: f32, color: Color) -> Node {
    scene![Name::new(name), Transform::xy(x, y), Shape::rect(side, side).fill(color)]
}

fn names(world: &World, nodes: Vec<Entity>) -> String {
    nodes.into_iter().map(|node| world.name(node)).collect::<Vec<_>>().join(" ")
}

/// A little of all that a world can show, most of which looks different at another resolution.
fn scenery() -> Node {
    let bytes: Vec<u8> = (0..16).flat_map(|it| [it * 16, 255 - it * 9, 90, 255]).collect();
    let image = Image::from_rgba(4, 4, &bytes).unwrap();
    scene![
        Ambient(Color::hex(0x506080)),
        [Parallax::new(0.5, 0.25), Transform::xy(4.0, 6.0), Shape::circle(9.0).fill(Color::GREEN)],
        [Transform::xy(-6.0, 2.0).rotated(0.5).scaled(2.0), Sprite::new(&image)],
        [Transform::xy(3.0, -3.0), Shape::rect(4.0, 3.0), CastsShadow],
        [Transform::xy(-2.0, -5.0), Light::new(24.0).color(Color::ORANGE)],
        [Effect::new().blur(1.0), Transform::xy(9.0, 0.0), Shape::circle(3.0), Blend::Add],
        [Shader::outline(Color::RED, 1.0), Transform::xy(-9.0, -7.0), Shape::circle(2.5)],
    ]
}
