//! The actions that push a body or change its mass.

use flipstage_core::Error;
use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::time::{Pace, Time};
use flipstage_physics::Forces;

use super::Action;
use super::tween::{Property, Stride, Tween, lacks};

/// # Physics
///
/// These need a [`Body`](flipstage_physics::Body), and [`Forces`] has their units.
impl Action {
    /// Pushes with this force for a time. With no time, it pushes for one tick.
    #[track_caller]
    pub fn force(x: f32, y: f32, seconds: f32) -> Self {
        Self::timed("force", seconds, Tween::Push(Push::Force, [x, y]))
    }

    /// Like [`force`](Self::force), but turning counter-clockwise.
    #[track_caller]
    pub fn torque(torque: f32, seconds: f32) -> Self {
        Self::timed("torque", seconds, Tween::Push(Push::Torque, [torque, 0.0]))
    }

    /// Gives this impulse in all, spread over the time.
    #[track_caller]
    pub fn impulse(x: f32, y: f32, seconds: f32) -> Self {
        Self::timed("impulse", seconds, Tween::Push(Push::Impulse, [x, y]))
    }

    /// Like [`impulse`](Self::impulse), but turning counter-clockwise.
    #[track_caller]
    pub fn angular_impulse(impulse: f32, seconds: f32) -> Self {
        Self::timed("angular_impulse", seconds, Tween::Push(Push::AngularImpulse, [impulse, 0.0]))
    }

    /// Adds to the body's [`Mass`](flipstage_physics::Mass).
    #[track_caller]
    pub fn mass_by(amount: f32, seconds: f32) -> Self {
        Self::timed("mass_by", seconds, Tween::By(Property::Mass, [amount, 0.0]))
    }

    /// Goes to this mass.
    #[track_caller]
    pub fn mass_to(mass: f32, seconds: f32) -> Self {
        Self::timed("mass_to", seconds, Tween::To(Property::Mass, [mass, 0.0]))
    }
}

#[derive(State, Clone, Copy)]
pub(super) enum Push {
    Force,
    Torque,
    Impulse,
    AngularImpulse,
}

impl Push {
    pub fn apply(
        self,
        world: &mut World,
        entity: Entity,
        amount: Vec2,
        stride: &Stride,
    ) -> Result<(), Error> {
        let share = stride.after - stride.before;
        // A force acts for a whole tick, so a part of one gets that part of the force.
        let ticks = stride.seconds * f64::from(world.res::<Time>().rate());
        // Physics applies the pace itself.
        let pace = Some(Pace::of(world, entity).exact_speed()).filter(|pace| *pace > 0.0);
        let weight = (share * if ticks == 0.0 { 1.0 } else { ticks / pace.unwrap_or(1.0) }) as f32;
        let forces =
            world.get_mut::<Forces>(entity).ok_or_else(|| lacks("a `Body`", self.name()))?;
        match self {
            Self::Force => forces.force += amount * weight,
            Self::Torque => forces.torque += amount.x * weight,
            Self::Impulse => forces.impulse += amount * share as f32,
            Self::AngularImpulse => forces.angular_impulse += amount.x * share as f32,
        }
        Ok(())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Force => "force",
            Self::Torque => "torque",
            Self::Impulse => "impulse",
            Self::AngularImpulse => "angular_impulse",
        }
    }
}
