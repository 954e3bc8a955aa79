//! The component that holds a grid of tiles.

use std::sync::Arc;

use flipstage_core::draw::{Bounds, Color, Styled};
use flipstage_core::ecs::Component;
use flipstage_core::math::{IVec2, UVec2, Vec2, ivec2, uvec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;
use flipstage_core::validate::{not_negative, require};
use flipstage_core::{Error, Layers};

use super::cells::{CellRect, Cells, FARTHEST};
use super::clock::TileClock;
use super::layout::CellShape;
use super::{Tile, TileLayout, Tileset};

/// The most cells that one `fill` sets.
const LARGEST_FILL: i64 = 1 << 24;
/// The most cells by which a tile's shapes may stick out of its own.
const FARTHEST_REACH: i32 = 32;

/// One layer of tiles, without edges. Cell (0, 0) has its lower left corner on the node, and y
/// points up. Cells are rectangles, unless it has another [`layout`](Self::layout).
///
/// A frame costs what is in view, and a tick what was edited. A clone shares the cells. With the
/// `physics` feature its tiles' shapes become colliders, merged so that nothing catches on a seam.
///
/// A tile that the tileset lacks, or a cell more than 65,536 from the origin, fails the tick.
///
/// ```
/// use flipstage::prelude::*;
///
/// let image = Image::from_rgba(32, 16, &[255; 32 * 16 * 4])?;
/// let tileset = Tileset::new(&image, 16, 16).shape(1, [(0.0, 0.0), (16.0, 0.0), (16.0, 16.0)]);
/// let mut ground = TileMap::new(&tileset).solid().rows([('#', 0), ('/', 1)], [
///     "../#",
///     "####",
/// ]);
/// assert_eq!(ground.get(ground.cell_at(vec2(40.0, 20.0))), Some(Tile::new(1)));
/// ground.remove((0, 0));
/// ground.set((4, 1), Tile::new(1).flip_x(true));
/// assert_eq!(ground.len(), 6);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Styled, TileClock)]
#[non_exhaustive]
pub struct TileMap {
    pub(super) tileset: Tileset,
    pub(super) cells: Cells,
    pub(super) cell: CellShape,
    /// Multiplies each channel, alpha included. White changes nothing.
    pub tint: Color,
    pub(super) surface: Surface,
    /// Along each axis, 1 if tiles that overlap are drawn in that direction, and otherwise -1.
    pub(super) order: IVec2,
    /// An edit cannot name the entity, so its complaint waits here.
    fault: Option<Arc<str>>,
}

/// How a map's tiles collide.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub(super) struct Surface {
    /// Whether every tile collides, or none. With `None`, those do that say so themselves.
    pub is_solid: Option<bool>,
    pub is_one_way: bool,
    pub friction: f32,
    pub restitution: f32,
    pub layers: Layers,
}

/// # Making one
impl TileMap {
    /// An empty map whose cells have the size of the tileset's first tile.
    pub fn new(tileset: &Tileset) -> Self {
        Self {
            tileset: tileset.clone(),
            cells: Cells::default(),
            cell: CellShape {
                size: tileset.sheets().first().map_or(UVec2::ONE, |sheet| sheet.texels()),
                layout: TileLayout::Orthogonal,
            },
            tint: Color::WHITE,
            surface: Surface {
                is_solid: None,
                is_one_way: false,
                friction: 0.5,
                restitution: 0.0,
                layers: Layers::one(0),
            },
            order: ivec2(1, -1),
            fault: None,
        }
    }

