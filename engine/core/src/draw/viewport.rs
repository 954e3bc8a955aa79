//! Cameras that show the world in a part of the screen.

use std::ops::Range;

use super::{Bounds, Camera, Color, Easel, NodeKind, Pane, Shape, Styled};
use crate::ecs::{Component, Entity, World};
use crate::math::{Affine2, Vec2, vec2};
use crate::state::State;
use crate::transform::Transform;
use crate::{Error, Target, setters};

/// Has a [`Camera`] show the world in a rectangle, beside the main camera and not in its place.
///
/// Viewports lie over the main camera's picture, in the order of spawning, and under the
/// [`Hud`](super::Hud). The camera's children stay fixed in its viewport, and no other camera sees
/// them. [`Hidden`](super::Hidden) turns it off.
///
/// ```
/// use flipstage::draw::Viewport;
/// use flipstage::prelude::*;
///
/// let cameras = scene![
///     [Viewport::split(0.0..0.5, 0.0..1.0), Follow::new("red")],
///     [Viewport::split(0.5..1.0, 0.0..1.0), Follow::new("blue")],
/// ];
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Camera, Styled)]
pub struct Viewport {
    area: Area,
    /// The colour behind what it shows, which may be translucent, or `None` for the screen's.
    pub background: Option<Color>,
    /// Whether lights and the ambient colour apply.
    pub is_lit: bool,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Area {
    Units(Bounds),
    Shares(Bounds),
    Monitors,
}

impl Viewport {
    /// In this rectangle of the screen, measured from its centre.
    pub const fn new(area: Bounds) -> Self {
        Self::of(Area::Units(area))
    }

    /// In a part of a split screen, whose sides run from 0 at the lower left to 1. While there is
    /// one, the world is shown outside the viewports only if there is a main camera.
    pub const fn split(across: Range<f32>, up: Range<f32>) -> Self {
        let (min, max) = (vec2(across.start, up.start), vec2(across.end, up.end));
        Self::of(Area::Shares(Bounds { min, max }))
    }

    /// Only on a [`Monitor`].
    pub const fn on_monitor() -> Self {
        Self::of(Area::Monitors)
    }

    setters! {
        /// Sets the [`background`](field@Self::background).
        const fn background(color: Color) { background: Some(color) }
        /// Shows everything in its own colours, as a map does.
        const fn unlit() { is_lit: false }
    }

    /// Whether it is a part of a split screen.
    pub(super) fn is_split(&self) -> bool {
        matches!(self.area, Area::Shares(_))
    }

    const fn of(area: Area) -> Self {
        Self { area, background: None, is_lit: true }
    }

    /// Its whole units of a screen of this size, unless it is only on monitors.
    pub(super) fn rectangle(&self, screen: Vec2) -> Option<Bounds> {
        let from_corner = match self.area {
            Area::Units(Bounds { min, max }) => [min, max].map(|it| it + screen / 2.0),
            Area::Shares(Bounds { min, max }) => [min, max].map(|it| it * screen),
            Area::Monitors => return None,
        };
        let [min, max] = from_corner.map(|it| it.round() - screen / 2.0);
        Some(Bounds { min, max })
    }
}

/// Shows what a camera with a [`Viewport`] sees, centred on a node under a [`Hud`](super::Hud).
///
/// It takes the node's place, depth, alpha and crop, so a minimap can be laid out, framed or made
/// round like any other node. While there is no such camera it shows nothing.
///
/// ```
/// use flipstage::draw::{Monitor, Viewport};
/// use flipstage::prelude::*;
///
/// let camera = scene![Name::new("map"), Camera::zoom(0.1), Viewport::on_monitor()];
/// let minimap = scene![Hud, Transform::xy(100.0, 60.0), Monitor::new("map", 64.0, 48.0)];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Styled)]
#[non_exhaustive]
pub struct Monitor {
    /// The camera's node.
    pub camera: Target,
    /// The width and height, which are rounded to whole units.
    pub size: Vec2,
}

impl Monitor {
    /// Shows the camera with this name, or this [`Entity`].
    pub fn new(camera: impl Into<Target>, width: f32, height: f32) -> Self {
        Self { camera: camera.into(), size: vec2(width, height) }
    }

    pub(super) fn subject(&self, world: &World, node: Entity) -> Option<Entity> {
        self.camera.seek(node, world).ok()?
    }
}

impl NodeKind for Monitor {
    /// The collector puts the camera's picture between the two entries.
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let Some(pane) = Pane::of_monitor(easel.world(), easel.entity())? else { return Ok(()) };
        for item in pane.items(easel.world()) {
            easel.item(easel.place() * pane.to_centre(), item);
        }
        Ok(())
    }

    fn bounds(&self, place: Affine2) -> Option<Bounds> {
        Some(Bounds::new(self.size / -2.0, self.size / 2.0).transformed(place))
    }

    fn hit_area(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        easel.shape(easel.place(), &Shape::rect(self.size.x.round(), self.size.y.round()));
        Ok(())
    }
}
