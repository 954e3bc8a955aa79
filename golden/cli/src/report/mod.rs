//! `report`: the results as a page for people, as JSON for programs, and as Markdown for a CI job.

mod markdown;
mod page;
mod summary;

use std::path::PathBuf;

use flipstage::Error;
use summary::Summary;

use crate::results::{Results, Status};
use crate::terminal::{count, say};
use crate::{Result, files};

pub fn write(results: &Results, folder: Option<PathBuf>) -> Result<()> {
    if results.tests.is_empty() && results.suites.is_empty() {
        return Err(Error::invalid("no test has left results: run `cargo flipstage test` first"));
    }
    let folder = folder.unwrap_or_else(|| results.workspace.scratch("report"));
    let summary = Summary::of(results)?;
    let json =
        serde_json::to_vec_pretty(&summary).map_err(|error| Error::invalid(error.to_string()))?;
    files::write(&folder.join("summary.json"), &json)?;
    files::write(&folder.join("summary.md"), markdown::markdown(&summary).as_bytes())?;
    files::write(&folder.join("report.html"), page::page(results, &summary)?.as_bytes())?;

    say(&summary.headline());
    summary.notes.iter().for_each(|note| say(note));
    if summary.changes().any(|change| change.status == Status::Pending) {
        say("Decide on the changes with `cargo flipstage review`.");
    }
    if let Some(orphans) = summary.orphans.as_ref().filter(|orphans| !orphans.is_empty()) {
        say(&format!(
            "No test uses {}: `cargo flipstage prune` removes orphans.",
            count(orphans.len(), "golden")
        ));
    }
    say(&format!("Report: {}", folder.join("report.html").display()));
    Ok(())
}
