//! Rows, columns and grids, and their place on the screen.

use flipstage_core::draw::{Color, Hud, Styled};
use flipstage_core::ecs::{Add, Commands, Component, On};
use flipstage_core::input::Controls;
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::focus::Cursor;
use super::layout::Placed;
use super::{Alignment, MenuControl};

/// Lines up its node's children on the screen: [widgets](super::Widget), further menus, texts,
/// sprites and shapes. Its own [`Transform`] moves the whole from its place. On a button, it shows
/// the children in place of the label.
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
    /// How many a grid has.
    pub(super) columns: Option<usize>,
    pub(super) anchor: Anchor,
    pub(super) align: Alignment,
    pub(super) justify: Alignment,
    pub(super) gap: Option<f32>,
    pub(super) padding: Option<f32>,
    pub(super) panel: Option<Panel>,
    pub(super) backdrop: Option<Color>,
    pub(super) takes_focus: bool,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
pub(super) enum Panel {
    Plain(Color),
    Themed,
}

impl Menu {
    /// From top to bottom. Its controls are all as wide as the widest.
    pub const fn column() -> Self {
        Self {
            flow: Vec2::NEG_Y,
            columns: None,
            anchor: Anchor::Center,
            align: Alignment::Center,
            justify: Alignment::Start,
            gap: None,
            padding: None,
            panel: None,
            backdrop: None,
            takes_focus: true,
        }
    }

    /// From left to right. Its controls are all as high as the highest.
    pub const fn row() -> Self {
        Self { flow: Vec2::X, ..Self::column() }
    }

    /// From left to right in so many columns of equal width, and then on in the next row.
    pub const fn grid(columns: usize) -> Self {
        Self { columns: Some(columns), ..Self::column() }
    }

    /// A [framed](Self::framed) column on a dark [backdrop](Self::backdrop).
    pub const fn dialog() -> Self {
        Self::column().framed().backdrop(Color::BLACK.with_alpha(150))
    }

    setters! {
        /// Sets where the children lie across a row or column, or in their cells. They start centred.
        const fn align(align: Alignment) { align }
        /// Sets where the children lie along a row or column that is longer than they are. With
        /// `Stretch`, the spare room goes between them.
        const fn justify(justify: Alignment) { justify }
        /// Sets the room between the children, in place of the style's.
        const fn gap(gap: f32) { gap: Some(gap) }
        /// Sets the room around the children. It starts as the style's margin if there is a panel.
        const fn padding(padding: f32) { padding: Some(padding) }
        /// Puts the style's [panel](super::MenuStyle::panel) behind the children.
        const fn framed() { panel: Some(Panel::Themed) }
        /// Sets where on the screen an outermost menu lies. It starts in the centre.
        const fn anchor(anchor: Anchor) { anchor }
        /// Puts a box of this colour behind the children.
        const fn panel(color: Color) { panel: Some(Panel::Plain(color)) }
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
