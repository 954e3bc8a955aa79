//! What rapier asks about each pair of shapes.

use std::sync::Arc;

use rapier2d::parry::query::details::NormalConstraints;
use rapier2d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher as Plain,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
    ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier2d::prelude::{ContactData, ContactManifold, ContactManifoldData, Pose, Shape, Vector};

use super::Meeting;
use crate::ground::overlap;
use crate::solver::terrain::Terrain;

type Answer<T> = Result<T, Unsupported>;

/// Gives rapier's own answers, but for overlaps and contacts. Each `pose` is that of the second
/// shape, as the first sees it.
pub(in crate::solver) struct Dispatcher {
    pub terrain: Arc<Terrain>,
    /// Zero without gravity.
    pub up: Vector,
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Answer<()> {
        Plain.contact_manifolds(pose, one, other, prediction, manifolds, workspace)?;
        let is_touching = manifolds.iter().any(|manifold| !manifold.points.is_empty());
        for (ground, shape, is_flipped) in [(one, other, false), (other, one, true)] {
            if (is_touching || !ground.is_convex())
                && let Some(firm) = self.terrain.firm(ground)
                && let pose = firm.pose * if is_flipped { pose.inverse() } else { *pose }
                && let Some(visitor) = self.terrain.visitor(shape, pose)
            {
                let meeting = Meeting { firm, visitor, is_flipped };
                if self.terrain.firm(shape).is_some() || !visitor.is_stopped_by(firm) {
                    meeting.report_inside(manifolds);
                } else if !meeting.dig_out(manifolds, self.up) {
                    let touching = manifolds.iter_mut().filter(|one| !one.points.is_empty());
                    touching.for_each(|manifold| meeting.smooth(manifold));
                }
            }
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
        first: Option<&dyn NormalConstraints>,
        second: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Answer<()> {
        Plain.contact_manifold_convex_convex(pose, one, other, first, second, prediction, manifold)
    }
}

impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
    ) -> Answer<ShapeIntersection> {
        Ok(ShapeIntersection::new(overlap(one, other, pose)))
    }

    fn distance(&self, pose: &Pose, one: &dyn Shape, other: &dyn Shape) -> Answer<ShapeDistance> {
        Plain.distance(pose, one, other)
    }

    fn contact(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
        prediction: f32,
    ) -> Answer<Option<Contact>> {
        Plain.contact(pose, one, other, prediction)
    }

    fn closest_points(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
        reach: f32,
    ) -> Answer<ClosestPoints> {
        Plain.closest_points(pose, one, other, reach)
    }

    fn cast_shapes(
        &self,
        pose: &Pose,
        velocity: Vector,
        one: &dyn Shape,
        other: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Answer<Option<ShapeCastHit>> {
        Plain.cast_shapes(pose, velocity, one, other, options)
    }

    fn cast_shapes_nonlinear(
        &self,
        motion: &NonlinearRigidMotion,
        one: &dyn Shape,
        other_motion: &NonlinearRigidMotion,
        other: &dyn Shape,
        start: f32,
        end: f32,
        stops: bool,
    ) -> Answer<Option<ShapeCastHit>> {
        Plain.cast_shapes_nonlinear(motion, one, other_motion, other, start, end, stops)
    }
}
