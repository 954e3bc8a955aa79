//! Choosing the place for a run, with or without a window, and seeing it through.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;

use flipstage_core::files::{Draft, unwritable};
use flipstage_core::host::{IS_DEV_BUILD, Setup, scratch_folder};
use flipstage_core::replay::Replay;
use flipstage_core::time::Time;
use flipstage_core::{Error, ErrorKind};

#[cfg(not(feature = "window"))]
use super::no_window::Desktop;
use super::save_folder::SaveFolder;
use super::{Options, crash, output, start};
use crate::Program;
use crate::console::{print_line, tell};
use crate::file_stem::file_stem;
use crate::session::Session;
#[cfg(feature = "window")]
use crate::window::Desktop;

/// How long a headless run lasts if neither `--ticks` nor a replay says.
const DEFAULT_SECONDS: u64 = 10;

pub(super) fn launch(game: Program, options: &Options) -> Result<(), Error> {
    options.results().try_for_each(Draft::probe)?;
    let replay = match &options.replay {
        Some(path) => Some(Replay::load(path)?),
        None => options.demo.then(|| start::demo(&game)).transpose()?,
    };
    if options.headless {
        return run_headless(game, replay, options);
    }
    #[cfg(tools)]
    if let Some(link) = crate::window::Link::from_environment()? {
        if options.is_online() {
            return Err(Error::invalid("a game cannot go online under `cargo flipstage watch`"));
        }
        crash::watch(&game.name);
        let earlier = link.earlier_run()?;
        let run = earlier.clone();
        return run_in_window(
            |session, limit| {
                session.online = Default::default();
                link.show(session, limit, run)
            },
            game,
            (replay, earlier),
            options,
        );
    }
    match Desktop::connect() {
        Ok(desktop) => run_reporting(desktop, game, replay, options),
        Err(error) if *options == Options::new() => {
            tell("note", error);
            film_demo(game)
        }
        Err(error) => {
            Err(Error::new(ErrorKind::Io, format!("{error}: add `--headless` to run without one")))
        }
    }
}

fn run_headless(game: Program, replay: Option<Replay>, options: &Options) -> Result<(), Error> {
    let ticks = options.ticks.or(replay.as_ref().map(Replay::ticks));
    match (&replay, options.ticks) {
        (Some(replay), None) => replay.check_not_empty()?,
        // With nothing to make, the run is there for its verdict.
        (Some(replay), Some(ticks))
            if !options.has_results() && options.record.is_none() && !options.is_online() =>
        {
            replay.check_reached(ticks, "`--ticks` stops the run")?;
        }
        _ => {}
    }
    let mut session = start::session(game, replay, options)?;
    let ticks = ticks.unwrap_or_else(|| {
        let ticks = DEFAULT_SECONDS * u64::from(session.world().res::<Time>().rate());
        tell("note", format_args!("running {ticks} ticks: `--ticks` sets another number"));
        ticks
    });
    if options.is_online() {
        crash::watch(session.stage().name());
        crash::follow(session.keep_log());
        session.connect_by_flags(options, Some(ticks))?;
        return see_through(session, Session::play_match, options);
    }
    if let Err(error) = output::play_out(&mut session, ticks, options) {
        // A dump helps most when the frame cannot be drawn.
        if session.stage().frame().is_err() {
            output::write_dump(session.stage(), options)?;
        }
        return Err(error);
    }
    output::write_results(&mut session.finish()?, options)
}

/// A failure or a panic leaves a report, and goes on to the caller once the player has read of it.
fn run_reporting(
    mut desktop: Desktop,
    game: Program,
    replay: Option<Replay>,
    options: &Options,
) -> Result<(), Error> {
    let name = game.name.clone();
    crash::watch(&name);
    let show = |session: &mut Session, limit: Option<u64>| desktop.show(session, limit);
    let outcome =
        catch_unwind(AssertUnwindSafe(|| run_in_window(show, game, (replay, None), options)));
    let cause = match &outcome {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(_) => crash::last_panic(),
    };
    let files = crash::report(&cause);
    // A developer reads the terminal, and a script must not wait for a click.
    let is_developer = IS_DEV_BUILD && scratch_folder().is_some();
    if !(is_developer || options.ticks.is_some() || options.has_results()) {
        desktop.apologise(&name, &cause, &files);
    }
    outcome.unwrap_or_else(|panic| resume_unwind(panic))
}

fn run_in_window(
    show: impl FnOnce(&mut Session, Option<u64>) -> Result<(), Error>,
    game: Program,
    (replay, earlier): (Option<Replay>, Option<Replay>),
    options: &Options,
) -> Result<(), Error> {
    let folder =
        |game: &Setup| SaveFolder::of(game.name()).ok_or("this user has no folder for data");
    let (session, ticks) = start::for_player(game, replay, earlier, fresh_seed(), folder, options)?;
    see_through(session, |session| show(session, ticks), options)
}

/// For a run whose input is not known beforehand.
fn see_through(
    mut session: Session,
    play: impl FnOnce(&mut Session) -> Result<(), Error>,
    options: &Options,
) -> Result<(), Error> {
    // A movie and its sound are made afterwards from the input, so that they do not slow the game.
    if options.movie.is_some() || options.wav.is_some() {
        session.keep_past();
    }
    let shown = catch_unwind(AssertUnwindSafe(|| play(&mut session)));
    // The player may not know the seed, and needs it to see a failure again.
    let seed = session.world().seed();
    session.save();
    let shown = shown.unwrap_or_else(|panic| resume_unwind(panic));
    shown.map_err(|error| error.within(format_args!("seed {seed}")))?;
    let filming = session.first.take().and_then(|first| Some((first, session.log()?)));
    let mut stage = session.finish()?;
    let filmed = filming.map_or(Ok(()), |(start, log)| {
        output::play_out(&mut Session::new(start, log), stage.ticks(), options)
    });
    output::write_results(&mut stage, options).and(filmed)
}

/// Shows what it can of a game on a machine that has no screen.
fn film_demo(game: Program) -> Result<(), Error> {
    let demo = game.demo.is_some().then(|| start::demo(&game)).transpose()?;
    let what = if demo.is_some() { "the demo" } else { "the game without input" };
    let path = demo_path(&game.name)?;
    run_headless(game, demo, &Options::new().movie(&path))?;
    let path = std::path::absolute(&path).unwrap_or(path);
    print_line(format_args!("Wrote a movie of {what}: {}", path.display()))
}

fn demo_path(game: &str) -> Result<PathBuf, Error> {
    let file = format!("{}-demo.png", file_stem(game));
    let Some(folder) = scratch_folder() else { return Ok(file.into()) };
    fs::create_dir_all(&folder).map_err(|error| unwritable(&folder, error))?;
    Ok(folder.join(file))
}

/// Short enough to type, and different in each run.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % start::FRESH_SEEDS
}
