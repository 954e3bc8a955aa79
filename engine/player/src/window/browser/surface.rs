//! The game's part of the page. The canvas has the frame's size, and the browser stretches it.

use flipstage_core::Error;
use flipstage_core::draw::{Bounds, Frame, Screen};
use flipstage_core::math::{UVec2, Vec2, uvec2, vec2};
use web_sys::HtmlElement;

use super::canvas::Canvas;
use crate::web;
use crate::window::frame_times::FrameTimes;
use crate::window::viewport::{Fit, Viewport};

const PANEL_STYLE: &str = "position: absolute; top: 0; right: 0; image-rendering: pixelated";

pub(super) struct Surface {
    pub area: HtmlElement,
    pub canvas: Canvas,
    /// For the frame times, while they are open.
    panel: Option<Canvas>,
    /// In the screen's own pixels. `None` while the game's part of the page has no area.
    viewport: Option<Viewport>,
    /// The size of the frame that was shown last, in pixels.
    frame: Option<UVec2>,
    /// Where the canvas was put for that.
    placed: Option<Viewport>,
}

impl Surface {
    pub fn open() -> Result<Self, Error> {
        let area = web::area()?;
        let canvas = Canvas::add_to(&area, "")?;
        Ok(Self { area, canvas, panel: None, viewport: None, frame: None, placed: None })
    }

    /// Follows the size of the area, the density of the screen and the game's scale mode. Returns
    /// the area's size in the screen's own pixels.
    pub fn fit(&mut self, screen: &Screen) -> UVec2 {
        let density = web::window().map_or(1.0, |window| window.device_pixel_ratio());
        let [_, size] = self.bounds();
        let size = UVec2::from_array(size.map(|length| (length * density).round() as u32));
        self.viewport = Viewport::new(screen.size().as_uvec2(), size, screen.scale_mode);
        let placed = self.viewport.zip(self.frame).map(|(view, frame)| view.of_pixels(frame));
        if std::mem::replace(&mut self.placed, placed) != placed {
            self.canvas.set_style(&placed.map(style).unwrap_or_default());
        }
        size
    }

    /// The corners of a part of the screen, as fractions of the area.
    pub fn corners(&self, bounds: Bounds) -> Option<[Vec2; 2]> {
        let viewport = self.viewport?;
        let size = vec2(viewport.across.window as f32, viewport.down.window as f32);
        Some(viewport.to_window(bounds).map(|corner| corner / size))
    }

    /// From a place in the browser's window, in its CSS pixels.
    pub fn in_frame(&self, [x, y]: [f64; 2]) -> Option<Vec2> {
        let (viewport, [corner, size]) = (self.viewport?, self.bounds());
        let across = (x - corner[0]) / size[0] * viewport.across.window as f64;
        let down = (y - corner[1]) / size[1] * viewport.down.window as f64;
        Some(viewport.to_frame([across, down])).filter(|position| position.is_finite())
    }

    /// The top left corner and the size of the area within its border, in CSS pixels.
    fn bounds(&self) -> [[f64; 2]; 2] {
        let (area, outer) = (&self.area, self.area.get_bounding_client_rect());
        let before = [area.client_left(), area.client_top()].map(f64::from);
        let both = [
            area.offset_width() - area.client_width(),
            area.offset_height() - area.client_height(),
        ]
        .map(f64::from);
        [
            [outer.left() + before[0], outer.top() + before[1]],
            [outer.width() - both[0], outer.height() - both[1]],
        ]
    }

    pub fn present(&mut self, frame: &Frame, times: &FrameTimes) -> Result<(), Error> {
        let panel = self.panel.take();
        if let Some(picture) = times.picture() {
            let panel = panel.map_or_else(|| Canvas::add_to(&self.area, PANEL_STYLE), Ok)?;
            self.panel.insert(panel).show(picture)?;
        }
        self.frame = Some(uvec2(frame.width(), frame.height()));
        self.canvas.show(frame)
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
