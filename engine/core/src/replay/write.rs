//! From a replay's value to its text. Every number prints so that it parses to the same bits.

use std::fmt::{self, Display, Formatter};
use std::iter::Peekable;

use serde_json::Value;

use super::{FORMAT_VERSION, Header, MAGIC, Replay};
use crate::input::{InputEvent, PadEvent};

impl Display for Replay {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        // What the first version of the format can hold is written in that.
        let is_first =
            self.header.needs.is_empty() && self.checkpoints.iter().all(|it| it.rest.is_none());
        write!(out, "{MAGIC} {}\n{}", if is_first { 1 } else { FORMAT_VERSION }, self.header)?;
        let mut checkpoints = self.checkpoints.iter().peekable();
        for &tick in self.event_ticks.chunk_by(|a, b| a == b).map(|same| &same[0]) {
            while let Some(checkpoint) = checkpoints.next_if(|point| point.tick < tick) {
                writeln!(out, "{checkpoint}")?;
            }
            InputLines { tick, input: self.input(tick) }.fmt(out)?;
        }
        checkpoints.try_for_each(|checkpoint| writeln!(out, "{checkpoint}"))?;
        EndLine { ticks: self.ticks }.fmt(out)
    }
}

/// The lines after that of the version.
impl Display for Header {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.engine.iter().try_for_each(|version| writeln!(out, "engine {version}"))?;
        self.game.iter().try_for_each(|name| writeln!(out, "game {name}"))?;
        self.seed.iter().try_for_each(|seed| writeln!(out, "seed {seed}"))?;
        self.needs.iter().try_for_each(|need| writeln!(out, "needs {}", need.word()))?;
        self.saves.files().try_for_each(|(name, file)| {
            // JSON breaks its lines only between its parts.
            let line: String = file.split(['\n', '\r']).map(str::trim).collect();
            writeln!(out, "save {name} {}", line.trim_start_matches('\u{feff}'))
        })
    }
}

/// The lines of one tick's input.
pub(super) struct InputLines<'a> {
    pub tick: u64,
    pub input: &'a [InputEvent],
}

impl Display for InputLines<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut events = self.input.iter().copied().peekable();
        while let Some(event) = events.next() {
            write!(out, "{} ", self.tick)?;
            match event {
                InputEvent::Press(button) => {
                    let is_tap = events.next_if_eq(&InputEvent::Release(button)).is_some();
                    writeln!(out, "{} {button}", if is_tap { "tap" } else { "press" })
                }
                InputEvent::Release(button) => writeln!(out, "release {button}"),
                InputEvent::Pointer(at) => writeln!(out, "pointer {} {}", at.x, at.y),
                InputEvent::Pad(0, PadEvent::Axis(axis, value)) => {
                    writeln!(out, "axis {axis} {value}")
                }
                InputEvent::Pad(number, event) => {
                    write!(out, "pad {number} ")?;
                    match event {
                        PadEvent::Press(button) => {
                            let release = InputEvent::Pad(number, PadEvent::Release(button));
                            let is_tap = events.next_if_eq(&release).is_some();
                            writeln!(out, "{} {button}", if is_tap { "tap" } else { "press" })
                        }
                        PadEvent::Release(button) => writeln!(out, "release {button}"),
                        PadEvent::Axis(axis, value) => writeln!(out, "axis {axis} {value}"),
                        PadEvent::Connect => writeln!(out, "connect"),
                        PadEvent::Disconnect => writeln!(out, "disconnect"),
                    }
                }
                InputEvent::Touch(finger, at) => writeln!(out, "touch {finger} {} {}", at.x, at.y),
                InputEvent::Lift(finger) => writeln!(out, "lift {finger}"),
                InputEvent::PointingFinger(finger) => writeln!(out, "point {finger}"),
                InputEvent::FrameTime(seconds) => writeln!(out, "frametime {seconds}"),
                InputEvent::Type(_) => writeln!(out, "type {}", text(event, &mut events)),
                InputEvent::ClearComposition => {
                    writeln!(out, "compose {}", text(event, &mut events))
                }
                InputEvent::Compose(_) => {
                    writeln!(out, "compose more {}", text(event, &mut events))
                }
                InputEvent::Motion(by) => writeln!(out, "motion {} {}", by.x, by.y),
                InputEvent::Resize(size) => writeln!(out, "resize {} {}", size.x, size.y),
                InputEvent::Fullscreen(true) => writeln!(out, "fullscreen on"),
                InputEvent::Fullscreen(false) => writeln!(out, "fullscreen off"),
                InputEvent::Close => writeln!(out, "close"),
                InputEvent::Unsaved(slot) => writeln!(out, "unsaved {slot}"),
                InputEvent::InPage => writeln!(out, "inpage"),
                InputEvent::Touchscreen => writeln!(out, "touchscreen"),
                InputEvent::Absent => writeln!(out, "absent"),
                InputEvent::Present => writeln!(out, "present"),
                InputEvent::Player(player) => writeln!(out, "player {player}"),
            }?;
        }
        Ok(())
    }
}

/// The character of `first`, and those of the next events that go on with its text, as JSON.
fn text(first: InputEvent, rest: &mut Peekable<impl Iterator<Item = InputEvent>>) -> Value {
    let letter = |event: &InputEvent| match (first, *event) {
        (InputEvent::Type(_), InputEvent::Type(letter)) => Some(letter),
        (InputEvent::ClearComposition | InputEvent::Compose(_), InputEvent::Compose(it)) => {
            Some(it)
        }
        _ => None,
    };
    let mut text = String::from_iter(letter(&first));
    while let Some(event) = rest.next_if(|event| letter(event).is_some()) {
        text.extend(letter(&event));
    }
    Value::String(text)
}

/// The line that names the last of so many ticks, if there is one.
pub(super) struct EndLine {
    pub ticks: u64,
}

impl Display for EndLine {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.ticks.checked_sub(1).map_or(Ok(()), |last| writeln!(out, "{last} end"))
    }
}
