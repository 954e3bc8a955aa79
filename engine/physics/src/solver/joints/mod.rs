//! Keeping rapier's joints in step with the components, and reading what they bear.

mod setup;
mod strain;
mod tow;

use std::collections::BTreeMap;

use rapier2d::prelude::{ImpulseJointHandle, RigidBodyBuilder, RigidBodyHandle};
pub(super) use setup::Rest;
pub(super) use strain::report_strain;

use flipstage_core::ecs::{Commands, Entity, Names, On, Query, Remove, Res, ResMut, system};
use flipstage_core::math::{Affine2, Vec2};
use flipstage_core::state::State;
use flipstage_core::target::Family;
use flipstage_core::time::Time;
use flipstage_core::transform::WorldTransform;
use flipstage_core::validate::blame;
use flipstage_core::{Error, Target};

use super::Simulation;
use super::owners::{Nodes, Owners, unposed};
use crate::units::to_pixels;
use crate::{Joint, Reaction};
use setup::{End, Setup};

/// How many more passes the solver makes over jointed bodies and those they touch. With none, a
/// loaded chain stretches and a hinge's friction gives way at first.
const EXTRA_PASSES: usize = 3;

/// The joints by their node. A pinned body may have a `Joint` besides its pin.
pub(super) type Joints = BTreeMap<(Entity, Source), JointRecord>;

#[derive(State, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Component,
    Pinned,
}

#[derive(State, Clone)]
pub(super) struct JointRecord {
    /// `None` for the world.
    target: Option<Entity>,
    pub rest: Rest,
    #[state(skip)]
    setup: Setup,
    #[state(skip)]
    handle: Option<ImpulseJointHandle>,
    /// The sum of the reactions in this tick's steps, and how many those are.
    #[state(skip)]
    strain: (Reaction, u32),
}

/// All of a joint that its rest follows from: its anchors, its axis, and whether it has a length.
pub(super) type Basis = (Vec2, Option<Vec2>, Option<Vec2>, bool);

impl JointRecord {
    pub fn basis(&self) -> Basis {
        let Joint { anchor, target_anchor, kind, .. } = self.setup.joint;
        (anchor, target_anchor, kind.axis(), kind.has_length())
    }
}

/// What a joint needs to know of the tree.
struct Tree<'a, 'w> {
    owners: Owners<'a, 'w>,
    nodes: &'a Nodes<'w>,
    family: &'a Family<'w>,
    names: Names<'a>,
}

system!(
    pub(super) fn sync_joints(
        joints: Query<(Entity, &Joint)>,
        (nodes, family): (Nodes, Family),
        mut simulation: ResMut<Simulation>,
        time: Res<Time>,
        names: Names,
        mut commands: Commands,
    ) -> Result<(), Error> {
        let simulation = &mut *simulation;
        let mut tree = Tree { owners: Owners::new(&nodes), nodes: &nodes, family: &family, names };
        simulation.drop_stale_joints(&joints, &mut commands);
        let pin = Joint::pin(Target::Parent);
        let pinned = simulation.ranks.sorted(simulation.pinned.iter().copied());
        let pins = pinned.into_iter().map(|body| ((body, Source::Pinned), &pin));
        let joints = joints.iter().map(|(entity, joint)| ((entity, Source::Component), joint));
        for (key, joint) in joints.chain(pins) {
            let synced = simulation.sync_joint(key, joint, &mut tree, time.delta(), &mut commands);
            synced.map_err(|fault| blame(names, key.0, fault))?;
        }
        simulation.chores.departed.clear();
        simulation.tow();
        Ok(())
    }

    /// An anchor has no component of physics whose removal could be watched.
    pub(super) fn lose_node(
        on: On<Remove<WorldTransform>>,
        mut simulation: ResMut<Simulation>,
        mut commands: Commands,
    ) {
        simulation.chores.departed.push(on.entity());
        if simulation.bodies.get(on.entity()).is_some_and(|record| record.body.is_none()) {
            simulation.drop_body(on.entity(), &mut commands);
        }
    }
);

