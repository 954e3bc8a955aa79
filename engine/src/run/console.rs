//! What a run tells the person at the terminal. All of it goes to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Once;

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

/// Unlike `eprintln!`, this is not swallowed by a test, and does not panic at a closed pipe.
pub(super) fn tell(level: &str, message: impl Display) {
    _ = io::stderr().write_all(format!("{level}: {message}\n").as_bytes());
}
