//! Sound for a game in a window. The mixer runs on the device's clock, so a slow tick makes no gap.

#[cfg_attr(not(feature = "audio"), path = "no_device.rs")]
mod device;

use std::fmt::Display;
use std::io::{self, Write};

use super::listener::Listener;
use super::order::Order;
use crate::ecs::World;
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

    /// Makes all sound wait where it is, or go on.
    pub fn hold(&mut self, is_held: bool) {
        self.device.iter_mut().for_each(|device| device.send(Order::Hold(is_held)));
    }

    /// Ends the one-shots, whose cause has been undone.
    pub fn hush(&mut self) {
        self.device.iter_mut().for_each(|device| device.send(Order::Hush));
    }
}

fn say_silent(cause: impl Display) {
    // Unlike `eprintln!`, this does not panic at a closed pipe.
    _ = io::stderr().write_all(format!("note: the game runs silent: {cause}\n").as_bytes());
}
