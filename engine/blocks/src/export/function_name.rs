//! The name of a function, which goes both into commands and into paths.

use std::fmt;
use std::str::FromStr;

use flipstage_core::Error;

use crate::kind::is_word;
use crate::quote::quoted;

/// The most bytes in a name.
const LONGEST: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct FunctionName {
    pub namespace: String,
    /// Its parts are separated by `/`, and each is safe as the name of a file.
    pub path: String,
}

impl FromStr for FunctionName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).map_err(|cause| {
            cause.within(format_args!("{} is not a name for a function", quoted(text)))
        })
    }
}

fn parse(text: &str) -> Result<FunctionName, Error> {
    if text.len() > LONGEST {
        return Err(Error::invalid(format!("it is longer than {LONGEST} bytes")));
    }
    let (namespace, path) =
        text.split_once(':').ok_or_else(|| Error::invalid("write it as `namespace:name`"))?;
    for part in path.split('/').chain([namespace]) {
        if !is_word(part, "_.-") || part.starts_with('.') || part.ends_with('.') {
            let rule = "must be of a-z, 0-9, `_` and `-`, with any dots inside";
            return Err(Error::invalid(format!("its part {} {rule}", quoted(part))));
        }
        if is_device(part) {
            return Err(Error::invalid(format!(
                "Windows has no file named `{part}`, so choose another word"
            )));
        }
    }
    Ok(FunctionName { namespace: namespace.into(), path: path.into() })
}

fn is_device(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or(part);
    let is_port =
        matches!(stem.strip_suffix(|last: char| last.is_ascii_digit()), Some("com" | "lpt"));
    is_port || matches!(stem, "con" | "prn" | "aux" | "nul")
}

impl fmt::Display for FunctionName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.namespace, self.path)
    }
}
