//! Working out the size and the place of all that is in a menu, in whole pixels.

mod cells;
mod extent;
mod solver;

pub(super) use cells::{gap, inset};
pub use extent::{Alignment, Layout};

use flipstage_core::Error;
use flipstage_core::draw::{Bounds, Crop, Screen, Shape, Sprite, Text, raster};
use flipstage_core::ecs::{Component, Entity, With, Without, World};
use flipstage_core::math::{Affine2, Vec2, vec2};
use flipstage_core::state::hash;
use flipstage_core::transform::Transform;
use solver::{Solver, even_within};
use taffy::AvailableSpace::{Definite, MaxContent, MinContent};
use taffy::RunMode::{ComputeSize, PerformLayout};

use super::tree::{Item, Tree};
use super::{Look, Menu, MenuStyle, Scroll, list, widget};

/// Up to here an `f32` tells half pixels apart.
pub(super) const LONGEST: f32 = 8_000_000.0;

/// The box of a menu or a widget, in its own space.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Placed {
    pub center: Vec2,
    pub size: Vec2,
    /// How far it can scroll.
    pub overflow: f32,
    /// Whether it scrolls and holds no enabled control, so that it takes the focus itself.
    pub is_read: bool,
    /// In an outermost menu, the hash of all that its layout came from.
    digest: u64,
}

impl Placed {
    pub fn of(world: &World, entity: Entity) -> Self {
        world.get(entity).copied().unwrap_or_default()
    }
}

/// The box of anything in a menu, in its own space.
pub(super) fn own_box(world: &World, entity: Entity) -> Bounds {
    match world.get::<Placed>(entity) {
        Some(&Placed { center, size, .. }) => Bounds::new(center - size / 2.0, center + size / 2.0),
        None => looks_bounds(world, entity).unwrap_or(Bounds::new(Vec2::ZERO, Vec2::ZERO)),
    }
}

/// Does nothing if nothing has changed, so an action may move a child in the meantime.
pub(super) fn lay_out(world: &mut World, tree: &Tree) -> Result<(), Error> {
    let digest = digest(world, tree);
    let is_confined = |&Item { entity, .. }: &Item| {
        let is_within =
            |it: &Scroll| (0.0..=Placed::of(world, entity).overflow).contains(&it.offset);
        world.get(entity).is_none_or(is_within)
    };
    if Placed::of(world, tree.root()).digest == digest && tree.items.iter().all(is_confined) {
        return Ok(());
    }
    let (screen, margin) = (world.res::<Screen>().size(), MenuStyle::of(world, tree.root()).margin);
    let boxes = solve(world, tree, screen - 2.0 * margin)?;
    let mut placed: Vec<Placed> = (tree.items.iter().zip(&boxes))
        .map(|(item, it)| {
            let is_plain =
                !world.has::<Menu>(item.entity) && widget::of(world, item.entity).is_none();
            let looks = is_plain.then(|| looks_bounds(world, item.entity)).flatten();
            let size = it.map_or(Vec2::ZERO, |it| it.size().map(even_within));
            Placed {
                center: looks.map_or(Vec2::ZERO, |it| it.center().round()),
                size,
                ..Placed::default()
            }
        })
        .collect();
    let room = (screen - placed[0].size) / 2.0 - margin;
    // The centre of a frame of odd size lies in the middle of a pixel.
    placed[0].center = (tree.menu.anchor.direction() * room + screen / 2.0).floor() - screen / 2.0;
    placed[0].digest = digest;
    for (index, item) in tree.items.iter().enumerate() {
        let children = tree.children(index).filter_map(|child| Some((child, boxes[child]?)));
        let mut shift = Vec2::ZERO;
        if let (Some(&menu), true) =
            (world.get::<Menu>(item.entity), world.has::<Scroll>(item.entity))
        {
            let end = children.clone().fold(Vec2::ZERO, |end, (_, it)| end.max(it.max));
            let beyond = end + inset(world, item.entity, &menu) - placed[index].size;
            let own = &mut placed[index];
            own.overflow = beyond.dot(menu.flow.abs()).ceil().max(0.0);
            let is_enabled = |it: &Item| widget::is_enabled(world, it.entity);
            own.is_read =
                own.overflow > 0.0 && !tree.items[index + 1..item.end].iter().any(is_enabled);
            shift = -menu.flow * confine(world, item.entity, *own)?;
        }
        let whole = boxes[index].map_or(Vec2::ZERO, Bounds::size);
        for (child, it) in children {
            let from_middle = ((it.center() - whole / 2.0) * vec2(1.0, -1.0)).round() + 0.0;
            if let Some(transform) = world.get_mut::<Transform>(tree.items[child].entity) {
                transform.position =
                    placed[index].center + from_middle + shift - placed[child].center;
            }
        }
        if let Some(own) = world.get_mut::<Placed>(item.entity) {
            *own = placed[index];
        }
    }
    Ok(())
}

