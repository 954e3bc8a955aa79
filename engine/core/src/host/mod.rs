//! What a program that runs games needs: the player, and the test harness. Games and plugins have
//! no use for it, so `flipstage` leaves it out.

mod fields;
mod keeper;
mod setup;
mod shelf;

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::ecs::World;
use crate::input::is_touch_bound;
use crate::math::Vec2;
use crate::window::Window;

pub use fields::{RESOURCES, field, fields, find_owner, owner_name};
pub use keeper::Keeper;
pub use setup::Setup;
pub use shelf::Storage;

pub use crate::asset::file::sought_files;
pub use crate::asset::reload::swap_in;
pub use crate::asset::watch::{Look, refresh};
pub use crate::console::{also_tell, hint_if_unoptimised, tell};
pub use crate::replay::checkpoint::Hashes;
pub use crate::replay::header::Need;
pub use crate::replay::playback::Playback;
pub use crate::replay::recorder::Recorder;
pub use crate::save::world::{carry_world, persisted_types};

/// Whether this is built with Cargo's `dev` profile, and so has the developer's keys and hot reload.
pub const IS_DEV_BUILD: bool = cfg!(dev_build);

/// Whether a finger that comes down at this point of the screen is to act as the pointer, if no other does.
pub fn may_point(world: &World, point: Vec2) -> bool {
    !world.res::<Window>().is_touch_only && !is_touch_bound(world, point)
}

/// `flipstage` in the Cargo target folder that holds the running program, if one does.
pub fn scratch_folder() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let is_target = |folder: &&Path| {
        let tag = fs::read_to_string(folder.join("CACHEDIR.TAG"));
        // Cargo tags only a folder that it made itself.
        tag.is_ok_and(|tag| tag.contains("cargo")) || folder.join(".rustc_info.json").is_file()
    };
    Some(program.ancestors().find(is_target)?.join("flipstage"))
}
