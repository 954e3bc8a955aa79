//! The entity component system, through its public API.

mod changes;
mod conflicts;
mod entities;
mod hashing;
mod limits;
mod messages;
mod meta;
mod model;
mod modes;
mod observers;
mod printing;
mod props;
mod queries;
mod random;
mod relations;
mod requirements;
mod reuse;
mod schedules;
mod snapshots;
mod tutorial;
