//! Sound for a game in a window. The mixer runs on the device's clock, so a slow tick makes no gap.

#[cfg_attr(web, path = "web_audio.rs")]
#[cfg_attr(not(any(web, feature = "audio")), path = "no_device.rs")]
mod device;

use std::fmt::Display;

use flipstage_core::ecs::World;
use flipstage_sound::output::{Listener, Order};

use crate::console::tell;
use device::Device;

#[derive(Default)]
pub(crate) struct Speaker {
    listener: Listener,
    /// Opened for the first order, so that a game without sound never looks for one.
    device: Option<Device>,
}

impl Speaker {
    /// Plays what the tick that has just run asks for.
    pub fn listen(&mut self, world: &World) {
        for order in self.listener.listen(world) {
            self.device.get_or_insert_with(Device::open).send(order);
        }
    }

    /// The last ticks will be run again, and must not be heard twice.
    pub fn undo(&mut self, ticks: u64) {
        self.listener.undo(ticks);
    }

    /// Makes all sound wait where it is, or go on.
    pub fn hold(&mut self, is_held: bool) {
        self.device.iter_mut().for_each(|device| device.send(Order::hold(is_held)));
    }

    /// Ends the one-shots, whose cause has been undone.
    pub fn hush(&mut self) {
        let order = self.listener.hush();
        if let Some(device) = &mut self.device {
            device.send(order);
        }
    }
}

#[cfg(web)]
impl Speaker {
    /// To be called while the page hears of a click or a key: only then may sound start.
    pub fn wake(&mut self, now: std::time::Duration) {
        self.device.get_or_insert_with(Device::open).wake(now);
    }

    /// To be called in every frame, with the time of the call.
    pub fn feed(&mut self, now: std::time::Duration) {
        self.device.iter_mut().for_each(|device| device.feed(now));
    }
}

fn say_silent(cause: impl Display) {
    tell("note", format_args!("the game runs silent: {cause}"));
}
