//! Saving the world.

mod assertion;
mod contacts;
mod entities;
mod loading;
mod slots;
mod unknown;

use flipstage::prelude::*;
use flipstage::save::{Persist, Persistent, SlotFailed, UseSlots};
use flipstage_golden::Play;
use serde::{Deserialize, Serialize};

#[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Scene {
    Title,
    Playing,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Persistent)]
enum Kind {
    Hero,
    Chest,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Health(u32);

#[derive(Component, Clone, Serialize, Deserialize)]
struct Locked;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Gold(u32);

#[derive(Component, Clone, Default)]
struct Failures(Vec<String>);

fn thing(kind: &Kind) -> Node {
    let own = match kind {
        Kind::Hero => {
            scene![Name::new("hero"), Health(10), [Name::new("hand")], [Name::new("hat")]]
        }
        Kind::Chest => scene![Name::new("chest"), Locked],
    };
    scene![*kind, During(Scene::Playing), Shape::circle(3.0), own]
}

fn persist() -> Persist {
    let parts = Persist::new().prefab("kind", thing).component::<Locked>("locked");
    parts.slots(1..=3).resource::<Gold>("gold").mode::<Scene>("scene").summary(gold)
}

/// Entering the level starts it afresh, and saves.
fn bare(persist: Persist) -> Game {
    let enter = |world: &mut World| {
        world.spawn((Name::new("gate"), During(Scene::Playing)));
        _ = [Kind::Hero, Kind::Chest].map(|kind| world.spawn(thing(&kind)));
        world.insert_resource(Gold(0)).save_slot(3);
    };
    let keys = |input: Res<Input>, mut mode: ResMut<Mode<Scene>>, mut commands: Commands| {
        if input.just_pressed(Button::S) {
            commands.save_slot(1);
        }
        if input.just_pressed(Button::L) {
            commands.load_slot(1);
        }
        if input.just_pressed(Button::L) || input.just_pressed(Button::N) {
            mode.set(Scene::Playing);
        }
    };
    let earn = |mut gold: ResMut<Gold>, healths: Query<&mut Health>| {
        gold.0 += 1;
        healths.into_iter().for_each(|health| health.0 += 1);
    };
    Game::new("slots", 320, 160)
        .persist(persist)
        .mode(Scene::Title)
        .resource(Gold(0))
        .resource(Failures::default())
        .observe(|on: On<SlotFailed>, mut all: ResMut<Failures>| all.0.push(on.error.to_string()))
        .systems_in(OnEnter(Scene::Playing), enter)
        .systems((keys, earn))
}

fn game() -> Game {
    bare(persist().component::<Health>("health"))
}

fn gold(world: &World) -> u32 {
    world.res::<Gold>().0
}

fn named(play: &Play, name: &str) -> Entity {
    play.world().named(name).unwrap()
}

/// In the level, with five gold.
fn playing(game: Game) -> Play {
    let mut play = flipstage_golden::play!(game);
    play.tap(Button::N).ticks(6);
    play
}

/// Saves, and starts `next` from that. One tick has then run on the loaded world.
fn reloaded(play: &mut Play, next: Game) -> Play {
    play.world_mut().save_slot(1);
    let mut next = flipstage_golden::play!(next.with_saves(play.saves()));
    next.tap(Button::L).ticks(2);
    next
}