impl Simulation {
    /// For each joint, where it holds its own end and the other.
    pub(crate) fn joint_anchors(&self) -> impl Iterator<Item = (Entity, [Vec2; 2])> {
        self.joints.iter().filter_map(|((entity, _), record)| {
            let joint = self.rapier.impulse_joints.get(record.handle?)?;
            let ends = [
                (joint.body2(), joint.data.local_anchor2()),
                (joint.body1(), joint.data.local_anchor1()),
            ];
            Some((
                *entity,
                ends.map(|(body, at)| to_pixels(*self.rapier.bodies[body].position() * at)),
            ))
        })
    }

    /// Gives a joint another rest than that of its ends' places when it was made.
    pub(super) fn set_rest(&mut self, key: (Entity, Source), rest: Rest) {
        let Some(record) = self.joints.get_mut(&key) else { return };
        if let Some(joint) =
            record.handle.and_then(|it| self.rapier.impulse_joints.get_mut(it, false))
        {
            setup::replace(&mut joint.data, record.setup.to_rapier(&rest));
        }
        record.rest = rest;
    }

    pub(super) fn has_breakable_joints(&self) -> bool {
        self.joints.values().any(|record| record.setup.joint.can_break())
    }

    pub(super) fn drop_joint(&mut self, key: (Entity, Source), commands: &mut Commands<'_>) {
        let Some(record) = self.joints.remove(&key) else { return };
        let joints = &mut self.rapier.impulse_joints;
        if let Some(joint) = record.handle.and_then(|handle| joints.remove(handle, true)) {
            self.regroup(joint.body1(), joint.body2());
        }
        for body in record.setup.ends.iter().filter_map(|end| end.body) {
            self.release_body(body, commands);
        }
    }

    /// Drops those whose component or pin is gone.
    fn drop_stale_joints(
        &mut self,
        joints: &Query<'_, (Entity, &Joint)>,
        commands: &mut Commands<'_>,
    ) {
        let repinned = std::mem::take(&mut self.chores.repinned);
        let is_stale = |(entity, source): &&(Entity, Source)| match source {
            Source::Component => !joints.contains(*entity),
            Source::Pinned => !self.pinned.contains(entity) || repinned.contains(entity),
        };
        let mut stale: Vec<_> = self.joints.keys().filter(is_stale).copied().collect();
        stale.sort_by_cached_key(|(entity, _)| self.ranks.of(*entity));
        stale.into_iter().for_each(|key| self.drop_joint(key, commands));
    }

    fn sync_joint(
        &mut self,
        key: (Entity, Source),
        joint: &Joint,
        tree: &mut Tree<'_, '_>,
        delta: f32,
        commands: &mut Commands<'_>,
    ) -> Result<(), Error> {
        let (node, old) = (key.0, self.joints.get(&key));
        if old.is_none_or(|old| old.setup.joint != *joint) {
            joint.check()?;
        }
        let kept = old.filter(|old| is_same_target(&old.setup.joint.target, &joint.target));
        let target = match kept {
            Some(old) => old.target,
            None => self.find_target(node, &joint.target, tree)?,
        };
        let (Some(own), Some(other)) = (tree.end(Some(node)), tree.end(target)) else {
            self.drop_joint(key, commands);
            forget(key, commands);
            return Ok(());
        };
        if kept.is_none() && own.0.body == other.0.body {
            return Err(Error::invalid(
                "both ends of its joint are on the same body: give it a `Body` of its own",
            ));
        }
        let setup = Setup {
            joint: joint.clone(),
            ends: [own.0, other.0],
            pace: self.pace_of(own.0, other.0),
        };
        if kept.is_none_or(|old| !old.setup.has_rest_of(&setup)) {
            self.drop_joint(key, commands);
            let rest =
                Rest::of(&setup, [own.1, other.1], [own.0, other.0].map(|end| tree.rotation(end)));
            let record = JointRecord {
                target,
                rest,
                setup: setup.clone(),
                handle: None,
                strain: Default::default(),
            };
            self.joints.insert(key, record);
            [node].into_iter().chain(target).for_each(|end| self.ranks.note(end, tree.names));
        }
        for (end, place) in [own, other] {
            self.place_anchor(end.body.filter(|_| end.is_own_body), &place, delta)?;
        }
        self.update_joint(key, setup);
        Ok(())
    }

