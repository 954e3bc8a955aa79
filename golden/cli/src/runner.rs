//! Running a test runner, and reading from what it prints how each test ended.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Read, Write};
use std::process::{Command, Stdio};

use flipstage::Error;

use crate::Result;

#[derive(Default)]
pub struct Outcomes {
    /// How many tests passed and how many failed, if the runner got as far as to say.
    pub counts: Option<[usize; 2]>,
    /// Tests by their paths within their crates.
    passed: BTreeSet<String>,
    failed: BTreeSet<String>,
}

/// Gives the runner's verdict too. Its output is passed on as it comes.
pub fn run(mut runner: Command, is_nextest: bool) -> Result<(bool, Outcomes)> {
    let (mut pipe, inlet) = io::pipe().map_err(no_cargo)?;
    let mut echo: Box<dyn Write> = if is_nextest {
        if io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
            runner.env(
                "CARGO_TERM_COLOR",
                std::env::var_os("CARGO_TERM_COLOR").unwrap_or("always".into()),
            );
        }
        runner.stderr(Stdio::from(inlet));
        Box::new(io::stderr())
    } else {
        runner.stdout(Stdio::from(inlet));
        Box::new(io::stdout())
    };
    let mut child = runner.spawn().map_err(no_cargo)?;
    // It holds the pipe open.
    drop(runner);
    let (mut printed, mut chunk) = (Vec::new(), [0; 4096]);
    while let length @ 1.. = pipe.read(&mut chunk).map_err(no_cargo)? {
        printed.extend(&chunk[..length]);
        // The tests go on even if nobody reads.
        _ = echo.write_all(&chunk[..length]).and_then(|()| echo.flush());
    }
    let printed = without_colours(&String::from_utf8_lossy(&printed));
    let read = if is_nextest { Outcomes::of_nextest } else { Outcomes::of_cargo };
    Ok((child.wait().map_err(no_cargo)?.success(), read(&printed)))
}

pub fn no_cargo(error: io::Error) -> Error {
    Error::from(error).within("cannot run cargo")
}

impl Outcomes {
    pub fn of_cargo(printed: &str) -> Self {
        // A test may run tests of its own. Their counts nest in its program's, and are dropped.
        let (mut outcomes, mut levels) = (Self::default(), vec![Vec::new()]);
        for line in printed.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["running", _, "test" | "tests"] => levels.push(Vec::new()),
                ["test", "result:", ..] => {
                    levels.truncate(levels.len().max(2) - 1);
                    levels.last_mut().expect("the outermost stays").push(counts(line));
                }
                ["test", name, .., "ok"] => _ = outcomes.passed.insert(name.into()),
                ["test", name, .., "FAILED"] | ["----", name, "stdout", "----"] => {
                    outcomes.failed.insert(name.into());
                }
                _ => {}
            }
        }
        let sum = |one: [usize; 2], other: [usize; 2]| [one[0] + other[0], one[1] + other[1]];
        Self { counts: levels.into_iter().flatten().reduce(sum), ..outcomes }
    }

    fn of_nextest(printed: &str) -> Self {
        let mut outcomes = Self::default();
        for line in printed.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["Summary", ..] => outcomes.counts = Some(counts(line)),
                ["PASS", .., name] => _ = outcomes.passed.insert(name.into()),
                ["FAIL", .., name] => _ = outcomes.failed.insert(name.into()),
                _ => {}
            }
        }
        outcomes
    }

    /// Whether every test of this path, in any crate, is known to have passed.
    pub fn has_passed(&self, path: &str) -> bool {
        self.passed.contains(path) && !self.failed.contains(path)
    }
}

/// Of a line such as `3 passed; 1 failed; 0 ignored`.
fn counts(line: &str) -> [usize; 2] {
    let words: Vec<&str> = line.split([' ', ',', ';']).collect();
    [&["passed"][..], &["failed", "exec", "timed"]].map(|kinds| {
        let pairs = words.windows(2).filter(|pair| kinds.contains(&pair[1]));
        pairs.filter_map(|pair| pair[0].parse::<usize>().ok()).sum()
    })
}

fn without_colours(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next().into_iter();
    let is_last = |letter: char| letter.is_ascii_alphabetic();
    first.chain(parts.map(|part| part.split_once(is_last).map_or("", |it| it.1))).collect()
}
