//! What a run leaves behind: a movie, a picture, a dump and a line of hashes.

use std::io::{self, BufWriter};
use std::path::Path;

use flipstage_core::draw::Frame;
use flipstage_core::draw::raster::Movie;
use flipstage_core::files::{Draft, unwritable, write_atomically};
use flipstage_core::host::Hashes;
use flipstage_core::time::Time;
use flipstage_core::{Error, Stage};

use super::Options;
use super::options::MAX_MOVIE_TICKS;
use super::progress::Progress;
use super::tape::Tape;
use crate::console::print_line;
use crate::session::Session;

/// Runs so many ticks without a player, and writes the movie and the sound that are asked for.
pub(super) fn play_out(session: &mut Session, ticks: u64, options: &Options) -> Result<(), Error> {
    let mut tape = Tape::new(options.wav.as_deref(), ticks, session.world())?;
    session.stage().check()?;
    if let Some(path) = &options.movie {
        film(session, ticks, path, &mut tape)?;
    } else {
        let mut progress = Progress::new(ticks);
        for _ in 0..ticks {
            if session.has_quit() {
                break;
            }
            tick(session, &mut tape)?;
            progress.advance();
        }
    }
    session.stage().saves()?;
    tape.write()
}

fn tick(session: &mut Session, tape: &mut Tape<'_>) -> Result<(), Error> {
    session.tick(&[])?;
    tape.listen(session.world());
    session.stage().check()
}

/// Runs so many ticks, and writes the frame after each. A run of none shows the game's start.
fn film(session: &mut Session, ticks: u64, path: &Path, tape: &mut Tape<'_>) -> Result<(), Error> {
    if ticks > MAX_MOVIE_TICKS {
        let cause = format!(
            "the run has {ticks} ticks, and a movie at most {MAX_MOVIE_TICKS}: \
             stop it sooner with `--ticks`"
        );
        return Err(unwritable(path, io::Error::other(cause)));
    }
    let failed = |error| unwritable(path, error);
    let rate = session.world().res::<Time>().rate();
    let draft = Draft::create(path)?;
    let mut sink = BufWriter::new(draft.file());
    let (start, frames) = (session.stage().frame()?, ticks.max(1) as u32);
    let mut movie =
        Movie::new(&mut sink, start.width(), start.height(), frames, rate).map_err(failed)?;
    if ticks == 0 {
        movie.push(start).map_err(failed)?;
    }
    let mut progress = Progress::new(ticks);
    for _ in 0..ticks {
        // The number of frames is written already, so a game that has quit shows its last again.
        if !session.has_quit() {
            tick(session, tape)?;
        }
        movie.push(frame(session.stage())?).map_err(failed)?;
        progress.advance();
    }
    movie.finish().map_err(failed)?;
    sink.into_inner().map_err(|error| failed(error.into_error()))?;
    draft.commit()
}

pub(super) fn write_dump(stage: &Stage, options: &Options) -> Result<(), Error> {
    let Some(path) = &options.dump else { return Ok(()) };
    write_atomically(path, format!("{:#}\n", stage.world().dump()).as_bytes())
}

pub(super) fn write_results(stage: &mut Stage, options: &Options) -> Result<(), Error> {
    write_dump(stage, options)?;
    if let Some(path) = &options.png {
        write_atomically(path, &frame(stage)?.to_png())?;
    }
    if options.hash {
        print_line(Hashes::of(stage)?)?;
    }
    Ok(())
}

fn frame(stage: &mut Stage) -> Result<&Frame, Error> {
    let ticks = stage.ticks();
    stage.frame().map_err(|error| error.within(format_args!("after {ticks} ticks")))
}
