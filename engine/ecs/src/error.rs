//! The one error type of a world and of the game around it.

use std::fmt;

/// Why an operation or a run failed. The message names the entity, system or file, and the way out.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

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
    /// A file or a device could not be used.
    Io,
}

impl Error {
    /// An error with this message.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    /// An error of the kind [`Invalid`](ErrorKind::Invalid).
    #[cold]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// The same error, with `place` and a colon before its message.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind(), format!("{place}: {self}"))
    }

    #[cold]
    pub(crate) fn dead(entity: crate::Entity) -> Self {
        Self::new(ErrorKind::DeadEntity, format!("entity {entity} is not alive"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.1)
    }
}

/// The message alone, since this is what `unwrap` and a failing test print.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
