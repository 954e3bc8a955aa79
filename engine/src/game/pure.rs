//! Adding pure functions and views to a game.

use super::Game;
use crate::Declare;
use crate::ecs::{Component, Event, Model, Node, QueryFilter, Scene, When, pure};
use crate::input::InputEvent;
use crate::time::Time;

/// With these, a whole game can be written without a mutable reference.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Heading(f32);
///
/// fn steer(event: InputEvent, heading: &Heading) -> Option<Heading> {
///     (event == InputEvent::Press(Button::Space)).then(|| Heading(-heading.0))
/// }
///
/// fn drive(scene: Scene, time: Time) -> Scene {
///     let step = vec2(scene.res::<Heading>().0 * time.delta(), 0.0);
///     scene.edit("car", |place: Transform| Transform::at(place.position + step))
/// }
///
/// fn arrow(heading: &Heading) -> Node {
///     scene![Text::new(if heading.0 < 0.0 { "<" } else { ">" })]
/// }
///
/// let game = Game::new("car", 64, 64)
///     .resource(Heading(60.0))
///     .spawn(scene![Name::new("car"), Shape::rect(8.0, 4.0)])
///     .on_input(steer)
///     .update(drive)
///     .hud(arrow);
/// let mut stage = game.start(0)?;
/// stage.tick(&[InputEvent::Press(Button::Space)])?;
/// assert!(Scene::of(stage.world()).get::<Transform>("car").unwrap().position.x < 0.0);
/// # Ok::<(), flipstage::Error>(())
/// ```
impl Game {
    /// Calls a pure function once a tick, in its turn among the systems of `Update`. To give it a
    /// condition or another schedule, add [`pure(function)`](pure) as a system.
    pub fn update(
        self,
        function: impl for<'w> Fn(Scene<'w>, Time) -> Scene<'w> + Send + Sync + 'static,
    ) -> Self {
        self.systems(pure(function))
    }

    /// Calls a pure function with each input event and the resource `D`, before `Update`.
    ///
    /// It returns the new `D`, or `None` to leave the event unhandled for the next such function.
    /// [`Input`](crate::input::Input) shows every event, handled or not.
    pub fn on_input<D: Component>(
        self,
        function: impl Fn(InputEvent, &D) -> Option<D> + Send + Sync + 'static,
    ) -> Self {
        self.setup(|world| _ = world.add_input_handler(function))
    }

    /// Calls a pure function for each event that its [`When`] names, such as the start or the end of
    /// a contact. See [`World::react`](crate::ecs::World::react).
    pub fn react<E: Event, F: QueryFilter + 'static>(
        self,
        function: impl for<'w> Fn(Scene<'w>, When<E, F>) -> Scene<'w> + Send + Sync + 'static,
    ) -> Self {
        self.setup(|world| _ = world.react(function))
    }

    /// Shows the resource `M` in the world, as `describe` has it. That is called at start-up, and
    /// then at the end of each tick in which the model changed. The model may be a tuple of resources.
    ///
    /// [`Mount`](crate::ecs::Mount) tells how the nodes follow their description.
    pub fn view<M: Model>(self, describe: impl Fn(&M) -> Node + Send + Sync + 'static) -> Self {
        self.setup(|world| _ = world.add_view(describe))
    }

    /// Like [`view`](Self::view), but fixed to the screen, above the world.
    pub fn hud<M: Model>(self, describe: impl Fn(&M) -> Node + Send + Sync + 'static) -> Self {
        self.setup(|world| _ = world.add_hud(describe))
    }
}
