//! Rows and columns, and their place on the screen.

use flipstage_core::draw::{Color, Hud, Styled};
use flipstage_core::ecs::{Add, Commands, Component, On};
use flipstage_core::input::Controls;
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::MenuControl;
use super::focus::Cursor;
use super::layout::Placed;

/// Lines up its node's children on the screen: [buttons](super::MenuButton), further menus, texts,
/// sprites and shapes. Its own [`Transform`] moves the whole from its place.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(State, Clone, PartialEq)]
/// enum Phase {
///     Title,
///     Playing,
/// }
///
/// let title = scene![
///     Menu::column(),
///     During(Phase::Title),
///     [Text::new("Caves").size(32.0)],
///     [MenuButton::new("Play").switch_to(Phase::Playing)],
///     [MenuButton::new("Quit").quit()],
/// ];
/// let mut stage = Game::new("caves", 320, 180).mode(Phase::Title).spawn(title).start(0)?;
/// stage.tick(&[InputEvent::Press(Button::Enter)])?;
/// assert!(*stage.world().res::<Mode<Phase>>().get() == Phase::Playing);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Hud, Styled, Placed, Cursor)]
#[component(on_add = bind_controls)]
pub struct Menu {
    /// The way from each child to the next.
    pub(super) flow: Vec2,
    pub(super) anchor: Anchor,
    pub(super) panel: Option<Color>,
    pub(super) backdrop: Option<Color>,
    pub(super) takes_focus: bool,
}

impl Menu {
    /// From top to bottom. Its buttons are all as wide as the widest.
    pub const fn column() -> Self {
        let flow = Vec2::NEG_Y;
        Self { flow, anchor: Anchor::Center, panel: None, backdrop: None, takes_focus: true }
    }

    /// From left to right. Its buttons are all as high as the highest.
    pub const fn row() -> Self {
        Self { flow: Vec2::X, ..Self::column() }
    }

    setters! {
        /// Sets where on the screen an outermost menu lies. It starts in the centre.
        const fn anchor(anchor: Anchor) { anchor }
        /// Puts a box of this colour behind the children.
        const fn panel(color: Color) { panel: Some(color) }
        /// Covers the screen behind an outermost menu with this colour. Menus behind it get no input,
        /// and if it has buttons the game gets none of the keys, sticks and clicks that work a menu.
        const fn backdrop(color: Color) { backdrop: Some(color) }
        /// Keeps an outermost menu from taking the focus, so that the arrows and the pad stay the
        /// game's. The pointer, touches and shortcuts still work it.
        const fn without_focus() { takes_focus: false }
    }
}

/// The corner, side or centre of the screen that a [`Menu`] keeps to.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The top left corner.
    TopLeft,
    /// The middle of the top.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left side.
    Left,
    /// The centre.
    #[default]
    Center,
    /// The middle of the right side.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom.
    Bottom,
    /// The bottom right corner.
    BottomRight,
}

impl Anchor {
    /// Each part is -1, 0 or 1.
    pub(super) fn direction(self) -> Vec2 {
        vec2(f32::from(self as u8 % 3) - 1.0, 1.0 - f32::from(self as u8 / 3))
    }
}

fn bind_controls(_: On<'_, Add<Menu>>, mut commands: Commands<'_>) {
    commands.queue(|world| {
        if world.get_res::<Controls<MenuControl>>().is_none() {
            world.insert_resource(MenuControl::controls());
        }
    });
}
