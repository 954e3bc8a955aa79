//! Letting bodies through one-way colliders from every side but the top.
//!
//! Rapier's own rule for this sees only one collider of a pair, lifts a body that is halfway
//! through, and does not reach its continuous collision, which would halt a fast jump.

use rapier2d::prelude::{
    Collider, ColliderHandle, ColliderSet, ContactModificationContext, PairFilterContext,
    PhysicsHooks, Pose, RigidBodySet, SolverFlags, Vector,
};

use super::skids::Skids;
use super::{CharacterRecord, ColliderRecord};
use crate::entity_map::EntityMap;
use crate::units::{PIXELS_PER_METRE, entity_of, to_metres};

/// The cosine of the steepest slope that still counts as the top.
const STEEPEST: f32 = 0.5;
/// How far below the top a body may be, beyond what it fell in one step, and still land.
const GRACE: f32 = 1.0 / PIXELS_PER_METRE;

pub(super) struct OneWay<'a> {
    records: &'a EntityMap<ColliderRecord>,
    characters: &'a EntityMap<CharacterRecord>,
    /// Rapier takes one set of hooks.
    skids: &'a Skids,
    delta: f32,
}

/// A one-way collider, and another that is near it.
struct Approach<'a> {
    ledge: &'a Collider,
    visitor: &'a Collider,
    up: Vector,
    /// How far the visitor moves in a step, as the ledge sees it.
    travel: Vector,
    /// 1 if the ledge is the first of the pair, and otherwise -1.
    order: f32,
}

impl<'a> OneWay<'a> {
    pub fn new(
        records: &'a EntityMap<ColliderRecord>,
        characters: &'a EntityMap<CharacterRecord>,
        skids: &'a Skids,
        delta: f32,
    ) -> Self {
        Self { records, characters, skids, delta }
    }

    /// Which way is up for a collider of a character that stands on something.
    fn standing(&self, solid: &Collider) -> Option<Vector> {
        let up = self.characters.get(self.records[entity_of(solid.user_data)].body)?.standing()?;
        Some(Vector::new(up.x, up.y))
    }

    fn approaches<'b>(
        &self,
        bodies: &RigidBodySet,
        colliders: &'b ColliderSet,
        [first, second]: [ColliderHandle; 2],
    ) -> impl Iterator<Item = Approach<'b>> {
        [(first, second, 1.0), (second, first, -1.0)].into_iter().filter_map(
            |(ledge, visitor, order)| {
                let (ledge, visitor) = (&colliders[ledge], &colliders[visitor]);
                let (own, other) = (&bodies[ledge.parent()?], &bodies[visitor.parent()?]);
                let up = top(&self.records[entity_of(ledge.user_data)], own.position())?;
                let velocity = other.linvel() - own.velocity_at_point(other.center_of_mass());
                Some(Approach { ledge, visitor, up, travel: velocity * self.delta, order })
            },
        )
    }
}

/// The direction that a one-way collider's top faces, given its body's pose.
pub(super) fn top(record: &ColliderRecord, body: &Pose) -> Option<Vector> {
    let up = || to_metres(record.relative.matrix2.y_axis).normalize_or_zero();
    record.collider.is_one_way.then(|| body.rotation.transform_vector(up()))
}

/// Whether a contact with this normal, pointing away from the ledge, is on its top.
pub(super) fn is_on_top(normal: Vector, up: Vector) -> bool {
    normal.dot(up) >= STEEPEST
}

impl Approach<'_> {
    /// Whether the visitor surely cannot land in this step.
    fn is_passing(&self) -> bool {
        let rise = self.travel.dot(self.up);
        let level = |solid: &Collider, way: Vector| {
            Some(solid.shape().as_support_map()?.support_point(solid.position(), way).dot(self.up))
        };
        let is_flat = self.ledge.shape().as_cuboid().is_some();
        let depth = || Some(level(self.ledge, self.up)? - level(self.visitor, -self.up)?);
        let margin = rise.abs() + GRACE + self.visitor.shape().ccd_thickness() / 2.0;
        // Running up a slope also rises, but never as steeply as this.
        let is_jumping = rise > GRACE && (is_flat || rise > 0.9 * self.travel.length());
        is_jumping || (is_flat && depth().is_some_and(|depth| depth > margin))
    }
}

impl PhysicsHooks for OneWay<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2];
        let mut approaches = self.approaches(context.bodies, context.colliders, pair);
        let passes = approaches.any(|approach| approach.is_passing()) || self.skids.spare(context);
        (!passes).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let pair = [context.collider1, context.collider2];
        let mut approaches = self.approaches(context.bodies, context.colliders, pair);
        let [first, second] = pair.map(|handle| self.standing(&context.colliders[handle]));
        let Some(manifold) = context.rigid_mut() else { return };
        // A character would pin down what it stands on, so its weight acts instead.
        let is_trodden = first.is_some_and(|up| is_on_top(-*manifold.normal, up))
            || second.is_some_and(|up| is_on_top(*manifold.normal, up));
        let has_landed = *manifold.user_data != 0;
        let depth = manifold.solver_contacts.iter().map(|point| -point.dist).fold(0.0, f32::max);
        let holds = approaches.all(|Approach { up, travel, order, .. }| {
            let normal = *manifold.normal * order;
            is_on_top(normal, up) && (has_landed || depth <= GRACE - travel.dot(normal))
        });
        if !holds || is_trodden {
            manifold.solver_contacts.clear();
        }
        *manifold.user_data = u32::from(!manifold.solver_contacts.is_empty());
    }
}
