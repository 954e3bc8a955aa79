//! What tests have left behind, on this machine or on several others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use flipstage::Error;
use flipstage_golden::__private::{
    Change, ChangeKind, RECORD_FILE, Record, SOURCES_FILE, Stamp, check_name, folders,
    portable_path,
};
use serde::Serialize;

use crate::suite::Suite;
use crate::workspace::Workspace;
use crate::{Result, files};

pub struct Results {
    pub workspace: Workspace,
    pub tests: Vec<Test>,
    /// One for each run of `cargo flipstage test`.
    pub suites: Vec<Suite>,
    /// Results of elsewhere are not trusted to name a place outside the workspace.
    pub is_downloaded: bool,
}

pub struct Test {
    /// Holds the record and the files that it names.
    pub folder: PathBuf,
    pub record: Record,
    /// When it left its results, since 1970.
    pub ran: Duration,
    /// For each golden that has a new name or test, the path that it had.
    pub renamed_from: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pending,
    Accepted,
    Rejected,
    /// Its replay file was edited after the test ran.
    Stale,
}

impl Results {
    /// Those of this machine if no folder is given. A folder may hold those of several runs.
    pub fn load(workspace: Workspace, folders: &[PathBuf]) -> Result<Self> {
        let (own, is_downloaded) = ([workspace.results()], !folders.is_empty());
        let folders = if is_downloaded { folders } else { &own };
        let mut results = Self::read(workspace, folders, is_downloaded)?;
        results.follow_renames()?;
        Ok(results)
    }

    /// As the tests left them.
    pub fn read(workspace: Workspace, folders: &[PathBuf], is_downloaded: bool) -> Result<Self> {
        let mut results = Self { workspace, tests: Vec::new(), suites: Vec::new(), is_downloaded };
        let mut seen = BTreeSet::new();
        for folder in folders {
            let mut paths = files::all_in(folder)?;
            paths.retain(|path| path.ends_with(RECORD_FILE) || Suite::is_file(path));
            if is_downloaded && paths.is_empty() {
                return Err(Error::invalid(format!(
                    "`{}` holds no results: give the unpacked copy of `target/flipstage/results`",
                    folder.display()
                )));
            }
            paths.retain(|path| seen.insert(path.canonicalize().unwrap_or(path.clone())));
            paths.iter().try_for_each(|path| results.add(path))?;
        }
        results.tests.sort_by(|one, other| one.record.test.cmp(&other.record.test));
        Ok(results)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let written = |path: &Path| Some(Stamp::of(path)?.written);
        if Suite::is_file(path) {
            self.suites.push(Suite { ran: written(path), ..files::read_json(path)? });
            return Ok(());
        }
        let record: Record = files::read_json(path)?;
        check_files(&record)
            .map_err(|cause| cause.within(format_args!("`{}` is damaged", path.display())))?;
        if self.workspace.packages.iter().any(|package| package.name == record.package) {
            let folder = path.parent().unwrap_or(path).to_owned();
            // A review writes to the record.
            let ran = written(&folder.join(SOURCES_FILE)).or(written(path)).unwrap_or_default();
            self.tests.push(Test { folder, record, ran, renamed_from: BTreeMap::new() });
        } else if self.is_downloaded {
            let (path, package) = (path.display(), record.package);
            return Err(Error::invalid(format!(
                "`{path}` is of the package {package:?}: run this in its workspace"
            )));
        }
        // Otherwise it is of another project that shares the target folder.
        Ok(())
    }

    /// Where a golden, a store or a replay lies on this machine.
    pub fn place(&self, path: &str) -> Result<PathBuf> {
        let is_inner = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if self.is_downloaded && !Path::new(path).components().all(is_inner) {
            return Err(Error::invalid(format!(
                "the results name {path:?}, which is outside the workspace: \
                 run the tests on this machine to change goldens there"
            )));
        }
        Ok(self.workspace.root.join(path))
    }

    pub fn changes(&self) -> impl Iterator<Item = (&Test, &Change)> {
        self.tests.iter().flat_map(|test| test.record.changes.iter().map(move |it| (test, it)))
    }

    /// An error says that a picture of the change is damaged.
    pub fn status(&self, test: &Test, change: &Change) -> Result<Status> {
        for file in change.pictures() {
            files::read_picture(&test.folder.join(file))?;
        }
        Ok(match self.place(&test.target(change)) {
            Ok(it) if is_same_content(change, &test.file(change, "actual"), &it) => {
                Status::Accepted
            }
            Ok(target) if test.is_outdated(change, &target) => Status::Stale,
            _ if change.is_rejected => Status::Rejected,
            _ => Status::Pending,
        })
    }

