//! What has happened, who says what, and what comes of touching things.

use flipstage::impact::ScreenFlash;
use flipstage::prelude::*;
use serde::{Deserialize, Serialize};

use super::Phase;
use super::items::{Hero, Item};
use super::level::{self, Memory, Place, Thing, cell_of};
use super::screens::{Page, Ui, open};

#[derive(State, Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Chapter {
    #[default]
    Elder,
    Guard,
    Ember,
    Lantern,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Story {
    pub chapter: Chapter,
    pub place: Place,
    /// Where the hero came from.
    pub from: Option<Place>,
    pub is_cat_home: bool,
    is_pip_thankful: bool,
}

/// A line of dialogue, whose id begins with its speaker.
#[derive(State, Clone, PartialEq, Default)]
pub struct Talk {
    pub line: String,
    /// What was found.
    pub item: Option<Item>,
    pub coins: u32,
}

pub fn plugin(world: &mut World) {
    world.insert_resource(Story::default()).insert_resource(Hero::new(""));
}

pub fn begin(world: &mut World, name: &str) {
    world
        .insert_resource(Story::default())
        .insert_resource(Memory::default())
        .insert_resource(Hero::new(name));
    level::travel(world, Place::Village, None);
    say(world, "hero-start");
}

pub fn say(world: &mut World, line: &str) {
    open(world, Page::Talk(Talk { line: line.into(), ..Talk::default() }));
}

/// The attributes of a line that the player can answer with.
pub fn answers(line: &str) -> &'static [&'static str] {
    match line {
        "elder-hello" => &["accept", "ask", "refuse"],
        "merchant-hello" | "smith-hello" => &["shop", "leave"],
        _ => &[],
    }
}

pub fn answer(world: &mut World, line: &str, answer: &str) {
    open(world, Page::None);
    match (line, answer) {
        ("elder-hello", "accept") if give(world, Item::Sword) => {
            world.res_mut::<Story>().chapter = Chapter::Guard;
            say(world, "elder-accept");
        }
        ("elder-hello", "ask") => say(world, "elder-lore"),
        ("elder-hello", "refuse") => say(world, "elder-refuse"),
        ("elder-lore", _) => say(world, "elder-hello"),
        ("merchant-hello", "shop") => {
            open(world, Page::Shop(vec![(Item::Potion, 8), (Item::Elixir, 30), (Item::Shield, 25)]))
        }
        ("smith-hello", "shop") => open(world, Page::Shop(vec![(Item::SilverSword, 35)])),
        ("hero-start", _) => save(world),
        ("hero-ember", _) => level::travel(world, Place::Village, Some(Place::Crypt)),
        ("elder-end", _) => {
            world.spawn(Transition::fade_through(Color::WHITE, 2.0));
            world.res_mut::<Mode<Phase>>().set(Phase::Credits);
        }
        _ => {}
    }
}

pub fn save(world: &mut World) {
    let slot = world.res::<Ui>().slot.clone();
    world.save_slot(slot);
}

fn give(world: &mut World, item: Item) -> bool {
    let has_room = world.res_mut::<Hero>().take(item);
    if !has_room {
        say(world, "hero-full");
    }
    has_room
}

/// The hero has walked up to a thing, and uses it.
pub fn touch(world: &mut World, entity: Entity) {
    let Some(thing) = world.get::<Thing>(entity).cloned() else { return };
    let chapter = world.res::<Story>().chapter;
    match thing {
        Thing::Person(who) => meet(world, entity, &who),
        Thing::Sign(line) => say(world, &line),
        Thing::Chest(item, coins) if item.is_none_or(|item| give(world, item)) => {
            let coins = coins * (1 + u32::from(world.res::<Hero>().wears(Item::Collar)));
            world.res_mut::<Hero>().coins += coins;
            world.play_sound(asset!("art/chest.ogg"));
            finish(world, entity, level::open_chest());
            let line = if item.is_some() { "hero-found" } else { "hero-coins" }.into();
            open(world, Page::Talk(Talk { line, item, coins }));
        }
        Thing::Door if world.res_mut::<Hero>().spend(Item::Key) => {
            world.play_sound(asset!("art/door.ogg"));
            finish(world, entity, Node::new());
        }
        Thing::Door => say(world, "hero-locked"),
        Thing::Shrine => {
            world.res_mut::<Hero>().heal(99);
            world.play_sound(asset!("art/heal.ogg"));
            say(world, "hero-rested");
            save(world);
        }
        Thing::Lantern if chapter == Chapter::Lantern => {
            world.res_mut::<Hero>().spend(Item::Ember);
            world.play_sound(asset!("art/win.ogg"));
            world.trigger(ScreenFlash::new(Color::WHITE, 0.6));
            finish(world, entity, level::lit_lantern());
            say(world, "elder-end");
        }
        Thing::Lantern => say(world, "hero-lantern"),
        Thing::Chest(..) | Thing::Pot => {}
    }
}

fn meet(world: &mut World, person: Entity, who: &str) {
    let Story { chapter, is_cat_home, is_pip_thankful, .. } = *world.res();
    let line = match (who, chapter) {
        ("elder", Chapter::Elder) => "hello",
        ("elder", Chapter::Lantern) => "ember",
        ("guard", Chapter::Elder) => "stop",
        ("guard", Chapter::Guard) => {
            world.res_mut::<Story>().chapter = Chapter::Ember;
            if let Some(place) = world.get_mut::<Transform>(person) {
                place.position += level::GUARDS_STEP;
            }
            "open"
        }
        ("elder" | "guard", _) => "wait",
        ("child", _) if is_pip_thankful => "happy",
        ("child", _) if is_cat_home => {
            if !give(world, Item::Collar) {
                return;
            }
            world.res_mut::<Story>().is_pip_thankful = true;
            "thanks"
        }
        ("cat", _) => {
            world.res_mut::<Story>().is_cat_home = true;
            finish(world, person, Node::new());
            "found"
        }
        _ => "hello",
    };
    say(world, &format!("{who}-{line}"));
}

/// Puts something else in the place of a thing, for good.
pub fn finish(world: &mut World, thing: Entity, remains: Node) {
    let (Some(&place), Some(parent)) = (world.get::<Transform>(thing), world.parent(thing)) else {
        return;
    };
    let level = world.res::<Story>().place;
    world.res_mut::<Memory>().done[level as usize].insert(cell_of(place.position));
    _ = world.despawn(thing).and(world.spawn_child(parent, remains.with(place)));
}
