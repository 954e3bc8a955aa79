//! Lights and shadows.
//!
//! Each colour in the world is multiplied by the light that falls on it: the [`Ambient`] colour plus
//! every [`Light`] in reach. Lighting is only drawn, and changes no state.

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

#[cfg(feature = "physics")]
mod ground;
mod shadow;

/// ```
/// use flipstage::prelude::*;
///
/// let cellar = scene![
///     Ambient(Color::hex(0x202030)),
///     [Light::new(120.0).color(Color::ORANGE).falloff(2.0)],
///     [Transform::xy(30.0, 0.0), Shape::rect(12.0, 12.0), CastsShadow],
/// ];
/// ```
#[doc(inline)]
pub use flipstage_core::draw::raster::Light;
pub use shadow::CastsShadow;

use flipstage_core::Declare;
use flipstage_core::draw::Color;
pub use flipstage_core::draw::LightLayers;
use flipstage_core::ecs::{Component, Entity, World};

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

/// Adds lights and shadows to a game. It is one of the default plugins.
pub fn plugin(world: &mut World) {
    world.add_node_kind::<Light>().add_node_kind::<CastsShadow>().set_ambient_light(ambient);
    #[cfg(feature = "physics")]
    world.observe(ground::note_loss);
}

fn ambient(world: &World) -> Option<Color> {
    let on_nodes = world.query::<(Entity, &Ambient)>().into_iter();
    let latest = on_nodes.max_by_key(|(entity, _)| world.spawn_order(*entity));
    let ambient = latest.map(|(_, ambient)| ambient).or(world.get_res()).map(|ambient| ambient.0);
    let has_lights = !world.query::<&Light>().is_empty();
    ambient.or(has_lights.then_some(Color::WHITE))
}
