//! The licences of all that is built into a game, which most of them ask to go with it.

use std::collections::BTreeMap;
use std::fs;

use flipstage::Error;
use flipstage::files::decode_text;
use serde::Deserialize;

use super::Program;
use crate::workspace::Package;
use crate::{Result, files};

const FONTS: &str = include_str!("../../NOTICE-FONTS");

/// How the names of the files begin that packages keep them in.
const PREFIXES: [&str; 6] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

impl Program<'_> {
    /// A list of the packages, and then each of their texts once. The game's own is not among them.
    pub fn licences(&self) -> Result<Vec<u8>> {
        let used = self.dependencies()?;
        let Metadata { packages } = serde_json::from_str(&self.metadata()?).map_err(|error| {
            Error::invalid(format!("cannot read what `cargo metadata` printed: {error}"))
        })?;
        let mut text = String::from(
            "This program contains Rust's standard library (MIT OR Apache-2.0), and these packages.\n\n",
        );
        let mut owners = BTreeMap::from([(FONTS.trim().to_owned(), vec!["the fonts".to_owned()])]);
        for package in packages.iter().filter(|it| it.id != self.package.id) {
            let Package { name, version, license, authors, repository, .. } = package;
            if used.contains(&(name.clone(), version.clone())) {
                let credits =
                    Vec::from_iter(license.iter().chain(authors).chain(repository).cloned());
                text += &format!("{name} {version}: {}\n", credits.join("; "));
                for terms in terms(package)? {
                    let owners = owners.entry(terms).or_default();
                    owners.extend((!owners.contains(name)).then(|| name.clone()));
                }
            }
        }
        for (terms, owners) in owners {
            text += &format!("\n{}\nFor {}\n\n{terms}\n", "=".repeat(80), owners.join(", "));
        }
        Ok(text.into_bytes())
    }
}

fn terms(package: &Package) -> Result<Vec<String>> {
    let mut paths = Vec::from_iter(package.license_file.iter().map(|it| package.folder().join(it)));
    for entry in fs::read_dir(package.folder()).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        match entry.path() {
            _ if !PREFIXES.iter().any(|prefix| name.starts_with(prefix)) => {}
            folder if folder.is_dir() => paths.extend(files::all_in(&folder)?),
            file => paths.push(file),
        }
    }
    let text = |bytes: Vec<u8>| decode_text(&bytes).0.trim().replace("\r\n", "\n");
    paths.iter().map(|path| files::read(path).map(text)).collect()
}
