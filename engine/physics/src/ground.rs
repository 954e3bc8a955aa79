//! The shape of ground: a one-sided border, and the inside that rapier's lines lack.
//!
//! Contacts and sweeps see only the border, which has no seams. Points, rays and overlaps also see
//! the inside.

use rapier2d::parry::bounding_volume::{BoundingSphere, BoundingVolume};
use rapier2d::parry::query::{
    DefaultQueryDispatcher, PointProjection, PointQuery, QueryDispatcher, RayCast, RayIntersection,
};
use rapier2d::parry::shape::{CompositeShape, FeatureId, Polyline, ShapeType, TypedShape};
use rapier2d::prelude::{Aabb, MassProperties, Pose, Ray, Shape, Vector};

use super::units::PIXELS_PER_METRE;

/// A point that is this near the border lies on it.
const HAIR: f32 = 1e-4 / PIXELS_PER_METRE;

#[derive(Clone)]
pub(super) struct Ground {
    /// Where it meets the open. A part of a larger ground may have none.
    pub border: Polyline,
    /// Loops that go counter-clockwise around the inside.
    pub rim: Polyline,
}

impl Ground {
    /// Of two grounds that share a side, just one encloses each point of it.
    fn encloses(&self, point: Vector) -> bool {
        let rightwards = Aabb::new(point, Vector::new(f32::MAX, point.y));
        let sides = self.rim.bvh().intersect_aabb(&rightwards).map(|index| self.rim.segment(index));
        let turns = sides.map(|side| {
            let is_left = (side.b - side.a).perp_dot(point - side.a);
            match (side.a.y <= point.y, side.b.y <= point.y) {
                (true, false) if is_left > 0.0 => 1,
                (false, true) if is_left < 0.0 => -1,
                _ => 0,
            }
        });
        turns.sum::<i32>() > 0
    }
}

/// Whether a point is inside a shape or on its border. Lines hold none.
pub(super) fn holds(shape: &dyn Shape, pose: &Pose, point: Vector) -> bool {
    let point = pose.inverse_transform_point(point);
    match shape.as_typed_shape() {
        // Rapier would search for the nearest point, which takes many times as long.
        TypedShape::ConvexPolygon(polygon) => {
            let mut sides = polygon.points().iter().zip(polygon.normals());
            sides.all(|(corner, normal)| (point - *corner).dot(*normal) <= HAIR)
        }
        TypedShape::Compound(compound) => {
            let bounds = Aabb::new(point, point);
            let mut near =
                compound.bvh().intersect_aabb(&bounds).map(|at| &compound.shapes()[at as usize]);
            near.any(|(offset, part)| holds(&**part, offset, point))
        }
        _ => shape.as_polyline().is_none() && shape.contains_local_point(point),
    }
}

/// Whether two shapes overlap, given the second's pose as the first sees it.
pub(super) fn overlap(one: &dyn Shape, other: &dyn Shape, pose: &Pose) -> bool {
    let found = DefaultQueryDispatcher.intersection_test(pose, one, other);
    found.is_ok_and(|found| found.intersecting)
        || buries(one, other, pose)
        || buries(other, one, &pose.inverse())
}

/// Whether the first shape is ground, and has the middle of a part of the second inside it.
pub(super) fn buries(ground: &dyn Shape, shape: &dyn Shape, pose: &Pose) -> bool {
    ground.as_shape::<Ground>().is_some_and(|ground| match shape.as_compound() {
        Some(compound) => {
            let mut parts = compound.shapes().iter();
            parts.any(|(offset, part)| ground.encloses(*pose * (*offset * middle(&**part))))
        }
        None => ground.encloses(*pose * middle(shape)),
    })
}

/// A point that is well within a shape, or on a line. Of a compound, it is in the largest part.
pub(super) fn middle(shape: &dyn Shape) -> Vector {
    match shape.as_typed_shape() {
        TypedShape::ConvexPolygon(polygon) => {
            polygon.points().iter().sum::<Vector>() / polygon.points().len() as f32
        }
        TypedShape::Compound(compound) => {
            let size = |index: &usize| compound.aabbs()[*index].extents().min_element();
            let largest = (0..compound.shapes().len()).max_by(|a, b| size(a).total_cmp(&size(b)));
            let (offset, part) = &compound.shapes()[largest.expect("a compound has parts")];
            *offset * middle(&**part)
        }
        TypedShape::Polyline(line) if line.num_segments() > 0 => line.segment(0).a,
        _ => shape.compute_local_aabb().center(),
    }
}

/// The shape as a line of several sides, if it is one or is ground.
pub(super) fn as_line(shape: &dyn Shape) -> Option<&Polyline> {
    match shape.as_typed_shape() {
        TypedShape::Polyline(line) => Some(line),
        _ => None,
    }
}

impl PointQuery for Ground {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        let is_inside = self.encloses(point);
        let nearest = || self.rim.project_local_point_and_get_feature(point).0.point;
        PointProjection::new(is_inside, if is_inside && solid { point } else { nearest() })
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Unknown)
    }

    fn contains_local_point(&self, point: Vector) -> bool {
        let bounds = Aabb::from_half_extents(point, Vector::splat(HAIR));
        let mut near = self.border.bvh().intersect_aabb(&bounds);
        self.encloses(point)
            || near.any(|at| self.border.segment(at).distance_to_local_point(point, true) <= HAIR)
    }
}

impl RayCast for Ground {
    /// From the inside, a ray that is not `solid` ends at the next side of the rim.
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        reach: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        match (self.encloses(ray.origin), solid) {
            (true, true) => Some(RayIntersection::new(0.0, Vector::ZERO, FeatureId::Unknown)),
            (true, false) => self.rim.cast_local_ray_and_get_normal(ray, reach, false),
            (false, _) => self.border.cast_local_ray_and_get_normal(ray, reach, solid),
        }
    }
}

impl Shape for Ground {
    fn compute_local_aabb(&self) -> Aabb {
        self.rim.local_aabb().merged(&self.border.local_aabb())
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.compute_local_aabb().bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vector, _: u32) -> Option<Box<dyn Shape>> {
        let Self { border, rim } = self.clone();
        Some(Box::new(Self { border: border.scaled(scale), rim: rim.scaled(scale) }))
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.border.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        self.border.shape_type()
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        self.border.as_typed_shape()
    }

    fn ccd_thickness(&self) -> f32 {
        self.border.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.border.ccd_angular_thickness()
    }

    fn as_composite_shape(&self) -> Option<&(dyn CompositeShape + Sync)> {
        self.border.as_composite_shape()
    }
}
