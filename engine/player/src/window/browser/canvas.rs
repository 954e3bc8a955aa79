//! A canvas that holds a frame, pixel for pixel.

use flipstage_core::Error;
use flipstage_core::draw::Frame;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, ImageData};

use crate::web;

pub(super) struct Canvas {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// The pixels in the browser's order of red, green, blue and alpha.
    bytes: Vec<[u8; 4]>,
}

impl Canvas {
    pub fn add_to(parent: &HtmlElement, style: &str) -> Result<Self, Error> {
        let element: HtmlCanvasElement = web::add(parent, "canvas", style)?.unchecked_into();
        let context = element.get_context("2d").map_err(web::refusal)?;
        let context = context.ok_or_else(|| web::refusal("it has no 2D canvas".into()))?;
        Ok(Self { element, context: context.unchecked_into(), bytes: Vec::new() })
    }

    pub fn set_style(&self, style: &str) {
        self.element.style().set_css_text(style);
    }

    pub fn show(&mut self, frame: &Frame) -> Result<(), Error> {
        if (self.element.width(), self.element.height()) != (frame.width(), frame.height()) {
            self.element.set_width(frame.width());
            self.element.set_height(frame.height());
        }
        self.bytes.clear();
        self.bytes.extend(frame.pixels().iter().map(|pixel| pixel.rotate_left(8).to_be_bytes()));
        self.paint()
    }

    /// Puts the last frame on it. That fails before the first.
    pub fn paint(&self) -> Result<(), Error> {
        let bytes = Clamped(self.bytes.as_flattened());
        let image = ImageData::new_with_u8_clamped_array(bytes, self.element.width());
        // The type of these numbers depends on whether a game asks web-sys for its unstable parts.
        let (left, top) = (0_u8.into(), 0_u8.into());
        image.and_then(|image| self.context.put_image_data(&image, left, top)).map_err(web::refusal)
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        self.element.remove();
    }
}
