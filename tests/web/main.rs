//! A user's game with nothing in it for the web. The checks copy it out of the checkout, with two
//! of the platformer's sounds, and play it in browsers and on other desktops. Its save tells what input it has seen.

use flipstage::asset::{Asset, AssetFile};
use flipstage::prelude::*;
use flipstage::window::{Cursor, Window};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone)]
struct Hero;

#[derive(Component, Clone, PartialEq)]
struct Jump(Sound);

/// It finds its file as a map finds its project.
impl Asset for Jump {
    fn read(file: &AssetFile) -> Result<Self, flipstage::Error> {
        file.nearest("wav")?.first().expect("it is in its own folder").decode().map(Self)
    }
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Seen {
    runs: u32,
    ticks: u64,
    /// Each event but the pointer's moves and `InPage`, as it prints.
    events: Vec<String>,
    click: (f32, f32),
}

system!(
    fn count_run(mut seen: ResMut<Seen>) {
        *seen = Seen { runs: seen.runs + 1, ..Seen::default() };
    }

    fn watch(input: Res<Input>, mut seen: ResMut<Seen>) {
        seen.ticks += 1;
        let events = input
            .events()
            .iter()
            .filter(|it| !matches!(it, InputEvent::Pointer(_) | InputEvent::InPage));
        seen.events.extend(events.map(|event| format!("{event:?}")));
        if input.just_pressed(Button::MouseLeft) {
            seen.click = input.pointer().into();
        }
    }

    #[each(With<Hero>)]
    fn steer(velocity: &mut Velocity, input: Res<Input>) {
        velocity.x = 90.0 * input.direction(Button::Left, Button::Right);
        if input.just_pressed(Button::Space) {
            velocity.y = 220.0;
        }
    }

    fn ask(input: Res<Input>, mut window: ResMut<Window>) {
        if input.just_pressed(Button::F2) {
            window.typing = window.typing.xor(Some(Bounds::new((-40.0, 0.0), (40.0, 10.0))));
        }
        if input.just_pressed(Button::F4) {
            (window.title, window.cursor) = ("Asked".into(), Cursor::Hand);
            window.icon = Image::from_rgba(1, 1, &[255; 4]).ok();
            window.answers_close = true;
            window.copy("copied");
            window.rumble(0.5, 0.25);
        }
        window.captures_pointer ^= input.just_pressed(Button::F10);
    }

    fn obey(input: Res<Input>, jump: Res<Jump>, mut commands: Commands) {
        assert!(!input.just_pressed(Button::P), "<b>no such cheat</b>");
        if input.just_pressed(Button::Space) {
            commands.play_sound(&jump.0);
        }
        if input.just_pressed(Button::Q) {
            commands.insert_resource(Quit);
        }
        if input.just_pressed(Button::N) {
            commands.spawn((Name::new("stray"), Transform::xy(f32::NAN, 0.0), Shape::circle(1.0)));
        }
    }
);

fn game() -> Game {
    let ground = Shape::rect(320.0, 30.0).fill(Color::hex(0x3f9b54));
    let hero = Shape::circle(10.0).fill(Color::hex(0xe8505b));
    let balls = (0..6_u8).map(|index| {
        let place = Transform::xy(20.0 + 7.0 * f32::from(index), 25.0 * f32::from(index));
        let disc = Shape::circle(9.0).fill(Color::hex(0xffc83d));
        scene![place, disc, Body::dynamic(), Collider::circle(9.0)]
    });
    Game::new("Hop & <b>skip</b>", 320, 180)
        .background(Color::hex(0x4a86c5))
        .gravity(0.0, -600.0)
        .resource(Jump::load("sounds/jump.wav").expect("it ships with the game"))
        .save(Save::<Seen>::new("seen"))
        .spawn(Music::new(asset!("level.ogg")))
        .spawn((Transform::xy(0.0, -75.0), ground, Collider::rect(320.0, 30.0)))
        .spawn((Hero, Transform::xy(-120.0, -40.0), hero, Body::dynamic(), Collider::circle(10.0)))
        .spawn(scene![..balls])
        .systems_in(Startup, count_run)
        .systems((watch, steer, ask, obey))
        .hud(|seen: &Seen| {
            let text = format!("Run {}, {} events", seen.runs, seen.events.len());
            scene![[Transform::xy(0.0, 70.0), Text::new(text)]]
        })
        .demo(include_str!("hops.replay"))
}

fn main() -> std::process::ExitCode {
    game().run()
}

#[test]
fn the_hero_hops_among_the_balls() {
    flipstage_golden::play!(game()).replay(include_str!("hops.replay")).golden("end");
}
