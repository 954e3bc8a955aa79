//! What most code that uses a world needs. A game imports `flipstage::prelude`, which includes it.

pub use flipstage_state::State;

pub use crate::{
    Add, Added, Bundle, Changed, Checkpoints, ChildOf, Children, Commands, Component, Current,
    During, Entity, Event, First, Has, Holders, Insert, IntoSystems, Key, Local, Messages, Mode,
    Mut, Name, Names, Node, Not, On, OnEnter, OnExit, OnTargetDespawn, Or, Parent, Plugin,
    PostStartup, PostUpdate, PreStartup, PreUpdate, Query, Related, Relation, Remove, Res, ResMut,
    Rng, Scene, Schedule, Startup, SystemResult, Targets, Update, When, With, Without, World,
    in_mode, memo, pure, scene, system,
};
