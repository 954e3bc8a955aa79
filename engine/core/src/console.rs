//! Notes and warnings for a person, on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Once, OnceLock};

static ECHO: OnceLock<fn(&str, &str)> = OnceLock::new();

/// Prints `level: message`. Unlike `eprintln!`, this is not swallowed by a test, and does not panic
/// at a closed pipe.
pub fn tell(level: &str, message: impl Display) {
    let line = format!("{level}: {message}\n");
    ECHO.get().inspect(|echo| echo(level, line.trim_end()));
    _ = io::stderr().write_all(line.as_bytes());
}

/// Tells the game's maker of something that the game can go on without: on standard error, in a crash's
/// log, and in a page's console. It changes no state, and is not swallowed by a test.
pub fn warn(message: impl Display) {
    tell("warning", message);
}

/// Has `echo` get the level and the whole line of all that is told, as a web page needs.
pub fn also_tell(echo: fn(&str, &str)) {
    _ = ECHO.set(echo);
}

/// Says once in a process how to make the engine fast, if it was built without optimisation.
pub fn hint_if_unoptimised() {
    static ONCE: Once = Once::new();
    if cfg!(unoptimised) {
        ONCE.call_once(|| tell("hint", PROFILE_HINT));
    }
}

const PROFILE_HINT: &str = "\
Flipstage was built without optimisation, which gives the same results many times slower.
      Add this to the Cargo.toml at the root of your workspace:
      [profile.dev.package.\"*\"]
      opt-level = 3
      overflow-checks = false
      debug-assertions = false
      debug = false";
