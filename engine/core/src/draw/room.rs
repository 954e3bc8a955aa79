//! How much room a node and its descendants may draw on.

use super::boxes::Boxes;
use super::looks::each_item;
use super::node_kind::Painters;
use super::raster::Item;
use super::sight::is_layer;
use super::{Alpha, Bounds, Camera, Hud, Mesh, Parallax, Styled};
use crate::ecs::{Children, Entity, World};
use crate::math::{Affine2, Vec2};
use crate::transform::Transform;

/// A larger tree is not measured, so that a change in one costs little. It is always visited.
const MOST_NODES: usize = 64;

/// Of a coordinate, the share that rounding may get wrong.
pub(super) const ERROR: f32 = 1e-5;

#[derive(Clone, Copy)]
pub(super) enum Room {
    Nothing,
    /// In the space of the node's parent.
    Within(Bounds),
    /// It may also be an error, which has to be reported wherever it lies.
    Anywhere,
}

impl Room {
    /// `waiting` is only memory to use again.
    pub fn of(
        world: &World,
        root: Entity,
        waiting: &mut Vec<(Entity, Affine2)>,
        boxes: &mut Boxes,
    ) -> Self {
        let (mut room, mut count) = (Self::Nothing, 1);
        waiting.clear();
        waiting.push((root, Affine2::IDENTITY));
        while let Some((node, above)) = waiting.pop() {
            let (local, children) = (world.get::<Transform>(node), world.get::<Children>(node));
            let place = local.map_or(above, |local| above * local.affine());
            let is_finite = place.is_finite()
                && local.is_none_or(|local| local.z.is_finite())
                && world.get::<Alpha>(node).is_none_or(|alpha| !alpha.0.is_nan());
            count += children.map_or(0, Children::len);
            if count > MOST_NODES || !is_finite || is_special(world, node) {
                return Self::Anywhere;
            }
            let (looks, mut items) =
                ((world.get(node), world.get(node), world.get(node)), [None, None]);
            let outcome = each_item(looks, place, boxes, |place, item| {
                room = room.and(item.room(), place);
                match item {
                    Item::Shape(_) => items[0] = Some(item),
                    Item::Text(_) => items[1] = Some(item),
                    _ => {}
                }
            });
            items.into_iter().flatten().for_each(|item| boxes.keep(item));
            if outcome.is_err() {
                return Self::Anywhere;
            }
            waiting.extend(children.into_iter().flatten().map(|child| (child, place)));
        }
        room
    }

    pub fn touches(self, view: Bounds) -> bool {
        match self {
            Self::Nothing => false,
            Self::Within(bounds) => bounds.intersects(view),
            Self::Anywhere => true,
        }
    }

    fn and(self, other: Option<Bounds>, place: Affine2) -> Self {
        let Some(Bounds { min, max }) = other.map(|it| it.transformed(place)) else {
            return Self::Anywhere;
        };
        let error = Vec2::splat(ERROR * min.abs().max(max.abs()).max_element());
        let other = Bounds { min: min - error, max: max + error };
        match self {
            _ if !other.size().is_finite() => Self::Anywhere,
            Self::Nothing => Self::Within(other),
            Self::Within(own) => Self::Within(own.union(other)),
            Self::Anywhere => Self::Anywhere,
        }
    }
}

/// Whether a node draws more than its looks, or elsewhere than its transform says.
fn is_special(world: &World, node: Entity) -> bool {
    let has_kind = || world.res::<Painters>().kinds.iter().any(|has| has(world, node));
    world.has::<Hud>(node)
        || world.has::<Styled>(node)
            && (is_layer(world, node)
                || world.has::<Camera>(node)
                || world.has::<Parallax>(node)
                || world.has::<Mesh>(node)
                || has_kind())
}
