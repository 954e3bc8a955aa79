//! Tile maps, made in code or in the editors Tiled and LDtk. `docs/maps.md` is the manual, and
//! `docs/paths.md` that of paths and sight.
//!
//! Their colliders are brought up to date after actions and before physics, so an edit counts in
//! the tick that makes it.

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod cells;
mod clock;
#[cfg(feature = "physics")]
mod colliders;
#[cfg(feature = "physics")]
mod ground;
mod layout;
#[cfg(feature = "ldtk")]
mod ldtk;
// Without a reader, nothing could make one.
#[cfg(feature = "tiled")]
mod level;
#[cfg(feature = "physics")]
mod lines;
mod map;
mod nudge;
mod paint;
mod properties;
mod roaming;
mod sheet;
mod stacks;
#[cfg(feature = "tiled")]
mod tiled;
mod tileset;

pub use flipstage_core::draw::raster::Tile;
pub use layout::{Stagger, TileLayout};
#[cfg(feature = "ldtk")]
pub use ldtk::{LdtkProject, Side};
#[cfg(feature = "tiled")]
pub use level::{MapObject, ObjectShape, TiledMap};
pub use map::TileMap;
pub use properties::{FromProperty, ObjectId, Properties, Property};
pub use roaming::{CellMap, CellSet, Distances, Fog, NoRoute, Pathfinder, Vision};
pub use tileset::Tileset;

use flipstage_core::asset::{Reload, Reloaded};
use flipstage_core::ecs::{Changed, Entity, Mut, Names, PostStartup, Res, World, system};
use flipstage_core::tick::UpdateTiles;
use flipstage_core::validate::blame;
use flipstage_core::{Declare, Error};

/// Adds tile maps to a game. It is one of the default plugins.
pub fn plugin(world: &mut World) {
    world.add_systems(UpdateTiles, (check_maps, clock::advance_clocks));
    // No time passes, but the first `Update` finds the ground.
    world.add_systems(PostStartup, |world: &mut World| world.run_schedule(UpdateTiles));
    world.add_systems(Reload, reload_tilesets);
    world.add_node_kind::<TileMap>().add_node_kind::<Fog>();
    #[cfg(feature = "physics")]
    colliders::install(world);
    #[cfg(feature = "tiled")]
    level::install(world);
    #[cfg(feature = "ldtk")]
    world.add_node_kind::<ldtk::Pattern>();
}

system!(
    #[each(Changed<TileMap>)]
    fn check_maps(entity: Entity, map: &TileMap, names: Names) -> Result<(), Error> {
        map.check().map_err(|fault| blame(names, entity, fault))
    }

    #[each]
    fn reload_tilesets(mut map: Mut<TileMap>, reloaded: Res<Reloaded>) {
        if let Some(tileset) = map.tileset.reloaded(&reloaded) {
            map.tileset = tileset;
        }
    }
);
