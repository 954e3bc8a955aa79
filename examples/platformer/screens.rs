//! The menus, and the line at the top.

use std::fmt::Display;

use flipstage::menu::Clicked;
use flipstage::prelude::*;

use super::Phase;
use super::level::Restart;
use super::run::{Record, Run};

const INK: Color = Color::hex(0x221c2e);
const FOX: Color = Color::hex(0xf08a3c);
const GOLD: Color = Color::hex(0xffd447);

/// The button that quits.
#[derive(Component, Clone)]
struct Exit;

/// The tick in which the player last gave up.
#[derive(Component, Clone)]
struct GaveUp(u64);

pub fn plugin(world: &mut World) {
    world.insert_resource(MenuStyle::pixel().accent(FOX).min_width(88.0));
    world.add_systems(OnEnter(Phase::Title), title).add_systems(OnEnter(Phase::Playing), corner);
    world.add_systems(OnEnter(Phase::Paused), pause).add_systems(OnEnter(Phase::Finished), result);
    world.add_systems(Update, hide_exit);
    world.observe(|_: On<'_, Clicked>, mut commands: Commands<'_>| {
        commands.play_sound(asset!("assets/sounds/click.wav"));
    });
}

pub fn hud(run: &Run) -> Node {
    let line = format!("Level {}   Coins {}   {}", run.level + 1, run.coins(), clock(run.ticks));
    scene![if run.ticks > 0 {
        [
            Transform::xy(-76.0, 79.0),
            Shape::rect(156.0, 14.0).fill(INK.with_alpha(215)),
            [Transform::xy(-74.0, 0.0), words(line, 1.0, Color::WHITE).align(Align::Left)],
        ]
    }]
}

system!(
    fn title(record: Res<Record>, mut commands: Commands) {
        commands.spawn(scene![
            Menu::column().panel(INK.with_alpha(215)),
            During(Phase::Title),
            Music::new(asset!("assets/sounds/title.ogg")).volume(0.5).fade(0.6),
            [words("FOX RUN", 3.0, FOX)],
            [words("Arrows run, Space jumps", 1.0, Color::WHITE)],
            if let Some(best) = record.best_ticks {
                [words(format!("Best time {}", clock(best)), 1.0, GOLD)]
            },
            [MenuButton::new("Play").switch_to(Phase::Playing)],
            [Exit, MenuButton::new("Quit").on_click(quit)],
        ]);
    }

    /// A page is left by closing it.
    fn hide_exit(exits: Query<Entity, With<Exit>>, window: Res<Window>, mut commands: Commands) {
        exits.iter().filter(|_| window.is_in_page()).for_each(|exit| commands.despawn(exit));
    }

    fn corner(mut commands: Commands) {
        commands.spawn(scene![
            Menu::row().anchor(Anchor::TopRight).without_focus(),
            During(Phase::Playing),
            [pause_key(MenuButton::new("II").size(14.0, 14.0).switch_to(Phase::Paused))],
        ]);
    }

    fn pause(mut commands: Commands) {
        let again = MenuButton::new("Restart level").on_click(|world| world.trigger(Restart));
        commands.spawn(scene![
            Menu::column().backdrop(INK.with_alpha(170)),
            During(Phase::Paused),
            [words("PAUSED", 2.0, Color::WHITE)],
            [pause_key(MenuButton::new("Resume").switch_to(Phase::Playing))],
            [again.switch_to(Phase::Playing)],
            [MenuButton::new("Give up").on_click(give_up).switch_to(Phase::Title)],
        ]);
    }

    fn result(run: Res<Run>, record: Res<Record>, mut commands: Commands) {
        let verdict = match record.best_ticks {
            Some(best) if best < run.ticks => format!("Best time {}", clock(best)),
            _ => "A new best time!".to_owned(),
        };
        commands.spawn(scene![
            Menu::column().panel(INK.with_alpha(215)),
            During(Phase::Finished),
            Music::new(asset!("assets/sounds/title.ogg")).volume(0.5).fade(0.6),
            [words("THE END", 3.0, FOX)],
            [words(format!("{} with {} coins", clock(run.ticks), run.coins()), 1.0, Color::WHITE)],
            [words(verdict, 1.0, GOLD)],
            [MenuButton::new("Title").switch_to(Phase::Title)],
        ]);
    }
);

fn give_up(world: &mut World) {
    world.insert_resource(GaveUp(world.res::<Time>().ticks()));
}

/// This button appears where "Give up" was, so it waits for the end of a double click on that.
fn quit(world: &mut World) {
    let now = world.res::<Time>().ticks();
    if world.get_res::<GaveUp>().is_none_or(|it| now > it.0 + 30) {
        world.insert_resource(Quit);
    }
}

fn pause_key(button: MenuButton) -> MenuButton {
    button.shortcut(Button::Escape).shortcut(PadButton::Start)
}

fn words(words: impl Display, zoom: f32, color: Color) -> Text {
    Text::new(words).font(Font::pixel()).size(8.0 * zoom).color(color)
}

fn clock(ticks: u32) -> String {
    format!("{}:{:02}.{}", ticks / 3_600, ticks / 60 % 60, ticks / 6 % 10)
}
