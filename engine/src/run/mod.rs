//! Running a game as a program: its flags, its window or headless loop, and the files that it writes.

mod command_line;
mod contacts;
#[cfg(not(web))]
mod crash;
#[cfg_attr(web, expect(dead_code, reason = "a page writes no files"))]
mod files;
mod hint;
#[cfg_attr(web, path = "page/mod.rs")]
mod launch;
#[cfg(not(feature = "window"))]
mod no_window;
mod options;
#[cfg(not(web))]
mod output;
#[cfg(not(web))]
#[cfg_attr(target_family = "wasm", path = "no_progress.rs")]
mod progress;
#[cfg(not(web))]
mod save_folder;
mod start;
#[cfg(not(web))]
mod tape;

use std::process::ExitCode;

pub use command_line::{Arguments, CommandLine};
pub use options::Options;

use crate::{Game, console};

/// What the golden harness shares with the engine. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use super::contacts::watch_contacts;
    pub use super::files::{scratch_folder, write_atomically};
    pub use super::hint::hint_if_unoptimised;
    pub use super::start::{declare, demo, start_up};
}

/// The exit code for a command line that makes no sense.
const BAD_USAGE: u8 = 2;

impl Game {
    /// Gives the game a [replay](crate::replay) that shows it off. `--demo` plays it, and so does a
    /// run without flags on a machine without a display, which writes a movie of it.
    pub fn demo(mut self, replay: impl Into<String>) -> Self {
        self.demo = Some(replay.into());
        self
    }

    /// Runs the game as its command line says: in a window, unless flags ask for something else.
    /// `--help` lists them. The exit code is 2 for bad usage and 1 for a failure.
    ///
    /// In a web page the query string stands for the flags, and this returns at once while the game
    /// plays on. `docs/web.md` is the manual.
    ///
    /// ```no_run
    /// use flipstage::prelude::*;
    ///
    /// fn main() -> std::process::ExitCode {
    ///     Game::new("dot", 160, 120).spawn(Shape::circle(8.0)).run()
    /// }
    /// ```
    pub fn run(self) -> ExitCode {
        CommandLine::from_env().run(self)
    }

    /// Like [`run`](Self::run), but by these options, and without a look at the command line.
    pub fn run_with(self, options: Options) -> ExitCode {
        if let Some(message) = options.contradiction() {
            console::tell("error", message);
            return ExitCode::from(BAD_USAGE);
        }
        hint::hint_if_unoptimised();
        match launch::launch(self, &options) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                console::tell("error", error);
                ExitCode::FAILURE
            }
        }
    }
}
