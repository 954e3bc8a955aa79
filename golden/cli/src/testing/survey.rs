//! Holding the goldens in the stores against the tests that exist.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use flipstage_golden::__private::{ROUTE_MARK, USUAL_STORE, folders, portable_path};
use serde::Deserialize;

use crate::code::function_of;
use crate::results::Results;
use crate::suite::Use;
use crate::workspace::{Target, cargo};
use crate::{Result, files};

/// Doctests cannot be listed, and their crates begin with these.
const DOCTEST_CRATES: [&str; 2] = ["rust_out", "doctest"];

/// `None` if the tests do not build.
pub(super) fn survey(
    results: &Results,
    build_flags: &[String],
    passed: bool,
) -> Result<Option<BTreeMap<String, Use>>> {
    let Some(listing) = Listing::of(results, build_flags) else { return Ok(None) };
    let (root, used) = (&results.workspace.root, &results.used() | &results.routes());
    let ran: BTreeSet<String> = results.tests.iter().map(|test| test.goldens()).collect();
    let mut goldens = BTreeMap::new();
    for store in stores(results) {
        for path in files::all_in(&store)? {
            let folder = path.parent().unwrap_or(&path);
            let test = folder.strip_prefix(&store).unwrap_or(folder);
            // A golden lies in the folder of a test, which lies in that of a crate.
            if !is_ours(&path) || test.iter().count() < 2 {
                continue;
            }
            let golden = portable_path(&path, root);
            let verdict = match ran.contains(&portable_path(folder, root)) {
                _ if used.contains(&golden) => Use::Used,
                true if passed => Use::Dropped,
                false if !listing.may_have(test) => Use::Abandoned,
                _ => Use::Unknown,
            };
            goldens.insert(golden, verdict);
        }
    }
    Ok(Some(goldens))
}

/// A golden or a route. Any other replay is the user's own.
fn is_ours(path: &Path) -> bool {
    let is_route = || std::fs::read_to_string(path).is_ok_and(|text| text.contains(ROUTE_MARK));
    path.extension().is_some_and(|it| it == "png" || (it == "replay" && is_route()))
}

/// Those that tests named, and the usual one of each package.
fn stores(results: &Results) -> BTreeSet<PathBuf> {
    let workspace = &results.workspace;
    let usual = workspace.packages.iter().map(|it| it.manifest_path.with_file_name(USUAL_STORE));
    results.tests.iter().map(|test| workspace.root.join(&test.record.store)).chain(usual).collect()
}

struct Listing {
    /// As their folders, in lower case.
    tests: BTreeSet<PathBuf>,
    /// The names of test functions that are in the source, but that a `cfg` has left out.
    left_out: BTreeSet<String>,
    /// The crates that exist, but whose tests are not known.
    unlisted: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
    target: Target,
    profile: Profile,
}

#[derive(Deserialize)]
struct Profile {
    test: bool,
}

impl Listing {
    fn of(results: &Results, build_flags: &[String]) -> Option<Self> {
        let mut build = cargo();
        build.args(["test", "--workspace", "--no-run", "--message-format=json"]).args(build_flags);
        let messages = output(&mut build)?;
        let artifacts = messages.lines().filter_map(|it| serde_json::from_str::<Artifact>(it).ok());
        let targets = results.workspace.packages.iter().flat_map(|package| &package.targets);
        let mut unlisted: BTreeSet<String> = targets.map(Target::crate_name).collect();
        let (mut tests, mut refused) = (BTreeSet::<PathBuf>::new(), Vec::new());
        for artifact in artifacts.filter(|artifact| artifact.profile.test) {
            let name = artifact.target.crate_name();
            unlisted.remove(&name);
            match output(Command::new(artifact.executable).args(["--list", "--format", "terse"])) {
                Some(lines) => {
                    let paths = lines.lines().filter_map(|line| line.strip_suffix(": test"));
                    tests.extend(
                        paths.map(|path| folders(&format!("{name}::{path}").to_lowercase())),
                    );
                }
                None => refused.push(name),
            }
        }
        unlisted.extend(refused);
        let mut declared = results.workspace.declared_tests();
        for test in &tests {
            declared.entry(function_of(test)).and_modify(|left| *left = left.saturating_sub(1));
        }
        declared.retain(|_, left| *left > 0);
        Some(Self { tests, left_out: declared.into_keys().collect(), unlisted })
    }

    fn may_have(&self, test: &Path) -> bool {
        let name = test.iter().next().unwrap_or_default().to_string_lossy();
        self.tests.contains(Path::new(&test.to_string_lossy().to_lowercase()))
            || self.left_out.contains(&function_of(test))
            || self.unlisted.contains(&*name)
            || DOCTEST_CRATES.iter().any(|start| name.starts_with(start))
    }
}

fn output(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok().filter(|it| it.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}
