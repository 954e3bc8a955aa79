//! `accept` and `review` store only what the current code draws.

use std::fs;

use crate::project::Project;

const RERUN: &str = "again, to see that the current code draws the same";

#[test]
fn the_frames_of_a_reverted_experiment_are_not_stored() {
    let project = Project::accepted(&[("walks", "a=1")]);
    project.write_tests(&[("walks", "a=2")]);
    project.cargo("test").exits(101, "pixels differ");
    project.write_tests(&[("walks", "a=1")]);
    project.run("report").exits(0, "Files have changed since");
    project.run("accept").exits(1, "stale game::walks/a: the current code does not draw this");
    project.answer("review", "a\n").exits(1, "0 accepted");

    // Nor is a frame that nobody has seen, or one of code that does not build.
    project.write_tests(&[("walks", "a=3")]);
    project.run("accept").exits(1, "Left out 1 stale change");
    project.write("src/lib.rs", b"no Rust");
    project.run("accept").exits(1, "the tests do not build");
    assert_eq!(project.levels("walks", ["a"]), [1]);

    project.write_tests(&[("walks", "a=2")]);
    project.run("accept").exits(0, "Accepted 1 golden.");
    assert_eq!(project.levels("walks", ["a"]), [2]);
}

#[test]
fn a_file_that_is_put_back_with_its_old_date_is_noticed_and_built_again() {
    for command in ["accept", "test"] {
        let project = Project::accepted(&[("walks", "a=1")]);
        fs::rename(project.path("src/lib.rs"), project.path("src/lib.bak")).unwrap();
        project.write_tests(&[("walks", "a=2")]);
        project.run("test").exits(1, "pixels differ");
        fs::rename(project.path("src/lib.bak"), project.path("src/lib.rs")).unwrap();
        match command {
            "accept" => project.run(command).exits(1, "stale game::walks/a"),
            _ => project.run(command).exits(0, "1 golden matched"),
        };
        assert_eq!(project.levels("walks", ["a"]), [1]);
    }
}

#[test]
fn an_edit_of_a_file_that_the_game_loads_outdates_only_the_frames_that_show_it() {
    let project = Project::with(&[("walks", "a=red.txt b=1")]);
    project.write("red.txt", b"5");
    project.cargo("test").exits(101, "no golden yet");
    project.write("red.txt", b"6");
    project.run("accept").exits(0, "stale game::walks/a").exits(0, "Accepted 1 golden.");
    assert_eq!(project.goldens(), ["walks/b.png"]);
}

#[test]
fn an_edit_of_a_package_outside_the_workspace_is_noticed() {
    let (project, art) = (Project::with(&[]), Project::with(&[]));
    art.write("Cargo.toml", b"[package]\nname = \"art\"\nedition = \"2024\"");
    art.write("src/lib.rs", b"pub const SCRIPT: &str = \"a=2\";");
    let manifest = fs::read_to_string(project.path("Cargo.toml")).unwrap();
    let manifest = format!("{manifest}\n[dependencies]\nart.path = '{}'", art.path("").display());
    project.write("Cargo.toml", manifest.as_bytes());
    project.write_tests(&[("walks", "SCRIPT")]);
    let source = fs::read_to_string(project.path("src/lib.rs")).unwrap();
    project.write("src/lib.rs", source.replace(", \"SCRIPT\") }", ", art::SCRIPT) }").as_bytes());
    project.cargo("test").exits(101, "no golden yet");
    art.write("src/lib.rs", b"pub const SCRIPT: &str = \"a=1\";");
    project.run("accept").exits(1, "the current code does not draw this");
}

#[test]
fn what_an_earlier_run_left_is_judged_test_by_test() {
    let project = Project::with(&[("walks", "a=1"), ("runs", "a=1"), ("hops", "a=1")]);
    project.cargo("test").exits(101, "3 failed");
    project.write_tests(&[("walks", "a=1"), ("strolls", "a=2")]);
    project.cargo("test strolls").exits(101, "1 failed");
    let accept = project.run("accept");
    accept.exits(0, "Running 3 tests").exits(0, "Left out 2 stale changes");
    accept.exits(0, "stale game::hops/a: files have changed since, and no test takes it now");
    assert_eq!(project.goldens(), ["strolls/a.png", "walks/a.png"]);
}

#[test]
fn a_file_that_is_newer_than_the_running_test_may_not_be_in_it() {
    let project = Project::with(&[("walks", "a=1")]);
    project.cargo("test --no-run").exits(0, "");
    project.write("other.rs", b"");
    project.cargo("test").exits(101, "no golden yet");
    project.run("accept").exits(0, RERUN);
}

#[test]
fn no_test_runs_again_if_nothing_was_edited() {
    let project = Project::with(&[("walks", "a=1 b=1")]);
    project.cargo("test --no-run").exits(0, "");
    project.write("notes.txt", b"");
    project.cargo("test").exits(101, "no golden yet");
    project.run("report").lacks("Files have changed");
    project.run("accept --only walks/a").exits(0, "Accepted 1 golden.").lacks(RERUN);
    project.run("accept").exits(0, "Accepted 1 golden.").lacks(RERUN);
}

#[test]
fn downloaded_frames_are_stored_unless_the_code_here_draws_others() {
    let (ci, home) = (Project::with(&[("walks", "a=2")]), Project::accepted(&[("walks", "a=1")]));
    ci.run("test").exits(1, "no golden yet");
    fs::rename(ci.path("target/flipstage/results"), home.path("download")).unwrap();
    home.run("accept download").exits(1, "the current code does not draw this");
    home.write_tests(&[("walks", "a=2")]);
    home.run("accept download").exits(0, "Accepted 1 golden.");
    assert_eq!(home.levels("walks", ["a"]), [2]);
}

#[test]
fn a_golden_is_not_pruned_on_the_word_of_code_that_is_gone() {
    let project = Project::accepted(&[("walks", "a=1 b=1")]);
    project.write_tests(&[("walks", "a=1")]);
    project.run("test").exits(0, "No test uses 1 golden");
    project.write_tests(&[("walks", "a=1 b=1")]);
    project.run("prune").exits(1, "the code has changed since the last run");
}

#[test]
fn results_are_found_wherever_the_tests_were_built() {
    let project = Project::with(&[]);
    let version = project.cargo("-vV");
    let host = version.output.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    project.write(".cargo/config.toml", b"build.build-dir = 'elsewhere'");
    let places = [format!("--target {host}"), "--target-dir other".into(), "--release".into()];
    for (level, flags) in (1..).zip(&places) {
        project.write_tests(&[("walks", &format!("a={level}"))]);
        project.cargo(&format!("test {flags}")).exits(101, "1 golden failed");
        project.run("accept").exits(0, "Accepted 1 golden.").lacks(RERUN);
        assert_eq!(project.levels("walks", ["a"]), [level]);
    }
    project.run(&format!("test --target {host}")).exits(0, "1 golden matched");
    project.run("prune --check").exits(0, "No golden is an orphan");
}

#[test]
fn a_test_runs_again_with_the_features_that_it_had() {
    let project = Project::with(&[("#[cfg(feature=\"extra\")] walks", "a=1")]);
    let manifest = fs::read_to_string(project.path("Cargo.toml")).unwrap();
    project.write("Cargo.toml", (manifest + "\n[features]\nextra = []").as_bytes());
    project.run("test --features extra walks").exits(1, "no golden yet");
    project.write("README.md", b"A game");
    project.run("accept").exits(0, RERUN).exits(0, "Accepted 1 golden.");
}
