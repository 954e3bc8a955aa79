//! Buttons, and what a click does.

use std::fmt::{self, Display};
use std::sync::Arc;

use flipstage_core::ecs::{Component, Event, Mode, ModeValue, Node, World, scene};
use flipstage_core::input::Source;
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::{Error, ErrorKind, Quit};

use crate::{AsWidget, Gesture, Look, Response, Widget};

type Reaction = Arc<dyn Fn(&mut World) -> Result<(), Error> + Send + Sync>;

/// A button in a [`Menu`](crate::Menu), which must be its parent. The menu sets its position, and
/// its shape, sprite and text by the [`MenuStyle`](crate::MenuStyle).
///
/// A click triggers [`Clicked`] at it, and then runs its reactions in the order they were added.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Lives(u32);
///
/// let cheat = MenuButton::new("More lives").on_click(|world| world.res_mut::<Lives>().0 += 1);
/// let game = Game::new("cat", 160, 90).resource(Lives(8)).spawn(scene![Menu::column(), [cheat]]);
/// let mut stage = game.start(0)?;
/// stage.tick(&[InputEvent::Press(Button::MouseLeft), InputEvent::Release(Button::MouseLeft)])?;
/// assert_eq!(stage.world().res::<Lives>().0, 9);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone)]
#[require(AsWidget<Self>)]
pub struct MenuButton {
    label: Arc<str>,
    is_enabled: bool,
    pub(crate) size: Option<Vec2>,
    shortcuts: Vec<Source>,
    #[state(skip)]
    reactions: Vec<Reaction>,
}

/// The event that is triggered at a [`MenuButton`] when it is clicked, by any device.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clicked;

impl MenuButton {
    /// A button that shows anything that prints.
    pub fn new(label: impl Display) -> Self {
        let label: Arc<str> = label.to_string().into();
        Self { label, is_enabled: true, size: None, shortcuts: Vec::new(), reactions: Vec::new() }
    }

    /// Calls a function at each click.
    #[must_use]
    pub fn on_click(self, react: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        self.react(move |world| {
            react(world);
            Ok(())
        })
    }

    /// Sets the [`Mode`] at a click. The switch happens in the same tick.
    #[must_use]
    pub fn switch_to<M: ModeValue>(self, mode: M) -> Self {
        self.react(move |world| {
            let Some(present) = world.get_res_mut::<Mode<M>>() else {
                let name = std::any::type_name::<M>();
                let message = format!("the game has no mode `{name}`: add it with `Game::mode`");
                return Err(Error::new(ErrorKind::MissingResource, message));
            };
            present.set(mode.clone());
            Ok(())
        })
    }

    /// Has the game [`Quit`] at a click.
    #[must_use]
    pub fn quit(self) -> Self {
        self.on_click(|world| _ = world.insert_resource(Quit))
    }

    /// Adds a key or a pad's button that clicks it wherever the focus is.
    #[must_use]
    pub fn shortcut(mut self, source: impl Into<Source>) -> Self {
        self.shortcuts.push(source.into());
        self
    }

    /// Sets whether it can be focused and clicked. It starts enabled.
    #[must_use]
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Gives it this size, whatever its label and its neighbours.
    #[must_use]
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: Some(vec2(width, height)), ..self }
    }

    /// What it says.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Replaces what it says.
    pub fn set_label(&mut self, label: impl Display) {
        self.label = label.to_string().into();
    }

    /// Whether it can be focused and clicked.
    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// Enables or disables it.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.is_enabled = is_enabled;
    }

    fn react(
        mut self,
        react: impl Fn(&mut World) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.reactions.push(Arc::new(react));
        self
    }
}

impl fmt::Debug for MenuButton {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("MenuButton");
        fields.field("label", &self.label).field("is_enabled", &self.is_enabled);
        fields.finish_non_exhaustive()
    }
}

impl Widget for MenuButton {
    fn label(&self) -> &str {
        &self.label
    }

    fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    fn shortcuts(&self) -> &[Source] {
        &self.shortcuts
    }

    fn measure(&self, look: &Look<'_>, _: Option<f32>) -> Vec2 {
        look.padded(look.text(&self.label).measure())
    }

    fn view(&self, look: &Look<'_>) -> Node {
        scene![look.plate(), look.text(&self.label)]
    }

    fn handle(&mut self, gesture: Gesture, response: &mut Response<'_>) -> bool {
        let (entity, reactions) = (response.look.entity(), self.reactions.clone());
        response.then(move |world| {
            world.trigger_at(entity, Clicked);
            reactions.iter().try_for_each(|react| react(world))
        });
        matches!(gesture, Gesture::Click(_))
    }
}
