//! The one error type of the engine.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why an operation or a run failed. The message names the entity, system or file, and the way out.
///
/// Code that reacts to one asks for its [`kind`](Self::kind), [`file`](Self::file) and
/// [`entity`](Self::entity), since the wording may change.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    io_kind: Option<io::ErrorKind>,
    file: Option<PathBuf>,
    entity: Option<u64>,
}

/// The sort of an [`Error`], for code that reacts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The entity was despawned, or never existed.
    DeadEntity,
    /// A system asked for a resource that the world lacks.
    MissingResource,
    /// A query did not match the entities that were asked of it.
    NoMatch,
    /// A system's parameters could reach the same value, and one of them writes it.
    Conflict,
    /// Systems are ordered in a circle, or an entity would be its own ancestor.
    Cycle,
    /// Observers, commands or schedules set each other off without end.
    Runaway,
    /// A system returned an error of its own.
    System,
    /// A value, a file's content or a request makes no sense.
    Invalid,
    /// A file or a device could not be used. [`Error::io_kind`] may tell why.
    Io,
    /// A picture, a structure or the like is larger than the engine or a format allows.
    Limit,
    /// A file may be sound, but has a format or a version that is not read here.
    Unsupported,
}

impl Error {
    /// An error with this message.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, io_kind: None, file: None, entity: None }))
    }

    /// An error of the kind [`Invalid`](ErrorKind::Invalid).
    #[cold]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// An error of the kind [`Limit`](ErrorKind::Limit).
    #[cold]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Why a file could not be used, where that is known: `NotFound` if it is missing.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// The file at fault, where that is known. If one file names another, it is the other.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The `Entity` at fault, where that is known.
    pub fn entity<Entity: Culprit>(&self) -> Option<Entity> {
        self.0.entity.and_then(Entity::of_number)
    }

    /// The same error, with `place` and a colon before its message.
    #[must_use]
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.message = format!("{place}: {self}");
        self
    }

    /// The same error [`in_file`](Self::in_file), with "cannot", the verb and the file before its
    /// message.
    #[must_use]
    pub fn cannot(self, verb: &str, file: impl AsRef<Path>) -> Self {
        self.within(format_args!("cannot {verb} `{}`", file.as_ref().display())).in_file(file)
    }

    /// The same error, with this as its [`file`](Self::file) unless it has one.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert(file.as_ref().into());
        self
    }

    /// The same error, with this as its [`entity`](Self::entity) unless it has one.
    #[must_use]
    pub fn about(mut self, entity: impl Culprit) -> Self {
        self.0.entity.get_or_insert(entity.number());
        self
    }

    /// The same error, as one of another kind.
    #[must_use]
    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, cause.to_string());
        error.0.io_kind = Some(cause.kind());
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.message)
    }
}

/// The message alone, since this is what `unwrap` and a failing test print.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

/// An `Entity`, which is defined on a higher floor, or the number that the rasterizer knows it by.
pub trait Culprit: Sized {
    /// The id as one number.
    fn number(self) -> u64;

    /// The id that has this number.
    fn of_number(number: u64) -> Option<Self>;
}

impl Culprit for u64 {
    fn number(self) -> u64 {
        self
    }

    fn of_number(number: u64) -> Option<Self> {
        Some(number)
    }
}
