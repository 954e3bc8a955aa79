//! How pieces move, and how the keys move them. Speeds are in pixels a tick.

use flipstage::prelude::*;

use super::geometry::Outline;
use super::pieces::{bullet, exhaust};
use super::round::Phase;

/// Verlet motion: a piece goes on as it went in the last tick, plus whatever pushed it since.
#[derive(Component, Clone, Default)]
pub struct Motion {
    previous: Vec2,
    push: Vec2,
}

impl Motion {
    /// The components of a piece that starts at `place` with this velocity.
    pub fn launched(place: Transform, velocity: Vec2) -> (Transform, Self) {
        (place, Self { previous: place.position - velocity, push: Vec2::ZERO })
    }
}

/// Answers to the keys, as far as its other components let it.
#[derive(Component, Clone)]
#[require(Turn)]
pub struct Controlled;

/// Weaves about by itself, at full thrust.
#[derive(Component, Clone)]
#[require(Turn)]
pub struct Autopilot;

/// Radians a tick.
#[derive(Component, Clone, Default)]
pub struct Turn(pub f32);

/// The speed gained in a tick.
#[derive(Component, Clone)]
pub struct Thrust(pub f32);

/// The part of its speed that a piece keeps from one tick to the next.
#[derive(Component, Clone)]
pub struct Drag(pub f32);

/// Fires bullets of this speed.
#[derive(Component, Clone)]
pub struct Launcher(pub f32);

/// What the player can do.
#[derive(State, Clone, PartialEq)]
pub enum Helm {
    Turn,
    Thrust,
    Fire,
}

pub fn controls() -> Controls<Helm> {
    Controls::new()
        .bind(Helm::Turn, Binding::pair(Button::Left, Button::Right))
        .bind(Helm::Thrust, Button::Up)
        .bind(Helm::Fire, Button::Space)
}

system!(
    pub fn show_touch_controls(mut commands: Commands) {
        let touch = TouchControls::new().stick(Helm::Turn).button(Helm::Fire, "Fire");
        commands.spawn((touch.button(Helm::Thrust, "Fly"), During(Phase::Playing)));
    }

    #[each(With<Controlled>)]
    pub fn turn(place: &mut Transform, rate: &Turn, helm: Res<Controls<Helm>>) {
        place.rotation -= rate.0 * helm.value(Helm::Turn);
    }

    #[each(With<Controlled>)]
    pub fn thrust(
        motion: &mut Motion,
        place: &Transform,
        force: &Thrust,
        outline: &Outline,
        helm: Res<Controls<Helm>>,
        mut rng: Local<Rng>,
        mut commands: Commands,
    ) {
        if helm.pressed(Helm::Thrust) {
            motion.push += place.forward() * force.0;
            let tail = place.position - place.forward() * outline.radius();
            commands.spawn(exhaust(tail, place.rotation + PI + rng.range(-0.3..0.3)));
        }
    }

    #[each(With<Controlled>)]
    pub fn launch(
        place: &Transform,
        speed: &Launcher,
        outline: &Outline,
        helm: Res<Controls<Helm>>,
        mut commands: Commands,
    ) {
        if helm.just_pressed(Helm::Fire) {
            let muzzle = place.position + place.forward() * outline.radius();
            commands.spawn(bullet(Transform::at(muzzle).rotated(place.rotation), speed.0));
        }
    }

    #[each(With<Autopilot>)]
    pub fn weave(
        place: &mut Transform,
        motion: &mut Motion,
        rate: &Turn,
        force: &Thrust,
        time: Res<Time>,
    ) {
        place.rotation += rate.0 * math::sin(time.elapsed());
        motion.push += place.forward() * force.0;
    }

    #[each]
    pub fn drift(place: &mut Transform, motion: &mut Motion, drag: Option<&Drag>) {
        let velocity = (place.position - motion.previous) * drag.map_or(1.0, |drag| drag.0);
        motion.previous = place.position;
        place.position += velocity + std::mem::take(&mut motion.push);
    }

    /// A piece that has left the screen altogether comes in on the other side.
    #[each]
    pub fn wrap(
        place: &mut Transform,
        motion: &mut Motion,
        outline: &Outline,
        screen: Res<Screen>,
    ) {
        let field = screen.size() + 2.0 * outline.radius();
        let jump = (place.position / field).round() * field;
        place.position -= jump;
        motion.previous -= jump;
    }
);
