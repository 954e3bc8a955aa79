//! Which of a device's keys and axes is which part of a gamepad.
//!
//! Many pads do not follow the kernel's own layout, so a line in SDL's format comes first.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use flipstage_core::input::{PadAxis, PadButton, PadEvent};

pub(super) const KEY: u16 = 1;
pub(super) const ABSOLUTE: u16 = 3;

const KNOWN: &str = include_str!("gamecontrollerdb.txt");

const FIRST_JOYSTICK_KEY: u16 = 0x120;
const SOUTH: u16 = 0x130;
const HATS: RangeInclusive<u16> = 0x10..=0x17;

/// Sony and Nintendo. The drivers of the others call the west button north, as that of the Xbox does.
const POSITIONAL_VENDORS: [u16; 2] = [0x054c, 0x057e];

/// What a device says of itself.
pub(super) struct Abilities {
    /// Its bus, vendor, product and version.
    pub id: [u16; 4],
    pub keys: BTreeSet<u16>,
    /// With the least, the most and the present value of each.
    pub axes: BTreeMap<u16, [i32; 3]>,
}

pub(super) struct Layout(Vec<Rule>);

/// An event's type and code.
type Input = (u16, u16);

struct Rule {
    input: Input,
    /// The values at which the part is at its start and at its end.
    travel: [f32; 2],
    part: Part,
    /// How far it is from the one to the other, once that is heard.
    level: Option<f32>,
}

#[derive(Clone, Copy)]
enum Part {
    Button(PadButton),
    /// With our values for its start and its end.
    Axis(PadAxis, [f32; 2]),
}

impl Layout {
    /// `own` has the player's lines. `None` if it is no gamepad that can be made sense of.
    pub fn of(device: &Abilities, own: &str) -> Option<Self> {
        // A pad's motion sensor and touchpad are devices with the same id.
        device.keys.range(FIRST_JOYSTICK_KEY..0x140).next()?;
        let id = String::from_iter(device.id.map(|it| format!("{:04x}0000", it.swap_bytes())));
        let line = |length: usize| {
            // Digits 4 to 8 may hold a checksum of the name.
            let is_it =
                |it: &&str| it.get(..4) == id.get(..4) && it.get(8..length) == id.get(8..length);
            own.lines().chain(KNOWN.lines()).find(is_it).map(|line| device.by_line(line))
        };
        let by_kernel = || device.keys.contains(&SOUTH).then(|| device.by_kernel());
        line(28).or_else(by_kernel).or_else(|| line(24)).map(Self)
    }

    pub fn hear(&mut self, input: Input, value: i32, mut tell: impl FnMut(PadEvent)) {
        for rule in self.0.iter_mut().filter(|rule| rule.input == input) {
            let [start, end] = rule.travel;
            rule.level = Some(((value as f32 - start) / (end - start)).clamp(0.0, 1.0));
        }
        for rule in self.0.iter().filter(|rule| rule.input == input) {
            tell(match rule.part {
                Part::Button(button) if rule.level > Some(0.5) => PadEvent::Press(button),
                Part::Button(button) => PadEvent::Release(button),
                Part::Axis(axis, _) => {
                    PadEvent::Axis(axis, self.0.iter().filter_map(|it| it.push(axis)).sum())
                }
            });
        }
    }
}

impl Rule {
    fn new(name: &str, (input, travel): (Input, [f32; 2])) -> Option<Self> {
        Some(Self { input, travel, part: Part::named(name)?, level: None })
    }

    fn push(&self, wanted: PadAxis) -> Option<f32> {
        let Part::Axis(axis, [start, end]) = self.part else { return None };
        self.level.filter(|_| axis == wanted).map(|level| start + (end - start) * level)
    }
}

impl Abilities {
    /// A line has the id, the name, and then parts such as `a:b0`, `lefty:a1~` and `dpup:h0.1`.
    fn by_line(&self, line: &str) -> Vec<Rule> {
        let pairs = line.split(',').skip(2).filter_map(|pair| pair.trim().split_once(':'));
        pairs.filter_map(|(name, source)| Rule::new(name, self.numbered(source)?)).collect()
    }

    /// SDL counts a device's keys, axes and hats, each from 0.
    fn numbered(&self, source: &str) -> Option<(Input, [f32; 2])> {
        let (half, plain) = halved(source.trim_end_matches('~'));
        let (input, [start, end]) = match plain.split_at_checked(1)? {
            ("b", number) => {
                let keys = self
                    .keys
                    .range(FIRST_JOYSTICK_KEY..)
                    .chain(self.keys.range(..FIRST_JOYSTICK_KEY));
                self.key(keys.copied().nth(number.parse().ok()?)?)
            }
            ("a", number) => {
                let mut axes = self.axes.keys().filter(|it| !HATS.contains(it));
                self.axis(*axes.nth(number.parse().ok()?)?, half)
            }
            ("h", place) => {
                let (number, way) = place.split_once('.')?;
                let x = HATS
                    .step_by(2)
                    .filter(|x| self.axes.contains_key(x))
                    .nth(number.parse().ok()?)?;
                let ways = [("1", 1, -1.0), ("2", 0, 1.0), ("4", 1, 1.0), ("8", 0, -1.0)];
                let (_, offset, half) = ways.into_iter().find(|it| it.0 == way)?;
                self.axis(x + offset, half)
            }
            _ => None,
        }?;
        Some((input, if source.ends_with('~') { [end, start] } else { [start, end] }))
    }

