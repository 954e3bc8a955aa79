//! The game loop: time, chance, input and transforms.

mod chance;
mod error_kinds;
mod input;
mod targets;
mod time;
mod timers;
mod transforms;
