//! The search plays the whole game.

use flipstage::input::Button::{Down, Enter, Left, Right, Space, Up};
use flipstage::prelude::*;
use flipstage_golden::{Explorer, Guided, Play};

use super::super::Phase;
use super::super::fight::{Fighter, KINGS_HEALTH};
use super::super::items::Hero;
use super::super::items::Item::Key;
use super::super::level::cell_of;
use super::super::screens::Page;
use super::super::story::Story;
use super::{begun, page, place};

pub fn tile(world: &World) -> Option<IVec2> {
    Some(cell_of(world.get::<Transform>(world.named("hero")?)?.position))
}

/// The hero can take four blows while he deals the king thirty.
pub fn search(play: &mut Play) -> Explorer<'_, Guided> {
    let stage = |it: &World| (it.res::<Story>().chapter, place(it), it.res::<Hero>().has(Key));
    let wounds = |it: &World| Some(KINGS_HEALTH - it.get::<Fighter>(it.named("king")?)?.health);
    play.explore([Left, Right, Up, Down, Space, Enter])
        .cells(move |it| ((stage(it), wounds(it).is_some()), page(it).clone(), tile(it)))
        .score(move |it| 8 * it.res::<Hero>().health + wounds(it).unwrap_or(0))
        .stop_if(|it| *page(it) == Page::Fallen)
        .memory(4 << 30)
}

/// Without its stored route, this takes about 3,000,000 ticks.
#[test]
fn the_game_can_be_finished() {
    let is_over = |world: &World| *world.res::<Mode<Phase>>().get() == Phase::Credits;
    search(&mut begun()).budget(6_000_000).assert_reaches(is_over);
}
