//! Where a rerun gets a game that has not started yet.

use std::any::type_name;
use std::ops::Deref;

use flipstage::__private::declare;
use flipstage::save::Saves;
use flipstage::{Error, Game};
use flipstage_core::host::Setup;

/// Declares a test's game once more.
pub type Maker = Box<dyn Fn() -> Game>;

pub(crate) struct Origin {
    /// The test's own game, just before its start-up.
    pub declared: Setup,
    pub maker: Option<Maker>,
    /// Those of a replay file, which the maker knows nothing of.
    pub saves: Option<Saves>,
}

impl Origin {
    pub fn declare_again(&self) -> Result<Setup, Error> {
        let Some(maker) = &self.maker else { return Ok(self.declared.clone()) };
        let game = self.saves.iter().cloned().fold(maker(), Game::with_saves);
        declare(game, self.declared.seed())
    }
}

/// What a name means among the items of a test's module. Unlike a local closure of that name, an
/// item can be kept for later and called again.
pub struct Item<F>(pub F);

/// An [`Item`] that makes no game.
pub struct Other;

impl<F: Fn() -> Game + 'static> Item<F> {
    /// The item, if it is the very function that the test called.
    pub fn maker(self, called: &str) -> Option<Maker> {
        (type_name::<F>() == called).then(|| Box::new(self.0) as Maker)
    }
}

impl<F> Deref for Item<F> {
    type Target = Other;

    fn deref(&self) -> &Other {
        &Other
    }
}

impl Other {
    /// There is none.
    pub fn maker(&self, _: &str) -> Option<Maker> {
        None
    }
}
