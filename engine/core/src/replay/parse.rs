//! From a replay's text to its value.

use serde::de::IgnoredAny;

use super::checkpoint::Hashes;
use super::text::{lines, plain_name, quoted};
use super::words::{Words, invalid, unexpected};
use super::{Checkpoint, ENGINE_VERSION, FORMAT_VERSION, MAGIC, Need, Replay};
use crate::Error;
use crate::heard::Heard;
use crate::input::{InputEvent, PadEvent};
use crate::math::uvec2;
use crate::save::{self};

/// What may follow a tick's number, each with an example of its arguments.
const VERBS: [(&str, &str); 24] = [
    ("tap", " Space"),
    ("press", " Right"),
    ("release", " Right"),
    ("pointer", " 12.5 -40"),
    ("axis", " LeftStickX -0.5"),
    ("pad", " 0 tap South"),
    ("touch", " 1 12.5 -40"),
    ("lift", " 1"),
    ("point", " 1"),
    ("frametime", " 0.004"),
    ("type", " \"Ann Lee\""),
    ("compose", " \"ni\""),
    ("motion", " 3 -1"),
    ("resize", " 1280 720"),
    ("fullscreen", " on"),
    ("close", ""),
    ("unsaved", " 0"),
    ("inpage", ""),
    ("touchscreen", ""),
    ("absent", ""),
    ("present", ""),
    ("player", " 1"),
    ("check", " state 0123456789abcdef frame 0123456789abcdef"),
    ("end", ""),
];

pub(super) fn parse(name: &str, text: &str) -> Result<Replay, Error> {
    let mut parser = Parser::default();
    for (number, (line, ending)) in (1_u64..).zip(lines(text)) {
        if ending.is_empty() && parser.version.is_some() && may_be_cut(&Words::of(line)) {
            parser.replay.cut_line = Some(number);
            parser.replay.warnings.push(format!(
                "{name}:{number}: the recording was cut off in this line, \
                 and plays up to the line before"
            ));
        } else {
            parser.line(line).map_err(|error| error.within(format_args!("{name}:{number}")))?;
        }
    }
    Ok(parser.finish(name))
}

/// `press F1` may be the start of `press F12`, but no word goes on after `end`, `quit` or the last
/// digit of a checkpoint's hash. A text may hold any of those.
fn may_be_cut(words: &Words<'_>) -> bool {
    if words.0.clone().any(|word| word.starts_with('"')) {
        return true;
    }
    let mut words = words.0.clone().rev().map(str::to_ascii_lowercase);
    match (words.next().as_deref(), words.next().as_deref()) {
        (None | Some("end" | "quit"), _) => false,
        (Some(hash), Some("frame" | "sound")) => hash.len() < 16,
        _ => true,
    }
}

#[derive(Default)]
struct Parser {
    replay: Replay,
    events: Vec<(u64, InputEvent)>,
    /// A recording has one.
    version: Option<u32>,
    end: Option<u64>,
}

impl Parser {
    fn line(&mut self, line: &str) -> Result<(), Error> {
        let (first, rest) = first_word(line);
        if first.eq_ignore_ascii_case("save") {
            return Words::of(self.save(rest)?).finish();
        }
        let mut words = Words::of(line);
        self.words(&mut words).and_then(|()| words.finish())
    }

    fn words(&mut self, words: &mut Words<'_>) -> Result<(), Error> {
        let Some(first) = words.0.next() else { return Ok(()) };
        let header = &mut self.replay.header;
        let is_repeated = match first.to_ascii_lowercase().as_str() {
            MAGIC => self.version.replace(version(words.next("the format's version")?)?).is_some(),
            "engine" => header.engine.replace(words.next("the engine's version")?.into()).is_some(),
            "game" => header.game.replace(plain_name(&words.rest())).is_some(),
            "seed" => header.seed.replace(words.number("a seed of zero or more")?).is_some(),
            "needs" => {
                let what = "`invariant`, `arrangement` or `search`";
                let word = words.next(what)?;
                let need = Need::ALL.into_iter().find(|it| it.word().eq_ignore_ascii_case(word));
                !header.needs.insert(need.ok_or_else(|| unexpected(what, word))?)
            }
            _ => return self.timed_line(tick_number(first)?, words),
        };
        if is_repeated {
            return Err(invalid(format!("there is a {} line already: keep one", quoted(first))));
        }
        Ok(())
    }

