//! The summary for a CI job's page.

use super::summary::{FailedTest, Summary};

/// A job's summary has a size limit, and the page has the rest.
const MOST_ITEMS: usize = 50;
const MOST_PANIC_LINES: usize = 20;

const HOW_TO_ACCEPT: &str = "To take the new pictures, download the results and run \
                             `cargo flipstage review FOLDER`.";

pub(super) fn markdown(summary: &Summary<'_>) -> String {
    let verdict = summary.verdict();
    let mut blocks = vec![format!("## Golden tests {verdict}"), summary.headline()];
    blocks.extend(summary.notes.iter().map(|note| format!("> {}", escaped(note))));
    blocks.extend(summary.failures.iter().take(MOST_ITEMS).map(test));
    blocks.extend(rest(summary.failures.len()));
    blocks.extend(summary.changes().next().map(|_| HOW_TO_ACCEPT.into()));
    if let Some(orphans) = summary.orphans.as_ref().filter(|orphans| !orphans.is_empty()) {
        let items = orphans.iter().take(MOST_ITEMS).map(|path| format!("\n- {}", code(path)));
        blocks.push(format!("### Goldens that no test uses\n{}", items.collect::<String>()));
        blocks.extend(rest(orphans.len()));
    }
    blocks.join("\n\n") + "\n"
}

fn test(test: &FailedTest<'_>) -> String {
    let mut text = format!("### {}\n", code(test.test));
    // Indented lines are code, whatever they hold.
    for line in test.panic.iter().flat_map(|panic| panic.split(['\n', '\r'])).take(MOST_PANIC_LINES)
    {
        text += &format!("\n    {line}");
    }
    if test.panic.is_some() && !test.changes.is_empty() {
        text.push('\n');
    }
    for change in &test.changes {
        text += &format!("\n- {}: {}", code(change.name), code(change.summary));
        text.extend(change.renamed_from.map(|old| format!("\n  - renamed from {}", code(old))));
        text.extend(change.causes.iter().map(|cause| format!("\n  - {}", code(cause))));
    }
    text
}

fn rest(count: usize) -> Option<String> {
    (count > MOST_ITEMS).then(|| format!("The report has {} more.", count - MOST_ITEMS))
}

/// A code span on one line, between more backticks than the text has in a row.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{}{pad}{fence}", text.replace(char::is_control, " "))
}

fn escaped(text: &str) -> String {
    text.replace(char::is_control, " ").replace('<', "&lt;").replace('[', r"\[")
}
