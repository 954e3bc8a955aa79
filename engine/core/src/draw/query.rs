//! Asking where nodes are. Answers show the world as it is now, even in the middle of a tick.

use super::boxes::Boxes;
use super::camera::Lens;
use super::collect::Scope;
use super::looks::each_item;
use super::node_kind::{Painters, SolidPainters};
use super::place::Place;
use super::probe::{Probe, pixel_at};
use super::raster::{self, Entry, Item};
use super::sight::{erases, is_clear};
use super::{Bounds, Collector, Color, DisplayList, Hidden, Mesh, Pane, Screen};
use crate::ecs::{Entity, World};
use crate::input::Input;
use crate::math::{Affine2, Vec2};

/// What a point is measured in. An [`Entity`] converts into its node's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// The world.
    World,
    /// The game's units from the frame's centre, with y up. The main camera leads to the world.
    Screen,
    /// A node's own space, which is that of its children's positions.
    Node(Entity),
}

impl From<Entity> for Space {
    fn from(entity: Entity) -> Self {
        Self::Node(entity)
    }
}

/// The same point in another space, or `None` if a node is dead or `to` is scaled to nothing.
///
/// ```
/// use flipstage::draw::{Space, convert_point};
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("tank", 64, 64).start(0)?;
/// let turret = stage.world_mut().spawn(Transform::xy(10.0, 0.0).scaled(2.0));
/// let muzzle = convert_point(stage.world(), vec2(4.0, 1.0), turret, Space::World);
/// assert_eq!(muzzle, Some(vec2(18.0, 2.0)));
/// # Ok::<(), flipstage::Error>(())
/// ```
pub fn convert_point(
    world: &World,
    point: Vec2,
    from: impl Into<Space>,
    to: impl Into<Space>,
) -> Option<Vec2> {
    let locate = |space| match space {
        Space::World => Some((false, Affine2::IDENTITY)),
        Space::Screen => Some((true, Affine2::IDENTITY)),
        Space::Node(entity) => {
            let place = world.is_alive(entity).then(|| Place::of(world, entity))?;
            Some((place.is_on_screen, place.transform.affine()))
        }
    };
    let ((starts_on_screen, from), (ends_on_screen, to)) =
        (locate(from.into())?, locate(to.into())?);
    let crossing = match (starts_on_screen, ends_on_screen) {
        (true, false) => Lens::of(world).ok()?.screen_to_world(),
        (false, true) => Lens::of(world).ok()?.world_to_screen(),
        _ => Affine2::IDENTITY,
    };
    into_own(to, crossing.transform_point2(from.transform_point2(point)))
}

/// The least upright box in the world around a node's shape, sprite and text, and around what a
/// [`NodeKind`](super::NodeKind) on it says that it draws.
///
/// It counts a shape's stroke but not its glow, and a text's lines rather than its ink.
///
/// ```
/// use flipstage::draw::bounds;
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("yard", 64, 64).start(0)?;
/// let crate_ = stage.world_mut().spawn((Transform::xy(10.0, 0.0), Shape::rect(8.0, 4.0)));
/// assert_eq!(bounds(stage.world(), crate_), Some(Bounds::new((6.0, -2.0), (14.0, 2.0))));
/// # Ok::<(), flipstage::Error>(())
/// ```
pub fn bounds(world: &World, entity: Entity) -> Option<Bounds> {
    own_bounds(world, entity, Place::of(world, entity), &Lens::of(world).ok()?)
}

/// The box around the [`bounds`] of a node and of its descendants, except [`Hidden`] ones. Crops
/// and blurs are not counted.
pub fn subtree_bounds(world: &World, entity: Entity) -> Option<Bounds> {
    let lens = Lens::of(world).ok()?;
    let (mut waiting, mut total) = (vec![(entity, Place::of(world, entity))], None);
    while let Some((entity, place)) = waiting.pop() {
        let own = own_bounds(world, entity, place, &lens);
        total = total.into_iter().chain(own).reduce(Bounds::union);
        let passed = place.passed_on(lens.entity == Some(entity)).in_viewport(world, entity);
        let shown = world.children(entity).filter(|child| world.get::<Hidden>(*child).is_none());
        waiting.extend(shown.map(|child| (child, passed.child(world, child))));
    }
    total
}