    /// Sets cells from text, whose last row is row 0. A space or a full stop that is not in the
    /// legend leaves its cell as it is.
    #[must_use]
    pub fn rows<T: Into<Tile>>(
        mut self,
        legend: impl IntoIterator<Item = (char, T)>,
        rows: impl IntoIterator<Item = impl AsRef<str>, IntoIter: DoubleEndedIterator>,
    ) -> Self {
        let legend: Vec<(char, Tile)> =
            legend.into_iter().map(|(key, it)| (key, it.into())).collect();
        for (row, y) in rows.into_iter().rev().zip(0..) {
            for (letter, x) in row.as_ref().chars().zip(0..) {
                match legend.iter().find(|(key, _)| *key == letter) {
                    Some((_, tile)) => _ = self.set((x, y), *tile),
                    None if matches!(letter, ' ' | '.') => {}
                    None => {
                        self.refuse(format!("its rows have {letter:?}, which its legend lacks"))
                    }
                }
            }
        }
        self
    }

    /// Sets the size of a cell. A tile of another size stands on the lower left corner of the box
    /// around its cell.
    #[must_use]
    pub fn cell_size(self, width: u32, height: u32) -> Self {
        Self { cell: CellShape { size: uvec2(width, height), ..self.cell }, ..self }
    }

    /// Sets the shape of the cells. Diamonds and hexagons are drawn from the top down, so a tall
    /// tile hides those behind it.
    #[must_use]
    pub fn layout(self, layout: TileLayout) -> Self {
        Self { cell: CellShape { layout, ..self.cell }, ..self }
    }

    /// Sets the [`tint`](field@Self::tint).
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Makes every tile solid. One that has shapes keeps them, and the others fill their cells.
    #[must_use]
    pub fn solid(self) -> Self {
        Self { surface: Surface { is_solid: Some(true), ..self.surface }, ..self }
    }

    /// Makes no tile collide, whatever shapes it has: for scenery.
    #[must_use]
    pub fn passable(self) -> Self {
        Self { surface: Surface { is_solid: Some(false), ..self.surface }, ..self }
    }

    /// Makes every tile a ledge, which stops only what comes from above.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { surface: Surface { is_solid: Some(true), is_one_way: true, ..self.surface }, ..self }
    }

    /// Sets the friction of its colliders. It starts at 0.5.
    #[must_use]
    pub fn friction(self, friction: f32) -> Self {
        Self { surface: Surface { friction, ..self.surface }, ..self }
    }

    /// Sets the restitution of its colliders. It starts at 0.
    #[must_use]
    pub fn restitution(self, restitution: f32) -> Self {
        Self { surface: Surface { restitution, ..self.surface }, ..self }
    }

    /// Sets the layers that its colliders are on. They start on layer 0.
    #[must_use]
    pub fn layers(self, layers: Layers) -> Self {
        Self { surface: Surface { layers, ..self.surface }, ..self }
    }
}

