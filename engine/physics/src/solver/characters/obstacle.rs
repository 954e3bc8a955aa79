//! The places where a piece of a character would overlap a piece of something else.
//!
//! They form a convex polygon, so moving the character is casting a ray. An overlap counts only
//! beyond a small tolerance, and yet a move ends exactly on the surface. So a character that slides
//! along one piece is clear of the next, and no seam can catch it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flipstage_core::ecs::Entity;
use flipstage_core::math::{PI, Vec2};

use super::piece::Piece;
use crate::solver::one_way::is_on_top;
use crate::units::to_metres;

/// The most pixels by which the straight sides that stand in for a curve stray from it.
const ROUNDNESS: f32 = 0.02;
/// The cosine that still counts as a right angle.
pub(super) const SQUARE: f32 = 1e-3;

pub(super) struct Obstacle {
    pub source: Source,
    own: Rc<Piece>,
    other: Rc<Piece>,
    sides: Vec<Side>,
    /// The last answer of `nearest`, which a turn asks for one place many times.
    nearest: Cell<Option<(Vec2, Side)>>,
}

/// The two colliders that an obstacle comes from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// The character's own.
    pub collider: Entity,
    pub other: Entity,
    pub other_body: Entity,
    pub kind: Kind,
    /// Where the top of a one-way collider faces.
    pub top: Option<Vec2>,
    /// How far it was carried in this tick, near the character.
    pub shift: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Fixed or kinematic.
    Firm,
    Dynamic,
    Character,
}

#[derive(Clone, Copy)]
pub(super) struct Side {
    pub normal: Vec2,
    offset: f32,
}

/// Where a move meets an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub side: Side,
    /// The share of the move after which the overlap would count.
    pub share: f32,
}

impl Side {
    /// It is negative behind the side.
    pub fn distance(&self, position: Vec2) -> f32 {
        self.normal.dot(position) - self.offset
    }
}

impl Obstacle {
    pub fn new(source: Source, own: Rc<Piece>, other: Rc<Piece>) -> Self {
        let straight = other.normals.iter().copied().chain(own.normals.iter().map(|own| -*own));
        let side = |normal: Vec2| Side { normal, offset: other.reach(normal) + own.reach(-normal) };
        let sides = with_compass(own.radius + other.radius, |compass| {
            let mut sides =
                Vec::with_capacity(other.normals.len() + own.normals.len() + compass.len());
            sides.extend(straight.map(side));
            sides.extend(compass.iter().copied().map(side));
            sides
        });
        Self { source, own, other, sides, nearest: Cell::new(None) }
    }

    pub fn entry(&self, from: Vec2, motion: Vec2, tolerance: f32) -> Option<Entry> {
        let (mut entry, mut exit): (Option<Entry>, f32) = (None, 1.0);
        for &side in &self.sides {
            let (gap, approach) = (side.distance(from) + tolerance, -side.normal.dot(motion));
            if gap > 0.0 && gap >= approach {
                return None;
            } else if gap > 0.0 && entry.is_none_or(|entry| gap / approach > entry.share) {
                entry = Some(Entry { side, share: gap / approach });
            } else if approach < 0.0 {
                exit = exit.min(gap / approach);
            }
        }
        if let Some(entry) = entry {
            return (entry.share < exit && self.stops_at(entry.side.normal)).then_some(entry);
        }
        // From the inside, every way is open but further in.
        let side = farthest_out(self.ways_out(), from).filter(|_| self.source.top.is_none())?;
        (side.normal.dot(motion) < -SQUARE * motion.length()).then_some(Entry { side, share: 0.0 })
    }

    /// The side that a place is farthest outside of, or else least deep behind.
    pub fn nearest(&self, position: Vec2) -> Side {
        let bits = |place: Vec2| place.to_array().map(f32::to_bits);
        let known = self.nearest.get().filter(|(place, _)| bits(*place) == bits(position));
        known.map(|(_, side)| side).unwrap_or_else(|| {
            let side =
                farthest_out(self.sides.iter().copied(), position).expect("an obstacle has sides");
            self.nearest.set(Some((position, side)));
            side
        })
    }

    /// It is negative outside.
    pub fn depth(&self, position: Vec2) -> f32 {
        -self.nearest(position).distance(position)
    }

    /// The sides through which a character that is inside may leave.
    pub fn ways_out(&self) -> impl Iterator<Item = Side> {
        let is_open = |side: &Side| self.other.outward.is_none_or(|o| o.dot(side.normal) > SQUARE);
        self.sides.iter().copied().filter(is_open)
    }

    /// Whether it is a side of the border of ground, which stops nothing that comes from behind.
    pub fn is_border(&self) -> bool {
        self.other.outward.is_some() && self.source.top.is_none()
    }

    /// How far it is from a place inside to the border, in a direction.
    pub fn exit(&self, from: Vec2, way: Vec2) -> f32 {
        let ahead = self.sides.iter().filter(|side| side.normal.dot(way) > SQUARE);
        ahead.map(|side| -side.distance(from) / side.normal.dot(way)).fold(f32::MAX, f32::min)
    }

    /// Whether it stops what comes at the side with this normal.
    pub fn stops_at(&self, normal: Vec2) -> bool {
        let unit = |way: Vec2| to_metres(way).normalize();
        self.source.top.is_none_or(|top| is_on_top(unit(normal), unit(top)))
            && self.other.outward.is_none_or(|outward| outward.dot(normal) > -SQUARE)
    }

    /// The middle of where the two pieces touch, with the character in this place.
    pub fn point(&self, position: Vec2, normal: Vec2) -> Vec2 {
        let (across, along) = (normal.perp(), position.dot(normal.perp()));
        let (own, other) = (self.own.face(-normal, across), self.other.face(normal, across));
        let middle = ((own.0 + along).max(other.0) + (own.1 + along).min(other.1)) / 2.0;
        across * middle + normal * self.other.reach(normal)
    }

    /// The size of the character's piece along a direction.
    pub fn breadth(&self, way: Vec2) -> f32 {
        self.own.reach(way) + self.own.reach(-way)
    }

    /// The radius of the character's piece, if it is round.
    pub fn rounding(&self) -> f32 {
        self.own.radius
    }
}

/// The last of the sides that a place is farthest outside of.
fn farthest_out(mut sides: impl Iterator<Item = Side>, position: Vec2) -> Option<Side> {
    let mut best = sides.next().map(|side| (side.distance(position), side))?;
    for side in sides {
        let distance = side.distance(position);
        // Most sides are nearer, which the first comparison tells more quickly.
        if distance >= best.0 && distance.total_cmp(&best.0).is_ge() {
            best = (distance, side);
        }
    }
    Some(best.1)
}

/// Lends the normals of a polygon that stands in for a circle. There are none for a radius of zero.
fn with_compass<T>(radius: f32, work: impl FnOnce(&[Vec2]) -> T) -> T {
    thread_local!(static KNOWN: RefCell<Vec<Vec<Vec2>>> = const { RefCell::new(Vec::new()) });
    let count = (PI / 4.0 * (radius / (2.0 * ROUNDNESS)).sqrt()).ceil().min(256.0);
    KNOWN.with_borrow_mut(|known| {
        known.resize(known.len().max(count as usize + 1), Vec::new());
        let normals = &mut known[count as usize];
        if normals.is_empty() {
            let quarter = (0..count as u16).map(|step| f32::from(step) / count * PI / 2.0);
            let ways = quarter.map(Vec2::from_angle);
            normals.extend(ways.flat_map(|way| [way, way.perp(), -way, -way.perp()]));
        }
        work(normals)
    })
}
