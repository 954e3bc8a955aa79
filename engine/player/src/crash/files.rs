//! A crash's report on disk.

use std::path::PathBuf;
use std::{env, fs, process};

use flipstage_core::files::write_atomically;
use flipstage_core::host::scratch_folder;

use super::{RECORDER, contents, lock};
use crate::console::tell;
use crate::save_folder::SaveFolder;

/// Writes the files, says where they are, and gives their paths.
pub(crate) fn report(cause: &str) -> Vec<PathBuf> {
    // A replay holds what was typed, so the temporary folder, which all can read, is the last resort.
    let own = || Some(SaveFolder::of(&lock(&RECORDER).game)?.path.join("crashes"));
    let folder = scratch_folder().or_else(own).unwrap_or_else(env::temp_dir);
    // If this fails, so do the writes, which say why.
    _ = fs::create_dir_all(&folder);
    let is_free = |id: &u32| contents(cause, *id).iter().all(|it| !folder.join(&it.0).exists());
    let id = (process::id()..).find(is_free).unwrap_or_default();
    let write = |(name, text): (String, String)| {
        let path = folder.join(&name);
        let what = if name.ends_with(".log") {
            "its log is in"
        } else if name.ends_with(".desync") {
            "`cargo flipstage desync` compares the other machine's file with"
        } else {
            "`--replay` repeats this run from"
        };
        match write_atomically(&path, text.as_bytes()) {
            Ok(()) => tell("note", format_args!("{what} {}", path.display())),
            Err(error) => tell("warning", format_args!("the crash's report is lost: {error}")),
        }
        path.exists().then_some(path)
    };
    contents(cause, id).into_iter().filter_map(write).collect()
}
