//! A file's bytes, and the way from it to the files that it names.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::ErrorKind::{FileTooLarge, NotFound};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs, io};

use super::watch::{self, Trail};
use super::{Asset, shipped};
use crate::Error;
use crate::files::decode_text;

/// The most bytes that are read from one file on disk.
const LARGEST: u64 = 1 << 30;

/// The files of one `asset!`.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    /// By their paths from the folder. The first is the asset's own.
    pub files: &'static [(&'static str, &'static [u8])],
    /// Where they were. It is empty in a release build, which should not tell.
    pub folder: &'static str,
}

/// A file that an [`Asset`] is read from, whether it is built in or on disk.
#[derive(Clone)]
pub struct AssetFile {
    name: Arc<str>,
    bytes: Arc<Cow<'static, [u8]>>,
    origin: Origin,
    /// It, and the files that were looked for through it.
    trail: Trail,
}

#[derive(Clone)]
enum Origin {
    Lone,
    Embedded(Bundle),
    Disk(PathBuf),
}

impl AssetFile {
    /// Its path, for messages. A built-in file and the same file on disk have different names.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its content as text: UTF-8, or UTF-16 with a byte order mark. The mark is dropped.
    ///
    /// # Errors
    /// If it is neither.
    pub fn text(&self) -> Result<String, Error> {
        self.check_fetched()?;
        let (text, damaged) = decode_text(self.bytes());
        let Some(encoding) = damaged else { return Ok(text.into()) };
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = before.split('\n').count();
        Err(self.error(format_args!("line {line} is not {encoding} text: save it as UTF-8")))
    }

    /// Opens a file by its path from this one's folder. Either kind of slash will do. If a full
    /// path leads nowhere, as one from another machine does, it opens the file of that name here.
    ///
    /// # Errors
    /// If there is no such file. The message names both.
    pub fn beside(&self, relative: &str) -> Result<Self, Error> {
        let relative = relative.replace('\\', "/");
        let opened = self.neighbour(&relative).or_else(|cause| match relative.rsplit_once('/') {
            Some((_, name)) if is_full(&relative) => self.neighbour(name).or(Err(cause)),
            _ => Err(cause),
        });
        opened.map_err(|cause| {
            let name = self.name_of(&relative);
            let error = Error::from(cause).in_file(&name);
            let error = error.within(format_args!("it names `{name}`, which cannot be read"));
            error.cannot("load", &*self.name)
        })
    }

    /// As [`beside`](Self::beside), but any path that leads nowhere falls back to the file of that
    /// name here. Packers write the folder that they saved to, and their files move together.
    ///
    /// # Errors
    /// If there is neither.
    pub fn beside_or_here(&self, relative: &str) -> Result<Self, Error> {
        let name = relative.rsplit(['/', '\\']).next().unwrap_or_default();
        self.beside(relative).or_else(|missing| self.beside(name).or(Err(missing)))
    }

    /// Reads an asset from it, which is then also reloaded on its own.
    ///
    /// # Errors
    /// Those of [`Asset::read`].
    pub fn decode<T: Asset>(&self) -> Result<T, Error> {
        self.check_fetched()?;
        Ok(watch::adopt(T::read(self)?, &self.name, &self.trail))
    }