    /// A target that was despawned in this tick is returned all the same, and ends the joint quietly.
    fn find_target(
        &self,
        own: Entity,
        target: &Target,
        tree: &Tree<'_, '_>,
    ) -> Result<Option<Entity>, Error> {
        target.find(own, tree.family, tree.names).or_else(|_| match target {
            Target::Entity(dead) if self.chores.departed.contains(dead) => Ok(Some(*dead)),
            Target::Entity(dead) => {
                Err(Error::invalid(format!("its joint's target, entity {dead}, is not alive")))
            }
            Target::Named(name) => Err(Error::invalid(format!(
                "its joint's target is {:?}, but no other entity has that name: spawn that first",
                &**name
            ))),
            _ => Err(Error::invalid("its joint's target is missing")),
        })
    }

    /// Gives a node that is part of no body one of its own, and keeps that in its place.
    fn place_anchor(
        &mut self,
        node: Option<Entity>,
        place: &WorldTransform,
        delta: f32,
    ) -> Result<(), Error> {
        match node {
            Some(node) if self.bodies.get(node).is_some() => self.move_body(node, place, delta),
            Some(node) => self.add_body(node, place),
            None => Ok(()),
        }
    }

    /// That of the first end that can move.
    fn pace_of(&self, own: End, other: End) -> f32 {
        let mut bodies = [own, other].into_iter().filter_map(|end| self.bodies.get(end.body?));
        bodies.find(|body| body.yields()).map_or(1.0, |body| body.pace)
    }

    fn update_joint(&mut self, key: (Entity, Source), setup: Setup) {
        let [own, other] = setup.ends.map(|end| self.handle_of(end.body));
        let Some(record) = self.joints.get_mut(&key) else { return };
        // Rapier drops a joint together with either body.
        let handle = record.handle.filter(|handle| self.rapier.impulse_joints.contains(*handle));
        if own == other || (handle.is_some() && record.setup == setup) {
            return;
        }
        let is_regrouped = handle.is_none() || record.setup.joint.collides != setup.joint.collides;
        record.setup = setup;
        let data = record.setup.to_rapier(&record.rest);
        match handle.and_then(|handle| self.rapier.impulse_joints.get_mut(handle, true)) {
            Some(joint) => setup::replace(&mut joint.data, data),
            None => record.handle = Some(self.rapier.insert_impulse_joint(other, own, data)),
        }
        if is_regrouped {
            self.regroup(other, own);
        }
    }

    /// Follows up on a joint between the two that came or went.
    fn regroup(&mut self, other: RigidBodyHandle, own: RigidBodyHandle) {
        self.refresh_contacts(own);
        for body in [other, own] {
            let is_jointed = self.rapier.impulse_joints.attached_joints(body).next().is_some();
            let passes = if is_jointed { EXTRA_PASSES } else { 0 };
            self.rapier.bodies[body].set_additional_pgs_iterations(passes);
        }
    }

    fn handle_of(&mut self, body: Option<Entity>) -> RigidBodyHandle {
        match body {
            Some(body) => self.bodies[body].handle,
            None => *self
                .ground
                .get_or_insert_with(|| self.rapier.insert_body(RigidBodyBuilder::fixed())),
        }
    }
}

impl Tree<'_, '_> {
    /// The end on this node and the node's place, or `None` if it is dead. A node that has no place,
    /// like no node, stands for the world.
    fn end(&mut self, node: Option<Entity>) -> Option<(End, WorldTransform)> {
        let place = node.map_or(Some(None), |node| Some(self.nodes.get(node)?.1.copied()))?;
        let Some((node, place)) = node.zip(place) else {
            let world = End { body: None, relative: Affine2::IDENTITY, is_own_body: false };
            return Some((world, WorldTransform::default()));
        };
        let owner = self.owners.find(node);
        let (body, relative) = owner.unwrap_or_else(|| (node, unposed(&place)));
        Some((End { body: Some(body), relative, is_own_body: owner.is_none() }, place))
    }

    fn rotation(&self, end: End) -> f32 {
        end.body.and_then(|body| self.nodes.get(body)?.1).map_or(0.0, WorldTransform::rotation)
    }
}

/// A point may move without becoming another target.
fn is_same_target(old: &Target, new: &Target) -> bool {
    old == new || (old.point().is_some() && new.point().is_some())
}

/// Takes the component off its node, if the joint comes from one.
fn forget((node, source): (Entity, Source), commands: &mut Commands<'_>) {
    if source == Source::Component {
        commands.remove::<Joint>(node);
    }
}
