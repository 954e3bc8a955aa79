//! What a system's parameters read and write, and whether they may do so together.
//!
//! One check serves twice. At compile time it tells types apart by their derive-written keys, which
//! generic types lack and which might collide. At registration it runs again on real type ids, and
//! soundness rests on that run alone.

mod message;
mod rules;
mod uses;

use crate::storage::ComponentType;
use crate::{Error, ErrorKind};
use message::Message;
use uses::Use;

/// The access of a parameter, as a constant tree.
#[derive(Clone, Copy)]
pub enum Access {
    Leaf(Kind, &'static ComponentType),
    All(&'static [Access]),
    /// Its entities need not match this, so it proves nothing about them.
    Maybe(&'static Access),
    /// This is read from other entities than the query's own.
    Elsewhere(&'static Access),
    /// One query's data and filter. Those outside any form the query of the system's `#[each]`.
    Query(&'static Access),
}

#[derive(Clone, Copy)]
pub enum Kind {
    Read,
    Write,
    /// `Added` or `Changed`, which read the stamps that a write sets.
    Watch,
    With,
    Without,
    ReadResource,
    WriteResource,
}

impl Access {
    pub(crate) const NONE: Self = Self::All(&[]);

    /// Exists so that naming a parameter's access is a constant expression of a plain type.
    pub const fn is_declared(&self) -> bool {
        true
    }
}

/// The most uses that are checked at compile time. A system with more is left to registration.
const CHECKED_USES: usize = 96;

/// The first conflict among a system's parts, worked out at compile time.
pub struct Verdict(Option<(usize, Message)>);

impl Verdict {
    /// Checks the parts: the filters, columns and parameters of a system.
    pub const fn of(parts: &[Access]) -> Self {
        let mut buffer = [None; CHECKED_USES];
        let count = uses::flatten(parts, &mut buffer);
        Self(if count > CHECKED_USES {
            None
        } else {
            rules::first_conflict(buffer.split_at(count).0)
        })
    }

    /// Whether the part at `index` is the one to change.
    pub const fn blames(&self, index: usize) -> bool {
        matches!(self.0, Some((blamed, _)) if blamed == index)
    }

    /// What is wrong, and how to fix it.
    pub const fn message(&self) -> &str {
        match &self.0 {
            Some((_, message)) => message.as_str(),
            None => "",
        }
    }

    /// Fails the build, in a constant, if there is a conflict.
    pub(crate) const fn enforce(&self) {
        assert!(self.0.is_none(), "{}", self.message());
    }
}

/// Checks `parts` by the types' real ids.
pub(crate) fn check(parts: &[Access]) -> Result<(), Error> {
    // A query of the world is checked at each use, which should not allocate.
    let (mut few, mut many) = ([None; 16], Vec::new());
    let count = uses::flatten(parts, &mut few);
    let uses: &mut [Option<Use>] = few.get_mut(..count).unwrap_or_else(|| {
        many.resize(count, None);
        uses::flatten(parts, &mut many);
        &mut many
    });
    for index in 0..count {
        let id = |found: &Option<Use>| found.map(|found| found.ty.id);
        let first = uses.iter().take_while(|other| id(other) != id(&uses[index])).count();
        uses[index].iter_mut().for_each(|found| found.key = 1 + first as u64);
    }
    match rules::first_conflict(uses) {
        Some((_, message)) => Err(Error::new(ErrorKind::Conflict, message.as_str())),
        None => Ok(()),
    }
}
