//! A plugin that draws a trail behind a moving node. `docs/extending.md` explains it.

use std::collections::VecDeque;

use flipstage::draw::{Easel, NodeKind};
use flipstage::ecs::Schedule;
use flipstage::math::Affine2;
use flipstage::prelude::*;
use flipstage::tick::UpdateTransforms;
use flipstage::{Error, validate};
use serde::{Deserialize, Serialize};

/// A line that follows its node, and thins out towards its end.
#[derive(Component, Clone)]
#[require(Transform)]
pub struct Trail {
    color: Color,
    width: f32,
    length: usize,
    /// Where the node has been in the world, oldest first.
    points: VecDeque<Vec2>,
}

impl Trail {
    /// A trail through the node's last `length` places, one for each tick.
    pub fn new(color: Color, width: f32, length: usize) -> Self {
        Self { color, width, length, points: VecDeque::new() }
    }
}

impl NodeKind for Trail {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        validate::positive("its trail's width", self.width)?;
        for (index, (&from, &to)) in self.points.iter().zip(self.points.iter().skip(1)).enumerate()
        {
            let width = self.width * (index + 1) as f32 / self.points.len() as f32;
            let piece = Shape::line([from, to]).stroke(self.color, width).cap(Cap::Round);
            easel.shape(easel.space(), &piece);
        }
        Ok(())
    }

    fn bounds(&self, _place: Affine2) -> Option<Bounds> {
        let radius = self.width / 2.0;
        self.points.iter().map(|at| Bounds::new(at - radius, at + radius)).reduce(Bounds::union)
    }
}

/// The player's choice, which is saved.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct TrailSettings {
    /// Turns every trail off.
    pub reduce_motion: bool,
}

/// The phase in which trails grow, once every node is in its place.
#[derive(State)]
pub struct LayTrails;

impl Schedule for LayTrails {}

system!(
    #[each]
    fn lay(
        trail: &mut Trail,
        at: &WorldTransform,
        pace: Option<&Pace>,
        settings: Res<TrailSettings>,
    ) {
        if !pace.is_some_and(Pace::is_paused) {
            trail.points.push_back(at.position());
        }
        let length = if settings.reduce_motion { 0 } else { trail.length };
        trail.points.drain(..trail.points.len().saturating_sub(length));
    }
);

/// Adds trails to a game.
pub fn trails(world: &mut World) {
    world.add_node_kind::<Trail>().add_save(Save::<TrailSettings>::new("trails"));
    world.add_schedule_after(UpdateTransforms, LayTrails).add_systems(LayTrails, lay);
}

#[cfg(test)]
mod tests;
