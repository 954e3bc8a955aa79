//! Random input, in pieces that each make sense without the others.

use std::collections::BTreeMap;
use std::ops::Range;

use flipstage::draw::Bounds;
use flipstage::ecs::Rng;
use flipstage::input::{Button, InputEvent, PadAxis, PadButton, PadEvent, Source};
use flipstage::math::{Vec2, vec2};
use flipstage::replay::Replay;

/// An event, which for a press or a touch includes the release that follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gesture {
    pub tick: u64,
    pub event: InputEvent,
    /// How many ticks later a pressed button is released. 0 makes a tap.
    pub hold: u64,
    /// Where a finger slides to once it is down.
    slide: Option<Vec2>,
    release: Option<InputEvent>,
}

/// What the random player may touch.
#[derive(Clone, Debug)]
pub(super) struct Repertoire {
    pub moves: Vec<Move>,
    /// Those of the moves that only do what another does, which a guided search leaves out.
    pub spares: Vec<Move>,
    /// How many gamepads there are.
    pub pads: u8,
}

/// A run's pace, how long it holds, and which controls it works. Some bugs need a button left alone
/// for long, which uniform input never does.
pub(super) struct Manner {
    pub moves: Vec<Move>,
    pub longest_pause: u64,
    pub longest_hold: u64,
    pads: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    Button(Button),
    PadButton(PadButton),
    Axis(PadAxis),
    Unplug,
    Type(char),
    /// Within a frame of this size.
    Pointer(Vec2),
    Touch(Bounds),
}

impl Repertoire {
    pub fn add(&mut self, moves: impl IntoIterator<Item = Move>) {
        for new in moves {
            if !self.moves.contains(&new) {
                self.moves.push(new);
            }
            self.spares.retain(|spare| *spare != new);
        }
    }

    pub fn add_spares(&mut self, moves: impl IntoIterator<Item = Move>) {
        for new in moves {
            if !self.moves.contains(&new) {
                self.moves.push(new);
                self.spares.push(new);
            }
        }
    }

    pub fn without_spares(&self) -> Self {
        let moves = self.moves.iter().filter(|it| !self.spares.contains(it)).copied().collect();
        Self { moves, spares: Vec::new(), ..*self }
    }

    pub fn manner(&self, rng: &mut Rng) -> Manner {
        let mut moves = self.moves.clone();
        if !moves.is_empty() && rng.chance(0.5) {
            rng.shuffle(&mut moves);
            moves.truncate(rng.range(1..=moves.len() as u32) as usize);
        }
        let longest_pause = [2, 6, 16, 48][rng.range(0..4_u32) as usize];
        let longest_hold = [0, 4, 30, 120][rng.range(0..4_u32) as usize];
        Manner { moves, longest_pause, longest_hold, pads: self.pads }
    }
}

impl Manner {
    pub fn improvise(&self, rng: &mut Rng, ticks: u64) -> Vec<Gesture> {
        let Self { ref moves, longest_pause, longest_hold, .. } = *self;
        let mut gestures: Vec<Gesture> = Vec::new();
        // The releases to come, with their ticks.
        let mut held: Vec<(InputEvent, u64)> = Vec::new();
        let mut tick = rng.range(0..longest_pause);
        while tick < ticks
            && let Some(chosen) = rng.pick(moves)
        {
            let mut gesture: Gesture = chosen.gesture(rng, tick, self.pads);
            held.retain(|(_, until)| *until >= tick);
            match gesture.release {
                Some(release) if held.iter().any(|(other, _)| *other == release) => {}
                Some(release) => {
                    gesture.hold = rng.range(0..=longest_hold);
                    held.push((release, tick + gesture.hold));
                    gestures.push(gesture);
                }
                None => gestures.push(gesture),
            }
            tick += rng.range(1..=longest_pause);
        }
        gestures
    }
}

/// One or two of the moves at a time, each lot straight after the last.
pub(super) fn in_turn(
    repertoire: &Repertoire,
    longest: u64,
    rng: &mut Rng,
    ticks: u64,
) -> Vec<Gesture> {
    let (mut gestures, mut moves, mut tick) = (Vec::new(), repertoire.moves.clone(), 0);
    while tick < ticks && !moves.is_empty() {
        rng.shuffle(&mut moves);
        let (hold, count) = (rng.range(0..=longest), 1 + usize::from(rng.chance(0.4)));
        let lot = moves.iter().take(count).map(|it| it.gesture(rng, tick, repertoire.pads));
        gestures.extend(
            lot.map(|it| Gesture { hold: if it.release.is_some() { hold } else { 0 }, ..it }),
        );
        tick += hold + 1;
    }
    gestures
}

