//! Drawing a few pixels aside, to learn what shows there. So a mask hides from a hit test just what
//! it hides from the player.

use std::cell::RefCell;

use super::boxes::Boxes;
use super::looks::{Looks, each_item};
use super::raster::{Entry, Item, Layer, Renderer};
use super::{Bounds, Color, DisplayList, Frame, Shape};
use crate::math::{Affine2, Vec2, vec2};

thread_local! {
    /// It is only memory to use again: no answer depends on an earlier one.
    static PROBE: RefCell<Probe> = RefCell::new(Probe {
        to_frame: Affine2::IDENTITY,
        list: DisplayList::new(0, 0, Color::BLACK),
        boxes: Boxes::default(),
        renderer: Renderer::new(),
        frame: Frame::default(),
    });
}

/// Takes items in screen space.
pub(super) struct Probe {
    to_frame: Affine2,
    list: DisplayList,
    boxes: Boxes,
    renderer: Renderer,
    frame: Frame,
}

impl Probe {
    /// Draws on black in a window of whole pixels. Gives the centre of the pixel that is nearest to
    /// the middle of those that are no longer black. What cannot be drawn has none.
    pub fn find(window: Bounds, describe: impl FnOnce(&mut Self)) -> Option<Vec2> {
        PROBE.with_borrow_mut(|probe| {
            let (corner, size) = (vec2(window.min.x, window.max.y), window.size().as_uvec2());
            probe.to_frame = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, vec2(-corner.x, corner.y));
            probe.list.set_size(size.x, size.y);
            describe(probe);
            let outcome = probe.renderer.render(&probe.list, &mut probe.frame);
            probe.boxes.take_back(&mut probe.list);
            outcome.ok()?;
            let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
            let lit = pixels.filter(|&(x, y)| probe.frame.pixel(x, y) != Color::BLACK);
            let lit = lit.map(|(x, y)| corner + vec2(x as f32 + 0.5, -(y as f32) - 0.5));
            let around =
                lit.clone().map(|point| Bounds::new(point, point)).reduce(Bounds::union)?;
            let distance = |point: &Vec2| point.distance_squared(around.center());
            lit.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })
    }

    pub fn push(&mut self, affine: Affine2, item: Item) {
        self.list.push(Entry::new(0, self.to_frame * affine, item));
    }

    /// Uses a spare box, or else they would pile up.
    pub fn copy(&mut self, entry: &Entry) {
        let item = match &entry.item {
            Item::Shape(shape) => Item::Shape(self.boxes.shapes.fill((**shape).clone())),
            Item::Text(text) => Item::Text(self.boxes.texts.fill((**text).clone())),
            other => other.clone(),
        };
        self.push(entry.transform, item);
    }

    /// Opens a layer, which needs an [`Item::End`].
    pub fn open(&mut self, layer: Layer) {
        let item = Item::Layer(self.boxes.layers.fill(layer));
        self.push(Affine2::IDENTITY, item);
    }

    /// Adds a white box with hard edges.
    pub fn fill(&mut self, affine: Affine2, area: Bounds) {
        let shape = Shape::rect(area.size().x, area.size().y).anti_alias(false);
        self.show(affine * Affine2::from_translation(area.center()), (Some(&shape), None, None));
    }

    /// Leaves out what cannot be drawn, which the frame reports.
    pub fn show(&mut self, affine: Affine2, looks: Looks<'_>) {
        let add = |affine, item| self.list.push(Entry::new(0, affine, item));
        _ = each_item(looks, self.to_frame * affine, &mut self.boxes, add);
    }
}

/// The pixel that a point of the screen lies in, for a frame of this size.
pub(super) fn pixel_at(point: Vec2, frame: Vec2) -> Bounds {
    let min = (point + frame / 2.0).floor() - frame / 2.0;
    Bounds { min, max: min + 1.0 }
}
