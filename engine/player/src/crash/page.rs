//! A crash's report as downloads.

use crate::web;

/// Offers the files below the error that the page shows.
pub(crate) fn report(cause: &str) {
    let words = "To report this, send these files to the game's maker. A replay holds your \
                 saves, and all that you pressed, typed and pasted in the game.";
    web::offer(words, &super::contents(cause, (js_sys::Date::now() / 1e3) as u32));
}
