//! Telling rapier about colliders that are new, changed or gone, and which body each is on.

use std::collections::BTreeSet;

use flipstage_core::ecs::{
    Changed, Children, Commands, Entity, Names, On, Or, Parent, Query, Remove, Res, ResMut, With,
    Without, system,
};
use flipstage_core::math::Affine2;
use flipstage_core::time::Time;
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::blame;
use flipstage_core::{Error, Layers};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    ColliderHandle, Group, InteractionGroups, InteractionTestMode, RigidBodyHandle, SharedShape,
};

use super::Simulation;
use super::owners::{Nodes, Owners, unposed};
use super::terrain::forget;
use crate::units::user_data;
use crate::{Body, BodyKind, Collider};

#[derive(Clone)]
pub(super) struct ColliderRecord {
    pub handle: ColliderHandle,
    pub collider: Collider,
    pub body: Entity,
    /// From the collider's own space to its body's, which is the world's moved and turned.
    pub relative: Affine2,
}

/// A body's own collider can only move on it by scaling, which `move_body` notices.
type Moved = (With<Collider>, Without<Body>, Or<(Changed<Transform>, Changed<WorldTransform>)>);

system!(
    pub(super) fn sync_colliders(
        (changed, moved): (Query<Entity, Changed<Collider>>, Query<Entity, Moved>),
        (adopted, families): (Query<Entity, Changed<Parent>>, Query<Option<&Children>>),
        (colliders, nodes): (Query<(&Collider, &WorldTransform)>, Nodes),
        mut simulation: ResMut<Simulation>,
        time: Res<Time>,
        names: Names,
        mut commands: Commands,
    ) -> Result<(), Error> {
        let mut owners = Owners::new(&nodes);
        let mut tops = std::mem::take(&mut simulation.chores.rearranged);
        if !simulation.bodies.is_empty() {
            tops.extend(&adopted);
        }
        if !simulation.pinned.is_empty() {
            simulation.chores.repinned.extend(&adopted);
        }
        let mut rearranged = Vec::from_iter(subtrees(tops, &families));
        rearranged.sort_by_cached_key(|entity| names.spawn_order(*entity));
        for &entity in &rearranged {
            let is_nested = nodes.get(entity).is_some_and(|(_, _, body, parent)| {
                body.is_some_and(|body| body.kind == BodyKind::Dynamic)
                    && parent.is_some_and(|parent| owners.find(parent.entity()).is_some())
            });
            simulation.nested.remove(&entity);
            simulation.nested.extend(is_nested.then_some(entity));
        }
        for entity in changed.iter().chain(&moved).chain(rearranged) {
            let Some((collider, place)) = colliders.get(entity) else { continue };
            simulation.ranks.note(entity, names);
            let blame = |fault| blame(names, entity, fault);
            let owner = owners.find(entity);
            let holder = owner.unwrap_or_else(|| (entity, unposed(place)));
            simulation.attach(entity, collider, holder, place, &mut commands).map_err(blame)?;
            if owner.is_none() {
                simulation.move_body(entity, place, time.delta()).map_err(blame)?;
            }
        }
        Ok(())
    }

    pub(super) fn remove_collider(
        on: On<Remove<Collider>>,
        mut simulation: ResMut<Simulation>,
        mut commands: Commands,
    ) {
        simulation.drop_collider(on.entity(), &mut commands);
    }

    pub(super) fn leave_parent(on: On<Remove<Parent>>, mut simulation: ResMut<Simulation>) {
        if !simulation.bodies.is_empty() {
            simulation.chores.rearranged.push(on.entity());
            simulation.chores.repinned.insert(on.entity());
        }
    }
);

/// The living among `waiting` and their descendants, each once.
fn subtrees(mut waiting: Vec<Entity>, families: &Query<'_, Option<&Children>>) -> BTreeSet<Entity> {
    let mut found = BTreeSet::new();
    while let Some(entity) = waiting.pop() {
        if let Some(children) = families.get(entity)
            && found.insert(entity)
        {
            waiting.extend(children.into_iter().flat_map(Children::iter));
        }
    }
    found
}

