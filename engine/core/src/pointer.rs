//! Pointer events on nodes.

use crate::ecs::World;

pub(crate) fn plugin(_: &mut World) {}