    fn timed_line(&mut self, tick: u64, words: &mut Words<'_>) -> Result<(), Error> {
        let (verb, example) = verb(words.next("an event after the tick, as in `10 tap Space`")?)?;
        let read = self.event(tick, verb, words);
        read.map_err(|error| invalid(format!("{error} (for example: `{tick} {verb}{example}`)")))?;
        self.replay.ticks = self.replay.ticks.max(tick + 1);
        match self.end {
            Some(end) if end + 1 < self.replay.ticks => Err(invalid(format!(
                "the replay ends with tick {end}, but goes on to tick {}: \
                 move or delete the `end` line",
                self.replay.ticks - 1
            ))),
            _ => Ok(()),
        }
    }

    fn event(&mut self, tick: u64, verb: &str, words: &mut Words<'_>) -> Result<(), Error> {
        let event = match verb {
            "tap" => {
                let button = words.next("a button")?.parse()?;
                self.events.push((tick, InputEvent::Press(button)));
                InputEvent::Release(button)
            }
            "press" => InputEvent::Press(words.next("a button")?.parse()?),
            "release" => InputEvent::Release(words.next("a button")?.parse()?),
            "pointer" => InputEvent::Pointer(words.position()?),
            "axis" => InputEvent::Pad(0, words.axis()?),
            "pad" => self.pad_event(tick, words)?,
            "touch" => InputEvent::Touch(words.number("a finger's number")?, words.position()?),
            "lift" => InputEvent::Lift(words.number("a finger's number")?),
            "point" => InputEvent::PointingFinger(words.number("a finger's number")?),
            "frametime" => InputEvent::FrameTime(words.number("a number of seconds")?),
            "type" => return self.add(tick, &mut words.text()?.chars().map(InputEvent::Type)),
            "compose" => {
                let goes_on = words.is_next("more") && words.0.next().is_some();
                let text = words.text()?;
                return self.add(tick, &mut InputEvent::composition(&text).skip(goes_on.into()));
            }
            "motion" => InputEvent::Motion(words.position()?),
            "resize" => {
                InputEvent::Resize(uvec2(words.number("a width")?, words.number("a height")?))
            }
            "fullscreen" => InputEvent::Fullscreen(words.switch()?),
            "close" => InputEvent::Close,
            "unsaved" => InputEvent::Unsaved(words.number("a slot's index")?),
            "inpage" => InputEvent::InPage,
            "touchscreen" => InputEvent::Touchscreen,
            "absent" => InputEvent::Absent,
            "present" => InputEvent::Present,
            "player" => InputEvent::Player(words.number("a player's number")?),
            "check" => {
                let (state, frame) = (words.hash("state")?, words.hash("frame")?);
                let sound = words.is_next("sound").then(|| words.hash("sound")).transpose()?;
                let has_quit = words.is_next("quit") && words.0.next().is_some();
                let is_told = sound.is_some() || has_quit || self.version > Some(1);
                let rest = is_told.then_some((Heard(sound.unwrap_or(0)), has_quit));
                let hashes = Hashes { state, frame };
                self.replay.checkpoints.push(Checkpoint { tick, hashes, rest });
                return Ok(());
            }
            _ => {
                self.end = Some(self.end.map_or(tick, |earlier| earlier.min(tick)));
                return Ok(());
            }
        };
        self.add(tick, &mut std::iter::once(event))
    }

    fn add(
        &mut self,
        tick: u64,
        events: &mut dyn Iterator<Item = InputEvent>,
    ) -> Result<(), Error> {
        for event in events {
            event.check()?;
            self.events.push((tick, event));
        }
        Ok(())
    }

