//! Running a game in a web page, which has an address for its flags and no files.

mod download;
mod local_storage;
mod query;

pub(super) use query::query;

use flipstage_core::host::Hashes;
use flipstage_core::replay::Replay;
use flipstage_core::{Error, ErrorKind};

use self::download::download;
use self::local_storage::LocalStorage;
use super::{Options, start};
use crate::console::{print_line, tell};
use crate::window::show_in_page;
use crate::{Program, crash, web};

/// Returns before the game is over, so what fails later is told from here.
pub(super) fn launch(game: Program, options: &Options) -> Result<(), Error> {
    if options.headless || options.record.is_some() || options.results().next().is_some() {
        let message = "a page cannot run headless or write a file: leave out `headless`, \
                       `record`, `png`, `movie`, `wav` and `dump`";
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    web::area()?;
    crash::watch(&game.name);
    let Some(path) = &options.replay else {
        let demo = options.demo.then(|| start::demo(&game)).transpose()?;
        return play(game, demo, options);
    };
    let (name, options) = (path.display().to_string(), options.clone());
    download(&name.clone(), move |bytes| {
        let unreadable = |error: Error| error.cannot("read the replay", &name);
        let replay = bytes.map_err(unreadable).and_then(|bytes| Replay::from_bytes(&name, &bytes));
        tell_failure(replay.and_then(|replay| play(game, Some(replay), &options)));
    });
    Ok(())
}

fn play(game: Program, replay: Option<Replay>, options: &Options) -> Result<(), Error> {
    let seed = (js_sys::Math::random() * start::FRESH_SEEDS as f64) as u64;
    let (session, ticks) =
        match start::for_player(game, replay, None, seed, LocalStorage::of, options) {
            Err(error) if crash::replay(None).is_some() => {
                fail(&error);
                return Ok(());
            }
            started => started?,
        };
    let (seed, prints_hashes) = (session.world().seed(), options.hash);
    show_in_page(session, ticks, move |session, outcome| {
        session.save();
        let Err(error) = outcome else {
            let hashes = prints_hashes.then(|| Hashes::of(session.stage()).and_then(print_line));
            return hashes.into_iter().for_each(tell_failure);
        };
        fail(&error.within(format_args!("seed {seed}")));
    })
}

fn fail(error: &Error) {
    tell("error", error);
    crash::report(&error.to_string());
}

fn tell_failure(outcome: Result<(), Error>) {
    outcome.unwrap_or_else(|error| tell("error", error));
}
