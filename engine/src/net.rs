//! Online play with rollback. `docs/online.md` is the manual.

pub use flipstage_net::{Connect, Players, Role};

#[doc(inline)]
pub use crate::__players as players;

/// Gives the [`Players`] of a game for so many, from 2 to 4. Another number fails to compile.
///
/// It also takes digests of the source and of the assets that this names, so that a match can refuse
/// another build. The source is the package's `src` folder, or outside that, the calling file's folder.
///
/// ```
/// use flipstage::net::players;
/// use flipstage::prelude::*;
///
/// let game = Game::new("duel", 320, 180).players(players!(2));
/// ```
///
/// ```compile_fail
/// let crowd = flipstage::net::players!(5);
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __players {
    ($count:expr $(,)?) => {
        const { $crate::net::Players::of_build($count, $crate::__private::build!($count)) }
    };
}
