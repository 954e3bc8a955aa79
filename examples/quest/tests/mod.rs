mod guide;
mod planted;
mod search;

use flipstage::draw::{Space, convert_point};
use flipstage::menu::Role;
use flipstage::prelude::*;
use flipstage::save::{Slots, UseSlots};
use flipstage_golden::{Play, play};
use guide::{Device, Guide};

use super::fight::Actor;
use super::items::{Hero, Item};
use super::level::{Place, Thing, travel};
use super::screens::{Page, Ui, open};
use super::story::{Chapter, Story, Talk, touch};
use super::{Phase, game};

fn page(world: &World) -> &Page {
    &world.res::<Ui>().page
}

fn place(world: &World) -> Place {
    world.res::<Story>().place
}

fn begun() -> Play {
    begin(game())
}

/// In the village, with the first words read.
fn begin(game: Game) -> Play {
    let mut play = play!(game);
    play.click("Begin")
        .ticks(1)
        .click("Tale 1")
        .ticks(1)
        .type_text("Ada")
        .tap(Button::Enter)
        .ticks(40);
    play.tap(Button::Enter).ticks(1).tap(Button::Enter).ticks(1);
    play
}

#[test]
fn the_demo_plays_from_the_title_to_the_credits_and_is_saved_and_loaded_on_the_way() {
    let mut play = play!(game());
    let says = |line: &'static str| move |world: &World| matches!(page(world), Page::Talk(it) if it.line == line);
    let is_in = |phase: Phase| move |world: &World| *world.res::<Mode<Phase>>().get() == phase;
    play.queue_replay(include_str!("../demo.replay")).ticks(60).golden("title");
    play.until(999, |world| *page(world) == Page::Name("Wren".into())).golden("name");
    play.until(999, says("elder-lore")).ticks(70).golden("dialogue");
    play.until(9_999, |world| matches!(page(world), Page::Shop(_))).ticks(2).golden("shop");
    play.until(9_999, |world| place(world) == Place::Crypt)
        .ticks(330)
        .golden("crypt")
        .assert_saves(240);
    play.until(9_999, |world| *page(world) == Page::Bag)
        .until(999, |world| world.named("dragged").is_some());
    play.ticks(30).golden("bag");
    let coins = play.until(999, is_in(Phase::Title)).world().res::<Hero>().coins;
    play.world().res::<Slots>().latest().unwrap();
    play.until(999, |world| *page(world) == Page::Slots)
        .ticks(1)
        .golden("slots")
        .until(999, is_in(Phase::Playing));
    assert!(
        play.world().res::<Hero>().coins == coins
            && play.world().res::<Hero>().wears(Item::SilverSword)
    );
    let orbs =
        |world: &World| world.query::<&Actor>().iter().filter(|it| **it == Actor::Orb).count();
    play.until(9_999, |world| orbs(world) > 8).ticks(20).golden("king").assert_saves(120);
    play.until(9_999, is_in(Phase::Credits)).ticks(200).golden("credits").assert_replays();
    assert!(play.recording().ticks() > 2 * 60 * 60);
}

#[test]
fn a_pad_alone_finishes_it() {
    Guide { play: play!(game()), device: Device::Pad }.play_through();
}

#[test]
fn the_pointer_alone_finishes_it() {
    Guide { play: play!(game()), device: Device::Pointer }.play_through();
}

/// `cargo test --bin play quest::tests::write_the_demo -- --ignored`, after a change to the game.
#[test]
#[ignore = "writes demo.replay"]
fn write_the_demo() {
    let mut guide = Guide { play: play!(game()), device: Device::Keys };
    guide.play.resize(800, 448);
    guide.play_through();
    let text = guide.play.recording().to_string();
    let input = text.lines().filter(|line| {
        line.starts_with(|it: char| it.is_ascii_digit()) && !line.contains(" check ")
    });
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/quest/demo.replay");
    let note = "# From the title to the credits. `write_the_demo` in tests/mod.rs writes this.";
    std::fs::write(
        path,
        [note].into_iter().chain(input).map(|line| format!("{line}\n")).collect::<String>(),
    )
    .unwrap();
}

#[test]
fn every_page_and_line_can_be_read_and_worked_in_both_languages() {
    let mut play = begun();
    Item::ALL.into_iter().for_each(|item| _ = play.world_mut().res_mut::<Hero>().take(item));
    let ids =
        include_str!("../words/en.ftl").lines().filter_map(|line| Some(line.split_once(" = ")?.0));
    let speakers = ["hero", "elder", "guard", "merchant", "smith", "child", "cat", "sign", "king"];
    let lines = ids.filter(|id| id.split_once('-').is_some_and(|(who, _)| speakers.contains(&who)));
    let talks = lines
        .map(|line| Page::Talk(Talk { line: line.into(), item: Some(Item::Boots), coins: 30 }));
    let shop = Page::Shop(Item::ALL[..4].iter().map(|it| (*it, 9)).collect());
    let others = [
        Page::Slots,
        Page::Erase,
        Page::Name("Ada".into()),
        Page::Options,
        Page::Keys,
        Page::Pause,
        Page::Bag,
    ];
    for page in talks.chain(others).chain([shop, Page::Fallen, Page::Leave, Page::None]) {
        let is_talk = matches!(page, Page::Talk(_));
        open(play.world_mut(), page);
        play.ticks(1).assert_usable();
        if is_talk {
            play.tap(Button::Enter).ticks(1).assert_usable();
        }
    }
    for phase in [Phase::Credits, Phase::Title] {
        play.world_mut().res_mut::<Mode<Phase>>().set(phase);
        play.ticks(1).assert_usable();
    }
}

