//! Working out each body's mass from its colliders.

use flipstage_core::Error;
use flipstage_core::ecs::{Changed, Entity, Mut, Names, Query, ResMut, World, system};
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::blame;
use rapier2d::prelude::{MassProperties, Pose, Shape, Vector};

use super::Simulation;
use super::owners::unposed;
use crate::units::entity_of;
use crate::{Body, Collider, Mass};

system!(
    pub(super) fn note_masses(
        changed: Query<(Entity, &Mass), Changed<Mass>>,
        mut simulation: ResMut<Simulation>,
    ) {
        simulation.chores.unweighed.extend(changed.into_iter().map(|(entity, _)| entity));
    }

    pub(super) fn weigh(
        mut masses: Query<Mut<Mass>>,
        mut simulation: ResMut<Simulation>,
        names: Names,
    ) -> Result<(), Error> {
        let unweighed = std::mem::take(&mut simulation.chores.unweighed);
        let unweighed = simulation.ranks.sorted(unweighed);
        simulation.chores.stirred.extend(&unweighed);
        for entity in unweighed {
            let mass = masses.get_mut(entity);
            let set = mass.as_ref().filter(|mass| mass.is_set).map(|mass| mass.value);
            if let Some(set) = set {
                Mass::check("its mass", set).map_err(|fault| blame(names, entity, fault))?;
            }
            if let (Some(value), Some(mut mass)) = (simulation.weigh(entity, set), mass) {
                mass.set_if_neq(Mass { value, ..*mass });
            }
        }
        Ok(())
    }
);

impl Simulation {
    fn weigh(&mut self, entity: Entity, set: Option<f32>) -> Option<f32> {
        let record = self.bodies.get_mut(entity)?;
        let rapier = &mut *self.rapier;
        let rigid = &mut rapier.bodies[record.handle];
        let solids = rigid.colliders().iter().map(|handle| &rapier.colliders[*handle]);
        let parts = solids.clone().map(|solid| {
            let collider = &self.colliders[entity_of(solid.user_data)].collider;
            part(collider, solid.shape(), solid.position_wrt_parent().unwrap_or(&Pose::IDENTITY))
        });
        let mut whole = total(parts);
        let mass = set.unwrap_or(whole.mass());
        whole.set_mass(mass, true);
        record.trail.measure(solids, whole.local_com);
        rigid.set_additional_mass_properties(whole, true);
        rigid.recompute_mass_properties_from_colliders(&rapier.colliders);
        Some(mass)
    }
}

/// The automatic mass of the body on `top`, from the components alone.
pub(crate) fn weigh_subtree(world: &World, top: Entity) -> f32 {
    let (mut parts, mut waiting) =
        (Vec::new(), vec![(top, unposed(&WorldTransform::of(world, top)))]);
    while let Some((entity, relative)) = waiting.pop() {
        if let Some(collider) = world.get::<Collider>(entity)
            && let Ok(Some((shape, pose))) = collider.shape(relative)
        {
            parts.push(part(collider, &*shape, &pose));
        }
        for child in world.children(entity).filter(|child| world.get::<Body>(*child).is_none()) {
            let local = world.get::<Transform>(child).copied().unwrap_or_default();
            waiting.push((child, relative * local.affine()));
        }
    }
    total(parts.into_iter()).mass()
}

fn part(collider: &Collider, shape: &dyn Shape, pose: &Pose) -> MassProperties {
    let density = if collider.is_sensor { 0.0 } else { collider.density };
    shape.mass_properties(density).transform_by(pose)
}

/// Rapier would leave a body without mass hanging in the air, so that gets a square metre's.
fn total(parts: impl Iterator<Item = MassProperties>) -> MassProperties {
    let sum: MassProperties = parts.filter(|part| part.inv_mass > 0.0).sum();
    if sum.inv_mass > 0.0 { sum } else { MassProperties::new(Vector::ZERO, 1.0, 1.0 / 6.0) }
}
