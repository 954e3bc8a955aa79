//! Frames between two ticks, for a display that is faster than the game.
//!
//! They are drawn from a copy of the world in which nodes are on their way from where they were a tick
//! earlier. So cameras, lights, parallax and viewports need to know nothing of it.

use flipstage_core::draw::{Camera, Frame, Hud, Screen, Space, convert_point};
use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::{PI, TAU, Vec2};
use flipstage_core::transform::Transform;
use flipstage_core::{Error, Stage};

/// A node that crosses more than this part of the screen in one tick has jumped, and is not drawn between.
const LONGEST_STEP: f32 = 0.25;

#[derive(Default)]
pub(super) struct Tween {
    /// Before the last tick.
    earlier: Vec<(Entity, Pose)>,
    /// Those that moved in it, from where to where.
    moves: Vec<(Entity, Pose, Pose)>,
    /// It stays from tick to tick for its caches.
    copy: Option<Stage>,
    is_copied: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Pose {
    place: Transform,
    parent: Option<Entity>,
    zoom: Option<f32>,
}

impl Tween {
    pub fn before_tick(&mut self, world: &World) {
        let nodes = world.query::<(Entity, &Transform)>().into_iter();
        self.earlier.clear();
        self.earlier.extend(nodes.filter_map(|(it, _)| Some((it, Pose::of(world, it)?))));
    }

    pub fn after_tick(&mut self, world: &World) {
        let longest = world.res::<Screen>().size().max_element() * LONGEST_STEP;
        // Those of the last node's space, on the screen. Siblings come together.
        let mut axes = (None, [Vec2::ZERO; 2]);
        let moves = self.earlier.iter().filter_map(|&(node, from)| {
            let to = Pose::of(world, node).filter(|to| *to != from && to.parent == from.parent)?;
            let space = match to.parent {
                _ if world.has::<Hud>(node) => Space::Screen,
                Some(parent) if world.has::<Camera>(parent) => Space::Screen,
                parent => parent.map_or(Space::World, Space::Node),
            };
            if axes.0 != Some(space) {
                let shown =
                    |point| convert_point(world, point, space, Space::Screen).unwrap_or(point);
                axes = (Some(space), [Vec2::X, Vec2::Y].map(|it| shown(it) - shown(Vec2::ZERO)));
            }
            let step = to.place.position - from.place.position;
            ((axes.1[0] * step.x + axes.1[1] * step.y).length() <= longest)
                .then_some((node, from, to))
        });
        self.moves.clear();
        self.moves.extend(moves);
        self.is_copied = false;
    }

    pub fn is_moving(&self) -> bool {
        !self.moves.is_empty()
    }

    /// The frame so far from the last tick but one, at 0, to the last, at 1.
    pub fn draw(&mut self, stage: &Stage, part: f32, threads: usize) -> Result<&Frame, Error> {
        let copy = self.copy.get_or_insert_with(|| stage.clone());
        copy.set_drawing_threads(threads);
        let world = copy.world_mut();
        if !std::mem::replace(&mut self.is_copied, true) {
            *world = stage.world().clone();
        }
        for &(node, from, to) in &self.moves {
            if let Some(place) = world.get_mut::<Transform>(node) {
                *place = between(from.place, to.place, part);
            }
            if let (Some(from), Some(to)) = (from.zoom, to.zoom) {
                world
                    .get_mut::<Camera>(node)
                    .into_iter()
                    .for_each(|it| it.zoom = from + (to - from) * part);
            }
        }
        copy.frame()
    }
}

impl Pose {
    fn of(world: &World, node: Entity) -> Option<Self> {
        let zoom = world.get::<Camera>(node).map(|camera| camera.zoom);
        Some(Self { place: *world.get(node)?, parent: world.parent(node), zoom })
    }
}

/// It turns the shorter way. A mirroring or a turn of a right angle or more happens at once.
fn between(from: Transform, to: Transform, part: f32) -> Transform {
    let turn = (to.rotation - from.rotation + PI).rem_euclid(TAU) - PI;
    let is_mirrored = (from.scale * to.scale).min_element() < 0.0;
    Transform {
        position: from.position.lerp(to.position, part),
        rotation: to.rotation - if turn.abs() < 0.49 * PI { turn * (1.0 - part) } else { 0.0 },
        scale: if is_mirrored { to.scale } else { from.scale.lerp(to.scale, part) },
        ..to
    }
}
