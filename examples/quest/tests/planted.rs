//! Bugs planted deep in the game, for the search to find from the first words. `.ci/search` runs these.

use flipstage::menu::Clicked;
use flipstage::prelude::*;
use flipstage_golden::Play;

use super::super::fight::Actor;
use super::super::game;
use super::super::items::{Hero, Item};
use super::super::level::{Place, Thing};
use super::super::screens::Page;
use super::search::{search, tile};
use super::{Story, begin, page, place};

const BUDGET: u64 = 6_000_000;

fn progress(world: &World) -> impl State + use<> {
    let is_lock = |it: &&Thing| matches!(it, Thing::Door | Thing::Chest(Some(Item::Key), _));
    let (story, locks) =
        (world.res::<Story>(), world.query::<&Thing>().iter().filter(is_lock).count());
    (story.chapter, story.place, locks, world.named("king").is_some())
}

fn with(bug: fn(&mut World)) -> Play {
    begin(game().systems(bug))
}

fn hunt(mut play: Play, cause: &str) {
    let is_sane = |world: &World| world.res::<Hero>().health <= world.res::<Hero>().most_health;
    let finding = search(&mut play).budget(BUDGET).find(is_sane).expect("it was not found");
    println!("{finding}");
    assert!(finding.to_string().contains(cause));
}

#[test]
#[ignore = "slow"]
fn a_wall_of_the_depths_has_a_gap() {
    let breach = |world: &mut World| {
        let is_whole = |walls: &TileMap| walls.collides((43, 24));
        if place(world) == Place::Depths && world.query::<&TileMap>().iter().any(is_whole) {
            for walls in world.query_mut::<&mut TileMap>().into_iter().filter(|it| is_whole(it)) {
                [42, 43].into_iter().for_each(|x| _ = walls.remove((x, 24)));
            }
        }
    };
    hunt(with(breach), "is beyond the level");
}

#[test]
#[ignore = "slow"]
fn the_cat_runs_off_with_the_key() {
    let mut play = with(|world: &mut World| {
        if matches!(page(world), Page::Talk(talk) if talk.line == "cat-found") {
            world.res_mut::<Hero>().spend(Item::Key);
        }
    });
    let is_below = |world: &World| place(world) == Place::Depths;
    let finding =
        search(&mut play).budget(1_500_000).find_dead_end(is_below).expect("it was not found");
    println!("{finding}");
    let end = finding.world();
    assert!(end.res::<Story>().is_cat_home && !end.res::<Hero>().has(Item::Key));
}

#[test]
#[ignore = "slow"]
fn the_smiths_fee_overflows_the_purse() {
    let charge = |_: On<Clicked>, ui: Res<super::Ui>, mut hero: ResMut<Hero>| {
        if matches!(ui.page, Page::Shop(_)) && hero.has(Item::SilverSword) {
            hero.coins -= 20;
        }
    };
    let mut play = begin(game().plugin(move |world: &mut World| _ = world.observe(charge)));
    let with_purse = |it: &World| (progress(it), tile(it), it.res::<Hero>().coins.min(35) / 5);
    let finding = search(&mut play).cells(with_purse).budget(BUDGET).find(|_| true);
    let finding = finding.expect("it was not found");
    println!("{finding}");
    assert!(finding.to_string().contains("overflow"));
}

#[test]
#[ignore = "slow"]
fn a_heart_in_the_lair_heals_too_much() {
    let heal = |world: &mut World| {
        let Some(hero) = world.named("hero").filter(|_| place(world) == Place::Lair) else {
            return;
        };
        let at = world.get::<Transform>(hero).unwrap().position;
        if world
            .query::<(&Actor, &Transform)>()
            .iter()
            .any(|(kind, it)| *kind == Actor::Heart && it.position.distance(at) < 13.0)
        {
            world.res_mut::<Hero>().health += 2;
        }
    };
    hunt(with(heal), "the invariant is false");
}
