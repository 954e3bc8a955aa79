//! What passes between a desktop's window and what it shows. That is a game of this process, or one of
//! another, so all of it is plain data.

use std::time::Duration;

use flipstage_core::Error;
use flipstage_core::draw::{Frame, Image, ScaleMode};
use flipstage_core::input::Button;
use flipstage_core::math::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

/// What a window shows.
pub trait Occupant {
    /// Takes in something that has happened to the window.
    fn hear(&mut self, signal: Signal) -> Result<(), Error>;

    /// Does what is due, and says whether there is a new picture.
    fn advance(&mut self) -> Result<bool, Error>;

    /// Shows its picture, if it has one.
    fn draw(&mut self, show: &mut dyn FnMut(Picture<'_>) -> Result<(), Error>)
    -> Result<(), Error>;

    /// How the window is to be.
    fn wishes(&mut self) -> Wishes;

    /// How long it may be left alone, if nothing happens. `None` is for ever.
    fn rest(&self) -> Option<Duration>;

    /// Whether the window is to close.
    fn is_over(&self) -> bool;

    /// The window is closing, and the process may end without another call.
    fn leave(&mut self);
}

/// Something that has happened to a window. Places are in its pixels, from its top left.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "they are a window's usual events")]
pub enum Signal {
    /// It has opened, with this size.
    Open(UVec2),
    /// With whether it is in full screen, if that has changed.
    Resize(UVec2, Option<bool>),
    /// The time between the monitor's frames.
    Refresh(Duration),
    Focus(bool),
    Close,
    /// With what it types, if the occupant takes text.
    Key {
        key: Option<Button>,
        is_down: bool,
        is_repeat: bool,
        text: String,
    },
    Write(String),
    Compose(String),
    Button(Button, bool),
    Scroll(f32),
    Point([f64; 2]),
    Nudge([f64; 2]),
    /// Without a place, the finger has lifted.
    Touch(u64, Option<[f64; 2]>),
}

/// How an occupant wants its window.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "most are those of the game's `Window`")]
pub struct Wishes {
    pub title: String,
    /// The size of the game, which that of a new window follows from.
    pub units: UVec2,
    #[serde(skip)]
    pub icon: Option<Image>,
    /// As CSS names it.
    pub cursor: String,
    pub captures_pointer: bool,
    /// The corners of the text that is being entered.
    pub typing: Option<[Vec2; 2]>,
    pub is_fullscreen: bool,
    pub interpolates: bool,
    /// Text for the clipboard. It is given once.
    pub copied: Option<String>,
}

/// What a window is to show.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// The pixels.
    pub frame: &'a Frame,
    /// The size that they stand for, and how that fits the window.
    pub fit: (UVec2, ScaleMode),
    /// The overlay of frame times.
    pub times: Option<&'a Frame>,
    /// A notice along the bottom, in the window's own pixels.
    pub banner: Option<&'a Frame>,
}
