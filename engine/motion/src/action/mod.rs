//! Actions: values that move, fade and animate nodes over time. `docs/actions.md` is the manual.
//!
//! An [`Action`] is an immutable plan and a small record of how far it has come. Actions run after
//! `Update` and before physics.

mod combine;
mod control;
mod deed;
mod ease;
#[cfg(feature = "physics")]
mod forces;
mod looks;
mod motion;
mod plan;
mod play;
mod signals;
mod step;
mod turn;
mod tween;

use std::sync::Arc;

pub(crate) use control::has_work_left;
pub use control::{Actions, RunActions, SceneActions};
pub use ease::Ease;
pub use looks::Cel;
use plan::Plan;
use play::Progress;
pub(crate) use step::plugin;

use flipstage_core::ecs::Component;

/// Something that a node does over time. Durations are in seconds, and 0 is immediate.
///
/// As a component it runs on its node, and is removed when it ends. Inserting another replaces it.
/// To run several side by side, use [`and`](Self::and), or [`Actions`].
///
/// A bad number, or a reversal of what has none, fails the tick in which the action first runs. The
/// error names the entity, and the line that made the action.
///
/// ```
/// use flipstage::prelude::*;
///
/// let hop = Action::move_by(0.0, 20.0, 0.25).ease(Ease::Out);
/// let coin = scene![
///     Name::new("coin"),
///     Shape::circle(4.0),
///     hop.clone().then(hop.reversed()).repeat(2).then(Action::despawn()),
/// ];
///
/// let mut stage = Game::new("hop", 64, 64).spawn(coin).start(0)?;
/// (0..15).try_for_each(|_| stage.tick(&[]))?;
/// assert_eq!(Scene::of(stage.world()).get::<Transform>("coin").unwrap().position.y, 20.0);
/// (0..45).try_for_each(|_| stage.tick(&[]))?;
/// assert_eq!(stage.world().named("coin"), None);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone)]
#[must_use = "an action does nothing until it is on a node"]
pub struct Action {
    plan: Arc<Plan>,
    progress: Progress,
}

impl std::fmt::Debug for Action {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Action({})", flipstage_core::state::Value::of(&self.plan))
    }
}
