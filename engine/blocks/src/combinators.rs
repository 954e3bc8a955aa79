//! Structures from structures.

use std::collections::BTreeMap;

use flipstage_core::Error;
use glam::{IVec3, ivec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::blocks::{check_count, product};
use crate::{Axis, Block, Blocks, Kind};

/// Kinds. Each is given as a [`Kind`] or as its text.
impl Blocks {
    /// Every block, air too, as this kind.
    ///
    /// ```
    /// use flipstage::blocks::*;
    ///
    /// let beam = line(Axis::X, 2).kind("oak_log[axis=x]");
    /// assert_eq!(beam.get([1, 0, 0]).unwrap().id(), "oak_log");
    /// assert!(beam.kind("stone\nop someone").check().is_err());
    /// ```
    pub fn kind(&self, kind: impl AsRef<str>) -> Self {
        self.with_kind(kind.as_ref(), |kind| self.map_kinds(|_| kind))
    }

    /// Every block as the kind that `change` gives for its own. That is called once for each kind.
    pub fn map_kinds<K: AsRef<str>>(&self, mut change: impl FnMut(Kind) -> K) -> Self {
        Self::attempt(|| {
            let changes = self.kinds().into_iter().map(|old| Ok((old, Kind::new(change(old))?)));
            Ok(self.repaint(&changes.collect::<Result<_, Error>>()?))
        })
    }

    /// The blocks of one kind as another.
    pub fn replace(&self, old: impl AsRef<str>, new: impl AsRef<str>) -> Self {
        self.substitute(old, new, 1.0, 0)
    }

    /// A share of the blocks of one kind, from 0 to 1, as another. The seed and a block's position
    /// alone decide whether it is among them.
    ///
    /// ```
    /// use flipstage::blocks::*;
    ///
    /// let old = wall(Axis::X, 100, 10).substitute("cobblestone", "mossy_cobblestone", 0.2, 7);
    /// let mossy = old.filter(|block| block.kind != Kind::COBBLESTONE);
    /// assert!((150..250).contains(&mossy.len()));
    /// ```
    pub fn substitute(
        &self,
        old: impl AsRef<str>,
        new: impl AsRef<str>,
        share: f64,
        seed: u64,
    ) -> Self {
        self.with_kind(old.as_ref(), |old| {
            self.with_kind(new.as_ref(), |new| self.sprinkle(old, new, share, seed))
        })
    }

    fn sprinkle(&self, old: Kind, new: Kind, share: f64, seed: u64) -> Self {
        if !(0.0..=1.0).contains(&share) {
            let message = format!("the share to `substitute` is {share}, but must be from 0 to 1");
            return Self(Err(Error::invalid(message)));
        }
        self.map(|block| {
            let is_chosen = block.kind == old && lot(block.position, seed) < share;
            if is_chosen { Block { kind: new, ..block } } else { block }
        })
    }

    fn repaint(&self, changes: &BTreeMap<Kind, Kind>) -> Self {
        if changes.iter().all(|(old, new)| old == new) {
            return self.clone();
        }
        self.map(|block| Block { kind: changes[&block.kind], ..block })
    }

    fn with_kind(&self, text: &str, make: impl FnOnce(Kind) -> Self) -> Self {
        self.then(|| Self::attempt(|| Kind::new(text).map(make)))
    }
}

/// Places.
impl Blocks {
    /// Moved along an axis.
    #[doc(alias = "move")]
    pub fn shift(&self, axis: Axis, distance: i32) -> Self {
        self.rearrange("shift", |position| position.saturating_add(axis.at(distance)))
    }

    /// Moved along all three axes.
    pub fn translate(&self, x: i32, y: i32, z: i32) -> Self {
        self.rearrange("translate", |position| position.saturating_add(ivec3(x, y, z)))
    }

    /// Moved along an axis so that its middle is at 0. Of an even length, the odd cell lies on the
    /// positive side.
    #[doc(alias = "centre")]
    pub fn center(&self, axis: Axis) -> Self {
        let ends = self.bounds().map_or(0, |bounds| axis.get(bounds.min + bounds.max));
        self.shift(axis, -ends.div_euclid(2))
    }

    /// Turned about the y axis by quarter turns, clockwise as seen from above: one takes north to
    /// east. The [states](Kind::turn) of its blocks turn with it.
    ///
    /// ```
    /// use flipstage::blocks::*;
    ///
    /// let step = block("oak_stairs[facing=north]").shift(Axis::Z, -3);
    /// assert_eq!(step.turn(1), block("oak_stairs[facing=east]").shift(Axis::X, 3));
    /// ```
    #[doc(alias = "rotate")]
    pub fn turn(&self, quarters: i32) -> Self {
        let turn = match quarters.rem_euclid(4) {
            0 => return self.clone(),
            1 => |IVec3 { x, y, z }| ivec3(-z, y, x),
            2 => |IVec3 { x, y, z }| ivec3(-x, y, -z),
            _ => |IVec3 { x, y, z }| ivec3(z, y, -x),
        };
        self.rearrange("turn", turn).map_kinds(|kind| kind.turn(quarters))
    }

    /// With each coordinate along an axis negated, and the [states](Kind::mirror) to match.
    pub fn mirror(&self, axis: Axis) -> Self {
        let mirror = |position| axis.set(position, -axis.get(position));
        self.rearrange("mirror", mirror).map_kinds(|kind| kind.mirror(axis))
    }

    fn rearrange(&self, maker: &str, place: impl Fn(IVec3) -> IVec3) -> Self {
        let blocks = self.iter().map(|block| Block { position: place(block.position), ..block });
        self.then(|| Self::place(maker, self.len() as u64, blocks))
    }
}

/// Block by block.
impl Blocks {
    /// What `change` makes of each block. Of those that land in one cell, the last in the order of
    /// [`iter`](Self::iter) wins.
    pub fn map(&self, change: impl FnMut(Block) -> Block) -> Self {
        self.then(|| Self::place("map", self.len() as u64, self.iter().map(change)))
    }

    /// The blocks for which `keep` is true.
    pub fn filter(&self, mut keep: impl FnMut(Block) -> bool) -> Self {
        self.then(|| self.iter().filter(|&block| keep(block)).collect())
    }

    /// The blocks in cells that the other structure fills too, whatever with.
    pub fn intersect(&self, other: &Blocks) -> Self {
        self.then(|| other.then(|| self.filter(|block| other.get(block.position).is_some())))
    }
}

/// Copies. A count of zero or less gives none.
impl Blocks {
    /// `count` copies, of which the first is unchanged and each other is `next` of the one before.
    ///
    /// ```
    /// use flipstage::blocks::*;
    ///
    /// let side = wall(Axis::X, 9, 4).translate(-4, 0, 4);
    /// assert_eq!(side.repeat(|side| side.turn(1), 4).len(), 32 * 4);
    /// ```
    pub fn repeat(&self, mut next: impl FnMut(&Blocks) -> Blocks, count: i32) -> Self {
        Self::attempt(|| {
            self.check()?;
            // Every copy is taken to be like the first until it proves larger. An empty one counts
            // as a block, since it too takes time.
            let least = self.len().max(1) as u64;
            let mut placed = least * product(&[count]);
            let (mut whole, mut copy) = (Self::new(), self.clone());
            for index in 0..count {
                if index > 0 {
                    copy = next(&copy);
                }
                placed += (copy.len() as u64).saturating_sub(least);
                check_count("repeat", placed)?;
                whole += &copy;
                whole.check()?;
            }
            Ok(whole)
        })
    }

    /// `count` copies along an axis, each `spacing` further than the one before.
    pub fn replicate(&self, axis: Axis, spacing: i32, count: i32) -> Self {
        self.copies("replicate", axis, spacing, count)
    }

    pub(crate) fn copies(&self, maker: &str, axis: Axis, spacing: i32, count: i32) -> Self {
        if self.is_empty() {
            return self.clone();
        }
        let copies = (0..count).flat_map(|index| {
            let offset = axis.at(spacing.saturating_mul(index));
            let moved = move |block: Block| block.position.saturating_add(offset);
            self.iter().map(move |block| Block { position: moved(block), ..block })
        });
        Self::place(maker, self.len() as u64 * product(&[count]), copies)
    }
}

/// A number from 0 up to, but without, 1.
fn lot(position: IVec3, seed: u64) -> f64 {
    let bytes = position.to_array().map(i32::to_le_bytes);
    f64::from((xxh3_64_with_seed(bytes.as_flattened(), seed) >> 32) as u32) / (1_u64 << 32) as f64
}
