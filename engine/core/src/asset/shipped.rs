//! Where a game finds the files that `cargo flipstage package` and `web` ship with it.

use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

/// A relative path counts from the working folder. A player's is anywhere, so failing that it counts
/// from the program, or from the resources of its macOS application.
pub(super) fn locate(path: &Path) -> PathBuf {
    let program = env::current_exe().ok().and_then(|it| it.canonicalize().ok());
    let folder = program.as_deref().and_then(Path::parent);
    let shipped = folder
        .into_iter()
        .flat_map(|it| [it.join(path), it.with_file_name("Resources").join(path)]);
    std::iter::once(path.into())
        .chain(shipped)
        .find(|it| it.exists())
        .unwrap_or_else(|| path.into())
}

/// A page has no files, so `game.js` fetches them before the game starts. `None` outside a page.
#[cfg(all(feature = "page", target_family = "wasm"))]
pub(super) fn fetched(path: &str) -> Option<io::Result<Vec<u8>>> {
    use js_sys::{Reflect, Uint8Array};

    let files = Reflect::get(&js_sys::global(), &"flipstageFiles".into());
    let file = files.and_then(|files| Reflect::get(&files, &path.into())).ok();
    let advice =
        "a page has only the `assets` that Cargo.toml lists under `[package.metadata.flipstage]`";
    let bytes = file.filter(|it| it.is_object()).map(|it| Uint8Array::new(&it).to_vec());
    Some(bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, advice)))
}

/// The path by which [`names_in`] knows a folder, and each that is above it.
pub(super) fn resolve(folder: &Path) -> Option<PathBuf> {
    fetched_paths().map_or_else(
        || folder.join(".").canonicalize().ok(),
        |_| Some(folder.components().filter(|it| *it != Component::CurDir).collect()),
    )
}

pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let entries =
        || fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    let paths = fetched_paths().unwrap_or_else(entries).into_iter();
    let paths = paths.filter(|path| path.parent() == Some(folder));
    paths.filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect()
}

#[cfg(all(feature = "page", target_family = "wasm"))]
fn fetched_paths() -> Option<Vec<PathBuf>> {
    let files = js_sys::Reflect::get(&js_sys::global(), &"flipstageFiles".into());
    let names = files.and_then(|files| js_sys::Reflect::own_keys(&files)).ok()?;
    Some(names.iter().filter_map(|name| name.as_string().map(PathBuf::from)).collect())
}

#[cfg(not(all(feature = "page", target_family = "wasm")))]
fn fetched_paths() -> Option<Vec<PathBuf>> {
    None
}

#[cfg(not(all(feature = "page", target_family = "wasm")))]
pub(super) fn fetched(_: &str) -> Option<io::Result<Vec<u8>>> {
    None
}
