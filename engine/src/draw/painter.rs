//! How subjects that lie above this one add to the picture.

use super::boxes::Boxes;
use super::raster::Item;
use super::{DisplayList, Shape};
use crate::ecs::{Component, Entity, World};
use crate::math::Affine2;

#[derive(Clone, Copy)]
pub(crate) struct Painter {
    /// Called once for each list, before any node.
    pub prepare: fn(&World, &mut DisplayList),
    /// Called for each shown node that is [`Styled`](super::Styled), after its own looks.
    pub paint: fn(&World, Entity, &mut Easel<'_>) -> Result<(), String>,
}

impl Painter {
    pub fn add_to(self, world: &mut World) {
        world.res_mut::<Painters>().0.push(self);
    }

    /// Adds it as one whose items a hit test finds.
    pub fn add_solid_to(self, world: &mut World) {
        self.add_to(world);
        world.res_mut::<SolidPainters>().0.push(self);
    }
}

#[derive(Component, Clone, Default)]
pub(super) struct Painters(#[state(skip)] pub Vec<Painter>);

#[derive(Component, Clone, Default)]
pub(super) struct SolidPainters(#[state(skip)] pub Vec<Painter>);

/// Where a node is drawn.
pub(crate) struct Easel<'a> {
    /// From the node's space to the frame.
    pub own: Affine2,
    /// From the world to the frame, or from the screen if the node is fixed there.
    pub space: Affine2,
    /// Adds an item with the node's depth, alpha, blend mode and light layers.
    pub show: &'a mut dyn FnMut(Affine2, Item),
    pub boxes: &'a mut Boxes,
}

impl Easel<'_> {
    pub fn show_shape(&mut self, affine: Affine2, shape: &Shape) {
        (self.show)(affine, Item::Shape(self.boxes.shapes.fill(shape.to_item())));
    }
}
