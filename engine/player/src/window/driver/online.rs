//! A match at a player's hands. It cannot pause or go back, and no other player may touch this window.

use std::time::Duration;

use flipstage_core::Error;
use flipstage_core::input::InputEvent;
use flipstage_core::window::Window;

use super::Driver;
use crate::session::Happening;

impl Driver<'_> {
    pub fn is_online(&self) -> bool {
        self.session.online.is_on()
    }

    /// Returns whether that calls for a new frame.
    pub(crate) fn advance_online(&mut self, due: u32, now: Duration) -> Result<bool, Error> {
        (self.is_paused, self.tween, self.overlay) = (false, None, None);
        if self.window().typing.is_none() {
            self.shell.compose("");
        }
        let mut input =
            Vec::from_iter(self.shell.has_touchscreen.then_some(InputEvent::Touchscreen));
        (0..due).for_each(|_| input.append(&mut self.queue.take_tick()));
        let Self { session, speaker, shell, .. } = self;
        let (player, mut repeats) = (session.online.player(), 0);
        session.play_online((now, due), &input, &mut |happening| match happening {
            Happening::Undo(ticks) => {
                repeats = ticks;
                speaker.undo(ticks);
            }
            Happening::Tick(world) => {
                speaker.listen(world);
                let rumbles = world.res::<Window>().rumbles().iter().filter(|_| repeats == 0);
                for mut rumble in rumbles.copied() {
                    // All of a player's pads go by that player's number.
                    if rumble.pad.take().is_none_or(|pad| player.is_some_and(|it| it.0 == pad)) {
                        shell.rumbles.push(rumble);
                    }
                }
                repeats = repeats.saturating_sub(1);
            }
        })?;
        shell.copied = session.online.take_copied().or(shell.copied.take());
        if self.is_online() {
            self.sharpen();
        } else {
            self.history.iter_mut().for_each(|history| *history = Default::default());
            #[cfg(tools)]
            (self.diary = Default::default());
            self.queue.realign(self.session.world().res());
            self.queue.forget_presses();
        }
        Ok(due > 0)
    }

    /// The game that is shown is never confirmed, so it may have this window's density. Its size in units
    /// is part of the rules, and stays.
    fn sharpen(&mut self) {
        let (mut screen, mut fitted) = (self.screen().clone(), self.screen().clone());
        fitted.fills_window = false;
        self.shell.size.into_iter().for_each(|size| fitted.fit_window(size));
        screen.fit_window(fitted.size().as_uvec2() * fitted.pixels_per_unit());
        if screen.pixels_per_unit() != self.screen().pixels_per_unit() {
            self.world_mut().insert_resource(screen);
        }
    }
}
