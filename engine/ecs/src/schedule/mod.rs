//! Schedules: named lists of systems, and the order that they run in.

mod config;
mod labels;
mod order;
mod table;

pub(crate) use config::IdTest;
pub use config::{IntoSystems, Systems};
pub use labels::{
    First, PostStartup, PostUpdate, PreStartup, PreUpdate, Schedule, Startup, SwitchModes, Update,
};
pub(crate) use table::{Schedules, System, SystemId, Work};
