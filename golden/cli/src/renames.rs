//! Finding the golden that a new one had before its test, or itself, was renamed. Without that, a
//! frame that changed along with the name would pass for new, and nobody would see the difference.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use flipstage_golden::__private::{Change, ChangeKind, Picture, portable_path};

use crate::code::function_of;
use crate::results::{Results, Test};
use crate::{Result, files};

impl Results {
    /// Compares each picture that has no golden with the one that it had, if it had one.
    pub fn follow_renames(&mut self) -> Result<()> {
        if !self.tests.iter().any(|test| missing(test).next().is_some()) {
            return Ok(());
        }
        let left_behind = self.left_behind()?;
        let spares: Vec<_> = self.tests.iter().map(|test| self.spare_golden(test)).collect();
        let root = &self.workspace.root;
        for (test, spare) in self.tests.iter_mut().zip(spares) {
            let names = &test.record.used;
            let store = root.join(&test.record.store);
            for change in test.record.changes.iter_mut().filter(|it| is_missing(it)) {
                let actual = files::read_picture(&test.folder.join(change.file("actual")))?;
                let is_namesake = |path: &&PathBuf| {
                    path.starts_with(&store) && name_of(path) == change.name.to_lowercase()
                };
                let namesakes = left_behind.iter().filter(is_namesake);
                let spare =
                    spare.iter().filter_map(read).filter(|(_, it)| size(it) == size(&actual));
                let closest = spare.chain(namesakes.filter_map(read)).min_by_key(|(path, old)| {
                    let has = |name: &&String| path.with_file_name(format!("{name}.png")).exists();
                    (Reverse(names.iter().filter(has).count()), distance(old, &actual))
                });
                let Some((path, old)) = closest else { continue };
                let path = portable_path(path, root);
                if !change.compare(&old, &actual) {
                    change.summary = format!("only its name is new: it has the pixels of {path}");
                }
                test.renamed_from.insert(change.name.clone(), path);
            }
        }
        Ok(())
    }

    /// The goldens of tests that are no longer there, going by the source and by which tests have run.
    fn left_behind(&self) -> Result<Vec<PathBuf>> {
        let (declared, last_edit) = (self.workspace.declared_tests(), self.workspace.last_edit());
        // Files are dated in steps of some milliseconds, and no test runs that soon after an edit.
        let current = self.tests.iter().filter(|it| self.is_downloaded || it.ran > last_edit);
        let takers = self.tests.iter().filter(|test| missing(test).next().is_some());
        let folders = |test: &Test| self.place(&test.goldens()).ok();
        let alive: BTreeSet<PathBuf> = current.chain(takers.clone()).filter_map(folders).collect();
        // A test that moved to another module has a function of the same name.
        let is_gone = |folder: &Path| {
            let function = function_of(folder);
            let namesakes = alive.iter().filter(|it| function_of(it) == function).count();
            !alive.contains(folder) && declared.get(&function).is_none_or(|all| *all <= namesakes)
        };
        let stores: BTreeSet<_> =
            takers.filter_map(|it| self.place(&it.record.store).ok()).collect();
        let mut goldens = Vec::new();
        for store in stores {
            goldens.extend(files::all_in(&store)?.into_iter().filter(|it| is_png(it)));
        }
        goldens.retain(|golden| golden.parent().is_some_and(is_gone));
        Ok(goldens)
    }

    /// The one golden that a test left unused, if it ran to its end and took one that is new.
    fn spare_golden(&self, test: &Test) -> Option<PathBuf> {
        let folder = self.place(&test.goldens()).ok()?;
        if missing(test).count() != 1 || test.record.failures.iter().any(|it| it.panicked) {
            return None;
        }
        let is_used =
            |path: &Path| test.record.used.iter().any(|it| it.to_lowercase() == name_of(path));
        let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        let spare: Vec<PathBuf> = paths.filter(|path| is_png(path) && !is_used(path)).collect();
        <[PathBuf; 1]>::try_from(spare).ok().map(|[path]| path)
    }
}

fn missing(test: &Test) -> impl Iterator<Item = &Change> {
    test.record.changes.iter().filter(|change| is_missing(change))
}

fn is_missing(change: &Change) -> bool {
    change.kind == ChangeKind::Missing
}

fn is_png(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "png")
}

fn name_of(golden: &Path) -> String {
    golden.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read(path: &PathBuf) -> Option<(&PathBuf, Picture)> {
    Some((path, files::read_picture(path).ok()?))
}

fn size(picture: &Picture) -> (u32, u32) {
    (picture.frame.width(), picture.frame.height())
}

fn distance(one: &Picture, other: &Picture) -> (bool, usize) {
    let pairs = one.frame.pixels().iter().zip(other.frame.pixels());
    (size(one) != size(other), pairs.filter(|(one, other)| one != other).count())
}
