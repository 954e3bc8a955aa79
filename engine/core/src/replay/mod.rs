//! Replays: a game's input as text that a person can type and diff. `docs/formats.md` defines it.

pub(crate) mod checkpoint;
pub(crate) mod header;
mod parse;
pub(crate) mod playback;
pub(crate) mod recorder;
mod text;
mod words;
mod write;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::files::decode_text;
use crate::input::InputEvent;
use crate::save::{self, Saves};
use crate::{Error, ErrorKind, Stage};
use checkpoint::Checkpoint;
use header::{Header, Need};
use playback::Referee;

/// The first word of a recording.
const MAGIC: &str = "flipstage-replay";
const FORMAT_VERSION: u32 = 2;
const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The input of a run, tick by tick. One that was recorded also knows its game and seed, and holds
/// checkpoints of the frame, the sound and the state. It prints as the text that it is parsed from.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::replay::Replay;
///
/// let replay = Replay::parse("walk.replay", "2 press Right\n5 tap Space")?;
/// assert_eq!(replay.input(2), [InputEvent::Press(Button::Right)]);
///
/// let mut stage = Game::new("walk", 8, 8).start(0)?;
/// for tick in 0..replay.ticks() {
///     stage.tick(replay.input(tick))?;
/// }
/// assert!(stage.world().res::<Input>().just_pressed(Button::Space));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// What errors call it.
    name: String,
    header: Header,
    events: Vec<InputEvent>,
    /// The tick of each event, ascending.
    event_ticks: Vec<u64>,
    /// In order of tick.
    checkpoints: Vec<Checkpoint>,
    ticks: u64,
    /// The number of a last line that was dropped, as it may not be whole.
    cut_line: Option<u64>,
    warnings: Vec<String>,
}

impl Replay {
    /// The most ticks in a replay: 19 days at 60 a second.
    #[doc(hidden)]
    pub const MAX_TICKS: u64 = 100_000_000;

    /// The most bytes in a replay's text.
    const MAX_BYTES: usize = 256 << 20;

