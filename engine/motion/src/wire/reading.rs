//! Wires that read the game around them.

use flipstage_core::ecs::{Component, World};
use flipstage_core::input::{Button, Input};
use flipstage_core::{Error, ErrorKind};

use super::Wire;
use super::machine::Outline;
use super::step::Step;
use super::values::Shared;

/// Reading the game. These wires fail unless they are in a game, or stepped with
/// [`step_in`](Wire::step_in).
impl<A: 'static, B: 'static> Wire<A, B> {
    /// Produces a function of the resource `R`. It fails if there is none.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let steering = Wire::resource(|input: &Input| input.direction(Button::Left, Button::Right));
    /// let paddle = (steering * 90.0).integral(0.0).map(|x| Transform::xy(x, -20.0));
    /// let game = Game::new("paddle", 64, 64).spawn(scene![Shape::rect(16.0, 4.0), paddle]);
    /// ```
    pub fn resource<R: Component>(read: impl Fn(&R) -> B + Send + Sync + 'static) -> Self {
        Self::build("resource", Outline::default(), Shared::new(read), |read, step, _| {
            Ok(read(resource(step)?))
        })
    }

    /// Produces a function of the component `C` on the wire's own entity. It fails if there is none.
    pub fn component<C: Component>(read: impl Fn(&C) -> B + Send + Sync + 'static) -> Self {
        Self::build("component", Outline::default(), Shared::new(read), |read, step, _| {
            let refuse = |problem: &str| {
                let message = format!("a wire reads the `{}` of its entity, {problem}", C::NAME);
                Error::new(ErrorKind::NoMatch, message)
            };
            let entity = (step.moment.entity)
                .ok_or_else(|| refuse("but is on none: spawn it, or use `Wire::world`"))?;
            let component = world(step)?.get(entity);
            Ok(read(component.ok_or_else(|| refuse("which has none: add one beside the wire"))?))
        })
    }

    /// Produces a function of the whole world.
    pub fn world(read: impl Fn(&World) -> B + Send + Sync + 'static) -> Self {
        Self::build("world", Outline::default(), Shared::new(read), |read, step, _| {
            Ok(read(world(step)?))
        })
    }
}

impl<A: 'static> Wire<A, bool> {
    /// Whether the button is down, as [`Input::pressed`] has it.
    pub fn pressed(button: Button) -> Self {
        Self::build("pressed", Outline::default(), button, |button, step, _| {
            Ok(resource::<Input>(step)?.pressed(*button))
        })
    }
}

impl<A: 'static> Wire<A, Option<()>> {
    /// An event in each tick in which the button goes down.
    pub fn just_pressed(button: Button) -> Self {
        Self::build("just_pressed", Outline::default(), button, |button, step, _| {
            Ok(resource::<Input>(step)?.just_pressed(*button).then_some(()))
        })
    }

    /// An event in each tick in which the button comes up.
    pub fn just_released(button: Button) -> Self {
        Self::build("just_released", Outline::default(), button, |button, step, _| {
            Ok(resource::<Input>(step)?.just_released(*button).then_some(()))
        })
    }
}

fn world(step: Step<'_>) -> Result<&World, Error> {
    step.moment.world.ok_or_else(|| {
        let message = "a wire reads the world, but is stepped without one: use `step_in`";
        Error::invalid(message)
    })
}

fn resource<R: Component>(step: Step<'_>) -> Result<&R, Error> {
    world(step)?.get_res().ok_or_else(|| {
        let message = format!("a wire reads the resource `{}`, which is missing: add it", R::NAME);
        Error::new(ErrorKind::MissingResource, message)
    })
}
