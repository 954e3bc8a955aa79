//! Tile maps, made in code or in the Tiled editor. `docs/maps.md` is the manual.
//!
//! Their colliders are brought up to date after actions and before physics, so an edit counts in
//! the tick that makes it.

mod cells;
mod clock;
#[cfg(feature = "physics")]
mod colliders;
#[cfg(feature = "physics")]
mod ground;
#[cfg(feature = "physics")]
mod lines;
mod map;
mod nudge;
mod paint;
mod properties;
mod sheet;
mod tile;
#[cfg(feature = "tiled")]
mod tiled;
mod tileset;

pub use map::TileMap;
pub use properties::{FromProperty, ObjectId, Properties, Property};
pub use tile::Tile;
pub use tileset::Tileset;

#[cfg(feature = "tiled")]
pub use self::tiled::{MapObject, ObjectShape, TiledMap};
use crate::Error;
use crate::asset::{Reload, Reloaded};
use crate::draw::Painter;
use crate::ecs::{Changed, Entity, Mut, Names, PostStartup, Res, Schedule, Update, World, system};
use crate::state::State;
use crate::validate::invalid;

#[derive(State)]
struct UpdateTiles;

impl Schedule for UpdateTiles {}

/// Add it after physics, so that its schedule comes before that one's.
pub(crate) fn plugin(world: &mut World) {
    world.add_schedule_after(Update, UpdateTiles);
    world.add_systems(UpdateTiles, (check_maps, clock::advance_clocks));
    // No time passes, but the first `Update` finds the ground.
    world.add_systems(PostStartup, |world: &mut World| world.run_schedule(UpdateTiles));
    world.add_systems(Reload, reload_tilesets);
    Painter { prepare: |_, _| {}, paint: paint::paint }.add_to(world);
    #[cfg(feature = "physics")]
    colliders::install(world);
    #[cfg(feature = "tiled")]
    self::tiled::install(world);
}

system!(
    #[each(Changed<TileMap>)]
    fn check_maps(entity: Entity, map: &TileMap, names: Names) -> Result<(), Error> {
        map.check().map_err(|fault| invalid(names, entity, fault))
    }

    #[each]
    fn reload_tilesets(mut map: Mut<TileMap>, reloaded: Res<Reloaded>) {
        if let Some(tileset) = map.tileset.reloaded(&reloaded) {
            map.tileset = tileset;
        }
    }
);
