//! Maps made in the Tiled editor.
//!
//! The `tiled` crate parses them, from text that `screening` has checked and put into the one form
//! that the crate reads safely. `import` turns its result into our own types.

mod classes;
mod figure;
mod files;
mod import;
mod layer;
mod layer_data;
mod map;
mod object;
mod screening;
mod spawning;
mod tilesets;
mod values;
mod wallpaper;

pub use figure::ObjectShape;
pub use map::TiledMap;
pub use object::MapObject;

use flipstage_core::Declare;
use flipstage_core::ecs::World;

use super::UpdateTiles;

pub(super) fn install(world: &mut World) {
    spawning::install(world);
    world.add_systems(UpdateTiles, object::animate_objects);
    world.add_node_kind::<wallpaper::Wallpaper>();
}
