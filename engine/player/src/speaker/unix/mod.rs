//! Sound on Linux and the BSDs: through PulseAudio, which PipeWire serves too, or else ALSA. Their
//! libraries are loaded as the game runs, so that it builds and starts without them.

#![expect(unsafe_code, reason = "calls into the system's C libraries")]

mod alsa;
mod pulse;

use std::ffi::c_void;
use std::sync::OnceLock;
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};

use flipstage_core::{Error, ErrorKind};
use flipstage_sound::Soundtrack;
use libloading::Library;

use super::{Booth, News};

/// How much sound the system is asked to hold ready, in milliseconds.
const LATENCY: u32 = 30;

/// The frames that are mixed at a time: 5 ms.
const PIECE: usize = Soundtrack::RATE as usize / 200;

/// Takes stereo frames at the mixer's usual rate. It waits for room, and fails if the device is gone.
type Sink = Box<dyn FnMut(&[[f32; 2]]) -> bool + Send>;

#[derive(Default)]
pub(super) struct Outlet {
    /// While a server restarts, ALSA would take the card away from it.
    has_had_server: bool,
}

/// It plays until it is dropped.
pub(super) struct Stream {
    alive: Option<Sender<()>>,
    pump: Option<JoinHandle<()>>,
}

impl Outlet {
    pub fn connect(&mut self, booth: &Booth, reporter: &Sender<News>) -> Result<Stream, Error> {
        let served = pulse::open().inspect(|_| self.has_had_server = true);
        let mut sink = served.or_else(|pulse| match self.has_had_server {
            true => Err(pulse),
            false => alsa::open().map_err(|alsa| {
                fault(format!("no sound device can be opened (PulseAudio: {pulse}; ALSA: {alsa})"))
            }),
        })?;
        booth.set_rate(Soundtrack::RATE);
        let (booth, reporter, (alive, wanted)) = (booth.clone(), reporter.clone(), channel());
        let pump = thread::Builder::new().name("mixer".into()).spawn(move || {
            let mut frames = [[0.0; 2]; PIECE];
            while wanted.try_recv() == Err(TryRecvError::Empty) {
                booth.mix(&mut frames);
                if !sink(&frames) {
                    _ = reporter.send(News::Lost);
                    return;
                }
            }
        })?;
        Ok(Stream { alive: Some(alive), pump: Some(pump) })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.alive = None;
        self.pump.take().map(JoinHandle::join);
    }
}

/// A library that is loaded at its first use, and stays, since it may leave threads behind.
struct Shared(&'static str, OnceLock<Option<Library>>);

impl Shared {
    /// # Safety
    /// `F` must be the type of that function.
    unsafe fn function<F: Copy>(&self, name: &str) -> Result<F, Error> {
        // SAFETY: both libraries are made to be loaded in this way, as ALSA's own plugins are.
        let library = self.1.get_or_init(|| unsafe { Library::new(self.0) }.ok()).as_ref();
        let library = library.ok_or_else(|| fault(format!("{} is not installed", self.0)))?;
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        let found = unsafe { library.get::<F>(name.as_bytes()) };
        found.map(|symbol| *symbol).map_err(|error| fault(error.to_string()))
    }
}

/// What a library has opened, and the function that closes it.
struct Handle<R>(*mut c_void, unsafe extern "C" fn(*mut c_void) -> R);

// SAFETY: neither library ties a handle to a thread, and one thread uses it at a time.
unsafe impl<R> Send for Handle<R> {}

impl<R> Handle<R> {
    fn get(&self) -> *mut c_void {
        self.0
    }
}

impl<R> Drop for Handle<R> {
    fn drop(&mut self) {
        // SAFETY: it is open, and is closed only here.
        unsafe { self.1(self.0) };
    }
}

fn fault(message: String) -> Error {
    Error::new(ErrorKind::Io, message)
}
