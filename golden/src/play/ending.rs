//! The end of a script: the verdict on its goldens, and what a failure leaves behind.

use std::path::Path;
use std::{env, thread};

use flipstage::Error;
use flipstage_core::host::Need;

use super::Play;
use crate::panics;
use crate::results::{self, Change, ChangeKind, Failure, Timeline};

const WAY_OUT: &str = "If the new frames are right, store them: \
                       use `cargo flipstage review`, or run the test with FLIPSTAGE_UPDATE=1";

impl Drop for Play {
    fn drop(&mut self) {
        let is_unwinding = thread::panicking();
        let mut parts = Vec::new();
        if !is_unwinding && !self.has_failed {
            let ended = self.check_replays_are_over().and_then(|()| self.stage.checked_saves());
            parts.extend(ended.err().map(|error| error.to_string()));
        }
        let is_clean = parts.is_empty() && self.mismatches.is_empty();
        if is_clean && (!is_unwinding || self.test.should_panic()) {
            return;
        }
        let replays =
            self.test.changes().iter().filter(|it| it.kind == ChangeKind::Checkpoints).count();
        parts.extend((replays > 0).then(|| "A replay's checkpoints differ".to_owned()));
        match self.mismatches.len().saturating_sub(replays) {
            0 => {}
            1 => parts.push("1 golden failed".to_owned()),
            count => parts.push(format!("{count} goldens failed")),
        }
        parts.extend(self.mismatches.iter().map(|(_, report)| report.clone()));
        let message = if is_unwinding { panics::latest() } else { parts.join("\n\n") };
        parts.extend(
            self.leave_evidence(message, is_unwinding)
                .unwrap_or_else(|error| Some(error.to_string())),
        );
        parts.extend((!self.mismatches.is_empty()).then(|| WAY_OUT.into()));
        let report = parts.join("\n\n");
        // A second panic would abort the process.
        if is_unwinding { eprintln!("{report}") } else { panic!("{report}") }
    }
}

impl Play {
    /// Saves the replay and the timeline, and says how to watch the run if it had a tick.
    fn leave_evidence(&mut self, message: String, panicked: bool) -> Result<Option<String>, Error> {
        self.record_latest();
        if !self.history.is_whole() {
            self.recording.add_need(Need::Arrangement);
        }
        let mut changes = self.test.changes().clone();
        changes.retain(|change| change.kind != ChangeKind::Route);
        let mut marks: Vec<u64> = self.mismatches.iter().map(|(ticks, _)| *ticks).collect();
        marks.extend(changes.iter().flat_map(Change::marks));
        let timeline = Timeline::of(&self.history, &self.recording, &mut self.stage, &marks);
        let stem = results::next_stem(&self.test);
        let replay = format!("{stem}.replay");
        let path = results::save(&self.test, &replay, self.recording.to_string().as_bytes())?;
        let first = marks.iter().min().filter(|_| !panicked).copied();
        let command = self.command(&path, first.unwrap_or(self.stage.ticks()));
        let failure = Failure {
            message,
            panicked,
            command: command.clone(),
            timeline: timeline.and_then(|it| it.save(&self.test, &stem).ok()),
            replay,
            pictures: self.pictures.clone(),
            changes: Some(changes.into_iter().map(|change| change.name).collect()),
        };
        results::update(&self.test, |record| record.failures.push(failure))?;
        let caveat = match self.history.is_whole() {
            true => "",
            false => " (the input alone, without what `world_mut` changed)",
        };
        Ok((self.stage.ticks() > 0)
            .then(|| format!("Inspect this run in a window{caveat}:\n  {command}")))
    }

    fn command(&self, replay: &Path, tick: u64) -> String {
        let program = match env::var("FLIPSTAGE_RUN") {
            Ok(template) => template.replace("{game}", &shell_word(self.stage.name())),
            Err(_) => self.test.run_command(),
        };
        format!("{program} --replay {} --inspect {tick}", shell_word(&replay.to_string_lossy()))
    }
}

/// Quoted, where need be, for a POSIX shell or for PowerShell.
fn shell_word(text: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "-_./:".contains(letter) || (cfg!(windows) && letter == '\\')
    };
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
