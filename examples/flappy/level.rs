//! What the level is made of.

use flipstage::prelude::*;

pub const WIDTH: f32 = 222.0;
pub const HEIGHT: f32 = 250.0;
pub const GROUND: f32 = -50.0;
pub const GAP: f32 = 50.0;
/// Pixels a second.
const SCROLL: f32 = 200.0 / 3.0;
/// Where pipes come and go, out of sight.
const WINGS: f32 = WIDTH / 2.0 + 25.0;

#[derive(Component, Clone)]
pub struct Bird;

/// Scores a point.
#[derive(Component, Clone)]
pub struct Gate;

pub fn level() -> Node {
    scene![
        Name::new("level"),
        [Transform::xy(0.0, GROUND - 1.0), Sprite::new(asset!("art/sky.png")).anchor(0.5, 0.0)],
        [
            Name::new("moving"),
            [backdrop(Sprite::new(asset!("art/clouds.png")), 25.0, 0.1)],
            [backdrop(Sprite::new(asset!("art/hills.png")), GROUND, 0.25)],
            [Name::new("pipes")],
            [backdrop(Sprite::new(asset!("art/ground.png")), -HEIGHT / 2.0, 1.0)],
        ],
        [Name::new("ground"), Transform::xy(0.0, GROUND - 50.0), Collider::rect(4000.0, 100.0)],
        [bird()],
    ]
}

/// A pair of pipes, whose gap is centred at this height.
pub fn pipes(height: f32) -> Node {
    // Far taller than the art, so that no bird can fly over.
    let wall = scene![Transform::xy(0.0, -2000.0), Collider::rect(20.0, 4000.0)];
    let pipe = scene![Sprite::new(asset!("art/pipe.png")).anchor(0.5, 1.0), [wall]];
    scene![
        Transform::xy(WINGS, height),
        Body::kinematic(),
        Action::move_by(-2.0 * WINGS, 0.0, 2.0 * WINGS / SCROLL).then(Action::despawn()),
        [pipe.clone(), Transform::xy(0.0, -GAP / 2.0)],
        [pipe, Transform::xy(0.0, GAP / 2.0).scaled_xy(1.0, -1.0)],
        [Gate, Transform::xy(19.0, 0.0), Collider::rect(2.0, HEIGHT).sensor()],
    ]
}

/// It has no body until it takes off, and hovers until then.
fn bird() -> Node {
    let wings = [0, 1, 2, 1].map(|cel| Region::new(20 * cel, 0, 20, 16));
    let bob = Action::move_by(0.0, 4.0, 0.5).ease(Ease::SineInOut);
    scene![
        Name::new("bird"),
        Bird,
        Transform::xy(-33.0, 25.0),
        Sprite::new(asset!("art/bird.png")).region(wings[0]),
        Action::animate(wings, 0.1).forever(),
        bob.clone().then(bob.reversed()).forever().keyed("hover"),
    ]
}

/// A picture as wide as the screen that scrolls past without end, at a share of the pipes' speed.
fn backdrop(picture: Sprite, bottom: f32, share: f32) -> Node {
    let pass = Action::move_by(-WIDTH, 0.0, WIDTH / (SCROLL * share));
    scene![
        pass.then(Action::move_to_x(0.0, 0.0)).forever(),
        for x in [0.0, WIDTH] {
            [Transform::xy(x, bottom), picture.clone().anchor(0.5, 0.0)]
        },
    ]
}
