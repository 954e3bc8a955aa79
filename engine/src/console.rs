//! What a run tells a person: at the terminal, or in the browser's console.

use std::fmt::Display;
use std::io::{self, Write};

use crate::{Error, ErrorKind};

/// Unlike `eprintln!`, this is not swallowed by a test, and does not panic at a closed pipe.
pub(crate) fn tell(level: &str, message: impl Display) {
    let line = format!("{level}: {message}\n");
    #[cfg(web)]
    crate::web::report(level, line.trim_end());
    _ = io::stderr().write_all(line.as_bytes());
}

/// Prints a result, which goes to standard output.
pub(crate) fn print_line(line: impl Display) -> Result<(), Error> {
    #[cfg(web)]
    crate::web::report("result", &line.to_string());
    writeln!(io::stdout(), "{line}").map_err(|error| {
        Error::new(ErrorKind::Io, format!("cannot write to standard output: {error}"))
    })
}

/// A page has no standard error, so from now on a panic is told like an error.
pub(crate) fn show_panics() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    if cfg!(web) {
        ONCE.call_once(|| {
            let earlier = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                tell("error", format_args!("the game {panic}"));
                earlier(panic);
            }));
        });
    }
}
