use flipstage::ErrorKind;
use flipstage::draw::Viewport;
use flipstage::replay::Replay;
use flipstage::save::Slots;
use flipstage_golden::play;

use super::*;

fn text() -> String {
    playing(game()).tap(Button::S).ticks(1).saves().file("1").unwrap().into()
}

#[test]
fn a_slot_has_its_summary_and_a_small_picture_without_the_hud() {
    let ground = Shape::rect(160.0, 160.0).fill(Color::GREEN);
    let menu = (Hud, Shape::rect(320.0, 160.0).fill(Color::RED));
    let mut play = playing(game().background(Color::BLUE).spawn(ground).spawn(menu));
    let next = reloaded(&mut play, game());
    let slots = next.world().res::<Slots>();
    assert!(slots.iter().map(|slot| slot.summary::<u32>()).eq([Some(&5), None, Some(&0)]));
    assert_eq!(slots.latest().unwrap().name(), "1");
    let picture = slots.get(1).unwrap().thumbnail().unwrap();
    assert_eq!((picture.width(), picture.height()), (96, 48));
    assert_eq!([23, 24].map(|x| picture.pixel(x, 9).unwrap()), [Color::BLUE, Color::GREEN]);
}

#[test]
fn a_bad_slot_is_reported_changes_nothing_and_is_in_recordings() {
    let text = text();
    for (bad, kind, cause) in [
        (text[..text.len() / 2].into(), ErrorKind::Invalid, "EOF"),
        (
            text.replace(r#""health":15"#, r#""health":"x""#),
            ErrorKind::Invalid,
            "\"hero\": `health`",
        ),
        (
            text.replacen(r#"{"components""#, r#"{"parent":["0",0],"components""#, 1),
            ErrorKind::Invalid,
            "parent",
        ),
        (text.replace(r#""z":0.0"#, r#""z":1e99"#), ErrorKind::Invalid, "not finite"),
        (text.replace(r#""version":1"#, r#""version":2"#), ErrorKind::Unsupported, "newer"),
        (text.replace("health", "mana"), ErrorKind::Unsupported, "`mana`"),
    ] {
        let saves = Saves::new().with_file("1", &bad).with_file("2", &text);
        let mut play = playing(game().with_saves(saves));
        let slots = play.world().res::<Slots>();
        assert_eq!(slots.get(1).unwrap().problem().map(|it| it.kind()), Some(kind), "{cause}");
        assert!(slots.get(2).unwrap().can_load());
        let recording = Replay::parse("it", &play.recording().to_string()).unwrap();
        let again = playing(game().with_saves(recording.saves().clone()));
        assert_eq!(again.world().state_hash(), play.world().state_hash());

        let hero = named(&play, "hero");
        play.world_mut().load_slot(1);
        assert!(play.ticks(1).world().is_alive(hero));
        let failures = &play.world().res::<Failures>().0;
        assert!(failures[0].contains(cause), "{failures:?}");

        let can_load = |play: &mut Play| {
            play.tap(Button::S).ticks(1).world().res::<Slots>().get(1).unwrap().can_load()
        };
        assert_eq!(can_load(&mut play), kind == ErrorKind::Invalid);
        play.world_mut().delete_slot(1);
        assert!(play.world().res::<Slots>().get(1).unwrap().is_empty());
        assert!(can_load(play.ticks(1)));
    }
}

#[test]
fn migrations_run_in_turn_and_what_is_new_starts_as_declared() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Keys(u32);
    let persist = (persist().component::<Health>("life").resource::<Keys>("keys").version(3))
        .upgrade_from(2, |old| _ = old.convert("life", |life: u32| life * 10))
        .upgrade_from(1, |old| _ = old.rename("health", "life").remove("locked"));
    let saves = Saves::new().with_file("1", &text());
    let mut play = playing(bare(persist).resource(Keys(1)).with_saves(saves));
    play.world_mut().insert_resource(Keys(9));
    play.tap(Button::L).ticks(2);
    assert_eq!(play.world().get(named(&play, "hero")), Some(&Health(151)));
    assert!(play.world().has::<Locked>(named(&play, "chest")));
    assert_eq!(play.world().res::<Keys>().0, 1);
}

#[test]
fn the_migration_of_a_mode_takes_each_during_along() {
    #[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    struct Level(bool);
    let load = |more: Persist, step: fn(&mut flipstage::save::Migration)| {
        let parts = more.prefab("kind", thing).component::<Locked>("locked").slots(1..=3);
        let parts = parts.component::<Health>("health").resource::<Gold>("gold").summary(gold);
        let game = bare(parts.version(2).upgrade_from(1, step)).mode(Level(false));
        let mut play = playing(game.with_saves(Saves::new().with_file("1", &text())));
        play.world_mut().load_slot(1);
        assert_eq!(play.ticks(1).world().res::<Failures>().0, [""; 0]);
        play.world().get::<During<Level>>(named(&play, "hero")).copied()
    };
    let during = load(Persist::new().mode::<Level>("level"), |old| {
        old.rename("scene", "level").convert("level", |it: Scene| Level(it == Scene::Playing));
    });
    assert_eq!(during, Some(During(Level(true))));
    assert_eq!(load(Persist::new(), |old| _ = old.remove("scene")), None);
}

#[test]
fn an_undo_leaves_the_slots_alone() {
    let pressed = |button| move |input: Res<Input>| input.just_pressed(button);
    let undo =
        (World::checkpoint.run_if(pressed(Button::C)), World::undo.run_if(pressed(Button::Z)));
    let mut play = playing(game().systems(undo));
    play.replay("0 tap C\n5 tap S\n9 tap Z").assert_replays();
    assert_eq!(play.world().res::<Slots>().get(1).unwrap().summary(), Some(&10_u32));
    assert_eq!(gold(play.world()), 6);
}

#[test]
fn mistakes_of_the_game_are_named() {
    let refusal = |more: Persist| game().persist(more).start(0).unwrap_err().to_string();
    assert!(refusal(Persist::new().slots(["A"])).contains("small ASCII"));
    assert!(refusal(Persist::new().slots([2])).contains("same name"));
    assert!(refusal(Persist::new().resource::<Health>("gold")).contains("`gold` names both"));
    assert!(refusal(Persist::new().component::<Health>("hp")).contains("persists already"));
    assert!(refusal(Persist::new().upgrade_from(1, |_| {})).contains("raise that"));
    let twice = game().persist(Persist::new().version(2)).persist(Persist::new().version(3));
    assert!(twice.start(0).unwrap_err().to_string().contains("not both 2 and 3"));
    assert!(game().persist(Persist::new().resource::<Health>("timer")).start(0).is_ok());
    let mut play = play!(game());
    play.world_mut().save_slot(4);
    assert!(play.until_error(1).to_string().contains("the game's slots are"));
}

#[test]
fn a_thumbnail_is_the_same_at_any_density_and_follows_a_split_screen() {
    let picture = |game: Game, cameras: Node| {
        let field = (Transform::xy(900.0, 0.0), Shape::rect(160.0, 160.0).fill(Color::GREEN));
        let play = playing(game.background(Color::BLUE).spawn(field).spawn(cameras));
        play.world().res::<Slots>().get(3).unwrap().thumbnail().unwrap().to_png()
    };
    let (far, half) = (Transform::xy(900.0, 0.0), Viewport::split(0.0..0.5, 0.0..1.0));
    let plain = picture(game(), scene![Camera::default(), far]);
    assert!(plain != picture(game(), scene![Camera::default()]));
    assert!(plain == picture(game().density(3), scene![Camera::default(), far]));
    assert!(
        plain == picture(game().density(2).pixelated(), scene![[Camera::default(), far], [half]])
    );
    assert!(plain == picture(game(), scene![[half, far], [Viewport::split(0.5..1.0, 0.0..1.0)]]));
}

/// A page finds the slots of an earlier upload by it.
#[test]
fn the_saving_crate_is_the_games_whatever_is_declared_first() {
    let persist = Persist::new().slots([1]).summary(gold).resource::<Gold>("gold");
    let setup = flipstage::__private::declare(Game::new("web", 8, 8).persist(persist), 0).unwrap();
    assert_eq!(setup.saving_crate(), env!("CARGO_CRATE_NAME"));
}

#[test]
fn a_gap_in_the_migrations_refuses_the_slot_and_keeps_it() {
    let persist = persist().component::<Health>("health").version(3).upgrade_from(1, |_| {});
    let play = play!(bare(persist).with_saves(Saves::new().with_file("1", &text())));
    let slot = play.world().res::<Slots>().get(1).unwrap();
    assert!(slot.problem().unwrap().to_string().contains("version 2") && !slot.can_save());
}
