//! Running a game as a program: its flags, its window or headless loop, and the files that it writes.

mod command_line;
mod console;
mod contacts;
mod crash;
mod files;
mod launch;
#[cfg(not(feature = "window"))]
mod no_window;
mod options;
mod output;
#[cfg_attr(target_family = "wasm", path = "no_progress.rs")]
mod progress;
mod save_folder;
mod tape;

use std::process::ExitCode;

pub use command_line::{Arguments, CommandLine};
pub use options::Options;

use crate::Game;

/// What the golden harness shares with the engine. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use super::console::hint_if_unoptimised;
    pub use super::contacts::watch_contacts;
    pub use super::files::{scratch_folder, write_atomically};
    pub use super::launch::demo;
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
        console::hint_if_unoptimised();
        match launch::launch(self, &options) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                console::tell("error", error);
                ExitCode::FAILURE
            }
        }
    }
}
