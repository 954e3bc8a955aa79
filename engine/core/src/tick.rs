//! The order of a tick. Each phase is a [`Schedule`], and a plugin places itself by naming one:
//! it adds systems to it, or a phase of its own after it.
//!
//! ```
//! use flipstage::ecs::Schedule;
//! use flipstage::prelude::*;
//! use flipstage::tick::StepPhysics;
//!
//! #[derive(State)]
//! struct Bob;
//!
//! impl Schedule for Bob {}
//!
//! fn buoys(world: &mut World) {
//!     world.add_schedule_after(StepPhysics, Bob);
//!     world.add_systems(Bob, |mut commands: Commands| _ = commands.spawn(Name::new("ripple")));
//! }
//!
//! let mut stage = Game::new("lake", 8, 8).plugin(buoys).start(0)?;
//! stage.tick(&[])?;
//! assert!(stage.world().named("ripple").is_some());
//! # Ok::<(), flipstage::Error>(())
//! ```

use crate::ecs::Schedule;
pub use crate::ecs::{First, PostUpdate, PreUpdate, SwitchModes, Update};
use crate::state::State;

/// What each tick runs, once it has taken its input and advanced [`Time`](crate::time::Time).
pub const ORDER: &[&dyn Schedule] = &[
    &First,
    &PreUpdate,
    &SwitchModes,
    &Update,
    &DriveWires,
    &UpdatePaces,
    &StepActions,
    &UpdateTiles,
    &StepPhysics,
    &ApplyConstraints,
    &StepParticles,
    &PostUpdate,
    &UpdateViews,
    &ShowWires,
    &ArrangeMenus,
    &StepAnimations,
    &MoveCameras,
    &UpdateTransforms,
];

/// What runs once, after the start-up schedules, so that the first frame is complete. No time passes.
pub const AFTER_START_UP: &[&dyn Schedule] =
    &[&UpdateViews, &ShowWires, &ArrangeMenus, &StepParticles, &MoveCameras, &UpdateTransforms];

macro_rules! phases {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl Schedule for $name {}
    )*};
}

phases! {
    /// Steps the wires that the game has not placed among its own systems.
    DriveWires,
    /// Passes speed and pause down the tree. It also runs as [`Update`] begins, and after actions.
    UpdatePaces,
    /// Steps every running action.
    StepActions,
    /// Animates tiles, and rebuilds the colliders of edited tile maps.
    UpdateTiles,
    /// Applies forces, moves bodies and characters, and reports contacts.
    StepPhysics,
    /// Applies constraints and inverse kinematics.
    ApplyConstraints,
    /// Emits and moves particles.
    StepParticles,
    /// Reruns the views whose model changed.
    UpdateViews,
    /// Gives a node whose wire has yet to take a step the value that the wire starts with.
    ShowWires,
    /// Lays out menus.
    ArrangeMenus,
    /// Steps sprite animations.
    StepAnimations,
    /// Moves the cameras that follow a node.
    MoveCameras,
    /// Brings every [`WorldTransform`](crate::transform::WorldTransform) up to date. Physics runs it too.
    UpdateTransforms,
}
