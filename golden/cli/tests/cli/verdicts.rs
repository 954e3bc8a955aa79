//! What the report counts, and when it is green.

use std::fs;

use serde_json::json;

use crate::project::Project;

#[test]
fn every_test_is_counted_and_an_expected_panic_is_no_failure() {
    let project = Project::accepted(&[("walks", "a=1"), ("runs", "")]);
    project.run("test").exits(0, "2 tests passed. 1 golden matched.");
    project.write_tests(&[("walks", "a=2"), ("runs", ""), ("#[should_panic] trips", "panic")]);
    let source = fs::read_to_string(project.path("src/lib.rs")).unwrap();
    project.write("src/lib.rs", (source + "#[test] fn adds() { panic!() }").as_bytes());
    let run = project.run("test -- --test-threads 4");
    run.exits(1, "2 tests failed. 1 of 1 golden changed. 2 tests passed.");
    run.exits(1, "1 test failed outside any game");
    assert_eq!(project.summary()["tests"], json!({ "passed": 2, "failed": 2 }));
    assert_eq!(project.summary()["failures"].as_array().unwrap().len(), 1);
}

#[test]
fn results_that_lack_a_partition_have_not_passed() {
    let project = Project::with(&[]);
    for index in [1, 2] {
        let partition = json!({ "kind": "hash", "index": index, "count": 2 });
        let tests = json!({ "run": 3, "failed_elsewhere": 0 });
        let suite = json!({ "version": 1, "partition": partition, "passed": true, "tests": tests });
        project.write(&format!("all/{index}/flipstage-suite.json"), suite.to_string().as_bytes());
    }
    project.run("report all/1").exits(0, "hash:2/2 is not among");
    assert_eq!(project.summary()["passed"], false);
    let markdown = fs::read_to_string(project.path("target/flipstage/report/summary.md")).unwrap();
    assert!(markdown.starts_with("## Golden tests are incomplete"), "{markdown}");
    project.run("report all").exits(0, "6 tests passed");
    assert_eq!(project.summary()["passed"], true);
}

#[test]
fn a_golden_that_cannot_be_read_has_not_changed() {
    let project = Project::accepted(&[("walks", "a=1 b=1")]);
    project.write("golden/frames/game/walks/a.png", b"version https://git-lfs.github.com/spec/v1");
    project.run("test").exits(1, "0 of 2 goldens changed. 1 golden could not be read.");
}

#[test]
fn an_expected_panic_does_not_hide_a_changed_golden() {
    let project = Project::accepted(&[("trips", "a=1")]);
    project.write_tests(&[("#[should_panic] trips", "a=2 panic")]);
    project.run("test").exits(1, "1 test failed. 1 of 1 golden changed.");
}
