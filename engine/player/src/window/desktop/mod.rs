//! The window of a desktop: reaching the display, or learning why that cannot be done.

mod app;
mod fittings;
#[cfg(feature = "gamepad")]
#[cfg_attr(target_os = "linux", path = "gamepads/linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gamepads/gilrs.rs")]
mod gamepads;
mod keys;
mod occupant;
mod quirks;
pub(crate) mod remote;
mod seat;
mod surface;
mod text;

use std::fmt::Display;
use std::panic::{self, UnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::Duration;

use flipstage_core::replay::Replay;
use flipstage_core::{Error, ErrorKind};
use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;

use self::app::App;
use self::occupant::Occupant;
pub(super) use self::seat::Seat;
use crate::console::tell;
use crate::crash::dialog;
use crate::session::Session;

/// How often a loop that Windows has taken over is asked to run the ticks.
const NUDGING: Duration = Duration::from_millis(8);

/// Asks for the ticks that are due. The next is sent only once this one is dropped.
type Nudge = Sender<()>;

/// A connection to the display. A process gets one.
pub struct Desktop(EventLoop<Nudge>);

impl Desktop {
    /// Fails if there is no display.
    pub fn connect() -> Result<Self, Error> {
        // winit panics where a keyboard library is missing, and off the main thread.
        let events =
            catch_quietly(|| EventLoop::with_user_event().build())?.map_err(cannot_open)?;
        if cfg!(windows) {
            let proxy = events.create_proxy();
            _ = thread::Builder::new().name("nudges".into()).spawn(move || nudge(&proxy));
        }
        Ok(Self(events))
    }

    /// Plays in a window until that is closed, or the game has run `limit` ticks.
    pub(crate) fn show(&mut self, session: &mut Session, limit: Option<u64>) -> Result<(), Error> {
        let seat = Seat::new(session, limit);
        #[cfg(tools)]
        let seat = super::tools::Tools::around(seat)?;
        self.host(&mut { seat })
    }

    /// What any thread may call to have the occupant advance.
    pub fn waker(&self) -> impl Fn() + Clone + Send + use<> {
        let proxy = self.0.create_proxy();
        move || _ = proxy.send_event(channel().0)
    }

    /// Opens a window, until that is closed or its occupant is over.
    pub fn host(&mut self, occupant: &mut dyn Occupant) -> Result<(), Error> {
        let mut app = App::new(occupant);
        let ran = self.0.run_app_on_demand(&mut app);
        app.finish()?;
        ran.map_err(|error| Error::new(ErrorKind::Io, format!("the window failed: {error}")))
    }

    /// Tells the player why the game has stopped, if a window still opens.
    pub(crate) fn apologise(&mut self, game: &str, cause: &str, files: &[PathBuf]) {
        let shown = dialog::stage(game, cause, files)
            .and_then(|stage| self.show(&mut Session::new(stage, Replay::default()), None));
        shown.unwrap_or_else(|error| tell("warning", error.within("cannot show a dialog")));
    }
}

/// While its title bar is dragged or its menu is open, a window of Windows gets messages and no timer.
fn nudge(proxy: &EventLoopProxy<Nudge>) {
    loop {
        thread::sleep(NUDGING);
        let (nudge, answer) = channel();
        if proxy.send_event(nudge).is_err() {
            return;
        }
        _ = answer.recv();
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
