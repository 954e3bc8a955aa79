//! Names that are safe as part of a path on every platform.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use flipstage::Error;

const LONGEST: usize = 100;

/// Refuses a golden's name that could leave its folder, or that some file system would not keep.
pub fn check(name: &str) -> Result<(), Error> {
    let is_allowed = |letter: char| is_plain(letter) || letter == '.' || letter == ' ';
    let is_edge = |letter: Option<char>| letter.is_some_and(is_plain);
    if !name.chars().all(is_allowed)
        || !is_edge(name.chars().next())
        || !is_edge(name.chars().next_back())
        || name.len() > LONGEST
    {
        return Err(Error::invalid(format!(
            "it is no name for a golden: use 1 to {LONGEST} letters, digits, `-` and `_`, \
             with dots or spaces only between them"
        )));
    }
    if is_device(name) {
        return Err(Error::invalid("Windows allows no file of this name: choose another"));
    }
    Ok(())
}

/// Notes that a golden is in use. Two frames cannot share one, and some file systems ignore case.
pub(crate) fn claim(path: &Path) -> Result<(), Error> {
    static CLAIMED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut claimed = CLAIMED.lock().unwrap_or_else(PoisonError::into_inner);
    if claimed.insert(path.to_string_lossy().to_lowercase()) {
        return Ok(());
    }
    Err(Error::invalid(
        "a golden of that name is in use already, letter case aside: choose another",
    ))
}

/// A name for the change of a replay file that nothing else in the test's folder of `goldens` has.
pub(crate) fn claim_for_replay(goldens: &Path, file: &Path) -> String {
    let whole = file.file_name().unwrap_or_default().to_string_lossy();
    let name = if whole.len() < LONGEST - 10 && check(&whole).is_ok() { &whole } else { "replay" };
    claim_numbered(goldens, name, "png")
}

/// The same for a search's route, from any text.
pub(crate) fn claim_for_route(goldens: &Path, text: &str) -> String {
    let plain = text.replace(|letter| !is_plain(letter), "-");
    claim_numbered(goldens, &plain[..plain.floor_char_boundary(LONGEST - 20)], "replay")
}

fn claim_numbered(goldens: &Path, name: &str, extension: &str) -> String {
    let numbered = (2..).map(|number: u32| format!("{name}-{number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names
        .find(|name| claim(&goldens.join(format!("{name}.{extension}"))).is_ok())
        .unwrap_or_default()
}

/// Refuses a new golden if it, or a folder on the way from `store`, is there in another letter case.
pub(crate) fn check_case(store: &Path, golden: &Path) -> Result<(), Error> {
    let lower = |path: &Path| path.to_string_lossy().to_lowercase();
    for path in golden.ancestors().take_while(|path| *path != store) {
        let neighbours = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter();
        let mut neighbours = neighbours.flatten().flatten().map(|entry| entry.path());
        if let Some(other) = neighbours.find(|other| other != path && lower(other) == lower(path)) {
            return Err(Error::invalid(format!(
                "its path differs from `{}` only in letter case, which some file systems \
                 ignore: rename or delete one",
                other.display()
            )));
        }
    }
    Ok(())
}

/// A folder for each part of a test's path, such as `bird::tests::falls`.
pub fn folders(test: &str) -> PathBuf {
    let folder = |part: &str| {
        let plain = part.replace(|letter| !is_plain(letter), "_");
        if plain.is_empty() || is_device(&plain) { plain + "_" } else { plain }
    };
    test.split("::").map(|part| folder(part.trim_start_matches("r#"))).collect()
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'0'..=b'9']))
}
