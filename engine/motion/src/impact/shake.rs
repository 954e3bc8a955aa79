//! Shaking the picture of the world.

use flipstage_core::Error;
use flipstage_core::chance::fresh_seed;
use flipstage_core::draw::{Jolt, Viewport};
use flipstage_core::ecs::{Commands, Component, Entity, Event, IntoSystems, On, Res, Rng, World};
use flipstage_core::math::{PI, TAU, Vec2};
use flipstage_core::state::State;
use flipstage_core::tick::MoveCameras;
use flipstage_core::time::Time;
use flipstage_core::validate::not_negative;

use super::{ImpactSettings, share_left};

/// How many times a second a shake swings to another side.
const SWINGS: u64 = 30;

/// Trigger it to shake the picture of the world, less and less. Shakes that overlap add up.
///
/// It moves no node, not even the camera, and leaves the HUD and the pointer still. Triggered at a
/// camera with a [`Viewport`], it shakes only that. Otherwise it shakes the main camera and each part
/// of a split screen. It goes on in a pause or a [`HitStop`](super::HitStop).
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct Shake {
    distance: f32,
    seconds: f32,
}

impl Shake {
    /// It starts at this distance, in units of the screen, and has died down after `seconds`.
    pub const fn new(distance: f32, seconds: f32) -> Self {
        Self { distance, seconds }
    }
}

#[derive(Component, Clone, Default)]
struct Shakes(Vec<Shaking>);

#[derive(State, Clone)]
struct Shaking {
    shake: Shake,
    /// The camera of a viewport, if it shakes only that.
    camera: Option<Entity>,
    /// For how many ticks it has been shown.
    age: u64,
    angle: f32,
    rng: Rng,
}

pub(super) fn plugin(world: &mut World) {
    world.insert_resource(Shakes::default());
    world.add_systems(MoveCameras, shake_cameras.run_if(|all: Res<'_, Shakes>| !all.0.is_empty()));
    world.observe(begin_shake);
}

fn begin_shake(on: On<'_, Shake>, mut commands: Commands<'_>) -> Result<(), Error> {
    let (shake, target) = (*on, on.entity());
    not_negative("a shake's distance", shake.distance)?;
    not_negative("a shake's duration", shake.seconds)?;
    commands.queue(move |world| {
        let mut rng = Rng::new(fresh_seed(world, None, "shake"));
        let (camera, angle) =
            (world.get::<Viewport>(target).and(Some(target)), rng.range(0.0..TAU));
        world.res_mut::<Shakes>().0.push(Shaking { shake, camera, age: 0, angle, rng });
    });
    Ok(())
}

fn shake_cameras(world: &mut World) -> Result<(), Error> {
    let (time, scale) = (*world.res::<Time>(), world.res::<ImpactSettings>().shake);
    not_negative("`ImpactSettings::shake`", scale)?;
    let mut totals = Vec::<(Option<Entity>, Option<Vec2>)>::new();
    world.res_mut::<Shakes>().0.retain_mut(|shaking| {
        let offset = shaking.step(&time).map(|offset| offset * scale);
        match totals.iter_mut().find(|(camera, _)| *camera == shaking.camera) {
            Some((_, total)) => *total = total.iter().copied().chain(offset).reduce(|a, b| a + b),
            None => totals.push((shaking.camera, offset)),
        }
        offset.is_some()
    });
    for (camera, total) in totals {
        // A camera may have been despawned.
        match (camera, total) {
            (None, Some(total)) => _ = world.insert_resource(Jolt(total)),
            (None, None) => world.remove_resource::<Jolt>(),
            (Some(camera), Some(total)) => _ = world.insert(camera, Jolt(total)),
            (Some(camera), None) => _ = world.remove::<Jolt>(camera),
        }
    }
    Ok(())
}

impl Shaking {
    /// This tick's offset, unless it is over.
    fn step(&mut self, time: &Time) -> Option<Vec2> {
        let left = share_left(time, self.age as f64, self.shake.seconds);
        let swings = |age: u64| age * SWINGS / u64::from(time.rate());
        if swings(self.age) > swings(self.age.saturating_sub(1)) {
            self.angle = (self.angle + PI + self.rng.range(-1.0..1.0)) % TAU;
        }
        self.age += u64::from(time.ticks() > 0);
        (left > 0.0).then(|| Vec2::from_angle(self.angle) * self.shake.distance * left)
    }
}
