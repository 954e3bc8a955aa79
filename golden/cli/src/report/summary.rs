//! The content of `summary.json`, which the other two forms are made from.

use flipstage_golden::__private::{Change, ChangeKind, VERSION};
use serde::Serialize;

use crate::results::{Results, Status, Test};
use crate::terminal::count;
use crate::{Result, freshness};

const FAILED_OUTSIDE: &str =
    "The last `cargo flipstage test` failed outside any game: see the runner's output.";
const EDITED_SINCE: &str = "Files have changed since these frames were taken. `accept` and \
                            `review` leave out those that the code no longer draws.";

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    version: u32,
    pub passed: bool,
    /// Whether no partition is missing.
    pub complete: bool,
    tests: Counts,
    /// How many were compared.
    goldens: usize,
    pub failures: Vec<FailedTest<'a>>,
    /// `None` unless the results are those of the whole suite.
    pub orphans: Option<Vec<String>>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct Counts {
    passed: usize,
    failed: usize,
}

#[derive(Serialize)]
pub(super) struct FailedTest<'a> {
    #[serde(skip)]
    pub source: &'a Test,
    package: &'a str,
    pub test: &'a str,
    /// What it panicked with, unless it failed only for its goldens.
    pub panic: Option<&'a str>,
    pub changes: Vec<ChangedGolden<'a>>,
    replays: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct ChangedGolden<'a> {
    pub name: &'a str,
    kind: ChangeKind,
    pub status: Status,
    ticks: u64,
    place: &'a str,
    pub summary: &'a str,
    pub causes: &'a [String],
    area: Option<[u32; 4]>,
    /// The ticks of the frames that differ.
    marks: Vec<u64>,
    /// For each of those, its number from 1 among the frames that were compared.
    frames: Vec<usize>,
    golden: String,
    actual: String,
    pub renamed_from: Option<&'a String>,
    /// What `--only` takes for this change alone.
    only: String,
}

impl<'a> Summary<'a> {
    pub fn of(results: &'a Results) -> Result<Self> {
        let failed = results.tests.iter().filter(|test| test.has_failed());
        let failures =
            failed.map(|test| FailedTest::of(results, test)).collect::<Result<Vec<_>>>()?;
        let runs_passed = results.suites.iter().all(|suite| suite.passed);
        let (tests, missing) = (Counts::of(results, failures.len()), results.missing_share());
        let mut notes = Vec::new();
        if tests.failed > failures.len() {
            let elsewhere = count(tests.failed - failures.len(), "test");
            notes.push(format!("{elsewhere} failed outside any game: see the runner's output."));
        } else if !runs_passed && failures.is_empty() {
            notes.push(FAILED_OUTSIDE.into());
        }
        if let Some(share) = &missing {
            notes.push(format!("The partition {share} is not among these results."));
        }
        for (test, change) in results.changes().filter(|it| it.1.kind == ChangeKind::Route) {
            if results.status(test, change)? == Status::Pending {
                let (title, summary) = (test.title(change), &change.summary);
                notes.push(format!("{title} is {summary}: `cargo flipstage accept` stores it."));
            }
        }
        let changed = results.tests.iter().filter(|test| !test.record.changes.is_empty());
        if !results.is_downloaded
            && !freshness::edited_since(results, changed.collect())?.is_empty()
        {
            notes.push(EDITED_SINCE.into());
        }
        Ok(Self {
            version: VERSION,
            passed: runs_passed && failures.is_empty() && missing.is_none(),
            complete: missing.is_none(),
            tests,
            goldens: results.used().len(),
            failures,
            orphans: results.orphans().ok(),
            notes,
        })
    }

    pub fn verdict(&self) -> &'static str {
        match self.passed {
            true => "passed",
            false if !self.complete && self.tests.failed == 0 => "are incomplete",
            false => "failed",
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = &ChangedGolden<'a>> {
        self.failures.iter().flat_map(|test| &test.changes)
    }

    pub fn headline(&self) -> String {
        let (goldens, passed) = (count(self.goldens, "golden"), count(self.tests.passed, "test"));
        if self.tests.failed == 0 {
            return format!("{passed} passed. {goldens} matched.");
        }
        let of_kind = |kind| self.changes().filter(|change| change.kind == kind).count();
        let changed = of_kind(ChangeKind::Different) + of_kind(ChangeKind::Missing);
        let failed = count(self.tests.failed, "test");
        let mut text = format!("{failed} failed. {changed} of {goldens} changed.");
        if let unreadable @ 1.. = of_kind(ChangeKind::Unreadable) {
            text += &format!(" {} could not be read.", count(unreadable, "golden"));
        }
        if let replays @ 1.. = of_kind(ChangeKind::Checkpoints) {
            text += &format!(" The checkpoints of {} differ.", count(replays, "replay"));
        }
        format!("{text} {passed} passed.")
    }
}

impl Counts {
    /// Without the runner's count, only the tests that left results are known.
    fn of(results: &Results, failed_in_games: usize) -> Self {
        let tallies = results.suites.iter().filter_map(|suite| suite.tests);
        let run = tallies.clone().map(|tally| tally.run).reduce(usize::saturating_add);
        let failed =
            tallies.map(|it| it.failed_elsewhere).fold(failed_in_games, usize::saturating_add);
        Self { passed: run.unwrap_or(results.tests.len()).saturating_sub(failed), failed }
    }
}

impl<'a> FailedTest<'a> {
    fn of(results: &Results, test: &'a Test) -> Result<Self> {
        let record = &test.record;
        let file = |name: &str| test.folder.join(name).display().to_string();
        let changed = |change: &'a Change| {
            Ok(ChangedGolden {
                name: &change.name,
                kind: change.kind,
                status: results.status(test, change)?,
                ticks: change.ticks,
                place: &change.place,
                summary: &change.summary,
                causes: &change.causes,
                area: change.area,
                marks: change.marks(),
                frames: (1..)
                    .zip(&change.frames)
                    .filter(|it| it.1.differs)
                    .map(|it| it.0)
                    .collect(),
                golden: test.target(change),
                renamed_from: test.renamed_from.get(&change.name),
                only: results.sole_title(test, change),
                actual: file(&change.pictures()[0]),
            })
        };
        let mut unexplained = record.failures.iter().filter(|it| {
            it.panicked || record.changes.iter().all(|it| it.kind == ChangeKind::Route)
        });
        Ok(Self {
            source: test,
            package: &record.package,
            test: &record.test,
            panic: unexplained.next().map(|failure| &*failure.message),
            changes: record.changes.iter().map(changed).collect::<Result<_>>()?,
            replays: record.failures.iter().map(|failure| file(&failure.replay)).collect(),
        })
    }
}
