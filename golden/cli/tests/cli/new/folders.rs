//! Where a game is made, and what it is then called.

use std::fs;

use super::{Desk, URL};

#[test]
fn any_folder_gives_a_package_whose_golden_is_in_place() {
    let desk = Desk::empty();
    for (folder, name) in [
        ("star_hop", "star_hop"),
        ("deep/down/My Game's {name} (v2.0)/", "my-game-s-name-v2-0"),
        ("2048", "game-2048"),
        ("-dash", "dash"),
        ("Match", "game-match"),
        ("test", "game-test"),
        ("flipstage", "game-flipstage"),
        ("flipstage_golden", "game-flipstage_golden"),
        ("con!", "game-con"),
        ("ゲーム", "game"),
        ("+++", "game"),
    ] {
        desk.make(folder, URL).exits(0, &format!("`{name}`"));
        assert_eq!(desk.package(folder)["name"], name);
        assert_eq!(desk.list(&format!("{folder}/golden/frames")), [name.replace('-', "_")]);
    }
}

#[test]
fn an_empty_folder_or_a_fresh_repository_is_filled() {
    let desk = Desk::empty();
    desk.write(".git/HEAD", "kept");
    desk.make(".", URL).exits(0, "Made the game");
    let files =
        ".git .gitattributes .github .gitignore Cargo.toml clippy.toml golden rustfmt.toml src";
    assert_eq!(desk.list("").join(" "), files);
    assert_eq!(desk.list(".git"), ["HEAD"]);

    fs::create_dir(desk.path("empty")).unwrap();
    desk.make("empty", URL).exits(0, "Made the game `empty`");
}

#[test]
fn nothing_is_overwritten() {
    let desk = Desk::empty();
    desk.write("old/src/main.rs", "mine");
    desk.make("old", URL).exits(1, "`old` is not empty");
    desk.make("old/src/main.rs", URL).exits(1, "is a file");
    desk.make("old/src/main.rs/game", URL).exits(1, "is a file");
    desk.make("missing/../old", URL).exits(1, "old`");
    desk.make("", URL).exits(2, "PATH");
    assert_eq!([desk.list(""), desk.list("old")], [["old"], ["src"]]);
    assert_eq!(fs::read_to_string(desk.path("old/src/main.rs")).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_not_followed() {
    let desk = Desk::empty();
    std::os::unix::fs::symlink("nowhere", desk.path("link")).unwrap();
    for path in ["link", "link/", "link/game"] {
        desk.make(path, URL).exits(1, "is a link to nothing");
    }
    assert_eq!(desk.list(""), ["link"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cargo_cannot_run_from_is_refused() {
    Desk::empty().make("part 2: the return", URL).exits(1, "separator `:`");
}

/// The folder fits in the longest path that Linux takes, and so does every file but the golden.
#[cfg(target_os = "linux")]
#[test]
fn a_failure_halfway_leaves_nothing() {
    let desk = Desk::empty();
    let room = 4096 - 40 - desk.path("").canonicalize().unwrap().as_os_str().len();
    desk.make(&"deep/".repeat(room / 5), URL).exits(1, "scored.png`, so no game was made");
    assert_eq!(desk.list(""), [""; 0]);
}

#[test]
fn inside_another_workspace_a_game_keeps_its_own_profile_and_goldens() {
    let desk = Desk::empty();
    desk.write("Cargo.toml", "[workspace]");
    let settings = fs::read_to_string(super::checkout().join(".cargo/config.toml")).unwrap();
    desk.write(".cargo/config.toml", &settings);
    desk.make("inner", URL).exits(0, "a workspace of its own");
    assert_eq!(desk.package("inner")["name"], "inner");

    // Cargo itself says what a program in that folder is given.
    desk.write("inner/Cargo.toml", "[package]\nname = 'inner'\nedition = '2024'\n[workspace]");
    desk.write(
        "inner/src/main.rs",
        r#"fn main() { print!("<{}>", env!("FLIPSTAGE_GOLDEN_DIR")) }"#,
    );
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["run", "--target-dir", "target"]).current_dir(desk.path("inner"));
    let output = cargo.env_remove("FLIPSTAGE_GOLDEN_DIR").output().unwrap();
    crate::project::Outcome::from(output).exits(0, "<golden/frames>");
}
