use std::fs;
use std::path::Path;
use std::sync::mpsc::channel;

use flipstage::prelude::*;
use flipstage_core::host::Keeper;
use flipstage_core::replay::Replay;
use serde::{Deserialize, Serialize};
use tempfile::tempdir;

use super::SaveFolder;
use crate::session::Session;

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Best(#[serde(deserialize_with = "not_negative")] f32);

fn not_negative<'de, D: serde::Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(from)?;
    if number < 0.0 { Err(serde::de::Error::custom("it is negative")) } else { Ok(number) }
}

const FIVE: &str = r#"{"flipstage-save": 1, "version": 2, "data": 5}"#;

fn run(folder: &Path, script: impl FnOnce(&mut Session)) -> Vec<String> {
    run_in(SaveFolder { path: folder.into(), first: None }, script)
}

/// Plays as a window does, and gives the warnings.
fn run_in(folder: SaveFolder, script: impl FnOnce(&mut Session)) -> Vec<String> {
    let game = Game::new("best", 8, 8).save(Save::<Best>::new("best").version(2));
    let mut setup = flipstage::__private::declare(game, 0).unwrap();
    let (heard, warnings) = channel();
    let keeper = Keeper::open(folder, &mut setup, move |it| _ = heard.send(it.to_owned()));
    let mut session = Session::new(setup.start().unwrap(), Replay::default());
    session.keep_saves(keeper);
    script(&mut session);
    session.save();
    warnings.try_iter().collect()
}

fn best(session: &mut Session) -> &mut f32 {
    &mut session.stage().world_mut().res_mut::<Best>().0
}

fn wait(session: &mut Session, ticks: u32) {
    (0..ticks).for_each(|_| session.tick(&[]).unwrap());
}

fn stored(folder: &Path) -> f32 {
    let text = fs::read_to_string(folder.join("best.json")).unwrap();
    Saves::new().with_file("best", &text).get("best").unwrap()
}

#[test]
fn a_change_is_written_within_half_a_second_or_at_the_end_and_nothing_else_is() {
    let home = tempdir().unwrap();
    let folder = home.path().join("share/best");
    let warnings = run(&folder, |session| {
        wait(session, 60);
        *best(session) = 3.0;
        wait(session, 29);
        assert!(!folder.exists());
        wait(session, 1);
        assert_eq!(stored(&folder), 3.0);
        fs::remove_file(folder.join("best.json")).unwrap();
        wait(session, 60);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        *best(session) = 4.0;
    });
    assert_eq!(warnings, [""; 0]);
    run(&folder, |session| assert_eq!(*best(session), 4.0));
}

#[test]
fn the_report_of_a_failed_start_has_the_seed_and_the_saves() {
    let fussy = |best: Res<Best>| match best.0 {
        5.0 => Err(flipstage::Error::invalid("a bug")),
        _ => Ok(()),
    };
    let game = Game::new("best", 8, 8).save(Save::<Best>::new("best").version(2));
    let mut setup = flipstage::__private::declare(game.systems_in(Startup, fussy), 77).unwrap();
    crate::crash::start(setup.clone()).unwrap();
    assert!(crate::crash::replay(None).is_none());
    setup.give_saves(Saves::new().with_file("best", FIVE));
    crate::crash::start(setup).unwrap_err();
    let replay = Replay::parse("crash", &crate::crash::replay(None).unwrap().to_string()).unwrap();
    assert_eq!((replay.seed(), replay.ticks()), (Some(77), 1));
    assert_eq!(replay.saves().get::<f32>("best").unwrap(), 5.0);
}

