//! Keeping the saves of a run however it ends, and its input if it fails.

use std::path::Path;
use std::{fs, process};

use flipstage_core::Error;
use flipstage_core::files::write_atomically;

use crate::console::tell;
use crate::file_stem::file_stem;
use crate::session::Session;

/// Runs `play`, and then saves. If that fails or panics, it also writes the session's log into `folder`.
pub(super) fn guard(
    session: &mut Session,
    folder: Option<&Path>,
    play: impl FnOnce(&mut Session) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut guard = Guard { session, folder };
    play(guard.session)?;
    guard.folder = None;
    Ok(())
}

struct Guard<'a> {
    session: &'a mut Session,
    folder: Option<&'a Path>,
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.session.save();
        let log = self.session.log().filter(|log| log.ticks() > 0);
        let Some((log, folder)) = log.zip(self.folder) else { return };
        let name = format!("{}-crash-{}.replay", file_stem(self.session.name()), process::id());
        let path = folder.join(name);
        // If this fails, so does the write, which says why.
        _ = fs::create_dir_all(folder);
        match write_atomically(&path, log.to_string().as_bytes()) {
            Ok(()) => {
                tell("note", format_args!("`--replay` repeats this run from {}", path.display()))
            }
            Err(error) => tell("warning", format_args!("the run's replay is lost: {error}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use flipstage::prelude::*;
    use flipstage_core::replay::Replay;

    /// The replays that are left by three idle ticks and one with this button.
    fn left_by(button: Button) -> Vec<Replay> {
        let fragile = |input: Res<Input>| assert!(!input.pressed(Button::Escape));
        let stage = Game::new("a/b", 8, 8).systems(fragile).start(5).unwrap();
        let mut session = Session::new(stage, Replay::default());
        session.keep_log();
        let folder = tempfile::tempdir().unwrap();
        _ = catch_unwind(AssertUnwindSafe(|| {
            guard(&mut session, Some(folder.path()), |session| {
                (0..3).try_for_each(|_| session.tick(&[]))?;
                session.tick(&[InputEvent::Press(button)])
            })
        }));
        let files = fs::read_dir(&folder).unwrap();
        files.map(|file| Replay::load(file.unwrap().path()).unwrap()).collect()
    }

    #[test]
    fn only_a_run_that_fails_leaves_its_replay() {
        assert!(left_by(Button::Space).is_empty());
        let text = left_by(Button::Escape)[0].to_string();
        assert!(text.ends_with("seed 5\n3 press Escape\n3 end\n"), "{text}");
    }
}
