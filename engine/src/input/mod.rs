//! Input: the only way into a running game. It is a plain value for each tick, whether it comes
//! from a window, a replay or a test.

mod button;
mod handlers;

use std::collections::{BTreeMap, BTreeSet};

pub use button::{Axis, Button};
pub(crate) use handlers::{add_handler, plugin};

use crate::ecs::Component;
use crate::math::{Affine2, Vec2};
use crate::state::State;
use crate::{Error, ErrorKind};

/// Something that the player did. Positions are in frame pixels from the frame's centre, with y up.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The pointer moved here.
    Pointer(Vec2),
    /// A stick or trigger moved to this value, from -1 to 1.
    Axis(Axis, f32),
    /// The finger with this number touched the screen here, or moved here.
    Touch(u32, Vec2),
    /// The finger with this number left the screen.
    Lift(u32),
    /// The last frame took this many seconds. See [`Input::frame_time`].
    FrameTime(f32),
}

/// The resource of a game that wants [`InputEvent::FrameTime`] from the window.
#[derive(Component, Clone, Copy)]
pub(crate) struct MeasuresFrames;

/// The resource that holds this tick's input.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("keys", 8, 8).start(0)?;
/// stage.tick(&[InputEvent::Press(Button::Space)])?;
/// assert!(stage.world().res::<Input>().just_pressed(Button::Space));
/// stage.tick(&[])?;
/// assert!(!stage.world().res::<Input>().just_pressed(Button::Space));
/// assert!(stage.world().res::<Input>().pressed(Button::Space));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct Input {
    held: BTreeSet<Button>,
    pointer: Vec2,
    world_pointer: Vec2,
    axes: BTreeMap<Axis, f32>,
    touches: BTreeMap<u32, Vec2>,
    frame_time: Option<f32>,
    events: Vec<InputEvent>,
}

impl Input {
    /// Whether the button is down. One that went down and up again within this tick counts.
    pub fn pressed(&self, button: Button) -> bool {
        self.held.contains(&button) || self.just_pressed(button)
    }

    /// Whether the button went down in this tick.
    pub fn just_pressed(&self, button: Button) -> bool {
        self.events.contains(&InputEvent::Press(button))
    }

    /// Whether the button came up in this tick.
    pub fn just_released(&self, button: Button) -> bool {
        self.events.contains(&InputEvent::Release(button))
    }

    /// -1 while only `negative` is down, 1 while only `positive` is, and otherwise 0.
    pub fn direction(&self, negative: Button, positive: Button) -> f32 {
        f32::from(self.pressed(positive)) - f32::from(self.pressed(negative))
    }

    /// Where the pointer is, in frame pixels from the frame's centre, with y up.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// The point of the world under the pointer, by the camera as the last tick left it.
    pub fn world_pointer(&self) -> Vec2 {
        self.world_pointer
    }

    /// The value of a stick or trigger, from -1 to 1.
    pub fn axis(&self, axis: Axis) -> f32 {
        self.axes.get(&axis).copied().unwrap_or(0.0)
    }

    /// The number and position of each finger on the screen.
    pub fn touches(&self) -> impl Iterator<Item = (u32, Vec2)> {
        self.touches.iter().map(|(finger, position)| (*finger, *position))
    }

    /// The seconds of work that the last frame took: its ticks, drawing it and showing it, but no
    /// waiting. It is `None` until one is reported, which a window does only after
    /// [`Game::measure_frames`](crate::Game::measure_frames).
    pub fn frame_time(&self) -> Option<f32> {
        self.frame_time
    }

    /// What happened in this tick, in order. A press of a button that is down already is left out,
    /// and so is a release of one that is up.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    pub(crate) fn begin_tick(
        &mut self,
        events: &[InputEvent],
        screen_to_world: Affine2,
    ) -> Result<(), Error> {
        events.iter().try_for_each(InputEvent::check)?;
        self.events.clear();
        for event in events {
            if self.apply(*event) {
                self.events.push(*event);
            }
        }
        self.world_pointer = screen_to_world.transform_point2(self.pointer);
        Ok(())
    }

    /// Returns whether the event is news.
    fn apply(&mut self, event: InputEvent) -> bool {
        match event {
            InputEvent::Press(button) => self.held.insert(button),
            InputEvent::Release(button) => self.held.remove(&button),
            InputEvent::Pointer(position) => {
                std::mem::replace(&mut self.pointer, position) != position
            }
            InputEvent::Axis(axis, value) => self.axes.insert(axis, value) != Some(value),
            InputEvent::Touch(finger, position) => {
                self.touches.insert(finger, position) != Some(position)
            }
            InputEvent::Lift(finger) => self.touches.remove(&finger).is_some(),
            InputEvent::FrameTime(seconds) => {
                self.frame_time = Some(seconds);
                true
            }
        }
    }
}

impl InputEvent {
    /// Refuses the numbers that no device gives.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let message = match self {
            Self::Pointer(position) | Self::Touch(_, position) if !position.is_finite() => {
                format!("the position {position} is not finite")
            }
            Self::Axis(axis, value) if !(-1.0..=1.0).contains(value) => {
                format!("the axis {axis} is {value}, but must be from -1 to 1")
            }
            Self::FrameTime(seconds) if !(0.0..f32::INFINITY).contains(seconds) => {
                format!("the frame time is {seconds}, but must be finite, and zero or more")
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Invalid, message))
    }
}
