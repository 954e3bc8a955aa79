//! Running a game as a program.

use std::process::ExitCode;

use flipstage_player::{CommandLine, Options, Program};

use super::Game;
use crate::Error;
use crate::replay::Replay;

impl Game {
    /// Gives the game a [replay](crate::replay) that shows it off. `--demo` plays it, and so does a
    /// run without flags on a machine without a display, which writes a movie of it.
    pub fn demo(mut self, replay: impl Into<String>) -> Self {
        self.demo = Some(replay.into());
        self
    }

    /// Runs the game as its command line says: in a window, unless flags ask for something else.
    /// `--help` lists them. The exit code is 2 for bad usage and 1 for a failure.
    ///
    /// In a web page the query string stands for the flags, and this returns at once while the game
    /// plays on. `docs/web.md` is the manual.
    ///
    /// ```no_run
    /// use flipstage::prelude::*;
    ///
    /// fn main() -> std::process::ExitCode {
    ///     Game::new("dot", 160, 120).spawn(Shape::circle(8.0)).run()
    /// }
    /// ```
    pub fn run(self) -> ExitCode {
        CommandLine::from_env().run(self)
    }

    /// Like [`run`](Self::run), but by these options, and without a look at the command line.
    pub fn run_with(self, options: Options) -> ExitCode {
        Program::from(self).run(&options)
    }
}

/// The game's demo, for this repository's checks.
pub fn demo(game: &Game) -> Result<Replay, Error> {
    Replay::parse("the demo", game.demo.as_deref().ok_or_else(|| Error::invalid("it has no demo"))?)
}

impl From<Game> for Program {
    fn from(mut game: Game) -> Self {
        Self {
            name: game.name.clone(),
            demo: game.demo.take(),
            frame_time_overlay: game.frame_time_overlay,
            place: game.place,
            declare: Box::new(|seed| super::declare(game, seed)),
        }
    }
}
