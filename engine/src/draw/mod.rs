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

mod blend;
mod boxes;
mod camera;
mod collect;
mod crop;
mod effect;
mod follow;
pub(crate) mod light_layers;
mod looks;
mod nine_slice;
mod order;
mod painter;
mod parallax;
mod place;
mod probe;
mod query;
mod screen;
mod shape;
mod sight;
mod sprite;
mod text;

pub use blend::Blend;
pub use camera::Camera;
pub(crate) use camera::screen_to_world;
pub(crate) use collect::Collector;
pub use crop::{Crop, Mask};
pub use effect::Effect;
pub(crate) use flipstage_raster as raster;
pub use flipstage_raster::{
    Align, Bounds, Cap, Color, ColorMatrix, Dash, DisplayList, Font, Frame, Geometry, Glow,
    Gradient, Image, ImageError, Join, Path, Region, Sampling, Stroke, VerticalAlign,
};
pub use follow::Follow;
pub(crate) use follow::MoveCameras;
pub use nine_slice::Borders;
pub(crate) use painter::{Easel, Painter};
pub use parallax::Parallax;
pub(crate) use place::Place;
pub use query::{Space, bounds, convert_point, nodes_at, subtree_bounds};
pub use screen::{ScaleMode, Screen};
pub use shape::Shape;
pub(crate) use sight::{Patch, Sight, Unseen, draw_order};
pub use sprite::Sprite;
pub use text::Text;

use crate::ecs::{Component, PostStartup, PostUpdate, World};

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
pub(crate) struct Shift;

/// Required by each of the rarer components that drawing reads, so that a plain node is asked for
/// none of them.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Styled;

/// Add it before any plugin whose schedule follows `PostUpdate`, so that cameras move last.
pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(painter::Painters::default());
    world.insert_resource(painter::SolidPainters::default());
    world.add_schedule_after(PostUpdate, follow::MoveCameras);
    world.add_systems(follow::MoveCameras, follow::follow);
    world.add_systems(PostStartup, |world: &mut World| world.run_schedule(follow::MoveCameras));
}
