//! Answering the desktop's events.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use flipstage_core::Error;
use flipstage_core::math::Vec2;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{DeviceEvent, DeviceId, Ime, KeyEvent, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::window::WindowId;

#[cfg(feature = "gamepad")]
use super::gamepads::Gamepads;
use super::quirks::{Quirks, System};
use super::surface::Surface;
use super::text::{Clipboard, is_paste, is_shortcut};
use super::{Nudge, keys};
use crate::window::clock::uptime;
use crate::window::runner::Runner;

pub(super) struct App<'a> {
    runner: Runner<'a>,
    surface: Option<Surface>,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
    clipboard: Clipboard,
    modifiers: ModifiersState,
    has_focus: bool,
    quirks: Quirks,
    /// A panic is held until the loop has ended, so that it can run again for a dialog.
    outcome: thread::Result<Result<(), Error>>,
}

impl<'a> App<'a> {
    pub fn new(runner: Runner<'a>) -> Self {
        Self {
            runner,
            surface: None,
            #[cfg(feature = "gamepad")]
            gamepads: None,
            clipboard: Clipboard::default(),
            modifiers: ModifiersState::empty(),
            has_focus: false,
            quirks: Quirks::of(System::OWN),
            outcome: Ok(Ok(())),
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        self.outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn handle(&mut self, event: WindowEvent) -> Result<(), Error> {
        match event {
            WindowEvent::RedrawRequested => self.draw(true)?,
            // Keys that were down before the window had the focus are meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event)?,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(Ime::Preedit(text, _)) => self.runner.driver.shell.compose(&text),
            WindowEvent::Ime(Ime::Disabled) => self.runner.driver.shell.compose(""),
            WindowEvent::Ime(Ime::Commit(text)) => self.runner.driver.write(&text),
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(button) = keys::mouse_button(button) {
                    self.runner.queue().button(button, state.is_pressed());
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let scale = self.surface.as_ref().map_or(1.0, Surface::scale);
                self.runner.queue().scroll(self.quirks.notches(delta, scale));
            }
            WindowEvent::CursorMoved { position, .. } if !self.is_captured() => {
                if let Some(position) = self.in_frame(position) {
                    self.runner.queue().point(position);
                }
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                self.runner.driver.focus(has_focus);
            }
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::ScaleFactorChanged { inner_size_writer, .. } => {
                self.surface.iter_mut().for_each(|it| it.rescale(inner_size_writer.clone()));
            }
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) -> Result<(), Error> {
        let is_down = event.state.is_pressed();
        // This is how Windows tells of a key that the input method uses.
        if is_down && event.logical_key == Key::Named(NamedKey::Process) {
            return Ok(());
        }
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(button) = keys::key(code)
            && self.runner.key(button, is_down, event.repeat)?
        {
            self.redraw();
        } else if is_down && self.runner.driver.grip().typing.is_some() {
            self.write(event);
        }
        Ok(())
    }

    fn write(&mut self, event: &KeyEvent) {
        if is_paste(&event.logical_key, event.physical_key, self.modifiers) {
            self.runner.driver.write(&self.clipboard.read());
        } else if let Some(text) = event.text.as_ref().filter(|_| !is_shortcut(self.modifiers)) {
            self.runner.driver.write(&text.replace(char::is_control, ""));
        }
    }

    fn is_captured(&self) -> bool {
        self.surface.as_ref().is_some_and(|surface| surface.fittings.is_captured())
    }

    /// Makes the window as the game wants it.
    fn obey(&mut self) {
        let (Some(surface), driver) = (&mut self.surface, &mut self.runner.driver) else { return };
        let (grip, screen) = (driver.grip(), driver.screen());
        let field = grip.typing.zip(surface.viewport(screen));
        let fittings = &mut surface.fittings;
        fittings.set_typing(field.map(|(bounds, view)| view.to_window(bounds)));
        fittings.set_pointer(grip.cursor, grip.captures_pointer && self.has_focus);
        fittings.set_icon(driver.window().icon.as_ref());
        fittings.set_fullscreen(driver.shell.is_fullscreen);
        if let Some(text) = driver.shell.copied.take() {
            self.clipboard.write(text);
        }
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            for rumble in std::mem::take(&mut driver.shell.rumbles) {
                gamepads.rumble(rumble, driver.queue());
            }
        }
        driver.shell.rumbles.clear();
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        if size.width == 0 || size.height == 0 {
            self.runner.queue().release_all();
        }
        if let (Some(surface), shell) = (&mut self.surface, &mut self.runner.driver.shell) {
            surface.note_size(size);
            shell.resize(surface.size);
            shell.is_fullscreen =
                surface.fittings.fullscreen_at(size).unwrap_or(shell.is_fullscreen);
        }
        self.redraw();
    }

    fn touch(&mut self, touch: Touch) {
        match (touch.phase, self.in_frame(touch.location)) {
            (TouchPhase::Started | TouchPhase::Moved, Some(position)) => {
                self.runner.driver.touch(touch.id, position);
            }
            _ => self.runner.queue().lift(touch.id),
        }
    }

    fn in_frame(&self, position: PhysicalPosition<f64>) -> Option<Vec2> {
        let viewport = self.surface.as_ref()?.viewport(self.runner.driver.screen())?;
        Some(viewport.to_frame(position.into()))
    }

    fn run_due_ticks(&mut self) -> Result<(), Error> {
        #[cfg(feature = "gamepad")]
        {
            let queue = self.runner.queue();
            self.gamepads.get_or_insert_with(|| Gamepads::open(queue)).poll(queue);
        }
        let ticks = self.runner.driver.session().ticks();
        if self.runner.driver.window().interpolates {
            self.surface.iter_mut().for_each(|it| self.runner.set_refresh(it.refresh(uptime())));
        }
        if self.runner.advance(uptime())? {
            self.draw(false)?;
        } else if ticks != self.runner.driver.session().ticks() {
            self.surface
                .iter_mut()
                .for_each(|it| it.fittings.set_title(self.runner.driver.title()));
        }
        self.obey();
        Ok(())
    }

    /// The desktop may have lost what the window showed, if it is the one that asks.
    fn draw(&mut self, is_asked: bool) -> Result<(), Error> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        if let Some(viewport) = surface.viewport(self.runner.driver.screen()) {
            self.runner.draw(|frame, times| surface.present(frame, viewport, times, is_asked))?;
        }
        // Last, so that a tool which waits for a title finds the picture that goes with it.
        surface.fittings.set_title(self.runner.driver.title());
        Ok(())
    }

    fn redraw(&self) {
        self.surface.iter().for_each(Surface::request_redraw);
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
        if !matches!(self.outcome, Ok(Ok(()))) || self.runner.driver.is_over() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Nudge> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |app| {
            if app.surface.is_none() {
                let driver = &mut app.runner.driver;
                let (frame, is_fullscreen) =
                    (driver.screen().size().as_uvec2(), driver.shell.is_fullscreen);
                let surface = Surface::open(event_loop, driver.title(), frame, is_fullscreen)?;
                driver.shell.resize(app.surface.insert(surface).size);
                app.runner.begin(uptime());
            }
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        match event {
            // A dialog hears of the end of the game's window.
            _ if self.surface.as_ref().is_none_or(|surface| surface.id() != id) => {}
            WindowEvent::CloseRequested if !self.runner.driver.close(uptime()) => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            event => self.attempt(event_loop, |app| app.handle(event)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(key) = self.quirks.hear(&event) {
            self.runner.queue().button(key, false);
        }
        if let DeviceEvent::MouseMotion { delta } = event
            && self.surface.as_mut().is_some_and(|surface| surface.fittings.takes_motion(delta))
        {
            self.runner.queue().nudge(delta.into());
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _nudge: Nudge) {
        self.attempt(event_loop, Self::run_due_ticks);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, Self::run_due_ticks);
        event_loop.set_control_flow(if self.runner.driver.is_paused() {
            ControlFlow::Wait
        } else {
            ControlFlow::wait_duration(self.runner.next_due().saturating_sub(uptime()))
        });
    }

    /// After Quit on macOS the process ends here, and the loop never returns. The window has to go
    /// before the loop that it belongs to.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.runner.driver.session().save();
        self.surface = None;
        self.clipboard = Clipboard::default();
    }
}
