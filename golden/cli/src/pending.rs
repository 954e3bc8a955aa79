//! The changes that wait for a decision.

use std::collections::BTreeMap;
use std::path::PathBuf;

use flipstage::Error;
use flipstage::replay::Replay;
use flipstage_golden::__private::{Change, ChangeKind, Picture};

use crate::arguments::Selection;
use crate::results::{Results, Status, Test, is_same_content};
use crate::terminal::{count, say};
use crate::{Result, files, freshness};

const EDITED: &str = "its replay file has changed since";

/// What `accept` or `review` is about.
pub struct Choice<'a> {
    /// One for each file that would be written.
    pub fresh: Vec<Pending<'a>>,
    /// What must not be stored, and why.
    stale: Vec<(Pending<'a>, &'static str)>,
}

pub struct Pending<'a> {
    pub test: &'a Test,
    pub change: &'a Change,
    /// What the test took: a picture, or the new text of a replay.
    pub actual: PathBuf,
    /// The file that this would replace.
    pub target: PathBuf,
}

impl<'a> Choice<'a> {
    /// Everything is checked here, so that a bad file stops a command before it has written anything.
    pub fn of(results: &'a Results, selection: &Selection) -> Result<Self> {
        let (changes, is_named) = selected(results, selection.only.as_deref())?;
        let (mut waiting, mut stale) = (Vec::new(), Vec::new());
        for (test, change) in changes {
            match results.status(test, change)? {
                Status::Accepted => {}
                Status::Rejected if !is_named => {}
                Status::Stale => stale.push((Pending::of(results, test, change)?, EDITED)),
                _ => waiting.push(Pending::of(results, test, change)?),
            }
        }
        waiting.iter().try_for_each(Pending::check_is_sound)?;
        let objections = freshness::objections(results, &waiting)?;
        let mut by_path = BTreeMap::<String, Pending<'_>>::new();
        for (item, objection) in waiting.into_iter().zip(objections) {
            let key = item.test.target(item.change).to_lowercase();
            match (objection, by_path.get(&key)) {
                (Some(objection), _) => stale.push((item, objection)),
                (None, Some(earlier)) => earlier.check_agrees(&item)?,
                (None, None) => _ = by_path.insert(key, item),
            }
        }
        Ok(Self { fresh: by_path.into_values().collect(), stale })
    }

    /// Says what was left out. The verdict is bad if that was all that there was.
    pub fn conclude(&self, results: &Results) -> bool {
        for (item, why) in &self.stale {
            say(&format!("stale {}: {why}", item.test.title(item.change)));
        }
        if !self.stale.is_empty() {
            let number = count(self.stale.len(), "stale change");
            say(&format!("Left out {number}: `cargo flipstage test` takes the frames anew."));
        } else if results.tests.is_empty() && !results.is_downloaded {
            say(&format!("No test has left results in {}", results.workspace.results().display()));
        }
        self.stale.is_empty() || !self.fresh.is_empty()
    }
}

/// The changes that `only` picks, and whether it is the whole title of one. A part of a name picks
/// nothing if it is also a whole name, so `level1` never takes `level10`.
fn selected<'a>(
    results: &'a Results,
    only: Option<&str>,
) -> Result<(Vec<(&'a Test, &'a Change)>, bool)> {
    let Some(only) = only else { return Ok((results.changes().collect(), false)) };
    let (path, name) = only.rsplit_once('/').unwrap_or(("", only));
    let is_test = |test: &Test| path == test.record.test || path == test.long_name();
    let is_named = !name.is_empty() && results.tests.iter().any(is_test);
    let has_name = |test: &Test| {
        let mut names =
            test.record.used.iter().chain(test.record.changes.iter().map(|it| &it.name));
        let rest = test.record.test.strip_suffix(path);
        let has_path =
            path.is_empty() || rest.is_some_and(|it| it.is_empty() || it.ends_with("::"));
        has_path && names.any(|it| it == name)
    };
    let is_whole_name = results.tests.iter().any(has_name);
    let picks = |(test, change): &(&Test, &Change)| match (is_named, is_whole_name) {
        (true, _) => is_test(test) && change.name == name,
        (_, true) => has_name(test) && change.name == name,
        _ => test.title(change).contains(only),
    };
    let changes: Vec<_> = results.changes().filter(picks).collect();
    if changes.is_empty() {
        return Err(Error::invalid(format!(
            "no changed golden has {only:?} as, or in, its `crate::test/name`"
        )));
    }
    Ok((changes, is_named))
}

impl<'a> Pending<'a> {
    fn of(results: &Results, test: &'a Test, change: &'a Change) -> Result<Self> {
        let (actual, target) = (test.file(change, "actual"), results.place(&test.target(change))?);
        Ok(Self { test, change, actual, target })
    }

    pub fn store(&self) -> Result<()> {
        let name = self.test.target(self.change);
        // A review can take long.
        if self.test.is_outdated(self.change, &self.target) {
            return Err(Error::invalid(format!(
                "`{name}` has changed since its test ran: run that again"
            )));
        }
        files::write(&self.target, &files::read(&self.actual)?)?;
        say(&format!("stored {name}"));
        Ok(())
    }

    /// What the test saw, each with its file.
    pub fn pictures(&self) -> Result<Vec<(PathBuf, Picture)>> {
        let paths = self.change.pictures().into_iter().map(|file| self.test.folder.join(file));
        paths.map(|path| files::read_picture(&path).map(|picture| (path, picture))).collect()
    }

    /// Results may name any file as a replay, and only its checkpoints are theirs to change. A route lies
    /// among its test's goldens.
    fn check_is_sound(&self) -> Result<()> {
        if self.change.replay.is_none() {
            return Ok(());
        } else if self.change.kind == ChangeKind::Route {
            return Replay::load(&self.actual).map(drop);
        }
        let (old, new) = (Replay::load(&self.target)?, Replay::load(&self.actual)?);
        let is_same_run = old.ticks() > 0
            && old.seed() == new.seed()
            && (0..old.ticks().max(new.ticks())).all(|tick| old.input(tick) == new.input(tick));
        is_same_run.then_some(()).ok_or_else(|| {
            let (actual, target) = (self.actual.display(), self.target.display());
            Error::invalid(format!(
                "`{actual}` is damaged: it differs from `{target}` in more than checkpoints"
            ))
        })
    }

    fn check_agrees(&self, other: &Self) -> Result<()> {
        let problem = if self.target != other.target {
            "are for goldens that differ only in letter case: rename one"
        } else if is_same_content(self.change, &self.actual, &other.actual) {
            return Ok(());
        } else if self.change.replay.is_some() {
            "are for one replay, but differ: choose one with `--only`, or give one of the folders"
        } else {
            "are for one golden, but differ: `cargo flipstage diff` says how. Give one of the folders"
        };
        Err(Error::invalid(format!(
            "`{}` and `{}` {problem}",
            self.actual.display(),
            other.actual.display()
        )))
    }
}
