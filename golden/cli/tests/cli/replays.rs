//! A replay's checkpoints are renewed as a golden is.

use std::fs;

use flipstage::draw::Frame;
use serde_json::json;

use crate::project::Project;

const OLD: &str = "0 tap Space\n9 check state 0000000000000001 frame 0000000000000001\n9 end\n";
const NEW: &str = "0 tap Space\n9 check state 0000000000000002 frame 0000000000000002\n9 end\n";

/// With downloaded results in `ci` that offer `new` in place of `old` at `path`.
fn offered(path: &str, old: &str, new: &str) -> Project {
    let project = Project::with(&[]);
    project.write("door.replay", OLD.as_bytes());
    let change = json!({
        "name": "door.replay", "kind": "checkpoints", "ticks": 10, "place": "src/lib.rs:1:1",
        "summary": "1 checkpoint differs", "causes": [], "area": null, "is_rejected": false,
        "frames": [{ "ticks": 10, "cell": null, "differs": true }], "replay": path,
    });
    let record = json!({
        "version": 1, "package": "game", "test": "game::door", "store": "golden/frames",
        "used": [], "changes": [change], "failures": [],
    });
    project.write("ci/record.json", record.to_string().as_bytes());
    project.write("ci/door.replay.expected.replay", old.as_bytes());
    project.write("ci/door.replay.actual.replay", new.as_bytes());
    let frame = Frame::from_pixels(2, 2, vec![0xff07_0000; 4]).unwrap();
    project.write("ci/door.replay.10.png", &frame.to_png());
    project
}

fn text(project: &Project, path: &str) -> String {
    fs::read_to_string(project.path(path)).unwrap()
}

#[test]
fn a_review_shows_the_frames_and_then_renews_the_file() {
    let project = offered("door.replay", &OLD.replace('\n', "\r\n"), NEW);
    project.run("report ci").exits(0, "0 of 0 goldens changed. The checkpoints of 1 replay differ");
    assert_eq!(project.summary()["failures"][0]["changes"][0]["golden"], "door.replay");
    let review = project.answer("review ci", "r\n");
    let [frame, question] =
        ["\x1b[38;2;7;0;0;", "[a]ccept"].map(|it| review.output.find(it).unwrap());
    assert!(frame < question);
    project.run("accept ci").exits(0, "Accepted 0 goldens.");
    assert_eq!(text(&project, "door.replay"), OLD);
    project.run("accept ci --only game::door/door.replay").exits(0, "checkpoints of 1 replay");
    assert_eq!(text(&project, "door.replay"), NEW);
    project.run("accept ci").exits(0, "Accepted 0 goldens.");
}

#[test]
fn a_replay_that_was_edited_or_removed_since_is_left_alone() {
    let (project, edited) = (offered("door.replay", OLD, NEW), format!("# Mine\n{OLD}"));
    project.write("door.replay", edited.as_bytes());
    project.run("accept ci").exits(1, "its replay file has changed since");
    assert_eq!(text(&project, "door.replay"), edited);
    fs::remove_file(project.path("door.replay")).unwrap();
    project.run("accept ci").exits(1, "its replay file has changed since");
    assert!(!project.path("door.replay").exists());
}

#[test]
fn results_change_nothing_but_the_checkpoints_of_a_replay_in_the_workspace() {
    offered("../door.replay", OLD, NEW).run("accept ci").exits(1, "outside the workspace");
    let other_input = offered("door.replay", OLD, &NEW.replace("Space", "Enter"));
    other_input.run("accept ci").exits(1, "in more than checkpoints");
    let project = offered("notes.txt", "Notes", NEW);
    project.write("notes.txt", b"Notes");
    project.run("accept ci").exits(1, "notes.txt");
    assert_eq!(text(&project, "notes.txt"), "Notes");
}

#[test]
fn checkpoints_that_a_test_finds_are_stored_unless_they_are_stale() {
    let project = Project::with(&[("door", "door.replay on 7"), ("gate", "gate.replay on 7")]);
    project.write("door.replay", OLD.as_bytes());
    project.write("gate.replay", OLD.as_bytes());
    let run = project.run("test");
    run.exits(1, "The checkpoints of 2 replays differ").lacks("golden failed");
    project.answer("review --only door", "a\n").exits(0, "\x1b[38;2;7;0;0;").exits(0, "1 accepted");
    project.run("accept").exits(0, "stored gate.replay").lacks("again");
    project.run("test").exits(0, "2 tests passed");

    let stored = text(&project, "door.replay");
    project.write_tests(&[("door", "door.replay on 8"), ("gate", "gate.replay on 8")]);
    project.run("test").exits(1, "2 tests failed");
    project.write_tests(&[("door", "door.replay on 7"), ("gate", "gate.replay on 8")]);
    project.run("accept").exits(0, "stale game::door/door.replay").exits(0, "stored gate.replay");
    assert_eq!(text(&project, "door.replay"), stored);
    project.run("test").exits(0, "2 tests passed");
}
