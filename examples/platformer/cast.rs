//! What the hero meets.

use flipstage::prelude::*;

#[derive(Component, Clone)]
pub struct Coin;

#[derive(Component, Clone)]
pub struct Flag;

/// Spikes, water and lava.
#[derive(Component, Clone)]
pub struct Hazard;

#[derive(Component, Clone)]
pub struct Lift;

/// Walks to and fro, no further than `reach` from `home`.
#[derive(Component, Clone)]
pub struct Beetle {
    home: f32,
    reach: f32,
    speed: f32,
}

pub fn coin() -> Node {
    scene![
        Coin,
        Animation::new(asset!("assets/art/coin.json"), "spin"),
        Collider::circle(6.0).sensor()
    ]
}

pub fn flag() -> Node {
    let wave = Animation::new(asset!("assets/art/flag.json"), "wave");
    // Far taller than the pole, so that no jump clears it.
    scene![Flag, wave, Collider::rect(8.0, 200.0).sensor()]
}

pub fn wooden_crate() -> Node {
    scene![Sprite::new(asset!("assets/art/crate.png")), Body::dynamic(), Collider::rect(16.0, 16.0)]
}

pub fn lift(path: &Path, speed: f32) -> Node {
    let trip = Action::wait(0.4).then(Action::follow_at(path, speed)).then(Action::wait(0.4));
    scene![
        Lift,
        Sprite::new(asset!("assets/art/lift.png")),
        Body::kinematic(),
        Collider::rect(48.0, 8.0).one_way(),
        trip.clone().then(trip.reversed()).forever(),
    ]
}

pub fn beetle(home: f32, reach: f32, speed: f32) -> Node {
    let sheet = asset!("assets/art/beetle.json");
    scene![
        Beetle { home, reach, speed: -speed },
        Character::new(),
        Collider::rect(14.0, 10.0),
        sheet.sprite(0).anchor(0.5, 5.0 / 16.0),
        Animation::new(sheet, "walk"),
    ]
}

pub fn plugin(world: &mut World) {
    world.add_systems(Update, patrol);
    // Only the last moments of a coin or a beetle ever end.
    world.observe(|on: On<'_, AnimationEnd>, mut commands: Commands<'_>| {
        commands.despawn(on.entity())
    });
}

system!(
    #[each]
    fn patrol(
        beetle: &mut Beetle,
        character: &Character,
        transform: &Transform,
        velocity: &mut Velocity,
        sprite: &mut Sprite,
    ) {
        let forward = beetle.speed.signum();
        let has_strayed = (transform.position.x - beetle.home) * forward > beetle.reach;
        let is_blocked = character.wall().is_some_and(|wall| wall.normal.x * forward < 0.0);
        if has_strayed || is_blocked || character.is_at_edge() {
            beetle.speed = -beetle.speed;
        }
        velocity.x = beetle.speed;
        sprite.flip_x = beetle.speed < 0.0;
    }
);
