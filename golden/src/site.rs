//! Which test is running, and where its files lie.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, thread};

use crate::name;
use crate::results::{self, Change};

/// Where a package keeps its goldens, unless it is told otherwise.
pub const USUAL_STORE: &str = "golden/frames";

/// Where `play!` was written.
pub struct Site {
    /// The package's name.
    pub package: &'static str,
    /// The package's folder, when it was compiled.
    pub folder: &'static str,
    /// The name of the program, if the test is part of one.
    pub program: Option<&'static str>,
    /// The source file, from the workspace's root.
    pub file: &'static str,
    /// The path of the module.
    pub module: &'static str,
    /// The type name of a closure, which holds the path of the function around it.
    pub closure: &'static str,
}

impl Site {
    /// The test may have been built in another place than it runs in.
    pub(crate) fn package_folder(&self) -> PathBuf {
        variable("CARGO_MANIFEST_DIR").unwrap_or(self.folder.into()).into()
    }

    /// The test runner names a test's thread after it, so a `play!` in a helper counts for the test
    /// that calls it. On any other thread, the function around it is the best guess.
    fn test(&self) -> String {
        let crate_name = self.module.split("::").next().unwrap_or_default();
        match thread::current().name() {
            Some(test) if test != "main" => format!("{crate_name}::{test}"),
            _ => self.closure.replace("::{{closure}}", ""),
        }
    }
}

/// The running test, as one of its plays knows it.
pub(crate) struct Test {
    pub site: Site,
    /// Its crate and its path, such as `flap::tests::falls`.
    pub name: String,
    pub workspace: PathBuf,
    pub store: PathBuf,
    /// Its own folder in the store.
    pub goldens: PathBuf,
    /// Its own folder for what it leaves behind.
    pub results: PathBuf,
    /// The folder that holds those of all tests.
    pub all_results: PathBuf,
    pub updates: bool,
    changes: Mutex<Vec<Change>>,
}

impl Test {
    pub fn at(site: Site) -> Self {
        let (package, name) = (site.package_folder(), site.test());
        let workspace = package.ancestors().find(|folder| folder.join("Cargo.lock").is_file());
        let workspace = workspace.unwrap_or(&package).to_owned();
        let store = package.join(variable("FLIPSTAGE_GOLDEN_DIR").unwrap_or(USUAL_STORE.into()));
        let results = variable("FLIPSTAGE_RESULTS_DIR").map_or_else(
            || results::scratch(&workspace).join("results"),
            |folder| workspace.join(folder),
        );
        Self {
            goldens: store.join(name::folders(&name)),
            results: results.join(site.package).join(name::folders(&name)),
            updates: variable("FLIPSTAGE_UPDATE").is_some_and(|value| value == "1"),
            all_results: results,
            changes: Mutex::default(),
            site,
            name,
            workspace,
            store,
        }
    }

    /// Those that came of this play.
    pub fn changes(&self) -> MutexGuard<'_, Vec<Change>> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The command that runs the test's game, up to its flags.
    pub fn run_command(&self) -> String {
        let program = self.site.program.filter(|program| *program != self.site.package);
        let program = program.map_or(String::new(), |program| format!(" --bin {program}"));
        format!("cargo run -p {}{program} --", self.site.package)
    }

    /// Whether the test is marked `#[should_panic]`. The runner does not say, so this reads the source.
    pub fn should_panic(&self) -> bool {
        let source = fs::read_to_string(self.workspace.join(self.site.file)).unwrap_or_default();
        let name = self.name.rsplit("::").next().unwrap_or_default();
        // The second is how `replay_test!` names a test.
        let forms = [format!("fn {name}("), format!(" {name},")];
        let Some((before, _)) = forms.iter().find_map(|form| source.split_once(form)) else {
            return false;
        };
        let lines = before.lines().rev().map(str::trim).skip_while(|line| line.is_empty());
        lines
            .take_while(|line| !line.is_empty() && !line.ends_with(['{', '}', ';']))
            .any(|line| line.starts_with("#[should_panic"))
    }
}

/// `path` from `base` with `/` between its parts, or whole if it lies elsewhere.
pub fn portable_path(path: &Path, base: &Path) -> String {
    let Ok(inner) = path.strip_prefix(base) else { return path.display().to_string() };
    inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
