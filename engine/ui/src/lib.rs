//! Menus: buttons in rows and columns on the screen, worked by pointer, touch, keys and gamepads.
//! `docs/menus.md` is the manual.
//!
//! Menus take their input at the very start of a tick, and are laid out at its end, after views.
//! They know nothing of [`Speed`](flipstage_core::time::Speed) and [`Paused`](flipstage_core::time::Paused).

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod button;
mod container;
mod dress;
mod focus;
mod hit;
mod layout;
mod operate;
mod style;
mod tree;

pub use button::{Clicked, MenuButton};
pub use container::{Anchor, Menu};
pub use focus::{Focused, MenuControl, focused};
pub use hit::locate;
pub use style::{ButtonLook, MenuStyle};

use flipstage_core::asset::{Reload, Reloaded};
use flipstage_core::ecs::{First, IntoSystems, Mut, Query, Res, ResMut, World, system};
use flipstage_core::input::read_controls;
use flipstage_core::tick::ArrangeMenus;
use flipstage_core::{Declare, Error};

/// Adds menus to a game. It is one of the default plugins.
pub fn plugin(world: &mut World) {
    world.add_systems(First, operate::operate_menus.before(read_controls));
    world.add_systems(ArrangeMenus, arrange_menus);
    world.add_systems(Reload, reload_styles);
    world.add_node_kind::<Menu>();
}

fn arrange_menus(world: &mut World) -> Result<(), Error> {
    tree::check_parents(world)?;
    for tree in &tree::shown(world) {
        layout::lay_out(world, tree)?;
        focus::settle(world, tree)?;
    }
    dress::dress(world)
}

system!(
    fn reload_styles(
        mut on_nodes: Query<Mut<MenuStyle>>,
        shared: Option<ResMut<MenuStyle>>,
        reloaded: Res<Reloaded>,
    ) {
        for mut style in &mut on_nodes {
            if let Some(newer) = style.reloaded(&reloaded) {
                *style = newer;
            }
        }
        if let Some(mut style) = shared
            && let Some(newer) = style.reloaded(&reloaded)
        {
            *style = newer;
        }
    }
);
