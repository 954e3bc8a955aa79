//! Results that the harness of version 0.1.0 left. Add to these tests, and never edit them.
//!
//! In that run `walks` changed its golden `a` from 1 to 2, took a new `b` and panicked, and the test
//! of the golden `gone/a` had been removed.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::Project;

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/suite/compatibility/samples/1")
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(samples().join(name)).unwrap()
}

/// With the results in its folder `results`.
fn project() -> Project {
    let project = Project::with(&[]);
    for file in fs::read_dir(samples().join("results")).unwrap() {
        let name = format!("results/{}", file.unwrap().file_name().display());
        project.write(&name, &sample(&name));
    }
    for test in ["walks", "gone"] {
        let golden = format!("golden/frames/game/{test}/a.png");
        project.write(&golden, &sample("results/a.expected.png"));
    }
    project
}

/// Whether `new` has all that `old` has. Later versions may add fields.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        (Value::String(new), Value::String(old)) => new.replace('\\', "/") == *old,
        _ => new == old,
    }
}

#[test]
fn stored_results_are_reported_accepted_and_pruned() {
    let project = project();
    project.run("report results").exits(0, "report.html");
    let stored: Value = serde_json::from_slice(&sample("summary.json")).unwrap();
    assert!(includes(&project.summary(), &stored), "{:#}", project.summary());

    project.run("accept results").exits(0, "2 goldens");
    project.run("prune results").exits(0, "1 golden");
    assert_eq!(project.goldens(), ["walks/a.png", "walks/b.png"]);
    assert_eq!(project.levels("walks", ["a", "b"]), [2, 3]);
}

#[test]
fn results_of_a_later_format_are_refused_and_stay() {
    for name in ["record.json", "run.timeline.json", "flipstage-suite.json"] {
        let (project, name) = (project(), format!("results/{name}"));
        let mut later: Value = serde_json::from_slice(&sample(&name)).unwrap();
        later["version"] = 999.into();
        project.write(&name, later.to_string().as_bytes());
        project.run("report results").exits(1, "version 999");
        assert_eq!(fs::read_to_string(project.path(&name)).unwrap(), later.to_string());
    }
}
