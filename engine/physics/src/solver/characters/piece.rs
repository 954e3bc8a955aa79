//! Colliders as convex pieces, in pixels.

use flipstage_core::math::{Vec2, vec2};
use rapier2d::parry::shape::{PolylineFlags, TypedShape};
use rapier2d::prelude::{Aabb, Pose, Shape, Vector};
use smallvec::SmallVec;

use crate::units::{PIXELS_PER_METRE, to_pixels};

/// All that is within `radius` of a convex polygon, a line or a point.
pub(super) struct Piece {
    corners: SmallVec<[Vec2; 4]>,
    pub normals: SmallVec<[Vec2; 4]>,
    pub radius: f32,
    /// The open side of a one-sided line.
    pub outward: Option<Vec2>,
}

impl Piece {
    /// Visits the pieces of a shape, leaving out some that are not `near`. Both that and the pose
    /// are measured from the character, which keeps the numbers small and so exact.
    pub fn each(shape: &dyn Shape, pose: &Pose, near: Option<&Aabb>, visit: &mut dyn FnMut(Self)) {
        let everywhere = || shape.compute_local_aabb();
        let local = || near.map_or_else(everywhere, |near| near.transform_by(&pose.inverse()));
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => visit(Self::new(&[Vector::ZERO], ball.radius, pose)),
            TypedShape::Capsule(capsule) => {
                visit(Self::new(&[capsule.segment.a, capsule.segment.b], capsule.radius, pose));
            }
            TypedShape::Cuboid(cuboid) => {
                let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
                let corners = signs.map(|(x, y)| Vector::new(x, y) * cuboid.half_extents);
                visit(Self::new(&corners, 0.0, pose));
            }
            TypedShape::Segment(side) => visit(Self::new(&[side.a, side.b], 0.0, pose)),
            TypedShape::ConvexPolygon(polygon) => visit(Self::new(polygon.points(), 0.0, pose)),
            TypedShape::Polyline(line) => {
                let is_one_sided = line.flags().contains(PolylineFlags::ORIENTED);
                for side in line.bvh().intersect_aabb(&local()).map(|index| line.segment(index)) {
                    let piece = Self::new(&[side.a, side.b], 0.0, pose);
                    let outward = piece.normals.first().copied().filter(|_| is_one_sided);
                    visit(Self { outward, ..piece });
                }
            }
            TypedShape::Compound(compound) => {
                for index in compound.bvh().intersect_aabb(&local()) {
                    let (offset, part) = &compound.shapes()[index as usize];
                    Self::each(&**part, &(*pose * *offset), near, visit);
                }
            }
            _ => unreachable!("a collider has no other kind of shape"),
        }
    }

    /// `corners` run counter-clockwise.
    fn new(corners: &[Vector], radius: f32, pose: &Pose) -> Self {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let sides = sides.map(|(from, to)| to_pixels(pose.rotation.transform_vector(*to - *from)));
        let normals = sides.map(|side| vec2(side.y, -side.x) / side.length());
        Self {
            corners: corners.iter().map(|at| to_pixels(pose.transform_point(*at))).collect(),
            normals: normals.filter(|normal| normal.is_finite()).collect(),
            radius: radius * PIXELS_PER_METRE,
            outward: None,
        }
    }

    /// How far it extends in a direction.
    pub fn reach(&self, way: Vec2) -> f32 {
        let further = |most: f32, it: f32| if it > most { it } else { most };
        self.corners.iter().map(|corner| corner.dot(way)).fold(f32::MIN, further) + self.radius
    }

    /// From where to where along `across` its farthest side or corner in a direction lies.
    pub fn face(&self, way: Vec2, across: Vec2) -> (f32, f32) {
        let level = self.reach(way) - self.radius - 0.25;
        let farthest = self.corners.iter().filter(|corner| corner.dot(way) >= level);
        let places = farthest.map(|corner| corner.dot(across));
        places.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }
}
