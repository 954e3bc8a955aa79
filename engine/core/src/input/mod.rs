//! Input: the only way into a running game. It is a plain value for each tick, whether it comes
//! from a window, a replay or a test.

mod binding;
mod button;
mod claims;
mod controls;
mod devices;
mod event;
mod feed;
mod gauge;
mod handlers;
mod pad;
mod part;
mod seat;

pub use binding::{Binding, Source};
pub use button::{Button, PadAxis, PadButton};
use claims::Claims;
pub(crate) use controls::is_touch_bound;
pub use controls::{Control, Controls, read_controls};
pub use devices::{Devices, Finger, PadState};
pub use event::InputEvent;
pub use feed::Feed;
pub(crate) use handlers::{add_handler, plugin};
pub use pad::{Pad, PadEvent};
pub use part::Part;
use seat::Player;
pub use seat::Seat;

use crate::Error;
use crate::ecs::Component;
use crate::math::{Affine2, Vec2};

/// The resource of a game that wants [`InputEvent::FrameTime`] from the window.
#[derive(Component, Clone, Copy)]
pub struct MeasuresFrames;

/// The resource that holds this tick's input. It leaves out whatever a menu has
/// taken, from the press to the release.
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
    /// The devices as they are.
    real: Feed,
    /// The same without what the menus hold.
    game: Feed,
    claims: Claims,
    /// As the last tick left them.
    earlier_claims: Claims,
    world_pointer: Vec2,
    frame_time: Option<f32>,
    /// Each player's part of all this. There are none on one machine.
    pub(crate) players: Vec<Player>,
    /// The player whose screen is drawn and heard. It is 0 during a tick.
    #[state(skip)]
    pub(crate) viewer: u8,
}

impl Input {
    /// Whether the button is down. One that went down and up again within this tick counts.
    pub fn pressed(&self, button: Button) -> bool {
        self.game.now.held.contains(&button) || self.just_pressed(button)
    }

    /// Whether the button went down in this tick.
    pub fn just_pressed(&self, button: Button) -> bool {
        self.game.fresh().any(|event| event == InputEvent::Press(button))
    }

    /// Whether the button came up in this tick.
    pub fn just_released(&self, button: Button) -> bool {
        self.events().contains(&InputEvent::Release(button))
    }

    /// -1 while only `negative` is down, 1 while only `positive` is, and otherwise 0.
    pub fn direction(&self, negative: Button, positive: Button) -> f32 {
        f32::from(self.pressed(positive)) - f32::from(self.pressed(negative))
    }

    /// Where the pointer is, in the units of `Screen::size` from the frame's centre, with y up.
    pub fn pointer(&self) -> Vec2 {
        self.game.now.pointer
    }

    /// The point of the world under the pointer, by the camera as the last tick left it.
    pub fn world_pointer(&self) -> Vec2 {
        self.world_pointer
    }

    /// The gamepad with this number, counted from 0.
    pub fn pad(&self, number: u8) -> Pad<'_> {
        Pad { input: self, number }
    }

    /// The gamepads that are plugged in, in order of number.
    pub fn pads(&self) -> impl Iterator<Item = Pad<'_>> {
        self.game.now.pads.keys().map(|number| self.pad(*number))
    }

    /// The first key or button that went down in this tick, or stick or trigger that was pushed
    /// past halfway. This is what a screen that says "press a key" waits for.
    pub fn first_press(&self) -> Option<Source> {
        self.game.fresh().find_map(|event| match event {
            InputEvent::Press(button) => Some(Source::Button(button)),
            InputEvent::Pad(_, PadEvent::Press(button)) => Some(Source::Pad(button)),
            InputEvent::Pad(number, PadEvent::Axis(axis, value)) if value.abs() >= 0.5 => {
                let earlier = self.game.before.pads.get(&number).map_or(0.0, |pad| pad.axis(axis));
                let half = if value > 0.0 { Source::Positive } else { Source::Negative };
                (earlier * value.signum() < 0.5).then(|| half(axis))
            }
            _ => None,
        })
    }

    /// The number and position of each finger on the screen.
    pub fn touches(&self) -> impl Iterator<Item = (u32, Vec2)> {
        self.game.now.fingers.iter().map(|(number, finger)| (*number, finger.position))
    }

    /// The text that was entered in this tick. A window sends it only while
    /// [`Window::typing`](crate::window::Window::typing) is set.
    pub fn typed(&self) -> String {
        self.game.typed()
    }

    /// The unfinished text of an input method, to show at the caret. It stays until it changes.
    pub fn composing(&self) -> &str {
        self.game.composing()
    }

    /// How far the mouse moved in this tick while the pointer was
    /// [captured](crate::window::Window::captures_pointer), in its own steps and with y up.
    pub fn motion(&self) -> Vec2 {
        let motion = |event: &InputEvent| match event {
            InputEvent::Motion(motion) => *motion,
            _ => Vec2::ZERO,
        };
        self.events().iter().map(motion).sum()
    }

    /// Whether the player asked to close the window in this tick. See
    /// [`Window::answers_close`](crate::window::Window::answers_close).
    pub fn close_requested(&self) -> bool {
        self.events().contains(&InputEvent::Close)
    }

    /// The seconds of work that the last frame took: its ticks, drawing it and showing it, but no
    /// waiting. It is `None` until one is reported, which a window does only after
    /// `Game::measure_frames`.
    pub fn frame_time(&self) -> Option<f32> {
        self.frame_time
    }

    /// What happened in this tick, in order. A press of a button that is down already is left out,
    /// and so is a release of one that is up.
    pub fn events(&self) -> &[InputEvent] {
        &self.game.events
    }

    pub(crate) fn begin_tick(
        &mut self,
        events: &[InputEvent],
        screen_to_world: Affine2,
    ) -> Result<(), Error> {
        events.iter().try_for_each(InputEvent::check)?;
        self.forget_last_tick();
        let mut sender = None;
        for &event in events {
            match (event, sender) {
                (InputEvent::Player(player), _) => {
                    self.players.resize_with(Seat::MOST.into(), Player::default);
                    sender = Some(player);
                }
                (_, Some(player)) => self.push_from(player, event),
                (_, None) => {
                    self.real.push(event);
                    self.players.iter_mut().for_each(|player| player.input.real.push(event));
                }
            }
            if let InputEvent::FrameTime(seconds) = event {
                self.frame_time = Some(seconds);
            }
        }
        self.share(&[], None);
        self.world_pointer = screen_to_world.transform_point2(self.pointer());
        Ok(())
    }

    fn forget_last_tick(&mut self) {
        self.real.begin_tick();
        self.game.begin_tick();
        self.earlier_claims.clone_from(&self.claims);
        self.players.iter_mut().for_each(|player| player.input.forget_last_tick());
    }

    /// The devices with what the menus hold.
    pub fn real(&self) -> &Feed {
        &self.real
    }
}
