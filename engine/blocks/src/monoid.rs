//! Laying structures over each other, and taking one from another.

use std::iter::Sum;
use std::mem;
use std::ops::{Add, AddAssign, Sub};
use std::sync::Arc;

use flipstage_core::Error;

use crate::blocks::{Cells, check_count};
use crate::{Block, Blocks};

/// Inserting cells one by one beats a merge when the other side is this many times larger.
const LOPSIDED: usize = 8;

/// Takes time by the smaller side, so a structure can grow a piece at a time.
fn overlay(mut under: Arc<Cells>, mut over: Arc<Cells>) -> Result<Arc<Cells>, Error> {
    let (small, large) = if under.len() < over.len() { (&under, &over) } else { (&over, &under) };
    if small.is_empty() {
        return Ok(large.clone());
    }
    if small.len() + large.len() > Blocks::MAX_BLOCKS {
        let added = small.keys().filter(|cell| !large.contains_key(cell)).count();
        check_count("+", (large.len() + added) as u64)?;
    }
    if under.len() * LOPSIDED < over.len() {
        let cells = Arc::make_mut(&mut over);
        under.iter().for_each(|(&cell, &kind)| _ = cells.entry(cell).or_insert(kind));
        return Ok(over);
    }
    if over.len() * LOPSIDED < under.len() {
        Arc::make_mut(&mut under).extend(over.iter());
    } else {
        Arc::make_mut(&mut under).append(Arc::make_mut(&mut over));
    }
    Ok(under)
}

impl From<&Blocks> for Blocks {
    fn from(blocks: &Blocks) -> Self {
        blocks.clone()
    }
}

/// Both structures. Where they share a cell, the right side wins.
impl<Other: Into<Blocks>> Add<Other> for Blocks {
    type Output = Blocks;

    fn add(self, other: Other) -> Blocks {
        Blocks(self.0.and_then(|under| overlay(under, other.into().0?)))
    }
}

impl<Other: Into<Blocks>> Add<Other> for &Blocks {
    type Output = Blocks;

    fn add(self, other: Other) -> Blocks {
        self.clone() + other
    }
}

impl<Other: Into<Blocks>> AddAssign<Other> for Blocks {
    fn add_assign(&mut self, other: Other) {
        *self = mem::take(self) + other;
    }
}

/// The left side, with the cells of the right side untouched. To carve them instead, add air.
impl<Other: Into<Blocks>> Sub<Other> for &Blocks {
    type Output = Blocks;

    fn sub(self, other: Other) -> Blocks {
        let other = other.into();
        let is_outside = |block: Block| other.get(block.position).is_none();
        let rest = || if other.is_empty() { self.clone() } else { self.filter(is_outside) };
        self.then(|| other.then(rest))
    }
}

impl<Other: Into<Blocks>> Sub<Other> for Blocks {
    type Output = Blocks;

    fn sub(self, other: Other) -> Blocks {
        &self - other
    }
}

impl<Part: Into<Blocks>> Sum<Part> for Blocks {
    fn sum<I: Iterator<Item = Part>>(parts: I) -> Self {
        let mut whole = Self::new();
        for part in parts {
            whole += part;
            if whole.0.is_err() {
                break;
            }
        }
        whole
    }
}

impl<Part: Into<Blocks>> FromIterator<Part> for Blocks {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Self {
        parts.into_iter().sum()
    }
}

/// Of blocks in one cell, the last wins.
impl FromIterator<Block> for Blocks {
    fn from_iter<I: IntoIterator<Item = Block>>(blocks: I) -> Self {
        let blocks = blocks.into_iter();
        Self::place("collect", blocks.size_hint().0 as u64, blocks)
    }
}
