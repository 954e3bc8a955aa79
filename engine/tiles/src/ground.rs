//! The border and the inside of the union of a chunk's tile shapes.
//!
//! Each side of each shape is cut where others meet it, and a part is kept if nothing lies just
//! outside it. The shapes of neighbouring chunks count too, so no side is left on a chunk's border.
//! Only a rectangle counts as a full cell. Diamonds and hexagons are polygons like any other.

use std::collections::{BTreeSet, HashMap};

use flipstage_core::math::{Affine2, IVec2, Vec2, ivec2};
use glam::DVec2;

use super::cells::CellRect;
use super::layout::CellShape;
use super::lines::{Point, Sides};
use super::tileset::{Details, TileShape};
use super::{Tile, TileMap};

/// Corners lie on a grid with this many steps to a pixel, so that those of neighbours are equal.
pub(super) const STEPS: f64 = 256.0;
/// Shapes drawn by hand miss their cell's edge by a little. This many steps are forgiven.
const SNAP: f64 = STEPS / 2.0;
/// How many steps outside a side to look for another shape. It is more than rounding moves one.
const PROBE: f64 = 1.5;

/// What a chunk collides by, in steps from its corner.
pub(super) struct Solids {
    /// The exposed sides of its solid shapes.
    pub border: Sides,
    /// Counter-clockwise loops that cover those shapes.
    pub inside: Vec<Vec<Point>>,
    /// The exposed tops of its one-way shapes.
    pub ledges: Sides,
}

pub(super) fn solids(map: &TileMap, chunk: IVec2) -> Solids {
    let (own, margin) = (CellRect::of_chunk(chunk), influence(map));
    let window = CellRect { min: own.min - margin, max: own.max + margin };
    let mut grounds = [(); 2].map(|()| Ground::new(map, own, window));
    let mut known: HashMap<Tile, Vec<(Piece, bool)>> = HashMap::new();
    for (cell, tile) in map.cells.within(window) {
        for (piece, is_one_way) in known.entry(tile).or_insert_with(|| pieces(map, tile)) {
            grounds[usize::from(*is_one_way)].add(cell - own.min, piece);
        }
    }
    let [border, mut ledges] = grounds.each_ref().map(Ground::border);
    ledges.retain(|(from, to)| to.0 < from.0);
    Solids { border, inside: grounds[0].inside(), ledges }
}

/// From how many cells away a tile can change which sides of another are exposed.
pub(super) fn influence(map: &TileMap) -> i32 {
    2 * map.reach() + 1
}

impl TileMap {
    /// Whether any tile that it has, or could be given, collides.
    pub fn may_collide(&self) -> bool {
        let collides = |it: &Details| it.is_solid.unwrap_or(it.is_one_way || !it.shapes.is_empty());
        let by_tiles =
            || self.surface.is_one_way || self.tileset.all_details().values().any(collides);
        self.surface.is_solid.unwrap_or_else(by_tiles)
    }
}

#[derive(Clone)]
enum Piece {
    /// The whole rectangle, which most tiles are.
    Full,
    /// Counter-clockwise.
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
}

/// A tile's shapes in steps from its cell's corner, and whether each is one-way.
fn pieces(map: &TileMap, tile: Tile) -> Vec<(Piece, bool)> {
    let details = map.tileset.details(tile.id());
    let is_one_way = map.surface.is_one_way || details.is_some_and(|it| it.is_one_way);
    let wishes = [map.surface.is_solid, details.and_then(|it| it.is_solid)];
    let shapes: &[TileShape] = details.map_or(&[], |it| &it.shapes);
    match map.tileset.picture(tile.id()) {
        Some(_) if wishes.contains(&Some(false)) => Vec::new(),
        Some((sheet, _)) if !shapes.is_empty() => {
            let place = |shape| Piece::of(shape, sheet.placement(tile), map.cell);
            shapes.iter().filter_map(|it| Some((place(it)?, is_one_way || it.is_one_way))).collect()
        }
        Some(_) if is_one_way || wishes.contains(&Some(true)) => {
            let outline = || Piece::Polygon(map.cell.outline().into_iter().map(steps).collect());
            vec![(if map.cell.is_rectangle() { Piece::Full } else { outline() }, is_one_way)]
        }
        _ => Vec::new(),
    }
}

fn steps(pixels: Vec2) -> DVec2 {
    DVec2::new(pixels.x.into(), pixels.y.into()) * STEPS
}

