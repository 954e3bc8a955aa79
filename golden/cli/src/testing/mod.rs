//! `test`: running the suite, and noting what it did as a whole.

mod survey;

use std::ffi::OsString;
use std::path::Path;
use std::slice;

use flipstage::Error;
use flipstage_golden::__private::{ChangeKind, LONG_SEARCH, RECORD_FILE, Record, VERSION};

use crate::results::Results;
use crate::runner::{self, Outcomes};
use crate::suite::{Partition, Suite, Tally};
use crate::workspace::{Workspace, cargo};
use crate::{Result, files, freshness, report};

#[derive(Default)]
pub struct Options {
    pub uses_nextest: bool,
    pub partition: Option<Partition>,
    /// What `explore` asks for.
    pub long_search: Option<LongSearch>,
    /// For the runner.
    pub rest: Vec<OsString>,
}

pub struct LongSearch {
    pub ticks: u64,
    pub seed: u64,
}

pub fn test(workspace: Workspace, options: &Options) -> Result<bool> {
    let folder = workspace.results();
    // Earlier results that cannot be read are about to go anyway.
    _ = Results::read(workspace.clone(), slice::from_ref(&folder), false).and_then(|earlier| {
        freshness::redate_restored_files(&earlier, &Vec::from_iter(&earlier.tests))
    });
    clear(&folder)?;
    let (runner_passed, outcomes) = options.run(&folder)?;
    let mut results = Results::load(workspace, &[])?;
    for test in results.tests.iter_mut().filter(|test| test.has_failed()) {
        // A test that passed has expected its game's panic.
        if (runner_passed || outcomes.has_passed(test.path())) && !hides_a_change(&test.record) {
            test.record.failures.clear();
            test.record.changes.retain(|change| change.kind == ChangeKind::Route);
            test.rewrite(|record| record.clone_from(&test.record))?;
        }
    }
    let in_games = results.tests.iter().filter(|test| test.has_failed()).count();
    let passed = runner_passed && in_games == 0;
    let tests = outcomes.counts.map(|[passed, failed]| Tally {
        run: passed + failed,
        failed_elsewhere: failed.saturating_sub(in_games),
    });
    let (flags, is_whole) = options.build_flags();
    let goldens = if is_whole { survey::survey(&results, &flags, passed)? } else { None };
    let partition = options.partition.clone();
    let suite = Suite { version: VERSION, partition, passed, goldens, tests, flags, ran: None };
    let json =
        serde_json::to_vec_pretty(&suite).map_err(|error| Error::invalid(error.to_string()))?;
    files::write(&folder.join(suite.file()), &json)?;
    results.suites.push(suite);
    report::write(&results, None)?;
    let has_searched = results.tests.iter().any(|test| !test.record.searches.is_empty());
    if options.long_search.is_some() && passed && !has_searched {
        return Err(Error::invalid(
            "no test that ran has a guided search, such as `assert_reaches`, so nothing was explored",
        ));
    }
    Ok(passed)
}

impl Options {
    fn run(&self, results: &Path) -> Result<(bool, Outcomes)> {
        let mut runner = cargo();
        runner.args(if self.uses_nextest { &["nextest", "run"][..] } else { &["test"] });
        if !self.has_flag(&["-p", "--package", "--workspace", "--all"]) {
            runner.arg("--workspace");
        }
        // One report should hold every failure.
        if !self.has_flag(&["--no-fail-fast", "--fail-fast", "--max-fail"]) {
            runner.arg("--no-fail-fast");
        }
        if let Some(partition) = &self.partition {
            runner.arg(format!("--partition={partition}"));
            runner.args((!self.has_flag(&["--no-tests"])).then_some("--no-tests=pass"));
        }
        if let Some(LongSearch { ticks, seed }) = self.long_search {
            // Each search has all cores, and the terminal for its progress bar.
            runner.env(LONG_SEARCH, format!("{ticks} {seed}")).env("RUST_TEST_THREADS", "1");
        }
        runner.args(&self.rest).env("FLIPSTAGE_RESULTS_DIR", results);
        runner::run(runner, self.uses_nextest)
    }

    fn has_flag(&self, flags: &[&str]) -> bool {
        let words = self.rest.iter().filter_map(|word| word.to_str()).take_while(|it| *it != "--");
        words.map(|word| word.split('=').next().unwrap_or(word)).any(|word| {
            flags.iter().any(|flag| word == *flag || (flag.len() == 2 && word.starts_with(flag)))
        })
    }

    /// The flags that build the same tests again, and whether no other word may have left tests out.
    fn build_flags(&self) -> (Vec<String>, bool) {
        let mut words = self.rest.iter().map(|word| word.to_str().unwrap_or_default());
        let (mut flags, mut is_whole) = (Vec::new(), true);
        while let Some(word) = words.next() {
            let (flag, value) = word.split_once('=').map_or((word, None), |it| (it.0, Some(it.1)));
            let mut value = || value.or_else(|| words.next()).unwrap_or_default();
            match flag {
                "--all-features" | "--release" | "-r" | "--locked" | "--offline" | "--frozen" => {
                    flags.push(flag);
                }
                "--profile" | "-P" if self.uses_nextest => _ = value(),
                "--features" | "-F" | "--profile" | "--target" | "--target-dir" => {
                    flags.extend([flag, value()]);
                }
                "--no-default-features" => {
                    flags.push(flag);
                    is_whole = false;
                }
                "--cargo-profile" => flags.extend(["--profile", value()]),
                "--jobs" | "-j" | "--color" | "--test-threads" => _ = value(),
                "--workspace" | "--all" | "--quiet" | "-q" | "--no-fail-fast" => {}
                "--" | "--nocapture" | "--no-capture" | "--include-ignored" => {}
                _ => is_whole = false,
            }
        }
        (flags.into_iter().map(String::from).collect(), is_whole)
    }
}

/// Whether a golden differs and its play never got to say so, as when an expected panic came first.
fn hides_a_change(record: &Record) -> bool {
    record.changes.iter().any(|change| change.replay.is_none())
        && record.failures.iter().all(|failure| failure.panicked)
}

/// Removes the results of earlier runs, and nothing else that may lie in the folder.
fn clear(folder: &Path) -> Result<()> {
    let all = files::all_in(folder)?;
    let is_result = |path: &Path| Suite::is_file(path) || path.with_file_name(RECORD_FILE).exists();
    let results: Vec<_> = all.iter().filter(|path| is_result(path)).collect();
    results.into_iter().try_for_each(|path| files::remove(path))
}
