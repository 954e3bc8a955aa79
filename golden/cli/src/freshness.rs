//! Whether the current code still draws what a test took.
//!
//! It does if no file has been touched since the test ran. Otherwise only the test can tell, so it
//! runs again, with its results set apart. So an edit that moves no pixel refuses nothing.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use flipstage_golden::__private::{SOURCES_FILE, Sources, Stamp, resolved};

use crate::pending::Pending;
use crate::results::{Results, Status, Test, is_same_content};
use crate::runner::{self, Outcomes};
use crate::suite::Suite;
use crate::terminal::{count, say};
use crate::workspace::cargo;
use crate::{Result, files};

/// A command line has a limited length.
const TESTS_AT_ONCE: usize = 100;

/// For each change, why it must not be stored, if there is a reason.
///
/// Files say nothing of downloaded results, which may also be of tests that only another platform
/// has. So those stand unless this machine's tests contradict them.
pub fn objections(results: &Results, items: &[Pending<'_>]) -> Result<Vec<Option<&'static str>>> {
    let mut doubted: Vec<&Test> = items.iter().map(|item| item.test).collect();
    doubted.dedup_by_key(|test| &test.folder);
    if !results.is_downloaded {
        let mut kept = Vec::new();
        for test in doubted {
            let may_be_older = sources_of(test)?.is_some_and(|then| then.has_newer_code);
            kept.extend((may_be_older || has_edits(results, test)?).then_some(test));
        }
        doubted = kept;
    }
    if doubted.is_empty() {
        return Ok(vec![None; items.len()]);
    }
    let rerun = Rerun::of(results, &doubted)?;
    let objection = |item: &Pending<'_>| {
        doubted.iter().find(|test| test.folder == item.test.folder)?;
        match rerun.as_ref().map(|rerun| rerun.repeats(item)) {
            Some(Some(true)) => None,
            Some(Some(false)) => Some("the current code does not draw this"),
            _ if results.is_downloaded => None,
            Some(None) => Some("files have changed since, and no test takes it now"),
            None => Some("files have changed since, and the tests do not build"),
        }
    };
    Ok(items.iter().map(objection).collect())
}

/// Those of this machine's tests that ran before some file was changed, added or removed.
pub fn edited_since<'a>(results: &Results, tests: Vec<&'a Test>) -> Result<Vec<&'a Test>> {
    let mut edited = Vec::new();
    for test in tests {
        if has_edits(results, test)? {
            edited.push(test);
        }
    }
    Ok(edited)
}

/// Cargo goes by dates, and would not build a file again that was put back from an older copy. So
/// this gives each such file the present date.
#[expect(clippy::disallowed_methods, reason = "it dates a file, and no game runs here")]
pub fn redate_restored_files(results: &Results, tests: &[&Test]) -> Result<()> {
    let root = resolved(&results.workspace.root);
    for test in tests {
        let Some(then) = sources_of(test)? else { continue };
        for (path, old) in then.files.iter().map(|(path, old)| (Path::new(path), old)) {
            let is_restored = |now: Stamp| Some(now) != *old && now.written < test.ran;
            if path.starts_with(&root)
                && Stamp::of(path).is_some_and(is_restored)
                && is_input(results, path)
            {
                // A file that cannot be written was hardly edited.
                _ = File::options()
                    .append(true)
                    .open(path)
                    .and_then(|it| it.set_modified(SystemTime::now()));
            }
        }
    }
    Ok(())
}

fn sources_of(test: &Test) -> Result<Option<Sources>> {
    let path = test.folder.join(SOURCES_FILE);
    path.exists().then(|| files::read_json(&path)).transpose()
}

fn has_edits(results: &Results, test: &Test) -> Result<bool> {
    let (then, root) = (sources_of(test)?, resolved(&results.workspace.root));
    let known = then.iter().flat_map(|then| &then.files);
    let changed = known.filter(|(path, old)| old.is_none() || Stamp::of(path.as_ref()) != **old);
    // A test lists the whole workspace, but not the packages outside it.
    let added = results.workspace.sources().files.iter().filter(|(path, now)| match &then {
        Some(then) if Path::new(path).starts_with(&root) => !then.files.contains_key(*path),
        _ => now.is_some_and(|now| now.written > test.ran),
    });
    Ok(changed.chain(added).any(|(path, _)| is_input(results, path.as_ref())))
}

/// What `accept` itself writes is not: to accept one change casts no doubt on the next.
fn is_input(results: &Results, path: &Path) -> bool {
    let place = |path: &str| resolved(&results.workspace.root.join(path));
    if path.extension().is_some_and(|it| it == "png") {
        let stores: BTreeSet<&str> = results.tests.iter().map(|it| &*it.record.store).collect();
        return !stores.into_iter().any(|store| path.starts_with(place(store)));
    }
    !results.changes().any(|(test, change)| {
        change.replay.is_some()
            && place(&test.target(change)) == path
            && results.status(test, change) == Ok(Status::Accepted)
    })
}

struct Rerun {
    results: Results,
    outcomes: Outcomes,
}

impl Rerun {
    /// `None` if the tests do not build.
    fn of(results: &Results, tests: &[&Test]) -> Result<Option<Self>> {
        let names = Vec::from_iter(BTreeSet::from_iter(tests.iter().map(|test| test.path())));
        let number = count(names.len(), "test");
        say(&format!("Running {number} again, to see that the current code draws the same."));
        if !results.is_downloaded {
            redate_restored_files(results, tests)?;
        }
        let folder = results.workspace.scratch("rerun");
        // There is none at first.
        _ = fs::remove_dir_all(&folder);
        // Cargo's flags can run programs, so those of downloaded results are not taken.
        let is_theirs = |suite: &&Suite| tests.iter().all(|test| suite.ran >= Some(test.ran));
        let suite = results.suites.iter().find(is_theirs).filter(|_| !results.is_downloaded);
        let build_flags = suite.map_or(&[][..], |suite| &suite.flags);
        let command = |flags: &[&str]| {
            let mut command = cargo();
            command.args(["test", "--workspace", "--tests"]).args(build_flags).args(flags);
            command.env("FLIPSTAGE_RESULTS_DIR", &folder).env_remove("FLIPSTAGE_UPDATE");
            command
        };
        let built = command(&["--no-run"]).status().map_err(runner::no_cargo)?;
        if !built.success() {
            return Ok(None);
        }
        let mut printed = Vec::new();
        for names in names.chunks(TESTS_AT_ONCE) {
            // A name of downloaded results must not pass for a flag.
            let mut run = command(&["--no-fail-fast", "--", "--include-ignored", "--exact", "--"]);
            printed.extend(run.args(names).output().map_err(runner::no_cargo)?.stdout);
        }
        let results = Results::read(results.workspace.clone(), &[folder], false)?;
        Ok(Some(Self { results, outcomes: Outcomes::of_cargo(&String::from_utf8_lossy(&printed)) }))
    }

    /// Whether the test took the same again, unless it did not get that far.
    fn repeats(&self, item: &Pending<'_>) -> Option<bool> {
        let (name, mut tests) = (&item.change.name, self.results.tests.iter());
        let test = tests.find(|test| test.long_name() == item.test.long_name());
        if let Some(test) = test
            && let Some(change) = test.record.changes.iter().find(|change| change.name == *name)
        {
            return Some(is_same_content(change, &test.file(change, "actual"), &item.actual));
        }
        let has_matched = test.is_some_and(|test| test.record.used.contains(name));
        (has_matched || self.outcomes.has_passed(item.test.path())).then_some(false)
    }
}
