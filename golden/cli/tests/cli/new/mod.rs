//! `new`. Nothing here builds a game, or reaches a URL: `.ci/install` does the first.

mod folders;
mod sources;
mod template;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;
use toml::Table;

use crate::project::Outcome;

const PROGRAM: &str = env!("CARGO_BIN_EXE_cargo-flipstage");
const VERSION: &str = env!("CARGO_PKG_VERSION");
const URL: &str = "https://example.invalid/flipstage";

/// An empty folder outside the checkout, in which commands run.
struct Desk(TempDir);

impl Desk {
    fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn make(&self, path: &str, engine: &str) -> Outcome {
        self.run(PROGRAM.as_ref(), &["flipstage", "new", "--engine", engine, "--", path])
    }

    fn run(&self, program: &Path, words: &[&str]) -> Outcome {
        Command::new(program).args(words).current_dir(&self.0).output().unwrap().into()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn toml(&self, name: &str) -> Table {
        fs::read_to_string(self.path(name)).unwrap().parse().unwrap()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    /// Has Cargo read the game's manifest, and gives what it makes of the package.
    fn package(&self, game: &str) -> serde_json::Value {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["metadata", "--offline", "--no-deps", "--format-version", "1"]);
        let output = cargo.current_dir(self.path(game)).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["packages"][0].take()
    }
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}
