//! Tests of the parts of the window that need no display.

mod between;
mod devices;
mod frame_times;
mod pacing;
mod playing;
mod shell;
mod showing;
