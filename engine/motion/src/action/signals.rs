//! The actions that reach beyond their node's own components.

use std::sync::Arc;

use flipstage_core::ecs::{Entity, Event, Node, Scene, Spawn};
use flipstage_sound::Cue;

use super::Action;
use super::deed::{Deed, Parcel};
use super::plan::Function;
use super::tween::Tween;

/// # Nodes, events and functions
impl Action {
    /// Spawns a last child of the node.
    pub fn spawn(child: impl Spawn) -> Self {
        Self::instant("spawn", Deed::Spawn(Node::new().with(child)))
    }

    /// Despawns the node and its descendants.
    pub fn despawn() -> Self {
        Self::instant("despawn", Deed::Despawn)
    }

    /// Sends a message, for systems to read with [`Messages`](flipstage_core::ecs::Messages).
    pub fn send(message: impl Event) -> Self {
        Self::instant("send", Deed::Send(Parcel::of(message)))
    }

    /// Hands an event about the node to observers.
    pub fn trigger(event: impl Event) -> Self {
        Self::instant("trigger", Deed::Trigger(Parcel::of(event)))
    }

    /// Plays a [`Sound`](flipstage_sound::Sound) or a [`Cue`] once, and does not wait for its end.
    pub fn sound(cue: impl Into<Cue>) -> Self {
        Self::instant("sound", Deed::Trigger(Parcel::of(cue.into())))
    }

    /// Calls a pure function in each tick of its time, with the node and the seconds since it
    /// started. The last call is given exactly `seconds`.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let countdown = Action::custom(3.0, |scene, node, elapsed| {
    ///     scene.insert(node, Text::new((3.0 - elapsed).ceil()))
    /// });
    /// ```
    #[track_caller]
    pub fn custom(
        seconds: f32,
        function: impl for<'w> Fn(Scene<'w>, Entity, f32) -> Scene<'w> + Send + Sync + 'static,
    ) -> Self {
        Self::timed("custom", seconds, Tween::Custom(Function(Arc::new(function))))
    }
}
