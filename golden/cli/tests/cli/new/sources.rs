//! Where a game takes the engine from.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use toml::{Table, Value};

use super::{Desk, PROGRAM, URL, VERSION, checkout};
use crate::project::Outcome;

#[rustfmt::skip]
const CRATES: [&str; 17] = [
    "", "-blocks", "-core", "-ecs", "-golden", "-language", "-light", "-macros", "-motion", "-net", "-physics",
    "-player", "-raster", "-sound", "-state", "-tiles", "-ui",
];

impl Desk {
    /// The engine's and the harness's lines in a manifest that Cargo takes.
    fn sources(&self, game: &str) -> [Value; 2] {
        assert_eq!(self.package(game)["dependencies"].as_array().unwrap().len(), 2);
        let manifest = self.toml(&format!("{game}/Cargo.toml"));
        let harness = manifest["dev-dependencies"]["flipstage-golden"].clone();
        [manifest["dependencies"]["flipstage"].clone(), harness]
    }

    fn folders(&self, game: &str) -> [PathBuf; 2] {
        self.sources(game).map(|source| self.follow(game, &source))
    }

    fn follow(&self, game: &str, source: &Value) -> PathBuf {
        self.path(game).join(source["path"].as_str().unwrap()).canonicalize().unwrap()
    }

    fn write_package(&self, folder: &str, name: &str) -> PathBuf {
        self.write(&format!("{folder}/Cargo.toml"), &format!("[package]\nname = '{name}'"));
        self.write(&format!("{folder}/src/lib.rs"), "");
        self.path(folder).canonicalize().unwrap()
    }

    fn write_checkout(&self, root: &str) -> [PathBuf; 2] {
        [("engine", "flipstage"), ("golden", "flipstage-golden")]
            .map(|(folder, name)| self.write_package(&format!("{root}/{folder}"), name))
    }

    fn url(&self, name: &str) -> String {
        let path = self.path(name).to_str().unwrap().replace('\\', "/");
        format!(
            "file:///{}",
            path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9")
        )
    }

    /// Runs `new` without the flag, as installed in a root with this file.
    fn make_installed(&self, game: &str, file: &str, record: &str) -> Outcome {
        let root = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let program = root.path().join("bin").join(Path::new(PROGRAM).file_name().unwrap());
        fs::create_dir(root.path().join("bin")).unwrap();
        fs::hard_link(PROGRAM, &program).unwrap();
        fs::write(root.path().join(file), record).unwrap();
        self.run(&program, &["flipstage", "new", game])
    }

    fn make_from(&self, game: &str, source: &str) -> Outcome {
        let others = format!("'other {VERSION} (git+{URL}/other#1)' = ['other']");
        let ours = format!("'cargo-flipstage {VERSION} ({source})' = ['cargo-flipstage']");
        self.make_installed(game, ".crates.toml", &format!("[v1]\n{others}\n{ours}"))
    }
}

fn both(source: &str) -> [Value; 2] {
    let table: Table = format!("source = {source}").parse().unwrap();
    [table["source"].clone(), table["source"].clone()]
}

#[test]
fn a_checkout_is_named_by_its_root_or_its_engine() {
    let desk = Desk::empty();
    let real = ["engine", "golden"].map(|it| checkout().join(it).canonicalize().unwrap());
    for (game, engine) in [("a", checkout()), ("b", &real[0])] {
        desk.make(game, engine.to_str().unwrap()).exits(0, "CI workflow fails unless");
        assert_eq!(desk.folders(game), real);
    }
}

#[test]
fn a_relative_path_stays_relative() {
    let desk = Desk::empty();
    desk.write_checkout("tools/flip");
    desk.make("games/hop", "./tools/flip/engine/").exits(0, "Made");
    assert_eq!(desk.sources("games/hop")[1]["path"].as_str(), Some("../../tools/flip/golden"));
}

#[cfg(unix)]
#[test]
fn an_odd_path_stays_text() {
    let (desk, root) = (Desk::empty(), "a:b \"c\" 'd' \\ {name} é");
    let folders = desk.write_checkout(root);
    desk.make("hop", root).exits(0, "Made");
    assert_eq!(desk.folders("hop"), folders);
}

#[test]
fn git_urls_are_written_as_cargo_takes_them() {
    let desk = Desk::empty();
    desk.write("my repo/.git/HEAD", "");
    let (file, ssh) = (desk.url("my repo"), "ssh://git@example.invalid/us/flipstage.git");
    let cases = [
        (URL.into(), format!("{{ git = '{URL}' }}"), "Made"),
        (format!("{URL}?tag=v1"), format!("{{ git = '{URL}', tag = 'v1' }}"), "Made"),
        (ssh.into(), format!("{{ git = '{ssh}' }}"), "Made"),
        ("git@example.invalid:us/flipstage.git".into(), format!("{{ git = '{ssh}' }}"), "Made"),
        (file.clone(), format!("{{ git = '{file}' }}"), "CI workflow fails unless"),
        (
            "https://a:b@example.invalid".into(),
            "{ git = 'https://a:b@example.invalid' }".into(),
            "has a password",
        ),
    ];
    for (number, (url, source, phrase)) in cases.iter().enumerate() {
        desk.make(&format!("g{number}"), url).exits(0, phrase);
        assert_eq!(desk.sources(&format!("g{number}")), both(source));
    }
}

