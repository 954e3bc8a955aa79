//! Access trees as a flat list.

use super::{Access, Kind};
use crate::storage::ComponentType;

/// One leaf of an access tree, with what its ancestors say about it.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub kind: Kind,
    pub ty: &'static ComponentType,
    /// Equal for uses of one type, or zero if that is unknown.
    pub key: u64,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The index of the part that it came from.
    pub part: usize,
    /// Tells the system's queries apart. Zero is the one that `#[each]` makes.
    pub query: usize,
    /// Every entity of the query matches it.
    pub is_certain: bool,
    pub is_elsewhere: bool,
}

/// Fills `out` with as many uses as fit, and returns how many there are.
pub(super) const fn flatten(parts: &[Access], out: &mut [Option<Use>]) -> usize {
    let mut flattener = Flattener { out, count: 0, queries: 0 };
    let mut part = 0;
    while part < parts.len() {
        flattener
            .add(&parts[part], Place { part, query: 0, is_certain: true, is_elsewhere: false });
        part += 1;
    }
    flattener.count
}

struct Flattener<'a> {
    out: &'a mut [Option<Use>],
    count: usize,
    queries: usize,
}

impl Flattener<'_> {
    const fn add(&mut self, access: &Access, place: Place) {
        match *access {
            Access::Leaf(kind, ty) => {
                if self.count < self.out.len() {
                    self.out[self.count] = Some(Use { kind, ty, key: ty.key, place });
                }
                self.count += 1;
            }
            Access::All(members) => {
                let mut index = 0;
                while index < members.len() {
                    self.add(&members[index], place);
                    index += 1;
                }
            }
            Access::Maybe(inner) => self.add(inner, Place { is_certain: false, ..place }),
            Access::Elsewhere(inner) => {
                self.add(inner, Place { is_certain: false, is_elsewhere: true, ..place })
            }
            Access::Query(inner) => {
                self.queries += 1;
                self.add(inner, Place { query: self.queries, ..place });
            }
        }
    }
}