/// The nodes at a point of the world, from front to back, with those fixed to the screen.
///
/// A shape is hit in its fill or stroke, a sprite in its rectangle and a text in its block of lines,
/// whatever their colours, a menu in its panel or backdrop, and any other kind in its hit area. What is [`Hidden`], faded out or
/// cropped away is not hit.
///
/// They are those that the main camera sees, except at [`Input::world_pointer`] while the pointer is
/// in a [`Viewport`](super::Viewport): then they are those under the pointer.
///
/// ```
/// use flipstage::draw::nodes_at;
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("table", 64, 64).start(0)?;
/// let card = stage.world_mut().spawn(Shape::rect(20.0, 20.0));
/// let coin = stage.world_mut().spawn(Shape::circle(10.0));
/// assert_eq!(nodes_at(stage.world(), vec2(0.0, 0.0)), [coin, card]);
/// assert_eq!(nodes_at(stage.world(), vec2(9.0, 9.0)), [card]);
/// # Ok::<(), flipstage::Error>(())
/// ```
pub fn nodes_at(world: &World, point: Vec2) -> Vec<Entity> {
    let input = world.res::<Input>();
    if point == input.world_pointer() && Pane::at(world, input.pointer()).is_some() {
        return nodes_on_screen(world, input.pointer());
    }
    let Ok(lens) = Lens::of(world) else { return Vec::new() };
    let point = lens.world_to_screen().transform_point2(point);
    hits(world, &around(&lens, point), point, world.res::<Screen>().size())
}

/// As [`nodes_at`], for a point of the screen. In a [`Viewport`](super::Viewport) they are what lies
/// over it, then what its camera sees, and last its [`Monitor`](super::Monitor) and the HUD behind that.
pub fn nodes_on_screen(world: &World, point: Vec2) -> Vec<Entity> {
    some_nodes_on_screen(world, point, None)
}

/// The point of the world that is seen at a point of the screen, such as a finger's: through the
/// foremost [`Viewport`](super::Viewport) there, or else by the main camera. `None` if that camera
/// has no valid place or zoom.
pub fn world_point_at(world: &World, point: Vec2) -> Option<Vec2> {
    let through = Pane::at(world, point).map(|pane| pane.to_world(world));
    Some(through.unwrap_or_else(|| super::screen_to_world(world)).ok()?.transform_point2(point))
}

/// It visits `only` these nodes, which are in ascending order and have their ancestors among them.
pub(crate) fn some_nodes_on_screen(
    world: &World,
    point: Vec2,
    only: Option<&[Entity]>,
) -> Vec<Entity> {
    let (Ok(lens), pane) = (Lens::of(world), Pane::at(world, point)) else { return Vec::new() };
    let mut scope = Scope { only, ..around(&lens, point) };
    scope.sees = if pane.is_some() || lens.is_replaced(world) { 0 } else { scope.sees };
    let mut found = hits(world, &scope, point, world.res::<Screen>().size());
    let Some((pane, Ok(lens))) = pane.map(|pane| (pane, pane.lens(world))) else { return found };
    found.retain(|node| Place::of(world, *node).is_hud);
    let is_over = |node: &Entity| {
        pane.owner == pane.camera || super::draw_order(world, *node, pane.owner).is_gt()
    };
    let behind = found.split_off(found.iter().take_while(|node| is_over(node)).count());
    let point = pane.place.inverse().transform_point2(point);
    let scope = Scope { only, ..around(&lens, point).in_viewport(pane.camera) };
    [found, hits(world, &scope, point, pane.size), behind].concat()
}

