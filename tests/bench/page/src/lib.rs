//! Times the scenes and `quest` by a page's clock.

#[path = "../../src/adventure.rs"]
mod adventure;
#[path = "../../../../examples/quest/mod.rs"]
mod quest;

use std::ffi::{CString, c_char};
use std::time::Duration;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// A line for each, with tabs between its id, its milliseconds and a scene's last frame's hash.
#[unsafe(no_mangle)]
pub extern "C" fn measure() -> *const c_char {
    let (clock, mut lines) = (|| Duration::from_secs_f64(milliseconds() / 1000.0), String::new());
    for (id, _, build) in flipstage_scenes::ALL {
        let (time, _, hash) = build(1).measure(id, &clock);
        lines += &format!("{id}\t{time:.1}\t{hash:016x}\n");
    }
    let [slowest, _] = adventure::slowest_frame(&clock);
    lines += &format!("quest\t{:.1}", slowest.as_secs_f64() * 1000.0);
    CString::new(lines).unwrap_or_default().into_raw()
}
