//! What a game asks of its window.

use crate::ecs::World;

pub(crate) fn plugin(_: &mut World) {}
