//! A level from an editor: its layers and objects, and the nodes that they become.
//!
//! It knows no file format. `tiled` and `ldtk` fill it.

mod figure;
mod layer;
mod map;
mod object;
mod spawning;
mod wallpaper;

pub(crate) use figure::Figure;
pub use figure::ObjectShape;
pub(crate) use layer::{Content, Layer};
pub(crate) use map::Contents;
pub use map::TiledMap;
pub use object::MapObject;
pub(crate) use object::{Look, Object};
pub(crate) use wallpaper::Wallpaper;

use flipstage_core::Declare;
use flipstage_core::ecs::World;

use super::UpdateTiles;

pub(super) fn install(world: &mut World) {
    spawning::install(world);
    world.add_systems(UpdateTiles, object::animate_objects);
    world.add_node_kind::<Wallpaper>();
}
