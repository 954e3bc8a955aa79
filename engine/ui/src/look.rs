//! What a widget knows of itself and of the theme when it is measured and shown.

use std::fmt::{self, Display};

use flipstage_core::draw::{Align, Color, Shape, Text};
use flipstage_core::ecs::{Entity, Node, World, scene};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::transform::Transform;

use super::dress::Dress;
use super::layout::Placed;
use super::operate::{Handling, Listening};
use super::style::outline;
use super::{ButtonLook, MenuStyle, drag, tree, widget};

/// A [`Widget`](super::Widget)'s size and state, and the parts of its [`MenuStyle`] to build it from.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    world: &'a World,
    entity: Entity,
    style: &'a MenuStyle,
    state: &'a ButtonLook,
}

impl<'a> Look<'a> {
    /// What lies in a control, as a label may in a button, takes its colours from that.
    pub(super) fn of(world: &'a World, entity: Entity) -> Self {
        let style = MenuStyle::of(world, entity);
        let is_worked =
            |it: &Entity| widget::of(world, *it).is_some_and(|it| it.role().is_worked());
        let state = tree::line(world, entity).find(is_worked).map_or(&style.panel, |control| {
            let handling: Handling = world.get(control).copied().unwrap_or_default();
            let is_pressed = handling.hand.is_some() && (handling.is_over || handling.is_taken);
            match () {
                () if !widget::is_enabled(world, control) => &style.disabled,
                () if is_pressed || drag::is_carried(world, control) => &style.pressed,
                () if world.get::<Dress>(control).is_some_and(|it| it.is_lit) => &style.focused,
                () => &style.normal,
            }
        });
        Self { world, entity, style, state }
    }

    /// The world that the widget is in.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The widget's entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The size that it was given. While it is measured, that is still the last one.
    pub fn size(&self) -> Vec2 {
        Placed::of(self.world, self.entity).size
    }

    /// Whether it has the focus, or is pointed at in a menu that has none.
    pub fn is_focused(&self) -> bool {
        self.world.get::<Dress>(self.entity).is_some_and(|it| it.is_lit)
    }

    /// Whether it waits for a press, after [`Response::listen`](super::Response::listen).
    pub fn is_listening(&self) -> bool {
        self.world.has::<Listening>(self.entity)
    }

    /// The size of the theme's text, to scale other things by.
    pub fn unit(&self) -> f32 {
        self.style.text_size
    }

    /// The room on each side of a label, and above and below it.
    pub fn padding(&self) -> Vec2 {
        self.style.padding
    }

    /// The colour of text and marks, in the widget's present state.
    pub fn ink(&self) -> Color {
        self.state.text
    }

    /// The colour of text on a control at rest, for what does not lie on the [plate](Self::plate).
    pub fn resting_ink(&self) -> Color {
        self.style.normal.text
    }

    /// The colours of a bar's empty part and of its full one.
    pub fn bar_colors(&self) -> (Color, Color) {
        let is_enabled = widget::of(self.world, self.entity).is_none_or(|it| it.is_enabled());
        (self.style.track, if is_enabled { self.style.filling } else { self.ink() })
    }

    /// Text in the theme's font and the widget's colour.
    pub fn text(&self, content: impl Display) -> Text {
        self.rich(Text::new(content))
    }

    /// The same for a text that has spans.
    pub fn rich(&self, text: Text) -> Text {
        self.style.dress(text).color(self.ink())
    }

    /// The widget's background: a shape, and the theme's sprite if it has one.
    pub fn plate(&self) -> Node {
        self.state.plate(self.size(), self.style.corner_radius)
    }

    /// A filled box whose corners are as round as the theme's.
    pub fn bar(&self, size: Vec2, color: Color) -> Shape {
        outline(size, self.style.corner_radius).fill(color)
    }

    /// The size of a plate around content of this size.
    pub fn padded(&self, content: Vec2) -> Vec2 {
        (content + 2.0 * self.padding()).max(vec2(self.style.min_width, 0.0))
    }

    /// The size of a widget with a label on its left, and something this wide on its right.
    pub fn row_size(&self, label: &str, width: f32) -> Vec2 {
        let gap = if label.is_empty() { 0.0 } else { self.unit() };
        self.padded(self.text(label).measure() + vec2(gap + width, 0.0))
    }

    /// The plate and the label of such a widget.
    pub fn row(&self, label: &str) -> Node {
        let label = self.text(label).align(Align::Left);
        scene![self.plate(), [Transform::xy(-self.right(), 0.0), label]]
    }

    /// The x at which the padding on the right begins.
    pub fn right(&self) -> f32 {
        self.size().x / 2.0 - self.padding().x
    }
}

impl fmt::Debug for Look<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Look").field("entity", &self.entity).finish_non_exhaustive()
    }
}
