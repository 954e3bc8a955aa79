//! Noticing a build that is needlessly slow.

use std::sync::Once;

use crate::console::tell;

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
