//! Maps made in the Tiled editor.
//!
//! `files` reads a map, its tilesets and its templates into trees of `element`s, and only `xml` knows
//! their syntax. `import` turns the trees into our own types.

mod classes;
mod colors;
mod element;
mod figure;
mod files;
mod import;
mod layer;
mod layer_data;
mod map;
mod object;
mod spawning;
mod tilesets;
mod wallpaper;
mod xml;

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
