//! What a player sees of the menus, and so can click.

use flipstage_core::draw::{
    Bounds, Patch, Place, Shape, Sight, Space, Sprite, Unseen, convert_point, nodes_at,
};
use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::Vec2;

use super::container::Panel;
use super::layout::own_box;
use super::scroll::Scroller;
use super::tree::{self, Item, Tree};
use super::{Menu, Tooltip, widget};

/// The innermost node of a kind that is seen at a point of the screen, and its menu.
fn seen_at<'a>(
    world: &World,
    trees: &'a [Tree],
    point: Vec2,
    is_wanted: &dyn Fn(Entity) -> bool,
) -> Option<(&'a Tree, Entity)> {
    trees.iter().find_map(|tree| {
        let shows = |it: Entity, covers: &[(Entity, Patch)]| {
            sight(world, it).is_ok_and(|it| it.shows(point, covers))
        };
        let mut wanted =
            tree.items.iter().rev().map(|item| item.entity).filter(|it| is_wanted(*it));
        Some((tree, wanted.find(|it| shows(*it, &[]) && shows(*it, &covers(world, trees, *it)))?))
    })
}

/// The control at a point of the screen.
pub(super) fn control_at<'a>(
    world: &World,
    trees: &'a [Tree],
    point: Vec2,
) -> Option<(&'a Tree, Entity)> {
    seen_at(world, trees, point, &|it| widget::is_control(world, it))
}

pub(super) fn tooltip_at(world: &World, trees: &[Tree], point: Vec2) -> Option<Entity> {
    seen_at(world, trees, point, &|it| world.has::<Tooltip>(it)).map(|(_, it)| it)
}

pub(super) fn scroller_at(world: &World, trees: &[Tree], point: Vec2) -> Option<Scroller> {
    Scroller::of(world, seen_at(world, trees, point, &|it| Scroller::of(world, it).is_some())?.1)
}

/// Whether a press at a point of the screen lands on a backdrop or a panel. A shape or a sprite in
/// front of that may be the game's own control, such as a slider, and leaves the press to the game.
pub(super) fn is_ground_at(world: &World, trees: &[Tree], point: Vec2) -> bool {
    let is_menu = |node: &Entity| world.get::<Menu>(*node).is_some();
    let is_under = |(node, patch): (Entity, Patch)| {
        is_menu(&node) && Sight::of(world, node, patch).is_ok_and(|it| it.shows(point, &[]))
    };
    let worked = trees.iter().filter(|tree| tree.has_controls(world));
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

/// A point of the screen at which the node is seen.
pub(super) fn spot(world: &World, trees: &[Tree], node: Entity) -> Result<Vec2, Unseen> {
    trees.iter().find_map(|tree| tree.index_of(node)).ok_or(Unseen::Covered)?;
    sight(world, node)?.find(&covers(world, trees, node))
}

/// It fails for a button that is transparent or scaled to nothing, which no scrolling could show.
pub(super) fn sight(world: &World, button: Entity) -> Result<Sight<'_>, Unseen> {
    Sight::of(world, button, Patch::Box(own_box(world, button)))
}

/// What may lie in front of a node. What is in it does not, and its own menu's shapes and sprites only
/// adorn it.
fn covers(world: &World, trees: &[Tree], node: Entity) -> Vec<(Entity, Patch)> {
    let of_tree = |tree: &Tree| -> Vec<(Entity, Patch)> {
        let inside = tree.index_of(node).map(|index| index..tree.items[index].end);
        let items = tree.items.iter().enumerate();
        let others =
            items.filter(|(index, _)| inside.as_ref().is_none_or(|it| !it.contains(index)));
        others.flat_map(|(_, item)| patches(world, item, inside.is_none())).collect()
    };
    trees.iter().flat_map(of_tree).collect()
}

fn patches(
    world: &World,
    &Item { entity, .. }: &Item,
    with_looks: bool,
) -> impl Iterator<Item = (Entity, Patch)> + use<> {
    let menu: Option<&Menu> = world.get(entity);
    let is_button = widget::is_control(world, entity);
    let has_panel = menu
        .and_then(|menu| menu.panel)
        .is_some_and(|it| !matches!(it, Panel::Plain(color) if color.a == 0));
    let patches = [
        (is_button || has_panel).then(|| Patch::Box(own_box(world, entity))),
        menu.and_then(|menu| menu.backdrop).map(|_| Patch::Screen),
        (with_looks && !is_button && has_looks(world, entity)).then_some(Patch::Looks),
    ];
    patches.into_iter().flatten().map(move |patch| (entity, patch))
}

/// The upright box on the screen around that of a node.
pub(super) fn screen_box(world: &World, entity: Entity) -> Bounds {
    own_box(world, entity).transformed(Place::of(world, entity).transform.affine())
}

fn has_looks(world: &World, entity: Entity) -> bool {
    world.get::<Shape>(entity).is_some() || world.get::<Sprite>(entity).is_some()
}
