//! Ending a run from inside the game.

use crate::ecs::Component;

/// The resource that ends the run after this tick, as closing the window does.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     fn leave(input: Res<Input>, mut commands: Commands) {
///         if input.just_pressed(Button::Escape) {
///             commands.insert_resource(Quit);
///         }
///     }
/// );
///
/// let mut stage = Game::new("brief", 8, 8).systems(leave).start(0)?;
/// stage.tick(&[InputEvent::Press(Button::Escape)])?;
/// assert!(stage.has_quit());
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Quit;
