//! Drawing what is lower on the screen in front, as a view from above needs.

use super::Styled;
use super::order::sortable;
use crate::ecs::{Component, Entity, World};
use crate::math::Vec2;
use crate::transform::{Transform, WorldTransform};

/// Draws a node's children from the highest in the world to the lowest, each with its descendants.
///
/// It stands in for their order in the tree, which still breaks ties. So z comes first as ever.
///
/// ```
/// use flipstage::draw::{SortByY, nodes_at};
/// use flipstage::prelude::*;
///
/// let village = scene![
///     SortByY,
///     [Name::new("hero"), Transform::xy(0.0, -2.0), Shape::circle(8.0)],
///     [Name::new("tree"), Transform::xy(0.0, 2.0), Shape::circle(8.0)],
/// ];
/// let stage = Game::new("village", 64, 64).spawn(village).start(0)?;
/// assert_eq!(stage.world().name(nodes_at(stage.world(), Vec2::ZERO)[0]), "hero");
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Styled)]
pub struct SortByY;

/// Is added to the y by which a child of [`SortByY`] is sorted: from its origin to its feet.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct SortOffset(pub f32);

/// Sorts children that are in the order of the tree.
pub(super) fn sort(world: &World, parent: &WorldTransform, children: &mut [(u64, Entity)]) {
    for (index, (rank, child)) in children.iter_mut().enumerate() {
        *rank = turn(world, parent, *child, index);
    }
    children.sort_unstable();
}

/// A number that sorts as the children of a `SortByY` at `parent` are drawn.
pub(super) fn turn(world: &World, parent: &WorldTransform, child: Entity, index: usize) -> u64 {
    let position = world.get::<Transform>(child).map_or(Vec2::ZERO, |it| it.position);
    let offset = world.get::<SortOffset>(child).map_or(0.0, |it| it.0);
    let y = parent.affine().transform_vector2(position + Vec2::Y * offset).y;
    // The sign of a NaN differs between platforms.
    u64::from(sortable(if y.is_nan() { 0.0 } else { -y })) << 32 | index as u64
}
