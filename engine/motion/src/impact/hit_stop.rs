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
    /// The last tick that it holds.
    end: u64,
    is_on: bool,
}

pub(super) fn plugin(world: &mut World) {
    world.insert_resource(Stop::default());
    let is_due = |it: Res<'_, Stop>, time: Res<'_, Time>| it.is_on != (time.ticks() <= it.end);
    world.add_systems(First, (|it: &mut World| hold(it, !it.res::<Stop>().is_on)).run_if(is_due));
    world.observe(begin_stop);
    Persist::new().custom("flipstage:hit-stop", time_left, resume).add_to(world);
}

fn time_left(world: &World) -> Option<Seconds> {
    let time = world.res::<Time>();
    let left = Seconds::of(world.res::<Stop>().end.saturating_sub(time.ticks()), time.rate());
    (!left.is_zero()).then_some(left)
}

/// A stop belongs to the world that it began in. It holds at once, since a load comes after [`First`].
fn resume(world: &mut World, left: Option<Seconds>) {
    let time = *world.res::<Time>();
    let left = left.map_or(0, |left| left.count(time.rate()));
    world.res_mut::<Stop>().end = time.ticks().saturating_add(left);
    if world.res::<Stop>().is_on != (left > 0) {
        hold(world, left > 0);
    }
}

fn begin_stop(
    on: On<'_, HitStop>,
    time: Res<'_, Time>,
    mut stop: ResMut<'_, Stop>,
) -> Result<(), Error> {
    not_negative("a hit-stop's duration", on.seconds)?;
    let ticks = (on.seconds * time.rate() as f32).round() as u64;
    stop.end = stop.end.max(time.ticks().saturating_add(ticks));
    Ok(())
}

fn hold(world: &mut World, is_on: bool) {
    world.res_mut::<Stop>().is_on = is_on;
    if is_on {
        world.insert_resource(Freeze::except(goes_on));
    } else {
        world.remove_resource::<Freeze>();
    }
}

fn goes_on(world: &World, node: Entity) -> bool {
    world.has::<Hud>(node) || world.has::<IgnoresHitStop>(node)
}
