//! Choosing goldens by name, and following them when names change.

use std::fs;

use serde_json::json;

use crate::project::Project;

#[test]
fn a_whole_name_takes_no_longer_one() {
    for only in ["game::walks/level1", "walks/level1", "level1", "game/game::walks/level1"] {
        let project = Project::with(&[("walks", "level1=1 level10=1 sublevel1=1")]);
        project.run("test").exits(1, "no golden yet");
        let accept = || project.run(&format!("accept --only {only}"));
        accept().exits(0, "Accepted 1 golden.");
        project.run("test").exits(1, "2 of 3 goldens changed");
        accept().exits(1, "no changed golden has");
        assert_eq!(project.goldens(), ["walks/level1.png"]);
        project.run("accept --only level").exits(0, "Accepted 2 goldens.");
    }
}

#[test]
fn a_test_is_not_taken_for_one_whose_name_ends_in_its_own() {
    let project = Project::with(&[("jumps", "a=1"), ("double_jumps", "a=1")]);
    project.run("test").exits(1, "no golden yet");
    project.run("accept --only jumps/a").exits(0, "Accepted 1 golden.");
    project.run("test").exits(1, "1 of 2 goldens changed");
    project.run("accept --only jumps/a").exits(1, "no changed golden has");
    assert_eq!(project.goldens(), ["jumps/a.png"]);
}

#[test]
fn the_command_that_the_report_offers_stores_its_frame_even_if_that_was_rejected() {
    let project = Project::with(&[("walks", "a=1"), ("walks_far", "a=1")]);
    project.run("test").exits(1, "no golden yet");
    project.answer("review", "r\nr\n").exits(0, "2 rejected");
    let summary = project.summary();
    let only = summary["failures"][0]["changes"][0]["only"].as_str().unwrap();
    project.run(&format!("accept --only {only}")).exits(0, "Accepted 1 golden.");
    assert_eq!(project.goldens(), ["walks/a.png"]);
}

#[test]
fn the_changed_frame_of_a_renamed_test_is_changed_and_not_new() {
    let project = Project::accepted(&[("walks", "a=1 b=1"), ("runs", "a=2")]);
    project.cargo("test").exits(0, "2 passed");
    project.write_tests(&[("strolls", "a=2 b=1 c=1"), ("runs", "a=2")]);
    for run in [Project::cargo, Project::run] {
        run(&project, "test strolls");
        project.run("report").exits(0, "report.html");
        let summary = project.summary();
        let [a, b, c] = [0, 1, 2].map(|index| &summary["failures"][0]["changes"][index]);
        assert_eq!([&a["kind"], &b["kind"], &c["kind"]], ["different", "missing", "missing"]);
        assert_eq!(a["causes"], json!(["box: fill #010000 -> #020000"]));
        assert_eq!(b["renamed_from"], "golden/frames/game/walks/b.png");
        assert_eq!(c["renamed_from"], json!(null));
    }
    project.run("test").exits(1, "No test uses 2 goldens");
    project.run("prune").exits(0, "kept golden/frames/game/walks/a.png");
    let review = project.answer("review", "a\n");
    review.exits(0, "renamed from golden/frames/game/walks/a.png").exits(0, "#010000 -> #020000");
    assert_eq!(project.levels("strolls", ["a"]), [2]);
}

#[test]
fn a_renamed_golden_is_followed_too_but_not_that_of_a_test_that_is_still_there() {
    let project = Project::accepted(&[("walks", "a=1"), ("runs", "start=1")]);
    project.write_tests(&[("walks", "b=2"), ("#[ignore] runs", "start=1"), ("hops", "start=2")]);
    project.run("test").exits(1, "2 tests failed");
    let summary = project.summary();
    let kinds = [0, 1].map(|index| &summary["failures"][index]["changes"][0]["kind"]);
    assert_eq!(kinds, ["missing", "different"]);
}

#[test]
fn a_golden_that_is_renamed_only_in_letter_case_survives_prune() {
    let project = Project::accepted(&[("walks", "Start=1"), ("Runs", "a=1"), ("Hops", "a=1")]);
    project.write_tests(&[("walks", "start=1"), ("runs", "a=1"), ("#[ignore] hops", "a=1")]);
    project.run("test");
    project.run("prune").exits(0, "No golden is an orphan");

    // The verdicts of a passing run on a file system that ignores case.
    let suite = "target/flipstage/results/flipstage-suite.json";
    let text = fs::read_to_string(project.path(suite)).unwrap();
    let mut verdicts: serde_json::Value = serde_json::from_str(&text).unwrap();
    verdicts["goldens"]["golden/frames/game/walks/Start.png"] = "dropped".into();
    project.write(suite, verdicts.to_string().as_bytes());
    project.run("prune").exits(0, "No golden is an orphan");
    assert_eq!(project.goldens().len(), 3);
}

#[test]
fn the_goldens_of_a_test_behind_a_cfg_survive_prune() {
    let project = Project::accepted(&[("walks", "a=1"), ("runs", "a=1")]);
    project.write_tests(&[("#[cfg(any())] walks", "a=1")]);
    project.run("test").exits(0, "No test uses 1 golden");
    project.run("prune").exits(0, "removed golden/frames/game/runs/a.png");
    assert_eq!(project.goldens(), ["walks/a.png"]);
}
