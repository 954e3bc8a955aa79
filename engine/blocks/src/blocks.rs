//! A structure, and what can be asked of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::state::{State, Visitor};
use glam::IVec3;

use crate::Kind;
use crate::cell::Cell;

pub(crate) type Cells = BTreeMap<Cell, Kind>;

/// A structure: an immutable set of blocks, at most one in a cell, that is cheap to clone.
///
/// `a + b` lays `b` over `a`. Air is a block like any other, so it carves; a cell that nothing was
/// put in is untouched.
///
/// ```
/// use flipstage::blocks::*;
///
/// let pierced = line(Axis::X, 3) + zero().shift(Axis::X, 1);
/// assert_eq!(pierced.get([0, 0, 0]), Some(Kind::COBBLESTONE));
/// assert_eq!(pierced.get([1, 0, 0]), Some(Kind::AIR));
/// assert_eq!(pierced.get([3, 0, 0]), None);
/// ```
///
/// # Refused structures
/// So that expressions stay short, no shape or combinator returns a `Result`. One that is given a bad
/// kind or passes a limit gives a *refused* structure, which holds the error instead of blocks.
/// Whatever is made from it is refused too, and [`check`](Self::check) and every export return the error.
///
/// ```
/// use flipstage::blocks::*;
///
/// let mountain = cuboid(5_000, 5_000, 5_000) + floor(3, 3);
/// assert!(mountain.check().unwrap_err().to_string().contains("`cuboid` would place more than"));
/// assert!(mountain.export().schematic().is_err());
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use = "a structure is immutable, so each combinator returns a new one"]
pub struct Blocks(pub(crate) Result<Arc<Cells>, Error>);

/// One block of a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    /// Its cell.
    pub position: IVec3,
    /// What it is.
    pub kind: Kind,
}

/// A box of cells, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockBounds {
    /// The lowest coordinates.
    pub min: IVec3,
    /// The highest coordinates.
    pub max: IVec3,
}

impl BlockBounds {
    /// How many cells it spans along each axis.
    pub fn size(&self) -> IVec3 {
        self.max - self.min + 1
    }

    /// How many cells it holds.
    pub fn volume(&self) -> u64 {
        self.size().to_array().into_iter().map(|side| side as u64).product()
    }
}

impl Blocks {
    /// The most blocks in a structure, and the most that one shape or combinator may place, where a
    /// cell counts each time that it is filled.
    pub const MAX_BLOCKS: usize = 1 << 24;
    /// How far from the origin a block may lie along each axis.
    pub const MAX_COORDINATE: i32 = 1_000_000;

    /// No blocks.
    pub fn new() -> Self {
        Self(Ok(Arc::default()))
    }

    /// Whether the structure could be made.
    ///
    /// # Errors
    /// If it is [refused](Self#refused-structures), the first reason.
    pub fn check(&self) -> Result<(), Error> {
        self.0.as_ref().map(drop).map_err(Clone::clone)
    }

    /// The number of blocks, air included.
    pub fn len(&self) -> usize {
        self.cells().len()
    }

    /// Whether there is no block, not even air.
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    /// The kind of block in a cell, or `None` if the cell is untouched.
    pub fn get(&self, position: impl Into<IVec3>) -> Option<Kind> {
        self.kind_at(position.into())
    }

    /// The blocks, sorted by x, then y, then z.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone {
        self.cells().iter().map(|(cell, &kind)| Block { position: cell.position(), kind })
    }

    /// The smallest box around all blocks, air included, unless there are none.
    pub fn bounds(&self) -> Option<BlockBounds> {
        let mut positions = self.iter().map(|block| block.position);
        let first = positions.next()?;
        Some(positions.fold(
            BlockBounds { min: first, max: first },
            |BlockBounds { min, max }, position| BlockBounds {
                min: min.min(position),
                max: max.max(position),
            },
        ))
    }

    /// The kinds in use.
    pub fn kinds(&self) -> BTreeSet<Kind> {
        let (mut kinds, mut last) = (BTreeSet::new(), None);
        for &kind in self.cells().values() {
            if last.replace(kind) != Some(kind) {
                kinds.insert(kind);
            }
        }
        kinds
    }

    /// Not generic, so that it is optimised even when its caller is not.
    fn kind_at(&self, position: IVec3) -> Option<Kind> {
        self.cells().get(&Cell::new(position).ok()?).copied()
    }

    pub(crate) fn cells(&self) -> &Cells {
        static NONE: Cells = Cells::new();
        self.0.as_deref().unwrap_or(&NONE)
    }
}

