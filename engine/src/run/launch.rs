//! Choosing the input, the seed and the place for a run, and seeing it through.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::{env, fs};

use super::console::tell;
use super::files::{Draft, file_stem, scratch_folder, unwritable};
#[cfg(not(feature = "window"))]
use super::no_window::Desktop;
use super::save_folder::SaveFolder;
use super::{Options, crash, output};
use crate::replay::{OnMismatch, Replay, Session};
use crate::save::Keeper;
use crate::time::Time;
#[cfg(feature = "window")]
use crate::window::Desktop;
use crate::{Error, ErrorKind, Game};

/// How long a headless run lasts if neither `--ticks` nor a replay says.
const DEFAULT_SECONDS: u64 = 10;

pub(super) fn launch(game: Game, options: &Options) -> Result<(), Error> {
    options.results().try_for_each(Draft::probe)?;
    let replay = chosen_replay(&game, options)?;
    if options.headless {
        return run_headless(game, replay, options);
    }
    match Desktop::connect() {
        Ok(desktop) => run_in_window(desktop, game, replay, options),
        Err(error) if *options == Options::new() => {
            tell("note", error);
            film_demo(game)
        }
        Err(error) => {
            Err(Error::new(ErrorKind::Io, format!("{error}: add `--headless` to run without one")))
        }
    }
}

fn run_headless(game: Game, replay: Option<Replay>, options: &Options) -> Result<(), Error> {
    let ticks = options.ticks.or(replay.as_ref().map(Replay::ticks));
    let mut session = start(game, replay, 0, options)?;
    let ticks = ticks.unwrap_or_else(|| {
        let ticks = DEFAULT_SECONDS * u64::from(session.world().res::<Time>().rate());
        tell("note", format_args!("running {ticks} ticks: `--ticks` sets another number"));
        ticks
    });
    output::play_out(&mut session, ticks, options)?;
    output::write_results(&mut session.finish()?, options)
}

fn run_in_window(
    desktop: Desktop,
    mut game: Game,
    replay: Option<Replay>,
    options: &Options,
) -> Result<(), Error> {
    // Whoever asks for a replay's results wants those, and otherwise the player takes over.
    let has_results = options.hash || options.results().next().is_some();
    let ticks = options.ticks.or(replay.as_ref().filter(|_| has_results).map(Replay::ticks));
    let seed = if replay.is_some() { 0 } else { fresh_seed() };
    let keeper: Option<Keeper> = replay.is_none().then(|| open_saves(&mut game)).flatten();
    let mut session = start(game, replay, seed, options)?;
    keeper.into_iter().for_each(|keeper| session.keep_saves(keeper));
    if !has_results {
        session.on_mismatch(OnMismatch::Report(|error| tell("warning", error)));
    }
    // A movie and its sound are made afterwards from the input, so that they do not slow the game.
    let filming = options.movie.as_ref().or(options.wav.as_ref()).map(|_| session.stage().clone());
    session.keep_log();
    // The player may not know the seed, and needs it to see a failure again.
    let seed = session.world().seed();
    let show = |session: &mut Session| desktop.show(session, ticks);
    let shown = match options.record {
        Some(_) => show(&mut session),
        None => crash::guard(&mut session, &scratch_folder().unwrap_or_else(env::temp_dir), show),
    };
    session.save();
    shown.map_err(|error| error.within(format_args!("seed {seed}")))?;
    let log = session.take_log();
    let mut stage = session.finish()?;
    let filmed = filming.zip(log).map_or(Ok(()), |(start, log)| {
        output::play_out(&mut Session::new(start, log), stage.ticks(), options)
    });
    output::write_results(&mut stage, options).and(filmed)
}

/// Gives the game the player's own saves, unless it has none or was given others.
fn open_saves(game: &mut Game) -> Option<Keeper> {
    if !game.saving.wants_storage() {
        return None;
    }
    let Some(folder) = SaveFolder::of(game.name()) else {
        tell("warning", "nothing will be saved, since this user has no folder for data");
        return None;
    };
    Some(Keeper::open(folder, &mut game.saving, |warning| tell("warning", warning)))
}

/// Shows what it can of a game on a machine that has no screen.
fn film_demo(game: Game) -> Result<(), Error> {
    let demo = game.demo.is_some().then(|| demo(&game)).transpose()?;
    let what = if demo.is_some() { "the demo" } else { "the game without input" };
    let path = demo_path(game.name())?;
    run_headless(game, demo, &Options::new().movie(&path))?;
    let path = std::path::absolute(&path).unwrap_or(path);
    output::print_line(format_args!("Wrote a movie of {what}: {}", path.display()))
}

fn demo_path(game: &str) -> Result<PathBuf, Error> {
    let file = format!("{}-demo.png", file_stem(game));
    let Some(folder) = scratch_folder() else { return Ok(file.into()) };
    fs::create_dir_all(&folder).map_err(|error| unwritable(&folder, error))?;
    Ok(folder.join(file))
}

fn chosen_replay(game: &Game, options: &Options) -> Result<Option<Replay>, Error> {
    match &options.replay {
        Some(path) => Replay::load(path).map(Some),
        None => options.demo.then(|| demo(game)).transpose(),
    }
}

/// The replay that was given to [`Game::demo`].
pub fn demo(game: &Game) -> Result<Replay, Error> {
    let Some(text) = &game.demo else {
        let message = format!("the game {:?} has no demo: `Game::demo` gives it one", game.name());
        return Err(Error::new(ErrorKind::Invalid, message));
    };
    Replay::parse("the demo", text)
}

/// `fallback_seed` is for when neither the options nor the replay have one.
fn start(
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

/// Short enough to type, and different in each run.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
