//! What a game asks of its window. `docs/window.md` is the manual.
//!
//! The game writes its wishes in [`Window`], and the window reads them between ticks. What the
//! player does to the window comes back as input, so a replay needs no window.

mod cursor;
mod dev_keys;

pub use cursor::Cursor;
pub use dev_keys::DevKeys;

use crate::draw::{Bounds, Image, Screen};
use crate::ecs::{Component, On, Res, ResMut, Restored, World};
use crate::input::{Input, InputEvent};
use crate::state::State;
use crate::{Error, Quit};

/// The resource that says how the window should be. It stays as it is when the game goes back to a
/// checkpoint or a snapshot.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::window::Window;
///
/// system!(
///     fn toggle(input: Res<Input>, mut window: ResMut<Window>) {
///         window.is_fullscreen ^= input.just_pressed(Button::F);
///     }
/// );
///
/// let mut stage = Game::new("wide", 8, 8).systems(toggle).start(0)?;
/// stage.tick(&[InputEvent::Press(Button::F)])?;
/// assert!(stage.world().res::<Window>().is_fullscreen);
/// stage.tick(&[InputEvent::Fullscreen(false)])?;
/// assert!(!stage.world().res::<Window>().is_fullscreen);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Window {
    /// While it is empty, the title is the game's name.
    pub title: String,
    /// The picture in the title bar, the task bar or the browser's tab.
    pub icon: Option<Image>,
    /// Whether the window fills the screen. It also changes when the player changes that.
    pub is_fullscreen: bool,
    /// How the pointer looks over the window.
    pub cursor: Cursor,
    /// Hides the pointer and holds it in the window. The mouse then gives [`Input::motion`].
    pub captures_pointer: bool,
    /// Where on the screen text is being entered. The window sends [typed](Input::typed) text only
    /// while this is set, and an input method shows its choices beside it.
    pub typing: Option<Bounds>,
    /// Whether closing the window only [asks](Input::close_requested) the game to [`Quit`].
    pub answers_close: bool,
    /// Whether a finger is only ever a finger. Otherwise the first one also acts as the pointer.
    pub is_touch_only: bool,
    /// Whether a display that is faster than the tick rate shows nodes on their way between two ticks.
    pub interpolates: bool,
    is_in_page: bool,
    has_touchscreen: bool,
    copied: Option<String>,
    rumbles: Vec<Rumble>,
}

/// A request to shake gamepads, from [`Window::rumble`]. It takes the place of any that they feel.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The number of the pad, or `None` for all.
    pub pad: Option<u8>,
    /// From 0 to 1.
    pub strength: f32,
    /// At most five, which is all that a browser allows.
    pub seconds: f32,
}

impl Window {
    /// Whether a person is playing in a web page, where a button that quits has no place. It comes
    /// as input with their first tick, so a replay looks the same everywhere.
    pub fn is_in_page(&self) -> bool {
        self.is_in_page
    }

    /// Whether a person is playing on a phone or a tablet, or has touched the screen. It comes as input.
    pub fn has_touchscreen(&self) -> bool {
        self.has_touchscreen
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.copied = Some(text.into());
    }

    /// What was given to [`copy`](Self::copy) in this tick.
    pub fn copied(&self) -> Option<&str> {
        self.copied.as_deref()
    }

    /// Shakes every gamepad, with a strength from 0 to 1, for up to five seconds. Larger numbers
    /// count as those, and one that is negative or NaN fails the tick.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        self.shake(None, strength, seconds);
    }

    /// As [`rumble`](Self::rumble), for the gamepad with this number.
    pub fn rumble_pad(&mut self, number: u8, strength: f32, seconds: f32) {
        self.shake(Some(number), strength, seconds);
    }

    /// The rumbles that began in this tick, in order.
    pub fn rumbles(&self) -> &[Rumble] {
        &self.rumbles
    }

    fn shake(&mut self, pad: Option<u8>, strength: f32, seconds: f32) {
        // Unlike `min`, this keeps a NaN for the check.
        let [strength, seconds] =
            [(strength, 1.0), (seconds, 5.0)].map(|(it, most)| if it > most { most } else { it });
        self.rumbles.push(Rumble { pad, strength, seconds });
    }

    /// Refuses the numbers that no device takes.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let is_bad = |it: &&Rumble| !(it.strength >= 0.0 && it.seconds >= 0.0);
        if let Some(Rumble { strength, seconds, .. }) = self.rumbles.iter().find(is_bad) {
            return Err(Error::invalid(format!(
                "a rumble has the strength {strength} and lasts {seconds} seconds, \
                 but both must be zero or more"
            )));
        }
        match self.typing {
            Some(Bounds { min, max }) if !(min.is_finite() && max.is_finite()) => {
                Err(Error::invalid(format!(
                    "`Window::typing` is from {min} to {max}, but must be finite"
                )))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Window::default()).keep::<Window>();
    world.observe(|_: On<'_, Restored>, input: Res<'_, Input>, mut screen: ResMut<'_, Screen>| {
        if let Some(fitted) = refitted(&screen, &input) {
            *screen = fitted;
        }
    });
}

/// Forgets the last tick's requests, and takes in what the player did to the window. It writes only
/// what changes, so that no view of these resources runs in vain.
pub(crate) fn begin_tick(world: &mut World, input: &[InputEvent]) {
    let window = world.res::<Window>();
    if window.copied.is_some() || !window.rumbles.is_empty() {
        let window = world.res_mut::<Window>();
        window.copied = None;
        window.rumbles.clear();
    }
    for event in input {
        match *event {
            InputEvent::Fullscreen(is_on) => world.res_mut::<Window>().is_fullscreen = is_on,
            InputEvent::InPage => world.res_mut::<Window>().is_in_page = true,
            InputEvent::Touchscreen => world.res_mut::<Window>().has_touchscreen = true,
            InputEvent::Close if !world.res::<Window>().answers_close => {
                world.insert_resource(Quit);
            }
            _ => {}
        }
    }
    if let Some(fitted) = refitted(world.res(), world.res()) {
        *world.res_mut::<Screen>() = fitted;
    }
}

/// The screen for the window's last known size, if that is another.
fn refitted(screen: &Screen, input: &Input) -> Option<Screen> {
    let (size, mut fitted) = (input.real().now.window_size?, screen.clone());
    fitted.fit_window(size);
    (fitted != *screen).then_some(fitted)
}
