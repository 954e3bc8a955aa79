//! How to run a game.

use std::path::{Path, PathBuf};

use flipstage_core::replay::Replay;

/// The most frames in a movie: over four hours at 60 a second.
pub(super) const MAX_MOVIE_TICKS: u64 = 1_000_000;

/// How `Game::run_with` runs a game. Each method stands for the flag of its
/// name, and with none the game opens in a window.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::run::Options;
///
/// let code = Game::new("blank", 64, 64).run_with(Options::new().headless().ticks(60).hash());
/// assert_eq!(code, std::process::ExitCode::SUCCESS);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) headless: bool,
    pub(super) fullscreen: bool,
    pub(super) inspect: Option<u64>,
    pub(super) ticks: Option<u64>,
    pub(super) seed: Option<u64>,
    pub(super) replay: Option<PathBuf>,
    pub(super) demo: bool,
    pub(super) record: Option<PathBuf>,
    pub(super) png: Option<PathBuf>,
    pub(super) movie: Option<PathBuf>,
    pub(super) wav: Option<PathBuf>,
    pub(super) hash: bool,
    pub(super) dump: Option<PathBuf>,
    #[cfg(feature = "net")]
    pub(super) connect: Option<flipstage_net::Connect>,
}

impl Options {
    /// The options of a command line without flags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens no window, and runs as fast as it can.
    pub fn headless(self) -> Self {
        Self { headless: true, ..self }
    }

    /// Opens the window in full screen.
    pub fn fullscreen(self) -> Self {
        Self { fullscreen: true, ..self }
    }

    /// Plays the replay up to this tick at once, and opens the inspector there. Only a dev build has that.
    pub fn inspect(self, tick: u64) -> Self {
        Self { inspect: Some(tick), ..self }
    }

    /// Stops after this many ticks.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks: Some(ticks), ..self }
    }

    /// Sets the seed. Otherwise it is the replay's, or 0; only a player in a window gets a new one
    /// each time.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Takes the input from this replay.
    pub fn replay(self, file: impl Into<PathBuf>) -> Self {
        Self { replay: Some(file.into()), ..self }
    }

    /// Takes the input from the game's demo.
    pub fn demo(self) -> Self {
        Self { demo: true, ..self }
    }

    /// Writes the input to this replay as the game runs.
    pub fn record(self, file: impl Into<PathBuf>) -> Self {
        Self { record: Some(file.into()), ..self }
    }

    /// Writes the last frame to this file.
    pub fn png(self, file: impl Into<PathBuf>) -> Self {
        Self { png: Some(file.into()), ..self }
    }

    /// Writes the whole run to this file, as an animated PNG.
    pub fn movie(self, file: impl Into<PathBuf>) -> Self {
        Self { movie: Some(file.into()), ..self }
    }

    /// Writes the sound of the whole run to this file.
    pub fn wav(self, file: impl Into<PathBuf>) -> Self {
        Self { wav: Some(file.into()), ..self }
    }

    /// Prints `state <hex> frame <hex>` as the last line.
    pub fn hash(self) -> Self {
        Self { hash: true, ..self }
    }

    /// Writes the world to this file at the end, as JSON.
    pub fn dump(self, file: impl Into<PathBuf>) -> Self {
        Self { dump: Some(file.into()), ..self }
    }

    /// Goes online at once, as `--host`, `--join` and `--spectate` do. A replay is then this player's input.
    #[cfg(feature = "net")]
    pub fn connect(self, connect: flipstage_net::Connect) -> Self {
        Self { connect: Some(connect), ..self }
    }

    pub(super) fn is_online(&self) -> bool {
        #[cfg(feature = "net")]
        return self.connect.is_some();
        #[cfg(not(feature = "net"))]
        false
    }

    /// The files that are written once the run is over.
    pub(super) fn results(&self) -> impl Iterator<Item = &Path> {
        [&self.png, &self.movie, &self.wav, &self.dump].into_iter().filter_map(Option::as_deref)
    }

    /// Whether the run is asked for a file or for its hashes.
    pub(super) fn has_results(&self) -> bool {
        self.hash || self.results().next().is_some()
    }

    /// Why these options make no sense together, if they do not.
    pub(super) fn contradiction(&self) -> Option<String> {
        let most = if self.movie.is_some() { MAX_MOVIE_TICKS } else { Replay::MAX_TICKS };
        if let Some(ticks) = self.ticks.filter(|ticks| *ticks > most) {
            let what = if self.movie.is_some() { "a movie" } else { "a run" };
            return Some(format!("`--ticks {ticks}` is past the limit of {most} for {what}"));
        }
        if self.inspect.is_some() && !self.headless && !cfg!(tools) {
            return Some("`--inspect` needs a dev build, with a desktop's window".into());
        }
        if self.inspect.is_some() && self.is_online() {
            return Some("a match cannot be inspected: `--record` it, and inspect that".into());
        }
        if self.demo && self.replay.is_some() {
            return Some("`--demo` and `--replay` both give the input: keep one".into());
        }
        self.shared_file()
    }

    fn shared_file(&self) -> Option<String> {
        let Self { replay, record, png, movie, wav, dump, .. } = self;
        let flags = [
            ("replay", replay),
            ("record", record),
            ("png", png),
            ("movie", movie),
            ("wav", wav),
            ("dump", dump),
        ];
        let mut seen: Vec<(&str, PathBuf)> = Vec::new();
        for (flag, path) in flags {
            let Some(path) = path else { continue };
            let place = resolve(path);
            if let Some((earlier, _)) = seen.iter().find(|(_, other)| *other == place) {
                return Some(format!(
                    "`--{earlier}` and `--{flag}` both name `{}`: give each a file of its own",
                    path.display()
                ));
            }
            seen.push((flag, place));
        }
        None
    }
}

/// One spelling for each file, whether or not it exists yet.
fn resolve(path: &Path) -> PathBuf {
    let by_folder = || {
        let absolute = std::path::absolute(path).ok()?;
        Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
    };
    path.canonicalize().ok().or_else(by_folder).unwrap_or_else(|| path.into())
}
