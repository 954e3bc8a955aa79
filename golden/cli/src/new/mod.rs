//! `new`: making a game from the template, with the engine from a given or a remembered source.

mod engine;
mod folder;
mod git;
pub mod manifest;
mod name;
mod record;
mod template;

use std::ffi::OsStr;
use std::path::Path;

use engine::Engine;
use flipstage::Error;
use folder::Folder;

use crate::Result;
use crate::terminal::{say, tell};

const NEXT_STEPS: &str = "\
In that folder:
  cargo flipstage watch   plays it, and follows your edits
  cargo test              compares it with its golden
  cargo flipstage web     builds it for browsers
The first build optimises the engine, and takes some minutes.";

pub fn new(path: &Path, engine: Option<&OsStr>) -> Result<()> {
    let folder = Folder::vacant(path)?;
    let engine = match engine {
        Some(source) => Engine::named(source, folder.path())?,
        None => record::engine().map_err(|cause| {
            Error::invalid(format!(
                "{cause}: say where Flipstage is with `--engine PATH` or `--engine GIT_URL`"
            ))
        })?,
    };
    let name = name::of(folder.path());
    folder.fill(&template::files(&name, &engine, folder.path())?)?;

    say(&format!("Made the game `{name}` in `{}`, with {engine}.\n{NEXT_STEPS}", path.display()));
    if let Some(caveat) = engine.caveat() {
        tell("note", caveat);
    }
    if let Some(outer) = folder.path().ancestors().skip(1).find(|it| manifest::is_workspace(it)) {
        let note = format!(
            "the game is a workspace of its own, inside that of `{}`. To make it a member, remove \
             its `[workspace]`, and move its other top-level settings, such as the profile, there",
            outer.display()
        );
        tell("note", &note);
    }
    Ok(())
}
