//! What a game declares to go online, and how two builds of it know each other.

use flipstage_core::Error;
use flipstage_core::ecs::Component;
use flipstage_core::input::Seat;
use serde::{Deserialize, Serialize};

/// The longest input delay, in ticks.
const LONGEST_DELAY: u8 = 10;

/// The most characters of a game's name that are compared.
const LONGEST_NAME: usize = 24;

/// How many play a game online. `players!` makes it, and `Game::players` makes it a resource.
///
/// ```
/// use flipstage::net::players;
/// use flipstage::prelude::*;
///
/// let game = Game::new("brawl", 320, 180).players(players!(4).starts_with(2).delay(3));
/// ```
#[derive(Component, Clone, Copy, Debug)]
#[must_use]
pub struct Players {
    count: u8,
    pub(crate) least: u8,
    pub(crate) delay: u8,
    /// Of the source and of the assets that it names. An edit of a comment must move no state hash.
    #[state(skip)]
    digests: [u64; 2],
}

impl Players {
    #[doc(hidden)]
    #[track_caller]
    pub const fn of_build(count: u8, digests: [u64; 2]) -> Self {
        assert!(count >= 2 && count <= Seat::MOST, "a game has from 2 to 4 players online");
        Self { count, least: count, delay: 2, digests }
    }

    /// Begins a match once so many are there, and lets the others join later. At first it waits for all.
    ///
    /// # Panics
    /// Unless it is from 1 to the number of players.
    #[track_caller]
    pub const fn starts_with(self, least: u8) -> Self {
        assert!(least >= 1 && least <= self.count, "a match starts with from 1 to all its players");
        Self { least, ..self }
    }

    /// Has each press take effect so many ticks later, so that fewer need to be guessed. At first it is 2.
    ///
    /// # Panics
    /// If it is more than 10.
    #[track_caller]
    pub const fn delay(self, ticks: u8) -> Self {
        assert!(ticks <= LONGEST_DELAY, "the input delay is at most 10 ticks");
        Self { delay: ticks, ..self }
    }

    /// How many there are.
    pub const fn count(&self) -> u8 {
        self.count
    }

    /// With how many players a match begins.
    pub const fn least(&self) -> u8 {
        self.least
    }
}

/// What must be the same on every machine of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build {
    game: String,
    engine: String,
    code: u64,
    assets: u64,
    numbers: [u8; 3],
}

impl Build {
    pub fn new(game: &str, players: Players) -> Self {
        let Players { count, least, delay, digests: [code, assets] } = players;
        let (game, engine) = (brief(game), env!("CARGO_PKG_VERSION").into());
        Self { game, engine, code, assets, numbers: [count, least, delay] }
    }

    /// `who` has the other build.
    pub fn check(&self, other: &Self, who: &str) -> Result<(), Error> {
        let reason = if other.game != self.game {
            format!("plays {:?}, and not {:?}", brief(&other.game), self.game)
        } else if other.engine != self.engine {
            format!("has Flipstage {:?}, and not {:?}", brief(&other.engine), self.engine)
        } else if (other.code, other.numbers) != (self.code, self.numbers) {
            "has another build of the game: its source differs".into()
        } else if other.assets != self.assets {
            "has another build of the game: its assets differ".into()
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("{who} {reason}")))
    }
}

fn brief(text: &str) -> String {
    text.chars().take(LONGEST_NAME).collect()
}
