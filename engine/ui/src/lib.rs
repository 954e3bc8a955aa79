//! The interface: widgets in rows, columns and grids on the screen, worked by pointer, touch, keys and
//! gamepads. `docs/menus.md` and `docs/interface.md` are the manual.
//!
//! Menus take their input at the very start of a tick, and are laid out at its end, after views.
//! They know nothing of [`Speed`](flipstage_core::time::Speed) and [`Paused`](flipstage_core::time::Paused).

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod container;
mod drag;
mod dress;
mod floating;
mod focus;
mod hit;
mod inspect;
mod layout;
mod list;
mod look;
mod operate;
mod scroll;
mod style;
mod touch;
mod tree;
mod widget;
mod widgets;

pub use container::{Anchor, Menu};
pub use drag::{Draggable, DropTarget, Dropped};
pub use floating::Tooltip;
pub use focus::{Focused, MenuControl, focused};
#[doc(hidden)]
pub use inspect::label::{label, shortened};
pub use inspect::{Found, Locator, faults, find, locate, outline, point_on, workable};
pub use layout::{Alignment, Layout};
pub use list::List;
pub use look::Look;
pub use scroll::Scroll;
pub use style::{ButtonLook, MenuStyle};
pub use touch::TouchControls;
pub use widget::{AsWidget, Callback, Edited, Gesture, Response, Role, Widget, of as widget_of};
pub use widgets::{
    Choice, Clicked, Label, MenuButton, ProgressBar, Rebind, Slider, TextField, Toggle,
};

use flipstage_core::asset::{Reload, Reloaded};
use flipstage_core::ecs::{First, IntoSystems, Mut, Query, Res, ResMut, World, system};
use flipstage_core::input::read_controls;
use flipstage_core::tick::{ArrangeMenus, UpdateViews};
use flipstage_core::{Declare, Error};

/// Adds menus to a game. It is one of the default plugins.
pub fn plugin(world: &mut World) {
    world.add_systems(First, operate::operate_menus.before(read_controls));
    world.add_systems(UpdateViews, widgets::put_drafts_aside);
    world.add_systems(ArrangeMenus, (widgets::take_drafts_back, arrange_menus));
    world.add_systems(Reload, reload_styles);
    world.add_node_kind::<Menu>();
}

fn arrange_menus(world: &mut World) -> Result<(), Error> {
    dress::undress(world)?;
    list::empty(world)?;
    layout::unconfine(world)?;
    let mut trees = place(world)?;
    let mut has_scrolled = false;
    for tree in &trees {
        has_scrolled |= focus::settle(world, tree)?;
    }
    if has_scrolled {
        trees = place(world)?;
    }
    dress::dress(world, &trees)?;
    let reachable = &trees[..tree::reach(world, &trees)];
    widgets::ask_for_typing(world, reachable);
    floating::float(world, reachable)
}

/// Lays out the menus that are shown, and gives them from front to back.
fn place(world: &mut World) -> Result<Vec<tree::Tree>, Error> {
    list::fill(world)?;
    // A list's rows follow from its size, and a row may hold another list.
    let mut rounds = 0..3;
    loop {
        tree::check(world)?;
        let trees = tree::shown(world);
        trees.iter().try_for_each(|tree| layout::lay_out(world, tree))?;
        if rounds.next().is_none() || !list::fill(world)? {
            return Ok(trees);
        }
    }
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
