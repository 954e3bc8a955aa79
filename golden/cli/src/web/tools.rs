//! What a web build needs beside Cargo: Rust's library for the target, and wasm-bindgen.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use flipstage::Error;

use super::TARGET;
use crate::Result;

const BINDGEN: &str = "wasm-bindgen";

/// Names all that is missing at once, each with the command that installs it.
pub fn check(bindgen_version: &str) -> Result<()> {
    let mut wants: Vec<String> = Vec::new();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    // If the compiler will not say, the build finds out.
    let library = answer(rustc.args(["--print", "target-libdir", "--target", TARGET]));
    if library.is_some_and(|folder| !Path::new(&folder).is_dir()) {
        wants
            .push(format!("Rust's target for the web is missing:\n    rustup target add {TARGET}"));
    }
    let found = answer(Command::new(BINDGEN).arg("--version"));
    let found = found.as_deref().and_then(|line| line.split(' ').nth(1));
    if found != Some(bindgen_version) {
        let cause = found.map_or("is missing".into(), |found| {
            format!("has version {found}, but the game's Cargo.lock has {bindgen_version}")
        });
        wants.push(format!(
            "The program {BINDGEN} {cause}:\n    \
             cargo install wasm-bindgen-cli --version {bindgen_version}"
        ));
    }
    if wants.is_empty() {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "a web build needs something installed first.\n  {}",
        wants.join("\n  ")
    )))
}

/// Fills `folder`, which is ours, with `game.js` and what that loads.
pub fn bind(wasm: &Path, folder: &Path, is_dev: bool) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).map_err(|error| Error::from(error).cannot("clear", folder))?;
    }
    let mut bindgen = Command::new(BINDGEN);
    bindgen.arg(wasm).arg("--out-dir").arg(folder);
    bindgen.args(["--target", "web", "--out-name", "game", "--no-typescript"]);
    bindgen.args((!is_dev).then_some("--remove-name-section"));
    let status = bindgen
        .status()
        .map_err(|error| Error::from(error).within(format_args!("cannot run {BINDGEN}")))?;
    status
        .success()
        .then_some(())
        .ok_or(Error::invalid(format!("{BINDGEN} failed on `{}`", wasm.display())))
}

fn answer(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}
