//! The file that says which goldens a test used, and how it failed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Change;
use crate::site::{Test, portable_path};

/// The version of every file in a results folder.
pub const VERSION: u32 = 1;

/// The name of a [`Record`]'s file.
pub const RECORD_FILE: &str = "record.json";

/// One run of one test.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// [`VERSION`].
    pub version: u32,
    /// The package that the test is in.
    pub package: String,
    /// The test's crate and path.
    pub test: String,
    /// The store, from the workspace's root if it lies in there.
    pub store: String,
    /// The name of every golden that was compared.
    pub used: BTreeSet<String>,
    /// The name of every search, which is that of its route if it has one.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub searches: BTreeSet<String>,
    /// The goldens and replays that did not match, and the routes that are new.
    pub changes: Vec<Change>,
    /// One for each play that was alive when the test failed.
    pub failures: Vec<Failure>,
}

/// A play that ended with its test failing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// What the test said.
    pub message: String,
    /// Whether the test stopped at a panic, rather than failing for its goldens at the end.
    pub panicked: bool,
    /// The command that shows the run in a window, on the machine that ran it.
    pub command: String,
    /// The name of the replay's file.
    pub replay: String,
    /// The name of the timeline's file, if the run could be filmed.
    pub timeline: Option<String>,
    /// The names of the files that show how far a search came.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<String>,
    /// The names of the changes that came of this play, if that is known.
    #[serde(default)]
    pub changes: Option<Vec<String>>,
}

impl Record {
    pub(super) fn of(test: &Test) -> Self {
        Self {
            version: VERSION,
            package: test.site.package.into(),
            test: test.name.clone(),
            store: portable_path(&test.store, &test.workspace),
            used: BTreeSet::new(),
            searches: BTreeSet::new(),
            changes: Vec::new(),
            failures: Vec::new(),
        }
    }

    /// The content of its file.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a record has only text for keys")
    }
}
