//! Cameras that keep a node in view.

use std::iter::successors;

use super::camera::Opening;
use super::{Bounds, Camera, Pane};
use crate::ecs::{Component, Entity, Name, World};
use crate::math::{Vec2, exp, vec2};
use crate::time::{Pace, Time};
use crate::transform::{Transform, WorldTransform};
use crate::validate::blame;
use crate::{Error, Target, setters};

/// Moves a [`Camera`] after a node or towards a point, at the end of each tick.
///
/// A new camera opens on its target, with no lag left. While there is no such node it waits, so that a
/// hero can die and be spawned again. A name that no node has had after five seconds gets a warning.
/// A camera that follows itself or one of its descendants fails the tick.
///
/// ```
/// use flipstage::prelude::*;
///
/// let level = Bounds::new((0.0, 0.0), (2000.0, 180.0));
/// let camera = scene![Follow::new("hero").lag(0.2).slack(32.0, 16.0).within(level)];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Camera)]
#[non_exhaustive]
pub struct Follow {
    /// What it keeps in view.
    pub target: Target,
    /// From the node to the point that the camera looks at.
    pub offset: Vec2,
    /// The seconds in which it makes up 63% of the distance. With 0 it never falls behind.
    pub lag: f32,
    /// The size of a box around the camera in which the node may move without moving it.
    pub slack: Vec2,
    /// The part of the world that it may show. If that is smaller than the view, it is centred.
    pub limits: Option<Bounds>,
}

impl Follow {
    /// Stays right on this target: a name, an [`Entity`] or a point.
    pub fn new(target: impl Into<Target>) -> Self {
        Self {
            target: target.into(),
            offset: Vec2::ZERO,
            lag: 0.0,
            slack: Vec2::ZERO,
            limits: None,
        }
    }

    setters! {
        /// Sets the [`offset`](field@Self::offset).
        fn offset(x: f32, y: f32) { offset: vec2(x, y) }
        /// Sets the [`lag`](field@Self::lag).
        fn lag(seconds: f32) { lag: seconds }
        /// Sets the [`slack`](field@Self::slack).
        fn slack(width: f32, height: f32) { slack: vec2(width, height) }
        /// Sets the [`limits`](field@Self::limits).
        fn within(limits: Bounds) { limits: Some(limits) }
    }

    /// The node that this camera follows at the moment.
    pub(super) fn subject(&self, world: &World, camera: Entity) -> Option<Entity> {
        self.target.find(camera, &world.query(), world.names()).ok()?
    }

    /// Where in the world the target is, unless it is missing.
    fn locate(&self, world: &World, camera: Entity) -> Result<Option<Vec2>, Error> {
        let found = self.target.seek(camera, world);
        let is_own = match (&found, &self.target) {
            (Ok(node), _) => successors(*node, |node| world.parent(*node)).any(|it| it == camera),
            (Err(_), Target::Named(name)) => world.get::<Name>(camera) == Some(name),
            (Err(_), _) => false,
        };
        if is_own {
            return Err(Error::invalid(
                "it follows itself or its own descendant, which moves with it: \
                        give `Follow` a node of its own"
                    .to_owned(),
            ));
        }
        let place = |node| WorldTransform::of(world, node).position();
        Ok(found.ok().map(|node| node.map(place).or(self.target.point()).unwrap_or_default()))
    }

    fn check(&self) -> Result<(), Error> {
        let Self { offset, lag, slack, limits, .. } = *self;
        if !(lag >= 0.0 && lag.is_finite() && slack.cmpge(Vec2::ZERO).all() && offset.is_finite()) {
            return Err(Error::invalid(format!(
                "it follows with a lag of {lag}, a slack of {slack} and an offset of {offset}, but \
                 the lag and offset must be finite, and the lag and slack zero or more"
            )));
        }
        match limits.filter(|limits| !limits.min.cmple(limits.max).all()) {
            Some(Bounds { min, max }) => Err(Error::invalid(format!(
                "its limits run from {min} to {max}, but the first must be the least"
            ))),
            None => Ok(()),
        }
    }

    /// Where the camera is after `seconds`, if it sees `half_view` to each side.
    fn next(&self, camera: Vec2, target: Vec2, half_view: Vec2, seconds: f32) -> Vec2 {
        let (aim, half_slack) = (target + self.offset, self.slack / 2.0);
        let confine = |point: Vec2| {
            let Some(limits) = self.limits else { return point };
            let (least, most) = (limits.min + half_view, limits.max - half_view);
            Vec2::select(least.cmple(most), point.max(least).min(most), limits.center())
        };
        let goal = confine(camera.max(aim - half_slack).min(aim + half_slack));
        let behind = if self.lag > 0.0 { exp(-seconds / self.lag) } else { 0.0 };
        confine(goal + (camera - goal) * behind)
    }
}

pub(super) fn follow(world: &mut World) -> Result<(), Error> {
    let (mut moves, mut opened) = (Vec::new(), Vec::new());
    let cameras = world.query::<(Entity, Option<&Follow>, &Camera, &Opening)>();
    for (entity, follow, camera, &Opening(is_opening)) in cameras {
        if let Some(follow) = follow {
            let target = follow.check().and_then(|()| follow.locate(world, entity));
            let target = target.map_err(|fault| blame(world.names(), entity, fault))?;
            let Some(target) = target else { continue };
            let next = next_position(world, entity, (follow, camera, is_opening), target);
            moves.extend(next.map(|next| (entity, next)));
        }
        opened.extend(is_opening.then_some(entity));
    }
    for &(entity, position) in &moves {
        if let Some(transform) = world.get_mut::<Transform>(entity) {
            transform.position = position;
        }
    }
    for &entity in &opened {
        *world.get_mut(entity).expect("it was just read") = Opening(false);
    }
    Ok(())
}

/// In its parent's space, unless it stays where it is.
fn next_position(
    world: &World,
    entity: Entity,
    (follow, camera, is_opening): (&Follow, &Camera, bool),
    target: Vec2,
) -> Option<Vec2> {
    let (place, time) = (WorldTransform::of(world, entity), world.res::<Time>());
    let forward = Transform::IDENTITY.rotated(place.rotation()).forward().abs();
    let half = Pane::size_for(world, entity) / (2.0 * camera.zoom);
    let half_view = forward * half.x + vec2(forward.y, forward.x) * half.y;
    let seconds = match is_opening || time.ticks() <= 1 {
        true => f32::INFINITY,
        false => time.delta() * Pace::of(world, entity).speed(),
    };
    let next = follow.next(place.position(), target, half_view, seconds);
    let parent = world.parent(entity).map(|parent| WorldTransform::of(world, parent).affine());
    let local = parent.map_or(next, |parent| parent.inverse().transform_point2(next));
    (seconds > 0.0 && next != place.position() && local.is_finite()).then_some(local)
}
