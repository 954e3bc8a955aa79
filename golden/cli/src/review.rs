//! `review`: deciding on each change in the terminal.

use std::io::{self, Write};

use flipstage::Error;
use flipstage::draw::Frame;
use flipstage_golden::__private::{Shot, compare, diff_image};

use crate::arguments::Selection;
use crate::pending::{Choice, Pending};
use crate::results::Results;
use crate::terminal::{count, say, show};
use crate::{Result, files};

#[derive(PartialEq)]
enum Decision {
    Accept,
    Reject,
    Skip,
    Quit,
}

pub fn review(results: &Results, selection: &Selection) -> Result<bool> {
    let choice = Choice::of(results, selection)?;
    let pending = &choice.fresh;
    let (mut accepted, mut rejected) = (0, 0);
    for (number, item) in (1..).zip(pending) {
        say(&format!("\n[{number}/{}] {}", pending.len(), item.test.title(item.change)));
        say(&item.change.place);
        let decide = if item.change.replay.is_some() { on_replay } else { on_golden };
        match decide(results, item)? {
            Decision::Accept => {
                item.store()?;
                accepted += 1;
            }
            Decision::Reject => {
                reject(results, item)?;
                rejected += 1;
            }
            Decision::Skip => {}
            Decision::Quit => break,
        }
    }
    let (all, left) = (count(pending.len(), "change"), pending.len() - accepted - rejected);
    say(&format!("\n{all}: {accepted} accepted, {rejected} rejected, {left} left."));
    Ok(choice.conclude(results))
}

/// The comparison is made anew, so that it is with the golden that would be replaced.
fn on_golden(results: &Results, item: &Pending<'_>) -> Result<Decision> {
    let (actual, mut golden) = (files::read_picture(&item.actual)?, item.target.clone());
    if let Some(old) = item.test.renamed_from.get(&item.change.name).filter(|_| !golden.exists()) {
        say(&format!("renamed from {old}"));
        golden = results.place(old)?;
    }
    let expected = files::read_picture(&golden).ok();
    let comparison = expected.as_ref().and_then(|expected| compare(expected, &actual));
    let summary = comparison.as_ref().map_or(item.change.summary.clone(), ToString::to_string);
    say(&format!("{summary}\nactual: {}", item.actual.display()));
    let diff = expected.as_ref().map(|expected| diff_image(&expected.frame, &actual.frame));
    let frames = [expected.as_ref().map(|it| &it.frame), Some(&actual.frame), diff.as_ref()];
    let panes = ["expected", "actual", "diff"].into_iter().zip(frames);
    let panes: Vec<(&str, &Frame)> = panes.filter_map(|(name, it)| Some((name, it?))).collect();
    let area = comparison.and_then(|comparison| comparison.area);
    decide(|is_close| show(&panes, area.filter(|_| is_close)))
}

/// The old frames are known only by their hashes, so the new ones stand alone.
fn on_replay(_: &Results, item: &Pending<'_>) -> Result<Decision> {
    say(&format!("{}\nreplay: {}", item.change.explanation(), item.test.target(item.change)));
    let pictures = item.pictures()?;
    let label = |shot: &Shot| format!("after {}", count(shot.ticks as usize, "tick"));
    let labels: Vec<String> = item.change.frames.iter().map(label).collect();
    let mut panes: Vec<(&str, &Frame)> = Vec::new();
    for (label, (path, picture)) in labels.iter().zip(&pictures) {
        say(&format!("{label}: {}", path.display()));
        panes.push((label, &picture.frame));
    }
    decide(|is_close| panes.chunks(if is_close { 2 } else { 4 }).for_each(|row| show(row, None)))
}

/// `draw` shows the frames, close up or not.
fn decide(draw: impl Fn(bool)) -> Result<Decision> {
    let mut is_close = true;
    draw(is_close);
    loop {
        match ask("[a]ccept, [r]eject, [s]kip, [z]oom out or in, [q]uit? ")?.as_deref() {
            Some("a" | "accept") => return Ok(Decision::Accept),
            Some("r" | "reject") => return Ok(Decision::Reject),
            Some("s" | "skip") => return Ok(Decision::Skip),
            Some("q" | "quit") | None => return Ok(Decision::Quit),
            Some("z" | "zoom") => {
                is_close = !is_close;
                draw(is_close);
            }
            Some(_) => {}
        }
    }
}

/// `None` at the end of the input.
fn ask(question: &str) -> Result<Option<String>> {
    let (mut out, mut answer) = (io::stdout(), String::new());
    let asked = out.write_all(question.as_bytes()).and_then(|()| out.flush());
    let length = asked.and_then(|()| io::stdin().read_line(&mut answer));
    let length = length.map_err(|error| Error::from(error).within("cannot ask for a decision"))?;
    Ok((length > 0).then(|| answer.trim().to_lowercase()))
}

/// Several machines may have taken the same picture, and several tests may play one replay.
fn reject(results: &Results, item: &Pending<'_>) -> Result<()> {
    let target = item.test.target(item.change);
    let mut same = results.changes().filter(|(test, change)| test.target(change) == target);
    same.try_for_each(|(test, rejected)| {
        test.rewrite(|record| {
            let named = record.changes.iter_mut().filter(|change| change.name == rejected.name);
            named.for_each(|change| change.is_rejected = true);
        })
    })
}
