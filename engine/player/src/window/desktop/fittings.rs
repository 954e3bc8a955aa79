//! All of the window but its pixels: its title, icon and pointer, full screen and the input method.
//! Each is set only when it changes.

use std::rc::Rc;

use flipstage_core::draw::Image;
use flipstage_core::math::{Vec2, uvec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window};

/// No desktop shows a larger one, and X11 limits the size of a request.
const LARGEST_ICON: u32 = 256;

pub(super) struct Fittings {
    window: Rc<Window>,
    title: String,
    icon: Option<Image>,
    /// As CSS names it.
    cursor: String,
    is_captured: bool,
    is_on_x11: bool,
    /// A move of the captured mouse that X11 has yet to repeat.
    echo: Option<(f64, f64)>,
    /// The corners of the text that is being entered, in the window's pixels.
    typing: Option<[Vec2; 2]>,
    /// As it was last asked for or seen.
    is_fullscreen: bool,
    /// As it was last seen.
    seemed_fullscreen: bool,
}

impl Fittings {
    pub fn of(window: Rc<Window>, title: String, is_fullscreen: bool) -> Self {
        let handle = window.window_handle().map(|handle| handle.as_raw());
        Self {
            is_on_x11: matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))),
            echo: None,
            window,
            title,
            icon: None,
            cursor: "default".into(),
            is_captured: false,
            typing: None,
            is_fullscreen,
            seemed_fullscreen: false,
        }
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn set_icon(&mut self, image: Option<&Image>) {
        if image != self.icon.as_ref() {
            self.window.set_window_icon(image.and_then(icon));
            self.icon = image.cloned();
        }
    }

    /// A capture fails while another program holds the pointer, and is tried again at the next call.
    pub fn set_pointer(&mut self, cursor: &str, captures: bool) {
        if captures != self.is_captured {
            let grab = |mode| self.window.set_cursor_grab(mode).is_ok();
            self.echo = None;
            // No system has both ways.
            self.is_captured =
                captures && (grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined));
            if !captures {
                grab(CursorGrabMode::None);
            }
        }
        let cursor = if self.is_captured { "none" } else { cursor };
        if self.cursor != cursor {
            self.window.set_cursor(cursor.parse::<winit::window::CursorIcon>().unwrap_or_default());
            self.window.set_cursor_visible(cursor != "none");
            self.cursor = cursor.into();
        }
    }

    pub fn is_captured(&self) -> bool {
        self.is_captured
    }

    /// Whether a raw move of the mouse is news for the game. X11 sends each twice in a row to the
    /// holder of the pointer: once for winit's grab, and once for its interest in the root window.
    pub fn takes_motion(&mut self, delta: (f64, f64)) -> bool {
        let is_new = self.is_captured && self.echo.take() != Some(delta);
        self.echo = (is_new && self.is_on_x11).then_some(delta);
        is_new
    }

    pub fn set_typing(&mut self, corners: Option<[Vec2; 2]>) {
        let earlier = std::mem::replace(&mut self.typing, corners);
        if earlier.is_some() != corners.is_some() {
            self.window.set_ime_allowed(corners.is_some());
        }
        if let Some([first, last]) = corners.filter(|_| earlier != corners) {
            let size = last - first;
            let place = PhysicalPosition::new(first.x, first.y);
            self.window.set_ime_cursor_area(place, PhysicalSize::new(size.x, size.y));
        }
    }

    pub fn set_fullscreen(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_fullscreen, is_on) != is_on {
            // winit ignores a request for what it takes to be so, which on X11 may be out of date.
            if self.is_on_x11 && self.window.fullscreen().is_some() == is_on {
                self.window.set_fullscreen(mode(!is_on));
            }
            self.window.set_fullscreen(mode(is_on));
        }
    }

    /// Whether it is in full screen, if that has changed. macOS tells winit that full screen has ended
    /// only after the last new size.
    pub fn fullscreen_now(&mut self) -> Option<bool> {
        if self.is_on_x11 { None } else { self.fullscreen_at(PhysicalSize::default()) }
    }

    /// Whether the window is in full screen at its new size, if that has changed.
    pub fn fullscreen_at(&mut self, size: PhysicalSize<u32>) -> Option<bool> {
        let seems = match self.is_on_x11 {
            // There winit does not hear what the window manager does.
            true => self.window.available_monitors().any(|monitor| monitor.size() == size),
            false => self.window.fullscreen().is_some(),
        };
        (std::mem::replace(&mut self.seemed_fullscreen, seems) != seems).then(|| {
            self.is_fullscreen = seems;
            seems
        })
    }
}

pub(super) fn mode(is_fullscreen: bool) -> Option<Fullscreen> {
    is_fullscreen.then_some(Fullscreen::Borderless(None))
}

fn icon(image: &Image) -> Option<Icon> {
    let step = image.width().max(image.height()).div_ceil(LARGEST_ICON).max(1);
    let size = uvec2(image.width().div_ceil(step), image.height().div_ceil(step));
    let pixels =
        (0..size.x * size.y).filter_map(|at| image.pixel(at % size.x * step, at / size.x * step));
    Icon::from_rgba(pixels.flat_map(|it| [it.r, it.g, it.b, it.a]).collect(), size.x, size.y).ok()
}
