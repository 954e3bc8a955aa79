//! From the query string of the page's address to a command line.

use std::ffi::OsString;

use clap::{Arg, Command};
use web_sys::UrlSearchParams;

use crate::web;

/// The arguments for the flags of `command`. Sites and links add names of their own, which are
/// passed over.
pub(crate) fn query(command: &Command) -> Vec<OsString> {
    let search = web::window().ok().and_then(|window| window.location().search().ok());
    let Some(query) = search.and_then(|search| UrlSearchParams::new_with_str(&search).ok()) else {
        return Vec::new();
    };
    let argument = |flag: &Arg| {
        let name = flag.get_long()?;
        match (flag.get_action().takes_values(), query.get(name)?.as_str()) {
            (false, "" | "1" | "true") => Some(format!("--{name}")),
            (false, "0" | "false") => None,
            (_, value) => Some(format!("--{name}={value}")),
        }
    };
    command.get_arguments().filter_map(argument).map(OsString::from).collect()
}
