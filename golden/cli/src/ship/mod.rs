//! What `web` and `package` share: choosing the game, building it, and what goes with it.

mod about;
mod licences;
mod options;
mod program;

use std::collections::BTreeMap;

pub use about::About;
pub use options::Options;
pub use program::Program;

/// Contents by their paths, which have forward slashes.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The file that has the licences of all that is built into a game.
pub const LICENCES: &str = "LICENSES.txt";
