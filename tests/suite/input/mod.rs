//! Controls and gamepads.

mod controls;
mod keys;
mod model;
mod pads;
