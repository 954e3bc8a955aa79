use flipstage::prelude::*;
use flipstage_golden::play;

use super::{PAGES, Page, game};

#[test]
fn each_page_looks_as_it_did() {
    let mut play = play!(game(), seed = 7);
    for (title, _) in PAGES {
        play.ticks(56).golden(title.to_lowercase().replace(',', "").replace(' ', "-"));
        play.tap(Button::Right);
    }
    play.assert_replays();
}

#[test]
fn pages_turn_both_ways_and_wrap_around() {
    let mut play = play!(game());
    let pages = [Button::Left, Button::Space, Button::Right]
        .map(|button| play.tap(button).ticks(1).world().res::<Page>().0);
    assert_eq!(pages, [PAGES.len() - 1, 0, 1]);
}

#[test]
fn a_page_left_running_comes_round_to_the_same_nodes() {
    let mut play = play!(game());
    play.tap(Button::Left).ticks(1).tap(Button::Left).ticks(100);
    let first = play.world().entity_count();
    assert_eq!(play.ticks(1800).world().entity_count(), first);
}
