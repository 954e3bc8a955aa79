//! The template's game runs its own tests here, and what it ships is held to what they show.

#[path = "../../../template/main.rs"]
#[expect(dead_code, reason = "nothing calls its `main`")]
mod game;

use std::fs;
use std::path::Path;

use super::{Desk, URL, checkout};

#[test]
fn a_new_game_has_the_golden_that_its_test_takes() {
    let desk = Desk::empty();
    desk.make("hop", URL).exits(0, "Made");
    let golden = "tests/a_star_scores/scored.png";
    let tested = format!("golden/frames/cli/new/template/game/{golden}");
    let shipped = fs::read(desk.path("hop/golden/frames/hop").join(golden)).unwrap();
    let is_same = shipped == fs::read(checkout().join(&tested)).unwrap();
    assert!(is_same, "run `cp {tested} golden/cli/template`");
}

#[test]
fn a_new_game_has_the_lints_of_the_engine_and_the_profile_of_the_manual() {
    let desk = Desk::empty();
    desk.make("hop", URL).exits(0, "Made");
    let read = |folder: &Path, name| fs::read_to_string(folder.join(name)).unwrap();
    let lints = read(&desk.path("hop"), "clippy.toml");
    assert!(lints == read(checkout(), "clippy.toml"), "run `cp clippy.toml golden/cli/template`");

    let profile = read(checkout(), "golden/cli/template/profile.toml");
    assert!(read(&desk.path("hop"), "Cargo.toml").ends_with(&profile));
    assert!(read(checkout(), "docs/installing.md").contains(&format!("```toml\n{profile}```")));
}