/// Marks a menu whose crop is there for its scrolling.
#[derive(Component, Clone)]
struct Confined;

/// Takes the crop off each menu that no longer scrolls.
pub(super) fn unconfine(world: &mut World) -> Result<(), Error> {
    let former = world.query_filtered::<Entity, (With<Confined>, Without<Scroll>)>();
    let former: Vec<Entity> = former.into_iter().collect();
    former.into_iter().try_for_each(|entity| world.remove::<(Confined, Crop)>(entity))
}

/// Crops a menu that scrolls, and gives its offset, which it keeps within the limits.
fn confine(world: &mut World, entity: Entity, own: Placed) -> Result<f32, Error> {
    let window = Shape::rect(own.size.x, own.size.y).anti_alias(false);
    world.insert_if_neq(entity, Crop::new(window).transform(Transform::at(own.center)))?;
    world.insert_if_neq(entity, Confined)?;
    let Some(scroll) = world.get_mut::<Scroll>(entity) else { return Ok(0.0) };
    scroll.offset = scroll.offset.max(0.0).min(own.overflow);
    Ok(scroll.offset.round())
}

/// The box of each item that takes room, from its menu's top left with y down.
fn solve(world: &World, tree: &Tree, room: Vec2) -> Result<Vec<Option<Bounds>>, Error> {
    let mut solver = Solver(cells::cells(world, tree)?);
    let room = room.max(Vec2::ZERO).map(even_within);
    let asked = cells::asked(world, tree.root());
    let scrolls = |way: Vec2| cells::scrolls(world, tree, 0, way);
    let mut width = solver.run(ComputeSize, room, [None; 2], MaxContent).x;
    if width > room.x && asked.width.is_none() {
        let least = if scrolls(Vec2::X) {
            0.0
        } else {
            solver.run(ComputeSize, room, [None; 2], MinContent).x
        };
        width = room.x.max(least);
    }
    let mut height = solver.run(ComputeSize, room, [Some(width), None], Definite(width)).y;
    if scrolls(Vec2::NEG_Y) && asked.height.is_none() {
        height = height.min(room.y);
    }
    let size = solver.run(PerformLayout, room, [Some(width), Some(height)], Definite(width));
    let mut boxes = vec![None; tree.items.len()];
    boxes[0] = Some(Bounds::new(Vec2::ZERO, size));
    for &child in solver.0.iter().flat_map(|cell| &cell.children) {
        let taffy::Layout { location, size, .. } = solver.0[usize::from(child)].layout;
        let min = vec2(location.x, location.y);
        boxes[usize::from(child)] = Some(Bounds { min, max: min + vec2(size.width, size.height) });
    }
    Ok(boxes)
}

fn digest(world: &World, tree: &Tree) -> u64 {
    let shared = hash(&(world.res::<Screen>().size(), MenuStyle::of(world, tree.root())));
    let scrolls = tree.items.iter().any(|it| world.has::<Scroll>(it.entity));
    tree.items.iter().fold(shared, |digest, &Item { entity, parent, .. }| {
        let content = match widget::of(world, entity) {
            Some(it) => hash(&(it.label(), it.measure(&Look::of(world, entity), None))),
            None => hash(&looks(world, entity)),
        };
        let own = (
            world.get::<Menu>(entity),
            world.get::<MenuStyle>(entity),
            world.get::<Scroll>(entity),
            scrolls && widget::of(world, entity).is_some_and(|it| it.is_enabled()),
        );
        hash(&(
            digest,
            entity,
            parent,
            own,
            cells::asked(world, entity),
            list::row_of(world, entity),
            content,
        ))
    })
}

fn looks(world: &World, entity: Entity) -> (Option<&Shape>, Option<&Sprite>, Option<&Text>) {
    (world.get(entity), world.get(entity), world.get(entity))
}

fn looks_bounds(world: &World, entity: Entity) -> Option<Bounds> {
    let (shape, sprite, text) = looks(world, entity);
    let shape = shape.and_then(|it| raster::Item::from(it.clone()).bounds(Affine2::IDENTITY));
    let sprite = sprite
        .map(|it| Bounds::new(it.drawn_size() * -it.anchor, it.drawn_size() * (1.0 - it.anchor)));
    [shape, sprite, text.and_then(text_bounds)].into_iter().flatten().reduce(Bounds::union)
}

pub(super) fn text_bounds(text: &Text) -> Option<Bounds> {
    raster::Item::from(text.clone()).bounds(Affine2::from_scale(vec2(1.0, -1.0)))
}
