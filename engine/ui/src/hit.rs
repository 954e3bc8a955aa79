//! What a player sees of the menus, and so can click.

use flipstage_core::draw::{
    Bounds, Patch, Shape, Sight, Space, Sprite, Unseen, convert_point, nodes_at,
};
use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::Vec2;
use flipstage_core::{Error, ErrorKind};

use super::button::is_enabled;
use super::layout::Placed;
use super::tree::{self, Item, Tree};
use super::{Menu, MenuButton};

/// The point of the screen at which the pointer clicks the button with this label or [`Name`]. That
/// is its centre, or the middle of what is seen of it.
///
/// # Errors
/// If no button that gets input has it, with the labels that there are. Also if two in one menu
/// have it, or the button is disabled or cannot be seen, with the cause.
///
/// [`Name`]: flipstage_core::ecs::Name
pub fn locate(world: &World, label: &str) -> Result<Vec2, Error> {
    let refuse = |cause: &str| {
        Error::new(ErrorKind::NoMatch, format!("cannot click the button {label:?}: {cause}"))
    };
    let trees = tree::reachable(world);
    let foremost = |must_be_seen: bool| {
        let is_wanted = |button: &Entity| {
            is_meant(world, *button, label)
                && (!must_be_seen || spot(world, &trees, *button).is_ok())
        };
        let matches = |tree: &Tree| tree.buttons(world).filter(is_wanted).collect::<Vec<_>>();
        trees.iter().map(matches).find(|found| !found.is_empty())
    };
    match foremost(true).or_else(|| foremost(false)).as_deref() {
        Some(&[button]) if !is_enabled(world, button) => Err(refuse("it is disabled")),
        Some(&[button]) if Placed::of(world, button).size == Vec2::ZERO => {
            Err(refuse("it has no size yet, so run a tick first"))
        }
        Some(&[button]) => spot(world, &trees, button).map_err(|cause| {
            refuse(match cause {
                Unseen::Clear => "it is wholly transparent",
                Unseen::Flat => "it is scaled to nothing",
                Unseen::OffFrame => "it is off the screen",
                Unseen::Cropped => "it is cropped away",
                Unseen::Covered => "it is covered, behind another menu or button",
            })
        }),
        Some(_) => Err(refuse("its menu has several, so give the one you mean a `Name`")),
        None => Err(refuse(&absence(world, &trees, label))),
    }
}

/// Why none of these menus has the button, and which they have.
fn absence(world: &World, trees: &[Tree], label: &str) -> String {
    let is_meant = |button: Entity| is_meant(world, button, label);
    let cause = if tree::shown(world).iter().any(|tree| tree.buttons(world).any(is_meant)) {
        "it is covered by the backdrop of another menu, and "
    } else if world.query::<(Entity, &MenuButton)>().into_iter().any(|(it, _)| is_meant(it)) {
        "it is hidden, and "
    } else {
        ""
    };
    let buttons = trees.iter().flat_map(|tree| tree.buttons(world));
    let labels: Vec<String> = buttons.map(|it| format!("{:?}", label_of(world, it))).collect();
    match labels.is_empty() {
        true => format!("{cause}no button is shown"),
        false => format!("{cause}there are only {}", labels.join(", ")),
    }
}

fn is_meant(world: &World, button: Entity, label: &str) -> bool {
    label_of(world, button) == label || world.name(button) == label
}

fn label_of(world: &World, button: Entity) -> &str {
    world.get(button).map_or("", MenuButton::label)
}

/// The button that is seen at a point of the screen, and its menu.
pub(super) fn button_at<'a>(
    world: &World,
    trees: &'a [Tree],
    point: Vec2,
) -> Option<(&'a Tree, Entity)> {
    trees.iter().find_map(|tree| {
        let covers = covers(world, trees, tree);
        let is_hit = |it: &Entity| sight(world, *it).is_ok_and(|it| it.shows(point, &covers));
        Some((tree, tree.buttons(world).find(is_hit)?))
    })
}

/// Whether a press at a point of the screen lands on a backdrop or a panel. A shape or a sprite in
/// front of that may be the game's own control, such as a slider, and leaves the press to the game.
pub(super) fn is_ground_at(world: &World, trees: &[Tree], point: Vec2) -> bool {
    let is_menu = |node: &Entity| world.get::<Menu>(*node).is_some();
    let is_under = |(node, patch): (Entity, Patch)| {
        is_menu(&node) && Sight::of(world, node, patch).is_ok_and(|it| it.shows(point, &[]))
    };
    let worked = trees.iter().filter(|tree| tree.has_buttons(world));
    let mut patches = worked.flat_map(|tree| &tree.items).flat_map(|it| patches(world, it, true));
    if !(tree::is_modal(world, trees) || patches.any(is_under)) {
        return false;
    }
    let point = convert_point(world, point, Space::Screen, Space::World);
    let nodes = point.map(|point| nodes_at(world, point)).unwrap_or_default();
    nodes.iter().find(|node| is_menu(node) || has_looks(world, **node)).is_none_or(is_menu)
}

/// Whether the button is in a menu that gets input, and any of it is seen.
pub(super) fn is_seen(world: &World, button: Entity) -> bool {
    spot(world, &tree::reachable(world), button).is_ok()
}

/// Whether any of the button would be seen if no other menu were there.
pub(super) fn is_on_frame(world: &World, button: Entity) -> bool {
    sight(world, button).is_ok_and(|sight| sight.find(&[]).is_ok())
}

fn spot(world: &World, trees: &[Tree], button: Entity) -> Result<Vec2, Unseen> {
    let own = trees.iter().find(|tree| tree.buttons(world).any(|it| it == button));
    sight(world, button)?.find(&covers(world, trees, own.ok_or(Unseen::Covered)?))
}

/// It fails for a button that is transparent or scaled to nothing, which no scrolling could show.
pub(super) fn sight(world: &World, button: Entity) -> Result<Sight<'_>, Unseen> {
    Sight::of(world, button, own_box(world, button))
}

/// What may lie in front of a menu's buttons. Its own shapes and sprites only adorn them.
fn covers(world: &World, trees: &[Tree], own: &Tree) -> Vec<(Entity, Patch)> {
    let items = trees.iter().flat_map(|tree| tree.items.iter().map(move |item| (tree, item)));
    items.flat_map(|(tree, item)| patches(world, item, tree.root() != own.root())).collect()
}

fn patches(
    world: &World,
    &Item { entity, .. }: &Item,
    with_looks: bool,
) -> impl Iterator<Item = (Entity, Patch)> + use<> {
    let menu: Option<&Menu> = world.get(entity);
    let is_button = world.get::<MenuButton>(entity).is_some();
    let has_panel = menu.and_then(|menu| menu.panel).is_some_and(|color| color.a > 0);
    let patches = [
        (is_button || has_panel).then(|| own_box(world, entity)),
        menu.and_then(|menu| menu.backdrop).map(|_| Patch::Screen),
        (with_looks && !is_button && has_looks(world, entity)).then_some(Patch::Looks),
    ];
    patches.into_iter().flatten().map(move |patch| (entity, patch))
}

fn own_box(world: &World, entity: Entity) -> Patch {
    let Placed { center, size, .. } = Placed::of(world, entity);
    Patch::Box(Bounds::new(center - size / 2.0, center + size / 2.0))
}

fn has_looks(world: &World, entity: Entity) -> bool {
    world.get::<Shape>(entity).is_some() || world.get::<Sprite>(entity).is_some()
}
