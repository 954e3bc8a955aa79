//! From a replay's text to its value.

use std::str::{FromStr, SplitWhitespace};

use super::text::{lines, plain_name, quoted};
use super::{Checkpoint, ENGINE_VERSION, FORMAT_VERSION, MAGIC, Replay};
use crate::input::InputEvent;
use crate::math::{Vec2, vec2};
use crate::{Error, ErrorKind};

/// What may follow a tick's number, each with an example of its arguments.
const VERBS: [(&str, &str); 10] = [
    ("tap", " Space"),
    ("press", " Right"),
    ("release", " Right"),
    ("pointer", " 12.5 -40"),
    ("axis", " LeftStickX -0.5"),
    ("touch", " 1 12.5 -40"),
    ("lift", " 1"),
    ("frametime", " 0.004"),
    ("check", " state 0123456789abcdef frame 0123456789abcdef"),
    ("end", ""),
];

pub(super) fn parse(name: &str, text: &str) -> Result<Replay, Error> {
    let mut parser = Parser::default();
    for (number, (line, is_finished)) in (1_u64..).zip(lines(text)) {
        let content = line.split('#').next().unwrap_or_default();
        let mut words = Words(content.split_whitespace());
        if !is_finished && parser.is_recording && may_be_cut(&words) {
            parser.replay.warnings.push(format!(
                "{name}:{number}: the recording was cut off in this line, \
                 and plays up to the line before"
            ));
        } else {
            let read = parser.line(&mut words).and_then(|()| words.finish());
            read.map_err(|error| error.within(format_args!("{name}:{number}")))?;
        }
    }
    Ok(parser.finish(name))
}

/// `press F1` may be the start of `press F12`, but no line goes on after `end`.
fn may_be_cut(words: &Words<'_>) -> bool {
    words.0.clone().next_back().is_some_and(|last| !last.eq_ignore_ascii_case("end"))
}

#[derive(Default)]
struct Parser {
    replay: Replay,
    events: Vec<(u64, InputEvent)>,
    is_recording: bool,
    end: Option<u64>,
}

impl Parser {
    fn line(&mut self, words: &mut Words<'_>) -> Result<(), Error> {
        let Some(first) = words.0.next() else { return Ok(()) };
        let header = &mut self.replay.header;
        let is_repeated = match first.to_ascii_lowercase().as_str() {
            MAGIC => {
                check_version(words.next("the format's version")?)?;
                std::mem::replace(&mut self.is_recording, true)
            }
            "engine" => header.engine.replace(words.next("the engine's version")?.into()).is_some(),
            "game" => header.game.replace(plain_name(&words.rest())).is_some(),
            "seed" => header.seed.replace(words.number("a seed of zero or more")?).is_some(),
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
            "axis" => InputEvent::Axis(words.next("an axis")?.parse()?, words.number("a value")?),
            "touch" => InputEvent::Touch(words.number("a finger's number")?, words.position()?),
            "lift" => InputEvent::Lift(words.number("a finger's number")?),
            "frametime" => InputEvent::FrameTime(words.number("a number of seconds")?),
            "check" => {
                let (state, frame) = (words.hash("state")?, words.hash("frame")?);
                self.replay.checkpoints.push(Checkpoint { tick, state, frame });
                return Ok(());
            }
            _ => {
                self.end = Some(self.end.map_or(tick, |earlier| earlier.min(tick)));
                return Ok(());
            }
        };
        event.check()?;
        self.events.push((tick, event));
        Ok(())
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
        if !replay.is_of_this_engine() {
            replay.warnings.push(format!(
                "{name}: it was recorded by engine version {}, and this is {ENGINE_VERSION}: \
                 its checkpoints are compared by frame only",
                quoted(replay.header.engine.as_deref().unwrap_or_default())
            ));
        }
        replay
    }
}

/// What is left of a line.
struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn next(&mut self, what: &str) -> Result<&'a str, Error> {
        self.0.next().ok_or_else(|| invalid(format!("expected {what}, but the line ends")))
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T, Error> {
        let word = self.next(what)?;
        word.parse().map_err(|_| unexpected(what, word))
    }

    fn position(&mut self) -> Result<Vec2, Error> {
        Ok(vec2(self.number("a number for x")?, self.number("a number for y")?))
    }

    fn hash(&mut self, label: &str) -> Result<u64, Error> {
        let (what, digits) = (format!("`{label}`"), "a hash in hexadecimal");
        match self.next(&what)? {
            word if word.eq_ignore_ascii_case(label) => {
                let word = self.next(digits)?;
                u64::from_str_radix(word, 16).map_err(|_| unexpected(digits, word))
            }
            word => Err(unexpected(&what, word)),
        }
    }

    fn rest(&mut self) -> String {
        self.0.by_ref().collect::<Vec<_>>().join(" ")
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.0.next().map_or(Ok(()), |word| {
            Err(invalid(format!(
                "{} is one word too many: give each event a line, and start a comment with `#`",
                quoted(word)
            )))
        })
    }
}

fn check_version(word: &str) -> Result<(), Error> {
    if word.parse() == Ok(FORMAT_VERSION) {
        return Ok(());
    }
    Err(invalid(format!(
        "the replay has format version {}, but this engine reads version {FORMAT_VERSION}: \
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

fn unexpected(what: &str, word: &str) -> Error {
    invalid(format!("expected {what}, but found {}", quoted(word)))
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}