impl Piece {
    fn of(shape: &TileShape, placement: Affine2, around: CellShape) -> Option<Self> {
        // A diamond has its corners halfway along its box.
        let cell = steps(around.extent()) / if around.is_rectangle() { 1.0 } else { 2.0 };
        let place = |point: &Vec2| {
            let exact = steps(placement.transform_point2(*point));
            let edge = (exact / cell).round() * cell;
            DVec2::select((exact - edge).abs().cmplt(DVec2::splat(SNAP)), edge, exact.round())
        };
        let mut points: Vec<DVec2> = shape.points.iter().map(place).collect();
        points.dedup();
        if !shape.is_closed {
            return Some(Self::Line(points));
        }
        let doubled_area: f64 = ring(&points).map(|(from, to)| from.perp_dot(to)).sum();
        if doubled_area < 0.0 {
            points.reverse();
        }
        let is_inside = |point: &DVec2| *point == point.clamp(DVec2::ZERO, cell);
        let is_as_large = doubled_area.abs() == 2.0 * cell.x * cell.y;
        if around.is_rectangle() && is_as_large && points.iter().all(is_inside) {
            return Some(Self::Full);
        }
        // What is thinner than the snap has become a line.
        Some(if doubled_area == 0.0 { Self::Line(points) } else { Self::Polygon(points) })
            .filter(|piece| !piece.sides().is_empty())
    }

    /// With the solid on the left of each. A line is solid from both sides.
    fn sides(&self) -> Vec<(DVec2, DVec2)> {
        let mut sides = match self {
            Self::Full => Vec::new(),
            Self::Polygon(points) => ring(points).collect(),
            Self::Line(points) => {
                points.windows(2).flat_map(|it| [(it[0], it[1]), (it[1], it[0])]).collect()
            }
        };
        sides.retain(|(from, to)| from != to);
        sides
    }
}

/// A piece that is not a whole cell, in its place.
struct Placed {
    sides: Vec<(DVec2, DVec2)>,
    has_inside: bool,
    /// Whether its tile is in the chunk.
    is_own: bool,
}

/// The pieces in and around a chunk. Cells are counted from the chunk's first.
struct Ground {
    shape: CellShape,
    /// The size of the rectangles by which pieces are found. In that layout, they are the cells.
    cell: DVec2,
    own: CellRect,
    window: CellRect,
    is_full: Vec<bool>,
    placed: Vec<Placed>,
    /// The placed pieces that touch each rectangle.
    touching: HashMap<(i32, i32), Vec<usize>>,
}

impl Ground {
    fn new(map: &TileMap, own: CellRect, window: CellRect) -> Self {
        let relative =
            |rect: CellRect| CellRect { min: rect.min - own.min, max: rect.max - own.min };
        Self {
            shape: map.cell,
            cell: steps(map.cell.extent()),
            own: relative(own),
            window: relative(window),
            is_full: vec![false; window.size().element_product() as usize],
            placed: Vec::new(),
            touching: HashMap::new(),
        }
    }

    fn add(&mut self, cell: IVec2, piece: &Piece) {
        if let Piece::Full = piece {
            let index = self.index(cell);
            return self.is_full[index] = true;
        }
        // A chunk starts at an even cell, so the same rows are shifted when counted from there.
        let corner = steps(self.shape.corner(cell) - self.shape.corner(IVec2::ZERO));
        let mut sides = piece.sides();
        sides.iter_mut().for_each(|(from, to)| (*from, *to) = (*from + corner, *to + corner));
        for near in self.near(sides.iter().map(|(from, _)| *from)) {
            self.touching.entry(near.into()).or_default().push(self.placed.len());
        }
        let has_inside = matches!(piece, Piece::Polygon(_));
        self.placed.push(Placed { sides, has_inside, is_own: self.own.contains(cell) });
    }

    fn border(&self) -> Sides {
        let mut border = Sides::new();
        for cell in self.own.cells().filter(|cell| self.is_full(*cell)) {
            let neighbours = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
            for ((from, to), step) in self.square(cell).into_iter().zip(neighbours) {
                if self.is_full(cell + step) {
                } else if self.touching.contains_key(&cell.into()) {
                    self.add_exposed(from, to, &mut border);
                } else {
                    border.insert((point(from), point(to)));
                }
            }
        }
        for (from, to) in self.placed.iter().filter(|it| it.is_own).flat_map(|it| &it.sides) {
            self.add_exposed(*from, *to, &mut border);
        }
        border
    }

