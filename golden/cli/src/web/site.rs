//! The folder that is served. It may hold the user's own files too, which are never touched.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path};

use flipstage::Error;
use flipstage::state::hash;
use quick_xml::escape::escape;

use crate::ship::{Files, LICENCES};
use crate::terminal::tell;
use crate::{Result, files};

const PAGE: &str = "index.html";
/// The game's page, if the user's own files have the first.
const SECOND_PAGE: &str = "play.html";
const SCRIPT: &str = "game.js";
const MODULE: &str = "game_bg.wasm";

const TEMPLATE: &str = include_str!("../../page/game.html");
const FETCH: &str = include_str!("../../page/assets.js");
const FONT_NOTICE: &str = include_str!("../../NOTICE-FONTS");

/// The page and the script are ours to replace while they say this.
const MARK: &str = "Written by `cargo flipstage web`";

/// Lists the pages and assets that were copied into the site, which cannot bear the mark.
const COPIES: &str = ".flipstage-copies.json";

type Copies = BTreeMap<String, u64>;

pub struct Site<'a> {
    folder: &'a Path,
}

impl<'a> Site<'a> {
    /// Fails if the game's files would replace somebody else's.
    pub fn at(folder: &'a Path) -> Result<Self> {
        let (site, name) = (Self { folder }, folder.display());
        if folder.is_file() {
            return Err(Error::invalid(format!("`{name}` is a file: give `--out` a folder")));
        }
        let taken = [SCRIPT, MODULE].into_iter().find(|file| folder.join(file).exists());
        match taken {
            Some(file) if !site.is_marked(SCRIPT) => Err(Error::invalid(format!(
                "`{name}` has a `{file}` that this command did not write: \
                 move that away, or give `--out` another folder"
            ))),
            _ => Ok(site),
        }
    }

    pub fn write(&self, all: &Files) -> Result<()> {
        let list = self.folder.join(COPIES);
        let known = files::read(&list).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let known = known.unwrap_or_default();
        let copies = self.claim(all, &known)?;
        self.sweep(all, &known)?;
        // The script sorts before the module, so a write that is cut short leaves the mark.
        for (name, bytes) in all {
            let path = self.folder.join(name);
            if has_mark(bytes) && path.exists() && !self.is_marked(name) {
                tell("note", &format!("`{}` is your own, so it stays as it is", path.display()));
            } else {
                files::write(&path, bytes)?;
            }
        }
        if copies != known {
            files::write(&list, serde_json::json!(copies).to_string().as_bytes())?;
        }
        Ok(())
    }

    /// The digest of each copy that is the site's once `all` is written. It fails if one would replace a
    /// file that is not as a build left it.
    fn claim(&self, all: &Files, known: &Copies) -> Result<Copies> {
        let mut copies = Copies::new();
        for (name, bytes) in all.iter().filter(|(name, it)| *name != MODULE && !has_mark(it)) {
            let path = self.folder.join(name);
            match files::read(&path) {
                // It may be the very file that is copied.
                Ok(old) if old == *bytes && !known.contains_key(name) => continue,
                Ok(old)
                    if old != *bytes && !has_mark(&old) && known.get(name) != Some(&hash(&old)) =>
                {
                    return Err(Error::invalid(format!(
                        "the site would replace `{}`, which this command did not write: \
                         move that away, or give `--out` another folder",
                        path.display()
                    )));
                }
                _ => copies.insert(name.clone(), hash(bytes)),
            };
        }
        Ok(copies)
    }

    /// Removes the copies that the game no longer has, unless they were edited.
    fn sweep(&self, all: &Files, known: &Copies) -> Result<()> {
        let is_below =
            |name| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        let is_gone = |name: &str| all.get(name).is_none_or(|it| has_mark(it));
        for (name, digest) in known.iter().filter(|it| is_gone(it.0) && is_below(it.0)) {
            let path = self.folder.join(name);
            if files::read(&path).is_ok_and(|it| hash(&it) == *digest) {
                files::remove(&path)?;
            }
        }
        Ok(())
    }

    fn is_marked(&self, file: &str) -> bool {
        let bytes = files::read(&self.folder.join(file));
        bytes.is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(MARK))
    }
}

fn has_mark(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(200)]).contains(MARK)
}

/// `bindings` has what wasm-bindgen wrote, and `own` the user's files for the site.
pub fn assemble(
    title: &str,
    bindings: &Path,
    assets: Files,
    own: Files,
    licences: Vec<u8>,
) -> Result<Files> {
    let mut all = Files::new();
    for path in files::all_in(bindings)? {
        let name =
            path.strip_prefix(bindings).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        all.insert(name, files::read(&path)?);
    }
    // The version keeps a browser from pairing a new script with other files from its cache.
    let mut version = DefaultHasher::new();
    (&all, &assets).hash(&mut version);
    let version = format!("{:x}", version.finish());
    all.entry(SCRIPT.into()).or_default().splice(..0, script_head(&assets, &version).into_bytes());
    let size = all.get(MODULE).map_or(0, Vec::len).to_string();
    let page = TEMPLATE.replace("{version}", &version).replace("{size}", &size);
    let page = page.replace("{title}", &escape(title));
    all.insert(if own.contains_key(PAGE) { SECOND_PAGE } else { PAGE }.into(), page.into());
    for (name, bytes) in assets.into_iter().chain(own) {
        if all.insert(name.clone(), bytes).is_some() {
            return Err(Error::invalid(format!(
                "the site would have two files `{name}`: rename yours"
            )));
        }
    }
    let list = all.entry(LICENCES.into()).or_default();
    list.splice(..0, format!("{MARK}.\n\n").into_bytes());
    list.extend(licences);
    Ok(all)
}

/// The licences of the fonts that are built into a game ask that their notice goes with it. The
/// game's `load` cannot wait, so the script fetches its files first.
fn script_head(assets: &Files, version: &str) -> String {
    let notice = format!("{MARK}.\n\n{FONT_NOTICE}");
    let names = serde_json::json!(Vec::from_iter(assets.keys())).to_string();
    let fetch = FETCH.replace("{version}", version).replace("NAMES", &names);
    notice
        .lines()
        .map(|line| format!("// {line}\n"))
        .chain((!assets.is_empty()).then_some(fetch))
        .collect()
}