/// The same input without a span of its time.
pub(super) fn without(gestures: &[Gesture], span: Range<u64>) -> Vec<Gesture> {
    let moved = |tick: u64| tick - (tick.clamp(span.start, span.end) - span.start);
    let is_within = |it: &&Gesture| {
        span.contains(&it.tick)
            && span.contains(&(it.tick + it.hold))
            && it.release == release(it.event)
    };
    let kept = gestures.iter().filter(|it| !is_within(it));
    kept.map(|it| Gesture {
        tick: moved(it.tick),
        hold: moved(it.tick + it.hold) - moved(it.tick),
        ..*it
    })
    .collect()
}

impl Move {
    /// What works a source, if the random player knows its kind.
    pub fn of(source: Source) -> Option<Self> {
        Some(match source {
            Source::Button(button) => Self::Button(button),
            Source::Pad(button) => Self::PadButton(button),
            Source::Positive(axis) | Source::Negative(axis) => Self::Axis(axis),
            Source::Touch(region) => Self::Touch(region),
            _ => return None,
        })
    }

    /// Its numbers are round, so that a replay is easy to read.
    fn gesture(self, rng: &mut Rng, tick: u64, pads: u8) -> Gesture {
        let on_pad = |event: PadEvent, rng: &mut Rng| {
            InputEvent::Pad(if pads > 1 { rng.range(0..u32::from(pads)) as u8 } else { 0 }, event)
        };
        let mut slide: Option<Vec2> = None;
        let event: InputEvent = match self {
            Self::Button(button) => InputEvent::Press(button),
            Self::PadButton(button) => on_pad(PadEvent::Press(button), rng),
            Self::Axis(axis) => {
                let is_trigger: bool = matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger);
                let quarters: i32 = rng.range(if is_trigger { 0 } else { -4 }..=4);
                on_pad(PadEvent::Axis(axis, quarters as f32 / 4.0), rng)
            }
            Self::Unplug => on_pad(PadEvent::Disconnect, rng),
            Self::Type(letter) => InputEvent::Type(letter),
            Self::Pointer(size) => {
                InputEvent::Pointer(point_in(Bounds::new(size / -2.0, size / 2.0), rng))
            }
            Self::Touch(region) => {
                slide = rng.chance(0.5).then(|| point_in(region, rng));
                InputEvent::Touch(rng.range(0..3), point_in(region, rng))
            }
        };
        Gesture { tick, event, hold: 0, slide, release: release(event) }
    }
}

pub(super) fn point_in(region: Bounds, rng: &mut Rng) -> Vec2 {
    let (low, high) = (region.min.ceil().as_ivec2(), region.max.floor().as_ivec2());
    let [x, y] = [0, 1].map(|axis| rng.range(low[axis]..=high[axis].max(low[axis])));
    vec2(x as f32, y as f32)
}

/// The event that undoes one which is held.
fn release(event: InputEvent) -> Option<InputEvent> {
    Some(match event {
        InputEvent::Press(button) => InputEvent::Release(button),
        InputEvent::Pad(pad, PadEvent::Press(button)) => {
            InputEvent::Pad(pad, PadEvent::Release(button))
        }
        InputEvent::Touch(finger, _) => InputEvent::Lift(finger),
        _ => return None,
    })
}

pub(super) fn events_by_tick(gestures: &[Gesture]) -> BTreeMap<u64, Vec<InputEvent>> {
    let mut events = BTreeMap::<u64, Vec<InputEvent>>::new();
    for &Gesture { tick, event, hold, slide, release } in gestures {
        events.entry(tick).or_default().push(event);
        if let (InputEvent::Touch(finger, _), Some(end)) = (event, slide) {
            events.entry(tick + hold.min(1)).or_default().push(InputEvent::Touch(finger, end));
        }
        if let Some(release) = release {
            events.entry(tick + hold).or_default().push(release);
        }
    }
    events
}

/// The input of a replay from a tick on, which becomes tick 0. A finger's events stay apart.
pub(super) fn gestures_of(replay: &Replay, start: u64) -> Vec<Gesture> {
    let (mut gestures, mut held) = (Vec::<Gesture>::new(), Vec::<usize>::new());
    for tick in 0..replay.ticks().saturating_sub(start) {
        for &event in replay.input(start + tick) {
            let undone = held.iter().position(|it| release(gestures[*it].event) == Some(event));
            if let Some(index) = undone {
                let press = &mut gestures[held.swap_remove(index)];
                (press.hold, press.release) = (tick - press.tick, Some(event));
            } else if held.iter().all(|it| gestures[*it].event != event) {
                let is_press = release(event).is_some() && !matches!(event, InputEvent::Touch(..));
                held.extend(is_press.then_some(gestures.len()));
                gestures.push(Gesture { tick, event, hold: 0, slide: None, release: None });
            }
        }
    }
    gestures
}
