//! Lights and shadows.
//!
//! Each colour in the world is multiplied by the light that falls on it: the [`Ambient`] colour plus
//! every [`Light`] in reach. Lighting is only drawn, and changes no state.

#[cfg(feature = "physics")]
mod ground;
mod lamp;
mod shadow;

pub use lamp::Light;
pub use shadow::CastsShadow;

pub use crate::draw::light_layers::LightLayers;
use crate::draw::{Color, DisplayList, Easel, Painter, raster};
use crate::ecs::{Component, Entity, World};

/// The light that is everywhere, as a resource or on a node. Without one it is white, which leaves
/// colours as they are. A node's wins over the resource, and the last spawned over the others.
///
/// ```
/// use flipstage::prelude::*;
///
/// let cave = Game::new("cave", 8, 8).background(Color::WHITE).resource(Ambient(Color::BLUE));
/// assert_eq!(cave.start(0)?.frame()?.pixel(0, 0), Color::BLUE);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ambient(pub Color);

pub(crate) fn plugin(world: &mut World) {
    Painter { prepare, paint }.add_to(world);
}

fn prepare(world: &World, list: &mut DisplayList) {
    let on_nodes = world.query::<(Entity, &Ambient)>().into_iter();
    let latest = on_nodes.max_by_key(|(entity, _)| world.spawn_order(*entity));
    let ambient = latest.map(|(_, ambient)| ambient).or(world.get_res()).map(|ambient| ambient.0);
    let has_lights = !world.query::<&Light>().is_empty();
    list.set_ambient(ambient.or(has_lights.then_some(Color::WHITE)));
}

fn paint(world: &World, entity: Entity, easel: &mut Easel<'_>) -> Result<(), String> {
    if let Some(light) = world.get::<Light>(entity) {
        (easel.show)(easel.own, raster::Item::Light(easel.boxes.lights.fill(light.to_item())));
    }
    match world.get::<CastsShadow>(entity) {
        Some(_) => shadow::paint(world, entity, easel),
        None => Ok(()),
    }
}
