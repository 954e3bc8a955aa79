//! `prune`: taking the goldens that no test uses out of the store.

use std::fs;
use std::path::{Component, Path, PathBuf};

use flipstage_golden::__private::ChangeKind;

use crate::results::{Results, Status};
use crate::terminal::{count, say};
use crate::{Result, files};

pub fn prune(results: &Results, only_checks: bool) -> Result<bool> {
    let mut orphans = results.orphans()?;
    if orphans.is_empty() {
        say("No golden is an orphan.");
        return Ok(true);
    }
    if only_checks {
        let number = count(orphans.len(), "golden");
        orphans.iter().for_each(|orphan| say(&format!("unused {orphan}")));
        say(&format!("No test uses {number}: `cargo flipstage prune` removes orphans."));
        return Ok(false);
    }
    for (test, change) in results.changes().filter(|it| it.1.kind == ChangeKind::Different) {
        if let Some(old) = test.renamed_from.get(&change.name).filter(|old| orphans.contains(old))
            && results.status(test, change)? != Status::Accepted
        {
            say(&format!(
                "kept {old}: {} differs from it, and is not accepted",
                test.title(change)
            ));
            orphans.retain(|orphan| orphan != old);
        }
    }
    let (number, bin) = (count(orphans.len(), "golden"), results.workspace.scratch("pruned"));
    for orphan in &orphans {
        let (path, parts) = (results.place(orphan)?, Path::new(orphan).components());
        let inner: PathBuf = parts.filter(|part| matches!(part, Component::Normal(_))).collect();
        files::write(&bin.join(inner), &files::read(&path)?)?;
        files::remove(&path)?;
        // This stops at the first folder that holds anything else.
        _ = path.ancestors().skip(1).try_for_each(fs::remove_dir);
        say(&format!("removed {orphan}"));
    }
    say(&format!("Removed {number}. Copies are in {}", bin.display()));
    Ok(true)
}
