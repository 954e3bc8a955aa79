//! What is written to the store, and what is read from it.

use std::{env, fs, thread};

use flipstage::draw::Frame;
use flipstage::prelude::*;
use flipstage_golden::play;
use flipstage_raster::Compression;

use super::trial::{Trial, load};

/// A square of 4 by 4 in the middle of 16 by 8 pixels.
fn square(red: u8) -> Game {
    let shape = Shape::rect(4.0, 4.0).fill(Color::rgb(red, 20, 30));
    Game::new("square", 16, 8).spawn((Name::new("square"), shape))
}

fn one_golden(level: u8) {
    play!(square(level)).golden("still");
}

#[test]
fn one_colour_level_fails_with_actual_and_diff_images() {
    let Some(trial) = Trial::of(one_golden) else { return };
    trial.update(200).passes();
    let verdict = trial.check(201).fails_with(&[
        "16 of 128 pixels differ, within (6, 2) to (9, 5)",
        "was #c8141e and is #c9141e",
        "FLIPSTAGE_UPDATE=1",
        file!(),
    ]);
    let (actual, diff) = (verdict.path("actual:"), verdict.path("diff:"));
    assert_eq!(actual, trial.result("still.actual.png"));
    assert_eq!(load(&actual).0.pixel(8, 4), Color::rgb(201, 20, 30));
    let marks = load(&diff).0;
    for (x, y) in (0..16).flat_map(|x| (0..8).map(move |y| (x, y))) {
        let is_square = (6..10).contains(&x) && (2..6).contains(&y);
        assert_eq!(marks.pixel(x, y) == Color::MAGENTA, is_square);
    }
    assert_eq!(load(&trial.golden("still")).0.pixel(8, 4), Color::rgb(200, 20, 30));

    trial.check(200).passes();
    assert!(!actual.exists() && !diff.exists());
}

#[test]
fn a_missing_golden_fails_and_only_an_update_stores_it() {
    let Some(trial) = Trial::of(one_golden) else { return };
    let verdict = trial.check(200).fails_with(&["there is no golden yet"]);
    assert_eq!(verdict.path("golden:"), trial.golden("still"));
    trial.run(200, "0", &[]).fails_with(&["there is no golden yet"]);
    assert!(trial.files().is_empty());

    trial.update(200).passes();
    assert_eq!(trial.files(), [trial.golden("still")]);
    assert!(load(&trial.golden("still")).1.unwrap().contains("\"square\""));
    // The way that cargo-nextest runs a test, and the way that has only one thread.
    trial.run(200, "", &["--nocapture"]).passes();
    trial.run(200, "", &["--test-threads=1"]).passes();
}

#[test]
fn every_mismatch_is_reported_even_beside_another_failure() {
    let Some(trial) = Trial::of(|level| {
        let (mut play, mut other) = (play!(square(level)), play!(square(level)));
        play.golden("first").ticks(2).golden("second");
        other.golden("third");
        assert_ne!(level, 0, "an ordinary assertion");
    }) else {
        return;
    };
    let all = ["2 goldens failed", "\"first\" after 0", "\"second\" after 2", "\"third\""];
    trial.check(200).fails_with(&all);
    trial.check(0).fails_with(&all).fails_with(&["an ordinary assertion", "1 failed"]);
}

#[test]
fn an_update_replaces_only_what_differs_and_never_writes_in_place() {
    let Some(trial) = Trial::of(|level| {
        play!(square(level)).golden("changed");
        play!(square(9)).golden("same");
    }) else {
        return;
    };
    trial.update(200).passes();
    let recompressed = load(&trial.golden("same")).0.to_png_with(Compression::Fast, None);
    assert_ne!(fs::read(trial.golden("same")).unwrap(), recompressed);
    fs::write(trial.golden("same"), &recompressed).unwrap();
    trial.check(200).passes();
    // A second name for the old file shows whether its bytes were touched.
    fs::hard_link(trial.golden("changed"), trial.golden("old")).unwrap();

    trial.update(100).passes();
    assert_eq!(fs::read(trial.golden("same")).unwrap(), recompressed);
    assert_eq!(load(&trial.golden("changed")).0.pixel(8, 4), Color::rgb(100, 20, 30));
    assert_eq!(load(&trial.golden("old")).0.pixel(8, 4), Color::rgb(200, 20, 30));
    assert_eq!(trial.files(), ["changed", "old", "same"].map(|name| trial.golden(name)));
}

#[test]
fn a_golden_that_is_no_picture_of_the_frame_says_why() {
    let Some(trial) = Trial::of(one_golden) else { return };
    trial.update(200).passes();
    let whole = fs::read(trial.golden("still")).unwrap();
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 123\n";
    let small = Frame::from_pixels(3, 2, vec![0xff00_0000; 6]).unwrap().to_png();
    for (bytes, phrase) in [
        (&pointer[..], "Git LFS pointer"),
        (&whole[..whole.len() / 2], "not a valid PNG"),
        (&small, "16 by 8 pixels, but the golden is 3 by 2"),
    ] {
        fs::write(trial.golden("still"), bytes).unwrap();
        trial.check(200).fails_with(&[phrase]);
    }
}

#[test]
fn names_cannot_leave_the_store_or_collide() {
    let Some(trial) = Trial::of(|level| {
        let mut play = play!(square(level));
        let rooted = format!("{}/rooted", env::var("CARGO_MANIFEST_DIR").unwrap());
        for name in ["../up", "..", "", "a/b", "a\\b", "c:d", "nul", "a\0", "end.", &rooted] {
            play.golden(name);
        }
        play.golden("x".repeat(300)).golden("level 1.5").golden("LEVEL 1.5");
    }) else {
        return;
    };
    trial.update(200).fails_with(&["12 goldens failed", "no name for a golden", "letter case"]);
    assert_eq!(trial.files(), [trial.golden("level 1.5")]);
}

#[test]
fn threads_of_one_test_share_its_folder() {
    let Some(trial) = Trial::of(|level| {
        thread::scope(|scope| {
            for index in 0..8 {
                scope.spawn(move || _ = play!(square(level + index)).golden(index.to_string()));
            }
        });
    }) else {
        return;
    };
    trial.update(100).passes();
    trial.check(100).passes();
    assert_eq!(trial.files().len(), 8);
    assert_eq!(load(&trial.golden("7")).0.pixel(8, 4), Color::rgb(107, 20, 30));
    trial.check(101).fails_with(&["pixels differ"]);
}

#[test]
fn a_golden_is_not_stored_beside_one_of_another_letter_case() {
    let Some(trial) = Trial::of(|level| {
        play!(square(9)).golden(if level == 0 { "still" } else { "Still" });
    }) else {
        return;
    };
    trial.update(0).passes();
    // Where the file system ignores case, they are one file, which matches.
    if !trial.golden("Still").exists() {
        trial.update(1).fails_with(&["still.png` only in letter case"]);
    }
    assert_eq!(trial.files(), [trial.golden("still")]);
}
