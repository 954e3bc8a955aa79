//! What a kind of node draws on.

use std::fmt;

use super::boxes::Boxes;
use super::looks::{Looks, each_item};
use super::raster::Item;
use super::sight::line;
use super::{Bounds, Effect, Mesh, Shader, Shape, Sprite, Text};
use crate::Error;
use crate::ecs::{Entity, World};
use crate::math::Affine2;

/// Takes what one node of a [`NodeKind`](super::NodeKind) shows, from back to front.
///
/// Each thing is given with the transform that puts it on the frame: [`place`](Self::place) to have
/// it on the node, or [`space`](Self::space) to have it in the world, times any offset.
pub struct Easel<'a> {
    pub(super) world: &'a World,
    pub(super) entity: Entity,
    /// From the node's space to the one that it is in.
    pub(super) own: Affine2,
    pub(super) space: Affine2,
    /// The frame, or what a hit test looks at.
    pub(super) window: Bounds,
    pub(super) show: &'a mut dyn FnMut(Affine2, Item),
    pub(super) boxes: &'a mut Boxes,
}

impl<'a> Easel<'a> {
    /// The world that is drawn.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The node that is drawn.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// From the node's own space to the frame.
    pub fn place(&self) -> Affine2 {
        self.space * self.own
    }

    /// From the world to the frame, or from the screen if the node is fixed there.
    pub fn space(&self) -> Affine2 {
        self.space
    }

    /// What is drawn on, in its own pixels: the frame, a viewport or a capture.
    pub fn pixel_bounds(&self) -> Bounds {
        self.window
    }

    /// The part of the node's own space that can reach the frame, so that a large node draws only
    /// that. In a hit test it is the part around the point. `None` if the node is scaled to nothing.
    pub fn view(&self) -> Option<Bounds> {
        let inverse = self.place().inverse();
        let (Bounds { min, max }, blur) = (self.window.transformed(inverse), self.blur());
        let is_finite = inverse.is_finite() && min.is_finite() && max.is_finite();
        is_finite.then(|| Bounds::new(min - blur, max + blur))
    }

    /// Draws a shape.
    pub fn shape(&mut self, at: Affine2, shape: &Shape) {
        _ = self.looks(at, (Some(shape), None, None));
    }

    /// Draws a sprite.
    ///
    /// # Errors
    /// If its region or its nine slices do not fit its image.
    pub fn sprite(&mut self, at: Affine2, sprite: &Sprite) -> Result<(), Error> {
        self.looks(at, (None, Some(sprite), None))
    }

    /// Draws a mesh.
    ///
    /// # Errors
    /// If a triangle names a vertex that it lacks.
    pub fn mesh(&mut self, at: Affine2, mesh: &Mesh) -> Result<(), Error> {
        mesh.to_item().map(|item| self.item(at, item))
    }

    /// Draws text.
    pub fn text(&mut self, at: Affine2, text: &Text) {
        _ = self.looks(at, (None, None, Some(text)));
    }

    /// Draws any item of the [rasterizer](super::raster), such as a grid of tiles or a light.
    pub fn item(&mut self, at: Affine2, item: impl Into<Item>) {
        (self.show)(at, item.into());
    }

    /// Whether something with these bounds may reach the frame. A blur carries in what lies outside.
    pub(super) fn may_show(&self, bounds: impl FnOnce(Affine2) -> Option<Bounds>) -> bool {
        let frame = Bounds::new(self.window.min - 1.0, self.window.max + 1.0);
        let bounds = bounds(self.own).filter(|it| it.min.is_finite() && it.max.is_finite());
        bounds.is_none_or(|it| it.transformed(self.space).intersects(frame) || self.blur() > 0.0)
    }

    /// How far the effects around the node spread it.
    fn blur(&self) -> f32 {
        let line = line(self.world, self.entity);
        let blur = |node| self.world.get::<Effect>(node).map_or(0.0, |it| 4.0 * it.blur.max(0.0));
        line.map(|node| blur(node) + self.world.get(node).map_or(0.0, Shader::spread)).sum()
    }

    fn looks(&mut self, at: Affine2, looks: Looks<'_>) -> Result<(), Error> {
        each_item(looks, at, self.boxes, &mut *self.show)
    }
}

impl fmt::Debug for Easel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Easel").field("entity", &self.entity).finish_non_exhaustive()
    }
}
