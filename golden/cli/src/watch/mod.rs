//! `watch`: a window of this process, which shows one build of the game after another. `docs/watching.md`
//! is the manual.

mod banner;
mod edits;
mod game;

use std::ffi::OsString;
use std::time::Duration;
use std::{fs, thread};

use banner::Banner;
use edits::Edits;
use flipstage::Error;
use flipstage::draw::{Frame, ScaleMode};
use flipstage::input::Button;
use flipstage::math::UVec2;
use flipstage_player::remote::{Desktop, Occupant, Picture, Report, Signal, Wishes, store_goldens};
use game::{Door, Game, News};

use crate::Result;
use crate::terminal::tell;
use crate::workspace::{Workspace, cargo};

/// How often the files and the process are looked at.
const INTERVAL: Duration = Duration::from_millis(15);
const RESTARTING: &str = "Ctrl+R starts again from the last save.";

struct Watcher {
    /// For `cargo run`.
    arguments: Vec<OsString>,
    door: Door,
    edits: Edits,
    /// `None` after it has failed, until the next edit.
    game: Option<Game>,
    /// What a new build must be told, since it missed it.
    known: Vec<Signal>,
    size: UVec2,
    wishes: Wishes,
    /// The last picture's frames, and its fit.
    picture: Option<(Vec<Frame>, (UVec2, ScaleMode))>,
    banner: Banner,
    /// Once it is over, whether it ended well.
    verdict: Option<bool>,
}

pub fn watch(workspace: Workspace, arguments: Vec<OsString>) -> Result<bool> {
    let mut for_cargo = arguments.iter().take_while(|it| *it != "--");
    if for_cargo.any(|it| it == "--release" || it == "-r" || it == "--profile=release") {
        return Err(Error::invalid(
            "a release build has no tools: for a faster dev build, raise `opt-level` in `[profile.dev]`",
        ));
    }
    let mut desktop = Desktop::connect()?;
    let mut watcher = Watcher {
        arguments,
        door: Door::new(&workspace, desktop.waker())?,
        edits: Edits::of(workspace),
        game: None,
        known: Vec::new(),
        size: UVec2::ZERO,
        wishes: Wishes::default(),
        picture: None,
        banner: Banner::default(),
        verdict: None,
    };
    watcher.rebuild()?;
    // Only the game knows its window's title and size.
    while watcher.wishes.units == UVec2::ZERO && watcher.verdict.is_none() {
        thread::sleep(INTERVAL);
        watcher.advance()?;
    }
    if watcher.verdict.is_none() {
        desktop.host(&mut watcher)?;
    }
    watcher.leave();
    Ok(watcher.verdict.unwrap_or(true))
}

impl Watcher {
    fn rebuild(&mut self) -> Result<()> {
        // Writing a test is an edit too, and may be seen before it is told of.
        let mut last_words = self.game.take().into_iter().flat_map(Game::end);
        if let Some(test) = last_words.find(|it| matches!(it, News::Report(Report::Test(..), _))) {
            return self.take(test).map(drop);
        }
        self.game = Some(self.door.admit(cargo().arg("run").args(&self.arguments))?);
        self.edits.note();
        self.banner.say("Building...", false);
        (self.wishes.captures_pointer, self.wishes.cursor) = (false, "default".into());
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.game = None;
        fs::remove_dir_all(self.door.folder()).and_then(|()| fs::create_dir(self.door.folder()))?;
        self.rebuild()
    }

    /// Says whether there is a new picture.
    fn take(&mut self, news: News) -> Result<bool> {
        match news {
            News::Report(Report::Hello(program), _) => {
                self.edits.follow(&program);
                self.game
                    .iter_mut()
                    .for_each(|game| self.known.iter().for_each(|it| game.tell(it)));
            }
            News::Report(Report::Picture(_, fit), frames) => {
                self.banner.clear_unless_noticed();
                self.picture = Some((frames, fit));
                return Ok(true);
            }
            News::Report(Report::Wishes(wishes), _) => {
                self.wishes =
                    Wishes { copied: wishes.copied.or(self.wishes.copied.take()), ..wishes };
            }
            News::Report(Report::Notice(text, is_failure), _) => {
                self.banner.notice(&text, is_failure)
            }
            News::Report(Report::Restart, _) => self.restart()?,
            News::Report(Report::Test(name, package), _) => {
                self.game = None;
                self.game = Some(self.door.errand(&mut store_goldens(&name, &package))?);
                self.edits.note();
                self.banner.say(&format!("Running `{name}`, to store its goldens..."), false);
            }
            News::Report(Report::Over, _) => self.verdict = Some(true),
            News::ErrandDone => self.rebuild()?,
            // It has ended by itself, as after `--help`, or cargo has refused its flags.
            News::Ended { is_success, output }
                if is_success || (self.picture.is_none() && !is_of_the_code(&output)) =>
            {
                self.verdict = Some(is_success);
            }
            News::Ended { output, .. } => {
                self.game = None;
                self.banner.notice(&output, true);
                tell("note", "waiting for the next edit");
            }
        }
        Ok(false)
    }

