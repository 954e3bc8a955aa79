//! Adding wires to a game.

use super::Game;
use crate::ecs::{Component, Event, Node};
use crate::wire::{DeclareWires, Wire};

impl Game {
    /// Adds a wire that sets the resource `T`, from start-up on. It replaces an earlier one for `T`.
    ///
    /// The wire is a resource itself. Unless the game has it already, [`wire::drive::<T>`](crate::wire::drive)
    /// is added here among the systems of `Update`.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// #[derive(Component, Clone)]
    /// struct Taps(u32);
    ///
    /// let taps = Wire::just_pressed(Button::Space).count().hold_or(0).map(Taps);
    /// let game = Game::new("taps", 64, 64).wire(taps).hud(|taps: &Taps| scene![Text::new(taps.0)]);
    ///
    /// let mut stage = game.start(0)?;
    /// stage.tick(&[InputEvent::Press(Button::Space)])?;
    /// assert_eq!(stage.world().res::<Taps>().0, 1);
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn wire<T: Component>(self, wire: Wire<(), T>) -> Self {
        self.setup(|world| _ = world.add_wire(wire))
    }

    /// Adds a wire that describes a scene, which the world follows as it does a [`view`](Self::view).
    /// It is stepped here among the systems of `Update`. While it inhibits, the scene stays.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let ready = Wire::constant(scene![Hud, Text::new("READY")]).lasting(2.0);
    /// let game = Game::new("race", 64, 64).wire_view(ready.then(Wire::constant(Node::new())));
    /// ```
    pub fn wire_view(self, wire: Wire<(), Node>) -> Self {
        self.setup(|world| _ = world.add_wire_view(wire))
    }

    /// Adds a wire whose events are sent as messages. It is stepped here among the systems of `Update`.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// #[derive(Event, Clone)]
    /// struct Wave(usize);
    ///
    /// let waves = Wire::periodic_list(30.0, [Wave(3), Wave(5), Wave(8)]);
    /// let game = Game::new("siege", 64, 64).wire_send(waves);
    /// ```
    pub fn wire_send<E: Event>(self, wire: Wire<(), Option<E>>) -> Self {
        self.setup(|world| _ = world.add_wire_send(wire))
    }
}
