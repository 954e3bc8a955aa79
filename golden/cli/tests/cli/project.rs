//! A Cargo project that builds in a moment. It has no dependencies: each of its tests has this test
//! program take its goldens, with the real harness and under its own name.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{env, fs, thread};

use flipstage::draw::Frame;
use flipstage::prelude::*;
use flipstage_golden::__private::{Site, start, start_replay};
use tempfile::TempDir;

pub const PANIC: &str = "</script><b>`oops`</b>";

const STAND_IN: &str = r#"
fn stand_in(test: &str, script: &str) {
    // The harness reads what the compiler left beside its program.
    let (program, own) = (std::env::var("STAND_IN").unwrap(), std::env::current_exe().unwrap().with_extension(test));
    if !own.exists() && std::fs::hard_link(&program, &own).is_err() {
        std::fs::copy(program, &own).unwrap();
    }
    let mut child = std::process::Command::new(own);
    child.args(["--exact", "project::stand_in", "--ignored"]).env("TEST", test).env("SCRIPT", script);
    assert!(child.status().unwrap().success());
}
"#;

/// A script is `NAME=LEVEL` for a golden of a box with that much red, or `panic`. In place of the
/// level may stand a file that holds it. `FILE on LEVEL` plays a replay file on such a box.
/// `reach KEY` searches for a press of that key.
#[test]
#[ignore = "the tests of a project run it"]
fn stand_in() {
    let (Ok(test), Ok(script)) = (env::var("TEST"), env::var("SCRIPT")) else { return };
    let site =
        Site { package: "game", folder: "", program: None, file: "", module: "game", closure: "" };
    let red = |level: &str| Shape::rect(4.0, 4.0).fill(Color::rgb(level.parse().unwrap(), 0, 0));
    let run = move || {
        if let Some((file, level)) = script.split_once(" on ") {
            let game = Game::new("box", 8, 8).spawn(red(level));
            return drop(start_replay(game, None, file, site, |_| {}));
        }
        let mut play = start(Game::new("box", 8, 8), None, 0, site);
        if let Some(key) = script.strip_prefix("reach ").map(|it| it.parse().unwrap()) {
            let search = play.explore([Button::A, Button::B]).budget(500);
            search.assert_reaches(|world| world.res::<Input>().pressed(key));
            return;
        }
        let node = play.world_mut().spawn(Name::new("box"));
        for step in script.split_whitespace() {
            let (name, level) = step.split_once('=').unwrap_or_else(|| panic!("{PANIC}"));
            let level = fs::read_to_string(level).unwrap_or(level.into());
            _ = play.world_mut().insert(node, red(&level));
            play.golden(name);
        }
    };
    thread::Builder::new().name(test).spawn(run).unwrap().join().unwrap();
}

pub struct Project(TempDir);

pub struct Outcome {
    code: Option<i32>,
    pub output: String,
}

impl Project {
    /// Each test is its name, after any attribute, and its script.
    pub fn with(tests: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        let manifest =
            "[package]\nname = \"game\"\nedition = \"2024\"\n[lib]\ndoctest = false\n[workspace]";
        project.write("Cargo.toml", manifest.as_bytes());
        project.write_tests(tests);
        project
    }

    pub fn accepted(tests: &[(&str, &str)]) -> Self {
        let project = Self::with(tests);
        project.run("test").exits(1, "there is no golden yet");
        project.run("accept").exits(0, "stored");
        project
    }

    pub fn write_tests(&self, tests: &[(&str, &str)]) {
        let mut source = STAND_IN.to_owned();
        for (test, script) in tests {
            let (attribute, name) = test.split_once(' ').unwrap_or(("", test));
            source +=
                &format!("#[test] {attribute} fn {name}() {{ stand_in({name:?}, {script:?}) }}\n");
        }
        self.write("src/lib.rs", source.as_bytes());
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.answer(line, "")
    }

    pub fn answer(&self, line: &str, answers: &str) -> Outcome {
        self.run_as(Command::new(env!("CARGO_BIN_EXE_cargo-flipstage")), line, answers)
    }

    /// Cargo itself, such as a plain `cargo test`.
    pub fn cargo(&self, line: &str) -> Outcome {
        self.finish(Command::new(env!("CARGO")), line, "")
    }

    pub fn run_as(&self, mut command: Command, line: &str, answers: &str) -> Outcome {
        command.arg("flipstage");
        self.finish(command, line, answers)
    }

    fn finish(&self, mut command: Command, line: &str, answers: &str) -> Outcome {
        command.args(line.split(' ')).current_dir(&self.0);
        for name in
            ["FLIPSTAGE_GOLDEN_DIR", "FLIPSTAGE_RESULTS_DIR", "FLIPSTAGE_UPDATE", "NO_COLOR"]
        {
            command.env_remove(name);
        }
        command.env("STAND_IN", env::current_exe().unwrap()).env("CLICOLOR_FORCE", "1");
        command.env("CARGO_TARGET_DIR", "target").env("CARGO_TERM_COLOR", "never");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(answers.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn frame(&self, name: &str) -> Frame {
        Frame::from_png(name, &fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// The red of the box in each of a test's goldens.
    pub fn levels<const N: usize>(&self, test: &str, names: [&str; N]) -> [u8; N] {
        names.map(|name| self.frame(&format!("golden/frames/game/{test}/{name}.png")).pixel(4, 4).r)
    }

    pub fn goldens(&self) -> Vec<String> {
        let names = |folder: &str| {
            let entries = fs::read_dir(self.path("golden/frames/game").join(folder)).unwrap();
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap())
        };
        let paths =
            names("").flat_map(|test| names(&test).map(move |name| format!("{test}/{name}")));
        let mut paths: Vec<_> = paths.collect();
        paths.sort();
        paths
    }

    pub fn summary(&self) -> serde_json::Value {
        let path = self.path("target/flipstage/report/summary.json");
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Self { code: output.status.code(), output: text }
    }
}

impl Outcome {
    #[track_caller]
    pub fn lacks(&self, phrase: &str) -> &Self {
        assert!(!self.output.contains(phrase), "{phrase:?} in {}", self.output);
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32, phrase: &str) -> &Self {
        assert!(self.output.contains(phrase), "no {phrase:?} in {}", self.output);
        assert_eq!(self.code, Some(code), "{}", self.output);
        self
    }
}
