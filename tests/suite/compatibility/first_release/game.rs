//! A game of menus, controls, tiles, physics, actions, wires, views, sound and saves, and its test.

use flipstage::prelude::*;
use flipstage_golden::play;
use serde::{Deserialize, Serialize};

#[derive(State, Clone, PartialEq)]
enum Phase {
    Title,
    Playing,
}

#[derive(State, Clone, PartialEq)]
enum Control {
    Run,
    Jump,
}

#[derive(Component, Clone)]
#[require(Character = Character::new().step_height(2.0))]
#[require(Shape = Shape::rounded_rect(8.0, 12.0, 2.0).fill(Color::ORANGE))]
struct Hero;

#[derive(Component, Clone)]
struct Coin;

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Purse {
    coins: u32,
}

#[derive(Deserialize)]
struct OldPurse(u32);

#[derive(Component, Clone)]
struct Jumps(usize);

const HERO: Layers = Layers::one(1);

fn tone(name: &str, pitch: f32) -> Sound {
    let wave = (0..800).map(|index| 0.2 * math::sin(TAU * pitch * index as f32 / 8_000.0));
    Sound::mono(name, 8_000, wave).unwrap()
}

fn level() -> Node {
    let pixels = [[60, 140, 70, 255]; 16 * 16].concat();
    let tiles = Tileset::new(&Image::from_rgba(16, 16, &pixels).unwrap(), 16, 16).class(0, "turf");
    let ground = TileMap::new(&tiles).solid().rows([('#', 0)], ["#........#", "##########"]);
    let pulse = Action::scale_by(1.5, 0.25).ease(Ease::Out);
    scene![
        During(Phase::Playing),
        Music::new(tone("theme", 220.0)).volume(0.5),
        [Name::new("ground"), Transform::xy(-80.0, -45.0), ground],
        [
            Name::new("hero"),
            Hero,
            Transform::xy(-50.0, 0.0),
            Collider::rect(8.0, 12.0).layers(HERO)
        ],
        for x in [-20.0, 0.0, 20.0] {
            let coin = (Shape::circle(3.0).fill(Color::YELLOW), Collider::circle(3.0).sensor());
            let look = pulse.clone().then(pulse.clone().reversed()).forever();
            [Coin, Transform::xy(x, -22.0), coin, look];
        },
        [
            Transform::xy(0.0, 40.0),
            [
                Name::new("lamp"),
                Transform::xy(20.0, 0.0),
                (Body::dynamic().damping(0.5), Collider::circle(4.0), Shape::circle(4.0)),
                Joint::rope(Target::Parent),
            ],
        ],
        [
            Name::new("eye"),
            Transform::xy(-60.0, 30.0),
            Shape::rect(10.0, 2.0),
            Constraint::face("hero")
        ],
    ]
}

fn collect(scene: Scene, contact: When<ContactStart, With<Hero>>) -> Scene {
    if !scene.has::<Coin>(contact.other) {
        return scene;
    }
    scene
        .edit_res(|Purse { coins }| Purse { coins: coins + 1 })
        .play_sound(tone("coin", 880.0).volume(0.8))
        .despawn(contact.other)
}

fn hud(purse: &Purse) -> Node {
    let count = Text::new(purse.coins).font(Font::pixel()).size(8.0).align(Align::Right);
    scene![[Key("count"), Transform::xy(76.0, 38.0), count]]
}

system!(
    #[each(With<Hero>)]
    fn steer(hero: &mut Character, velocity: &mut Velocity, controls: Res<Controls<Control>>) {
        velocity.x = 60.0 * controls.value(Control::Run);
        if controls.just_pressed(Control::Jump) {
            hero.jump(20.0);
        }
    }

    fn begin(mut commands: Commands) {
        commands.spawn(level());
    }
);

fn game() -> Game {
    let controls = Controls::new()
        .bind(Control::Run, Binding::pair(Button::Left, Button::Right))
        .bind(Control::Run, PadAxis::LeftStickX)
        .bind(Control::Jump, Button::Space)
        .bind(Control::Jump, PadButton::South);
    let title = scene![
        Menu::column().anchor(Anchor::Center),
        During(Phase::Title),
        [MenuButton::new("Play").switch_to(Phase::Playing)],
        [MenuButton::new("Quit").quit()],
    ];
    Game::new("quarry", 160, 90)
        .tick_rate(60)
        .background(Color::hex(0x1d2b53))
        .scale_mode(ScaleMode::Integer)
        .gravity(0.0, -600.0)
        .mode(Phase::Title)
        .resource(controls)
        .resource(MenuStyle::pixel().accent(Color::ORANGE))
        .save(Save::new("purse").version(2).migrate(1, |OldPurse(coins)| Purse { coins }))
        .spawn(title)
        .systems_in(OnEnter(Phase::Playing), begin)
        .systems(steer)
        .wire(
            Wire::just_pressed(Button::Space).count().hold_or(0).map(|count| Jumps(count as usize)),
        )
        .react(collect)
        .hud(hud)
}

#[test]
fn the_hero_collects_every_coin() {
    let mut play = play!(game().with_saves(Saves::new().with("purse", 1, &10)), seed = 7);
    assert_eq!(play.focused(), Some("Play"));
    play.click("Play").ticks(30).golden("start");
    let hero = play.world().named("hero").unwrap();
    let place = |world: &World| world.get::<Transform>(hero).unwrap().position;
    assert_eq!(place(play.world()), vec2(-50.0, -23.0));

    play.axis(PadAxis::LeftStickX, 1.0);
    play.until(200, |world| world.get::<Character>(hero).unwrap().wall().is_some());
    assert_eq!(place(play.world()), vec2(60.0, -23.0));
    play.replay("0 axis LeftStickX 0\n1 tap Space\n10 end").golden("jump");

    let world = play.world();
    let below = Colliders::of(world).without(hero).ray(place(world), place(world) - Vec2::Y * 99.0);
    assert_eq!(below.unwrap().point.y.round(), -29.0);
    let lamp = world.get::<Transform>(world.named("lamp").unwrap()).unwrap().position;
    assert!(lamp.y < -5.0 && lamp.length() < 20.5);
    assert_eq!(world.res::<Jumps>().0, 1);
    assert_eq!(play.saves().get::<Purse>("purse").unwrap().coins, 13);
    play.assert_played(&tone("coin", 880.0)).volume(0.8).times(3);
    play.assert_music(&tone("theme", 220.0));
    play.assert_replays();
}

#[test]
fn no_input_takes_a_coin_away() {
    let mut play = play!(game());
    play.click("Play").ticks(1);
    play.explore([Button::Left, Button::Right, Button::Space]).runs(2).assert_always(|world| {
        world.res::<Purse>().coins as usize + world.query::<&Coin>().iter().count() == 3
    });
}

#[test]
fn a_stage_runs_without_the_harness() -> Result<(), flipstage::Error> {
    let mut stage = game().start(0)?;
    for button in [Button::Down, Button::Enter] {
        stage.tick(&[InputEvent::Press(button), InputEvent::Release(button)])?;
    }
    assert!(stage.has_quit());
    assert_eq!(stage.frame()?.pixel(0, 0), Color::hex(0x1d2b53));
    Ok(())
}