    /// Keeps the latest signal of each kind that tells how things are.
    fn remember(&mut self, signal: &Signal) {
        let kind = |signal: &Signal| match *signal {
            Signal::Open(_) | Signal::Resize(..) => Some((0, None)),
            Signal::Focus(_) => Some((1, None)),
            Signal::Point(_) => Some((2, None)),
            Signal::Key { key: Some(button), .. } | Signal::Button(button, _) => {
                Some((3, Some(button)))
            }
            _ => None,
        };
        let is_unfocused = matches!(signal, Signal::Focus(false));
        self.known.retain(|it| {
            kind(it) != kind(signal) && !(is_unfocused && matches!(it, Signal::Button(..)))
        });
        self.known.extend(match *signal {
            Signal::Open(size) | Signal::Resize(size, _) => {
                Some(Signal::Resize(size, Some(self.wishes.is_fullscreen)))
            }
            Signal::Key { key, is_down, .. } => {
                key.filter(|_| is_down).map(|it| Signal::Button(it, true))
            }
            Signal::Focus(_) | Signal::Point(_) | Signal::Button(_, true) => Some(signal.clone()),
            _ => None,
        });
    }
}

/// Whether an edit may mend what this tells of.
fn is_of_the_code(output: &str) -> bool {
    ["could not compile", "Running `", "panicked", "Cargo.toml"]
        .iter()
        .any(|it| output.contains(it))
        && !output.contains("For more information, try '--help'")
}

impl Occupant for Watcher {
    fn hear(&mut self, signal: Signal) -> Result<()> {
        if let Signal::Open(size) | Signal::Resize(size, _) = signal {
            self.size = size;
        }
        if let Signal::Resize(_, Some(is_fullscreen)) = signal {
            self.wishes.is_fullscreen = is_fullscreen;
        }
        self.remember(&signal);
        let is_control = |it: &Signal| {
            matches!(it, Signal::Button(Button::ControlLeft | Button::ControlRight, _))
        };
        let has_control = self.known.iter().any(is_control);
        match (&signal, &mut self.game) {
            (Signal::Key { key: Some(Button::R), is_down: true, is_repeat: false, .. }, _)
                if self.banner.is_notice() && has_control =>
            {
                self.restart()?;
            }
            // A game that is stuck cannot answer.
            (Signal::Close, _) => self.verdict = Some(true),
            (_, Some(game)) => game.tell(&signal),
            (_, None) => {}
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<bool> {
        let mut is_new = false;
        while let Some(news) = self.game.as_mut().and_then(|game| game.news(&self.door)) {
            is_new |= self.take(news)?;
        }
        let is_building = self.game.as_ref().is_some_and(|game| !game.is_playing());
        if !is_building && self.verdict.is_none() && self.edits.has_any(self.game.is_none()) {
            self.rebuild()?;
        }
        Ok(is_new | self.banner.take_change())
    }

    fn draw(&mut self, show: &mut dyn FnMut(Picture<'_>) -> Result<()>) -> Result<()> {
        let blank = (
            vec![Frame::from_pixels(1, 1, vec![0xff00_0000])?],
            (UVec2::ONE, ScaleMode::default()),
        );
        let (frames, fit) = self.picture.as_ref().unwrap_or(&blank);
        show(Picture {
            frame: &frames[0],
            fit: *fit,
            times: frames.get(1),
            banner: self.banner.draw(self.size),
        })
    }

    fn wishes(&mut self) -> Wishes {
        Wishes { copied: self.wishes.copied.take(), ..self.wishes.clone() }
    }

    fn rest(&self) -> Option<Duration> {
        Some(INTERVAL)
    }

    fn is_over(&self) -> bool {
        self.verdict.is_some()
    }

    fn leave(&mut self) {
        self.door.close();
        self.game = None;
    }
}
