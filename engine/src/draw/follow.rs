//! Cameras that keep a node in view.

use std::sync::Arc;

use super::{Bounds, Camera, Screen};
use crate::ecs::{Component, Entity, Schedule, World};
use crate::math::{Vec2, exp, vec2};
use crate::state::State;
use crate::time::{Pace, Time};
use crate::transform::{Transform, WorldTransform};
use crate::{Error, ErrorKind};

/// Moves a [`Camera`] after a node, at the end of each tick. While there is no such node, it waits.
///
/// ```
/// use flipstage::prelude::*;
///
/// let level = Bounds::new((0.0, 0.0), (2000.0, 180.0));
/// let camera = scene![Follow::named("hero").lag(0.2).slack(32.0, 16.0).within(level)];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Camera)]
#[non_exhaustive]
pub struct Follow {
    target: Target,
    /// From the node to the point that the camera looks at.
    pub offset: Vec2,
    /// The seconds in which it makes up 63% of the distance. With 0 it never falls behind.
    pub lag: f32,
    /// The size of a box around the camera in which the node may move without moving it.
    pub slack: Vec2,
    /// The part of the world that it may show. If that is smaller than the view, it is centred.
    pub limits: Option<Bounds>,
}

#[derive(State, Clone, Debug, PartialEq)]
enum Target {
    Entity(Entity),
    Named(Arc<str>),
}

impl Follow {
    /// Stays right on this entity.
    pub fn new(entity: Entity) -> Self {
        Self::of(Target::Entity(entity))
    }

    /// Stays right on whichever node has this name.
    pub fn named(name: &str) -> Self {
        Self::of(Target::Named(name.into()))
    }

    /// Sets the [`offset`](field@Self::offset).
    #[must_use]
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: vec2(x, y), ..self }
    }

    /// Sets the [`lag`](field@Self::lag).
    #[must_use]
    pub fn lag(self, seconds: f32) -> Self {
        Self { lag: seconds, ..self }
    }

    /// Sets the [`slack`](field@Self::slack).
    #[must_use]
    pub fn slack(self, width: f32, height: f32) -> Self {
        Self { slack: vec2(width, height), ..self }
    }

    /// Sets the [`limits`](field@Self::limits).
    #[must_use]
    pub fn within(self, limits: Bounds) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// The node that it follows at the moment.
    pub fn target(&self, world: &World) -> Option<Entity> {
        match &self.target {
            Target::Entity(entity) => Some(*entity).filter(|entity| world.is_alive(*entity)),
            Target::Named(name) => world.named(name),
        }
    }

    fn of(target: Target) -> Self {
        Self { target, offset: Vec2::ZERO, lag: 0.0, slack: Vec2::ZERO, limits: None }
    }

    fn check(&self) -> Result<(), String> {
        let Self { offset, lag, slack, limits, .. } = *self;
        if !(lag >= 0.0 && lag.is_finite() && slack.cmpge(Vec2::ZERO).all() && offset.is_finite()) {
            return Err(format!(
                "it follows with a lag of {lag}, a slack of {slack} and an offset of {offset}, but \
                 the lag and offset must be finite, and the lag and slack zero or more"
            ));
        }
        match limits.filter(|limits| !limits.min.cmple(limits.max).all()) {
            Some(Bounds { min, max }) => {
                Err(format!("its limits run from {min} to {max}, but the first must be the least"))
            }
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

#[derive(State)]
pub(super) struct MoveCameras;

impl Schedule for MoveCameras {}

pub(super) fn follow(world: &mut World) -> Result<(), Error> {
    // Nearly every game has one camera, and needs no list.
    let (mut last, mut earlier) = (None, Vec::new());
    for (entity, follow, camera) in world.query::<(Entity, &Follow, &Camera)>() {
        follow.check().map_err(|fault| {
            Error::new(ErrorKind::Invalid, fault).within(world.names().describe(entity))
        })?;
        if let Some(next) = next_position(world, entity, follow, camera) {
            earlier.extend(last.replace((entity, next)));
        }
    }
    for (entity, position) in earlier.into_iter().chain(last) {
        if let Some(transform) = world.get_mut::<Transform>(entity) {
            transform.position = position;
        }
    }
    Ok(())
}

/// In its parent's space, unless it stays where it is.
fn next_position(world: &World, entity: Entity, follow: &Follow, camera: &Camera) -> Option<Vec2> {
    let target = WorldTransform::of(world, follow.target(world)?).position();
    let (place, time) = (WorldTransform::of(world, entity), world.res::<Time>());
    let forward = Transform::IDENTITY.rotated(place.rotation()).forward().abs();
    let half = world.res::<Screen>().size() / (2.0 * camera.zoom);
    let half_view = forward * half.x + vec2(forward.y, forward.x) * half.y;
    // A game opens with its subject in view.
    let seconds = match time.ticks() {
        0 | 1 => f32::INFINITY,
        _ => time.delta() * Pace::of(world, entity).speed(),
    };
    let next = follow.next(place.position(), target, half_view, seconds);
    let parent = world.parent(entity).map(|parent| WorldTransform::of(world, parent).affine());
    let local = parent.map_or(next, |parent| parent.inverse().transform_point2(next));
    (seconds > 0.0 && next != place.position() && local.is_finite()).then_some(local)
}