/// How shapes and combinators make structures. `maker` is the public function that errors blame.
impl Blocks {
    /// The structure of these blocks, of which there are at most `count`. Later ones win.
    pub(crate) fn place(maker: &str, count: u64, blocks: impl Iterator<Item = Block>) -> Self {
        Self::attempt(|| {
            check_count(maker, count)?;
            let mut cells = Vec::with_capacity(count as usize);
            for Block { position, kind } in blocks {
                check_count(maker, cells.len() as u64 + 1)?;
                cells.push((Cell::new(position).map_err(|axis| too_far(maker, axis))?, kind));
            }
            Ok(Self(Ok(Arc::new(keep_last(cells)))))
        })
    }

    /// What `make` gives, or a structure that is refused for its error.
    pub(crate) fn attempt(make: impl FnOnce() -> Result<Self, Error>) -> Self {
        make().unwrap_or_else(|error| Self(Err(error)))
    }

    /// What `make` gives, unless this structure is refused.
    pub(crate) fn then(&self, make: impl FnOnce() -> Self) -> Self {
        if self.0.is_ok() { make() } else { self.clone() }
    }
}

fn keep_last(mut cells: Vec<(Cell, Kind)>) -> Cells {
    cells.sort_by_key(|&(cell, _)| cell);
    cells.dedup_by(|later, kept| {
        let is_same_cell = later.0 == kept.0;
        if is_same_cell {
            kept.1 = later.1;
        }
        is_same_cell
    });
    cells.into_iter().collect()
}

/// The product of some sizes, of which a negative one counts as zero.
pub(crate) fn product(sizes: &[i32]) -> u64 {
    sizes.iter().fold(1, |product, &size| product.saturating_mul(size.max(0) as u64))
}

pub(crate) fn check_count(maker: &str, count: u64) -> Result<(), Error> {
    if count <= Blocks::MAX_BLOCKS as u64 {
        return Ok(());
    }
    Err(Error::limit(format!(
        "`{maker}` would place more than the limit of {} blocks: make it smaller, or build it as \
         several structures",
        Blocks::MAX_BLOCKS
    )))
}

fn too_far(maker: &str, axis: crate::Axis) -> Error {
    Error::limit(format!(
        "`{maker}` would put a block more than {} from the origin along {axis}: build near the \
         origin, and give the place in the world to `Export::at`",
        Blocks::MAX_COORDINATE
    ))
}

impl Default for Blocks {
    fn default() -> Self {
        Self::new()
    }
}

/// The first blocks, and how many more there are.
impl fmt::Debug for Blocks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 32;
        if let Err(error) = &self.0 {
            return write!(out, "Blocks(refused: {error})");
        }
        let mut list = out.debug_list();
        for Block { position, kind } in self.iter().take(SHOWN) {
            list.entry(&format_args!("{position} {kind}"));
        }
        if self.len() > SHOWN {
            list.entry(&format_args!("and {} more", self.len() - SHOWN));
        }
        list.finish()
    }
}

/// About what a block takes in the map.
const BLOCK_BYTES: usize = 80;

impl State for Blocks {
    fn visit(&self, visitor: &mut Visitor) {
        if let Err(error) = &self.0 {
            return visitor.variant("Refused", |reason| error.to_string().visit(reason));
        }
        if let Ok(cells) = &self.0
            && visitor.is_weighing()
        {
            return visitor.weigh_shared(cells, |inside| inside.weigh(self.len() * BLOCK_BYTES));
        }
        visitor.list(|list| {
            for Block { position, kind } in self.iter() {
                (position.x, position.y, position.z, kind).visit(list);
            }
        });
    }
}
