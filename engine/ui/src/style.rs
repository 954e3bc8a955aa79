//! What menus look like.

use std::sync::LazyLock;

use flipstage_core::asset::Reloaded;
use flipstage_core::draw::{Color, Font, Shape, Sprite, Text};
use flipstage_core::ecs::{Component, Entity, Node, World, scene};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::state::State;

/// The theme: the look of a menu or a widget and of all that is in it. As a resource, it is that of every menu
/// without one of its own. Lengths are in the units of the screen.
///
/// ```
/// use flipstage::prelude::*;
///
/// let game = Game::new("caves", 320, 180).resource(MenuStyle::pixel().accent(Color::ORANGE));
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
pub struct MenuStyle {
    font: Font,
    pub(super) text_size: f32,
    pub(super) padding: Vec2,
    pub(super) min_width: f32,
    pub(super) gap: f32,
    pub(super) margin: f32,
    pub(super) corner_radius: f32,
    pub(super) normal: ButtonLook,
    pub(super) focused: ButtonLook,
    pub(super) pressed: ButtonLook,
    pub(super) disabled: ButtonLook,
    pub(super) panel: ButtonLook,
    pub(super) track: Color,
    pub(super) filling: Color,
}

impl MenuStyle {
    /// Dark, rounded buttons in the default font at size 16.
    pub fn new() -> Self {
        let plain = ButtonLook::new(Color::hex(0x262b44), Color::hex(0xdfe4f2));
        let plain = plain.border(Color::hex(0x4a5478), 1.0);
        let style = Self {
            font: Font::default(),
            text_size: 16.0,
            padding: vec2(16.0, 5.0),
            min_width: 0.0,
            gap: 6.0,
            margin: 12.0,
            corner_radius: 6.0,
            normal: plain.clone(),
            focused: plain.clone(),
            panel: ButtonLook { fill: Color::hex(0x171a2e), ..plain.clone() },
            track: Color::hex(0x0d0f1c),
            filling: Color::WHITE,
            pressed: plain,
            disabled: ButtonLook::new(Color::hex(0x1c2033), Color::hex(0x666e8c)),
        };
        style.accent(Color::hex(0x3b62d9))
    }

    /// Small, square buttons in [`Font::pixel`], for pixel art.
    pub fn pixel() -> Self {
        Self::new()
            .font(Font::pixel(), 8.0)
            .padding(10.0, 3.0)
            .gap(4.0)
            .margin(6.0)
            .corner_radius(0.0)
    }

    /// Makes the looks of a focused and of a pressed button, and the full part of a bar, from one colour.
    #[must_use]
    pub fn accent(self, color: Color) -> Self {
        let luma = 2 * u32::from(color.r) + 7 * u32::from(color.g) + u32::from(color.b);
        let text = if luma > 1400 { Color::hex(0x14172a) } else { Color::WHITE };
        let focused = ButtonLook::new(color, text).border(color.lerp(Color::WHITE, 0.6), 1.0);
        let pressed = ButtonLook::new(color.lerp(Color::BLACK, 0.3), text).border(color, 1.0);
        Self { focused, pressed, filling: color.lerp(Color::WHITE, 0.45), ..self }
    }

    setters! {
        /// Sets the typeface and the size of labels.
        fn font(font: impl Into<Font>, size: f32) { font: font.into(), text_size: size }
        /// Sets the room on each side of a label, and above and below it.
        fn padding(x: f32, y: f32) { padding: vec2(x, y) }
        /// Sets the least width of a button. It starts at 0.
        fn min_width(min_width: f32) { min_width }
        /// Sets the room between a menu's children.
        fn gap(gap: f32) { gap }
        /// Sets the room between a menu and the edge of the screen, or of its panel.
        fn margin(margin: f32) { margin }
        /// Sets how round the corners of buttons and panels are.
        fn corner_radius(corner_radius: f32) { corner_radius }
        /// Sets the look of a button at rest.
        fn normal(normal: ButtonLook) { normal }
        /// Sets the look of the button that has the focus, or is pointed at.
        fn focused(focused: ButtonLook) { focused }
        /// Sets the look of a button that the pointer or a finger holds down.
        fn pressed(pressed: ButtonLook) { pressed }
        /// Sets the look of a button that is not enabled.
        fn disabled(disabled: ButtonLook) { disabled }
        /// Sets the look of [framed](super::Menu::framed) menus and of tooltips, and the colour of labels.
        fn panel(panel: ButtonLook) { panel }
        /// Sets the colours of the empty and the full part of sliders, toggles and bars.
        fn bars(track: Color, filling: Color) { track, filling }
    }

    /// With newer images and fonts, if there are any.
    pub(super) fn reloaded(&self, reloaded: &Reloaded) -> Option<Self> {
        let mut new = self.clone();
        new.font = reloaded.newer_font(&self.font).unwrap_or(new.font);
        for look in
            [&mut new.normal, &mut new.focused, &mut new.pressed, &mut new.disabled, &mut new.panel]
        {
            look.sprite = look.sprite.take().map(|old| reloaded.newer_sprite(&old).unwrap_or(old));
        }
        (new != *self).then_some(new)
    }

    /// That of the nearest node in its menu that has one, or else the game's.
    pub(super) fn of(world: &World, entity: Entity) -> &Self {
        static DEFAULT: LazyLock<MenuStyle> = LazyLock::new(MenuStyle::new);
        let own = super::tree::line(world, entity).find_map(|node| world.get(node));
        own.or(world.get_res::<Self>()).unwrap_or_else(|| &DEFAULT)
    }

    pub(super) fn dress(&self, text: Text) -> Text {
        text.font(self.font.clone()).size(self.text_size)
    }
}

impl Default for MenuStyle {
    fn default() -> Self {
        Self::new()
    }
}

/// A widget in one of its states, or a panel, for a [`MenuStyle`].
#[derive(State, Clone, Debug, PartialEq)]
pub struct ButtonLook {
    pub(super) fill: Color,
    pub(super) text: Color,
    pub(super) border: Option<(Color, f32)>,
    pub(super) sprite: Option<Sprite>,
}

impl ButtonLook {
    /// The colours of the button and of its label.
    pub fn new(fill: Color, text: Color) -> Self {
        Self { fill, text, border: None, sprite: None }
    }

    /// Draws a line just inside the edge.
    #[must_use]
    pub fn border(self, color: Color, width: f32) -> Self {
        Self { border: Some((color, width)), ..self }
    }

    /// Draws a sprite, usually a nine-slice, at the button's size between the fill and the label.
    #[must_use]
    pub fn sprite(self, sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), ..self }
    }

    pub(super) fn shape(&self, size: Vec2, radius: f32) -> Shape {
        match self.border {
            Some((color, width)) => {
                outline(size - width, radius - width / 2.0).stroke(color, width)
            }
            None => outline(size, radius),
        }
        .fill(self.fill)
    }

    pub(super) fn sprite_at(&self, size: Vec2) -> Option<Sprite> {
        self.sprite.clone().map(|sprite| sprite.size(size.x, size.y).anchor(0.5, 0.5))
    }

    pub(super) fn plate(&self, size: Vec2, radius: f32) -> Node {
        scene![
            self.shape(size, radius),
            if let Some(sprite) = self.sprite_at(size) {
                sprite
            }
        ]
    }
}

pub(super) fn outline(size: Vec2, radius: f32) -> Shape {
    let size = size.max(Vec2::ZERO);
    Shape::rounded_rect(size.x, size.y, radius.max(0.0))
}
