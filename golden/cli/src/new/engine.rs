//! Where a game takes Flipstage from, and the lines of its manifest that say so.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use flipstage::Error;

use super::git::{self, Repository};
use super::manifest::package;
use crate::Result;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Every crate of ours that a game builds.
pub const LIBRARIES: [&str; 17] = [
    "flipstage",
    "flipstage-blocks",
    "flipstage-core",
    "flipstage-ecs",
    "flipstage-golden",
    "flipstage-language",
    "flipstage-light",
    "flipstage-macros",
    "flipstage-motion",
    "flipstage-net",
    "flipstage-physics",
    "flipstage-player",
    "flipstage-raster",
    "flipstage-sound",
    "flipstage-state",
    "flipstage-tiles",
    "flipstage-ui",
];

pub enum Engine {
    Git(Repository),
    Checkout(PathBuf),
    /// A folder in which the archives of `cargo package` were unpacked.
    Archives(PathBuf),
    /// The index, unless it is the default one.
    Registry(Option<String>),
}

impl Engine {
    /// Reads `--engine`. A relative path stays relative, but starts from the `game`.
    pub fn named(source: &OsStr, game: &Path) -> Result<Self> {
        let path = Path::new(source);
        if let Some(url) = source.to_str().filter(|text| git::is_url(text) && !path.exists()) {
            return Repository::parse(url).map(Self::Git);
        }
        let folder = path.canonicalize().map_err(|error| {
            Error::invalid(format!(
                "cannot find `{}` ({error}): give `--engine` a folder or a git URL",
                path.display()
            ))
        })?;
        let is_engine = package(&folder, "name").is_some_and(|name| name == "flipstage");
        let root = folder.parent().filter(|_| is_engine).unwrap_or(&folder);
        Ok(match Self::in_folder(root)? {
            Self::Checkout(root) if path.is_relative() => Self::Checkout(way(game, &root)),
            Self::Archives(root) if path.is_relative() => Self::Archives(way(game, &root)),
            engine => engine,
        })
    }

    pub fn in_folder(root: &Path) -> Result<Self> {
        let holds =
            |folder: &str, name| package(&root.join(folder), "name").as_deref() == Some(name);
        if holds("engine", "flipstage") && holds("golden", "flipstage-golden") {
            return Ok(Self::Checkout(root.to_owned()));
        }
        let missing = LIBRARIES.into_iter().filter(|name| !holds(&unpacked(name), name));
        let (missing, name) = (missing.map(unpacked).collect::<Vec<_>>(), root.display());
        match missing.len() {
            0 => Ok(Self::Archives(root.to_owned())),
            count if count < LIBRARIES.len() => Err(Error::invalid(format!(
                "`{name}` lacks {}: unpack every archive there",
                missing.join(", ")
            ))),
            _ => Err(Error::invalid(format!(
                "`{name}` does not hold Flipstage: give `--engine` a checkout, a folder with the \
                 unpacked archives of version {VERSION}, or a git URL"
            ))),
        }
    }

    /// The tables of the manifest.
    pub fn dependencies(&self) -> Result<String> {
        let (engine, harness) = (self.source("engine")?, self.source("golden")?);
        let mut tables = format!(
            "[dependencies]\nflipstage = {engine}\n\n[dev-dependencies]\nflipstage-golden = {harness}\n"
        );
        // An archive names the others by version alone.
        if let Self::Archives(root) = self {
            tables += "\n[patch.crates-io]\n";
            for name in LIBRARIES {
                tables += &format!("{name} = {}\n", by_path(&root.join(unpacked(name)))?);
            }
        }
        Ok(tables)
    }

    /// What to know before the game is shared.
    pub fn caveat(&self) -> Option<&'static str> {
        match self {
            Self::Git(repository) if repository.has_password() => Some(
                "the engine's URL has a password: take it out of Cargo.toml before you commit that",
            ),
            Self::Git(repository) if git::folder(&repository.url).is_none() => None,
            Self::Registry(_) => None,
            _ => Some(
                "the engine is on this disk. The game's CI workflow fails unless it finds it at the \
                 same path, or you give Cargo.toml a git URL that CI can reach",
            ),
        }
    }

    /// Of the crate that a checkout has in this folder.
    fn source(&self, folder: &str) -> Result<String> {
        Ok(match self {
            Self::Git(Repository { url, reference: None }) => inline(&[("git", url)]),
            Self::Git(Repository { url, reference: Some((key, name)) }) => {
                inline(&[("git", url), (key, name)])
            }
            Self::Checkout(root) => by_path(&root.join(folder))?,
            Self::Archives(_) | Self::Registry(None) => format!("\"{VERSION}\""),
            Self::Registry(Some(index)) => {
                inline(&[("version", VERSION), ("registry-index", index)])
            }
        })
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Git(repository) => write!(out, "Flipstage from `{}`", repository.url),
            Self::Checkout(root) | Self::Archives(root) => {
                write!(out, "Flipstage from `{}`", root.display())
            }
            Self::Registry(_) => write!(out, "Flipstage {VERSION}"),
        }
    }
}

fn unpacked(name: &str) -> String {
    format!("{name}-{VERSION}")
}

fn by_path(folder: &Path) -> Result<String> {
    let text = folder.to_str().ok_or_else(|| {
        Error::invalid(format!("`{}` is not UTF-8, which Cargo needs: rename it", folder.display()))
    })?;
    // Forward slashes work everywhere, but not after the prefix that `canonicalize` adds on Windows.
    let plain = text.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
    Ok(inline(&[("path", if cfg!(windows) { &plain } else { text })]))
}

fn inline(pairs: &[(&str, &str)]) -> String {
    let pairs = pairs.iter().map(|(key, text)| format!("{key} = {}", toml::Value::from(*text)));
    format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
}

/// The relative path between two canonical folders, unless they are on different drives.
fn way(from: &Path, to: &Path) -> PathBuf {
    let up = from.ancestors().enumerate();
    let mut ways = up.filter_map(|(steps, shared)| Some((steps, to.strip_prefix(shared).ok()?)));
    ways.next().map_or(to.to_owned(), |(steps, down)| Path::new(&"../".repeat(steps)).join(down))
}
