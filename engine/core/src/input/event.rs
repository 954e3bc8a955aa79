//! The things that a player can do.

use super::{Button, PadEvent, Seat};
use crate::math::{UVec2, Vec2};
use crate::state::State;
use crate::{Error, ErrorKind};

/// Something that the player did. Positions are in the units of `Screen::size`, from the frame's
/// centre, with y up.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The pointer moved here.
    Pointer(Vec2),
    /// Something happened on the gamepad with this number, counted from 0.
    Pad(u8, PadEvent),
    /// The finger with this number touched the screen here, or moved here.
    Touch(u32, Vec2),
    /// The finger with this number left the screen.
    Lift(u32),
    /// The finger with this number also acts as the pointer and its left button, until it lifts. A
    /// window sends this before the first touch of a finger, unless another is the pointer already.
    PointingFinger(u32),
    /// The last frame took this many seconds. See [`Input::frame_time`](super::Input::frame_time).
    FrameTime(f32),
    /// A character was typed, pasted or finished by an input method. The only control character is
    /// the `'\n'` of a pasted line break.
    Type(char),
    /// The unfinished text of an input method is empty again. Each change of it begins with this.
    ClearComposition,
    /// The unfinished text of an input method goes on with this character.
    Compose(char),
    /// The mouse moved by so much while the pointer was captured.
    Motion(Vec2),
    /// The window has this size, in the pixels of its display. It is sent only to a game whose frame
    /// follows the window.
    Resize(UVec2),
    /// The player entered or left full screen.
    Fullscreen(bool),
    /// The player asked to close the window.
    Close,
    /// The player's storage refused the slot with this index, counted from 0 as they were declared.
    /// The game gets a [`SlotFailed`](crate::save::SlotFailed).
    Unsaved(u32),
    /// The game is being played in a web page.
    InPage,
    /// The game is being played on a touchscreen.
    Touchscreen,
    /// The events that follow in this tick are those of the player in the [`Seat`] with this number, who is on
    /// a machine of their own. Any before the first of these are everybody's.
    Player(u8),
    /// A player's seat is empty from now on: they have dropped out, or have not come yet.
    Absent,
    /// Somebody has taken that seat.
    Present,
}

impl InputEvent {
    /// The longest side of a window in [`Resize`](Self::Resize).
    pub const LONGEST_SIDE: u32 = 32_768;

    /// The events that make this the unfinished text of an input method.
    pub fn composition(text: &str) -> impl Iterator<Item = Self> {
        std::iter::once(Self::ClearComposition).chain(text.chars().map(Self::Compose))
    }

    /// Whether a game that looks once a tick would miss `earlier`, or take it to be in another place.
    pub fn hides(self, earlier: Self) -> bool {
        use Button::{MouseLeft, MouseMiddle, MouseRight};
        match (earlier, self) {
            (Self::Press(first), Self::Press(second)) => first == second,
            (Self::Pad(_, PadEvent::Press(_)), _) => earlier == self,
            (Self::Press(button) | Self::Release(button), Self::Pointer(_)) => {
                matches!(button, MouseLeft | MouseMiddle | MouseRight)
            }
            (Self::Touch(finger, _), Self::Lift(lifted)) => finger == lifted,
            (Self::Lift(_), Self::PointingFinger(_)) => true,
            _ => false,
        }
    }

    /// Refuses the numbers that no device gives.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let message = match self {
            Self::Pointer(position) | Self::Touch(_, position) if !position.is_finite() => {
                format!("the position {position} is not finite")
            }
            Self::Pad(_, PadEvent::Axis(axis, value)) if !(-1.0..=1.0).contains(value) => {
                format!("the axis {axis} is {value}, but must be from -1 to 1")
            }
            Self::FrameTime(seconds) if !(0.0..f32::INFINITY).contains(seconds) => {
                format!("the frame time is {seconds}, but must be finite, and zero or more")
            }
            Self::Motion(motion) if !motion.is_finite() => {
                format!("the motion {motion} is not finite")
            }
            Self::Player(player @ Seat::MOST..) => {
                format!("the player is {player}, but must be from 0 to {}", Seat::MOST - 1)
            }
            Self::Type('\n') => return Ok(()),
            Self::Type(letter) | Self::Compose(letter) if letter.is_control() => {
                format!("{letter:?} is a control character, which is no text: press its key")
            }
            Self::Resize(size)
                if size.min_element() == 0 || size.max_element() > Self::LONGEST_SIDE =>
            {
                let (UVec2 { x, y }, most) = (size, Self::LONGEST_SIDE);
                format!("the window is {x} by {y}, but each side must be from 1 to {most}")
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Invalid, message))
    }
}
