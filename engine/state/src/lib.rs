//! The [`State`] trait: one field visitor that gives a value its portable hash, its JSON dump and
//! its field-level differences, so that game data needs no `Debug`, `Hash` or `PartialEq`.
//! The engine's [`Error`] is here too, since every other crate builds on this one.
//!
//! ```
//! # mod flipstage { pub use flipstage_state as state; }
//! use flipstage::state::{State, Value, hash};
//!
//! #[derive(State)]
//! # #[state(crate = flipstage_state)]
//! struct Purse {
//!     coins: u32,
//! }
//!
//! let (before, after) = (Purse { coins: 3 }, Purse { coins: 4 });
//! assert_ne!(hash(&before), hash(&after));
//! assert_eq!(Value::of(&before).to_string(), r#"{"coins": 3}"#);
//! assert_eq!(Value::of(&before).diff(&Value::of(&after))[0].to_string(), "coins: 3 -> 4");
//! ```

#![forbid(unsafe_code)]

mod diff;
mod encoding;
mod error;
mod glam_impls;
mod json;
mod scale;
mod std_impls;
mod value;
mod visitor;

pub use diff::Difference;
pub use encoding::{hash, same};
pub use error::{Error, ErrorKind};
pub use flipstage_macros::State;
pub use scale::Scale;
pub use value::Value;
pub use visitor::{Fields, State, Visitor};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::error::Culprit;
    pub use crate::scale::Skipped;
    pub use crate::{State, Visitor};
}
