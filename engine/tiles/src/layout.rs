//! The shape of a map's cells, and where each lies.

use flipstage_core::Error;
use flipstage_core::draw::Bounds;
use flipstage_core::draw::raster::MAX_SIDE;
use flipstage_core::math::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use flipstage_core::state::{State, Visitor};
use flipstage_core::validate::require;
use serde::{Deserialize, Serialize};

use super::cells::CellRect;

/// How the cells of a [`TileMap`](super::TileMap) fit together. In each layout, the box around cell
/// (0, 0) has its lower left corner on the node.
///
/// ```
/// use flipstage::prelude::*;
///
/// let tileset = Tileset::new(&Image::from_rgba(16, 16, &[255; 16 * 16 * 4])?, 16, 16);
/// let board = TileMap::new(&tileset).layout(TileLayout::Hexagonal(Stagger::OddRows, 8));
/// assert_eq!(board.cell_center((0, 1)), vec2(16.0, 20.0));
/// assert_eq!(board.cell_at(vec2(17.0, 15.0)), math::ivec2(0, 1));
/// assert_eq!(board.neighbours((0, 1)).count(), 6);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TileLayout {
    /// Rectangles. x counts to the right, and y upwards.
    #[default]
    Orthogonal,
    /// Diamonds that make a larger diamond. x counts to the lower right, and y to the upper right.
    Isometric,
    /// Diamonds that make a rectangle, in rows or columns that overlap by half.
    Staggered(Stagger),
    /// Hexagons, with the length in pixels of their two upright or level sides. In rows they have a
    /// point at the top, and in columns a side.
    Hexagonal(Stagger, u32),
}

/// Which cells of a [`TileLayout`] are shifted by half a cell: rows to the right, or columns upwards.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stagger {
    /// Those whose y is odd.
    OddRows,
    /// Those whose y is even.
    EvenRows,
    /// Those whose x is odd.
    OddColumns,
    /// Those whose x is even.
    EvenColumns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CellShape {
    pub size: UVec2,
    pub layout: TileLayout,
}

/// A staggered layout, with its axes swapped if it has columns. Its lengths are whole pixels, so
/// that no tile lies between two.
#[derive(Clone, Copy)]
struct Rows {
    is_swapped: bool,
    /// That of the shifted rows.
    parity: i32,
    half_width: f32,
    /// The height of a cell's point.
    slant: f32,
    /// From one row to the next.
    step: f32,
}

impl CellShape {
    pub fn is_rectangle(self) -> bool {
        self.layout == TileLayout::Orthogonal
    }

    /// The size of the box around a cell.
    pub fn extent(self) -> Vec2 {
        let of_rows = |it: Rows| it.swap(vec2(2.0 * it.half_width, it.step + it.slant));
        self.rows().map_or(self.size.as_vec2(), of_rows)
    }

    /// The lower left corner of that box.
    pub fn corner(self, cell: IVec2) -> Vec2 {
        let (Vec2 { x, y }, size) = (cell.as_vec2(), self.size.as_vec2());
        match self.rows() {
            Some(rows) => {
                let Vec2 { x, y } = rows.swap(vec2(x, y));
                rows.swap(vec2((2.0 * x + rows.shift(y)) * rows.half_width, y * rows.step))
            }
            None if self.is_rectangle() => vec2(x, y) * size,
            None => vec2(x + y, y - x) * size / 2.0,
        }
    }

    pub fn cell_at(self, point: Vec2) -> IVec2 {
        let share = point / self.size.as_vec2();
        match self.rows() {
            Some(rows) => rows.swap(rows.cell_at(rows.swap(point))),
            None if self.is_rectangle() => share.floor(),
            None => vec2(share.x - share.y + 0.5, share.x + share.y - 0.5).floor(),
        }
        .as_ivec2()
    }

    /// Counter-clockwise, from the [corner](Self::corner).
    pub fn outline(self) -> Vec<Vec2> {
        let Some(rows) = self.rows() else {
            let square = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
            let diamond = [vec2(0.5, 0.0), vec2(1.0, 0.5), vec2(0.5, 1.0), vec2(0.0, 0.5)];
            let unit = if self.is_rectangle() { square } else { diamond };
            return unit.map(|it| it * self.extent()).into();
        };
        let Rows { half_width, slant, step, .. } = rows;
        let across = [1.0, 2.0, 2.0, 1.0, 0.0, 0.0].map(|it| it * half_width);
        let up = [0.0, slant, step, step + slant, step, slant];
        let mut points: Vec<Vec2> = (0..6).map(|it| rows.swap(vec2(across[it], up[it]))).collect();
        points.dedup();
        if rows.is_swapped {
            points.reverse();
        }
        points
    }

