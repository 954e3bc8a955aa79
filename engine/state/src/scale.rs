//! How much memory a value takes, by its description.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Deref;
use std::sync::Arc;

use crate::visitor::{Sink, State, Token, Visitor};

/// Shared parts within each other are followed this far, which keeps a long chain off the stack.
const DEEPEST: u32 = 32;

/// Estimates the memory of a series of values, such as snapshots. A shared part, which lies behind
/// an `Arc`, counts only for the first of the values in a row that have it.
///
/// ```
/// # mod flipstage { pub use flipstage_state as state; }
/// use std::sync::Arc;
///
/// let (mut scale, level) = (flipstage::state::Scale::new(), Arc::new(vec![0_u8; 1_000_000]));
/// assert!(scale.weigh(&level) >= 1_000_000);
/// assert!(scale.weigh(&(level.clone(), vec![0_u32; 100])) < 1_000);
/// ```
#[derive(Debug, Default)]
pub struct Scale {
    bytes: usize,
    depth: u32,
    /// The addresses of the shared parts of this value, and of the one before.
    seen: HashSet<usize>,
    earlier: HashSet<usize>,
}

impl Scale {
    /// One that has weighed nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// About how many bytes it takes to keep this value beside the one that was weighed last.
    pub fn weigh(&mut self, value: &(impl State + ?Sized)) -> usize {
        let earlier = std::mem::take(&mut self.seen);
        let mut visitor = Visitor { sink: Sink::Scale(Self { earlier, ..Self::default() }) };
        value.visit(&mut visitor);
        *self = std::mem::take(visitor.scale().expect("a visitor keeps its sink"));
        self.bytes
    }

    /// A number may lie in a container that only describes its items, so each counts for something.
    pub(crate) fn push(&mut self, token: Token<'_>) {
        self.bytes += match token {
            Token::Text(text) => text.len(),
            Token::Bool(_) | Token::Integer { .. } | Token::F32(_) | Token::F64(_) => 4,
            _ => 0,
        };
    }
}

/// For a value that holds memory which its description does not show.
impl Visitor {
    /// Whether the description goes to a [`Scale`], and so may be left out for calls of
    /// [`weigh`](Self::weigh) and [`weigh_shared`](Self::weigh_shared).
    pub fn is_weighing(&self) -> bool {
        matches!(self.sink, Sink::Scale(_))
    }

    /// Tells a [`Scale`] of memory that each clone of the value has. Nothing else takes notice.
    pub fn weigh(&mut self, bytes: usize) {
        if let Some(scale) = self.scale() {
            scale.bytes += bytes;
        }
    }

    /// Tells a [`Scale`] of a part that clones share. If that is new, `inside` weighs what it holds.
    pub fn weigh_shared<T: ?Sized>(&mut self, part: &Arc<T>, inside: impl FnOnce(&mut Self)) {
        let (Some(scale), address) = (self.scale(), Arc::as_ptr(part).addr()) else { return };
        if scale.seen.insert(address) && !scale.earlier.contains(&address) && scale.depth < DEEPEST
        {
            scale.bytes += size_of_val(&**part);
            scale.depth += 1;
            inside(self);
            self.scale().into_iter().for_each(|scale| scale.depth -= 1);
        }
    }

    fn scale(&mut self) -> Option<&mut Scale> {
        if let Sink::Scale(scale) = &mut self.sink { Some(scale) } else { None }
    }
}

/// A `#[state(skip)]` field. Its `weigh` is the first that fits its type, of this one and those that
/// it derefs to.
pub struct Skipped<'a, T>(Container<'a, T>);

pub struct Container<'a, T>(&'a T);

pub struct Opaque;

impl<'a, T> Skipped<'a, T> {
    /// Wraps the field.
    pub fn new(field: &'a T) -> Self {
        Self(Container(field))
    }
}

impl<T: State> Skipped<'_, T> {
    /// By its description.
    pub fn weigh(&self, visitor: &mut Visitor) {
        if visitor.is_weighing() {
            self.0.0.visit(visitor);
        }
    }
}

impl<'a, T> Deref for Skipped<'a, T> {
    type Target = Container<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

macro_rules! containers {
    ($([$($generics:tt)*] $type:ty: $item:ty),+) => {$(
        impl<$($generics)*> Container<'_, $type> {
            pub fn weigh(&self, visitor: &mut Visitor) {
                visitor.weigh(self.0.len() * size_of::<$item>());
            }
        }
    )+};
}
containers!(
    [T] Vec<T>: T, [T] Box<[T]>: T, [T] VecDeque<T>: T, [T] BTreeSet<T>: T, [T, S] HashSet<T, S>: T,
    [K, V] BTreeMap<K, V>: (K, V), [K, V, S] HashMap<K, V, S>: (K, V)
);

impl<T> Deref for Container<'_, T> {
    type Target = Opaque;

    fn deref(&self) -> &Opaque {
        &Opaque
    }
}

impl Opaque {
    pub fn weigh(&self, _: &mut Visitor) {}
}
