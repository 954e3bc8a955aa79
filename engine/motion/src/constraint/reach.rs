//! Inverse kinematics, by cyclic coordinate descent.

use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::math::Vec2;
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::{finite_vector, require};
use flipstage_core::{Error, Target};

use super::Constraint;
use super::apply::{locate, place_above, put};
use super::rule::{Rule, turn_between};
use crate::span::Span;

/// How near the tip must come, in pixels.
const NEAR_ENOUGH: f32 = 0.01;
/// The most passes along the chain in one tick. The next goes on from there.
const PASSES: u32 = 64;
/// How far each joint of a straight chain is bent, to give it a side to fold to.
const KINK: f32 = 0.5;
/// How many pixels closer another fold must bring the tip for the chain to change to it.
const WORTH_REFOLDING: f32 = 0.25;

/// Turns a node's nearest ancestors, in each tick, so that the node comes as close to a target as it
/// can. An ancestor stays within its own [`Constraint::rotation`].
///
/// ```
/// use flipstage::prelude::*;
///
/// let hand = scene![Name::new("hand"), Transform::xy(30.0, 0.0), Reach::new(vec2(30.0, 40.0), 2)];
/// let elbow = scene![Transform::xy(40.0, 0.0), Constraint::rotation(0.0..=2.8), ..hand];
/// let mut stage = Game::new("arm", 64, 64).spawn(scene![Transform::IDENTITY, ..elbow]).start(0)?;
/// stage.tick(&[])?;
///
/// let world = stage.world();
/// let hand = WorldTransform::of(world, world.named("hand").unwrap());
/// assert!(hand.position().distance(vec2(30.0, 40.0)) < 0.02);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Reach {
    /// What it reaches for. While that is missing, nothing turns.
    pub target: Target,
    /// How many ancestors turn, from the parent up. Those without a `Transform` do not count.
    pub joints: usize,
}

impl Reach {
    /// Reaches for the target with this many joints.
    pub fn new(target: impl Into<Target>, joints: usize) -> Self {
        Self { target: target.into(), joints }
    }
}

/// The joints from the top down, and then the tip.
#[derive(Clone)]
struct Chain {
    base: WorldTransform,
    bones: Vec<Bone>,
    tip: Vec2,
}

#[derive(Clone)]
struct Bone {
    entity: Entity,
    local: Transform,
    limits: Option<Span>,
}

pub(super) fn apply(world: &mut World, tip: Entity) -> Result<(), Error> {
    let Some(reach) = world.get::<Reach>(tip) else { return Ok(()) };
    finite_vector("the point that it reaches for", reach.target.point().unwrap_or_default())?;
    let mut chain = Chain::of(world, tip, reach.joints)?;
    let Some(goal) = locate(world, tip, &reach.target) else { return Ok(()) };
    let miss = chain.solve(goal);
    for kink in [KINK, -KINK] {
        // Descent cannot fold a straight chain, nor get a joint off the wrong one of its limits.
        if miss > NEAR_ENOUGH {
            let mut other = chain.kinked(kink);
            if other.solve(goal) < chain.miss(goal) - WORTH_REFOLDING {
                chain = other;
            }
        }
    }
    let mut above = chain.base;
    for &Bone { entity, local, .. } in &chain.bones {
        put(world, entity, local, &above);
        above = above.then(Some(&local));
    }
    Ok(())
}

impl Chain {
    fn of(world: &World, tip: Entity, joints: usize) -> Result<Self, Error> {
        let ancestors = std::iter::successors(world.parent(tip), |node| world.parent(*node));
        let mut bones: Vec<Bone> =
            ancestors.filter_map(|node| Bone::of(world, node)).take(joints).collect();
        let rule = "from 1 to the number of its ancestors that have a `Transform`";
        require(
            joints > 0 && bones.len() == joints,
            "the number of joints of its reach",
            joints,
            rule,
        )?;
        bones.reverse();
        let tip = world.get::<Transform>(tip).map_or(Vec2::ZERO, |local| local.position);
        Ok(Self { base: place_above(world, bones[0].entity), bones, tip })
    }

    /// Returns how far from the goal the tip ends.
    fn solve(&mut self, goal: Vec2) -> f32 {
        let mut miss = self.miss(goal);
        for _ in 0..PASSES {
            if miss <= NEAR_ENOUGH {
                break;
            }
            self.pass(goal);
            let before = std::mem::replace(&mut miss, self.miss(goal));
            if before - miss < NEAR_ENOUGH / 100.0 {
                break;
            }
        }
        miss
    }

    /// Aims each joint in turn, from the tip up, working in the space of the joint's parent.
    fn pass(&mut self, goal: Vec2) {
        let parents: Vec<WorldTransform> = self.places().collect();
        let mut tip = self.tip;
        for (bone, parent) in self.bones.iter_mut().zip(&parents).rev() {
            let goal = parent.affine().inverse().transform_point2(goal);
            if goal.is_finite() {
                bone.turn(turn_between(
                    bone.local.affine().matrix2 * tip,
                    goal - bone.local.position,
                ));
            }
            tip = bone.local.affine().transform_point2(tip);
        }
    }

    fn kinked(&self, kink: f32) -> Self {
        let mut chain = self.clone();
        chain.bones[0].turn(-kink);
        for bone in &mut chain.bones[1..] {
            bone.turn(kink - bone.local.rotation);
        }
        chain
    }

    fn miss(&self, goal: Vec2) -> f32 {
        let last = self.places().last().unwrap_or(self.base);
        last.affine().transform_point2(self.tip).distance(goal)
    }

    /// The base, and then each joint.
    fn places(&self) -> impl Iterator<Item = WorldTransform> {
        let below = self.bones.iter().scan(self.base, |place, bone| {
            *place = place.then(Some(&bone.local));
            Some(*place)
        });
        std::iter::once(self.base).chain(below)
    }
}

impl Bone {
    fn of(world: &World, entity: Entity) -> Option<Self> {
        let rules = world.get::<Constraint>(entity).into_iter().flat_map(|one| &one.rules);
        let limits = rules.filter(|rule| rule.check().is_ok()).find_map(|rule| match rule {
            Rule::Rotation(span) => Some(*span),
            _ => None,
        });
        Some(Self { entity, local: *world.get(entity)?, limits })
    }

    fn turn(&mut self, angle: f32) {
        let rotation = self.local.rotation + angle;
        self.local.rotation = self.limits.map_or(rotation, |limits| limits.clamp_angle(rotation));
    }
}
