//! Starting a run: its input, its seed and its saves.

use std::fmt::Display;

use super::Options;
use crate::console::tell;
use crate::replay::{OnMismatch, Replay, Session};
use crate::save::{Keeper, Storage};
use crate::{Error, ErrorKind, Game, Stage};

/// A player's new seed is below this, which keeps it short enough to type.
pub(super) const FRESH_SEEDS: u64 = 1_000_000_000;

/// The replay that was given to [`Game::demo`].
pub fn demo(game: &Game) -> Result<Replay, Error> {
    let Some(text) = &game.demo else {
        let message = format!("the game {:?} has no demo: `Game::demo` gives it one", game.name());
        return Err(Error::new(ErrorKind::Invalid, message));
    };
    Replay::parse("the demo", text)
}

/// The first half of [`Game::start`]. A clone of the result can be started up as well.
pub fn declare(game: Game, seed: u64) -> Result<Stage, Error> {
    game.declare(seed)
}

/// The second half.
pub fn start_up(declared: Stage) -> Result<Stage, Error> {
    declared.start_up()
}

/// `fallback_seed` is for when neither the options nor the replay have one.
pub(super) fn session(
    game: Game,
    replay: Option<Replay>,
    fallback_seed: u64,
    options: &Options,
) -> Result<Session, Error> {
    let replay = replay.unwrap_or_default();
    replay.warnings().for_each(|warning| tell("warning", warning));
    let game: Game = game.with_saves(replay.saves().clone());
    let stage = game.start(options.seed.or(replay.seed()).unwrap_or(fallback_seed))?;
    replay.check_game(&stage)?;
    let mut session = Session::new(stage, replay);
    if let Some(path) = &options.record {
        session.record(path)?;
    }
    Ok(session)
}

/// The session for a window, and how many ticks it may last. `storage` has the player's own saves,
/// or says why there is no place for them.
pub(super) fn for_player(
    mut game: Game,
    replay: Option<Replay>,
    fresh_seed: u64,
    storage: Result<impl Storage + 'static, impl Display>,
    options: &Options,
) -> Result<(Session, Option<u64>), Error> {
    // Whoever asks for a replay's results wants those, and otherwise the player takes over.
    let has_results = options.has_results();
    let ticks = options.ticks.or(replay.as_ref().filter(|_| has_results).map(Replay::ticks));
    let seed = if replay.is_some() { 0 } else { fresh_seed };
    let keeper: Option<Keeper> = match storage {
        _ if replay.is_some() || !game.saving.wants_storage() => None,
        Ok(storage) => Some(Keeper::open(storage, &mut game.saving, |it| tell("warning", it))),
        Err(cause) => {
            tell("warning", format_args!("nothing will be saved, since {cause}"));
            None
        }
    };
    let mut session = session(game, replay, seed, options)?;
    if let Some(keeper) = keeper {
        session.keep_saves(if cfg!(panic = "abort") { keeper.against_aborts() } else { keeper });
    }
    if !has_results {
        session.on_mismatch(OnMismatch::Report(|error| tell("warning", error)));
    }
    Ok((session, ticks))
}
