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

use super::UpdateTiles;
use crate::draw::Painter;
use crate::ecs::World;

pub(super) fn install(world: &mut World) {
    spawning::install(world);
    world.add_systems(UpdateTiles, object::animate_objects);
    Painter { prepare: |_, _| {}, paint: wallpaper::paint }.add_to(world);
}
