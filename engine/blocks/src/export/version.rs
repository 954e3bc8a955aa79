//! The releases of Minecraft Java Edition, and what differs between them.

use std::fmt;
use std::str::FromStr;

use flipstage_core::{Error, ErrorKind};

use crate::quote::quoted;

/// A release of Minecraft Java Edition, from 1.20 on.
///
/// ```
/// use flipstage::blocks::Version;
///
/// assert_eq!("1.21.11".parse::<Version>()?.to_string(), "1.21.11");
/// assert!("1.8".parse::<Version>().unwrap_err().to_string().contains("1.20.1, 1.20.2"));
/// # Ok::<(), flipstage_blocks::BlocksError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// It rises with each release, so it comes first to give the order.
    data_version: i32,
    /// The major and the minor number of its data packs' format.
    pack_format: (u32, u32),
    name: &'static str,
}

const fn release(name: &'static str, data_version: i32, pack_format: (u32, u32)) -> Version {
    Version { data_version, pack_format, name }
}

impl Version {
    /// Every release that can be exported for, from the oldest.
    pub const ALL: &[Self] = &[
        release("1.20", 3463, (15, 0)),
        release("1.20.1", 3465, (15, 0)),
        release("1.20.2", 3578, (18, 0)),
        release("1.20.3", 3698, (26, 0)),
        release("1.20.4", 3700, (26, 0)),
        release("1.20.5", 3837, (41, 0)),
        release("1.20.6", 3839, (41, 0)),
        release("1.21", 3953, (48, 0)),
        release("1.21.1", 3955, (48, 0)),
        release("1.21.2", 4080, (57, 0)),
        release("1.21.3", 4082, (57, 0)),
        release("1.21.4", 4189, (61, 0)),
        release("1.21.5", 4325, (71, 0)),
        release("1.21.6", 4435, (80, 0)),
        release("1.21.7", 4438, (81, 0)),
        release("1.21.8", 4440, (81, 0)),
        release("1.21.9", 4554, (88, 0)),
        release("1.21.10", 4556, (88, 0)),
        release("1.21.11", 4671, (94, 1)),
        release("26.1", 4786, (101, 1)),
        release("26.1.1", 4788, (101, 1)),
        release("26.1.2", 4790, (101, 1)),
        release("26.2", 4903, (107, 1)),
        release("26.3", 5023, (121, 0)),
    ];
    /// The last of [`ALL`](Self::ALL).
    pub const LATEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// The number by which the game tells how old saved data is.
    pub(crate) fn data_version(self) -> i32 {
        self.data_version
    }

    /// The keys of a block's id and of its states, in a structure's palette.
    pub(super) fn palette_keys(self) -> [&'static str; 2] {
        if self.data_version >= 5023 { ["id", "properties"] } else { ["Name", "Properties"] }
    }

    /// The folder of a namespace that holds its functions.
    pub(super) fn function_folder(self) -> &'static str {
        if self.pack_format.0 >= 48 { "function" } else { "functions" }
    }

    /// The whole of `pack.mcmeta`.
    pub(super) fn pack_description(self) -> String {
        let format = match self.pack_format {
            (major @ ..=81, _) => format!("\"pack_format\": {major}"),
            // A bare major number as the upper end takes in every minor one.
            (major, minor) => {
                format!("\"min_format\": [{major}, {minor}],\n    \"max_format\": {major}")
            }
        };
        let description = "\"description\": \"Structures exported by Flipstage\"";
        format!("{{\n  \"pack\": {{\n    {description},\n    {format}\n  }}\n}}\n")
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|version| version.name == text).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|version| version.name).collect();
            Error::new(
                ErrorKind::Unsupported,
                format!(
                    "the Minecraft version {} is not known: choose one of {}",
                    quoted(text),
                    names.join(", ")
                ),
            )
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name)
    }
}
