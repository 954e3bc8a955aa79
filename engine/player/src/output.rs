//! What a run leaves behind: a movie, a picture, a dump and a line of hashes.

use std::borrow::Cow;
use std::io::{self, BufWriter};
use std::path::Path;

use flipstage_core::draw::Frame;
use flipstage_core::draw::raster::Movie;
use flipstage_core::files::{Draft, unwritable, write_atomically};
use flipstage_core::host::Hashes;
use flipstage_core::math::{UVec2, uvec2};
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
    session.stage().checked_saves()?;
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
    let mut progress = Progress::new(ticks);
    // The first tick brings the window's size, so its frame sets the movie's.
    if ticks > 0 {
        tick(session, tape)?;
        progress.advance();
    }
    let (first, frames) = (frame(session.stage())?, ticks.max(1) as u32);
    let size = uvec2(first.width(), first.height());
    let mut movie = Movie::new(&mut sink, size.x, size.y, frames, rate).map_err(failed)?;
    movie.push(first).map_err(failed)?;
    for _ in 1..ticks {
        // The number of frames is written already, so a game that has quit shows its last again.
        if !session.has_quit() {
            tick(session, tape)?;
        }
        movie.push(&*fitted(frame(session.stage())?, size)?).map_err(failed)?;
        progress.advance();
    }
    movie.finish().map_err(failed)?;
    sink.into_inner().map_err(|error| failed(error.into_error()))?;
    draft.commit()
}

/// The frame as large as fits in this size, with black around it.
fn fitted(frame: &Frame, size: UVec2) -> Result<Cow<'_, Frame>, Error> {
    let own = uvec2(frame.width(), frame.height());
    if own == size {
        return Ok(Cow::Borrowed(frame));
    }
    let step = (own.as_dvec2() / size.as_dvec2()).max_element();
    let pixel = |index: u32| {
        let offset = uvec2(index % size.x, index / size.x).as_dvec2() + 0.5 - size.as_dvec2() / 2.0;
        let source = offset * step + own.as_dvec2() / 2.0;
        let (is_inside, at) = (source.min_element() >= 0.0, source.as_uvec2());
        let index = (is_inside && at.cmplt(own).all()).then(|| at.y * own.x + at.x);
        index.map_or(0xff00_0000, |index| frame.pixels()[index as usize])
    };
    Frame::from_pixels(size.x, size.y, (0..size.x * size.y).map(pixel).collect()).map(Cow::Owned)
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

#[test]
fn a_frame_of_another_size_is_fitted_into_the_movie() {
    let [black, red, blue] = [0xff00_0000, 0xffff_0000, 0xff00_00ff];
    let frame = Frame::from_pixels(2, 1, vec![red, blue]).unwrap();
    let (bar, row) = ([black; 4], [red, red, blue, blue]);
    assert_eq!(fitted(&frame, uvec2(4, 4)).unwrap().pixels(), [bar, row, row, bar].concat());
    assert_eq!(fitted(&frame, uvec2(4, 1)).unwrap().pixels(), [black, red, blue, black]);
}
