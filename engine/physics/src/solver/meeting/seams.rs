//! Keeping bodies from catching where two parts of the terrain meet.
//!
//! A body rests a little below a surface, and so meets the side of the next part, or its corner.
//! But a corner that lies on the surface of another part is none, and cannot push along that surface.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::shape::{PolylineFlags, TypedShape};
use rapier2d::prelude::{Aabb, ContactManifold, Pose, Ray, Shape, Vector};

use super::Meeting;
use crate::ground::as_line;
use crate::solver::one_way::is_on_top;
use crate::solver::terrain::{Firm, Visitor};
use crate::units::PIXELS_PER_METRE;

/// How far a corner may be from a surface and still lie on it.
const FLUSH: f32 = 0.5 / PIXELS_PER_METRE;
/// How much deeper than the corner the rest of a contact may be.
const LEVEL: f32 = 0.05 / PIXELS_PER_METRE;
/// The sine of the least angle that counts.
const LEAN: f32 = 0.005;
/// How deep a body may be in a one-way collider and still be on it.
const SINKING: f32 = 2.0 / PIXELS_PER_METRE;

/// It has the solid on its left.
#[derive(Clone, Copy)]
struct Side {
    /// Of a composite shape.
    part: u32,
    from: Vector,
    to: Vector,
}

impl Meeting<'_> {
    /// Drops or turns a contact with a corner that is only a seam.
    pub fn smooth(&self, manifold: &mut ContactManifold) {
        let [pose, _] = self.poses(manifold);
        let [normal, _] = self.ordered([manifold.local_n1, manifold.local_n2]);
        let [part, _] = self.ordered([manifold.subshape1, manifold.subshape2]);
        let deepest = manifold.points.iter().map(|point| point.dist).fold(f32::MAX, f32::min);
        let mut points = manifold.points.iter().filter(|point| point.dist <= deepest + LEVEL);
        let seam = points.find_map(|point| {
            let corner = pose * self.ordered([point.local_p1, point.local_p2])[0];
            Some((corner, self.true_normal(corner, part, pose.rotation * normal)?))
        });
        let Some((corner, normal)) = seam else { return };
        manifold.clear();
        // The other part holds the visitor up, unless that is narrow and has sunk far into both.
        let Visitor { shape, pose, middle, .. } = self.visitor;
        let ray = Ray::new(middle, -normal);
        if deepest < 0.0
            && let Some(reach) = shape.cast_ray(&pose, &ray, f32::MAX, false)
            && let depth = reach - (middle - corner).dot(normal)
            && depth > FLUSH
        {
            self.push(manifold, ray.point_at(reach - depth), normal, depth);
        }
    }

    /// Where the terrain faces, if this point is a corner of the part and cannot have that normal.
    fn true_normal(&self, point: Vector, part: u32, normal: Vector) -> Option<Vector> {
        let mut arms: Vec<Vector> = Vec::new();
        self.firm.sides_near(around(point), &mut |side| {
            for (end, other) in [(side.from, side.to), (side.to, side.from)] {
                if side.part == part && end.distance(point) <= LEVEL {
                    arms.push((other - end).normalize_or_zero());
                }
            }
        });
        if arms.is_empty() {
            return None;
        }
        let mut found: Option<Vector> = None;
        let near = around(point).merged(&around(self.visitor.middle));
        for other in self.visitor.near(near) {
            let is_own = other.entity == self.firm.entity;
            // Rapier knows the corners of a one-sided line.
            if is_own && is_one_sided(&*other.shape) {
                continue;
            }
            other.sides_near(near, &mut |side| {
                if !(is_own && side.part == part)
                    && (point - side.from).dot(side.outward()).abs() <= FLUSH
                    && self.is_before(other, side)
                {
                    let limit = self.limit(side, point, &arms, normal);
                    let turns_less =
                        |a: &Vector, b: &Vector| a.dot(normal).total_cmp(&b.dot(normal));
                    found = found.into_iter().chain(limit).max_by(turns_less);
                }
            });
        }
        found
    }

    /// Whether the visitor is on the open side of a surface that stops it.
    fn is_before(&self, firm: &Firm, side: Side) -> bool {
        let (outward, visitor) = (side.outward(), self.visitor);
        let height = (visitor.middle - side.from).dot(outward);
        let is_on = |top| is_on_top(outward, top) && height >= visitor.reach(-outward) - SINKING;
        height > 0.0 && firm.top.is_none_or(is_on)
    }

    /// If a corner with these arms carries on the surface of this side, and `normal` leans further
    /// towards the side than the two together allow, the most that they do allow.
    fn limit(&self, side: Side, corner: Vector, arms: &[Vector], normal: Vector) -> Option<Vector> {
        let (outward, visitor) = (side.outward(), self.visitor);
        let turn = outward.perp_dot(normal).signum();
        let along = outward.perp() * turn;
        let [from, to, middle] =
            [side.from, side.to, visitor.middle].map(|point| (point - corner).dot(along));
        // A gap is none to what still rests on the side before it.
        let is_resting =
            (visitor.middle - side.from).dot(outward) >= visitor.reach(-outward) - FLUSH;
        let gap = if is_resting { middle.max(0.0) } else { 0.0 };
        if from.min(to) > gap + FLUSH || from.max(to) <= FLUSH {
            return None;
        }
        // An arm that rises from the surface is a slope or a wall, and keeps its own normal.
        let rising = arms.iter().filter(|arm| arm.dot(outward) > LEAN);
        let nearest = rising.max_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
        let limit = nearest.map_or(outward, |arm| arm.perp() * turn);
        let is_beyond = limit.perp_dot(normal) * turn > LEAN && normal.dot(along) > LEAN;
        (is_beyond && limit.dot(along) > -LEAN).then_some(limit)
    }
}

impl Side {
    fn outward(self) -> Vector {
        (self.from - self.to).perp().normalize_or_zero()
    }
}

impl Firm {
    fn sides_near(&self, bounds: Aabb, visit: &mut dyn FnMut(Side)) {
        each_side(&*self.shape, &self.pose, (0, bounds), visit);
    }
}

/// Visits the straight sides of a shape, leaving out some that are outside the bounds.
fn each_side(
    shape: &dyn Shape,
    pose: &Pose,
    (part, bounds): (u32, Aabb),
    visit: &mut dyn FnMut(Side),
) {
    let near = || bounds.transform_by(&pose.inverse());
    let mut ring = |part: u32, corners: &[Vector], count: usize| {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)).take(count) {
            visit(Side { part, from: *pose * *from, to: *pose * *to });
        }
    };
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            ring(part, &signs.map(|(x, y)| Vector::new(x, y) * cuboid.half_extents), 4);
        }
        TypedShape::ConvexPolygon(polygon) => ring(part, polygon.points(), usize::MAX),
        TypedShape::Segment(side) => ring(part, &[side.a, side.b], 2),
        TypedShape::Polyline(line) => {
            for index in line.bvh().intersect_aabb(&near()) {
                let side = line.segment(index);
                ring(index, &[side.a, side.b], if is_one_sided(shape) { 1 } else { 2 });
            }
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&near()) {
                let (offset, part) = &compound.shapes()[index as usize];
                each_side(&**part, &(*pose * *offset), (index, bounds), visit);
            }
        }
        _ => {}
    }
}

fn is_one_sided(shape: &dyn Shape) -> bool {
    as_line(shape).is_some_and(|line| line.flags().contains(PolylineFlags::ORIENTED))
}

fn around(point: Vector) -> Aabb {
    Aabb::from_half_extents(point, Vector::splat(FLUSH))
}
