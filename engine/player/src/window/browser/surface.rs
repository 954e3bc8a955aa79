//! The game's part of the page. The canvas has the frame's size, and the browser stretches it.

use flipstage_core::Error;
use flipstage_core::draw::{Frame, Screen};
use flipstage_core::math::{Vec2, uvec2};
use web_sys::HtmlElement;

use super::canvas::Canvas;
use crate::web;
use crate::window::frame_times::FrameTimes;
use crate::window::viewport::{Fit, Viewport};

const PANEL_STYLE: &str = "position: absolute; top: 0; right: 0; image-rendering: pixelated";

pub(super) struct Surface {
    pub area: HtmlElement,
    canvas: Canvas,
    /// For the frame times, while they are open.
    panel: Option<Canvas>,
    /// In the screen's own pixels. `None` while the game's part of the page has no area.
    viewport: Option<Viewport>,
    /// `None` in a page that is not the game's alone.
    title: Option<String>,
}

impl Surface {
    pub fn open() -> Result<Self, Error> {
        let area = web::area()?;
        let (canvas, title) = (Canvas::add_to(&area, "")?, web::is_whole_page().then(String::new));
        Ok(Self { area, canvas, panel: None, viewport: None, title })
    }

    /// Follows the size of the area, the density of the screen and the game's scale mode.
    pub fn fit(&mut self, screen: &Screen) {
        let density = web::window().map_or(1.0, |window| window.device_pixel_ratio());
        let (bounds, pixels) =
            (self.area.get_bounding_client_rect(), |length: f64| (length * density).round() as u32);
        let size = uvec2(pixels(bounds.width()), pixels(bounds.height()));
        let viewport = Viewport::new(screen.size().as_uvec2(), size, screen.scale_mode);
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            self.canvas.set_style(&viewport.map(style).unwrap_or_default());
        }
    }

    /// From a place in the browser's window, in its CSS pixels.
    pub fn in_frame(&self, [x, y]: [f64; 2]) -> Option<Vec2> {
        let (viewport, bounds) = (self.viewport?, self.area.get_bounding_client_rect());
        let across = (x - bounds.left()) / bounds.width() * viewport.across.window as f64;
        let down = (y - bounds.top()) / bounds.height() * viewport.down.window as f64;
        Some(viewport.to_frame([across, down])).filter(|position| position.is_finite())
    }

    pub fn present(&mut self, frame: &Frame, times: &FrameTimes) -> Result<(), Error> {
        let panel = self.panel.take();
        if let Some(picture) = times.picture() {
            let panel = panel.map_or_else(|| Canvas::add_to(&self.area, PANEL_STYLE), Ok)?;
            self.panel.insert(panel).show(picture)?;
        }
        self.canvas.show(frame)
    }

    pub fn set_title(&mut self, title: String) {
        if let Some(known) = self.title.as_mut().filter(|known| **known != title) {
            _ = web::document().map(|document| document.set_title(&title));
            *known = title;
        }
    }
}

fn style(Viewport { across, down }: Viewport) -> String {
    let place =
        |fit: Fit| [fit.start(), fit.length].map(|it| it as f64 * 100.0 / fit.window as f64);
    let ([left, width], [top, height]) = (place(across), place(down));
    // Between whole multiples below two, hard pixels would be too uneven.
    let is_sharp = |fit: Fit| fit.length == fit.frame || fit.length >= 2 * fit.frame;
    let rendering = if is_sharp(across) && is_sharp(down) { "pixelated" } else { "auto" };
    format!(
        "position: absolute; left: {left}%; top: {top}%; width: {width}%; height: {height}%; \
         max-width: none; image-rendering: {rendering}"
    )
}
