//! What several scenes are made of.

use flipstage::prelude::*;

use crate::art::{creatures, tileset};
use crate::case::{BACKGROUND, HALF, HEIGHT, WIDTH};

/// Pixels a second, for a node that is not a body.
#[derive(Component, Clone)]
pub struct Drift(pub Vec2);

/// Shows a new number in each tick.
#[derive(Component, Clone)]
pub struct Damage;

system!(
    #[each]
    fn drift(drift: &Drift, transform: &mut Transform, time: Res<Time>) {
        transform.position += drift.0 * time.delta();
    }

    pub fn roll_damage(mut labels: Query<&mut Text, With<Damage>>, mut rng: Local<Rng>) {
        for label in labels.iter_mut() {
            label.set(rng.range(1..100_000));
        }
    }
);

pub fn game() -> Game {
    Game::new("scenes", WIDTH, HEIGHT).background(BACKGROUND).systems(drift)
}

/// A point within this distance of the origin along each axis.
pub fn point(rng: &mut Rng, reach: Vec2) -> Vec2 {
    vec2(rng.range(-reach.x..reach.x), rng.range(-reach.y..reach.y))
}

/// So many of one node, each somewhere within `reach` and drifting its own way.
pub fn scattered(count: usize, reach: Vec2, seed: u64, node: impl Fn(&mut Rng) -> Node) -> Node {
    let mut rng = Rng::new(seed);
    scene![for _ in 0..count {
        let (at, speed) = (point(&mut rng, reach), point(&mut rng, Vec2::splat(90.0)));
        [Transform::at(at), Drift(speed), node(&mut rng)];
    }]
}

/// A layer within `reach` of the origin, with one of `tiles` in a percentage of its cells.
pub fn layer(reach: Vec2, tiles: &[u32], percent: u32) -> TileMap {
    let (mut map, cells) = (TileMap::new(&tileset()), (reach / 16.0).ceil().as_ivec2());
    let mut rng = Rng::new(tiles[0].into());
    for y in -cells.y..cells.y {
        for x in -cells.x..cells.x {
            if rng.range(0..100) < percent {
                map.set((x, y), *rng.pick(tiles).unwrap());
            }
        }
    }
    map
}

pub fn floor(reach: Vec2) -> TileMap {
    layer(reach, &[0, 1, 2, 3], 100)
}

pub fn three_layers(reach: Vec2) -> Node {
    scene![[floor(reach)], [layer(reach, &[4, 5], 30)], [layer(reach, &[6, 7], 10)]]
}

/// A floor that fills the frame, with 500 moving sprites on it.
pub fn field(size: usize, seed: u64) -> Node {
    let sprite = creatures().sprite(0);
    scene![[floor(HALF + 200.0)], [scattered(500 * size, HALF, seed, |_| scene![sprite.clone()])]]
}

pub fn panning_camera(zoom: f32) -> Node {
    scene![Camera::zoom(zoom), Transform::IDENTITY, Drift(vec2(130.0, 50.0) / zoom)]
}

pub fn lamps(count: usize, radius: f32) -> Node {
    let colors = [Color::ORANGE, Color::hex(0x80b0ff), Color::hex(0xffe0a0)];
    let lamps = scattered(count, HALF, 2, |rng| {
        let light = Light::new(radius * rng.range(0.9..1.1));
        scene![light.color(*rng.pick(&colors).unwrap()).intensity(0.7)]
    });
    scene![Ambient(Color::hex(0x202028)), lamps]
}

pub fn walls(count: usize) -> Node {
    let mut rng = Rng::new(3);
    scene![for _ in 0..count {
        let (width, height) = if rng.chance(0.5) { (64.0, 16.0) } else { (16.0, 64.0) };
        let shape = Shape::rect(width, height).fill(Color::hex(0xb05838));
        [Transform::at(point(&mut rng, HALF)), shape, CastsShadow];
    }]
}

pub fn damage_numbers(count: usize) -> Node {
    let label = Text::new(0).color(Color::YELLOW);
    scattered(count, HALF, 4, |_| scene![Damage, label.clone(), LightLayers::UNLIT])
}
