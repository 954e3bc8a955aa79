//! The entity component system: a [`World`], and the systems, observers and pure functions that
//! change it. Games reach it as `flipstage::ecs`, and most of it is in their prelude.
//!
//! | To | See |
//! |---|---|
//! | Declare data | [`Component`](trait@Component), [`Event`](trait@Event), [`Relation`] |
//! | Describe entities | [`scene!`], [`Node`] |
//! | Write rules | [`system!`], [`Query`], [`Res`], [`Commands`], [`On`] |
//! | Write them without `&mut` | [`Scene`], [`pure()`], [`When`] |
//! | Say when they run | [`Schedule`], [`IntoSystems`], [`Mode`], [`Plugin`] |
//! | Go back in time | [`World::snapshot`], [`World::state_hash`] |
//!
//! Its goals, in rank order:
//! 1. **Deterministic.** Everything that affects a later update lives in the [`World`], so a
//!    snapshot is a clone. Nothing is ordered by `TypeId`, address or hash.
//! 2. **Hard to misuse.** Conflicting access is a compile error, and the rest are named errors.
//! 3. **Fast.** Components lie in columns, and finding what changed skips what did not.
//!
//! ```
//! # use flipstage_ecs::*;
//! #[derive(Component, Clone)]
//! # #[component(crate = flipstage_ecs)]
//! struct Age(u32);
//!
//! system!(
//!     #[each]
//!     fn grow(age: &mut Age) {
//!         age.0 += 1;
//!     }
//! );
//!
//! let mut world = World::new();
//! let tree = world.spawn(Age(0));
//! world.add_systems(Update, grow);
//! let sapling = world.snapshot();
//! world.update()?;
//! assert_eq!(world.get::<Age>(tree).unwrap().0, 1);
//! world.restore(&sapling);
//! assert_eq!(world.get::<Age>(tree).unwrap().0, 0);
//! # Ok::<(), flipstage_ecs::Error>(())
//! ```

// The derives look for the engine under this name.
extern crate self as flipstage;

#[macro_use]
mod tuples;

mod access;
mod address;
mod bundle;
mod component;
mod debug;
mod entity;
mod error;
mod event;
mod hierarchy;
mod layers;
mod macros;
mod message;
mod mode;
mod name;
mod node;
mod parallel;
mod plugin;
pub mod prelude;
mod pure;
#[expect(unsafe_code, reason = "lends out rows of the storage, once access is checked")]
mod query;
mod random;
mod relation;
mod schedule;
mod setters;
#[expect(unsafe_code, reason = "columns are untyped memory")]
mod storage;
#[expect(unsafe_code, reason = "lends out parts of the storage, once access is checked")]
mod system;
pub mod transform;
mod type_name;
mod visits;
mod world;

pub use address::Addresses;
pub use bundle::{Bundle, Spawn};
pub use component::{Component, Registration, Stored};
pub use entity::Entity;
pub use error::{Error, ErrorKind};
pub use event::{Add, Event, Insert, Observable, Remove};
pub use flipstage_macros::{Component, Event};
pub use hierarchy::{ChildOf, Children, Parent};
pub use layers::Layers;
pub use mode::{During, Mode, ModeValue, OnEnter, OnExit, in_mode};
pub use name::Name;
pub use node::{Key, Model, Mount, Node, Nodes, memo};
pub use plugin::Plugin;
pub use pure::{NodeRef, Scene, When, pure};
pub use query::{
    Added, Changed, Has, Mut, Not, Or, Query, QueryData, QueryFilter, QueryIter, ReadOnlyData,
    Related, With, Without,
};
pub use random::{Rng, Uniform};
pub use relation::{Holders, HoldersIter, OnTargetDespawn, Relation, Targets};
pub use schedule::{
    First, IntoSystems, PostStartup, PostUpdate, PreStartup, PreUpdate, Schedule, Startup,
    SwitchModes, Systems, Update,
};
pub use system::{
    Commands, Condition, Current, Glance, Local, LocalValue, Messages, Names, Observer, On, Res,
    ResMut, Survey, SystemParam, SystemResult,
};
#[doc(hidden)]
pub use world::Epoch;
pub use world::{
    Checkpoints, Profiler, Rebirth, RequiredBy, Requires, Restored, Snapshot, TypeInfo, World,
};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use flipstage_macros::{scene, system};
    pub use flipstage_state::__private::{Skipped, State, Visitor};

    pub use crate::access::Verdict;
    pub use crate::component::{RequiredDefault, key};
    pub use crate::macros::{
        AnyTrigger, Checked, Choose, FitOr, Gate, Pass, Probe, Unfit, column, each, filter,
        parameter, try_each,
    };
    pub use crate::node::{Counter, NodeBuilder};
    pub use crate::visits::visits;
    pub use crate::{Component, Event, Query, Registration};
}
#[doc(hidden)]
pub use type_name::shorten as short_name;
