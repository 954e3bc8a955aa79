//! Tests for Flipstage games: script the input, assert on the world, and compare frames with
//! stored PNGs, pixel for pixel. `docs/testing.md` is the manual.
//!
//! ```no_run
//! use flipstage::prelude::*;
//!
//! system!(
//!     #[each]
//!     fn walk(transform: &mut Transform, input: Res<Input>) {
//!         transform.position.x += input.direction(Button::Left, Button::Right);
//!     }
//! );
//!
//! fn game() -> Game {
//!     Game::new("walk", 64, 64).spawn(Shape::circle(4.0)).systems(walk)
//! }
//!
//! // In a #[test]:
//! let mut play = flipstage_golden::play!(game(), seed = 7);
//! play.press(Button::Right).ticks(20).golden("walked");
//! play.assert_replays();
//! ```

#![forbid(unsafe_code)]

mod divergence;
mod explain;
mod explore;
mod history;
mod label;
mod name;
#[cfg(feature = "net")]
mod online;
mod origin;
mod panics;
mod picture;
mod play;
mod results;
mod site;
mod store;

pub use divergence::loaded::SaveCheck;
pub use explore::{Check, Explorer, Finding, FindingKind, Guided, Random};
#[cfg(feature = "net")]
pub use online::{Match, Online};
pub use play::{Heard, Play, Pressable};

/// What the macros expand to, and what `cargo flipstage` shares. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::explain::{Comparison, compare, diff_image};
    pub use crate::explore::{LONG_SEARCH, ROUTE_MARK};
    pub use crate::name::{check as check_name, folders};
    pub use crate::origin::{Item, Maker};
    pub use crate::picture::Picture;
    pub use crate::play::{start, start_replay};
    pub use crate::results::{
        Change, ChangeKind, Failure, RECORD_FILE, Record, SOURCES_FILE, Shot, Sources, Stamp,
        VERSION, resolved,
    };
    pub use crate::site::{Site, USUAL_STORE, portable_path};
    pub use crate::store::write;
}

/// Starts a game without a window, and gives a [`Play`] to script it with.
///
/// | Form | Starts |
/// |---|---|
/// | `play!(game())` | With the seed 0 |
/// | `play!(game(), seed = 7)` | With this seed |
/// | `play!(game(), replay = "bug.replay")` | With the seed of a replay file, and plays that to its end. A relative path starts at the package's folder |
/// | `play!(game(), replay = "bug.replay", always = invariant)` | The same, with an invariant for [`Play::always`] |
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut play = flipstage_golden::play!(Game::new("empty", 8, 8), seed = 7);
/// assert_eq!(play.ticks(3).world().res::<Time>().ticks(), 3);
/// ```
///
/// # Panics
/// If the game fails to start, or the replay cannot be read or played to its end.
#[macro_export]
macro_rules! play {
    ($name:ident() $(, $($option:tt)*)?) => {{
        let called = ::core::any::type_name_of_val(&$name);
        // An item of the module hides this stand-in, which hides any local of that name.
        #[allow(dead_code, unused_imports, non_snake_case)]
        let maker = {
            fn $name() {}
            {
                use self::*;
                $crate::__private::Item($name).maker(called)
            }
        };
        $crate::__start!($name(), maker $(, $($option)*)?)
    }};
    ($($segment:ident)::+() $(, $($option:tt)*)?) => {
        $crate::__start!($($segment)::+(), $crate::__start!(@maker $($segment)::+()) $(, $($option)*)?)
    };
    ($game:expr $(, $($option:tt)*)?) => {
        $crate::__start!($game, ::core::option::Option::None $(, $($option)*)?)
    };
}

/// What [`play!`] does once it has the game, and any way to make that again. Not part of the API.
#[doc(hidden)]
#[macro_export]
macro_rules! __start {
    (@site) => {
        $crate::__private::Site {
            package: ::core::env!("CARGO_PKG_NAME"),
            folder: ::core::env!("CARGO_MANIFEST_DIR"),
            program: ::core::option_env!("CARGO_BIN_NAME"),
            file: ::core::file!(),
            module: ::core::module_path!(),
            closure: ::core::any::type_name_of_val(&|| ()),
        }
    };
    (@maker $game:expr) => {
        ::core::option::Option::Some(::std::boxed::Box::new((|| $game) as fn() -> _))
    };
    ($game:expr, $maker:expr, replay = $path:expr $(, always = $invariant:expr)? $(,)?) => {
        $crate::__private::start_replay($game, $maker, $path, $crate::__start!(@site), |_play| {
            $(_play.always($invariant);)?
        })
    };
    ($game:expr, $maker:expr $(, seed = $seed:expr)? $(,)?) => {
        $crate::__private::start($game, $maker, ($($seed,)? 0_u64,).0, $crate::__start!(@site))
    };
    ($game:expr, $maker:expr, $($other:tt)*) => {
        ::core::compile_error!("after the game, `play!` takes `seed = NUMBER` or `replay = PATH`")
    };
}

/// Turns a replay file into a test. It passes if the game plays the file without an error or a
/// panic, meets its checkpoints, and [is deterministic](Play::assert_replays). The replay of a broken
/// invariant needs that invariant too, as `always = invariant` after the path.
///
/// ```test_harness,no_run
/// # use flipstage::prelude::*;
/// # fn game() -> Game { Game::new("maze", 8, 8) }
/// flipstage_golden::replay_test!(the_door_no_longer_crashes, game(), "replays/door.replay");
/// ```
#[macro_export]
macro_rules! replay_test {
    ($(#[$attribute:meta])* $name:ident, $game:expr, $path:expr $(, always = $invariant:expr)? $(,)?) => {
        #[test]
        $(#[$attribute])*
        fn $name() {
            let maker: ::core::option::Option<$crate::__private::Maker> = $crate::__start!(@maker $game);
            $crate::__start!($game, maker, replay = $path $(, always = $invariant)?).assert_replays();
        }
    };
}
