//! The boxes of one frame's items, kept for those of the next.

use super::DisplayList;
use super::raster::{Geometry, Item, Layer, Light, Particles, Shape, Text};

#[derive(Default)]
pub(crate) struct Boxes {
    pub shapes: Spares<Shape>,
    pub texts: Spares<Text>,
    pub layers: Spares<Layer>,
    pub particles: Spares<Particles>,
    pub lights: Spares<Light>,
    pub shadows: Spares<Geometry>,
}

impl Boxes {
    /// Empties the list. It keeps no more boxes than that had.
    pub fn reclaim(&mut self, list: &mut DisplayList) {
        self.shapes.0.clear();
        self.texts.0.clear();
        self.layers.0.clear();
        self.particles.0.clear();
        self.lights.0.clear();
        self.shadows.0.clear();
        self.take_back(list);
    }

    /// Empties the list, and adds its boxes to the spare ones.
    pub fn take_back(&mut self, list: &mut DisplayList) {
        for entry in list.drain() {
            match entry.item {
                Item::Shape(shape) => self.shapes.0.push(shape),
                Item::Text(text) => self.texts.0.push(text),
                Item::Layer(layer) => self.layers.0.push(layer),
                Item::Particles(particles) => self.particles.0.push(particles),
                Item::Light(light) => self.lights.0.push(light),
                Item::Shadow(shadow) => self.shadows.0.push(shadow),
                _ => {}
            }
        }
        list.clear();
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
