//! What a test leaves for `cargo flipstage`: a folder of its own with a [`Record`] and the files
//! that the record names. No two tests share a file, so threads, processes and machines need no lock.

mod change;
mod fields;
mod record;
mod sources;
mod target_folder;
mod timeline;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub use change::{Change, ChangeKind, Shot};
pub use record::{Failure, RECORD_FILE, Record, VERSION};
pub use sources::{SOURCES_FILE, Sources, Stamp, resolved};
pub(crate) use target_folder::scratch;
pub(crate) use timeline::Timeline;

use flipstage::Error;

use crate::site::Test;

/// The records of this process, by their folders. A test may have several plays and threads.
fn records() -> MutexGuard<'static, BTreeMap<PathBuf, Record>> {
    static RECORDS: Mutex<BTreeMap<PathBuf, Record>> = Mutex::new(BTreeMap::new());
    RECORDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first call for a test removes what an earlier run of it left, which would mislead.
pub(crate) fn begin(test: &Test) {
    records().entry(test.results.clone()).or_insert_with(|| {
        for entry in fs::read_dir(&test.results).into_iter().flatten().flatten() {
            // A folder in here is another test's, and stays.
            _ = fs::remove_file(entry.path());
        }
        let record = Record::of(test);
        // This shows that the test ran, even if it no longer takes any of its goldens.
        if test.goldens.is_dir() {
            _ = save(test, RECORD_FILE, &record.to_json());
        }
        record
    });
}

/// Changes the test's record, and writes it.
pub(crate) fn update(test: &Test, change: impl FnOnce(&mut Record)) -> Result<(), Error> {
    let mut records = records();
    let record = records.entry(test.results.clone()).or_insert_with(|| Record::of(test));
    change(record);
    save(test, RECORD_FILE, &record.to_json()).map(drop)
}

/// Notes a change in the record and in its play, and the sources that it came from.
pub(crate) fn add_change(test: &Test, change: Change) -> Result<(), Error> {
    // The first look is the closest to what the program was built from.
    static SOURCES: OnceLock<Vec<u8>> = OnceLock::new();
    let sources = SOURCES.get_or_init(|| {
        let sources = Sources::of_this_program(&test.workspace, &test.all_results);
        serde_json::to_vec(&sources).expect("sources have only text for keys")
    });
    save(test, SOURCES_FILE, sources)?;
    test.changes().push(change.clone());
    update(test, |record| record.changes.push(change))
}

/// A start for the names of one failure's files. It is `run` unless the test has several.
pub(crate) fn next_stem(test: &Test) -> String {
    static COUNT: AtomicU32 = AtomicU32::new(2);
    match test.results.join("run.replay").exists() {
        false => "run".into(),
        true => format!("run-{}", COUNT.fetch_add(1, Ordering::Relaxed)),
    }
}

pub(crate) fn save(test: &Test, file: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
    make_folder(&test.results)?;
    let path = test.results.join(file);
    fs::write(&path, bytes).map_err(|error| Error::from(error).cannot("write", &path))?;
    Ok(path)
}

pub(crate) fn make_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::from(error).cannot("make the folder", folder))
}
