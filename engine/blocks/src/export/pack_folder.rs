//! Saving a data pack into a folder that may hold other things.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use flipstage_core::Error;

use super::files::{self, failure};
use super::pack::Member;
use super::{DataPack, Version};

pub(super) fn save(pack: &DataPack, folder: &Path) -> Result<(), Error> {
    if folder.as_os_str().is_empty() {
        return Err(Error::invalid("the data pack's folder has no name: give it one"));
    }
    let mark = pack.mark();
    let has_mark = |file: &mut dyn BufRead| Ok(start_of(file)?.starts_with(mark.as_bytes()));
    let is_own = |member| -> files::Recogniser<'_> {
        if matches!(member, Member::Description) { &is_own_description } else { &has_mark }
    };
    for member in pack.members() {
        let path = pack.path(member);
        if let Some(link) = first_link(folder, &path) {
            let cause = "it is a symbolic link, which may lead out of the pack";
            return Err(failure(&link, io::Error::other(cause)));
        }
        files::check_replaceable(&folder.join(path), is_own(member))?;
    }
    let mut stale = earlier_functions(pack, folder);
    for member in pack.members() {
        let (path, text) = (folder.join(pack.path(member)), pack.text(member));
        files::save(&path, is_own(member), &mut |file| file.write_all(text.as_bytes()))?;
        stale.remove(&path);
    }
    for path in stale.iter().filter(|path| files::holds(path, &has_mark).unwrap_or(false)) {
        fs::remove_file(path).map_err(|error| failure(path, error))?;
        // The folders that this empties go too. Removing any other fails.
        _ = path.ancestors().skip(1).take_while(|&it| it != folder).try_for_each(fs::remove_dir);
    }
    Ok(())
}

/// The files that an export of this function, of any size and for any version, might have left.
fn earlier_functions(pack: &DataPack, folder: &Path) -> BTreeSet<PathBuf> {
    let function_folders: BTreeSet<_> =
        Version::ALL.iter().map(|it| it.function_folder()).collect();
    let mut found = Vec::new();
    for functions in function_folders {
        let stem = format!("data/{}/{functions}/{}", pack.name.namespace, pack.name.path);
        let entries = fs::read_dir(folder.join(&stem)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        found.extend(names.filter(|name| is_piece(name)).map(|name| format!("{stem}/{name}")));
        found.push(format!("{stem}.mcfunction"));
    }
    let within = found.iter().filter(|path| first_link(folder, path).is_none());
    within.map(|path| folder.join(path)).filter(|path| path.is_file()).collect()
}

fn is_piece(name: &str) -> bool {
    let stem = name.strip_suffix(".mcfunction").and_then(|stem| stem.split_once('_'));
    matches!(stem, Some(("part" | "step", number)) if number.parse::<usize>().is_ok())
}

/// The first symbolic link on the way from the pack's folder to one of its files.
fn first_link(folder: &Path, path: &str) -> Option<PathBuf> {
    let mut reached = folder.to_owned();
    path.split('/').find_map(|part| {
        reached.push(part);
        reached.is_symlink().then(|| reached.clone())
    })
}

fn is_own_description(file: &mut dyn BufRead) -> io::Result<bool> {
    let text = start_of(file)?;
    Ok(Version::ALL.iter().any(|version| version.pack_description().as_bytes() == text))
}

fn start_of(file: &mut dyn BufRead) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(1024).read_to_end(&mut start)?;
    Ok(start)
}