/// # Reading and editing
///
/// Points and bounds are in the node's own space.
impl TileMap {
    /// The tiles that it can hold.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// What a cell holds.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<Tile> {
        self.cells.get(cell.into())
    }

    /// Puts a tile in a cell, and gives what was there.
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) -> Option<Tile> {
        let (cell, tile) = (cell.into(), tile.into());
        if !CellRect::ALL.contains(cell) {
            self.refuse(format!("its cell {cell} was set, but the farthest is {FARTHEST} away"));
        } else if !self.tileset.contains(tile.id()) {
            self.refuse(format!(
                "its cell {cell} was set to tile {}, which its tileset lacks",
                tile.id()
            ));
        } else {
            return self.cells.set(cell, Some(tile));
        }
        None
    }

    /// Empties a cell, and gives what was there.
    pub fn remove(&mut self, cell: impl Into<IVec2>) -> Option<Tile> {
        self.cells.set(cell.into(), None)
    }

    /// Puts a tile in every cell from one corner to the opposite one, both included.
    pub fn fill(
        &mut self,
        corner: impl Into<IVec2>,
        opposite: impl Into<IVec2>,
        tile: impl Into<Tile>,
    ) {
        let (corner, opposite, tile) = (corner.into(), opposite.into(), tile.into());
        let side = |from: i32, to: i32| i64::from(from.abs_diff(to)) + 1;
        let count = side(corner.x, opposite.x).saturating_mul(side(corner.y, opposite.y));
        if count > LARGEST_FILL {
            return self.refuse(format!(
                "{count} cells were filled at once, but the most is {LARGEST_FILL}"
            ));
        }
        for cell in (CellRect { min: corner.min(opposite), max: corner.max(opposite) }).cells() {
            self.set(cell, tile);
            if self.fault.is_some() {
                return;
            }
        }
    }

    /// How many cells hold a tile.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether no cell does.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.cell.cell_at(point)
    }

    /// The box around a cell.
    pub fn cell_bounds(&self, cell: impl Into<IVec2>) -> Bounds {
        let corner = self.cell.corner(cell.into());
        Bounds::new(corner, corner + self.cell.extent())
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: impl Into<IVec2>) -> Vec2 {
        self.cell_bounds(cell).center()
    }

    /// The corners of a cell, counter-clockwise.
    pub fn cell_outline(&self, cell: impl Into<IVec2>) -> Vec<Vec2> {
        let corner = self.cell.corner(cell.into());
        self.cell.outline().into_iter().map(|point| corner + point).collect()
    }

    /// The four or six cells that share a side with one, counter-clockwise. They may be empty.
    pub fn neighbours<C: Into<IVec2>>(&self, cell: C) -> impl Iterator<Item = IVec2> + use<C> {
        let cell = cell.into();
        self.cell.steps(cell).into_iter().map(move |step| cell.saturating_add(step))
    }

    /// The class of the tile at a point, which is empty if it has none or there is no tile.
    pub fn class_at(&self, point: Vec2) -> &str {
        self.get(self.cell_at(point)).map_or("", |tile| self.tileset.class_of(tile))
    }

    /// Whether a cell's tile is solid or a ledge, or has a collision shape however small. It needs no
    /// physics.
    pub fn collides(&self, cell: impl Into<IVec2>) -> bool {
        self.get(cell).is_some_and(|tile| self.is_obstacle(tile))
    }

    /// Every tile with its cell, in an order that depends only on the cells.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.cells.within(CellRect::ALL)
    }

    /// The tiles whose cells a box reaches into.
    pub fn tiles_in(&self, bounds: Bounds) -> impl Iterator<Item = (IVec2, Tile)> {
        let reaches = self.cell.reaches(bounds);
        self.cells.within(self.cell.cells_in(bounds)).filter(move |(cell, _)| reaches(*cell))
    }

    /// The box around the cells that hold a tile. It looks at them all.
    pub fn bounds(&self) -> Option<Bounds> {
        self.tiles().map(|(cell, _)| self.cell_bounds(cell)).reduce(Bounds::union)
    }

    /// By how many cells a tile's shapes can stick out of its own.
    pub(super) fn reach(&self) -> i32 {
        let (own, shapes) =
            (self.cell_bounds((0, 0)), self.tileset.shape_bounds(self.cells.has_turns()));
        let shapes = Bounds::new(own.min + shapes.min, own.min + shapes.max);
        let CellRect { min, max } = self.cell.cells_in(shapes.union(own));
        max.max(-min).max_element()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.tileset.check()?;
        self.cell.check()?;
        let what = "the number of cells by which a tile's shape sticks out of its own";
        require(self.reach() <= FARTHEST_REACH, what, self.reach(), "32 at most")?;
        not_negative("its tiles' friction", self.surface.friction)?;
        not_negative("its tiles' restitution", self.surface.restitution)?;
        self.fault.as_deref().map_or(Ok(()), |fault| Err(Error::invalid(fault.to_owned())))
    }

    fn is_obstacle(&self, tile: Tile) -> bool {
        let details = self.tileset.details(tile.id());
        let wishes = [self.surface.is_solid, details.and_then(|it| it.is_solid)];
        let has_shape = details.is_some_and(|it| it.is_one_way || !it.shapes.is_empty());
        !wishes.contains(&Some(false))
            && (wishes.contains(&Some(true)) || has_shape || self.surface.is_one_way)
    }

    fn refuse(&mut self, fault: String) {
        self.fault.get_or_insert_with(|| fault.into());
    }
}
