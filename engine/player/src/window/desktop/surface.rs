//! The window itself, and its pixels. Every size here is in the screen's own pixels, so a display's
//! scale factor matters only to the size that the window opens in.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use flipstage_core::draw::raster::Stretcher;
use flipstage_core::math::{UVec2, uvec2};
use flipstage_core::{Error, ErrorKind};
use softbuffer::{Rect, SoftBufferError};
use winit::dpi::{PhysicalSize, Size};
use winit::event::InnerSizeWriter;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowId};

use super::cannot_open;
use super::fittings::{Fittings, mode};
use super::occupant::Picture;
use crate::window::frame_times::paste;
use crate::window::viewport::{Viewport, opening_size};

/// For a desktop that tells of no monitor.
const USUAL_MONITOR: UVec2 = uvec2(1920, 1080);

pub(super) struct Surface {
    pixels: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    pub fittings: Fittings,
    pub size: UVec2,
    stretcher: Stretcher,
    /// The size that a window on Wayland is to have once it knows its scale.
    opening_size: Option<UVec2>,
    /// When to ask again for the time between the monitor's frames.
    next_refresh: Duration,
}

impl Surface {
    pub fn open(
        event_loop: &ActiveEventLoop,
        title: String,
        frame: UVec2,
        is_fullscreen: bool,
    ) -> Result<Self, Error> {
        let monitor = event_loop.primary_monitor().or(event_loop.available_monitors().next());
        let scale = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let monitor = monitor.map(|monitor| uvec2(monitor.size().width, monitor.size().height));
        let monitor = monitor.filter(|size| size.min_element() > 1).unwrap_or(USUAL_MONITOR);
        let size = opening_size(frame, monitor);
        // Wayland tells a window its scale only after its first frame, and counts in points until then.
        let display = event_loop.display_handle().map(|handle| handle.as_raw());
        let opening_size = matches!(display, Ok(RawDisplayHandle::Wayland(_))).then_some(size);
        let pixels = PhysicalSize::new(size.x, size.y);
        let size: Size =
            opening_size.map_or(pixels.into(), |_| pixels.to_logical::<f64>(scale).into());
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_fullscreen(mode(is_fullscreen))
            .with_inner_size(size);
        // By this name a desktop finds the entry, and so the icon, of a packaged game.
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let attributes = {
            let program = std::env::current_exe().unwrap_or_default();
            let name = program.file_name().unwrap_or_default().to_string_lossy();
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, &*name, &*name)
        };
        let window = Rc::new(event_loop.create_window(attributes).map_err(cannot_open)?);
        let context = softbuffer::Context::new(Rc::clone(&window)).map_err(cannot_open)?;
        let size = uvec2(window.inner_size().width, window.inner_size().height);
        let fittings = Fittings::of(Rc::clone(&window), title, is_fullscreen);
        let pixels = softbuffer::Surface::new(&context, window).map_err(cannot_open)?;
        let (stretcher, next_refresh) = Default::default();
        let opening_size = opening_size.filter(|_| scale != 1.0);
        Ok(Self { pixels, fittings, size, stretcher, opening_size, next_refresh })
    }

    pub fn id(&self) -> WindowId {
        self.pixels.window().id()
    }

    pub fn scale(&self) -> f64 {
        self.pixels.window().scale_factor()
    }

    /// A monitor's own scale is rounded up, so only now does a new window get its size exactly.
    pub fn rescale(&mut self, mut writer: InnerSizeWriter) {
        if let Some(size) = self.opening_size.take() {
            _ = writer.request_inner_size(PhysicalSize::new(size.x, size.y));
        }
    }

    /// The time between the frames of the monitor that the window is on, once a second.
    pub fn refresh(&mut self, now: Duration) -> Option<Duration> {
        (now >= self.next_refresh).then(|| {
            self.next_refresh = now + Duration::from_secs(1);
            let monitor = self.pixels.window().current_monitor();
            let rate = monitor.and_then(|it| it.refresh_rate_millihertz()).filter(|it| *it > 0);
            Duration::from_secs(1_000) / rate.unwrap_or(60_000)
        })
    }

    /// Asking the window for its size takes a round trip, and panics if it has just been destroyed.
    pub fn note_size(&mut self, size: PhysicalSize<u32>) {
        self.size = uvec2(size.width, size.height);
    }

    pub fn present(&mut self, picture: Picture<'_>, is_lost: bool) -> Result<(), Error> {
        self.fill(picture, is_lost).map_err(|error| {
            Error::new(ErrorKind::Io, format!("cannot draw in the window: {error}"))
        })
    }

    pub fn request_redraw(&self) {
        self.pixels.window().request_redraw();
    }

    fn fill(
        &mut self,
        Picture { frame, fit, times, banner }: Picture<'_>,
        is_lost: bool,
    ) -> Result<(), SoftBufferError> {
        let sides = self.size.to_array().map(NonZeroU32::new);
        let ([Some(width), Some(height)], Some(viewport)) =
            (sides, Viewport::new(fit.0, self.size, fit.1))
        else {
            return Ok(());
        };
        let viewport = viewport.of_pixels(uvec2(frame.width(), frame.height()));
        self.pixels.resize(width, height)?;
        let mut buffer = self.pixels.buffer_mut()?;
        if is_lost || times.or(banner).is_some() {
            self.stretcher.forget();
        }
        let (fits, age) = ([viewport.across, viewport.down], buffer.age().into());
        let rows = self.stretcher.stretch(frame, fits, &mut buffer, age);
        times.inspect(|times| paste(times, &mut buffer, self.size));
        let lines = banner.into_iter().flat_map(|it| it.pixels().rchunks(it.width() as usize));
        for (row, line) in buffer.rchunks_mut(width.get() as usize).zip(lines) {
            row.iter_mut().zip(line).for_each(|(pixel, new)| *pixel = new & 0xff_ffff);
        }
        if times.or(banner).is_some() {
            self.stretcher.forget();
        }
        // A compositor may never give back a buffer that came without damage.
        let height = NonZeroU32::new(rows.len() as u32).unwrap_or(NonZeroU32::MIN);
        let y = if rows.is_empty() { 0 } else { rows.start as u32 };
        buffer.present_with_damage(&[Rect { x: 0, y, width, height }])
    }
}
