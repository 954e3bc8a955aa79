//! Going through the nodes that have a constraint or a reach.

use flipstage_core::ecs::{Entity, Or, With, World};
use flipstage_core::math::Vec2;
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::blame;
use flipstage_core::{Error, Target};

use super::{Constraint, Reach};

pub(super) fn constrain(world: &mut World) -> Result<(), Error> {
    let bound = world.query_filtered::<Entity, Or<(With<Constraint>, With<Reach>)>>();
    let mut bound: Vec<Entity> = bound.into_iter().collect();
    bound.sort_unstable_by_key(|entity| world.spawn_order(*entity));
    for &entity in &bound {
        let outcome = apply_rules(world, entity).and_then(|()| super::reach::apply(world, entity));
        outcome.map_err(|fault| blame(world.names(), entity, fault))?;
    }
    Ok(())
}

fn apply_rules(world: &mut World, entity: Entity) -> Result<(), Error> {
    let (Some(constraint), Some(&old)) = (world.get::<Constraint>(entity), world.get(entity))
    else {
        return Ok(());
    };
    let (parent, mut new) = (place_above(world, entity), old);
    for rule in &constraint.rules {
        rule.check()?;
        rule.apply(&mut new, &parent, |target| locate(world, entity, target));
    }
    put(world, entity, new, &parent);
    Ok(())
}

/// Where the target is in the world at this moment.
pub(super) fn locate(world: &World, own: Entity, target: &Target) -> Option<Vec2> {
    let node = target.seek(own, world).ok()?;
    let place = node.map(|node| WorldTransform::of(world, node).position());
    Some(place.or(target.point()).unwrap_or_default())
}

pub(super) fn place_above(world: &World, entity: Entity) -> WorldTransform {
    world.parent(entity).map(|parent| WorldTransform::of(world, parent)).unwrap_or_default()
}

/// Writes the transform if it differs.
#[cfg_attr(not(feature = "physics"), expect(unused_variables))]
pub(super) fn put(world: &mut World, entity: Entity, new: Transform, parent: &WorldTransform) {
    let Some(old) = world.get::<Transform>(entity).copied().filter(|old| *old != new) else {
        return;
    };
    if let Some(local) = world.get_mut(entity) {
        *local = new;
    }
    #[cfg(feature = "physics")]
    {
        let shift = parent.affine().matrix2 * (new.position - old.position);
        let turn =
            flipstage_core::math::wrap_angle(new.rotation - old.rotation) * parent.handedness();
        hold_back(world, entity, shift, turn);
    }
}

/// Takes away the velocity that runs against a correction, which would otherwise grow without end.
#[cfg(feature = "physics")]
fn hold_back(world: &mut World, entity: Entity, shift: Vec2, turn: f32) {
    use flipstage_physics::{Body, BodyKind, Velocity};

    let is_dynamic = world.get::<Body>(entity).is_some_and(|body| body.kind == BodyKind::Dynamic);
    if is_dynamic && let Some(velocity) = world.get_mut::<Velocity>(entity) {
        let direction = shift.normalize_or_zero();
        let linear = velocity.linear() - direction * velocity.linear().dot(direction).min(0.0);
        // Bringing an angle into range by whole turns is no correction.
        let is_stopped = turn.abs() > 1e-5 && velocity.spin * turn < 0.0;
        *velocity = Velocity::from(linear).spin(if is_stopped { 0.0 } else { velocity.spin });
    }
}
