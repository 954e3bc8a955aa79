//! A game for `.ci/watch` to edit while it plays.

use flipstage::prelude::*;
use serde::{Deserialize, Serialize};

const PAINT: u32 = 0xff0000;
const STRIDE: f32 = 10.0;
const JUMP: f32 = 200.0;

#[derive(Component, Clone, Default)]
struct Hero {
    steps: u32,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Starts(u32);

system!(
    #[each]
    fn walk(hero: &mut Hero, place: &mut Transform, velocity: &mut Velocity, input: Res<Input>) {
        if input.just_pressed(Button::Right) {
            hero.steps += 1;
            place.position.x += STRIDE;
        }
        velocity.x = if input.pressed(Button::D) { 60.0 } else { 0.0 };
        if input.just_pressed(Button::Space) {
            velocity.y = JUMP;
        }
    }
);

fn start(world: &mut World) {
    let look = Shape::rect(10.0, 10.0).fill(Color::hex(PAINT));
    let body = (Character::new(), Collider::rect(10.0, 10.0));
    world.spawn((Name::new("hero"), Hero::default(), Transform::xy(-120.0, 5.0), look, body));
    world.res_mut::<Starts>().0 += 1;
}

fn game() -> Game {
    let ground = Shape::rect(320.0, 90.0).fill(Color::hex(0x3f9b54));
    Game::new("Edited", 320, 180)
        .background(Color::hex(0x4a86c5))
        .gravity(0.0, -500.0)
        .save(Save::<Starts>::new("starts"))
        .spawn((
            Name::new("ground"),
            Transform::xy(0.0, -45.0),
            ground,
            Collider::rect(320.0, 90.0),
        ))
        .spawn(scene![
            Menu::row().anchor(Anchor::TopRight).without_focus(),
            [MenuButton::new("Start").on_click(start)]
        ])
        .systems(walk)
}

fn main() -> std::process::ExitCode {
    game().run()
}
