//! A test that runs itself again in a child process with a store of its own. The child takes
//! goldens, and the parent judges its verdict and its files.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use flipstage::draw::Frame;
use tempfile::TempDir;

/// Set in the child, to the number that its subject is given.
const LEVEL: &str = "FLIPSTAGE_TEST_LEVEL";

pub struct Trial {
    pub home: TempDir,
    results: TempDir,
    test: String,
}

pub struct Verdict {
    passed: bool,
    pub output: String,
}

impl Trial {
    /// In the child, this runs `subject` and gives `None`.
    pub fn of(subject: impl FnOnce(u8)) -> Option<Self> {
        if let Ok(level) = env::var(LEVEL) {
            subject(level.parse().unwrap());
            return None;
        }
        let (home, results) = (TempDir::new().unwrap(), TempDir::with_prefix("it's ").unwrap());
        Some(Self { home, results, test: thread::current().name()?.into() })
    }

    pub fn run(&self, level: u8, update: &str, flags: &[&str]) -> Verdict {
        self.run_with(level, &[("FLIPSTAGE_UPDATE", update)], flags)
    }

    pub fn run_with(&self, level: u8, variables: &[(&str, &str)], flags: &[&str]) -> Verdict {
        let output = Command::new(env::current_exe().unwrap())
            .args([&self.test, "--exact"])
            .args(flags)
            .env(LEVEL, level.to_string())
            .env_remove("FLIPSTAGE_UPDATE")
            .envs(variables.iter().copied())
            .env("CARGO_MANIFEST_DIR", self.home.path())
            .env("FLIPSTAGE_RESULTS_DIR", self.results.path())
            .env_remove("FLIPSTAGE_RUN")
            .env_remove("FLIPSTAGE_GOLDEN_DIR")
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("running 1 test"), "{text}");
        Verdict { passed: output.status.success(), output: text }
    }

    pub fn check(&self, level: u8) -> Verdict {
        self.run(level, "", &[])
    }

    pub fn update(&self, level: u8) -> Verdict {
        self.run(level, "1", &[])
    }

    pub fn golden(&self, name: &str) -> PathBuf {
        let test: PathBuf = self.test.split("::").collect();
        self.home.path().join("golden/frames/suite").join(test).join(format!("{name}.png"))
    }

    pub fn result(&self, file: &str) -> PathBuf {
        let test: PathBuf = self.test.split("::").collect();
        self.results.path().join("flipstage-tests/suite").join(test).join(file)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let (mut waiting, mut files) = (vec![self.home.path().to_owned()], Vec::new());
        while let Some(path) = waiting.pop() {
            match fs::read_dir(&path) {
                Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => files.push(path),
            }
        }
        files.sort();
        files
    }
}

impl Verdict {
    #[track_caller]
    pub fn passes(self) {
        assert!(self.passed, "{}", self.output);
    }

    #[track_caller]
    pub fn passes_with(self, phrases: &[&str]) {
        Self { passed: !self.passed, ..self }.fails_with(phrases);
    }

    #[track_caller]
    pub fn fails_with(self, phrases: &[&str]) -> Self {
        assert!(!self.passed, "{}", self.output);
        for phrase in phrases {
            assert!(self.output.contains(phrase), "no {phrase:?} in {}", self.output);
        }
        self
    }

    pub fn path(&self, label: &str) -> PathBuf {
        let line = self.output.lines().find_map(|line| line.trim().strip_prefix(label));
        line.unwrap().trim().into()
    }
}

pub fn load(path: &Path) -> (Frame, Option<String>) {
    Frame::from_png_with_text("frame", &fs::read(path).unwrap()).unwrap()
}
