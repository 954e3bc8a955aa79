//! Working out the size and the place of all that is in a menu, in whole pixels.

use flipstage_core::Error;
use flipstage_core::draw::{Bounds, Screen, Shape, Sprite, Text, raster};
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::math::{Affine2, Vec2, vec2};
use flipstage_core::state::hash;
use flipstage_core::transform::Transform;
use flipstage_core::validate::blame;

use super::tree::{Item, Tree};
use super::{Menu, MenuButton, MenuStyle};

/// The box of a menu or a button, in its own space.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Placed {
    pub center: Vec2,
    pub size: Vec2,
    pub corner_radius: f32,
    /// In an outermost menu, the hash of all that its layout came from.
    digest: u64,
}

impl Placed {
    pub fn of(world: &World, entity: Entity) -> Self {
        world.get(entity).copied().unwrap_or_default()
    }
}

/// Does nothing if nothing has changed, so an action may move a child in the meantime.
pub(super) fn lay_out(world: &mut World, tree: &Tree) -> Result<(), Error> {
    let digest = digest(world, tree);
    if Placed::of(world, tree.root()).digest == digest {
        return Ok(());
    }
    let boxes = measure(world, tree)?;
    for (index, item) in tree.items.iter().enumerate() {
        let Some(mut own) = boxes[index] else { continue };
        if let Some(menu) = world.get::<Menu>(item.entity).copied() {
            let style = item.style(world);
            if index == 0 {
                let screen = world.res::<Screen>().size();
                let room = (screen - own.size) / 2.0 - style.margin;
                // The centre of a frame of odd size lies in the middle of a pixel.
                own.center = (menu.anchor.direction() * room + screen / 2.0).floor() - screen / 2.0;
            }
            let mut reached = inset(menu, &style) - own.size.dot(menu.flow.abs()) / 2.0;
            for (child, it) in tree.children(index).filter_map(|it| Some((it, boxes[it]?))) {
                let length = it.size.dot(menu.flow.abs());
                let position = own.center + menu.flow * (reached + length / 2.0).round();
                if let Some(transform) = world.get_mut::<Transform>(tree.items[child].entity) {
                    transform.position = position - it.center;
                }
                reached += length + style.gap;
            }
        }
        if let Some(placed) = world.get_mut::<Placed>(item.entity) {
            *placed = Placed { digest: if index == 0 { digest } else { 0 }, ..own };
        }
    }
    Ok(())
}

fn digest(world: &World, tree: &Tree) -> u64 {
    let of_item = |item @ &Item { entity, parent, .. }: &Item| {
        let content = match world.get::<MenuButton>(entity) {
            Some(button) => hash(&(button.label(), button.size)),
            None => hash(&looks(world, entity)),
        };
        hash(&(entity, parent, world.get::<Menu>(entity), item.style(world), content))
    };
    hash(&tree.items.iter().map(of_item).collect::<Vec<u64>>())
}

/// The box of each item, or `None` for one that has nothing to show and so takes no room.
fn measure(world: &World, tree: &Tree) -> Result<Vec<Option<Placed>>, Error> {
    let mut boxes = vec![None; tree.items.len()];
    for (index, item) in tree.items.iter().enumerate().rev() {
        let (entity, style) = (item.entity, item.style(world));
        let (center, size) = if let Some(menu) = world.get::<Menu>(entity) {
            stretch_buttons(world, tree, index, *menu, &mut boxes);
            let sizes = tree.children(index).filter_map(|child| Some(boxes[child]?.size));
            (Vec2::ZERO, lined_up(sizes, *menu, &style))
        } else if let Some(button) = world.get::<MenuButton>(entity) {
            let label = text_bounds(&style.text(button.label())).map_or(Vec2::ZERO, Bounds::size);
            let fitted = (label + style.padding * 2.0).max(vec2(style.min_width, 0.0));
            (Vec2::ZERO, button.size.unwrap_or(fitted))
        } else if let Some(bounds) = own_bounds(world, entity) {
            (bounds.center().round(), bounds.size())
        } else {
            continue;
        };
        if !(size.is_finite() && size.cmpge(Vec2::ZERO).all()) {
            let message = format!(
                "its size in a menu is {size}, but must be finite, and zero or more: \
                 check its own, and the lengths in the `MenuStyle`"
            );
            return Err(blame(world.names(), entity, Error::invalid(message)));
        }
        // An even size puts both the centre and the edges on whole pixels.
        let size = (size / 2.0).ceil() * 2.0;
        boxes[index] = Some(Placed { center, size, corner_radius: style.corner_radius, digest: 0 });
    }
    Ok(boxes)
}

fn stretch_buttons(
    world: &World,
    tree: &Tree,
    index: usize,
    menu: Menu,
    boxes: &mut [Option<Placed>],
) {
    let stretches = |child: &usize| {
        world.get::<MenuButton>(tree.items[*child].entity).is_some_and(|it| it.size.is_none())
    };
    let buttons = tree.children(index).filter(stretches);
    let sizes = buttons.clone().filter_map(|button| Some(boxes[button]?.size));
    let across = sizes.fold(Vec2::ZERO, Vec2::max) * menu.flow.perp().abs();
    for button in buttons {
        boxes[button].iter_mut().for_each(|it| it.size = it.size.max(across));
    }
}

fn lined_up(sizes: impl Iterator<Item = Vec2>, menu: Menu, style: &MenuStyle) -> Vec2 {
    let (along, across) = (menu.flow.abs(), menu.flow.perp().abs());
    let content =
        sizes.reduce(|all, next| (all + next + style.gap) * along + all.max(next) * across);
    content.unwrap_or_default() + 2.0 * inset(menu, style)
}

/// The room between a menu's edge and its children.
fn inset(menu: Menu, style: &MenuStyle) -> f32 {
    menu.panel.map_or(0.0, |_| style.margin)
}

fn looks(world: &World, entity: Entity) -> (Option<&Shape>, Option<&Sprite>, Option<&Text>) {
    (world.get(entity), world.get(entity), world.get(entity))
}

fn own_bounds(world: &World, entity: Entity) -> Option<Bounds> {
    let (shape, sprite, text) = looks(world, entity);
    let shape = shape.and_then(|it| raster::Item::from(it.clone()).bounds(Affine2::IDENTITY));
    let sprite = sprite
        .map(|it| Bounds::new(it.drawn_size() * -it.anchor, it.drawn_size() * (1.0 - it.anchor)));
    [shape, sprite, text.and_then(text_bounds)].into_iter().flatten().reduce(Bounds::union)
}

fn text_bounds(text: &Text) -> Option<Bounds> {
    raster::Item::from(text.clone()).bounds(Affine2::from_scale(vec2(1.0, -1.0)))
}
