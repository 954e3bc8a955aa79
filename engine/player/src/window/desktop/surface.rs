//! The window itself, and its pixels. Every size here is in the screen's own pixels, so a display's
//! scale factor matters only to the size that the window opens in.

use std::num::NonZeroU32;
use std::rc::Rc;

use flipstage_core::draw::{Frame, Screen};
use flipstage_core::math::{UVec2, uvec2};
use flipstage_core::{Error, ErrorKind};
use softbuffer::SoftBufferError;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::cannot_open;
use super::fittings::{Fittings, mode};
use crate::window::frame_times::FrameTimes;
use crate::window::viewport::{Viewport, opening_size};

/// For a desktop that tells of no monitor.
const USUAL_MONITOR: UVec2 = uvec2(1920, 1080);

pub(super) struct Surface {
    pixels: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    pub fittings: Fittings,
    pub size: UVec2,
}

impl Surface {
    pub fn open(
        event_loop: &ActiveEventLoop,
        title: String,
        frame: UVec2,
        is_fullscreen: bool,
    ) -> Result<Self, Error> {
        let monitor = event_loop.primary_monitor().or(event_loop.available_monitors().next());
        let monitor = monitor.map(|monitor| uvec2(monitor.size().width, monitor.size().height));
        let monitor = monitor.filter(|size| size.min_element() > 1).unwrap_or(USUAL_MONITOR);
        let size = opening_size(frame, monitor);
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_fullscreen(mode(is_fullscreen))
            .with_inner_size(PhysicalSize::new(size.x, size.y));
        let window = Rc::new(event_loop.create_window(attributes).map_err(cannot_open)?);
        let context = softbuffer::Context::new(Rc::clone(&window)).map_err(cannot_open)?;
        let size = uvec2(window.inner_size().width, window.inner_size().height);
        let fittings = Fittings::of(Rc::clone(&window), title, is_fullscreen);
        let pixels = softbuffer::Surface::new(&context, window).map_err(cannot_open)?;
        Ok(Self { pixels, fittings, size })
    }

    /// Asking the window for its size takes a round trip, and panics if it has just been destroyed.
    pub fn note_size(&mut self, size: PhysicalSize<u32>) {
        self.size = uvec2(size.width, size.height);
    }

    /// `None` while the window has no area.
    pub fn viewport(&self, screen: &Screen) -> Option<Viewport> {
        Viewport::new(screen.size().as_uvec2(), self.size, screen.scale_mode)
    }

    pub fn present(
        &mut self,
        frame: &Frame,
        viewport: Viewport,
        times: &FrameTimes,
    ) -> Result<(), Error> {
        let viewport = viewport.of_pixels(uvec2(frame.width(), frame.height()));
        self.fill(frame, &viewport, times).map_err(|error| {
            Error::new(ErrorKind::Io, format!("cannot draw in the window: {error}"))
        })
    }

    pub fn request_redraw(&self) {
        self.pixels.window().request_redraw();
    }

    fn fill(
        &mut self,
        frame: &Frame,
        viewport: &Viewport,
        times: &FrameTimes,
    ) -> Result<(), SoftBufferError> {
        let [Some(width), Some(height)] = self.size.to_array().map(NonZeroU32::new) else {
            return Ok(());
        };
        self.pixels.resize(width, height)?;
        let mut buffer = self.pixels.buffer_mut()?;
        flipstage_core::draw::raster::stretch(frame, viewport.across, viewport.down, &mut buffer);
        times.draw(&mut buffer, self.size);
        buffer.present()
    }
}
