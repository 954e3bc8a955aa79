//! Saved data, as tests and replays give and take it.

mod values;

use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage_golden::play;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    best: f32,
}

/// What start-up saw.
#[derive(Component, Clone)]
struct Greeting(String);

system!(
    fn greet(progress: Res<Progress>, mut commands: Commands) {
        commands.insert_resource(Greeting(progress.name.clone()));
    }

    fn improve(input: Res<Input>, mut progress: ResMut<Progress>) {
        progress.best += f32::from(input.just_pressed(Button::Space));
    }
);

fn game() -> Game {
    let from_name = |name: String| Progress { name, best: 0.0 };
    let save = Save::new("progress").version(3).migrate(1, from_name);
    Game::new("saver", 8, 8).systems_in(Startup, greet).systems(improve).save(save)
}

fn saves(name: &str, best: f32) -> Saves {
    Saves::new().with("progress", 3, &Progress { name: name.into(), best })
}

#[test]
fn what_one_run_changes_is_there_when_the_next_starts() {
    let mut first = play!(game());
    assert_eq!(first.ticks(5).saves().file("progress"), None);
    first.tap(Button::Space).ticks(1);
    let mut second = play!(game().with_saves(first.saves()));
    let saved: Progress = second.tap(Button::Space).ticks(1).saves().get("progress").unwrap();
    assert_eq!(saved.best, 2.0);
    second.assert_replays();
}

#[test]
fn a_resource_of_the_games_own_does_not_wipe_the_save() {
    let own = || game().resource(Progress { name: "Nobody".into(), best: 0.0 });
    assert_eq!(play!(own()).world().res::<Greeting>().0, "Nobody");
    assert_eq!(play!(own().with_saves(saves("Ann", 1.0))).world().res::<Greeting>().0, "Ann");
}

#[test]
fn an_old_save_is_migrated_and_stays_as_it_is_until_the_value_changes() {
    let old = Saves::new().with("progress", 1, &"Ann");
    let mut play = play!(game().with_saves(old.clone()));
    assert_eq!(play.world().res::<Greeting>().0, "Ann");
    assert_eq!(play.ticks(1).saves().file("progress"), old.file("progress"));
    let new = play.tap(Button::Space).ticks(1).saves();
    assert_eq!(new.file("progress"), saves("Ann", 1.0).file("progress"));
}

#[test]
fn a_recording_brings_any_save_with_it_bit_for_bit() {
    let (mut rng, folder) = (Rng::new(4), tempfile::tempdir().unwrap());
    let letters: Vec<char> = "a #\"\\\n\r\t\u{a0}\u{2028}\u{feff}é}".chars().collect();
    for _ in 0..40 {
        let name: String = (0..rng.range(0..12)).map(|_| *rng.pick(&letters).unwrap()).collect();
        let best = f32::from_bits(rng.range(0..f32::INFINITY.to_bits()));
        let mut first = play!(game().with_saves(saves(&name, best)));
        let path = folder.path().join("run.replay");
        std::fs::write(&path, first.ticks(2).recording().to_string()).unwrap();
        let mut again = play!(game(), replay = &path);
        assert_eq!(again.world().res::<Progress>(), &Progress { name, best });
        assert_eq!(again.assert_replays().world().state_hash(), first.world().state_hash());
    }
}

#[test]
fn a_replays_save_line_is_checked() {
    let json = r##"{"flipstage-save": 1, "version": 1, "data": "#1  fan"}"##;
    let replay = Replay::parse("r", &format!("  SAVE\tprogress {json} # a note")).unwrap();
    assert_eq!(replay.saves().get::<String>("progress").unwrap(), "#1  fan");
    let error = replay.check_game(&game().start(0).unwrap()).unwrap_err().to_string();
    assert!(error.contains("saved data that the game was not started with"), "{error}");
    for text in ["save", "save a", "save a {", "save ../a {}", "save a {} {}", "save a 1\nsave a 1"]
    {
        assert!(Replay::parse("r", text).unwrap_err().to_string().starts_with("r:"), "{text}");
    }
}

#[test]
fn a_given_save_that_cannot_be_loaded_fails_the_start_with_the_cause() {
    let file = |text| Saves::new().with_file("progress", text);
    for (saves, cause) in [
        (Saves::new().with("progress", 4, &()), "newer than this game's 3"),
        (Saves::new().with("progress", 2, &()), "no `migrate`"),
        (Saves::new().with("progress", 3, &5), "expected struct Progress at line 4"),
        (Saves::new().with("progres", 3, &()), r#"declares only ["progress"]"#),
        (file(r#"{"flipstage-save": 3}"#), "format version 3"),
        (file(""), "EOF"),
    ] {
        let error = game().with_saves(saves).start(0).err().unwrap().to_string();
        assert!(
            error.starts_with("cannot load the save `progres") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_mistake_in_the_declaration_fails_the_start() {
    let ahead = Save::new("other").migrate(1, |()| Progress::default());
    for (save, cause) in [
        (Save::new("../up"), "its name must be"),
        (Save::new("progress"), "the same name"),
        (Save::new("other"), "the same resource"),
        (ahead, "raise that with `version`"),
    ] {
        let error = game().save(save).start(0).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The test runs itself again, with a folder for data that it can look into.
#[test]
#[cfg(target_os = "linux")]
fn tests_headless_runs_and_replays_touch_no_real_save() {
    use std::process::{Command, ExitCode};
    use std::{env, fs, thread};

    use flipstage::run::Options;

    if env::var_os("IS_THE_INNER_RUN").is_some() {
        let game = || {
            let is_fresh = |progress: Res<Progress>| assert_eq!(progress.name, "");
            game().systems(is_fresh).demo("3 tap Space\n99 end")
        };
        play!(game()).tap(Button::Space).ticks(99);
        for options in [Options::new().ticks(99), Options::new().demo()] {
            assert_eq!(game().run_with(options.headless()), ExitCode::SUCCESS);
        }
        return;
    }
    let (home, real) = (tempfile::tempdir().unwrap(), saves("Ann", 7.0));
    let file = home.path().join("saver/progress.json");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, real.file("progress").unwrap()).unwrap();
    let mut inner = Command::new(env::current_exe().unwrap());
    inner.args(["--exact", thread::current().name().unwrap()]);
    let output = inner.env("IS_THE_INNER_RUN", "1").env("XDG_DATA_HOME", home.path()).output();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(report.contains("1 passed"), "{report}");
    assert_eq!(fs::read_to_string(file).ok().as_deref(), real.file("progress"));
}

#[test]
fn the_data_of_a_later_format_is_not_taken_for_this_one() {
    let file = |format: u32| format!(r#"{{"flipstage-save": {format}, "version": 1, "data": 5}}"#);
    let saves = Saves::new().with_file("now", &file(1)).with_file("later", &file(3));
    assert_eq!(saves.get::<u32>("now").unwrap(), 5);
    assert!(saves.get::<u32>("later").unwrap_err().to_string().contains("format version 3"));
}
