//! The report as one HTML file. Its data is JSON that the page's scripts only ever show as text.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flipstage_golden::__private::{Change, ChangeKind, Failure, diff_image};
use serde_json::{Value, json};

use super::summary::Summary;
use crate::results::{Results, Test};
use crate::{Result, files};

const HEAD: &str = concat!(
    include_str!("../../page/head.html"),
    "<style>\n",
    include_str!("../../page/style.css"),
    "</style>\n<body>\n",
);

const SCRIPTS: &str = concat!(
    "<script type=\"module\">\n",
    include_str!("../../page/elements.js"),
    include_str!("../../page/viewer.js"),
    include_str!("../../page/run.js"),
    include_str!("../../page/lanes.js"),
    include_str!("../../page/inspector.js"),
    include_str!("../../page/timeline.js"),
    include_str!("../../page/report.js"),
    "</script>\n",
);

pub(super) fn page(results: &Results, summary: &Summary<'_>) -> Result<String> {
    let project = results.workspace.root.file_name().unwrap_or_default().to_string_lossy();
    let overview = json!({
        "project": project,
        "isDownloaded": results.is_downloaded,
        "summary": summary,
    });
    let mut page = HEAD.to_owned() + &data("overview", &overview);
    // Each test has an element of its own, which is read only when the test is opened.
    for (index, test) in summary.failures.iter().enumerate() {
        let changes = test.source.record.changes.iter();
        let pictures = changes.map(|change| pictures(results, test.source, change));
        page += &data(&format!("pictures-{index}"), &pictures.collect::<Result<Value>>()?);
        let failures = test.source.record.failures.iter();
        let runs = failures.map(|failure| run(&test.source.folder, failure));
        page += &data(&format!("runs-{index}"), &runs.collect::<Result<Value>>()?);
    }
    let unused = summary.orphans.iter().flatten().map(|orphan| {
        let path = results.place(orphan).ok().filter(|path| files::read_picture(path).is_ok())?;
        encoded(&path).ok()
    });
    Ok(page + &data("unused-pictures", &unused.collect()) + SCRIPTS)
}

/// Without a `<`, no text can end the element.
fn data(id: &str, value: &Value) -> String {
    let json = value.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n")
}

/// The layers of each picture of a change. Only that of a replay has several pictures.
fn pictures(results: &Results, test: &Test, change: &Change) -> Result<Value> {
    let mut pictures = Vec::new();
    for file in change.pictures() {
        pictures.push(json!({ "actual": encoded(&test.folder.join(file))? }));
    }
    if change.kind == ChangeKind::Different {
        let old = test.renamed_from.get(&change.name).map(|old| results.place(old)).transpose()?;
        let expected = old.unwrap_or_else(|| test.file(change, "expected"));
        let actual = files::read_picture(&test.file(change, "actual"))?;
        let diff = diff_image(&files::read_picture(&expected)?.frame, &actual.frame);
        pictures[0]["expected"] = encoded(&expected)?.into();
        pictures[0]["diff"] = BASE64_STANDARD.encode(diff.to_png()).into();
    }
    Ok(pictures.into())
}

fn run(folder: &Path, failure: &Failure) -> Result<Value> {
    let replay = String::from_utf8_lossy(&files::read(&folder.join(&failure.replay))?).into_owned();
    let mut run =
        json!({ "command": failure.command, "replay": replay, "changes": failure.changes });
    for file in &failure.pictures {
        run["pictures"][file.rsplit('.').nth(1).unwrap_or(file)] =
            encoded(&folder.join(file))?.into();
    }
    if let Some(file) = &failure.timeline {
        run["timeline"] = files::read_json(&folder.join(file))?;
        run["frames"] = encoded(&folder.join(file.replace(".timeline.json", ".frames")))?.into();
    }
    Ok(run)
}

fn encoded(path: &Path) -> Result<String> {
    Ok(BASE64_STANDARD.encode(files::read(path)?))
}
