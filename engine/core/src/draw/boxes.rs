//! The boxes of one frame's items, kept for those of the next.

use super::raster::{Item, Layer, Shape, Text};
use super::{DisplayList, Image};

#[derive(Default)]
pub(crate) struct Boxes {
    pub shapes: Spares<Shape>,
    pub texts: Spares<Text>,
    pub layers: Spares<Layer>,
    /// Those of the last frame's sprites, with the first at the end.
    images: Vec<Image>,
}

impl Boxes {
    /// Empties the list. It keeps no more boxes than that had.
    pub fn reclaim(&mut self, list: &mut DisplayList) {
        self.shapes.0.clear();
        self.texts.0.clear();
        self.layers.0.clear();
        self.images.clear();
        list.drain().for_each(|entry| match entry.item {
            Item::Sprite(sprite) => self.images.push(sprite.image),
            item => self.keep(item),
        });
        self.images.reverse();
        list.clear();
    }

    /// A clone of the image. Counting a reference up and down takes as long as planning a sprite, and most
    /// frames show the last one's images in the same order.
    #[inline]
    pub fn share(&mut self, image: &Image) -> Image {
        self.images.pop().filter(|it| it.shares_memory_with(image)).unwrap_or_else(|| image.clone())
    }

    /// Empties the list, and adds its boxes to the spare ones.
    pub fn take_back(&mut self, list: &mut DisplayList) {
        list.drain().for_each(|entry| self.keep(entry.item));
        list.clear();
    }

    /// Adds an item's box to the spare ones.
    #[inline]
    pub fn keep(&mut self, item: Item) {
        match item {
            Item::Shape(shape) => self.shapes.0.push(shape),
            Item::Text(text) => self.texts.0.push(text),
            Item::Layer(layer) => self.layers.0.push(layer),
            _ => {}
        }
    }
}

pub(crate) struct Spares<T>(Vec<Box<T>>);

impl<T> Spares<T> {
    /// The value in a spare box, or else in a new one.
    pub fn fill(&mut self, value: T) -> Box<T> {
        let Some(mut spare) = self.0.pop() else { return Box::new(value) };
        *spare = value;
        spare
    }
}

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
