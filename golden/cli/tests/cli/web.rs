//! `cargo flipstage web`, with scripts in place of the compiler and wasm-bindgen. `.ci/web` has the
//! real ones.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::project::{Outcome, Project};

const INSTALL: &str = "cargo install wasm-bindgen-cli --version 0.2.77";

/// It notes a build and does not run it.
const CARGO: &str = r#"
[ "$1" = build ] || exec "$REAL_CARGO" "$@"
echo "$* with $CARGO_ENCODED_RUSTFLAGS" >built
[ ! -e broken ] || exit 101
echo '{"reason": "compiler-artifact", "executable": null}'
echo '{"reason": "compiler-artifact", "executable": "module"}'"#;

const RUSTC: &str = r#"
[ "$2" = target-libdir ] || exec "${REAL_CARGO%cargo}rustc" "$@"
echo "$PWD/library""#;

const BINDGEN: &str = r#"
[ "$1" != --version ] || exec /bin/cat version
/bin/mkdir -p "$3"
echo script >"$3/game.js"
/bin/cp "$1" "$3/game_bg.wasm""#;

/// A game with every tool, whose manifest has these further lines.
pub fn game(lines: &str) -> Project {
    let project = Project::with(&[]);
    let package = "[package]\nedition = \"2024\"\nname = ";
    let dependency = "[dependencies]\nwasm-bindgen.path = \"bindgen\"\n[features]\nfog = []";
    for (path, text) in [
        ("Cargo.toml", &*format!("{package}\"game\"\n{lines}\n{dependency}\n[workspace]")),
        ("src/main.rs", ""),
        ("bindgen/Cargo.toml", &format!("{package}\"wasm-bindgen\"\nversion = \"0.2.77\"")),
        ("bindgen/src/lib.rs", ""),
        ("library/libstd.rlib", ""),
        ("version", "wasm-bindgen 0.2.77 (abc)\n"),
        ("module", "first"),
    ] {
        project.write(path, text.as_bytes());
    }
    for (name, script) in [("cargo", CARGO), ("rustc", RUSTC), ("wasm-bindgen", BINDGEN)] {
        let path = format!("tools/{name}");
        project.write(&path, format!("#!/bin/sh{script}\n").as_bytes());
        fs::set_permissions(project.path(&path), Permissions::from_mode(0o755)).unwrap();
    }
    project
}

pub fn run(project: &Project, line: &str) -> Outcome {
    let mut command = command(project);
    command.env("RUSTFLAGS", "--cfg=mine");
    project.run_as(command, line, "")
}

fn command(project: &Project) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-flipstage"));
    command.env("PATH", project.path("tools")).env("REAL_CARGO", env!("CARGO"));
    command.env("CARGO", "cargo").env("RUSTC", "rustc").env_remove("RUSTFLAGS");
    command
}

pub fn read(project: &Project, path: &str) -> String {
    fs::read_to_string(project.path(path)).unwrap()
}

#[test]
fn what_is_missing_is_named_with_its_command_before_the_build() {
    let project = game("");
    project.write("version", b"wasm-bindgen 0.2.7");
    run(&project, "web").exits(1, "has version 0.2.7, but").exits(1, INSTALL);
    fs::remove_file(project.path("tools/wasm-bindgen")).unwrap();
    fs::remove_dir_all(project.path("library")).unwrap();
    let outcome = run(&project, "web");
    outcome.exits(1, "wasm-bindgen is missing").exits(1, INSTALL);
    outcome.exits(1, "rustup target add wasm32-unknown-unknown");
    assert!(!project.path("built").exists());
}

#[test]
fn a_game_without_a_window_or_that_does_not_build_leaves_no_page() {
    let project = game("");
    project.write("broken", b"");
    run(&project, "web --out site").exits(1, "does not build for the web");
    project.write("Cargo.toml", b"[package]\nname = \"game\"\nedition = \"2024\"\n[workspace]");
    run(&project, "web --out site").exits(1, "the feature `window`");
    assert!(!project.path("site").exists());
}

#[test]
fn the_script_carries_the_notice_of_the_fonts_as_a_comment() {
    let project = game("");
    run(&project, "web --out site").exits(0, "Wrote");
    let script = read(&project, "site/game.js");
    assert!(script.contains("Copyright 2018 Source Foundry Authors"));
    assert!(script.lines().filter(|line| !line.starts_with("//")).eq(["script"]));
}

#[test]
fn a_release_hides_the_home_folder_and_links_statically_wherever_the_users_flags_are() {
    let project = game("");
    let flags = || read(&project, "built").split_once(" with ").unwrap().1.replace('\x1f', "|");
    let hidden = format!("--remap-path-prefix={}=~", std::env::home_dir().unwrap().display());
    for table in ["build", "target.wasm32-unknown-unknown", "target.'cfg(all())'"] {
        let settings = format!("[{table}]\nrustflags = ['-L', 'a b']");
        project.write(".cargo/config.toml", settings.as_bytes());
        project.run_as(command(&project), "web", "").exits(0, "Wrote");
        assert_eq!(flags(), format!("{hidden}|-L|a b\n"), "{table}");
    }
    fs::remove_file(project.path(".cargo/config.toml")).unwrap();
    project.write("broken", b"");
    run(&project, "package --target x86_64-pc-windows-msvc").exits(1, "does not build");
    assert_eq!(flags(), format!("-Ctarget-feature=+crt-static|{hidden}|--cfg=mine\n"));
}

