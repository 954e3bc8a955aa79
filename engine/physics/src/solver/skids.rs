//! Letting a fast body slide over seams.
//!
//! A sweep stops a body where it first touches a collider, and each part of a floor is one. So a
//! collider that the body would miss, were it lifted off its floor a little, is left out of the sweep.

use flipstage_core::ecs::Entity;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::sweep_toi::Sweep;
use rapier2d::prelude::{ActiveHooks, ColliderHandle, PairFilterContext, Vector};

use super::Simulation;
use super::colliders::hooks;
use super::impact::Path;
use crate::units::{PIXELS_PER_METRE, entity_of};

/// A little less than the share of its half thickness that a body moves before rapier sweeps it.
const FAST_SHARE: f32 = 0.4;
/// How far above its floor a body is lifted.
const CLEARANCE: f32 = 0.5 / PIXELS_PER_METRE;
/// The most of its speed that may lead towards a floor or away from it.
const STEEPEST: f32 = 0.25;

/// The colliders that slide fast along the terrain in this step, each with a move that lifts it off.
#[derive(Default)]
pub(super) struct Skids(Vec<(ColliderHandle, Vector)>);

impl Skids {
    /// Whether a collider on this path only grazes the other.
    pub fn clear(&self, collider: ColliderHandle, path: &Path<'_>, other: &Path<'_>) -> bool {
        self.lifts(collider).any(|lift| path.shifted(lift).misses(other))
    }

    /// Whether rapier asks about a pair in order to sweep it, and need not.
    pub fn spare(&self, context: &PairFilterContext<'_>) -> bool {
        let path = |handle: ColliderHandle| {
            let solid = &context.colliders[handle];
            let rigid = &context.bodies[solid.parent().filter(|_| !solid.is_sensor())?];
            let (from, to) = (rigid.position(), rigid.next_position());
            let sweep = Sweep::from_poses(from, to, rigid.local_center_of_mass());
            Some((Path::new(solid, sweep), rigid.is_dynamic() && from != to))
        };
        // Contacts are looked for before a body has a next position, and a sweep names it first.
        self.lifts(context.collider1).next().is_some()
            && matches!(
                (path(context.collider1), path(context.collider2)),
                (Some((own, true)), Some((other, _))) if self.clear(context.collider1, &own, &other)
            )
    }

    fn lifts(&self, collider: ColliderHandle) -> impl Iterator<Item = Vector> {
        let first =
            self.0.partition_point(|(one, _)| one.into_raw_parts() < collider.into_raw_parts());
        self.0[first..].iter().take_while(move |(one, _)| *one == collider).map(|(_, lift)| *lift)
    }
}

impl Simulation {
    /// Finds the skids of these bodies, and makes rapier ask about them.
    pub(super) fn start_skids(&mut self, bodies: &[Entity]) -> Skids {
        let (mut skids, delta) = (Vec::new(), self.rapier.integration_parameters.dt);
        for record in bodies.iter().filter_map(|entity| self.bodies.get(*entity)) {
            let rigid = &self.rapier.bodies[record.handle];
            let travel = rigid.linvel() * delta;
            if travel.length() > FAST_SHARE * record.trail.thickness && record.yields() {
                for &handle in rigid.colliders() {
                    skids.extend(self.lifts(handle, travel).map(|lift| (handle, lift)));
                }
            }
        }
        skids.sort_by_key(|(handle, _)| handle.into_raw_parts());
        for (handle, _) in &skids {
            let solid = &mut self.rapier.colliders[*handle];
            solid.set_active_hooks(solid.active_hooks() | ActiveHooks::FILTER_CONTACT_PAIRS);
        }
        Skids(skids)
    }

    pub(super) fn end_skids(&mut self, skids: Skids) {
        for (handle, _) in skids.0 {
            let solid = &mut self.rapier.colliders[handle];
            solid.set_active_hooks(hooks(&self.colliders[entity_of(solid.user_data)].collider));
        }
    }

    /// A lift for each part of the terrain that a collider slides along, if there is a seam to meet.
    fn lifts(&self, handle: ColliderHandle, travel: Vector) -> impl Iterator<Item = Vector> {
        let solid = &self.rapier.colliders[handle];
        let is_near_seam = move || {
            let bounds = solid.compute_aabb();
            let swept = bounds.merged(&bounds.translated(travel)).loosened(CLEARANCE);
            let visitor = self.terrain.visitor(solid.shape(), *solid.position());
            let mut near = visitor.into_iter().flat_map(|visitor| visitor.near(swept));
            near.next().is_some_and(|firm| !firm.shape.is_convex() || near.next().is_some())
        };
        let floors = self.rapier.contact_pairs_with(handle).flat_map(move |pair| {
            let (other, sign) = if pair.collider1 == handle {
                (pair.collider2, -1.0)
            } else {
                (pair.collider1, 1.0)
            };
            let other = self.rapier.colliders.get(other);
            let is_firm = other.is_some_and(|other| self.terrain.firm(other.shape()).is_some());
            let manifolds = pair.manifolds().iter().filter(move |_| is_firm);
            manifolds.filter_map(move |manifold| {
                let gap =
                    manifold.data.solver_contacts.iter().map(|one| one.dist).reduce(f32::min)?;
                Some((manifold.data.normal * sign, gap))
            })
        });
        let along =
            floors.filter(move |(up, _)| up.dot(travel).abs() <= STEEPEST * travel.length());
        along.filter(move |_| is_near_seam()).map(|(up, gap)| up * (CLEARANCE - gap.min(0.0)))
    }
}
