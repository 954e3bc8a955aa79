//! When two moving colliders first touch.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::sweep_toi::{Sweep, SweepToiStatus, ToiProxy, sweep_time_of_impact};
use rapier2d::prelude::{Aabb, Collider, Pose, Shape, Vector};

use crate::ground::{as_line, overlap};
use crate::units::PIXELS_PER_METRE;

/// How near two colliders must come to touch. Rapier makes a contact of four times this.
const SLOP: f32 = 0.16 / PIXELS_PER_METRE;
/// Solid colliders stop a little apart, where the solver is rigid. Once they overlap it is soft,
/// and a very fast body would sink right through a thin one.
pub(super) const GAP: f32 = 3.0 * SLOP;

/// A collider on a body that moves.
pub(super) struct Path<'a> {
    shape: &'a dyn Shape,
    offset: Pose,
    body: Sweep,
}

#[derive(Clone, Copy)]
pub(super) struct Impact {
    /// How much of the step had passed.
    pub share: f32,
    pub point: Vector,
    /// From the second collider towards the first.
    pub normal: Vector,
}

impl<'a> Path<'a> {
    pub fn new(solid: &'a Collider, body: Sweep) -> Self {
        let offset = solid.position_wrt_parent().copied().unwrap_or(Pose::IDENTITY);
        Self { shape: solid.shape(), offset, body }
    }

    /// Around all that it passes over, or nearly so if it turns far.
    pub fn bounds(&self) -> Aabb {
        let at = |share| self.shape.compute_aabb(&self.pose(share));
        let ends = at(0.0).merged(&at(1.0));
        if self.body.q1 == self.body.q2 { ends } else { ends.merged(&at(0.5)) }
    }

    /// When they first come within about `gap`. At a share of zero they are from the start.
    pub fn impact(&self, other: &Self, gap: f32) -> Option<Impact> {
        let mut first: Option<Impact> = None;
        self.pieces(other.bounds(), gap, &mut |own, own_sweep| {
            other.pieces(self.bounds(), 0.0, &mut |proxy, sweep| {
                let latest = first.map_or(1.0, |first| first.share);
                let hit = sweep_time_of_impact(own, own_sweep, proxy, sweep, latest, SLOP);
                let is_hit = matches!(hit.status, SweepToiStatus::Hit | SweepToiStatus::Failed);
                if is_hit && hit.fraction < latest {
                    first =
                        Some(Impact { share: hit.fraction, point: hit.point, normal: -hit.normal });
                }
            });
        });
        first
    }

    /// Whether the two overlap at the end.
    pub fn ends_in(&self, other: &Self) -> bool {
        self.is_in(other, 1.0)
    }

    /// Whether the two are apart all the way.
    pub fn misses(&self, other: &Self) -> bool {
        !self.is_in(other, 0.0) && self.impact(other, 0.0).is_none()
    }

    pub fn shifted(&self, shift: Vector) -> Self {
        let body = Sweep { c1: self.body.c1 + shift, c2: self.body.c2 + shift, ..self.body };
        Self { body, ..*self }
    }

    /// Where something ends that has this pose at `share`, and from then on sticks to the collider.
    pub fn carry(&self, share: f32, pose: &Pose) -> Pose {
        let (then, now) = (self.pose(share), self.pose(1.0));
        // A ball's turning moves no part of its border.
        if self.shape.as_ball().is_some() || then.rotation == now.rotation {
            return Pose::from_translation(now.translation - then.translation) * *pose;
        }
        Pose::from_parts(now * then.inverse_transform_point(pose.translation), pose.rotation)
    }

    fn is_in(&self, other: &Self, share: f32) -> bool {
        overlap(self.shape, other.shape, &self.pose(share).inv_mul(&other.pose(share)))
    }

    fn pose(&self, share: f32) -> Pose {
        self.body.transform_at(share) * self.offset
    }

    /// Visits its convex pieces that may pass through `near`.
    fn pieces(&self, near: Aabb, padding: f32, visit: &mut dyn FnMut(&ToiProxy<'_>, &Sweep)) {
        let mut piece = |shape: &dyn Shape, offset: Pose| {
            let [from, to] = [0.0, 1.0].map(|share| self.body.transform_at(share) * offset);
            let centre = offset.inverse_transform_point(self.body.local_center);
            if let Some(mut proxy) = ToiProxy::from_shape(shape) {
                proxy.radius += padding;
                visit(&proxy, &Sweep::from_poses(&from, &to, centre));
            }
        };
        let local = |share| near.transform_by(&self.pose(share).inverse());
        let near = || local(0.0).merged(&local(1.0)).loosened(SLOP);
        if let Some(compound) = self.shape.as_compound() {
            for index in compound.bvh().intersect_aabb(&near()) {
                let (pose, shape) = &compound.shapes()[index as usize];
                piece(&**shape, self.offset * *pose);
            }
        } else if let Some(line) = as_line(self.shape) {
            let near = near();
            line.bvh()
                .intersect_aabb(&near)
                .for_each(|index| piece(&line.segment(index), self.offset));
        } else {
            piece(self.shape, self.offset);
        }
    }
}
