//! What a game's manifest says under `[package.metadata.flipstage]`.

use std::fs;
use std::path::{Component, Path, PathBuf};

use flipstage::Error;
use serde::Deserialize;

use super::{Files, Program};
use crate::{Result, files};

/// Links that lead back into their folder end here.
const DEEPEST: usize = 32;

/// Its paths count from the manifest's folder.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    /// As a player reads it.
    pub name: String,
    pub identifier: Option<String>,
    pub icon: Option<PathBuf>,
    assets: Vec<PathBuf>,
    page: Option<PathBuf>,
    #[serde(skip)]
    pub folder: PathBuf,
}

impl About {
    pub fn of(program: &Program<'_>) -> Result<Self> {
        let package = program.package;
        let given = package.metadata.get("flipstage").map(Self::deserialize).transpose();
        let given = given.map_err(|error| {
            let manifest = package.manifest_path.display();
            Error::invalid(format!("`[package.metadata.flipstage]` in `{manifest}`: {error}"))
        })?;
        let about = given.unwrap_or_default();
        let name = if about.name.trim().is_empty() { &program.name } else { about.name.trim() };
        Ok(Self {
            name: name.replace(char::is_control, " "),
            folder: package.folder().into(),
            ..about
        })
    }

    /// The files that the game loads as it runs, by the paths that it gives `load`.
    pub fn assets(&self) -> Result<Files> {
        let mut found = Files::new();
        for path in &self.assets {
            let steps = path.components().filter(|step| *step != Component::CurDir);
            let plain = |step: Component<'_>| match step {
                Component::Normal(name) => name.to_str().map(String::from),
                _ => None,
            };
            let name = steps.map(plain).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty());
            let name = name.ok_or_else(|| {
                let rule =
                    "`assets` in Cargo.toml can name only files and folders below the manifest's";
                Error::invalid(format!("{rule}, but has `{}`", path.display()))
            })?;
            gather(&self.folder.join(path), &name.join("/"), &mut found)?;
        }
        Ok(found)
    }

    /// The user's own files for the web site.
    pub fn page(&self) -> Result<Files> {
        let mut found = Files::new();
        let Some(page) = self.page.as_ref().map(|it| self.folder.join(it)) else {
            return Ok(found);
        };
        if self.folder.canonicalize()?.ancestors().any(|it| files::is_same(it, &page)) {
            return Err(Error::invalid(
                "`page` in Cargo.toml holds the game's source, which would be published with it: \
                 move your pages to a folder of their own",
            ));
        }
        gather(&page, "", &mut found)?;
        Ok(found)
    }
}

/// Follows links, and leaves out what is hidden, such as `.git` and `.env`.
fn gather(path: &Path, name: &str, found: &mut Files) -> Result<()> {
    if !path.is_dir() && !name.is_empty() {
        let bytes = files::read(path)?;
        if bytes.starts_with(b"version https://git-lfs") {
            let cause = "it is a Git LFS pointer, not the file: run `git lfs pull`";
            return Err(Error::invalid(cause).cannot("ship", path));
        }
        found.insert(name.into(), bytes);
        return Ok(());
    }
    let unreadable = |error| Error::from(error).cannot("read the folder", path);
    if name.matches('/').count() > DEEPEST {
        return Err(Error::invalid(format!(
            "`{name}` is over {DEEPEST} folders deep: does a link lead back?"
        )));
    }
    for entry in fs::read_dir(path).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let own = path.file_name().and_then(|it| it.to_str());
        let own =
            own.ok_or_else(|| Error::invalid("its name is not Unicode").cannot("ship", &path))?;
        if !own.starts_with('.') {
            gather(&path, format!("{name}/{own}").trim_start_matches('/'), found)?;
        }
    }
    Ok(())
}
