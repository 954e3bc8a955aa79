//! Sprite sheets, and the animations that play them.

mod atlas;
mod clip;
mod export;
mod pages;
mod parts;
mod player;
mod read;
mod sheet;
mod timeline;

pub use flipstage_core::asset::Slice;
pub use player::{Animation, AnimationEnd};
pub use sheet::SpriteSheet;

use flipstage_core::asset::{Reload, Reloaded};
use flipstage_core::draw::Sprite;
use flipstage_core::ecs::{
    Commands, Entity, Mut, Names, PostStartup, Query, Res, SystemResult, World, system,
};
use flipstage_core::tick::StepAnimations;
use flipstage_core::time::{Pace, Time};
use flipstage_core::validate::blame;

pub(crate) fn plugin(world: &mut World) {
    world.add_systems(StepAnimations, animate);
    world.add_systems(PostStartup, |world: &mut World| world.run_schedule(StepAnimations));
    world.add_systems(Reload, reload_sheets);
}

system!(
    fn animate(
        mut nodes: Query<(Entity, &mut Animation, Mut<Sprite>, Option<&Pace>)>,
        time: Res<Time>,
        names: Names,
        mut commands: Commands,
    ) -> SystemResult {
        let mut has_any_ended = false;
        for (entity, animation, mut sprite, pace) in &mut nodes {
            let has_ended = (animation.step(pace.map_or(1.0, Pace::speed), time.rate()))
                .map_err(|cause| blame(names, entity, cause))?;
            animation.show(&mut sprite);
            if has_ended {
                commands.trigger_at(entity, AnimationEnd::of(animation));
                has_any_ended = true;
            }
        }
        if has_any_ended {
            commands.queue(start_successors);
        }
        Ok(())
    }

    fn reload_sheets(mut nodes: Query<(Mut<Animation>, Mut<Sprite>)>, reloaded: Res<Reloaded>) {
        for (mut animation, mut sprite) in &mut nodes {
            if let Some(sheet) = animation.sheet().newer(&reloaded) {
                animation.set_sheet(&sheet);
                animation.show(&mut sprite);
            }
        }
    }
);

/// What the observers of [`AnimationEnd`] have started shows in this tick, as the first of its own.
fn start_successors(world: &mut World) {
    for (mut animation, mut sprite) in &mut world.query_mut::<(Mut<Animation>, Mut<Sprite>)>() {
        if !animation.has_started() {
            animation.start();
            animation.show(&mut sprite);
        }
    }
}
