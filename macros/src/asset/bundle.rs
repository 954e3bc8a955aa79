//! Finding every file that an asset needs.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::references;

/// The paths from `folder` of `first` and of all that it names, however indirectly.
pub fn gather(folder: &Path, first: &str) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = vec![first.replace('\\', "/")];
    let mut seen: Vec<PathBuf> = vec![find(folder, &names[0]).map_err(|cause| {
        format!("cannot read `{first}`, counting from this source file's folder: {cause}")
    })?];
    let mut next: usize = 0;
    while let Some(name) = names.get(next).cloned() {
        let named = references::of(&name, || fs::read(&seen[next]))
            .map_err(|error| format!("cannot read `{name}`: {error}"))?;
        for reference in named {
            let reference = reference.replace('\\', "/");
            let path = match name.rfind('/').filter(|_| !reference.starts_with('/')) {
                Some(slash) => format!("{}{reference}", &name[..=slash]),
                None => reference.clone(),
            };
            let found = find(folder, &path).map_err(|cause| {
                format!("`{name}` names `{reference}`, which cannot be read: {cause}")
            })?;
            if !seen.contains(&found) {
                seen.push(found);
                names.push(path);
            }
        }
        next += 1;
    }
    Ok(names)
}

fn find(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let path = folder.join(name);
    match fs::canonicalize(&path) {
        Ok(found) if found.is_file() => Ok(found),
        Ok(_) => Err("it is not a file".to_owned()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(match in_other_case(&path) {
            Ok(Some(other)) => format!("there is no such file, but there is `{other}`"),
            _ => "there is no such file".to_owned(),
        }),
        Err(error) => Err(error.to_string()),
    }
}

/// A name that Windows and macOS would have taken for this one.
fn in_other_case(path: &Path) -> io::Result<Option<String>> {
    let (Some(folder), Some(wanted)) = (path.parent(), path.file_name()) else { return Ok(None) };
    let mut names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
    let other = names.find(|name| name.eq_ignore_ascii_case(wanted));
    Ok(other.map(|name| name.to_string_lossy().into_owned()))
}
