mod planted;
mod route;
mod search;

use std::collections::BTreeSet;

use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::cast::{Beetle, Coin, Lift};
use super::hero::{Hero, Move};
use super::level::maps;
use super::run::{Record, Run};
use super::{Phase, game};

fn only<T: Component, Marker: Component>(world: &World) -> Option<&T> {
    let entity = world.query_filtered::<Entity, With<Marker>>().iter().next()?;
    world.get(entity)
}

fn count<T: Component>(world: &World) -> usize {
    world.query::<&T>().iter().count()
}

fn phase(world: &World) -> Phase {
    *world.res::<Mode<Phase>>().get()
}

fn place(play: &Play) -> Vec2 {
    only::<Transform, Hero>(play.world()).unwrap().position
}

/// What the hero stands on, if that is anything special.
fn footing(world: &World) -> Option<&'static str> {
    let ground = only::<Character, Hero>(world)?.ground()?;
    let collider = world.get::<Collider>(ground.other)?;
    match () {
        () if world.get::<Lift>(ground.other).is_some() => Some("lift"),
        () if collider.is_one_way => Some("ledge"),
        () if world.get::<Mass>(ground.other).is_some() => Some("crate"),
        () if ground.normal.x.abs() > 0.5 => Some("slope"),
        () => None,
    }
}

#[test]
fn the_demo_plays_from_the_title_to_the_end() {
    let mut play = play!(game());
    play.queue_replay(include_str!("../demo.replay")).ticks(30).golden("title");
    let mut feats = BTreeSet::new();
    while phase(play.world()) != Phase::Finished {
        let (level, beetles) = (play.world().res::<Run>().level, count::<Beetle>(play.world()));
        let world = play.ticks(1).world();
        assert!(world.res::<Run>().ticks < 7_200, "the hero is stuck, after {feats:?}");
        let has_stomped = world.res::<Run>().level == level && count::<Beetle>(world) < beetles;
        let Some(feat) = has_stomped.then_some("stomp").or(footing(world)) else { continue };
        let is_pictured =
            [(0, "slope"), (0, "stomp"), (0, "lift"), (1, "crate"), (1, "ledge"), (2, "lift")];
        if feats.insert((level, feat)) && is_pictured.contains(&(level, feat)) {
            play.ticks(8).golden(format!("level-{}-{feat}", level + 1));
        }
    }
    for level in 0..3 {
        for feat in ["slope", "lift", "ledge", "stomp"] {
            assert!(feats.contains(&(level, feat)), "level {level} had no {feat}: {feats:?}");
        }
    }
    play.ticks(10).golden("end");
    let run = *play.world().res::<Run>();
    assert_eq!(play.saves().get::<Record>("record"), Ok(Record { best_ticks: Some(run.ticks) }));
    play.assert_played(asset!("../assets/sounds/coin.wav")).times(run.coins() as usize);
    play.assert_played(asset!("../assets/sounds/win.wav")).times(3);
    play.assert_not_played(asset!("../assets/sounds/hurt.wav"));
    play.assert_replays();
}

#[test]
fn each_level_is_four_screens_long() {
    assert!(maps().iter().all(|map| map.bounds().size().x >= 4.0 * 320.0));
}

#[test]
fn the_best_time_is_shown_and_a_slower_one_does_not_replace_it() {
    let record = Record { best_ticks: Some(66) };
    let mut play = play!(game().with_saves(Saves::new().with("record", 1, &record)));
    play.ticks(1).golden("record");
    play.click("Play").ticks(100).world_mut().res_mut::<Mode<Phase>>().set(Phase::Finished);
    assert_eq!(play.ticks(2).saves().get::<Record>("record"), Ok(record));
    assert_eq!(play.click("Title").ticks(2).world().res::<Run>(), &Run::default());
    assert!(play.click("Quit").ticks(1).has_quit());
}

#[test]
fn a_double_click_on_giving_up_does_not_quit_and_a_page_cannot() {
    let mut play = play!(game());
    play.ticks(1).click("Play").ticks(5).tap(Button::Escape).ticks(2);
    assert!(!play.click("Give up").ticks(10).click("Quit").ticks(30).has_quit());
    assert!(play.click("Quit").ticks(1).has_quit());
    let mut play = play!(game());
    let outline = flipstage::menu::outline(play.input(InputEvent::InPage).ticks(1).world());
    assert!(outline.contains("Play") && !outline.contains("Quit"), "{outline}");
}

#[test]
fn a_touchscreen_shows_a_stick_and_buttons_until_a_key_is_pressed() {
    let mut play = play!(game());
    play.input(InputEvent::Touchscreen).ticks(1).click("Play").ticks(5);
    play.touch(0, -120.0, -50.0)
        .touch(0, -105.0, -45.0)
        .touch(1, 134.0, -64.0)
        .ticks(10)
        .golden("touched");
    let shows = |play: &Play| play.display_list().to_string().contains("\"Jump\"");
    assert!(shows(&play) && !shows(play.lift(0).lift(1).tap(Button::Space).ticks(1)));
    play.assert_replays();
}

#[test]
fn a_pause_stops_the_hero_in_the_air_and_the_clock() {
    let mut play = play!(game());
    play.ticks(1).assert_music(asset!("../assets/sounds/title.ogg"));
    play.click("Play").ticks(5).assert_music(asset!("../assets/sounds/level.ogg"));
    play.press(Button::Right).ticks(30).press(Button::Space).ticks(10).tap(Button::Escape).ticks(1);
    let before = (place(&play), *play.world().res::<Run>());
    play.ticks(60).golden("paused");
    assert_eq!((place(&play), *play.world().res::<Run>()), before);
    assert!(place(play.click("Resume").ticks(3)).y > before.0.y);
    play.click("II").ticks(1).click("Restart level").ticks(2);
    assert!(place(&play).x < 64.0);
}

#[test]
fn running_into_a_beetle_starts_the_level_again_with_its_coins() {
    let mut play = play!(game());
    let (start, coins) = (place(play.ticks(5)), count::<Coin>(play.world()));
    play.click("Play").press(Button::Right).until(600, |world| count::<Hero>(world) == 0);
    assert_eq!(play.world().res::<Run>().coins(), 4);
    play.assert_played(asset!("../assets/sounds/hurt.wav")).times(1);
    play.release(Button::Right).ticks(70);
    assert_eq!((place(&play), count::<Coin>(play.world())), (start, coins));
    assert_eq!(play.world().res::<Run>().coins(), 0);
}

#[test]
fn a_pad_and_a_finger_play_as_the_keys_do() {
    let after = |steer: fn(&mut Play) -> &mut Play| {
        let mut play = play!(game());
        place(steer(play.ticks(1).tap(PadButton::South).ticks(5)).ticks(15))
    };
    let by_keys = after(|play| play.press(Button::Right).press(Button::Space));
    assert!(by_keys.cmpgt(after(|play| play) + 15.0).all());
    assert_eq!(after(|play| play.axis(PadAxis::LeftStickX, 1.0).press(PadButton::South)), by_keys);
    assert_eq!(
        after(|play| play.touch(0, -120.0, -50.0).touch(0, -50.0, -50.0).touch(1, 134.0, -64.0)),
        by_keys
    );
}

#[test]
fn no_input_takes_the_hero_out_of_the_level() {
    let mut play = play!(game());
    play.ticks(1).click("Play").ticks(1);
    play.explore([Button::Escape]).controls::<Move>().runs(6).assert_always(|world| {
        only::<Transform, Hero>(world).is_none_or(|hero| hero.position.cmpgt(Vec2::ZERO).all())
    });
}
