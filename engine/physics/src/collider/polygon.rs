//! Checking a polygon, and cutting it into convex pieces.

use flipstage_core::Error;
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::state::{State, Visitor};
use flipstage_core::validate::{finite_vector, require};
use rapier2d::parry::shape::TriMesh;
use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::Vector;

use super::trapezoids::trapezoids;

/// Checking and cutting take time that grows with the square of this.
const MOST_CORNERS: usize = 4_096;

type Side = (Vec2, Vec2);

#[derive(Debug, PartialEq)]
pub(super) struct Polygon {
    /// Counter-clockwise, as are the pieces.
    pub corners: Vec<Vec2>,
    pub pieces: Vec<Vec<Vec2>>,
}

/// The pieces follow from the corners. With a skipped field, no two polygons would be the same.
impl State for Polygon {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| _ = fields.field("corners", &self.corners));
    }
}

impl Polygon {
    pub fn new(corners: Vec<Vec2>) -> Result<Self, Error> {
        corners.iter().try_for_each(|corner| finite_vector("a corner of its collider", *corner))?;
        let mut corners = without_idle_points(&corners, true);
        require(
            (3..=MOST_CORNERS).contains(&corners.len()),
            "the number of its polygon's corners, without repeats and those on a straight side,",
            corners.len(),
            "from 3 to 4096",
        )?;
        let is_touching = first_pair(&corners, meet).is_some();
        if let Some(near) = is_touching.then(|| first_pair(&corners, cross)).flatten() {
            return Err(Error::invalid(format!(
                "its polygon's side from {near} crosses another, or touches it at more than a \
                point: list the corners in order around the border"
            )));
        }
        if doubled_area(&corners) < 0.0 {
            corners.reverse();
        }
        let pieces = if is_touching {
            Some(trapezoids(&sides(&corners).collect::<Vec<_>>())).filter(|all| !all.is_empty())
        } else {
            convex_pieces(&corners).filter(|_| doubled_area(&corners) > 0.0)
        };
        let pieces = pieces.ok_or_else(|| {
            Error::invalid("its polygon is too thin to have an inside: use a chain")
        })?;
        Ok(Self { corners, pieces })
    }
}

/// Leaves out repeated points and those in the middle of a straight run, which bodies would catch on.
pub(super) fn without_idle_points(points: &[Vec2], is_closed: bool) -> Vec<Vec2> {
    let mut kept = Vec::with_capacity(points.len());
    for &point in points {
        if matches!(kept[..], [.., before, last] if is_idle(before, last, point)) {
            kept.pop();
        }
        if kept.last() != Some(&point) {
            kept.push(point);
        }
    }
    while let (true, &[first, second, ..], &[.., before, last]) = (is_closed, &kept[..], &kept[..])
    {
        if is_idle(before, last, first) {
            kept.pop();
        } else if is_idle(last, first, second) {
            kept.remove(0);
        } else {
            break;
        }
    }
    kept
}

fn is_idle(before: Vec2, point: Vec2, after: Vec2) -> bool {
    let (from, to) = (point - before, after - point);
    from.perp_dot(to).abs() <= 1e-6 * from.dot(to)
}

/// Positive if the corners run counter-clockwise.
pub(super) fn doubled_area(corners: &[Vec2]) -> f32 {
    sides(corners).map(|(from, to)| (from - corners[0]).perp_dot(to - corners[0])).sum()
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = Side> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The start of the first side that is so related to a later one.
fn first_pair(corners: &[Vec2], are_related: fn(Side, Side, bool) -> bool) -> Option<Vec2> {
    let sides: Vec<_> = sides(corners).collect();
    let has_later = |index: usize| {
        (index + 1..sides.len()).any(|later| {
            let are_neighbours = later == index + 1 || later - index == sides.len() - 1;
            are_related(sides[index], sides[later], are_neighbours)
        })
    };
    (0..sides.len()).find(|index| has_later(*index)).map(|index| corners[index])
}

/// Whether two sides pass through each other, or run along each other.
fn cross((a, b): Side, (c, d): Side, _: bool) -> bool {
    let lefts = |(a, b): Side, ends: [Vec2; 2]| ends.map(|end| (b - a).perp_dot(end - a));
    let ([one, two], [three, four]) = (lefts((a, b), [c, d]), lefts((c, d), [a, b]));
    let [from, to] = [c, d].map(|end| (end - a).dot(b - a));
    let overlap = from.max(to) > 0.0 && from.min(to) < a.distance_squared(b);
    (one * two < 0.0 && three * four < 0.0) || (one == 0.0 && two == 0.0 && overlap)
}

/// Whether two sides have a point in common that is not the corner between them.
fn meet(one: Side, other: Side, are_neighbours: bool) -> bool {
    let reaches = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
        a.max(b).cmpge(c.min(d)).all() && (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) <= 0.0
    };
    !are_neighbours && reaches(one, other) && reaches(other, one)
}

fn convex_pieces(corners: &[Vec2]) -> Option<Vec<Vec<Vec2>>> {
    let turns_left = |((a, b), c): ((Vec2, Vec2), &Vec2)| (b - a).perp_dot(*c - b) > 0.0;
    if sides(corners).zip(corners.iter().cycle().skip(2)).all(turns_left) {
        return Some(vec![corners.to_vec()]);
    }
    let mesh = TriMesh::from_polygon(corners.iter().map(|at| Vector::new(at.x, at.y)).collect())?;
    let pieces = hertel_mehlhorn(mesh.vertices(), mesh.indices()).into_iter();
    Some(pieces.map(|piece| piece.into_iter().map(|at| vec2(at.x, at.y)).collect()).collect())
}
