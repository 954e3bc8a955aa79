//! The digests of a game's source and assets, by which two machines know that they have the same build.
//! A program's own bytes would not do, since a page plays against a desktop.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::quote;
use xxhash_rust::xxh3::xxh3_64;

use crate::asset::bundle::gather;

/// The macros whose first argument names a file.
const EMBEDDERS: [&str; 3] = ["asset!(", "include_bytes!(", "include_str!("];

/// The source is the package's `src` folder if the calling file is in that, and else that file's folder.
pub fn expand(caller: Option<PathBuf>, package: Option<PathBuf>) -> TokenStream {
    let caller = caller.and_then(|caller| std::path::absolute(caller).ok());
    let source = package.map(|package| package.join("src"));
    let source = source.filter(|source| caller.as_ref().is_some_and(|it| it.starts_with(source)));
    let (code, assets) =
        source.or_else(|| Some(caller?.parent()?.into())).map(files).unwrap_or_default();
    let digests = [&code, &assets].map(digest);
    // Cargo builds again when any of them changes.
    let paths = code.iter().chain(&assets).map(|path| path.to_string_lossy());
    quote!({
        #(const _: &[u8] = ::core::include_bytes!(#paths);)*
        [#(#digests),*]
    })
}

fn files(folder: PathBuf) -> (BTreeSet<PathBuf>, BTreeSet<PathBuf>) {
    let (mut waiting, mut code, mut assets) = (vec![folder], BTreeSet::new(), BTreeSet::new());
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if name.starts_with('.') || name == "target" {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                waiting.push(path);
            } else if name.ends_with(".rs")
                && let Ok(text) = fs::read_to_string(&path)
            {
                assets.extend(named(&text, &folder));
                code.insert(path);
            }
        }
    }
    (code, assets)
}

/// The files that a source file builds in, with those that they name.
fn named(text: &str, folder: &Path) -> Vec<PathBuf> {
    let calls = EMBEDDERS.into_iter().flat_map(|call| text.split(call).skip(1));
    let literals = calls.filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());
    let names =
        literals.flat_map(|name| gather(folder, name).unwrap_or_else(|_| vec![name.into()]));
    names.map(|name| folder.join(name)).filter(|path| path.is_file()).collect()
}

/// It depends on no file's name or order, and on no checkout's line endings.
fn digest(files: &BTreeSet<PathBuf>) -> u64 {
    let of_file = |path: &PathBuf| match String::from_utf8(fs::read(path).unwrap_or_default()) {
        Ok(text) => xxh3_64(text.replace('\r', "").as_bytes()),
        Err(other) => xxh3_64(other.as_bytes()),
    };
    files.iter().map(of_file).fold(0, u64::wrapping_add)
}

#[test]
fn the_digests_follow_the_source_and_what_it_builds_in_and_nothing_else() {
    let digests = |files: &[(&str, &str)]| {
        let package = tempfile::tempdir().unwrap();
        let base =
            [("src/main.rs", "asset!(\n\"../a.txt\")\n"), ("src/deep/b.rs", "b"), ("a.txt", "a")];
        for (name, text) in base.iter().chain(files) {
            let path = package.path().join(name);
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(path, text))
                .unwrap();
        }
        let (code, assets) = self::files(package.path().join("src"));
        [digest(&code), digest(&assets)]
    };
    let changes = |files: &[(&str, &str)]| [0, 1].map(|it| digests(files)[it] != digests(&[])[it]);
    assert_eq!(changes(&[("src/deep/b.rs", "c")]), [true, false]);
    assert_eq!(changes(&[("a.txt", "b")]), [false, true]);
    assert_eq!(changes(&[("src/main.rs", "asset!(\r\n\"../a.txt\")\r\n")]), [false, false]);
    assert_eq!(
        changes(&[("src/notes.txt", ""), ("src/.#b.rs", "x"), ("tests/t.rs", "")]),
        [false, false]
    );
}
