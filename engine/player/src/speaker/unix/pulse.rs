//! PulseAudio's simple interface. A stream that names no device follows the player's default.

use std::env;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{NonNull, null};
use std::sync::OnceLock;

use flipstage_core::Error;
use flipstage_sound::Soundtrack;

use super::{Handle, LATENCY, Shared, Sink, fault};

static LIBRARY: Shared = Shared("libpulse-simple.so.0", OnceLock::new());

const PLAYBACK: c_int = 1;
const FLOAT: c_int = if cfg!(target_endian = "little") { 5 } else { 6 };
/// For a length that the server is to choose.
const ANY: u32 = u32::MAX;

#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// In bytes: the most, the target, the least to start with, the least to ask for, and one for recording.
type BufferAttributes = [u32; 5];

type New = unsafe extern "C" fn(
    server: *const c_char,
    program: *const c_char,
    direction: c_int,
    device: *const c_char,
    stream: *const c_char,
    samples: &SampleSpec,
    channel_map: *const c_void,
    buffer: &BufferAttributes,
    error: &mut c_int,
) -> *mut c_void;
type Write = unsafe extern "C" fn(*mut c_void, *const c_void, usize, &mut c_int) -> c_int;
type Free = unsafe extern "C" fn(*mut c_void);
type Describe = unsafe extern "C" fn(c_int) -> *mut c_char;

pub(super) fn open() -> Result<Sink, Error> {
    // SAFETY: the types are those of pulse/simple.h and pulse/error.h.
    let (new, write, free, describe) = unsafe {
        (
            LIBRARY.function::<New>("pa_simple_new")?,
            LIBRARY.function::<Write>("pa_simple_write")?,
            LIBRARY.function::<Free>("pa_simple_free")?,
            LIBRARY.function::<Describe>("pa_strerror")?,
        )
    };
    // The system's mixer shows this name, and remembers a volume for it.
    let program = env::current_exe().unwrap_or_default();
    let name = CString::new(program.file_stem().unwrap_or("game".as_ref()).as_bytes());
    let (name, stream) = (name.unwrap_or_default(), c"Game".as_ptr());
    let samples = SampleSpec { format: FLOAT, rate: Soundtrack::RATE, channels: 2 };
    let target = Soundtrack::RATE * LATENCY / 1_000 * size_of::<[f32; 2]>() as u32;
    let (buffer, mut error) = ([ANY, target, ANY, ANY, ANY], 0);
    // SAFETY: each pointer is to a live value, or null for a default.
    let opened = unsafe {
        new(null(), name.as_ptr(), PLAYBACK, null(), stream, &samples, null(), &buffer, &mut error)
    };
    if opened.is_null() {
        // SAFETY: it gives a static string, or null for a code that it does not know.
        let cause = unsafe { NonNull::new(describe(error)).map(|it| CStr::from_ptr(it.as_ptr())) };
        return Err(fault(cause.unwrap_or(c"it failed").to_string_lossy().to_lowercase()));
    }
    let handle = Handle(opened, free);
    Ok(Box::new(move |frames| {
        // SAFETY: the stream is open, and the length is that of the frames.
        unsafe { write(handle.get(), frames.as_ptr().cast(), size_of_val(frames), &mut 0) >= 0 }
    }))
}