    fn pad_event(&mut self, tick: u64, words: &mut Words<'_>) -> Result<InputEvent, Error> {
        let number = words.number("a pad's number from 0 to 255")?;
        let what = "one of tap, press, release, axis, connect, disconnect";
        let verb = words.next(what)?;
        let event = match verb.to_ascii_lowercase().as_str() {
            "tap" => {
                let button = words.next("a button")?.parse()?;
                self.events.push((tick, InputEvent::Pad(number, PadEvent::Press(button))));
                PadEvent::Release(button)
            }
            "press" => PadEvent::Press(words.next("a button")?.parse()?),
            "release" => PadEvent::Release(words.next("a button")?.parse()?),
            "axis" => words.axis()?,
            "connect" => PadEvent::Connect,
            "disconnect" => PadEvent::Disconnect,
            _ => return Err(unexpected(what, verb)),
        };
        Ok(InputEvent::Pad(number, event))
    }

    /// Reads `NAME JSON`, and gives what follows. JSON may hold a `#`, and its spaces matter.
    fn save<'a>(&mut self, text: &'a str) -> Result<&'a str, Error> {
        let (name, rest) = first_word(text);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        if !(save::is_name(name) && matches!(values.next(), Some(Ok(_)))) {
            let what = "a save's name and then the JSON of its file, on one line";
            return Err(unexpected(what, text));
        }
        let (json, rest) = rest.split_at(values.byte_offset());
        let saves = &mut self.replay.header.saves;
        if saves.file(name).is_some() {
            return Err(invalid(format!("there is a save {} already: keep one", quoted(name))));
        }
        *saves = std::mem::take(saves).with_file(name, json);
        Ok(rest)
    }

    /// The sorts are stable, so the events of one tick stay as they were written.
    fn finish(mut self, name: &str) -> Replay {
        self.events.sort_by_key(|(tick, _)| *tick);
        let (event_ticks, events) = self.events.into_iter().unzip();
        let mut replay = Replay { name: name.into(), events, event_ticks, ..self.replay };
        replay.checkpoints.sort_by_key(|point| point.tick);
        if replay.ticks == 0 && replay.header.seed.is_none() {
            replay.warnings.push(format!("{name}: the replay is empty, and gives no input"));
        }
        if replay.needs(Need::Arrangement) {
            replay.warnings.push(format!(
                "{name}: it has the input of a test, and not what that changed with `world_mut`"
            ));
        }
        if !replay.is_of_this_engine() {
            replay.warnings.push(format!(
                "{name}: it was recorded by engine version {}, and this is {ENGINE_VERSION}: \
                 a correction in the engine may change how it plays",
                quoted(replay.header.engine.as_deref().unwrap_or_default())
            ));
        }
        replay
    }
}

/// The first word, and what follows the space after it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn version(word: &str) -> Result<u32, Error> {
    if let Ok(version @ 1..=FORMAT_VERSION) = word.parse() {
        return Ok(version);
    }
    Err(invalid(format!(
        "the replay has format version {}, but this engine reads up to version {FORMAT_VERSION}: \
         use the engine that recorded it, or record it again",
        quoted(word)
    )))
}

fn tick_number(word: &str) -> Result<u64, Error> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(unexpected("a tick's number, counted from 0, as in `10 tap Space`", word));
    }
    word.parse().ok().filter(|tick| *tick < Replay::MAX_TICKS).ok_or_else(|| {
        let (tick, most) = (quoted(word), Replay::MAX_TICKS);
        invalid(format!("tick {tick} is past the limit: a replay lasts at most {most} ticks"))
    })
}

fn verb(word: &str) -> Result<(&'static str, &'static str), Error> {
    VERBS.into_iter().find(|(verb, _)| verb.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let known = VERBS.map(|(verb, _)| verb).join(", ");
        invalid(format!("there is no event {}: use one of {known}", quoted(word)))
    })
}
