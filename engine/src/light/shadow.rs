//! Nodes that stop light.

use crate::draw::raster::Item;
use crate::draw::{Easel, Geometry, Shape, Sprite, Styled};
use crate::ecs::{Component, Entity, World};
use crate::math::{Affine2, Vec2};

/// Makes a node stop light: by its [`Shape`], or else its collider, or else its sprite's rectangle.
///
/// The shadow starts at the far side, so the node itself stays lit. A light inside it stays inside.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Styled)]
pub struct CastsShadow;

pub(super) fn paint(world: &World, entity: Entity, easel: &mut Easel<'_>) -> Result<(), String> {
    let mut cast = |placement: Affine2, geometry| {
        (easel.show)(easel.own * placement, Item::Shadow(easel.boxes.shadows.fill(geometry)));
    };
    if let Some(shape) = world.get::<Shape>(entity) {
        cast(Affine2::IDENTITY, shape.geometry.clone());
    } else if let Some(outlines) = collider_outlines(world, entity) {
        outlines.into_iter().for_each(|outline| cast(Affine2::IDENTITY, outline));
    } else if let Some(sprite) = world.get::<Sprite>(entity) {
        let size = sprite.drawn_size();
        let center = Affine2::from_translation(size * (Vec2::splat(0.5) - sprite.anchor));
        cast(center, Geometry::rect(size.x.abs(), size.y.abs()));
    } else {
        return Err("it has `CastsShadow`, but no shape, collider or sprite to cast one with: \
                    put that on the node that has them"
            .to_owned());
    }
    Ok(())
}

#[cfg(feature = "physics")]
fn collider_outlines(world: &World, entity: Entity) -> Option<Vec<Geometry>> {
    let outlines = world.get::<crate::physics::Collider>(entity)?.outlines().into_iter();
    let geometries = outlines.map(|outline| {
        let points = outline.points.iter().copied();
        match (outline.is_solid, outline.is_closed) {
            (true, _) => Geometry::polygon(points),
            (false, true) => Geometry::polyline(points.clone().chain(points.take(1))),
            (false, false) => Geometry::polyline(points),
        }
    });
    Some(geometries.collect())
}

#[cfg(not(feature = "physics"))]
fn collider_outlines(_: &World, _: Entity) -> Option<Vec<Geometry>> {
    None
}
