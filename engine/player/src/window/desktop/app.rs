//! Answering the desktop's events.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use flipstage_core::Error;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, Ime, KeyEvent, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::window::WindowId;

use super::occupant::{Occupant, Signal};
use super::quirks::{Quirks, System};
use super::surface::Surface;
use super::text::{Clipboard, is_paste, is_shortcut};
use super::{Nudge, keys};
use crate::window::clock::uptime;

pub(super) struct App<'a> {
    occupant: &'a mut dyn Occupant,
    surface: Option<Surface>,
    clipboard: Clipboard,
    modifiers: ModifiersState,
    has_focus: bool,
    takes_text: bool,
    quirks: Quirks,
    /// A panic is held until the loop has ended, so that it can run again for a dialog.
    outcome: thread::Result<Result<(), Error>>,
}

impl<'a> App<'a> {
    pub fn new(occupant: &'a mut dyn Occupant) -> Self {
        Self {
            occupant,
            surface: None,
            clipboard: Clipboard::default(),
            modifiers: ModifiersState::empty(),
            has_focus: false,
            takes_text: false,
            quirks: Quirks::of(System::OWN),
            outcome: Ok(Ok(())),
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        self.outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn signal(&mut self, event: WindowEvent) -> Option<Signal> {
        let surface = self.surface.as_mut()?;
        Some(match event {
            WindowEvent::CloseRequested => Signal::Close,
            // Keys that were down before the window had the focus are meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event)?,
            WindowEvent::Ime(Ime::Preedit(text, _)) => Signal::Compose(text),
            WindowEvent::Ime(Ime::Disabled) => Signal::Compose(String::new()),
            WindowEvent::Ime(Ime::Commit(text)) => Signal::Write(text),
            WindowEvent::MouseInput { state, button, .. } => {
                Signal::Button(keys::mouse_button(button)?, state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } => {
                Signal::Scroll(self.quirks.notches(delta, surface.scale()))
            }
            WindowEvent::CursorMoved { position, .. } if !surface.fittings.is_captured() => {
                Signal::Point(position.into())
            }
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
                Signal::Touch(id, is_down.then(|| location.into()))
            }
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                Signal::Focus(has_focus)
            }
            WindowEvent::Resized(size) => {
                surface.note_size(size);
                surface.request_redraw();
                Signal::Resize(surface.size, surface.fittings.fullscreen_at(size))
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            WindowEvent::ScaleFactorChanged { inner_size_writer, .. } => {
                surface.rescale(inner_size_writer);
                return None;
            }
            _ => return None,
        })
    }

    fn key(&mut self, event: &KeyEvent) -> Option<Signal> {
        let is_down = event.state.is_pressed();
        // This is how Windows tells of a key that the input method uses.
        if is_down && event.logical_key == Key::Named(NamedKey::Process) {
            return None;
        }
        let key = match event.physical_key {
            PhysicalKey::Code(code) => keys::key(code),
            PhysicalKey::Unidentified(_) => None,
        };
        let text = match event.text.as_ref().filter(|_| !is_shortcut(self.modifiers)) {
            _ if !is_down || !self.takes_text => String::new(),
            _ if is_paste(&event.logical_key, event.physical_key, self.modifiers) => {
                self.clipboard.read()
            }
            text => text.map(|it| it.replace(char::is_control, "")).unwrap_or_default(),
        };
        Some(Signal::Key { key, is_down, is_repeat: event.repeat, text })
    }

    fn advance(&mut self) -> Result<(), Error> {
        if let Some(surface) = &mut self.surface
            && let is_on @ Some(_) = surface.fittings.fullscreen_now()
        {
            self.occupant.hear(Signal::Resize(surface.size, is_on))?;
        }
        if self.occupant.advance()? {
            self.draw(false)?;
        }
        // Last, so that a tool which waits for a title finds the picture that goes with it.
        self.obey()
    }

    /// Makes the window as its occupant wants it.
    fn obey(&mut self) -> Result<(), Error> {
        let (Some(surface), wishes) = (&mut self.surface, self.occupant.wishes()) else {
            return Ok(());
        };
        self.takes_text = wishes.typing.is_some();
        let fittings = &mut surface.fittings;
        fittings.set_title(wishes.title);
        fittings.set_typing(wishes.typing);
        fittings.set_pointer(&wishes.cursor, wishes.captures_pointer && self.has_focus);
        fittings.set_icon(wishes.icon.as_ref());
        fittings.set_fullscreen(wishes.is_fullscreen);
        wishes.copied.into_iter().for_each(|text| self.clipboard.write(text));
        let refresh = wishes.interpolates.then(|| surface.refresh(uptime())).flatten();
        refresh.map_or(Ok(()), |it| self.occupant.hear(Signal::Refresh(it)))
    }

    /// The desktop may have lost what the window showed, if it is the one that asks.
    fn draw(&mut self, is_asked: bool) -> Result<(), Error> {
        let Some(surface) = self.surface.as_mut().filter(|it| it.size.min_element() > 0) else {
            return Ok(());
        };
        self.occupant.draw(&mut |picture| surface.present(picture, is_asked))
    }

    /// Events still arrive while the loop winds down, and must not move the game on.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) {
        if !event_loop.exiting() {
            self.outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        }
        if !matches!(self.outcome, Ok(Ok(()))) || self.occupant.is_over() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Nudge> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |app| {
            if app.surface.is_some() {
                return Ok(());
            }
            #[cfg(all(feature = "wayland", target_os = "linux"))]
            app.clipboard.join_wayland(event_loop.owned_display_handle());
            let wishes = app.occupant.wishes();
            let surface =
                Surface::open(event_loop, wishes.title, wishes.units, wishes.is_fullscreen)?;
            app.occupant.hear(Signal::Open(app.surface.insert(surface).size))
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        match event {
            // A dialog hears of the end of the game's window.
            _ if self.surface.as_ref().is_none_or(|surface| surface.id() != id) => {}
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.attempt(event_loop, |app| app.draw(true)),
            event => self.attempt(event_loop, |app| {
                app.signal(event).map_or(Ok(()), |it| app.occupant.hear(it))
            }),
        }
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let released = self.quirks.hear(&event).map(|key| Signal::Button(key, false));
        let signal = match (event, &mut self.surface) {
            (DeviceEvent::MouseMotion { delta }, Some(surface)) => {
                surface.fittings.takes_motion(delta).then(|| Signal::Nudge(delta.into()))
            }
            _ => released,
        };
        signal.into_iter().for_each(|it| self.attempt(event_loop, |app| app.occupant.hear(it)));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _nudge: Nudge) {
        self.attempt(event_loop, Self::advance);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, Self::advance);
        event_loop.set_control_flow(
            self.occupant.rest().map_or(ControlFlow::Wait, ControlFlow::wait_duration),
        );
    }

    /// After Quit on macOS the process ends here, and the loop never returns. The window has to go
    /// before the loop that it belongs to.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
        self.occupant.leave();
        self.clipboard = Clipboard::default();
    }
}