#[test]
fn the_build_is_a_release_of_the_chosen_program_with_the_users_own_flags() {
    let project = game("");
    project.write("examples/maze.rs", b"");
    run(&project, "web").exits(0, "target/flipstage/web");
    let built = read(&project, "built");
    assert!(
        built.contains("--bin=game --config=profile.web.inherits='release'")
            && built.ends_with("\x1f--cfg=mine\n"),
        "{built}"
    );
    run(&project, "web --dev --example maze -F fog -p game").exits(0, "Wrote");
    assert!(read(&project, "built").contains("--features=fog --example=maze --message-format"));

    project.write("src/bin/editor.rs", b"");
    run(&project, "web").exits(1, "choose among `editor`, `game`, with `--bin`");
    run(&project, "web --bin edit").exits(1, "there is no bin `edit`, only `editor`, `game`");
    run(&project, "web -p wasm-bindgen").exits(1, "there is no bin to build");
}

#[test]
fn the_default_program_titles_the_page_as_text() {
    let name = "<script>&{version}";
    let bin = format!("[[bin]]\nname = \"{name}\"\npath = \"other.rs\"");
    let project = game(&format!("default-run = \"{name}\"\n{bin}"));
    project.write("other.rs", b"");
    run(&project, "web --out site").exits(0, "Wrote site");
    let page = read(&project, "site/index.html");
    assert!(page.contains("<title>&lt;script&gt;&amp;{version}</title>"), "{page}");
}

#[test]
fn a_rebuild_replaces_only_what_a_build_wrote() {
    let project = game("");
    project.write("site/notes.txt", b"mine");
    run(&project, "web --out site").exits(0, "Wrote");
    let first = read(&project, "site/index.html");
    project.write("module", b"second");
    run(&project, "web --out site").exits(0, "Wrote");
    assert_eq!(read(&project, "site/game_bg.wasm"), "second");
    assert_ne!(read(&project, "site/index.html"), first, "a cache would keep the old game");

    project.write("site/index.html", b"mine");
    run(&project, "web --out site").exits(0, "index.html` is your own");
    project.write("site/game.js", b"mine");
    run(&project, "web --out site").exits(1, "a `game.js` that this command did not write");
    run(&project, "web --out site/notes.txt").exits(1, "is a file");
    for file in ["notes.txt", "index.html", "game.js"] {
        assert_eq!(read(&project, &format!("site/{file}")), "mine");
    }
}

#[test]
fn a_profile_of_the_users_own_replaces_ours() {
    let project = game("[profile.web]\ninherits = \"release\"");
    run(&project, "web").exits(0, "Wrote");
    assert!(read(&project, "built").contains("--bin=game --profile=web "));
}

#[test]
fn a_site_has_the_assets_and_the_users_own_pages() {
    let project = game("[package.metadata.flipstage]\nassets = [\"./maps/\"]\npage = \"front\"");
    project.write("maps/\"a\".txt", b"map");
    project.write("front/index.html", b"mine");
    run(&project, "web --out site").exits(0, "Wrote");
    assert_eq!(
        [read(&project, "site/maps/\"a\".txt"), read(&project, "site/index.html")],
        ["map", "mine"]
    );
    assert!(read(&project, "site/game.js").contains(r#"["maps/\"a\".txt"].map("#));
    assert!(read(&project, "site/play.html").contains(r#"max="5""#));
    project.write("front/index.html", b"better");
    run(&project, "web --out site").exits(0, "Wrote");
    assert_eq!(read(&project, "site/index.html"), "better");

    for name in ["front/draft.txt", "front/news.txt"] {
        project.write(name, b"private");
    }
    run(&project, "web --out site").exits(0, "Wrote");
    project.write("site/news.txt", b"edited");
    run(&project, "web --out site").exits(1, "news.txt`, which this command did not write");
    for name in ["front/draft.txt", "front/news.txt"] {
        std::fs::remove_file(project.path(name)).unwrap();
    }
    run(&project, "web --out site").exits(0, "Wrote");
    assert!(!project.path("site/draft.txt").exists());
    assert_eq!(read(&project, "site/news.txt"), "edited");

    project.write("blog/index.html", b"precious");
    run(&project, "web --out blog").exits(1, "index.html`, which this command did not write");
    assert_eq!(read(&project, "blog/index.html"), "precious");
    run(&project, "web --out blog").exits(1, "index.html`, which this command did not write");

    std::fs::remove_file(project.path("front/index.html")).unwrap();
    run(&project, "web --out site").exits(0, "Wrote");
    assert!(read(&project, "site/index.html").contains(r#"max="5""#));

    project.write("front/game.js", b"mine");
    run(&project, "web --out site").exits(1, "two files `game.js`");
}
