//! Holds each folder of public files to the results that other programs give for them:
//! `cargo run --example check_fixtures -- target/debug/cargo-flipstage FOLDER [NAME...]`.
//!
//! A folder that no check knows is a failure.

mod fixtures;
mod maps;
mod pictures;
mod sheets;

use std::path::PathBuf;
use std::{env, fs};

use fixtures::{Fixtures, Outcome};

fn main() -> Outcome<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, root, chosen @ ..] = &arguments[..] else {
        return Err("usage: check_fixtures PROGRAM FOLDER [NAME...]".into());
    };
    let mut folders: Vec<PathBuf> = fs::read_dir(root)?.flatten().map(|it| it.path()).collect();
    folders.retain(|it| {
        it.is_dir() && (chosen.is_empty() || chosen.iter().any(|name| it.ends_with(name)))
    });
    folders.sort();
    let mut has_passed = !folders.is_empty();
    for folder in folders {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let check = match name.as_str() {
            "png" => pictures::png,
            "jpeg" => pictures::jpeg,
            "svg" => pictures::svg,
            "tiled" => maps::tiled,
            "ldtk" => maps::ldtk,
            "aseprite" => sheets::aseprite,
            "atlas" => sheets::atlas,
            "fonts" => sheets::fonts,
            "gif" => sheets::gif,
            _ => return Err(format!("no check knows the folder `{name}`").into()),
        };
        let fixtures = Fixtures::new(program, &folder);
        check(&fixtures)?;
        has_passed &= fixtures.report(&name);
    }
    if has_passed { Ok(()) } else { Err("not every file gives what is expected".into()) }
}