#[test]
fn a_save_that_nothing_writes_to_is_not_cloned() {
    thread_local!(static CLONES: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    #[derive(Component, Default, Serialize, Deserialize)]
    struct Atlas(u32);
    impl Clone for Atlas {
        fn clone(&self) -> Self {
            CLONES.set(CLONES.get() + 1);
            Self(self.0)
        }
    }
    let explore = |mut atlas: ResMut<Atlas>, time: Res<Time>| {
        if time.ticks() == 100 {
            atlas.0 = 7;
        }
    };
    let game = Game::new("atlas", 8, 8).save(Save::<Atlas>::new("best")).systems(explore);
    let (home, mut setup) = (tempdir().unwrap(), flipstage::__private::declare(game, 0).unwrap());
    let folder = SaveFolder { path: home.path().into(), first: None };
    let keeper = Keeper::open(folder, &mut setup, |it| panic!("{it}"));
    let mut session = Session::new(setup.start().unwrap(), Replay::default());
    session.keep_saves(keeper);
    wait(&mut session, 2);
    CLONES.set(0);
    wait(&mut session, 200);
    assert_eq!((CLONES.get(), stored(home.path())), (1, 7.0));
}

#[test]
fn a_tick_that_fails_halfway_leaves_what_the_one_before_had() {
    let home = tempdir().unwrap();
    run(home.path(), |session| {
        *best(session) = 5.0;
        wait(session, 1);
        session.stage().world_mut().add_systems(Update, |mut best: ResMut<Best>| {
            best.0 = 0.0;
            Err::<(), _>(flipstage::Error::invalid("a bug"))
        });
        session.tick(&[]).unwrap_err();
    });
    assert_eq!(stored(home.path()), 5.0);
}

#[test]
#[cfg(tools)]
fn ticks_that_are_played_again_write_nothing_even_once_they_have_caught_up() {
    let home = tempdir().unwrap();
    run(home.path(), |session| *best(session) = 5.0);
    run(home.path(), |session| {
        session.set_future(Replay::parse("earlier", "99 end").unwrap());
        *best(session) = 1.0;
        wait(session, 100);
        assert!(!session.is_replaying());
    });
    assert_eq!(stored(home.path()), 5.0);
}

#[test]
fn a_save_reads_the_same_however_an_editor_saved_it_and_is_not_rewritten() {
    let wide = format!("\u{feff}{FIVE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = format!("\u{feff}{}\r\n", FIVE.replace(' ', "\r\n\t")).into_bytes();
    for bytes in [FIVE.into(), marked, wide] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("best.json"), &bytes).unwrap();
        assert_eq!(run(folder.path(), |session| assert_eq!(*best(session), 5.0)), [""; 0]);
        assert_eq!(fs::read(folder.path().join("best.json")).unwrap(), bytes);
    }
}

#[test]
fn each_damaged_save_is_named_once_and_kept() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("best.json");
    let mut damaged: Vec<Vec<u8>> =
        (0..FIVE.len()).step_by(9).map(|end| FIVE[..end].into()).collect();
    damaged.extend([vec![0; 40], vec![0xc3, 0x28], FIVE.replace('5', "[]").into()]);
    for (number, bytes) in (1..).zip(&damaged) {
        fs::write(&file, bytes).unwrap();
        let warnings = run(folder.path(), |session| {
            wait(session, 60);
            assert_eq!((*best(session), &fs::read(&file).unwrap()), (0.0, bytes));
            *best(session) = 1.0;
            wait(session, 60);
            *best(session) = 2.0;
        });
        let [warning] = &warnings[..] else { panic!("{warnings:?}") };
        assert!(warning.contains(file.to_str().unwrap()), "{warning}");
        assert!(warning.contains(&format!("`best.json.damaged-{number}`")), "{warning}");
        assert_eq!(stored(folder.path()), 2.0);
    }
    for (number, bytes) in (1..).zip(&damaged) {
        let kept = fs::read(folder.path().join(format!("best.json.damaged-{number}")));
        assert_eq!(&kept.unwrap(), bytes);
    }
}

