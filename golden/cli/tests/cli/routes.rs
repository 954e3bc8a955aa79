//! A search's routes are reviewed as goldens are, and `explore` makes its searches long.

use std::fs;

use crate::project::Project;

const FILE: &str = "golden/frames/game/door/route.replay";

#[test]
fn a_route_passes_while_it_is_pending_and_is_stored_mended_and_pruned() {
    let project = Project::with(&[("door", "reach A"), ("gate", "box=1")]);
    project
        .run("test door")
        .exits(0, "game::door/route.replay is a new route")
        .exits(0, "1 test passed");
    assert!(!project.path(FILE).exists());
    project.answer("review", "a\n").exits(0, "a new route").exits(0, "1 accepted");
    project.run("test door").exits(0, "1 test passed").lacks("route");

    project.write_tests(&[("door", "reach B"), ("gate", "box=1")]);
    project.run("test").exits(1, "mended");
    project.run("accept").exits(0, "Accepted 1 golden and 1 route.");
    assert!(fs::read_to_string(project.path(FILE)).unwrap().contains(" B\n"));
    project.write("golden/frames/game/door/mine.replay", b"0 tap A\n");
    project.run("test").exits(0, "2 tests passed");
    project.run("prune --check").exits(0, "No golden is an orphan");

    project.write_tests(&[("gate", "box=1")]);
    project.run("test").exits(0, "1 test passed");
    project.run("prune").exits(0, FILE).lacks("mine");
}

#[test]
fn a_miss_is_in_the_report_with_its_movie() {
    let project = Project::with(&[("door", "reach C")]);
    project.run("test").exits(1, "the goal was not reached in 500 ticks");
    let page = fs::read_to_string(project.path("target/flipstage/report/report.html")).unwrap();
    assert!(page.contains(r#""pictures":{"movie":"iVBOR"#));
}

#[test]
fn explore_spends_its_own_budget_and_goes_on_where_it_was() {
    let project = Project::with(&[("door", "reach A"), ("idle", "")]);
    project.run("explore --ticks 3_000 --seed=2").exits(0, "1 of 1 goals").lacks("going on");
    project.run("explore door --seed 2 --ticks 9000").exits(0, "going on after");
    project.run("explore idle").exits(1, "nothing was explored");
    project.run("explore --ticks soon").exits(2, "\"soon\" is no number for --ticks");
}