    /// Reads a replay from its text. The name serves only in messages.
    ///
    /// # Errors
    /// At the first line that makes no sense, with its number, and beyond the limits.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        check_length(name, text.len() as u64)?;
        parse::parse(name, text)
    }

    /// Reads a replay from a file in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`parse`](Self::parse).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let unreadable = |error| Error::from(error).cannot("read the replay", &name);
        let file = File::open(path).map_err(unreadable)?;
        check_length(&name, file.metadata().map_err(unreadable)?.len())?;
        // A pipe or a device has no length to ask for.
        let mut bytes = Vec::new();
        file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        Self::from_bytes(&name, &bytes)
    }

    /// Reads a replay from the content of a file in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        check_length(name, bytes.len() as u64)?;
        parse::parse(name, &decode_text(bytes).0)
    }

    /// A replay of no ticks yet, for the game, the seed and the first saves of `stage`.
    pub fn of(stage: &Stage) -> Self {
        Self::starting(stage.name(), stage.world().seed(), stage.world())
    }

    pub(crate) fn starting(game: &str, seed: u64, world: &crate::ecs::World) -> Self {
        let header = Header {
            engine: Some(ENGINE_VERSION.into()),
            game: Some(text::plain_name(game)),
            seed: Some(seed),
            saves: save::given(world),
            needs: BTreeSet::new(),
        };
        Self { name: "the recording".into(), header, ..Self::default() }
    }

    /// Adds a tick with this input to the end.
    pub fn push(&mut self, input: &[InputEvent]) {
        self.events.extend_from_slice(input);
        self.event_ticks.resize(self.events.len(), self.ticks);
        self.ticks += 1;
    }

    /// Forgets the input of all but the first `ticks`.
    #[doc(hidden)]
    pub fn forget_after(&mut self, ticks: u64) {
        let kept = self.event_ticks.partition_point(|tick| *tick < ticks);
        self.events.truncate(kept);
        self.event_ticks.truncate(kept);
        self.ticks = ticks;
    }

    /// How many ticks it lasts: up to and including the last that it mentions.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The input of a tick, counted from 0. There is none past the end.
    pub fn input(&self, tick: u64) -> &[InputEvent] {
        let start = self.event_ticks.partition_point(|other| *other < tick);
        let end = self.event_ticks.partition_point(|other| *other <= tick);
        &self.events[start..end]
    }

    /// The seed that it was made for, if it says.
    pub fn seed(&self) -> Option<u64> {
        self.header.seed
    }

    /// The saved data that its run began with. Give it to `Game::with_saves`.
    pub fn saves(&self) -> &Saves {
        &self.header.saves
    }

    /// What its user should be told, though it plays: that it is empty or cut off, or that another version
    /// of the engine recorded it.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Checks that the replay is meant for the game and seed of `stage`.
    ///
    /// # Errors
    /// If it names another game or another seed, or a save that the game did not start with.
    pub fn check_game(&self, stage: &Stage) -> Result<(), Error> {
        let (game, seed) = (text::plain_name(stage.name()), stage.world().seed());
        let message = match &self.header {
            Header { game: Some(other), .. } if other.to_lowercase() != game.to_lowercase() => {
                format!(
                    "it is a replay of the game {}, but this is {game:?}: \
                     run that game, or delete the `game` line",
                    text::quoted(other)
                )
            }
            Header { seed: Some(other), .. } if *other != seed => format!(
                "it was made with the seed {other}, but the game has the seed {seed}: \
                 use that seed, or delete the `seed` line"
            ),
            Header { saves, .. } if !save::given(stage.world()).includes(saves) => {
                "it begins with saved data that the game was not started with: \
                 give its `saves()` to `Game::with_saves`, or delete the `save` lines"
                    .into()
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Invalid, message).within(&self.name))
    }

    /// Compares `stage` with the checkpoint of the tick that it has just run, if there is one.
    ///
    /// # Errors
    /// If the frame or the sound differs, or the game has quit before a later checkpoint.
    pub fn check_tick(&self, stage: &mut Stage) -> Result<(), Error> {
        Referee::default().compare(self, stage)?.map_or(Ok(()), Err)
    }

    /// Checks that a run of it can show something: that it is neither empty nor cut off.
    #[doc(hidden)]
    pub fn check_whole(&self) -> Result<(), Error> {
        let Some(line) = self.cut_line else { return self.check_not_empty() };
        let message = "the recording may be cut off in this line: end the line if it is whole, \
                       or else delete it";
        Err(Error::new(ErrorKind::Invalid, message).within(format_args!("{}:{line}", self.name)))
    }

    #[doc(hidden)]
    pub fn needs(&self, need: Need) -> bool {
        self.header.needs.contains(&need)
    }

    #[doc(hidden)]
    pub fn add_need(&mut self, need: Need) {
        self.header.needs.insert(need);
    }

    #[doc(hidden)]
    pub fn check_not_empty(&self) -> Result<(), Error> {
        let message = "the replay is empty: it has no tick to play";
        let empty = || Error::new(ErrorKind::Invalid, message).within(&self.name);
        (self.ticks > 0).then_some(()).ok_or_else(empty)
    }

    /// Fails if there is a checkpoint after so many ticks.
    #[doc(hidden)]
    pub fn check_reached(&self, ticks: u64, reason: &str) -> Result<(), Error> {
        let next = self.checkpoints.get(self.checkpoints.partition_point(|it| it.tick < ticks));
        next.map_or(Ok(()), |Checkpoint { tick, .. }| {
            let message = format!(
                "the checkpoint of tick {tick} is not reached: {reason} after {ticks} ticks"
            );
            Err(Error::new(ErrorKind::Invalid, message).within(&self.name))
        })
    }

    fn is_of_this_engine(&self) -> bool {
        self.header.engine.as_deref().is_none_or(|version| version == ENGINE_VERSION)
    }
}

fn check_length(name: &str, bytes: u64) -> Result<(), Error> {
    if bytes <= Replay::MAX_BYTES as u64 {
        return Ok(());
    }
    let message = format!(
        "it is larger than the {} MiB that a replay may have: check that it is the right file",
        Replay::MAX_BYTES >> 20
    );
    Err(Error::new(ErrorKind::Invalid, message).within(name))
}
