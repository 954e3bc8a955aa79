//! Adding a recorded test to the game's source, and having it store its goldens.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, process};

use flipstage_core::Error;

use super::{Tools, script};
use crate::window::remote::{Report, store_goldens};

/// The function that declares the game.
struct Home {
    package: PathBuf,
    file: PathBuf,
    text: String,
    function: String,
}

impl Tools<'_> {
    /// Gives what to tell the maker.
    pub(super) fn write_test(&mut self) -> Result<String, Error> {
        let driver = &mut self.seat.runner.driver;
        let (tape, place) = (driver.session().tape(), driver.session().errand.place);
        self.desk.checks.retain(|(tick, _)| *tick <= tape.ticks());
        if self.desk.checks.is_empty() || self.job.is_some() {
            return Err(Error::invalid("Check a frame or a field first."));
        }
        let start = driver.history.iter().flat_map(|it| it.stages()).next();
        let start = start.cloned().unwrap_or_else(|| driver.session().stage().clone());
        let Some(home) = place.and_then(|it| Home::of(it.file(), it.line())) else {
            driver.shell.copied =
                Some(script::write("recorded", "game()", &start, &tape, &self.desk.checks)?);
            return Ok("The test is on the clipboard. To have it added to the source, run the game with cargo, \
                       and declare it in a function such as `fn game() -> Game`."
                .into());
        };
        let mut names = (1..).map(|number| format!("recorded_{number:03}"));
        // Every test that has the name in its own will store its goldens.
        let sources = sources_in(&home.package);
        let name = names.find(|it| !sources.contains(it)).unwrap_or_default();
        let code = script::write(
            &name,
            &format!("{}()", home.function),
            &start,
            &tape,
            &self.desk.checks,
        )?;
        let code = format!("\n{code}")
            .replace('\n', if home.text.contains("\r\n") { "\r\n" } else { "\n" });
        let appended = File::options()
            .append(true)
            .open(&home.file)
            .and_then(|mut it| it.write_all(code.as_bytes()));
        appended.map_err(|error| Error::from(error).cannot("add the test to", &home.file))?;
        self.desk.checks.clear();
        match &mut self.reports {
            Some(reports) => reports.push(Report::Test(name.clone(), home.package)),
            None => {
                self.job = Some(
                    store_goldens(&name, &home.package).stdin(process::Stdio::null()).spawn()?,
                )
            }
        }
        Ok(format!(
            "Added `{name}` to {}. It is running, to store its goldens.",
            home.file.display()
        ))
    }

    pub(super) fn look_at_job(&mut self) {
        if let Some(Ok(Some(status))) = self.job.as_mut().map(process::Child::try_wait) {
            let verdict = if status.success() {
                "passes, and its goldens are stored"
            } else {
                "fails: see the terminal"
            };
            (self.status, self.job, self.is_stale) = (format!("The test {verdict}."), None, true);
        }
    }
}

/// The text of all the Rust files in a folder and below it, but for what is built or hidden.
pub(super) fn sources_in(folder: &Path) -> String {
    let text = |entry: fs::DirEntry| match entry.file_name().to_string_lossy() {
        name if name.starts_with('.') || name == "target" => None,
        name if name.ends_with(".rs") => fs::read_to_string(entry.path()).ok(),
        _ => entry.file_type().ok()?.is_dir().then(|| sources_in(&entry.path())),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(text).collect()
}

impl Home {
    /// `file` is as the compiler names it: from the workspace's root, unless it lies elsewhere.
    fn of(file: &str, line: u32) -> Option<Self> {
        let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR")?);
        let file = package
            .ancestors()
            .map(|it| it.join(file))
            .find(|it| it.is_file() && it.starts_with(&package))?;
        let text = fs::read_to_string(&file).ok()?;
        // Only what is not indented is in reach from the end of the file.
        let heading = text
            .lines()
            .take(line as usize)
            .filter(|it| it.starts_with(['f', 'p', 'i', 'm', 'c']))
            .last()?;
        let (function, rest) = heading.split_once("fn ")?.1.split_once("()")?;
        let is_plain = function.chars().all(|it| it.is_alphanumeric() || it == '_');
        let function = (is_plain && rest.contains("Game {")).then(|| function.to_owned())?;
        Some(Self { package, file, text, function })
    }
}