#[test]
fn the_options_take_effect_and_are_there_in_the_next_run() {
    let mut play = play!(game());
    play.resize(800, 448)
        .click("Options")
        .ticks(1)
        .tap(Button::Left)
        .click("Full screen")
        .click("Controls")
        .ticks(1);
    play.click("Strike, talk")
        .tap(Button::J)
        .ticks(1)
        .tap(Button::Escape)
        .ticks(1)
        .click("Language")
        .ticks(1);
    play.golden("japanese");
    let mut next = play!(game().with_saves(play.saves()));
    assert!(
        next.world().res::<Window>().is_fullscreen && next.world().res::<Volumes>().music == 0.55
    );
    next.click("設定").ticks(1).click("操作").ticks(1).assert_value("攻撃・話す", "J, Pad South");
}

#[test]
fn a_fallen_hero_tries_again_from_the_last_save() {
    let mut play = begun();
    travel(play.world_mut(), Place::Lair, Some(Place::Depths));
    play.world_mut().res_mut::<Hero>().health = 2;
    play.ticks(200).tap(Button::Enter).press(Button::Up).ticks(60).release(Button::Up);
    play.until(5_000, |world| *page(world) == Page::Fallen).ticks(1).click("Try again").ticks(1);
    assert_eq!((place(play.world()), play.world().res::<Hero>().health), (Place::Village, 10));
}

#[test]
fn closing_the_window_offers_to_save_and_a_damaged_slot_spares_the_others() {
    let mut play = begun();
    play.world_mut().res_mut::<Hero>().coins = 77;
    play.request_close().ticks(1).click("Yes").ticks(1).input(InputEvent::Unsaved(0)).ticks(5);
    assert!(!play.has_quit() && matches!(page(play.world()), Page::Failed(_)));
    assert!(!play.request_close().ticks(1).has_quit() && play.click("Yes").ticks(2).has_quit());
    let mut next = play!(game().with_saves(play.saves().with("2", 1, &"rubbish")));
    next.click("Begin")
        .ticks(1)
        .assert_shows("This tale cannot be read")
        .click(Role::Button.named("Tale 1"))
        .ticks(1);
    assert_eq!(next.world().res::<Hero>().coins, 77);
}

#[test]
fn a_tale_that_is_saved_during_its_last_words_can_still_end() {
    let lantern = |world: &World| {
        let mut things = world.query::<(Entity, &Thing)>().into_iter();
        things.find(|(_, thing)| matches!(thing, Thing::Lantern)).unwrap().0
    };
    let mut play = begun();
    play.world_mut().res_mut::<Story>().chapter = Chapter::Lantern;
    for _ in 0..2 {
        let lantern = lantern(play.world());
        touch(play.world_mut(), lantern);
        assert!(matches!(page(play.ticks(1).world()), Page::Talk(it) if it.line == "elder-end"));
        play.world_mut().save_slot(1);
        play.ticks(1).world_mut().load_slot(1);
        play.ticks(2);
    }
}

#[test]
fn the_hero_follows_a_pointer_that_he_had_caught_up_with() {
    let mut play = begun();
    let hero = |play: &Play| {
        play.world().get::<Transform>(play.world().named("hero").unwrap()).unwrap().position
    };
    let point = |play: &mut Play, at| {
        let at = convert_point(play.world(), at, Space::World, Space::Screen).unwrap();
        play.pointer(at.x, at.y);
    };
    let start = hero(&play);
    point(&mut play, start);
    play.press(Button::MouseLeft).ticks(20);
    point(&mut play, start + vec2(32.0, 0.0));
    assert!(hero(play.ticks(40)).x > start.x + 20.0);
}

#[test]
fn the_collar_doubles_a_chest_and_a_potion_makes_room_in_a_full_bag() {
    let mut play = begun();
    let world = play.world_mut();
    let chest = world.spawn((Transform::IDENTITY, Thing::Chest(None, 30)));
    let hero = world.res_mut::<Hero>();
    (hero.coins, hero.bag[0]) = (0, Some(Item::Collar));
    while hero.has_room() {
        hero.take(Item::Potion);
    }
    hero.use_slot(hero.bag.len() - 1);
    assert!(hero.has_room());
    touch(world, chest);
    assert_eq!(world.res::<Hero>().coins, 60);
}

#[test]
fn twenty_thousand_ticks_of_random_keys_and_clicks_end_without_an_error() {
    use Button::*;
    let keys =
        [Left, Right, Up, Down, Space, Enter, Escape, Tab, I, Backspace, MouseLeft, WheelDown];
    let is_sane = |world: &World| world.res::<Hero>().health <= world.res::<Hero>().most_health;
    play!(game()).explore(keys).pointer().touches().runs(4).ticks(1_000).assert_always(is_sane);
    let mut play = begun();
    for place in [Place::Village, Place::Lair] {
        travel(play.world_mut(), place, (place == Place::Lair).then_some(Place::Depths));
        play.ticks(1).explore(keys).pointer().runs(4).ticks(2_000).assert_always(is_sane);
    }
}
