//! The folder that is served. It may hold the user's own files too, which are never touched.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use flipstage::Error;

use crate::terminal::tell;
use crate::{Result, files};

const PAGE: &str = "index.html";
const SCRIPT: &str = "game.js";
const MODULE: &str = "game_bg.wasm";

const TEMPLATE: &str = include_str!("../../page/game.html");
const FONT_NOTICE: &str = include_str!("../../NOTICE-FONTS");

/// The page and the script are ours to replace while they say this.
const MARK: &str = "Written by `cargo flipstage web`";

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

    /// `bindings` has what wasm-bindgen wrote.
    pub fn write(&self, title: &str, bindings: &Path) -> Result<()> {
        let mut version = DefaultHasher::new();
        // The script sorts before the module, so a write that is cut short leaves the mark.
        for path in files::all_in(bindings)? {
            let name = path.strip_prefix(bindings).unwrap_or(&path);
            let head = if name == Path::new(SCRIPT) { script_head() } else { String::new() };
            let bytes = [head.into_bytes(), files::read(&path)?].concat();
            version.write(&bytes);
            files::write(&self.folder.join(name), &bytes)?;
        }
        let path = self.folder.join(PAGE);
        if path.exists() && !self.is_marked(PAGE) {
            tell("note", &format!("`{}` is your own, so it stays as it is", path.display()));
            return Ok(());
        }
        // The version keeps a browser from pairing a new script with a module from its cache.
        let page = TEMPLATE.replace("{version}", &format!("{:x}", version.finish()));
        let title = title.replace('&', "&amp;").replace('<', "&lt;");
        files::write(&path, page.replace("{title}", &title).as_bytes())
    }

    fn is_marked(&self, file: &str) -> bool {
        let bytes = files::read(&self.folder.join(file));
        bytes.is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(MARK))
    }
}

/// The licences of the fonts that are built into a game ask that their notice goes with it.
fn script_head() -> String {
    format!("{MARK}.\n\n{FONT_NOTICE}").lines().map(|line| format!("// {line}\n")).collect()
}
