//! Answering the desktop's events.

use flipstage_core::Error;
use flipstage_core::math::Vec2;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

#[cfg(feature = "gamepad")]
use super::gamepads::Gamepads;
use super::keys;
use super::surface::Surface;
use crate::window::clock::uptime;
use crate::window::runner::Runner;

/// How far a touchpad scrolls for one notch of a wheel, in pixels.
const NOTCH: f64 = 40.0;

pub(super) struct App<'a> {
    runner: Runner<'a>,
    surface: Option<Surface>,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
    failure: Option<Error>,
}

impl<'a> App<'a> {
    pub fn new(runner: Runner<'a>) -> Self {
        Self {
            runner,
            surface: None,
            #[cfg(feature = "gamepad")]
            gamepads: None,
            failure: None,
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)
    }

    fn handle(&mut self, event: WindowEvent) -> Result<(), Error> {
        match event {
            WindowEvent::RedrawRequested => self.draw()?,
            // Keys that were down before the window had the focus are meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event)?,
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(button) = keys::mouse_button(button) {
                    self.runner.queue().button(button, state.is_pressed());
                }
            }
            WindowEvent::MouseWheel { delta, .. } => self.runner.queue().scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines,
                MouseScrollDelta::PixelDelta(pixels) => (pixels.y / NOTCH) as f32,
            }),
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(position) = self.in_frame(position) {
                    self.runner.queue().point(position);
                }
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::Focused(has_focus) => self.runner.queue().focus(has_focus),
            WindowEvent::Resized(size) => self.resize(size),
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) -> Result<(), Error> {
        let PhysicalKey::Code(code) = event.physical_key else { return Ok(()) };
        let Some(button) = keys::key(code) else { return Ok(()) };
        if self.runner.key(button, event.state.is_pressed(), event.repeat)? {
            self.redraw();
        }
        Ok(())
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        if size.width == 0 || size.height == 0 {
            self.runner.queue().release_all();
        }
        self.surface.iter_mut().for_each(|surface| surface.note_size(size));
        self.redraw();
    }

    fn touch(&mut self, touch: Touch) {
        match (touch.phase, self.in_frame(touch.location)) {
            (TouchPhase::Started | TouchPhase::Moved, Some(position)) => {
                self.runner.queue().touch(touch.id, position);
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
        if self.runner.advance(uptime())? {
            self.redraw();
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Error> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        if let Some(viewport) = surface.viewport(self.runner.driver.screen()) {
            self.runner.draw(|frame, times| surface.present(frame, &viewport, times))?;
        }
        // Last, so that a tool which waits for a title finds the picture that goes with it.
        surface.set_title(self.runner.driver.title());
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
            self.failure = work(self).err();
        }
        if self.failure.is_some() || self.runner.driver.is_over() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |app| {
            if app.surface.is_none() {
                let frame = app.runner.driver.screen().size().as_uvec2();
                app.surface = Some(Surface::open(event_loop, app.runner.driver.title(), frame)?);
                app.runner.begin(uptime());
            }
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            event => self.attempt(event_loop, |app| app.handle(event)),
        }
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
    }
}