#[test]
fn what_is_no_engine_makes_nothing() {
    let desk = Desk::empty();
    desk.write_package("other/engine", "bevy");
    for (engine, phrase) in [
        ("missing", "cannot find `missing`"),
        ("other", "does not hold Flipstage"),
        ("other/engine/Cargo.toml", "does not hold Flipstage"),
        (&desk.url("other"), "there is no git repository"),
        ("ftp://example.invalid/flipstage", "is no git URL"),
        ("https://", "is no git URL"),
        (&format!("{URL}#main"), "`?branch=`"),
        (&format!("{URL}?branch="), "`?branch=`"),
        (&format!("{URL}?tag=a&rev=b"), "`?branch=`"),
    ] {
        desk.make("hop", engine).exits(1, phrase);
    }
    assert_eq!(desk.list(""), ["other"]);
}

#[test]
fn unpacked_archives_are_patched_in() {
    let desk = Desk::empty();
    let unpack =
        |it| desk.write_package(&format!("in/flipstage{it}-{VERSION}"), &format!("flipstage{it}"));
    unpack("");
    desk.make("hop", "in").exits(1, &format!("lacks flipstage-blocks-{VERSION}, "));
    let folders = CRATES.map(unpack);
    desk.make("a", "in").exits(0, "Made");
    desk.make("b", &format!("in/flipstage-{VERSION}")).exits(0, "Made");
    desk.make_from("c", &format!("path+{}", desk.url("in/cargo-flipstage"))).exits(0, "Made");
    for game in ["a", "b", "c"] {
        assert_eq!(desk.sources(game), both(&format!("'{VERSION}'")));
        let patches = &desk.toml(&format!("{game}/Cargo.toml"))["patch"]["crates-io"];
        assert_eq!(CRATES.map(|it| desk.follow(game, &patches[format!("flipstage{it}")])), folders);
    }
}

#[test]
fn without_the_flag_the_source_is_that_of_the_command() {
    let desk = Desk::empty();
    let git = |reference| format!("{{ git = '{URL}'{reference} }}");
    let private = format!("{{ version = '{VERSION}', registry-index = 'sparse+{URL}/' }}");
    let cases = [
        (format!("git+{URL}#0123abc"), git("")),
        (format!("git+{URL}?branch=fix/a+b#1#0123abc"), git(", branch = 'fix/a+b#1'")),
        (format!("git+{URL}?branch=fix%2Fa%2Bb#0123abc"), git(", branch = 'fix/a+b'")),
        (format!("git+{URL}?tag=v0.1#0123abc"), git(", tag = 'v0.1'")),
        (format!("git+{URL}?rev=0123#0123abc"), git(", rev = '0123'")),
        (format!("registry+{URL}/crates.io-index"), format!("'{VERSION}'")),
        (format!("sparse+{URL}/"), private),
    ];
    for (number, (record, source)) in cases.iter().enumerate() {
        desk.make_from(&format!("g{number}"), record).exits(0, "Made");
        assert_eq!(desk.sources(&format!("g{number}")), both(source));
    }

    let folders = desk.write_checkout("my café (2)");
    let id = format!("cargo-flipstage {VERSION} (path+{})", desk.url("my café (2)/golden/cli"));
    let record = serde_json::json!({ "installs": { id: { "bins": ["cargo-flipstage"] } } });
    desk.make_installed("local", ".crates2.json", &record.to_string()).exits(0, "Made");
    assert_eq!(desk.folders("local"), folders);
}

#[test]
fn without_a_record_that_holds_it_asks_for_the_flag() {
    let desk = Desk::empty();
    let another_version = format!("[v1]\n'cargo-flipstage 0.0.1 (git+{URL}#1)' = []");
    for outcome in [
        desk.run(PROGRAM.as_ref(), &["new", "hop"]),
        desk.make_installed("hop", ".crates.toml", "[v1"),
        desk.make_installed("hop", ".crates2.json", "[]"),
        desk.make_installed("hop", ".crates.toml", &another_version),
        desk.make_from("hop", &format!("path+{}", desk.url("gone/golden/cli"))),
        desk.make_from("hop", &format!("git+{}#1", desk.url("gone"))),
    ] {
        outcome.exits(1, "`--engine PATH`");
    }
    assert_eq!(desk.list(""), [""; 0]);
}
