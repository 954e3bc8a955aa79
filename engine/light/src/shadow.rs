//! Nodes that stop light.

use flipstage_core::Error;
use flipstage_core::draw::raster::Item;
use flipstage_core::draw::{Easel, Geometry, NodeKind, Shape, Sprite, Styled};
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::math::{Affine2, Vec2};

#[cfg(feature = "physics")]
use super::ground::paint as paint_level;

/// Makes a node stop light: by its [`Shape`], or else its collider, or else its sprite's rectangle.
/// A node with none of those, such as a tile map or a whole level, stops it by the solid colliders
/// below it, except those of characters and dynamic bodies.
///
/// The shadow starts at the far side, so the node itself stays lit. A light inside it stays inside.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Styled)]
pub struct CastsShadow;

impl NodeKind for CastsShadow {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let (world, entity) = (easel.world(), easel.entity());
        let mut cast = |placement: Affine2, geometry| {
            easel.item(easel.place() * placement, Item::Shadow(Box::new(geometry)));
        };
        if let Some(shape) = world.get::<Shape>(entity) {
            cast(Affine2::IDENTITY, shape.geometry.clone());
        } else if let Some(outlines) = collider_outlines(world, entity) {
            outlines.into_iter().for_each(|outline| cast(Affine2::IDENTITY, outline));
        } else if let Some(sprite) = world.get::<Sprite>(entity) {
            let size = sprite.drawn_size();
            let center = Affine2::from_translation(size * (Vec2::splat(0.5) - sprite.anchor));
            cast(center, Geometry::rect(size.x.abs(), size.y.abs()));
        } else if !paint_level(world, entity, easel) {
            return Err(Error::invalid(
                "it has `CastsShadow`, but no shape, collider or sprite to cast one with: \
                    put that on the node that has them, or make its tiles solid"
                    .to_owned(),
            ));
        }
        Ok(())
    }

    fn hit_area(&self, _: &mut Easel<'_>) -> Result<(), Error> {
        Ok(())
    }
}

#[cfg(feature = "physics")]
fn collider_outlines(world: &World, entity: Entity) -> Option<Vec<Geometry>> {
    Some(
        world.get::<flipstage_physics::Collider>(entity)?.outlines().iter().map(geometry).collect(),
    )
}

#[cfg(feature = "physics")]
pub(super) fn geometry(outline: &flipstage_physics::Outline) -> Geometry {
    let points = outline.points.iter().copied();
    match (outline.is_solid, outline.is_closed) {
        (true, _) => Geometry::polygon(points),
        (false, true) => Geometry::polyline(points.clone().chain(points.take(1))),
        (false, false) => Geometry::polyline(points),
    }
}

#[cfg(not(feature = "physics"))]
fn paint_level(_: &World, _: Entity, _: &mut Easel<'_>) -> bool {
    false
}

#[cfg(not(feature = "physics"))]
fn collider_outlines(_: &World, _: Entity) -> Option<Vec<Geometry>> {
    None
}
