//! What the workspace's source says of its tests, without a build.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use flipstage_golden::__private::resolved;

use crate::workspace::Workspace;

impl Workspace {
    /// When a source file was last written, since 1970. A date in the future says nothing.
    #[expect(
        clippy::disallowed_methods,
        reason = "it compares dates of files, and no game runs here"
    )]
    pub fn last_edit(&self) -> Duration {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let files = self.sources().files.iter().filter(|(path, _)| path.ends_with(".rs"));
        let dates = files.filter_map(|(_, stamp)| Some((*stamp)?.written));
        dates.filter(|date| *date <= now).max().unwrap_or_default()
    }

    /// How many functions of each name, in lower case, are marked `#[test]`, whether or not a `cfg`
    /// leaves them out.
    pub fn declared_tests(&self) -> BTreeMap<String, usize> {
        let (mut tests, root) = (BTreeMap::new(), resolved(&self.root));
        let paths = self.sources().files.keys().filter(|path| path.ends_with(".rs"));
        for path in paths.map(Path::new).filter(|path| path.starts_with(&root)) {
            let text = fs::read_to_string(path).unwrap_or_default();
            let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for after in lines.collect::<Vec<_>>().join("\n").split("#[test]").skip(1) {
                let name = after.split_once("fn ").and_then(|(_, rest)| rest.split_once('('));
                if let Some((name, _)) = name {
                    *tests
                        .entry(name.trim().trim_start_matches("r#").to_lowercase())
                        .or_default() += 1;
                }
            }
        }
        tests
    }
}

/// The name of a test's function, in lower case, from the folder of its goldens.
pub fn function_of(goldens: &Path) -> String {
    goldens.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