#[test]
fn a_save_of_another_version_is_named_once_and_left_alone() {
    for (text, cause) in [
        (FIVE.replace('2', "3"), "newer"),
        (FIVE.replace('2', "1"), "no `migrate`"),
        (FIVE.replace('1', "3"), "format version 3"),
    ] {
        let folder = tempdir().unwrap();
        let file = folder.path().join("best.json");
        fs::write(&file, &text).unwrap();
        let warnings = run(folder.path(), |session| *best(session) = 9.0);
        assert!(matches!(&warnings[..], [only] if only.contains(cause)), "{warnings:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_value_that_would_not_load_again_leaves_the_last_good_one() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("best.json"), FIVE).unwrap();
    let warnings = run(folder.path(), |session| {
        *best(session) = -1.0;
        wait(session, 90);
    });
    assert!(matches!(&warnings[..], [only] if only.contains("negative")), "{warnings:?}");
    assert_eq!(stored(folder.path()), 5.0);
}

#[test]
fn a_write_that_fails_is_named_once_and_tried_again() {
    let home = tempdir().unwrap();
    let folder = home.path().join("best");
    let warnings = run(&folder, |session| {
        fs::write(&folder, "a file in the folder's place").unwrap();
        *best(session) = 1.0;
        wait(session, 90);
        fs::remove_file(&folder).unwrap();
    });
    assert!(matches!(&warnings[..], [only] if only.contains("cannot write")), "{warnings:?}");
    assert_eq!(stored(&folder), 1.0);
}

#[test]
fn games_with_similar_names_keep_apart_and_each_finds_the_save_of_the_first_release() {
    let (home, long) = (tempdir().unwrap(), "x".repeat(50));
    let names = ["a b", "a-b", "a?b", "Caves", "caves", &long, &format!("{long}2")];
    for first in ["a-b", "Caves", "caves", &long] {
        fs::create_dir_all(home.path().join(first)).unwrap();
        fs::write(home.path().join(first).join("best.json"), FIVE).unwrap();
    }
    let folder = |name| SaveFolder::within(home.path(), name);
    for (name, own) in names.into_iter().zip(10_u8..) {
        run_in(folder(name), |session| {
            assert_eq!(std::mem::replace(best(session), own.into()), 5.0)
        });
    }
    for (name, own) in names.into_iter().zip(10_u8..) {
        run_in(folder(name), |session| assert_eq!(*best(session), f32::from(own)));
    }
    assert_eq!([stored(&home.path().join("a-b")), stored(&home.path().join("caves"))], [5.0, 14.0]);
    // The name of a folder is a part of the format.
    assert!(folder("a b").path.ends_with("a-b-25fb27a2"), "{:?}", folder("a b").path);
}

#[test]
fn what_another_run_saved_meanwhile_is_kept() {
    let folder = tempdir().unwrap();
    let warnings = run(folder.path(), |first| {
        for value in [1.0, 2.0] {
            run(folder.path(), |second| *best(second) = value);
            *best(first) = 10.0 * value;
            wait(first, 30);
        }
        *best(first) = 30.0;
    });
    assert!(matches!(&warnings[..], [only] if only.contains("best.json.other-1")), "{warnings:?}");
    assert_eq!(stored(folder.path()), 30.0);
    fs::rename(folder.path().join("best.json.other-1"), folder.path().join("best.json")).unwrap();
    assert_eq!(stored(folder.path()), 2.0);
}

#[test]
fn a_game_whose_time_keeps_going_back_is_saved_all_the_same() {
    let folder = tempdir().unwrap();
    run(folder.path(), |session| {
        session.stage().world_mut().add_systems(Update, World::retry).checkpoint();
        *best(session) = 3.0;
        wait(session, 30);
        assert_eq!(stored(folder.path()), 3.0);
    });
}

#[test]
fn a_write_removes_the_drafts_of_dead_processes_and_no_other() {
    let folder = tempdir().unwrap();
    let living = flipstage_core::files::Draft::create(&folder.path().join("other.png")).unwrap();
    fs::write(folder.path().join(".flipstage-1-0.tmp"), "half a sa").unwrap();
    run(folder.path(), |session| *best(session) = 1.0);
    living.commit().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

/// Plays a game with two slots as a window does, and gives the warnings.
fn run_slots(folder: &Path, script: impl FnOnce(&mut Session)) -> Vec<String> {
    let persist = flipstage::save::Persist::new().slots(1..=2).resource::<Best>("best");
    let game = Game::new("slots", 8, 8).persist(persist).resource(Best(0.0));
    let mut setup = flipstage::__private::declare(game, 0).unwrap();
    assert!(setup.wants_storage());
    let (heard, warnings) = channel();
    let folder = SaveFolder { path: folder.into(), first: None };
    let keeper = Keeper::open(folder, &mut setup, move |it| _ = heard.send(it.to_owned()));
    let mut session = Session::new(setup.start().unwrap(), Replay::default());
    session.keep_saves(keeper);
    script(&mut session);
    session.save();
    warnings.try_iter().collect()
}

#[test]
fn a_slot_is_written_once_for_each_order_and_a_damaged_one_is_put_aside_first() {
    use flipstage::save::{Slots, UseSlots};

    let home = tempdir().unwrap();
    let file = |name: &str| home.path().join(name);
    fs::write(file("2.json"), b"\xff{").unwrap();
    let warnings = run_slots(home.path(), |session| {
        assert!(session.world().res::<Slots>().get(2).unwrap().problem().is_some());
        *best(session) = 3.0;
        session.stage().world_mut().save_slot(1);
        wait(session, 30);
        fs::rename(file("1.json"), file("aside")).unwrap();
        wait(session, 60);
    });
    assert_eq!(warnings.len(), 1);
    assert!(!file("1.json").exists());
    assert_eq!(fs::read(file("2.json")).unwrap(), b"\xff{");
    fs::rename(file("aside"), file("1.json")).unwrap();
    run_slots(home.path(), |session| {
        session.stage().world_mut().load_slot(1);
        wait(session, 1);
        assert_eq!(*best(session), 3.0);
        session.stage().world_mut().save_slot(2);
        session.stage().world_mut().delete_slot(1);
    });
    assert_eq!(fs::read(file("2.json.damaged-1")).unwrap(), b"\xff{");
    let warnings = run_slots(home.path(), |session| {
        let slots = session.world().res::<Slots>();
        assert!(slots.get(1).unwrap().is_empty() && slots.get(2).unwrap().can_load());
    });
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_game_hears_once_of_each_slot_that_the_disk_refuses_and_the_write_is_tried_again() {
    use flipstage::save::{SlotFailed, UseSlots};

    let home = tempdir().unwrap();
    let warnings = run_slots(home.path(), |session| {
        session.stage().world_mut().observe(|on: On<SlotFailed>, mut best: ResMut<Best>| {
            assert!(on.slot == "2" && on.error.kind() == flipstage::ErrorKind::Io, "{}", on.error);
            assert!(on.error.to_string().contains("storage is full"));
            best.0 += 1.0;
        });
        let play = |session: &mut Session, ticks| {
            for _ in 0..ticks {
                let input = session.news();
                session.tick(&input).unwrap();
            }
        };
        session.keep_log();
        fs::create_dir(home.path().join("2.json")).unwrap();
        for count in [1.0, 2.0] {
            (1..=2).for_each(|slot| session.stage().world_mut().save_slot(slot));
            play(session, 2);
            assert_eq!(*best(session), count);
            play(session, 60);
            assert_eq!(*best(session), count);
        }
        let log = Replay::parse("log", &session.log().unwrap().to_string()).unwrap();
        assert_eq!(log.input(1), [InputEvent::Unsaved(1)]);
        fs::remove_dir(home.path().join("2.json")).unwrap();
        play(session, 30);
        assert!(home.path().join("2.json").is_file());
    });
    assert_eq!(warnings.len(), 1);
}
