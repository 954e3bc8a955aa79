//! Stopping the game for a moment.

use flipstage_core::Error;
use flipstage_core::draw::Hud;
use flipstage_core::ecs::{Component, Entity, Event, First, IntoSystems, On, Res, ResMut, World};
use flipstage_core::save::Persist;
use flipstage_core::time::{Freeze, Seconds, Time};
use flipstage_core::validate::not_negative;

/// Trigger it to give every node a [`Pace`](flipstage_core::time::Pace) of zero for a moment, from
/// the next tick on. Of stops that overlap, the one that ends last counts.
///
/// So bodies, actions, animations, particles and timers stand still, whatever their `Speed`, and what
/// was `Paused` still is afterwards. Systems go on and get their input, and so do menus, sounds, the
/// [`Hud`] and what [`IgnoresHitStop`].
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct HitStop {
    seconds: f32,
}

impl HitStop {
    /// For this long, rounded to whole ticks.
    pub const fn new(seconds: f32) -> Self {
        Self { seconds }
    }
}

/// Lets a node and its descendants go on in a [`HitStop`], as the sparks of the blow may.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IgnoresHitStop;

#[derive(Component, Clone, Copy, Default)]
struct Stop {
    ticks_left: u64,
    is_on: bool,
}

pub(super) fn plugin(world: &mut World) {
    world.insert_resource(Stop::default());
    world.add_systems(First, count_stop.run_if(|it: Res<'_, Stop>| it.is_on || it.ticks_left > 0));
    world.observe(begin_stop);
    Persist::new().custom("hit-stop", time_left, resume).add_to(world);
}

fn time_left(world: &World) -> Option<Seconds> {
    let left = Seconds::of(world.res::<Stop>().ticks_left, world.res::<Time>().rate());
    (!left.is_zero()).then_some(left)
}

/// A stop belongs to the world that it began in.
fn resume(world: &mut World, left: Option<Seconds>) {
    let ticks_left = left.map_or(0, |left| left.count(world.res::<Time>().rate()));
    if std::mem::replace(world.res_mut(), Stop { ticks_left, is_on: false }).is_on {
        world.remove_resource::<Freeze>();
    }
}

fn begin_stop(
    on: On<'_, HitStop>,
    time: Res<'_, Time>,
    mut stop: ResMut<'_, Stop>,
) -> Result<(), Error> {
    not_negative("a hit-stop's duration", on.seconds)?;
    stop.ticks_left = stop.ticks_left.max((on.seconds * time.rate() as f32).round() as u64);
    Ok(())
}

fn count_stop(world: &mut World) {
    let stop = world.res_mut::<Stop>();
    *stop = Stop { is_on: stop.ticks_left > 0, ticks_left: stop.ticks_left.saturating_sub(1) };
    if stop.is_on {
        world.insert_resource(Freeze::except(goes_on));
    } else {
        world.remove_resource::<Freeze>();
    }
}

fn goes_on(world: &World, node: Entity) -> bool {
    world.has::<Hud>(node) || world.has::<IgnoresHitStop>(node)
}