    /// What `--only` takes for this change and no other.
    pub fn sole_title(&self, test: &Test, change: &Change) -> String {
        let (own, mut others) = (&test.record, self.tests.iter().map(|it| &it.record));
        match others.any(|other| other.test == own.test && other.package != own.package) {
            true => format!("{}/{}", test.long_name(), change.name),
            false => test.title(change),
        }
    }
}

impl Test {
    /// The folder of its goldens, from the workspace's root.
    pub fn goldens(&self) -> String {
        let folders = portable_path(&folders(&self.record.test), Path::new(""));
        format!("{}/{folders}", self.record.store.trim_end_matches('/'))
    }

    pub fn golden(&self, name: &str) -> String {
        format!("{}/{name}.png", self.goldens())
    }

    /// The golden or the replay file that a change would replace, from the workspace's root.
    pub fn target(&self, change: &Change) -> String {
        match change.kind {
            ChangeKind::Route => format!("{}/{}", self.goldens(), change.name),
            _ => change.replay.clone().unwrap_or_else(|| self.golden(&change.name)),
        }
    }

    pub fn file(&self, change: &Change, role: &str) -> PathBuf {
        self.folder.join(change.file(role))
    }

    /// Whether a change is of a replay whose file, at `target`, is no longer what the test played.
    pub fn is_outdated(&self, change: &Change, target: &Path) -> bool {
        let old = self.file(change, "expected");
        let is_new = change.kind == ChangeKind::Route && !old.exists() && !target.exists();
        change.replay.is_some() && !is_new && !is_same_content(change, &old, target)
    }

    /// As the runner names it: without its crate.
    pub fn path(&self) -> &str {
        self.record.test.split_once("::").map_or(&self.record.test, |(_, path)| path)
    }

    /// With its package, since two packages may have test crates of one name.
    pub fn long_name(&self) -> String {
        format!("{}/{}", self.record.package, self.record.test)
    }

    /// What `--only` is matched against.
    pub fn title(&self, change: &Change) -> String {
        format!("{}/{}", self.record.test, change.name)
    }

    pub fn has_failed(&self) -> bool {
        let is_failure = |change: &Change| change.kind != ChangeKind::Route;
        self.record.changes.iter().any(is_failure) || !self.record.failures.is_empty()
    }

    /// Changes the record's file.
    pub fn rewrite(&self, change: impl FnOnce(&mut Record)) -> Result<()> {
        let path = self.folder.join(RECORD_FILE);
        let mut record = files::read_json(&path)?;
        change(&mut record);
        files::write(&path, &record.to_json())
    }
}

/// Whether two files of a change's kind have the same pixels, or the same lines. Git may have given
/// a replay other line endings on another machine.
pub fn is_same_content(change: &Change, one: &Path, other: &Path) -> bool {
    if change.replay.is_none() {
        let [one, other] = [one, other].map(|path| files::read_picture(path).map(|it| it.frame));
        return one.is_ok() && one == other;
    }
    let [one, other] = [one, other].map(|path| {
        let bytes = files::read(path).ok()?;
        Some(bytes.into_iter().filter(|byte| *byte != b'\r').collect::<Vec<u8>>())
    });
    one.is_some() && one == other
}

/// A record names only files beside itself.
fn check_files(record: &Record) -> Result<()> {
    let is_whole = |it: &&Change| match it.kind {
        ChangeKind::Checkpoints => it.replay.is_some() && !it.frames.is_empty(),
        ChangeKind::Route => {
            it.replay.is_some() && !it.frames.is_empty() && it.name.ends_with(".replay")
        }
        _ => it.replay.is_none(),
    };
    if let Some(change) = record.changes.iter().find(|change| !is_whole(change)) {
        return Err(Error::invalid(format!(
            "{:?} is neither a golden nor a replay with frames",
            change.name
        )));
    }
    let goldens = record.changes.iter().map(|change| &change.name);
    let evidence = record
        .failures
        .iter()
        .flat_map(|it| it.timeline.iter().chain([&it.replay]).chain(&it.pictures));
    goldens.chain(evidence).try_for_each(|name| {
        check_name(name).map_err(|_| Error::invalid(format!("{name:?} is no file's name")))
    })
}
