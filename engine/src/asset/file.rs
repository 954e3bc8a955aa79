//! A file's bytes, and the way from it to the files that it names.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::watch::{self, Trail};
use super::{Asset, AssetError};
use crate::ErrorKind;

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

impl Bundle {
    /// Where a file was when it was built in.
    pub fn source(self, index: usize) -> Option<PathBuf> {
        (!self.folder.is_empty()).then(|| Path::new(self.folder).join(self.files[index].0))
    }
}

/// A file that an [`Asset`] is read from, whether it is built in or on disk.
#[derive(Clone)]
pub struct AssetFile {
    name: Arc<str>,
    bytes: Arc<Cow<'static, [u8]>>,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Lone,
    Embedded(Bundle, usize),
    Disk(PathBuf, Trail),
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
    pub fn text(&self) -> Result<String, AssetError> {
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let text: Result<String, _> =
                char::decode_utf16(pairs.iter().copied().map(unit)).collect();
            let text = text.ok().filter(|_| odd.is_empty());
            text.ok_or_else(|| self.error("it starts as UTF-16 text, but does not go on as such"))
        };
        match self.bytes() {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
                str::from_utf8(rest).map(str::to_owned).map_err(|error| {
                    let line = rest[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                    self.error(format_args!("line {line} is not UTF-8 text: save it as UTF-8"))
                })
            }
        }
    }

    /// Opens a file by its path from this one's folder. Either kind of slash will do.
    ///
    /// # Errors
    /// If there is no such file. The message names both.
    pub fn beside(&self, relative: &str) -> Result<Self, AssetError> {
        let relative = relative.replace('\\', "/");
        let name =
            tidy(&if relative.starts_with('/') { relative.clone() } else { self.up(&relative) });
        let opened: Result<Self, String> = match &self.origin {
            Origin::Lone => Err("only the bytes of one file were given".to_owned()),
            Origin::Embedded(bundle, _) => {
                (bundle.files.iter().position(|(path, _)| tidy(path) == name))
                    .map(|index| Self::embedded(*bundle, index))
                    .ok_or_else(|| "`asset!` did not build it in".to_owned())
            }
            Origin::Disk(path, trail) => {
                let path = path.parent().unwrap_or(path).join(relative);
                Self::read(&name, path, trail).map_err(|error| error.to_string())
            }
        };
        opened.map_err(|cause| {
            let cause = format_args!("it names `{name}`, which cannot be read: {cause}");
            AssetError::new(ErrorKind::Io, &self.name, cause)
        })
    }

    /// Reads an asset from it, which is then also reloaded on its own.
    ///
    /// # Errors
    /// Those of [`Asset::read`].
    pub fn decode<T: Asset>(&self) -> Result<T, AssetError> {
        let asset = T::read(self)?;
        let source: Option<PathBuf> = match &self.origin {
            Origin::Lone => None,
            Origin::Embedded(bundle, index) => bundle.source(*index),
            Origin::Disk(path, _) => Some(path.clone()),
        };
        watch::adopt(&asset, &mut source.into_iter());
        Ok(asset)
    }

    /// An error that names this file, and then the cause.
    pub fn error(&self, cause: impl fmt::Display) -> AssetError {
        AssetError::new(ErrorKind::Invalid, &self.name, cause)
    }

    pub(super) fn lone(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes.to_vec().into()), origin: Origin::Lone }
    }

    pub(super) fn embedded(bundle: Bundle, index: usize) -> Self {
        let (path, bytes) = bundle.files[index];
        let origin = Origin::Embedded(bundle, index);
        Self { name: tidy(path).into(), bytes: Arc::new(bytes.into()), origin }
    }

    /// Opens a file on disk. It and those opened through it are noted in `trail`.
    pub(super) fn open(path: &Path, trail: &Trail) -> Result<Self, AssetError> {
        let name = path.to_string_lossy();
        Self::read(&name, path.to_owned(), trail)
            .map_err(|error| AssetError::new(ErrorKind::Io, &name, error))
    }

    fn read(name: &str, path: PathBuf, trail: &Trail) -> io::Result<Self> {
        trail.note(&path);
        let about = fs::metadata(&path)?;
        if !about.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if about.len() > LARGEST {
            let message = format!("it has {} bytes, but the most is {LARGEST}", about.len());
            return Err(io::Error::other(message));
        }
        let bytes = Arc::new(fs::read(&path)?.into());
        Ok(Self { name: name.into(), bytes, origin: Origin::Disk(path, trail.clone()) })
    }

    fn up(&self, relative: &str) -> String {
        let folder = self.name.rfind(['/', '\\']).map_or("", |slash| &self.name[..=slash]);
        format!("{folder}{relative}")
    }
}

impl fmt::Debug for AssetFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "AssetFile({:?}, {} bytes)", self.name, self.bytes.len())
    }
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
