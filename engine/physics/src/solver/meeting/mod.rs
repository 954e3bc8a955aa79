//! Correcting the contacts that rapier finds between a body and the terrain.
//!
//! Rapier's hooks could do it, but would make it work out every contact in every step. Here a
//! contact that needs no correction stays as it was, bit for bit.

mod burial;
mod dispatcher;
mod seams;

pub(super) use dispatcher::Dispatcher;
use rapier2d::parry::query::TrackedContact;
use rapier2d::parry::shape::PackedFeatureId;
use rapier2d::prelude::{ContactManifold, Pose, Vector};

use super::terrain::{Firm, Visitor};

/// A shape that is near a part of the terrain. Points and directions are the world's.
#[derive(Clone, Copy)]
struct Meeting<'a> {
    firm: &'a Firm,
    visitor: Visitor<'a>,
    /// Whether the visitor is the first of rapier's pair.
    is_flipped: bool,
}

impl Meeting<'_> {
    /// The poses of the two parts that a manifold is between, the firm one first.
    fn poses(&self, manifold: &ContactManifold) -> [Pose; 2] {
        let [own, other] = self.ordered([manifold.subshape_pos1(), manifold.subshape_pos2()]);
        [(self.firm.pose, own), (self.visitor.pose, other)]
            .map(|(whole, part)| part.map_or(whole, |part| whole * *part))
    }

    /// Puts a pair in rapier's order, or back.
    fn ordered<T>(&self, [one, other]: [T; 2]) -> [T; 2] {
        if self.is_flipped { [other, one] } else { [one, other] }
    }

    /// Makes a manifold push the visitor along `normal`, up to a point of the terrain's surface.
    fn push(&self, manifold: &mut ContactManifold, surface: Vector, normal: Vector, depth: f32) {
        let [own, other] = self.poses(manifold);
        let [first, second] = self.ordered([
            own.inverse_transform_point(surface),
            other.inverse_transform_point(surface - normal * depth),
        ]);
        [manifold.local_n1, manifold.local_n2] =
            self.ordered([own.rotation.inverse() * normal, other.rotation.inverse() * -normal]);
        let feature = PackedFeatureId::UNKNOWN;
        manifold.points.clear();
        manifold.points.push(TrackedContact::new(first, second, feature, feature, -depth));
    }
}
