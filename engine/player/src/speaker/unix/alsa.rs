//! ALSA's default device, behind the plugin that converts to whatever that takes.

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::io;
use std::ptr::null_mut;
use std::sync::OnceLock;

use flipstage_core::Error;
use flipstage_sound::Soundtrack;

use super::{Handle, LATENCY, Shared, Sink};

static LIBRARY: Shared = Shared("libasound.so.2", OnceLock::new());

const PLAYBACK: c_int = 0;
const FLOAT: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };
const INTERLEAVED: c_int = 3;

type Open = unsafe extern "C" fn(&mut *mut c_void, *const c_char, c_int, mode: c_int) -> c_int;
type Configure = unsafe extern "C" fn(
    device: *mut c_void,
    format: c_int,
    access: c_int,
    channels: c_uint,
    rate: c_uint,
    may_resample: c_int,
    microseconds: c_uint,
) -> c_int;
type Write = unsafe extern "C" fn(*mut c_void, *const c_void, frames: c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(*mut c_void, error: c_int, is_silent: c_int) -> c_int;
type Close = unsafe extern "C" fn(*mut c_void) -> c_int;
type Text = *const c_char;
type Complain = extern "C" fn(Text, c_int, Text, c_int, Text, arguments: *mut c_void);
type Redirect = unsafe extern "C" fn(Complain) -> Option<Complain>;

pub(super) fn open() -> Result<Sink, Error> {
    // SAFETY: the types are those of alsa/pcm.h and alsa/error.h.
    let (open, configure, write, recover, close, redirect) = unsafe {
        (
            LIBRARY.function::<Open>("snd_pcm_open")?,
            LIBRARY.function::<Configure>("snd_pcm_set_params")?,
            LIBRARY.function::<Write>("snd_pcm_writei")?,
            LIBRARY.function::<Recover>("snd_pcm_recover")?,
            LIBRARY.function::<Close>("snd_pcm_close")?,
            LIBRARY.function::<Redirect>("snd_lib_error_set_local")?,
        )
    };
    let check =
        |code: c_int| if code < 0 { Err(io::Error::from_raw_os_error(-code)) } else { Ok(()) };
    let mut opened = null_mut();
    // SAFETY: the handler reads none of its arguments.
    unsafe { redirect(ignore) };
    // SAFETY: the name is a C string.
    let mut open = |name: &CStr| check(unsafe { open(&mut opened, name.as_ptr(), PLAYBACK, 0) });
    // Settings that replace the system's may lack the plugin's name.
    open(c"plug:default").or_else(|_| open(c"default"))?;
    let handle = Handle(opened, close);
    // SAFETY: the device is open.
    check(unsafe {
        configure(opened, FLOAT, INTERLEAVED, 2, Soundtrack::RATE, 1, LATENCY * 1_000)
    })?;
    Ok(Box::new(move |mut frames| {
        while !frames.is_empty() {
            // SAFETY: the device is open, and the count is that of the frames.
            let count =
                unsafe { write(handle.get(), frames.as_ptr().cast(), frames.len() as c_ulong) };
            match usize::try_from(count) {
                Ok(count) => frames = &frames[count..],
                // SAFETY: the device is open.
                Err(_) if unsafe { recover(handle.get(), count as c_int, 1) } < 0 => return false,
                Err(_) => {}
            }
        }
        true
    }))
}

/// ALSA would print a page of errors on a machine that has no card.
extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}
