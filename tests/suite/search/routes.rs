//! Stored routes, what a failure leaves, and long searches.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, fs};

use flipstage::asset::Asset;
use flipstage::draw::{Frame, Image};
use flipstage::replay::Replay;
use flipstage_golden::play;

use super::maze::{KEYS, PLAN, cell, drawn, game, is_on};
use crate::golden::trial::Trial;

#[test]
fn a_route_is_pending_then_costs_one_playthrough_and_is_mended_where_it_breaks() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let Some(trial) = Trial::of(|level| {
        let detour = PLAN.replace("#*                #", "#                *#");
        let counted = || _ = TICKS.fetch_add(1, Ordering::Relaxed);
        let mut play = play!(game(if level == 1 { &detour } else { PLAN }).systems(counted));
        play.ticks(if level == 2 { 12 } else { 8 });
        play.explore(KEYS).cells(cell).assert_reaches(is_on(b'*'));
        assert!(is_on(b'*')(play.world()));
        let (played, kept) = (TICKS.load(Ordering::Relaxed), play.recording().ticks());
        play.assert_replays();
        assert!(level != 3 || played == kept, "{played} ticks were played for {kept}");
    }) else {
        return;
    };
    let (file, pending) = (
        trial.golden("route").with_extension("replay"),
        trial.result("route.replay.actual.replay"),
    );
    trial.check(0).passes_with(&["has a new route"]);
    assert!(trial.files().is_empty());
    let offered = fs::read(&pending).unwrap();
    trial.check(3).fails_with(&["ticks were played"]);
    trial.update(0).passes();
    assert_eq!(fs::read(&file).unwrap(), offered);
    assert!(is_on(b'*')(play!(game(PLAN), replay = &file).world()));

    // As an editor on Windows may save it.
    let text = format!("\u{feff}{}", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
    fs::write(&file, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    trial.check(3).passes();
    assert!(!pending.exists());
    trial.check(2).passes_with(&["the same route after another script"]);

    trial.check(1).passes_with(&["a route that is mended from tick"]);
    let [old, new] = [&file, &pending].map(|it| Replay::load(it).unwrap());
    assert!((0..old.ticks() * 3 / 4).all(|tick| old.input(tick) == new.input(tick)));

    fs::write(&file, "<<<<<<< HEAD\n").unwrap();
    trial.check(0).fails_with(&["route.replay:1", "Delete the file"]);
}

#[test]
fn a_situation_off_the_way_gets_a_route_of_its_own() {
    let Some(trial) = Trial::of(|level| {
        let mut play = play!(game(PLAN));
        play.always(move |world| level != 2 || !is_on(b'$')(world));
        let search = play.explore(KEYS).cells(cell).budget(if level == 0 { 100_000 } else { 1 });
        let search =
            search.sometimes("the door", is_on(b'D')).sometimes("../a secret?", is_on(b'$'));
        search.named("out").assert_reaches(is_on(b'*'));
    }) else {
        return;
    };
    trial.update(0).passes();
    let names = trial.files().into_iter().map(|it| it.file_name().unwrap().to_owned());
    assert_eq!(Vec::from_iter(names), ["out----a-secret-.replay", "out.replay"]);
    trial.check(1).passes();
    trial.check(2).fails_with(&["the invariant is false"]);
}

#[test]
fn a_stored_route_heeds_stop_if_and_keeps_its_name_after_a_search_for_bugs() {
    let Some(trial) = Trial::of(|level| {
        let mut play = play!(game(PLAN));
        if level == 1 {
            play.explore(KEYS).cells(cell).budget(1).assert_always(|_| true);
        }
        let search = play.explore(KEYS).cells(cell).budget(if level == 0 { 100_000 } else { 1 });
        search.stop_if(|it| level == 2 && is_on(b'D')(it)).assert_reaches(is_on(b'*'));
    }) else {
        return;
    };
    trial.update(0).passes();
    trial.check(1).passes();
    trial.check(2).fails_with(&["the goal was not reached"]);
}

#[test]
fn a_miss_leaves_a_heat_map_a_movie_and_its_replay() {
    let Some(trial) = Trial::of(|_| {
        let mut play = play!(drawn(&PLAN.replace('k', " ")));
        play.explore(KEYS).cells(cell).budget(30_000).assert_reaches(is_on(b'*'));
    }) else {
        return;
    };
    let verdict =
        trial.check(0).fails_with(&["the goal was not reached in 30000 ticks", "in the cell"]);
    let map = Frame::from_png("map", &fs::read(verdict.path("heat map:")).unwrap()).unwrap();
    // The hero's tiles span 128 by 48, and the map has half a screen around them.
    let pixel = |x: u32, y: u32| {
        map.pixel((80 + (x - 1) * 8) * 1_200 / 288, (48 + (y - 1) * 8) * 1_200 / 288)
    };
    assert_eq!((map.width(), map.height()), (1_200, 600));
    assert!(
        pixel(3, 2) == pixel(3, 7) && pixel(3, 1) != pixel(3, 2) && pixel(3, 1) != pixel(17, 1)
    );
    assert!(fs::read(verdict.path("movie:")).unwrap().windows(4).any(|it| it == b"acTL"));
    let end = cell(play!(game(PLAN), replay = trial.result("run.replay")).world()).0;
    assert!(end.x > 14, "{end}");
}

#[test]
fn a_long_search_that_is_stopped_goes_on_as_if_it_was_not() {
    let Some(trial) = Trial::of(|_| {
        play!(game(PLAN)).explore(KEYS).budget(1).assert_always(|world| !is_on(b'*')(world));
    }) else {
        return;
    };
    let search =
        |trial: &Trial, request: &str| trial.run_with(0, &[("FLIPSTAGE_EXPLORE", request)], &[]);
    let shortest = |output: String| {
        output.split("the search broke").nth(1).unwrap().split("\n\n").next().unwrap().to_owned()
    };
    trial.check(0).passes();
    let straight =
        shortest(search(&trial, "900000 1").fails_with(&["the invariant is false"]).output);
    search(&trial, "2000 1").passes_with(&[" cells"]);
    let resumed = search(&trial, "900000 1").fails_with(&["going on after"]);
    assert_eq!(shortest(resumed.output), straight);
    assert_ne!(shortest(search(&trial, "900000 2").output), straight);
}

#[test]
fn a_long_search_starts_again_after_an_edit_of_a_file_that_is_loaded_on_the_way() {
    let Some(trial) = Trial::of(|_| {
        let file = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("sign.png");
        let load = move || _ = Image::load(&file).unwrap();
        play!(game(PLAN).systems(load)).explore(KEYS).budget(1).assert_always(|_| true);
    }) else {
        return;
    };
    let search = || trial.run_with(0, &[("FLIPSTAGE_EXPLORE", "200 1")], &[]);
    for (width, first) in [(1, " cells"), (40, "the search starts again")] {
        let sign = Frame::from_pixels(width, 1, vec![0xff00_0000; width as usize]).unwrap();
        fs::write(trial.home.path().join("sign.png"), sign.to_png()).unwrap();
        for phrase in [first, "going on after", "going on after"] {
            search().passes_with(&[phrase]);
        }
    }
}
