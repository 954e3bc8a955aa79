//! Noticing that a file which the game is built from was saved.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use flipstage_golden::__private::{Sources, Stamp, resolved};

use crate::workspace::Workspace;

/// Listing all folders is slow, so it is done at one look in so many, and only after a failure.
const SELDOM: u32 = 16;

pub(super) struct Edits {
    workspace: Workspace,
    /// All files, as the last build began.
    all: Sources,
    /// Those of the last build that ran.
    inputs: BTreeMap<PathBuf, Option<Stamp>>,
    looks: u32,
}

impl Edits {
    pub fn of(workspace: Workspace) -> Self {
        Self { all: workspace.list_sources(), workspace, inputs: BTreeMap::new(), looks: 0 }
    }

    /// A build has begun.
    pub fn note(&mut self) {
        self.inputs.iter_mut().for_each(|(path, stamp)| *stamp = Stamp::of(path));
        self.all = self.workspace.list_sources();
    }

    /// Takes the files from the list that cargo writes beside a program.
    pub fn follow(&mut self, program: &Path) {
        let list = fs::read_to_string(program.with_extension("d")).unwrap_or_default();
        let list = list.split_once(": ").map_or("", |it| it.1).replace("\\ ", "\0");
        let compiled =
            list.split_whitespace().map(|it| self.workspace.root.join(it.replace('\0', " ")));
        let manifests =
            self.all.files.keys().map(PathBuf::from).filter(|it| it.ends_with("Cargo.toml"));
        let stamped = compiled.chain(manifests).map(|path| {
            let path = resolved(&path);
            let then =
                self.inputs.get(&path).or_else(|| self.all.files.get(&*path.to_string_lossy()));
            let stamp = then.copied().unwrap_or_else(|| Stamp::of(&path));
            (path, stamp)
        });
        self.inputs = stamped.collect();
    }

    /// After a failure the mend may be in any code, or be a new file.
    pub fn has_any(&mut self, has_failed: bool) -> bool {
        self.looks += 1;
        // The more files, the rarer the look.
        let is_due = self.looks.is_multiple_of(1 + self.inputs.len() as u32 / 256);
        let is_mended = |(path, now): (&String, &Option<Stamp>)| match self.all.files.get(path) {
            Some(then) => then != now && (path.ends_with(".rs") || path.ends_with(".toml")),
            None => true,
        };
        (is_due && self.inputs.iter().any(|(path, then)| Stamp::of(path) != *then))
            || (has_failed
                && self.looks.is_multiple_of(SELDOM)
                && self.workspace.list_sources().files.iter().any(is_mended))
    }
}
