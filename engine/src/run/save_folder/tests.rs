use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tempfile::tempdir;

use super::SaveFolder;
use crate::prelude::*;
use crate::replay::{Replay, Session};
use crate::save::Keeper;

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Best(f32);

const FIVE: &str = r#"{"flipstage-save": 1, "version": 2, "data": 5}"#;

/// Plays as a window does, and gives the warnings.
fn run(folder: &Path, script: impl FnOnce(&mut Session)) -> Vec<String> {
    let mut game = Game::new("best", 8, 8).save(Save::<Best>::new("best").version(2));
    let warnings = Rc::new(RefCell::new(Vec::new()));
    let heard = Rc::clone(&warnings);
    let warn = move |warning: &str| heard.borrow_mut().push(warning.to_owned());
    let keeper = Keeper::open(SaveFolder(folder.into()), &mut game.saving, warn);
    let mut session = Session::new(game.start(0).unwrap(), Replay::default());
    session.keep_saves(keeper);
    script(&mut session);
    session.save();
    warnings.take()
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
        (FIVE.replace('1', "2"), "format version 2"),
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
        *best(session) = f32::NAN;
        wait(session, 90);
    });
    assert!(matches!(&warnings[..], [only] if only.contains("NaN")), "{warnings:?}");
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
