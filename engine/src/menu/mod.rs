//! Menus: buttons in rows and columns on the screen, worked by pointer, touch, keys and gamepads.
//! `docs/menus.md` is the manual.
//!
//! Menus take their input at the very start of a tick, and are laid out at its end, after views.
//! They know nothing of [`Speed`](crate::time::Speed) and [`Paused`](crate::time::Paused).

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

use crate::Error;
use crate::asset::{Reload, Reloaded};
use crate::draw::Painter;
use crate::ecs::{First, IntoSystems, Mut, Query, Res, ResMut, Schedule, World, system};
use crate::input::read_controls;
use crate::state::State;
use crate::view::UpdateViews;

/// The schedule that lays menus out and gives their buttons their looks.
#[derive(State)]
pub(crate) struct ArrangeMenus;

impl Schedule for ArrangeMenus {}

pub(crate) fn plugin(world: &mut World) {
    world.add_systems(First, operate::operate_menus.before(read_controls));
    world.add_schedule_after(UpdateViews, ArrangeMenus).add_systems(ArrangeMenus, arrange_menus);
    world.add_systems(Reload, reload_styles);
    Painter { prepare: |_, _| {}, paint: dress::paint }.add_solid_to(world);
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
