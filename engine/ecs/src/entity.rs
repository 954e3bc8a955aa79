//! Entity ids.

use std::fmt;
use std::io::Write as _;
use std::num::NonZeroU32;

use flipstage_state::{State, Visitor};

/// The id of an entity: an index and a generation, printed like `15v1`.
///
/// An index is reused under a higher generation, so the id of a dead entity never names another.
/// Component types and observers have ids of their own range, printed like `m3v1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(crate) index: u32,
    pub(crate) generation: NonZeroU32,
}

impl Entity {
    /// An id that is never alive, for a field that is filled in later.
    pub const PLACEHOLDER: Self = Self { index: Self::FIRST_META - 1, generation: NonZeroU32::MAX };

    pub(crate) const FIRST_META: u32 = 1 << 31;

    /// Whether this is the id of a component type or an observer, which queries never see.
    pub fn is_meta(self) -> bool {
        self.index >= Self::FIRST_META
    }

    /// The id as one number, the same on every platform.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number, if it could have.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }

    /// The game entity that prints as `text`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (index, generation) = text.split_once('v')?;
        let entity = Self { index: index.parse().ok()?, generation: generation.parse().ok()? };
        (entity.to_string() == text).then_some(entity)
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = if self.is_meta() { "m" } else { "" };
        write!(out, "{range}{}v{}", self.index % Self::FIRST_META, self.generation)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

const LONGEST_TEXT: usize = "m2147483647v4294967295".len();

impl State for Entity {
    fn visit(&self, visitor: &mut Visitor) {
        let mut buffer = [0; LONGEST_TEXT];
        let mut unused = &mut buffer[..];
        write!(unused, "{self}").expect("the longest id fits");
        let length = LONGEST_TEXT - unused.len();
        let text = str::from_utf8(&buffer[..length]).expect("an id is ASCII");
        // Meta ids shift whenever a type or an observer is added, which must not change the hash.
        if self.is_meta() { visitor.unhashed(text) } else { text.visit(visitor) }
    }

    #[inline]
    fn is_same_as(&self, other: &Self) -> bool {
        self == other
    }
}
