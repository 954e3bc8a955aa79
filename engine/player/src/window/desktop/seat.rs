//! A game of this process, as the occupant of a window.

use std::time::Duration;

use flipstage_core::Error;
use flipstage_core::math::{UVec2, Vec2};

#[cfg(feature = "gamepad")]
use super::gamepads::Gamepads;
use super::occupant::{Occupant, Picture, Signal, Wishes};
use crate::session::Session;
use crate::window::clock::uptime;
use crate::window::runner::Runner;
use crate::window::shell::css_name;
use crate::window::viewport::Viewport;

pub(in crate::window) struct Seat<'a> {
    pub runner: Runner<'a>,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
    pub window: UVec2,
    /// How much of the window's right and bottom is not the game's.
    pub reserved: UVec2,
    pub needs_frame: bool,
    is_closed: bool,
    /// Where the mouse rests in the window, and where that was in the frame.
    mouse: Option<([f64; 2], Vec2)>,
}

impl<'a> Seat<'a> {
    pub fn new(session: &'a mut Session, limit: Option<u64>) -> Self {
        Self {
            runner: Runner::new(session, limit),
            #[cfg(feature = "gamepad")]
            gamepads: None,
            window: UVec2::ZERO,
            reserved: UVec2::ZERO,
            needs_frame: false,
            is_closed: false,
            mouse: None,
        }
    }

    /// `None` while the game has no area.
    pub fn viewport(&self) -> Option<Viewport> {
        let screen = self.runner.driver.screen();
        Viewport::new(
            screen.size().as_uvec2(),
            self.window.saturating_sub(self.reserved),
            screen.scale_mode,
        )
    }

    fn in_frame(&self, position: [f64; 2]) -> Option<Vec2> {
        Some(self.viewport()?.to_frame(position))
    }
}

impl Occupant for Seat<'_> {
    fn hear(&mut self, signal: Signal) -> Result<(), Error> {
        let driver = &mut self.runner.driver;
        match signal {
            Signal::Open(size) => {
                self.runner.begin(uptime());
                self.hear(Signal::Resize(size, None))?;
            }
            Signal::Resize(size, is_fullscreen) => {
                if size.min_element() == 0 {
                    driver.queue().release_all();
                }
                driver.shell.resize(size);
                driver.shell.is_fullscreen = is_fullscreen.unwrap_or(driver.shell.is_fullscreen);
                (self.window, self.mouse) = (size, None);
            }
            Signal::Refresh(refresh) => self.runner.set_refresh(refresh),
            Signal::Focus(has_focus) => driver.focus(has_focus),
            Signal::Close => self.is_closed |= driver.close(uptime()),
            Signal::Key { key, is_down, is_repeat, text } => {
                let is_own =
                    key.map_or(Ok(false), |key| self.runner.key(key, is_down, is_repeat))?;
                self.needs_frame |= is_own;
                self.runner.driver.write(if is_own { "" } else { &text });
            }
            Signal::Write(text) => driver.write(&text),
            Signal::Compose(text) => driver.shell.compose(&text),
            Signal::Button(button, is_down) => driver.queue().button(button, is_down),
            Signal::Scroll(notches) => driver.queue().scroll(notches),
            Signal::Nudge(motion) => driver.queue().nudge(motion),
            Signal::Point(at) => {
                self.mouse = self.in_frame(at).map(|it| (at, it));
                self.mouse.into_iter().for_each(|(_, it)| self.runner.queue().point(it))
            }
            Signal::Touch(finger, at) => match at.and_then(|at| self.in_frame(at)) {
                Some(position) => {
                    self.mouse = None;
                    self.runner.driver.touch(finger, position)
                }
                None => self.runner.queue().lift(finger),
            },
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<bool, Error> {
        #[cfg(feature = "gamepad")]
        {
            let driver = &mut self.runner.driver;
            let gamepads = self.gamepads.get_or_insert_with(|| Gamepads::open(driver.queue()));
            gamepads.poll(driver.queue());
            for rumble in std::mem::take(&mut driver.shell.rumbles) {
                gamepads.rumble(rumble, driver.queue());
            }
        }
        self.runner.driver.shell.rumbles.clear();
        // The game has changed its scale under a mouse that rests.
        if let Some((at, _)) = self.mouse.filter(|(at, was)| self.in_frame(*at) != Some(*was)) {
            self.hear(Signal::Point(at))?;
        }
        Ok(self.runner.advance(uptime())? | std::mem::take(&mut self.needs_frame))
    }

    fn draw(
        &mut self,
        show: &mut dyn FnMut(Picture<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let screen = self.runner.driver.screen();
        let fit = (screen.size().as_uvec2(), screen.scale_mode);
        self.runner
            .draw(|frame, times| show(Picture { frame, fit, times: times.picture(), banner: None }))
    }

    fn wishes(&mut self) -> Wishes {
        let (view, driver) = (self.viewport(), &mut self.runner.driver);
        let grip = driver.grip();
        Wishes {
            title: driver.title(),
            units: driver.screen().size().as_uvec2(),
            icon: driver.window().icon.clone(),
            cursor: css_name(grip.cursor).into(),
            captures_pointer: grip.captures_pointer,
            typing: grip.typing.zip(view).map(|(bounds, view)| view.to_window(bounds)),
            is_fullscreen: driver.shell.is_fullscreen,
            interpolates: driver.window().interpolates,
            copied: driver.shell.copied.take(),
        }
    }

    fn rest(&self) -> Option<Duration> {
        (!self.runner.driver.is_paused()).then(|| self.runner.next_due().saturating_sub(uptime()))
    }

    fn is_over(&self) -> bool {
        self.is_closed || self.runner.driver.is_over()
    }

    fn leave(&mut self) {
        self.runner.driver.session().save();
    }
}

#[cfg(test)]
mod tests {
    use flipstage::prelude::*;
    use flipstage_core::replay::Replay;

    use super::{Occupant, Seat, Session, Signal};

    #[test]
    fn the_pointer_follows_a_change_of_scale_while_the_mouse_rests() {
        let mut session =
            Session::new(Game::new("wide", 100, 100).start(0).unwrap(), Replay::default());
        let mut seat = Seat::new(&mut session, None);
        seat.hear(Signal::Resize((200, 100).into(), None)).unwrap();
        seat.hear(Signal::Point([140.0, 50.0])).unwrap();
        let mut pointed = |scale_mode| {
            seat.runner.driver.world_mut().res_mut::<Screen>().scale_mode = scale_mode;
            seat.advance().unwrap();
            seat.runner.driver.advance(1).unwrap();
            seat.runner.driver.world_mut().res::<Input>().pointer().x
        };
        assert_eq!([ScaleMode::Fit, ScaleMode::Stretch].map(&mut pointed), [40.0, 20.0]);
    }
}
