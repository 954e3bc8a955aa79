//! Starting a run: its input, its seed and its saves.

use flipstage_core::host::{Keeper, Setup, Storage};
use flipstage_core::replay::Replay;
use flipstage_core::{Error, ErrorKind};

use super::Options;
use crate::Program;
use crate::console::tell;
use crate::session::{OnMismatch, Online, Session};

/// A player's new seed is below this, which keeps it short enough to type.
pub(super) const FRESH_SEEDS: u64 = 1_000_000_000;

/// The replay that was given to [`Game::demo`].
pub(super) fn demo(game: &Program) -> Result<Replay, Error> {
    let Some(text) = &game.demo else {
        let message = format!("the game {:?} has no demo: `Game::demo` gives it one", &game.name);
        return Err(Error::new(ErrorKind::Invalid, message));
    };
    Replay::parse("the demo", text)
}

/// `fallback_seed` is for when neither the options nor the replay have one.
pub(super) fn session(
    game: Program,
    replay: Option<Replay>,
    options: &Options,
) -> Result<Session, Error> {
    let replay = replay.unwrap_or_default();
    let mut setup = (game.declare)(options.seed.or(replay.seed()).unwrap_or(0))?;
    let online = Online::of(&setup);
    setup.give_saves(replay.saves().clone());
    let mut session = start(setup, replay, options)?;
    session.online = online;
    Ok(session)
}

fn start(setup: Setup, replay: Replay, options: &Options) -> Result<Session, Error> {
    replay.warnings().for_each(|warning| tell("warning", warning));
    let stage = crate::crash::start(setup)?;
    replay.check_game(&stage)?;
    let mut session = Session::new(stage, replay);
    if let Some(path) = &options.record {
        session.record(path)?;
    }
    Ok(session)
}

/// The session for a window, and how many ticks it may last. `storage` has the player's own saves,
/// or says why there is no place for them. `earlier` is the run of another build, to be played again.
pub(super) fn for_player<S: Storage + 'static>(
    game: Program,
    replay: Option<Replay>,
    earlier: Option<Replay>,
    fresh_seed: u64,
    storage: impl FnOnce(&Setup) -> Result<S, &'static str>,
    options: &Options,
) -> Result<(Session, Option<u64>), Error> {
    // Whoever asks for a replay's results wants those, and otherwise the player takes over.
    let has_results = options.has_results();
    let ticks = options.ticks.or(replay.as_ref().filter(|_| has_results).map(Replay::ticks));
    let frame_time_overlay = game.frame_time_overlay;
    #[cfg(tools)]
    let errand = crate::window::Errand { place: Some(game.place), inspect: options.inspect };
    let mut session = match (replay, earlier) {
        (Some(replay), None) => session(game, Some(replay), options)?,
        (replay, earlier) => {
            let seed =
                earlier.as_ref().and_then(Replay::seed).or(options.seed).unwrap_or(fresh_seed);
            let storage = Some(storage).filter(|_| replay.is_none());
            with_own_saves((game.declare)(seed)?, storage, earlier.as_ref(), options)?
        }
    };
    #[cfg(tools)]
    (session.errand = errand);
    crate::crash::follow(session.keep_log());
    session.frame_time_overlay = frame_time_overlay;
    session.opens_fullscreen = options.fullscreen;
    if options.demo {
        session.source_label = "Demo";
    }
    if !has_results {
        session.on_mismatch(OnMismatch::Report(|error| tell("warning", error)));
    }
    session.connect_by_flags(options, ticks)?;
    Ok((session, ticks))
}

fn with_own_saves<S: Storage + 'static>(
    mut setup: Setup,
    storage: Option<impl FnOnce(&Setup) -> Result<S, &'static str>>,
    earlier: Option<&Replay>,
    options: &Options,
) -> Result<Session, Error> {
    let online = Online::of(&setup);
    let storage = storage.filter(|_| setup.wants_storage()).and_then(|storage| {
        let warn = |it: &&str| tell("warning", format_args!("nothing will be saved, since {it}"));
        storage(&setup).inspect_err(warn).ok()
    });
    // An earlier run began with the saves of then. If they no longer load, those of now may do.
    let as_then = earlier.map(|earlier| {
        let mut then = setup.clone();
        then.give_saves(earlier.saves().clone());
        then
    });
    let keeper = storage.map(|it| Keeper::open(it, &mut setup, |it| tell("warning", it)));
    let resumed = as_then.and_then(|it| start(it, Replay::default(), options).ok());
    let mut session = resumed.map_or_else(|| start(setup, Replay::default(), options), Ok)?;
    session.online = online;
    if let Some(keeper) = keeper {
        session.keep_saves(if cfg!(panic = "abort") { keeper.against_aborts() } else { keeper });
    }
    Ok(session)
}