    /// As the kernel's "Linux Gamepad Specification" has it.
    fn by_kernel(&self) -> Vec<Rule> {
        let [west, north] = if POSITIONAL_VENDORS.contains(&self.id[1]) { [4, 3] } else { [3, 4] };
        let (key, axis) = (|offset: u16| self.key(SOUTH + offset), |code| self.axis(code, 0.0));
        let dpad = |key, axis, half| self.key(key).or(self.axis(axis, half));
        // Over Bluetooth the right stick often takes the place of the triggers, which rest at their least.
        let is_least = |code: u16| self.axes.get(&code).map(|[least, _, now]| now == least);
        let [x, y, left, right] = match (is_least(2), is_least(3)) {
            (Some(false), Some(true)) if !self.axes.contains_key(&10) => [2, 5, 3, 4],
            (Some(false), Some(true)) | (_, None) => [2, 5, 10, 9],
            _ => [3, 4, 2, 5],
        };
        let sources = [
            ("a", key(0)),
            ("b", key(1)),
            ("x", key(west)),
            ("y", key(north)),
            ("leftshoulder", key(6)),
            ("rightshoulder", key(7)),
            ("lefttrigger", axis(left).or(key(8))),
            ("righttrigger", axis(right).or(key(9))),
            ("back", key(10)),
            ("start", key(11)),
            ("leftstick", key(13)),
            ("rightstick", key(14)),
            ("leftx", axis(0)),
            ("lefty", axis(1)),
            ("rightx", axis(x)),
            ("righty", axis(y)),
            ("dpup", dpad(0x220, 0x11, -1.0)),
            ("dpdown", dpad(0x221, 0x11, 1.0)),
            ("dpleft", dpad(0x222, 0x10, -1.0)),
            ("dpright", dpad(0x223, 0x10, 1.0)),
        ];
        sources.into_iter().filter_map(|(name, source)| Rule::new(name, source?)).collect()
    }

    fn key(&self, code: u16) -> Option<(Input, [f32; 2])> {
        self.keys.contains(&code).then_some(((KEY, code), [0.0, 1.0]))
    }

    /// The whole of an axis, or the half with this sign.
    fn axis(&self, code: u16, half: f32) -> Option<(Input, [f32; 2])> {
        let [least, most, _] = self.axes.get(&code).filter(|it| it[0] < it[1])?.map(|it| it as f32);
        let (middle, reach) = ((least + most) / 2.0, (most - least) / 2.0);
        Some((
            (ABSOLUTE, code),
            if half == 0.0 { [least, most] } else { [middle, middle + half * reach] },
        ))
    }
}

impl Part {
    fn named(name: &str) -> Option<Self> {
        let (half, name) = halved(name);
        let stick = |axis, sign: f32| {
            Self::Axis(axis, if half == 0.0 { [-sign, sign] } else { [0.0, half * sign] })
        };
        Some(match name {
            "a" => Self::Button(PadButton::South),
            "b" => Self::Button(PadButton::East),
            "x" => Self::Button(PadButton::West),
            "y" => Self::Button(PadButton::North),
            "dpleft" => Self::Button(PadButton::Left),
            "dpright" => Self::Button(PadButton::Right),
            "dpup" => Self::Button(PadButton::Up),
            "dpdown" => Self::Button(PadButton::Down),
            "leftshoulder" => Self::Button(PadButton::LeftBumper),
            "rightshoulder" => Self::Button(PadButton::RightBumper),
            "leftstick" => Self::Button(PadButton::LeftStick),
            "rightstick" => Self::Button(PadButton::RightStick),
            "back" => Self::Button(PadButton::Select),
            "start" => Self::Button(PadButton::Start),
            "lefttrigger" => Self::Axis(PadAxis::LeftTrigger, [0.0, 1.0]),
            "righttrigger" => Self::Axis(PadAxis::RightTrigger, [0.0, 1.0]),
            "leftx" => stick(PadAxis::LeftStickX, 1.0),
            "lefty" => stick(PadAxis::LeftStickY, -1.0),
            "rightx" => stick(PadAxis::RightStickX, 1.0),
            "righty" => stick(PadAxis::RightStickY, -1.0),
            _ => return None,
        })
    }
}

/// The sign in front of a word, or zero, and the rest.
fn halved(word: &str) -> (f32, &str) {
    let with = |sign: char, half: f32| Some((half, word.strip_prefix(sign)?));
    with('+', 1.0).or(with('-', -1.0)).unwrap_or((0.0, word))
}
