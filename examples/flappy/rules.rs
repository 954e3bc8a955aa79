//! How one scene leads to the next.

use flipstage::prelude::*;

use super::level::{self, Bird, Gate};

/// Pixels a second.
pub const FLAP: f32 = 250.0 / 3.0;

#[derive(Component, Clone, Copy, Default)]
pub struct Run {
    pub phase: Phase,
    pub score: u32,
    pub best: u32,
    is_pressed: bool,
}

#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Ready,
    Flying,
    Crashed,
    Over,
}

#[derive(Event, Clone)]
pub struct PipesDue;

/// The crashed bird has stopped spinning.
#[derive(Event, Clone)]
pub struct Settled;

pub fn press(event: InputEvent, run: &Run) -> Option<Run> {
    let is_press =
        matches!(event, InputEvent::Press(Button::Space | Button::Up | Button::MouseLeft));
    is_press.then_some(Run { is_pressed: true, ..*run })
}

pub fn respond(scene: Scene, _: Time) -> Scene {
    let run = *scene.res::<Run>();
    if !run.is_pressed {
        return scene;
    }
    let scene = scene.insert_resource(Run { is_pressed: false, ..run });
    match run.phase {
        Phase::Ready => flap(take_off(scene)),
        Phase::Flying => flap(scene),
        Phase::Crashed => scene,
        Phase::Over => restart(scene),
    }
}

pub fn tilt(scene: Scene, _: Time) -> Scene {
    match scene.get::<Velocity>("bird") {
        Some(&Velocity { y, .. }) if scene.res::<Run>().phase == Phase::Flying => {
            let angle = y * if y < 0.0 { 0.009 } else { 0.003 };
            scene.edit("bird", |place: Transform| place.rotated(angle.clamp(-1.0, 0.5)))
        }
        _ => scene,
    }
}

pub fn lay_pipes(scene: Scene, due: When<PipesDue>) -> Scene {
    let (scene, height) = scene.random(-10..=55_i16);
    scene.spawn_child(due.entity(), level::pipes(height.into()))
}

pub fn touch(scene: Scene, contact: When<ContactStart, With<Bird>>) -> Scene {
    if scene.res::<Run>().phase != Phase::Flying {
        scene
    } else if scene.has::<Gate>(contact.other) {
        score(scene.despawn(contact.other))
    } else {
        crash(scene)
    }
}

pub fn settle(scene: Scene, _: When<Settled>) -> Scene {
    enter(scene, Phase::Over)
}

fn take_off(scene: Scene) -> Scene {
    let supply = Action::trigger(PipesDue).then(Action::wait(1.5)).forever();
    enter(scene, Phase::Flying)
        .stop_action("bird", "hover")
        .insert("bird", (Body::dynamic().lock_rotation(), Collider::circle(8.0)))
        .insert("pipes", supply)
}

fn flap(scene: Scene) -> Scene {
    scene
        .insert("bird", Velocity::xy(0.0, FLAP))
        .play_sound(asset!("../platformer/assets/sounds/jump.wav"))
}

fn score(scene: Scene) -> Scene {
    scene
        .edit_res(|run: Run| Run { score: run.score + 1, best: run.best.max(run.score + 1), ..run })
        .play_sound(asset!("../platformer/assets/sounds/coin.wav"))
}

fn crash(scene: Scene) -> Scene {
    let spin = Action::sequence([
        Action::sound(asset!("../platformer/assets/sounds/hurt.wav")),
        Action::rotate_by(-2.0 * TAU, 1.0),
        Action::trigger(Settled),
    ]);
    enter(scene, Phase::Crashed)
        .insert("moving", Speed(0.0))
        .insert("bird", spin)
        .edit("bird", |velocity: Velocity| Velocity::xy(0.0, velocity.y))
}

fn restart(scene: Scene) -> Scene {
    scene
        .spawn(Transition::fade(0.3))
        .despawn("level")
        .spawn(level::level())
        .edit_res(|run: Run| Run { best: run.best, ..Run::default() })
}

fn enter(scene: Scene, phase: Phase) -> Scene {
    scene.edit_res(|run: Run| Run { phase, ..run })
}
