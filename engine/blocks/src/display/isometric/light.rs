//! Shadows.
//!
//! The sun stands towards (-1, 1, 1). From there every cell is a hexagon of six triangles, and the
//! triangles of all cells coincide. So sunlight comes in beams, and a beam lights the first block in it.

use std::collections::HashMap;

use glam::Vec3;

use crate::{IVec3, ivec3};

/// A cell's beams are numbered below this. Two of the numbers are never used.
pub(super) const BEAMS: usize = 8;
const USED: [usize; 6] = [0, 1, 2, 5, 6, 7];

/// Its maps are only looked into, so their order does not matter.
#[derive(Default)]
pub(super) struct Shadows {
    /// For each beam, how near to the sun its first block is.
    beams: HashMap<IVec3, i32>,
    /// For each x and z, the y of the highest block.
    roofs: HashMap<(i32, i32), i32>,
}

impl Shadows {
    pub fn cast(&mut self, position: IVec3) {
        for beam in USED {
            let first = self.beams.entry(key(position, beam)).or_insert(i32::MIN);
            *first = sunwards(position).max(*first);
        }
        let roof = self.roofs.entry((position.x, position.z)).or_insert(i32::MIN);
        *roof = position.y.max(*roof);
    }

    /// Whether there is a block in a cell or above it.
    pub fn is_covered(&self, position: IVec3) -> bool {
        self.roofs.get(&(position.x, position.z)).is_some_and(|&roof| roof >= position.y)
    }

    /// Which of a cell's beams reach it.
    pub fn sunlit(&self, position: IVec3) -> [bool; BEAMS] {
        let is_clear = |&first: &i32| first <= sunwards(position);
        std::array::from_fn(|beam| self.beams.get(&key(position, beam)).is_none_or(is_clear))
    }
}

/// The beam through a point within a cell.
pub(super) fn beam(Vec3 { x, y, z }: Vec3) -> usize {
    usize::from(x + y >= 1.0) | usize::from(z >= y) << 1 | usize::from(x + z >= 1.0) << 2
}

fn key(IVec3 { x, y, z }: IVec3, beam: usize) -> IVec3 {
    let bit = |place: usize| (beam >> place & 1) as i32;
    ivec3(x + y + bit(0), z - y + bit(1), x + z + bit(2))
}

fn sunwards(IVec3 { x, y, z }: IVec3) -> i32 {
    y + z - x
}
