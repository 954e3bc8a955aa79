//! The window of a desktop: reaching the display, or learning why that cannot be done.

mod app;
mod fittings;
#[cfg(feature = "gamepad")]
mod gamepads;
mod keys;
mod surface;
mod text;

use std::fmt::Display;
use std::panic::{self, UnwindSafe};
use std::sync::Arc;
use std::thread;

use flipstage_core::{Error, ErrorKind};
use winit::event_loop::EventLoop;

use self::app::App;
use super::runner::Runner;
use crate::session::Session;

/// A connection to the display. A process gets one.
pub(crate) struct Desktop(EventLoop<()>);

impl Desktop {
    pub fn connect() -> Result<Self, Error> {
        // winit panics where a keyboard library is missing, and off the main thread.
        catch_quietly(EventLoop::new)?.map(Self).map_err(cannot_open)
    }

    /// Plays in a window until that is closed, or the game has run `limit` ticks.
    pub fn show(self, session: &mut Session, limit: Option<u64>) -> Result<(), Error> {
        let mut app = App::new(Runner::new(session, limit));
        let ran = self.0.run_app(&mut app);
        app.finish()?;
        ran.map_err(|error| Error::new(ErrorKind::Io, format!("the window failed: {error}")))
    }
}

fn cannot_open(cause: impl Display) -> Error {
    let cause = cause.to_string();
    // winit begins with a place in its own source, which is no help to a player.
    let after_place = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    let cause = after_place.map_or(&*cause, |(_, cause)| cause).trim_end_matches('.');
    let is_xkb = cause.contains("XKBNotFound");
    let cause = if is_xkb { "libxkbcommon is missing, or the display lacks XKB" } else { cause };
    Error::new(ErrorKind::Io, format!("cannot open a window ({cause})"))
}

/// Turns a panic into an error, and prints nothing. Other threads' panics are shown as before.
fn catch_quietly<T>(work: impl FnOnce() -> T + UnwindSafe) -> Result<T, Error> {
    if cfg!(panic = "abort") {
        return Ok(work());
    }
    let (hook, quiet) = (Arc::new(panic::take_hook()), thread::current().id());
    let shared = Arc::clone(&hook);
    panic::set_hook(Box::new(move |info| {
        if thread::current().id() != quiet {
            shared(info);
        }
    }));
    let result = panic::catch_unwind(work);
    panic::set_hook(Box::new(move |info| hook(info)));
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        cannot_open(text.or(payload.downcast_ref().copied()).unwrap_or("the window library failed"))
    })
}
