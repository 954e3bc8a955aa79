//! The files that a frame may have come from, as they were when it was drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::VERSION;
use crate::site::USUAL_STORE;

/// The name of the file of [`Sources`], beside the record of a test that has changes.
pub const SOURCES_FILE: &str = "sources.json";

const NO_SOURCES: [&str; 9] =
    [USUAL_STORE, ".git", ".hg", ".jj", ".svn", ".idea", ".vscode", ".venv", "node_modules"];

/// Files by their whole paths.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sources {
    /// [`VERSION`].
    pub version: u32,
    /// A file has no stamp if it had changed since it was compiled.
    pub files: BTreeMap<String, Option<Stamp>>,
    /// Whether another crate, which the test may use, had been edited since the test was compiled.
    #[serde(default)]
    pub has_newer_code: bool,
}

/// What tells, without reading a file, that it was not touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    /// When it was last written, since 1970.
    pub written: Duration,
    length: u64,
}

impl Sources {
    /// Those in some folders, less those of tools, builds, goldens and the folder of `results`.
    pub fn in_folders(folders: &[&Path], results: &Path) -> Self {
        let mut waiting: Vec<PathBuf> = folders.iter().map(|it| resolved(it)).collect();
        // Links are followed, and may form a loop.
        let (mut seen, mut files) = (BTreeSet::from([resolved(results)]), BTreeMap::new());
        while let Some(folder) = waiting.pop() {
            if is_output(&folder) || !seen.insert(resolved(&folder)) {
                continue;
            }
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
            paths.sort();
            for path in paths {
                if path.is_dir() {
                    waiting.push(path);
                } else if let Some(stamp) = Stamp::of(&path) {
                    files.insert(path.to_string_lossy().into_owned(), Some(stamp));
                }
            }
        }
        Self { version: VERSION, files, has_newer_code: false }
    }

    /// Those in the workspace, and all that the compiler read for the running test's crate.
    pub(super) fn of_this_program(workspace: &Path, results: &Path) -> Self {
        let mut sources = Self::in_folders(&[workspace], results);
        let list = std::env::current_exe().unwrap_or_default().with_extension("d");
        let Some(compiled) = Stamp::of(&list) else { return sources };
        let text = fs::read_to_string(list).unwrap_or_default();
        for file in text.lines().filter_map(|line| line.strip_suffix(':')) {
            let path = resolved(&workspace.join(file.replace("\\ ", " ")));
            if let Some(stamp) = Stamp::of(&path) {
                let stamp = (stamp.written <= compiled.written).then_some(stamp);
                sources.files.insert(path.to_string_lossy().into_owned(), stamp);
            }
        }
        let is_newer = |stamp: Stamp| stamp.written > compiled.written;
        let code = sources.files.iter().filter(|(path, _)| path.ends_with(".rs"));
        sources.has_newer_code = code.filter_map(|(_, stamp)| *stamp).any(is_newer);
        sources
    }
}

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let about = fs::metadata(path).ok()?;
        let written = about.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH);
        Some(Self { written: written.unwrap_or_default(), length: about.len() })
    }
}

/// Without links and `..`, if it exists.
pub fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

fn is_output(folder: &Path) -> bool {
    NO_SOURCES.iter().any(|name| folder.ends_with(name))
        || ["CACHEDIR.TAG", ".rustc_info.json"].iter().any(|mark| folder.join(mark).exists())
        || (folder.ends_with("target") && folder.with_file_name("Cargo.toml").exists())
}
