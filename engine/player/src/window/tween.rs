//! Frames between two ticks, for a display that is faster than the game.
//!
//! While one is drawn, the nodes that moved are on their way from where they were a tick earlier. So
//! cameras, lights, parallax and viewports need to know nothing of it.

use std::any::TypeId;

use flipstage_core::draw::{Camera, Frame, Hud, Screen, Space, convert_point};
use flipstage_core::ecs::{Entity, Epoch, With, World};
use flipstage_core::math::{PI, TAU, Vec2};
use flipstage_core::transform::Transform;
use flipstage_core::{Error, Stage};

/// A node that crosses more than this part of the screen in one tick has jumped, and is not drawn between.
const LONGEST_STEP: f32 = 0.25;

#[derive(Default)]
pub(super) struct Tween {
    /// Each node as it was at the epoch, by the index in its id.
    known: Vec<Option<(Entity, Pose)>>,
    epoch: Option<Epoch>,
    /// Those that moved in the last tick, from where to where.
    moves: Vec<(Entity, Pose, Pose)>,
    /// Only its memory lasts.
    posed: Vec<(Entity, Transform, f32)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Pose {
    place: Transform,
    parent: Option<Entity>,
    zoom: Option<f32>,
}

impl Tween {
    /// Finds the moves since it was last called, which is done before a tick and after it.
    pub fn catch_up(&mut self, world: &World) {
        self.moves.clear();
        let mut note = |node: Entity, _| {
            let (index, now) = (node.to_bits() as u32 as usize, Pose::of(world, node));
            self.known.resize(self.known.len().max(index + 1), None);
            let before = std::mem::replace(&mut self.known[index], now.map(|it| (node, it)));
            let own = before.filter(|it| it.0 == node).zip(now).map(|(it, to)| (node, it.1, to));
            self.moves.extend(own.filter(|(_, from, to)| to != from && to.parent == from.parent));
        };
        let epoch = self.epoch.replace(world.epoch());
        if !epoch.is_some_and(|it| world.changes_since(it, TypeId::of::<()>(), &mut note)) {
            world.query_filtered::<Entity, With<Transform>>().iter().for_each(|it| note(it, None));
        }
        self.forget_jumps(world);
    }

    pub fn is_moving(&self) -> bool {
        !self.moves.is_empty()
    }

    /// The frame so far from the last tick but one, at 0, to the last, at 1.
    pub fn draw<'a>(&mut self, stage: &'a mut Stage, part: f32) -> Result<&'a Frame, Error> {
        self.posed.clear();
        self.posed.extend(self.moves.iter().map(|&(node, from, to)| {
            let zoom = to.zoom.unwrap_or(1.0);
            let zoom = from.zoom.map_or(zoom, |from| from + (zoom - from) * part);
            (node, between(from.place, to.place, part), zoom)
        }));
        stage.posed_frame(&mut self.posed)
    }

    fn forget_jumps(&mut self, world: &World) {
        let longest = world.res::<Screen>().size().max_element() * LONGEST_STEP;
        // Those of the last node's space, on the screen. Siblings come together.
        let mut axes = (None, [Vec2::ZERO; 2]);
        self.moves.retain(|&(node, from, to)| {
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
            (axes.1[0] * step.x + axes.1[1] * step.y).length() <= longest
        });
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
