//! What one run of `cargo flipstage test` knows as a whole.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use flipstage::Error;
use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Serialize, Deserialize)]
pub struct Suite {
    pub version: u32,
    pub partition: Option<Partition>,
    pub passed: bool,
    /// Each golden in the stores, unless the run was filtered or its tests could not be listed.
    pub goldens: Option<BTreeMap<String, Use>>,
    /// What the runner counted, if it got as far as to say.
    #[serde(default)]
    pub tests: Option<Tally>,
    /// Cargo's flags that built its tests.
    #[serde(default)]
    pub flags: Vec<String>,
    /// When it was written, since 1970, if it was read from a file.
    #[serde(skip)]
    pub ran: Option<Duration>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tally {
    pub run: usize,
    /// How many failed and left no results, as a test does that plays no game.
    pub failed_elsewhere: usize,
}

/// What a run can tell of a golden.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Use {
    Used,
    /// Its test ran and passed without it.
    Dropped,
    /// There is no such test.
    Abandoned,
    /// Its test is ignored, ran on another machine, or may have stopped short of it.
    Unknown,
}

/// One share of a suite, as cargo-nextest names it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Partition {
    kind: String,
    index: u32,
    count: u32,
}

impl Suite {
    /// Shares have names of their own, so that their folders can be unpacked over each other.
    pub fn file(&self) -> String {
        let share = self.partition.as_ref().map(|it| format!("-{}-of-{}", it.index, it.count));
        format!("flipstage-suite{}.json", share.unwrap_or_default())
    }

    pub fn is_file(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("flipstage-suite") && name.ends_with(".json")
    }
}

impl Partition {
    pub fn parse(text: &str) -> Result<Self> {
        let parts = || {
            let (kind, share) = text.split_once(':')?;
            let (index, count) = share.split_once('/')?;
            Some(Self { kind: kind.into(), index: index.parse().ok()?, count: count.parse().ok()? })
        };
        parts().filter(|it| (1..=it.count).contains(&it.index)).ok_or_else(|| {
            Error::invalid(format!(
                "{text:?} is no partition: write `hash:1/3` for the first of three shares"
            ))
        })
    }

    /// Every share of the same suite.
    pub fn all(&self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(|index| Self { index, ..self.clone() })
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}/{}", self.kind, self.index, self.count)
    }
}