    /// An error that names this file, and then the cause.
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::invalid(cause.to_string()).cannot("load", &*self.name)
    }

    /// An error that says what this file is, and which feature of `flipstage` reads that.
    pub fn needs_feature(&self, what: &str, feature: &str) -> Error {
        let advice = format!("run `cargo add flipstage --features {feature}`");
        let cause = format_args!("it is {what}, which needs the feature `{feature}`: {advice}");
        self.error(cause).of_kind(crate::ErrorKind::Unsupported)
    }

    /// The files with this extension in the nearest folder that has any: its own, or one above that
    /// within its repository. `asset!` follows the same rule.
    pub fn nearest(&self, extension: &str) -> Result<Vec<Self>, Error> {
        let is_wanted = |name: &str| name.rsplit_once('.').is_some_and(|it| it.1 == extension);
        let own = self.source().and_then(|path| shipped::resolve(path.parent()?));
        let mut found: Vec<String> = Vec::new();
        for (height, folder) in own.iter().flat_map(|own| own.ancestors()).enumerate() {
            // A folder's date changes when it gains a file.
            self.trail.note(folder);
            let names = shipped::names_in(folder).into_iter();
            let names = names.filter(|name| is_wanted(name) && !name.starts_with('.'));
            found.extend(names.map(|name| "../".repeat(height) + &name));
            if !found.is_empty() || folder.join(".git").exists() {
                break;
            }
        }
        if let Origin::Embedded(bundle) = self.origin {
            let built_in = bundle.files.iter().filter(|(path, _)| is_wanted(path));
            return Ok(built_in
                .map(|file| Self::of_bundle(bundle, *file, self.trail.branch()))
                .collect());
        }
        found.sort();
        found.iter().map(|relative| self.beside(relative)).collect()
    }

    pub(super) fn lone(name: &str, bytes: &[u8]) -> Self {
        let bytes = Arc::new(bytes.to_vec().into());
        Self { name: name.into(), bytes, origin: Origin::Lone, trail: Trail::default() }
    }

    pub(super) fn embedded(bundle: Bundle) -> Self {
        Self::of_bundle(bundle, bundle.files[0], Trail::default())
    }

    /// Opens a file on disk. It and those opened through it are noted in `trail`.
    pub(super) fn open(path: &Path, trail: Trail) -> Result<Self, Error> {
        Self::read(&path.to_string_lossy(), shipped::locate(path), trail)
            .map_err(|error| Error::from(error).cannot("load", path))
    }

    fn neighbour(&self, relative: &str) -> io::Result<Self> {
        let (name, trail) = (self.name_of(relative), self.trail.branch());
        let path = self.source().map(|own| own.parent().unwrap_or(&own).join(relative));
        match (&self.origin, path) {
            (Origin::Disk(_), Some(path)) => Self::read(&name, path, trail),
            (Origin::Embedded(bundle), path) => {
                let Some(file) = bundle.files.iter().find(|(path, _)| tidy(path) == name) else {
                    path.inspect(|path| trail.note(path));
                    return Err(io::Error::new(NotFound, "`asset!` did not build it in"));
                };
                Ok(Self::of_bundle(*bundle, *file, trail))
            }
            _ => Err(io::Error::new(NotFound, "only the bytes of one file were given")),
        }
    }

    fn of_bundle(bundle: Bundle, (path, bytes): (&str, &'static [u8]), trail: Trail) -> Self {
        let (bytes, origin) = (Arc::new(bytes.into()), Origin::Embedded(bundle));
        let file = Self { name: tidy(path).into(), bytes, origin, trail };
        file.source().inspect(|path| file.trail.note(path));
        file
    }

    fn read(name: &str, path: PathBuf, trail: Trail) -> io::Result<Self> {
        trail.note(&path);
        let fetched = shipped::fetched(&tidy(&path.to_string_lossy()));
        let bytes = Arc::new(fetched.unwrap_or_else(|| read_file(&path))?.into());
        Ok(Self { name: name.into(), bytes, origin: Origin::Disk(path), trail })
    }

    /// Where it is on disk, or was when it was built in.
    fn source(&self) -> Option<PathBuf> {
        match &self.origin {
            Origin::Lone | Origin::Embedded(Bundle { folder: "", .. }) => None,
            Origin::Embedded(Bundle { folder, .. }) => Some(Path::new(folder).join(&*self.name)),
            Origin::Disk(path) => Some(path.clone()),
        }
    }

    fn name_of(&self, relative: &str) -> String {
        let slash = self.name.rfind(['/', '\\']).filter(|_| !is_full(relative));
        tidy(&format!("{}{relative}", slash.map_or("", |slash| &self.name[..=slash])))
    }
}

impl fmt::Debug for AssetFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "AssetFile({:?}, {} bytes)", self.name, self.bytes.len())
    }
}

static SOUGHT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The files that any thread has looked for as assets.
pub fn sought_files() -> BTreeSet<PathBuf> {
    SOUGHT.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    SOUGHT.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    let about = fs::metadata(path).map_err(|error| in_other_case(path).unwrap_or(error))?;
    if !about.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if about.len() > LARGEST {
        let message = format!("it has {} bytes, but the most is {LARGEST}", about.len());
        return Err(io::Error::new(FileTooLarge, message));
    }
    fs::read(path)
}

/// On any system. The path has forward slashes.
fn is_full(path: &str) -> bool {
    path.starts_with('/') || path.contains(":/")
}

/// Points out a file that Windows and macOS would have taken for one that is missing.
fn in_other_case(path: &Path) -> Option<io::Error> {
    let wanted = path.file_name()?;
    let mut names = fs::read_dir(path.with_file_name(".")).ok()?.flatten().map(|it| it.file_name());
    let other = names.find(|name| name != wanted && name.eq_ignore_ascii_case(wanted))?;
    let message = format!("there is no such file, but there is `{}`", other.display());
    Some(io::Error::new(NotFound, message))
}

/// The path with forward slashes, and with no step that leads nowhere or is taken back.
fn tidy(path: &str) -> String {
    let mut steps: Vec<&str> = Vec::new();
    for (index, step) in path.split(['/', '\\']).enumerate() {
        match step {
            "." => {}
            "" if index > 0 => {}
            ".." if steps.last().is_some_and(|last| !matches!(*last, ".." | "")) => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
