//! Controls and gamepads.

mod controls;
mod model;
mod pads;
