//! Running a game as a program: its flags, its window or headless loop, and the files that it writes.

mod command_line;
mod console;
mod crash;
mod file_stem;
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
mod session;
#[cfg(feature = "window")]
mod speaker;
mod start;
#[cfg(not(web))]
mod tape;
#[cfg(web)]
mod web;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

pub use command_line::{Arguments, CommandLine};
pub use console::use_page_console;
use flipstage_core::Error;
use flipstage_core::host::{Setup, hint_if_unoptimised};
pub use options::Options;

/// What `cargo flipstage watch` needs to show a game of another process in its own window.
#[cfg(desktop)]
#[doc(hidden)]
pub mod remote {
    pub use crate::window::remote::*;
}

/// The exit code for a command line that makes no sense.
const BAD_USAGE: u8 = 2;

/// What the player needs of a game. A `Game` converts into it.
pub struct Program {
    /// The game's name.
    pub name: String,
    /// The text of the replay that shows it off.
    pub demo: Option<String>,
    /// Whether the frame-time overlay is open at first, if a release build is to have it.
    pub frame_time_overlay: Option<bool>,
    /// Where its declaration begins, for a recorded test to be written there.
    pub place: &'static std::panic::Location<'static>,
    /// Declares the game with a seed.
    pub declare: Box<dyn FnOnce(u64) -> Result<Setup, Error>>,
}

impl Program {
    /// Runs it as the options say, and reports any failure.
    pub fn run(self, options: &Options) -> ExitCode {
        if let Some(message) = options.contradiction() {
            console::tell("error", message);
            return ExitCode::from(BAD_USAGE);
        }
        hint_if_unoptimised();
        match launch::launch(self, options) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                console::tell("error", error);
                ExitCode::FAILURE
            }
        }
    }
}
