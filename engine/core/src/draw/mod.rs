//! What nodes look like, and the way from a world to a display list to pixels.
//!
//! Nodes are drawn in order of their accumulated z, then of the tree (a parent before its children,
//! and those in their order), then of spawning. Nodes under a [`Hud`] come after all others.
//!
//! ```
//! use flipstage::prelude::*;
//!
//! let sun = scene![Name::new("sun"), Shape::circle(10.0).fill(Color::YELLOW)];
//! let mut stage = Game::new("sky", 64, 48).background(Color::BLUE).spawn(sun).start(0)?;
//! assert!(stage.display_list()?.to_string().contains("\"sun\": circle"));
//!
//! let frame = stage.frame()?;
//! assert_eq!((frame.pixel(32, 24), frame.pixel(0, 0)), (Color::YELLOW, Color::BLUE));
//! # Ok::<(), flipstage::Error>(())
//! ```

mod boxes;
mod camera;
mod capture;
mod collect;
mod compose;
mod crop;
mod culling;
mod easel;
mod effect;
mod follow;
mod light_layers;
mod looks;
mod mesh;
mod nine_slice;
mod node_kind;
mod order;
mod pane;
mod parallax;
mod place;
mod probe;
mod query;
mod room;
mod screen;
mod shader;
mod sight;
pub(crate) mod sketch;
mod sort_by_y;
mod sprite;
mod text;
mod viewport;
mod walk;

pub use camera::{Camera, CameraLayers, Jolt, screen_to_world};
pub use capture::{capture, capture_node, screenshot};
pub(crate) use collect::{Collector, undrawable};
pub use crop::{Crop, Mask};
pub use easel::Easel;
pub use effect::{Effect, Wash};
pub use flipstage_raster as raster;
/// ```
/// use flipstage::prelude::*;
///
/// let beam = scene![Shape::rect(8.0, 8.0).fill(Color::RED), Blend::Add];
/// let mut stage = Game::new("beam", 8, 8).background(Color::BLUE).spawn(beam).start(0)?;
/// assert_eq!(stage.frame()?.pixel(4, 4), Color::MAGENTA);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[doc(inline)]
pub use flipstage_raster::Blend;
pub use flipstage_raster::{
    Bounds, Canvas, Cap, Color, ColorMatrix, Composite, Dash, DisplayList, FillRule, Frame,
    Geometry, Glow, Gradient, Image, Join, Paint, Path, Pixel, Region, Repeat, Sampling, Shape,
    Stroke, Styled, Vertex,
};
pub use follow::Follow;
pub use light_layers::LightLayers;
pub use mesh::Mesh;
pub use nine_slice::Borders;
pub use node_kind::{NodeKind, Overlay};
pub(crate) use node_kind::{Painters, enlist};
pub(crate) use pane::Pane;
pub use parallax::Parallax;
pub use place::Place;
pub(crate) use query::some_nodes_on_screen;
pub use query::{
    Space, bounds, convert_point, nodes_at, nodes_on_screen, subtree_bounds, world_point_at,
};
pub use screen::{Density, ScaleMode, Screen};
pub use shader::Shader;
pub use sight::{Patch, Sight, Unseen, draw_order};
pub use sketch::Sketch;
pub use sort_by_y::{SortByY, SortOffset};
pub use sprite::Sprite;
pub use text::*;
pub use viewport::{Monitor, Viewport};

use crate::ecs::{Component, PostStartup, With, World};
use crate::math::Vec2;
use crate::tick::MoveCameras;
use crate::transform::Transform;

/// Keeps a node and its descendants from being drawn. Their bodies and systems carry on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden;

/// A node's opacity, from 0 to 1. It multiplies that of each descendant.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Alpha(pub f32);

impl Default for Alpha {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Fixes a node and its descendants to the screen, above the world. Its place is measured from
/// the frame's centre.
///
/// ```
/// use flipstage::prelude::*;
///
/// let lives = scene![Hud, Transform::xy(-24.0, 24.0), Shape::circle(4.0).fill(Color::RED)];
/// let camera = scene![Camera::default(), Transform::xy(900.0, 0.0)];
/// let mut stage = Game::new("far", 64, 64).spawn(lives).spawn(camera).start(0)?;
/// assert_eq!(stage.frame()?.pixel(8, 8), Color::RED);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hud;

/// Moves all that is drawn, the HUD too, by its node's own position in whole pixels.
#[derive(Component, Clone, Copy)]
pub struct Shift;

impl Shift {
    fn total(world: &World) -> Vec2 {
        let shifts = world.query_filtered::<&Transform, With<Self>>().into_iter();
        shifts.map(|shift| shift.position).sum::<Vec2>().round()
    }
}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Painters::default()).insert_resource(node_kind::SolidPainters::default());
    world.add_plugin(enlist::<Monitor>).add_systems(MoveCameras, follow::follow);
    world.add_systems(PostStartup, |world: &mut World| world.run_schedule(MoveCameras));
}