    /// From a cell to those that share a side with it, counter-clockwise.
    pub fn steps(self, cell: IVec2) -> Vec<IVec2> {
        let Some(rows) = self.rows() else {
            return vec![IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        };
        let right = rows.shift(rows.swap((cell % 2).as_vec2()).y);
        let all = [(1.0, 0.0), (right, 1.0), (right - 1.0, 1.0)];
        let all = all.into_iter().chain([(-1.0, 0.0), (right - 1.0, -1.0), (right, -1.0)]);
        let is_hexagon = matches!(self.layout, TileLayout::Hexagonal(..));
        let kept = all.filter(|(_, y)| is_hexagon || *y != 0.0);
        let mut steps: Vec<IVec2> = kept.map(|it| rows.swap(it.into()).as_ivec2()).collect();
        if rows.is_swapped {
            steps.reverse();
        }
        steps
    }

    /// The rectangles that a box reaches into, or in another layout, no fewer than the cells whose
    /// boxes it does. A box without size is in one.
    pub fn cells_in(self, Bounds { min, max }: Bounds) -> CellRect {
        let rect = if self.is_rectangle() {
            let (min, max) = (self.cell_at(min), ((max / self.extent()).ceil() - 1.0).as_ivec2());
            CellRect { min, max: max.max(min) }
        } else {
            let far = Vec2::splat(1e10);
            let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
            let [a, b, c, d] = corners.map(|it| self.cell_at(it.max(-far).min(far)));
            CellRect {
                min: a.min(b).min(c).min(d).saturating_sub(ivec2(1, 1)),
                max: a.max(b).max(c).max(d).saturating_add(ivec2(1, 1)),
            }
        };
        rect.intersection(CellRect::ALL)
    }

    /// Whether a box reaches into one of the cells that [`cells_in`](Self::cells_in) gave for it.
    pub fn reaches(self, bounds: Bounds) -> impl Fn(IVec2) -> bool {
        let outline = if self.is_rectangle() { Vec::new() } else { self.outline() };
        move |cell| {
            if self.is_rectangle() || bounds.min == bounds.max {
                return self.is_rectangle() || cell == self.cell_at(bounds.min);
            }
            let (corner, extent) = (self.corner(cell), self.extent());
            let (min, max) = (bounds.min - corner, bounds.max - corner);
            let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
            (min.cmplt(extent) & max.cmpgt(Vec2::ZERO)).all()
                && sides.all(|(from, to)| {
                    let inwards = (*to - *from).perp();
                    let deepest = Vec2::select(inwards.cmpgt(Vec2::ZERO), max, min);
                    inwards.dot(deepest.max(Vec2::ZERO).min(extent) - *from) > 0.0
                })
        }
    }

    pub fn check(self) -> Result<(), Error> {
        let (Self { size, layout }, what) = (self, "the size of its cells");
        let is_sound = size.min_element() > 0 && size.max_element() <= MAX_SIDE;
        require(is_sound, what, size, "from 1 to 16384 pixels")?;
        let Some(rows) = self.rows() else { return Ok(()) };
        require(size.min_element() > 1, what, size, "2 pixels or more, since they are staggered")?;
        let TileLayout::Hexagonal(_, side) = layout else { return Ok(()) };
        let fits = side as f32 <= rows.swap(size.as_vec2()).y;
        require(fits, "the side of its hexagons", side, "no longer than a cell")
    }

    fn rows(self) -> Option<Rows> {
        let (stagger, side) = match self.layout {
            TileLayout::Orthogonal | TileLayout::Isometric => return None,
            TileLayout::Staggered(stagger) => (stagger, 0),
            TileLayout::Hexagonal(stagger, side) => (stagger, side),
        };
        let is_swapped = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        let size = if is_swapped { uvec2(self.size.y, self.size.x) } else { self.size };
        let slant = size.y.saturating_sub(side) / 2;
        Some(Rows {
            is_swapped,
            parity: matches!(stagger, Stagger::OddRows | Stagger::OddColumns).into(),
            half_width: (size.x / 2) as f32,
            slant: slant as f32,
            step: (slant + side) as f32,
        })
    }
}

impl Rows {
    fn swap(self, point: Vec2) -> Vec2 {
        if self.is_swapped { vec2(point.y, point.x) } else { point }
    }

    /// In halves of a cell.
    fn shift(self, row: f32) -> f32 {
        f32::from(row as i32 & 1 == self.parity)
    }

    fn cell_at(self, point: Vec2) -> Vec2 {
        let across = |row: f32| (point.x / self.half_width - self.shift(row)) / 2.0;
        let row = (point.y / self.step).floor();
        // Beside the lower point of a cell lie the upper points of the row below.
        let off_middle = (2.0 * (across(row) - across(row).floor()) - 1.0).abs();
        let row = row - f32::from(point.y - row * self.step < off_middle * self.slant);
        vec2(across(row).floor(), row)
    }
}

/// A rectangle is only its size, as recorded games have it.
impl State for CellShape {
    fn visit(&self, visitor: &mut Visitor) {
        if self.is_rectangle() {
            return self.size.visit(visitor);
        }
        visitor.record(|fields| _ = fields.field("size", &self.size).field("layout", &self.layout));
    }
}
