//! The plugins that every game starts with.

use crate::ecs::World;

/// Where two add to one phase of the [tick](crate::tick), or draw on one node, the earlier goes first.
pub(crate) fn default_plugins(world: &mut World) {
    world.add_plugin(flipstage_light::plugin);
    world.add_plugin(flipstage_motion::plugin);
    #[cfg(feature = "fluent")]
    world.add_plugin(flipstage_language::plugin);
    world.add_plugin(flipstage_ui::plugin);
    world.add_plugin(flipstage_sound::plugin);
    #[cfg(feature = "physics")]
    world.add_plugin(flipstage_physics::plugin);
    world.add_plugin(flipstage_tiles::plugin);
}
