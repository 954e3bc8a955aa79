//! Finding every file that an asset needs.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use super::references;

/// The paths from `folder` of `first` and of all that it names, however indirectly.
pub fn gather(folder: &Path, first: &str) -> io::Result<Vec<String>> {
    let mut names: Vec<String> = vec![first.replace('\\', "/")];
    let mut seen: Vec<PathBuf> = vec![find(folder, &names[0]).map_err(|cause| {
        io::Error::other(format!(
            "cannot read `{first}`, counting from this source file's folder: {cause}"
        ))
    })?];
    let mut next: usize = 0;
    while let Some(name) = names.get(next).cloned() {
        let named = references::of(&name, || fs::read(&seen[next]))
            .map_err(|error| io::Error::other(format!("cannot read `{name}`: {error}")))?;
        let text = || UTF_8.decode(&fs::read(&seen[0]).unwrap_or_default()).0.into_owned();
        let is_map =
            next == 0 && references::maps::has_classes(&references::extension(&name), text);
        let projects = if is_map { projects(&folder.join(&name)) } else { Vec::new() };
        for choices in named.into_iter().chain(projects.into_iter().map(|it| vec![it])) {
            let mut tried = choices.iter().map(|reference| {
                let path = join(&name, reference);
                let found = find(folder, &path).map_err(|cause| {
                    io::Error::other(format!(
                        "`{name}` names `{reference}`, which cannot be read: {cause}"
                    ))
                })?;
                io::Result::Ok((path, found))
            });
            let Some(preferred) = tried.next() else { continue };
            let (path, found) = preferred.or_else(|error| tried.flatten().next().ok_or(error))?;
            if !seen.contains(&found) {
                seen.push(found);
                names.push(path);
            }
        }
        next += 1;
    }
    Ok(names)
}

fn join(name: &str, reference: &str) -> String {
    match name.rfind('/').filter(|_| !references::is_full(reference)) {
        Some(slash) => format!("{}{reference}", &name[..=slash]),
        None => reference.to_owned(),
    }
}

/// The paths from a map to the Tiled projects in the nearest folder that has any: its own, or one
/// above that within its repository. This follows the engine's reader of maps.
fn projects(map: &Path) -> Vec<String> {
    let own = fs::canonicalize(map.with_file_name(".")).unwrap_or_default();
    let mut found: Vec<String> = Vec::new();
    for (height, folder) in own.ancestors().enumerate() {
        let names = fs::read_dir(folder).into_iter().flatten().flatten();
        let names = names.filter_map(|entry| entry.file_name().into_string().ok());
        let names = names.filter(|name| name.ends_with(".tiled-project") && !name.starts_with('.'));
        found.extend(names.map(|name| "../".repeat(height) + &name));
        if !found.is_empty() || folder.join(".git").exists() {
            break;
        }
    }
    found.sort();
    found
}

fn find(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let path = folder.join(name);
    match fs::canonicalize(&path) {
        Ok(found) if found.is_file() => Ok(found),
        Ok(_) => Err(io::Error::other("it is not a file")),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(io::Error::other(match in_other_case(&path) {
                Ok(Some(other)) => format!("there is no such file, but there is `{other}`"),
                _ => "there is no such file".to_owned(),
            }))
        }
        Err(error) => Err(error),
    }
}

/// A name that Windows and macOS would have taken for this one.
fn in_other_case(path: &Path) -> io::Result<Option<String>> {
    let (Some(folder), Some(wanted)) = (path.parent(), path.file_name()) else { return Ok(None) };
    let mut names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
    let other = names.find(|name| name.eq_ignore_ascii_case(wanted));
    Ok(other.map(|name| name.to_string_lossy().into_owned()))
}
