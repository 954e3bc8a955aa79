//! The fox: how it is steered, how it looks, and what it runs into.

use flipstage::prelude::*;

use super::Phase;
use super::cast::{Beetle, Coin, Flag, Hazard};
use super::level::{Cleared, Restart};
use super::run::Run;

/// Pixels a second, and its most change in a second.
const SPEED: f32 = 110.0;
const GRIP: f32 = 1_100.0;
const JUMP_HEIGHT: f32 = 54.0;

#[derive(Component, Clone)]
pub struct Hero;

#[derive(State, Clone, PartialEq)]
pub enum Move {
    Run,
    Jump,
    Drop,
}

pub fn hero() -> Node {
    let sheet = asset!("assets/art/hero.json");
    scene![
        Hero,
        Character::new().fastest_fall(360.0),
        Collider::rect(10.0, 20.0),
        sheet.sprite(0).anchor(0.5, 10.0 / 24.0),
        Animation::new(sheet, "idle"),
    ]
}

fn controls() -> Controls<Move> {
    Controls::new()
        .bind(Move::Run, Binding::pair(Button::Left, Button::Right))
        .bind(Move::Run, Binding::pair(Button::A, Button::D))
        .bind(Move::Run, Binding::pair(PadButton::Left, PadButton::Right))
        .bind(Move::Run, PadAxis::LeftStickX)
        .bind(Move::Jump, Button::Space)
        .bind(Move::Jump, Button::Up)
        .bind(Move::Jump, Button::W)
        .bind(Move::Jump, PadButton::South)
        .bind(Move::Drop, Button::Down)
        .bind(Move::Drop, Button::S)
        .bind(Move::Drop, PadButton::Down)
}

pub fn plugin(world: &mut World) {
    world.insert_resource(controls());
    world.add_systems(OnEnter(Phase::Playing), |mut commands: Commands<'_>| {
        let touch = TouchControls::new().stick(Move::Run).button(Move::Jump, "Jump");
        commands.spawn((touch.button(Move::Drop, "Drop"), During(Phase::Playing)));
    });
    world.add_systems(Update, (steer, pose).run_if(in_mode(Phase::Playing)));
    world.observe(meet);
}

system!(
    #[each(With<Hero>)]
    fn steer(
        character: &mut Character,
        velocity: &mut Velocity,
        controls: Res<Controls<Move>>,
        time: Res<Time>,
    ) {
        let most = GRIP * time.delta();
        velocity.x += (SPEED * controls.value(Move::Run) - velocity.x).clamp(-most, most);
        if controls.just_pressed(Move::Jump) {
            character.jump(JUMP_HEIGHT);
        }
        if controls.just_released(Move::Jump) {
            character.cut_jump();
        }
        if controls.just_pressed(Move::Drop) {
            character.drop_through();
        }
    }

    #[each(With<Hero>)]
    fn pose(
        character: &Character,
        velocity: &Velocity,
        animation: &mut Animation,
        sprite: &mut Sprite,
        mut commands: Commands,
    ) {
        animation.play(match character.is_grounded() {
            true if velocity.x == 0.0 => "idle",
            true => "run",
            false if velocity.y > 0.0 => "jump",
            false => "fall",
        });
        if velocity.x != 0.0 {
            sprite.flip_x = velocity.x < 0.0;
        }
        if character.just_jumped() {
            commands.play_sound(asset!("assets/sounds/jump.wav"));
        }
    }

    fn meet(
        on: On<ContactStart, With<Hero>>,
        kinds: Query<(Has<Coin>, Has<Beetle>, Has<Hazard>, Has<Flag>)>,
        mut animations: Query<&mut Animation>,
        mut characters: Query<&mut Character>,
        mut run: ResMut<Run>,
        mut commands: Commands,
    ) {
        let Some((is_coin, is_beetle, is_hazard, is_flag)) = kinds.get(on.other) else { return };
        let Some(character) = characters.get_mut(on.body) else { return };
        let mut play = |node, clip| animations.get_mut(node).map(|it| it.play(clip));
        if is_coin {
            run.pocket += 1;
            play(on.other, "taken");
            commands.remove::<(Coin, Collider)>(on.other);
            commands.play_sound(asset!("assets/sounds/coin.wav"));
        } else if is_beetle && on.normal.y > 0.7 {
            character.launch(32.0);
            play(on.other, "flat");
            commands.remove::<(Beetle, Character, Body, Collider)>(on.other);
            commands.play_sound(asset!("assets/sounds/stomp.wav"));
        } else if is_beetle || is_hazard {
            // Without a collider it falls out of the level.
            character.launch(32.0);
            play(on.body, "hurt");
            commands.remove::<(Hero, Collider)>(on.body);
            commands.insert(on.body, Action::wait(0.9).then(Action::trigger(Restart)));
            commands.play_sound(asset!("assets/sounds/hurt.wav"));
        } else if is_flag {
            commands.trigger(Cleared);
        }
    }
);