    /// The chunk's own polygons, and its full cells as a few rectangles.
    fn inside(&self) -> Vec<Vec<Point>> {
        let polygons = self.placed.iter().filter(|it| it.is_own && it.has_inside);
        let mut loops: Vec<Vec<Point>> =
            polygons.map(|it| it.sides.iter().map(|(from, _)| point(*from)).collect()).collect();
        let mut is_left = self.is_full.clone();
        for min in self.own.cells() {
            let is_free = |min: IVec2, max: IVec2| {
                self.own.contains(max)
                    && CellRect { min, max }.cells().all(|it| is_left[self.index(it)])
            };
            if !is_left[self.index(min)] {
                continue;
            }
            let mut max = min;
            while is_free(max + IVec2::X, max + IVec2::X) {
                max.x += 1;
            }
            while is_free(ivec2(min.x, max.y + 1), max + IVec2::Y) {
                max.y += 1;
            }
            CellRect { min, max }.cells().for_each(|it| is_left[self.index(it)] = false);
            let corners = [min, ivec2(max.x + 1, min.y), max + 1, ivec2(min.x, max.y + 1)];
            loops.push(corners.map(|it| point(self.corner(it))).into());
        }
        loops
    }

    fn add_exposed(&self, from: DVec2, to: DVec2, border: &mut Sides) {
        let cells = self.near([from, to].into_iter());
        let touching = cells.iter().filter_map(|cell| self.touching.get(&(*cell).into()));
        let others: BTreeSet<usize> = touching.flatten().copied().collect();
        let others = others.iter().map(|index| &self.placed[*index]);
        let squares =
            cells.iter().filter(|cell| self.is_full(**cell)).flat_map(|it| self.square(*it));
        let sides = others.clone().flat_map(|it| it.sides.iter().copied()).chain(squares);
        let mut cuts: Vec<f64> = sides.filter_map(|side| crossing((from, to), side)).collect();
        cuts.extend([0.0, 1.0]);
        cuts.sort_unstable_by(f64::total_cmp);
        let outwards = (from - to).perp().normalize() * PROBE;
        for part in cuts.windows(2) {
            let (start, end) = (point(from.lerp(to, part[0])), point(from.lerp(to, part[1])));
            let probe = from.lerp(to, part[0].midpoint(part[1])) + outwards;
            let is_covered = || {
                self.is_full(self.cell_at(probe))
                    || others.clone().any(|it| it.has_inside && encloses(&it.sides, probe))
            };
            if start != end && !is_covered() {
                border.insert((start, end));
            }
        }
    }

    /// The cells that touch the box around these points.
    fn near(&self, points: impl Iterator<Item = DVec2>) -> Vec<IVec2> {
        let cells =
            points.flat_map(|it| [it - 2.0 * PROBE, it + 2.0 * PROBE]).map(|it| self.cell_at(it));
        CellRect::around(cells).into_iter().flat_map(CellRect::cells).collect()
    }

    fn cell_at(&self, point: DVec2) -> IVec2 {
        let DVec2 { x, y } = (point / self.cell).floor();
        ivec2(x as i32, y as i32)
    }

    fn corner(&self, cell: IVec2) -> DVec2 {
        DVec2::new(cell.x.into(), cell.y.into()) * self.cell
    }

    /// A cell's bottom, right, top and left.
    fn square(&self, cell: IVec2) -> [(DVec2, DVec2); 4] {
        let [a, b, c, d] =
            [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|it| self.corner(cell + it));
        [(a, b), (b, c), (c, d), (d, a)]
    }

    fn is_full(&self, cell: IVec2) -> bool {
        self.window.contains(cell) && self.is_full[self.index(cell)]
    }

    fn index(&self, cell: IVec2) -> usize {
        let inner = cell - self.window.min;
        (inner.y * self.window.size().x + inner.x) as usize
    }
}

fn point(place: DVec2) -> Point {
    (place.x.round() as i64, place.y.round() as i64)
}

fn ring(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// How far along the first side the second meets it. Of one that runs along it, that is its start.
fn crossing((from, to): (DVec2, DVec2), (start, end): (DVec2, DVec2)) -> Option<f64> {
    let (along, other, offset) = (to - from, end - start, start - from);
    let share = if offset.perp_dot(along).abs() <= PROBE * along.length() {
        offset.dot(along) / along.length_squared()
    } else {
        let turn = along.perp_dot(other);
        (0.0..=1.0)
            .contains(&(offset.perp_dot(along) / turn))
            .then(|| offset.perp_dot(other) / turn)?
    };
    (share > 0.0 && share < 1.0).then_some(share)
}

fn encloses(sides: &[(DVec2, DVec2)], point: DVec2) -> bool {
    let passes_right = |(from, to): &&(DVec2, DVec2)| {
        (from.y > point.y) != (to.y > point.y)
            && ((*to - *from).perp_dot(point - *from) > 0.0) == (to.y > from.y)
    };
    sides.iter().filter(passes_right).count() % 2 == 1
}
