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
mod stack;

pub use commands::Commands;
pub(crate) use commands::Pending;
pub use current::{Current, Glance, Survey};
pub use function::{Condition, SystemResult};
pub(crate) use function::{Function, SystemOutput};
pub(crate) use local::Seeds;
pub use local::{Local, LocalValue};
pub use messages::Messages;
pub use names::Names;
pub(crate) use observer::ObserverSpec;
pub use observer::{Observer, On};
pub use parameter::SystemParam;
pub(crate) use parameter::{Inspector, Parameter, Services, Trigger};
pub(crate) use resource::missing_resource;
pub use resource::{Res, ResMut};
pub(crate) use runner::{Blueprint, Runner};
pub(crate) use stack::CommandStack;
