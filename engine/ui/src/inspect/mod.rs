//! Reading the interface as a player would, for tests.

mod faults;
pub(super) mod label;
mod locator;

pub use faults::faults;
pub use locator::{Locator, find, locate, point_on};

use std::fmt::{self, Write};

use flipstage_core::draw::{Bounds, Patch, Place, Sight, Sprite, Text, draw_order};
use flipstage_core::ecs::{Entity, Name, With, World};
use flipstage_core::math::Vec2;

use super::floating::Tip;
use super::layout::{Placed, own_box};
use super::scroll::Scroller;
use super::tree::{self, Tree};
use super::{List, Look, Menu, Role, Scroll, focus, hit, widget};

/// A part of the interface, as a test finds it. It prints as its line of the [`outline`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Its node.
    pub entity: Entity,
    /// What kind of thing it is.
    pub role: Role,
    /// What it says, or else its [`Name`].
    pub label: String,
    /// What it is set to, if it is that kind of thing.
    pub value: Option<String>,
    /// False for a control that cannot be worked.
    pub is_enabled: bool,
    /// Whether keys and pads are on it.
    pub is_focused: bool,
    /// Whether any of it is on the frame: not faded, cropped or scrolled away.
    pub is_visible: bool,
    /// Its box on the screen.
    pub bounds: Bounds,
}

/// What a node is to the player. A mere container or adornment is nothing.
fn described(world: &World, entity: Entity, focus: Option<Entity>) -> Option<Found> {
    let name = world.get::<Name>(entity).map(Name::to_string);
    let (role, label, value) = if let Some(it) = widget::of(world, entity) {
        let label = Some(it.label().to_owned()).filter(|it| !it.is_empty());
        (it.role(), label.or(name), it.value(&Look::of(world, entity)))
    } else if let Some(scroll) = world.get::<Scroll>(entity) {
        let rows = world.get::<List>(entity).map(|it| format!("{} rows, ", it.count()));
        let overflow = Placed::of(world, entity).overflow;
        (
            Role::List,
            name,
            Some(format!("{}at {} of {overflow}", rows.unwrap_or_default(), scroll.offset.round())),
        )
    } else if let Some(menu) = world.get::<Menu>(entity) {
        (name.is_some() || tree::line(world, entity).nth(1).is_none()).then_some(())?;
        (if menu.backdrop.is_some() { Role::Dialog } else { Role::Menu }, name, None)
    } else if let Some(text) = world.get::<Text>(entity) {
        let role = if world.has::<Tip>(entity) { Role::Tooltip } else { Role::Text };
        (role, Some(text.as_str().to_owned()), None)
    } else {
        (Role::Picture, Some(name.filter(|_| world.has::<Sprite>(entity))?), None)
    };
    let sight = Sight::of(world, entity, Patch::Box(own_box(world, entity)));
    Some(Found {
        entity,
        role,
        label: label.unwrap_or_default(),
        value,
        is_enabled: widget::of(world, entity).is_none_or(|it| it.is_enabled()),
        is_focused: focus == Some(entity),
        is_visible: sight.is_ok_and(|it| it.find(&[]).is_ok()),
        bounds: hit::screen_box(world, entity),
    })
}

impl fmt::Display for Found {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.role)?;
        if !self.label.is_empty() {
            write!(out, " {}", quoted(&self.label))?;
        }
        match &self.value {
            Some(value) if self.role == Role::Field => write!(out, ": {}", quoted(value))?,
            Some(value) => write!(out, ": {value}")?,
            None => {}
        }
        out.write_str(if self.is_focused {
            " (focused)"
        } else if self.is_enabled {
            ""
        } else {
            " (disabled)"
        })
    }
}

/// `Debug` would escape marks and joiners, and differently with each compiler.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// All that is on the HUD and behind no backdrop, from front to back: each menu, and each other text.
fn survey(world: &World, trees: &[Tree]) -> Vec<Vec<Found>> {
    let focus = focus::focused(world);
    let of_tree = |tree: &Tree| {
        tree.items.iter().filter_map(|it| described(world, it.entity, focus)).collect()
    };
    let loose = texts(world, trees).into_iter().filter(|text| {
        ancestors(world, *text).all(|it| widget::of(world, it).is_none())
            && tree::line(world, *text).nth(1).is_none()
    });
    let loose =
        loose.filter(|it| !world.has::<Menu>(*it)).filter_map(|text| described(world, text, focus));
    let mut groups: Vec<Vec<Found>> =
        trees.iter().map(of_tree).chain(loose.map(|it| vec![it])).collect();
    groups.sort_by(|a, b| draw_order(world, b[0].entity, a[0].entity));
    groups
}

/// Each text that is shown on the HUD, and lies behind no backdrop.
fn texts(world: &World, trees: &[Tree]) -> Vec<Entity> {
    let backdrop = trees.last().filter(|tree| tree.shuts_out(world)).map(Tree::root);
    let is_read = |text: &Entity| {
        Place::of(world, *text).is_hud
            && tree::is_shown(world, *text)
            && backdrop.is_none_or(|it| draw_order(world, *text, it).is_ge())
    };
    let mut texts: Vec<Entity> =
        world.query_filtered::<Entity, With<Text>>().into_iter().filter(is_read).collect();
    texts.sort_by(|a, b| draw_order(world, *a, *b));
    texts
}

/// Each control that a player could click now, with a point of the screen at which to do so.
pub fn workable(world: &World) -> Vec<(Found, Vec2)> {
    let (trees, focus) = (tree::reachable(world), focus::focused(world));
    let controls = trees.iter().flat_map(|tree| tree.controls(world));
    let enabled = controls.filter_map(|it| described(world, it, focus)).filter(|it| it.is_enabled);
    let with_point = |it: Found| hit::spot(world, &trees, it.entity).ok().map(|point| (it, point));
    enabled.filter_map(with_point).collect()
}

/// The node, and all above it.
fn ancestors(world: &World, node: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(node), |node| world.parent(*node))
}

/// The interface as text, to compare in a test: a line for each widget, text and dialog, from back to
/// front. It leaves out what lies behind a backdrop, and what has faded or scrolled out of sight.
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// let options = scene![Menu::dialog(), [Toggle::new("Hints", true)], [MenuButton::new("Back")]];
/// let stage = Game::new("caves", 320, 180).spawn(options).start(0)?;
/// assert_eq!(outline(stage.world()), "dialog\n  toggle \"Hints\": on (focused)\n  button \"Back\"\n");
/// # Ok::<(), flipstage::Error>(())
/// ```
pub fn outline(world: &World) -> String {
    let mut text = String::new();
    for group in survey(world, &tree::reachable(world)).iter().rev() {
        for found in group.iter().filter(|it| {
            it.is_visible || (it.is_focused && Scroller::around(world, it.entity).is_some())
        }) {
            let above = tree::line(world, found.entity).skip(1);
            let depth = above.filter(|node| group.iter().any(|it| it.entity == *node)).count();
            _ = writeln!(text, "{}{found}", "  ".repeat(depth));
        }
    }
    text
}