impl Simulation {
    /// Takes out the entity's collider, if it has one here, and ends its contacts.
    pub(super) fn drop_collider(&mut self, entity: Entity, commands: &mut Commands<'_>) {
        let Some(record) = self.colliders.remove(entity) else { return };
        self.touching.end_all(entity, &self.ranks, commands);
        forget(&mut self.terrain, entity, self.rapier.colliders[record.handle].shape());
        self.bouncy.remove(&entity);
        self.rapier.remove_collider(record.handle);
        self.chores.unweighed.push(record.body);
        self.release_body(record.body, commands);
    }

    /// Makes rapier look at a body's contacts afresh, which setting the shapes anew is the way to.
    pub(super) fn refresh_contacts(&mut self, body: RigidBodyHandle) {
        let rapier = &mut *self.rapier;
        for handle in rapier.bodies[body].colliders() {
            let solid = &mut rapier.colliders[*handle];
            solid.set_shape(solid.shared_shape().clone());
        }
    }

    /// Makes rapier's collider for `entity` match these, keeping its contacts where it can.
    fn attach(
        &mut self,
        entity: Entity,
        collider: &Collider,
        (body, relative): (Entity, Affine2),
        place: &WorldTransform,
        commands: &mut Commands<'_>,
    ) -> Result<(), Error> {
        let old = self.colliders.get_mut(entity);
        let kept = old.filter(|old| old.body == body && old.collider.has_role_of(collider));
        if kept.as_ref().is_some_and(|old| old.collider == *collider && old.relative == relative) {
            return Ok(());
        }
        let shape = collider.shape(relative)?;
        self.chores.unweighed.push(body);
        if let (Some(old), Some((shape, pose))) = (kept, &shape) {
            let solid = &mut self.rapier.colliders[old.handle];
            let is_reshaped =
                !old.collider.has_form_of(collider) || old.relative.matrix2 != relative.matrix2;
            // A new shape is also the way to make rapier look at the contacts afresh.
            if is_reshaped || old.collider != *collider {
                forget(&mut self.terrain, entity, solid.shape());
                solid.set_shape(shape.clone());
            }
            solid.set_position_wrt_parent(*pose);
            solid.set_friction(collider.friction);
            solid.set_restitution(collider.restitution);
            solid.set_active_hooks(hooks(collider));
            (old.collider, old.relative) = (collider.clone(), relative);
            self.bouncy.remove(&entity);
            self.bouncy.extend((collider.restitution > 0.0).then_some(entity));
            self.survey(entity);
            return Ok(());
        }
        self.drop_collider(entity, commands);
        let Some((shape, pose)) = shape else { return Ok(()) };
        if self.bodies.get(body).is_none() {
            self.add_body(body, place)?;
        }
        let builder = build(collider, shape).position(pose).user_data(user_data(entity));
        let handle = self.rapier.insert_collider(builder, Some(self.bodies[body].handle));
        let record = ColliderRecord { handle, collider: collider.clone(), body, relative };
        self.colliders.insert(entity, record);
        self.bouncy.extend((collider.restitution > 0.0).then_some(entity));
        self.survey(entity);
        Ok(())
    }
}

fn build(collider: &Collider, shape: SharedShape) -> ColliderBuilder {
    let group = |layers: Layers| Group::from_bits_retain(layers.bits());
    let groups = |filter, mode| InteractionGroups::new(group(collider.layers), group(filter), mode);
    let watched = collider.collides_with | collider.reports.unwrap_or(Layers::NONE);
    // By default rapier would miss every pair that has no dynamic body.
    let watches_all = collider.is_sensor || collider.reports.is_some_and(|on| on != Layers::NONE);
    let types = if watches_all { ActiveCollisionTypes::all() } else { Default::default() };
    ColliderBuilder::new(shape)
        .sensor(collider.is_sensor)
        // The body is given its mass as a whole.
        .density(0.0)
        .friction(collider.friction)
        .restitution(collider.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(groups(watched, InteractionTestMode::Or))
        .solver_groups(groups(collider.collides_with, InteractionTestMode::And))
        .active_events(ActiveEvents::COLLISION_EVENTS)
        .active_collision_types(types)
        .active_hooks(hooks(collider))
}

pub(super) fn hooks(collider: &Collider) -> ActiveHooks {
    if collider.is_one_way {
        ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS
    } else {
        ActiveHooks::empty()
    }
}
