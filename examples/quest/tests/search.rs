//! The search plays the whole game.

use flipstage::input::Button::{Down, Enter, Left, Right, Space, Up};
use flipstage::prelude::*;
use flipstage_golden::{Explorer, Guided, Play};

use super::super::Phase;
use super::super::fight::{Fighter, KINGS_HEALTH};
use super::super::items::{Hero, Item};
use super::super::level::{Thing, cell_of};
use super::super::screens::Page;
use super::super::story::Story;
use super::{begun, page};

pub fn tile(world: &World) -> Option<IVec2> {
    Some(cell_of(world.get::<Transform>(world.named("hero")?)?.position))
}

pub fn progress(world: &World) -> impl State + use<> {
    let is_lock = |it: &&Thing| matches!(it, Thing::Door | Thing::Chest(Some(Item::Key), _));
    let (story, locks) =
        (world.res::<Story>(), world.query::<&Thing>().iter().filter(is_lock).count());
    (story.chapter, story.place, locks, world.named("king").is_some())
}

/// The hero can take four blows while he deals thirty.
fn lead(world: &World) -> u32 {
    let king = world.named("king").and_then(|it| world.get::<Fighter>(it));
    8 * world.res::<Hero>().health + king.map_or(0, |it| KINGS_HEALTH - it.health)
}

pub fn search(play: &mut Play) -> Explorer<'_, Guided> {
    play.explore([Left, Right, Up, Down, Space, Enter])
        .cells(|world| (progress(world), page(world).clone(), tile(world)))
        .score(lead)
        .stop_if(|world| *page(world) == Page::Fallen)
        .memory(4 << 30)
}

/// Without its stored route, this takes about 3,000,000 ticks.
#[test]
fn the_game_can_be_finished() {
    let is_over = |world: &World| *world.res::<Mode<Phase>>().get() == Phase::Credits;
    search(&mut begun()).budget(6_000_000).assert_reaches(is_over);
}
