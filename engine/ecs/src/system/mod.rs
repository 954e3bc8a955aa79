//! Systems, conditions and observers: plain functions whose parameters the world supplies.

mod commands;
mod current;
mod function;
mod local;
mod messages;
mod names;
mod observer;
mod parameter;
mod resource;
mod runner;
mod seeds;
mod stack;

pub use commands::Commands;
pub(crate) use commands::Pending;
pub use current::{Current, Glance, Survey};
pub use function::{Condition, SystemResult};
pub(crate) use function::{Function, SystemOutput};
pub use local::{Local, LocalValue};
pub use messages::Messages;
pub use names::Names;
pub(crate) use observer::ObserverSpec;
pub use observer::{Observer, On};
pub use parameter::SystemParam;
pub(crate) use parameter::{Adjustment, Inspector, Parameter, Services, Trigger};
pub(crate) use resource::missing_resource;
pub use resource::{Res, ResMut};
pub(crate) use runner::{Blueprint, Runner};
pub(crate) use seeds::Seeds;
pub(crate) use stack::CommandStack;
