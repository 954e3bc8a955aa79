//! What a control can be bound to.

use std::fmt;

use serde::{Deserialize, Serialize};

use flipstage_raster::Bounds;

use super::{Button, PadAxis, PadButton};
use crate::state::State;

/// One thing that the player can press. Buttons, pad buttons and the [`Bounds`] of a touch region
/// convert into it. It prints as a name to show the player.
#[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// A key, or a button of the pointer.
    Button(Button),
    /// A gamepad's button.
    Pad(PadButton),
    /// A stick pushed right or up, or a trigger pulled.
    Positive(PadAxis),
    /// A stick pushed left or down.
    Negative(PadAxis),
    /// A finger in this part of the screen, in the units of `Screen::size` from the centre with y up.
    Touch(#[serde(with = "corners")] Bounds),
}

/// What moves a control. Each [`Source`], and whatever converts into one, converts into it, and so
/// does a [`PadAxis`]. It can be part of [saved data](crate::save).
#[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Binding {
    /// From 0 to 1.
    Single(Source),
    /// From -1 by the first to 1 by the second.
    Pair(Source, Source),
    /// In two dimensions: left, right, down and up.
    Cross(Source, Source, Source, Source),
    /// In two dimensions: a stick that appears where a finger comes down in this part of the
    /// screen. It is fully pushed when the finger has moved so many units of `Screen::size`.
    TouchStick(#[serde(with = "corners")] Bounds, f32),
}

impl Binding {
    /// The arrow keys.
    pub const ARROWS: Self = Self::keys([Button::Left, Button::Right, Button::Down, Button::Up]);
    /// The keys at the places of W, A, S and D.
    pub const WASD: Self = Self::keys([Button::A, Button::D, Button::S, Button::W]);
    /// A gamepad's directional pad.
    pub const DPAD: Self = Self::Cross(
        Source::Pad(PadButton::Left),
        Source::Pad(PadButton::Right),
        Source::Pad(PadButton::Down),
        Source::Pad(PadButton::Up),
    );
    /// A gamepad's left stick.
    pub const LEFT_STICK: Self = Self::stick(PadAxis::LeftStickX, PadAxis::LeftStickY);
    /// A gamepad's right stick.
    pub const RIGHT_STICK: Self = Self::stick(PadAxis::RightStickX, PadAxis::RightStickY);

    /// A [`Pair`](Self::Pair).
    pub fn pair(negative: impl Into<Source>, positive: impl Into<Source>) -> Self {
        Self::Pair(negative.into(), positive.into())
    }

    /// A [`Cross`](Self::Cross).
    pub fn cross(
        left: impl Into<Source>,
        right: impl Into<Source>,
        down: impl Into<Source>,
        up: impl Into<Source>,
    ) -> Self {
        Self::Cross(left.into(), right.into(), down.into(), up.into())
    }

    /// What it is made of. That of a touch stick is its region.
    pub fn sources(self) -> impl Iterator<Item = Source> {
        let (sources, count) = match self {
            Self::Single(source) => ([source; 4], 1),
            Self::Pair(negative, positive) => ([negative, positive, positive, positive], 2),
            Self::Cross(left, right, down, up) => ([left, right, down, up], 4),
            Self::TouchStick(region, _) => ([Source::Touch(region); 4], 1),
        };
        sources.into_iter().take(count)
    }

    const fn keys([left, right, down, up]: [Button; 4]) -> Self {
        use Source::Button as Key;
        Self::Cross(Key(left), Key(right), Key(down), Key(up))
    }

    const fn stick(x: PadAxis, y: PadAxis) -> Self {
        use Source::{Negative, Positive};
        Self::Cross(Negative(x), Positive(x), Negative(y), Positive(y))
    }
}

impl From<Button> for Source {
    fn from(button: Button) -> Self {
        Self::Button(button)
    }
}

impl From<PadButton> for Source {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl From<Bounds> for Source {
    fn from(region: Bounds) -> Self {
        Self::Touch(region)
    }
}

impl<S: Into<Source>> From<S> for Binding {
    fn from(source: S) -> Self {
        Self::Single(source.into())
    }
}

impl From<PadAxis> for Binding {
    fn from(axis: PadAxis) -> Self {
        match axis {
            PadAxis::LeftTrigger | PadAxis::RightTrigger => Self::Single(Source::Positive(axis)),
            _ => Self::Pair(Source::Negative(axis), Source::Positive(axis)),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match self {
            Self::Button(button) => button.to_string(),
            Self::Pad(button) => format!("Pad {button}"),
            Self::Positive(axis) => format!("{axis}+"),
            Self::Negative(axis) => format!("{axis}-"),
            Self::Touch(_) => "Touch".into(),
        })
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.sources().map(|source| source.to_string()).collect::<Vec<_>>().join("/"))
    }
}

/// A region as two pairs of numbers.
mod corners {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use flipstage_raster::Bounds;

    pub fn serialize<S: Serializer>(region: &Bounds, out: S) -> Result<S::Ok, S::Error> {
        [region.min.to_array(), region.max.to_array()].serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Bounds, D::Error> {
        <[[f32; 2]; 2]>::deserialize(input).map(|[min, max]| Bounds::new(min, max))
    }
}
