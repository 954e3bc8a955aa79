//! Cargo's target folder, in which `cargo flipstage` looks for results.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use flipstage_core::host::scratch_folder;

/// `flipstage` in the target folder. The running program need not lie there: `--target`,
/// `--target-dir` and a separate build directory each put it elsewhere.
pub(crate) fn scratch(workspace: &Path) -> PathBuf {
    static ASKED: OnceLock<Option<PathBuf>> = OnceLock::new();
    let named = env::var_os("CARGO_TARGET_DIR").filter(|folder| !folder.is_empty());
    let name = Path::new(named.as_deref().unwrap_or("target".as_ref())).join("flipstage");
    let (usual, around) = (workspace.join(&name), scratch_folder());
    // A relative name starts where Cargo was run, which may have been any folder of the workspace.
    let is_named =
        |it: &&PathBuf| named.is_some() && it.starts_with(workspace) && it.ends_with(&name);
    if let Some(around) = around.as_ref().filter(|it| **it == usual || is_named(it)) {
        return around.clone();
    }
    ASKED.get_or_init(|| ask_cargo(workspace)).clone().or(around).unwrap_or(usual)
}

fn ask_cargo(workspace: &Path) -> Option<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]);
    let output = cargo.current_dir(workspace).output().ok()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    Some(Path::new(metadata["target_directory"].as_str()?).join("flipstage"))
}