fn around(lens: &Lens, point: Vec2) -> Scope<'static> {
    Scope::of(lens, Affine2::IDENTITY, Bounds::new(point - 1.0, point + 1.0))
}

fn hits(world: &World, scope: &Scope<'_>, point: Vec2, frame: Vec2) -> Vec<Entity> {
    let (mut list, SolidPainters(painters)) = (DisplayList::new(0, 0, Color::BLACK), world.res());
    // A node that cannot be drawn is not hit. Drawing reports it.
    _ = Collector::default().gather(world, scope, painters, &mut list);
    let mut owners = owners_at(list.entries(), point, frame);
    owners.dedup();
    owners.into_iter().rev().filter_map(Entity::from_bits).collect()
}

/// A layer that a hit test is inside.
struct Layer {
    hits_before: usize,
    is_clear: bool,
    /// Once its mask has begun, the index of that entry.
    mask: Option<usize>,
}

fn owners_at(entries: &[Entry], point: Vec2, frame: Vec2) -> Vec<u64> {
    let (mut hits, mut open) = (Vec::new(), Vec::<Layer>::new());
    for (index, Entry { owner, transform, item, opacity, .. }) in entries.iter().enumerate() {
        match (item, open.last_mut()) {
            (Item::Layer(layer), _) => {
                let is_clear = is_clear(*opacity) || erases(layer.color_matrix);
                open.push(Layer { hits_before: hits.len(), is_clear, mask: None });
            }
            (Item::Mask { .. }, Some(layer)) => layer.mask = Some(index),
            (Item::End, Some(&mut Layer { hits_before, is_clear, mask })) => {
                let hides = |start| !lets_through(&entries[start..=index], pixel_at(point, frame));
                if hits.len() > hits_before && (is_clear || mask.is_some_and(hides)) {
                    hits.truncate(hits_before);
                }
                open.pop();
            }
            (_, Some(Layer { mask: Some(_), .. })) => {}
            _ if is_clear(*opacity) => {}
            _ => {
                let own = into_own(*transform, point);
                hits.extend(own.filter(|own| item.contains(*own)).and(Some(*owner)));
            }
        }
    }
    hits
}

/// Whether a layer that ends with these entries shows anything in a pixel.
fn lets_through(mask: &[Entry], pixel: Bounds) -> bool {
    let describe = |probe: &mut Probe| {
        probe.open(raster::Layer::default());
        probe.fill(Affine2::IDENTITY, pixel);
        mask.iter().for_each(|entry| probe.copy(entry));
    };
    Probe::find(pixel, describe).is_some()
}

fn own_bounds(world: &World, entity: Entity, place: Place, lens: &Lens) -> Option<Bounds> {
    let to_world = if place.is_on_screen { lens.screen_to_world() } else { Affine2::IDENTITY };
    let (looks, mut total) = ((world.get(entity), world.get(entity), world.get(entity)), None);
    let mut measure = |affine, item: Item| {
        total = total.into_iter().chain(item.bounds(affine)).reduce(Bounds::union);
    };
    if let Some(mesh) = world.get::<Mesh>(entity) {
        measure(to_world * place.transform.affine(), mesh.to_item().ok()?);
    }
    each_item(looks, to_world * place.transform.affine(), &mut Boxes::default(), measure).ok()?;
    let kinds = world.res::<Painters>().bounds.iter();
    let kinds = kinds.filter_map(|bounds| bounds(world, entity, place.transform.affine()));
    total.into_iter().chain(kinds.map(|it| it.transformed(to_world))).reduce(Bounds::union)
}

/// The point that `affine` takes to `point`, if there is just one.
fn into_own(affine: Affine2, point: Vec2) -> Option<Vec2> {
    let (offset, axes) = (point - affine.translation, affine.matrix2);
    let own = Vec2::new(offset.perp_dot(axes.y_axis), axes.x_axis.perp_dot(offset));
    Some(own / axes.determinant()).filter(|own| own.is_finite())
}
