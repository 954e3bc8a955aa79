//! What a run tells a person: at the terminal, or in the browser's console.

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) use flipstage_core::host::tell;
use flipstage_core::{Error, ErrorKind};

/// Prints a result, which goes to standard output.
pub(crate) fn print_line(line: impl Display) -> Result<(), Error> {
    #[cfg(web)]
    crate::web::report("result", &line.to_string());
    writeln!(io::stdout(), "{line}").map_err(|error| {
        Error::new(ErrorKind::Io, format!("cannot write to standard output: {error}"))
    })
}

/// From now on what is told goes into a crash's log too. A page has no standard error, so there it
/// goes to the console, with any panic.
pub fn use_page_console() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        flipstage_core::host::also_tell(|_level, line| {
            crate::crash::note(line);
            #[cfg(web)]
            crate::web::report(_level, line);
        });
        #[cfg(web)]
        std::panic::set_hook({
            let earlier = std::panic::take_hook();
            Box::new(move |panic| {
                tell("error", format_args!("the game {panic}"));
                earlier(panic);
            })
        });
    });
}
