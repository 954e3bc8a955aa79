//! Tests that play the game by themselves: at random, or in a search that goes on from new places.

mod finding;
mod gesture;
mod guided;
mod random;
mod shrink;

use std::fmt;
use std::marker::PhantomData;

pub use finding::{Finding, FindingKind};
use flipstage::draw::{Bounds, Screen};
use flipstage::ecs::World;
use flipstage::input::{Button, Control, Controls, PadAxis, PadButton};
use flipstage::math::Vec2;
use gesture::{Move, Repertoire};
use guided::Hints;
pub use guided::{Check, LONG_SEARCH, ROUTE_MARK};

use crate::play::Play;

/// Plays a game by itself, from where the script has left it. It is made by [`Play::explore`].
///
/// At first it plays at [`Random`]. A goal or a hint, such as [`cells`](Self::cells), makes it a
/// [`Guided`] search. Either finds a bug if an invariant is false after a tick, or if a tick fails,
/// panics, or leaves a frame that cannot be drawn or a save that cannot be written. The same game and
/// seed give the same result.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn walk(transform: &mut Transform, input: Res<Input>) {
///         transform.position.x += input.direction(Button::Left, Button::Right);
///     }
/// );
/// let game = Game::new("ledge", 64, 64).spawn(Transform::default()).systems(walk);
/// let on_ledge = |world: &World| world.query::<&Transform>().iter().all(|it| it.position.x < 5.0);
///
/// let mut play = flipstage_golden::play!(game);
/// play.explore([Button::Left]).runs(5).assert_always(on_ledge);
/// let finding = play.explore([Button::Left, Button::Right]).find(on_ledge).unwrap();
/// assert_eq!(finding.replay().ticks(), 5);
/// ```
#[must_use = "nothing is explored until an `assert_` or `find` method is called"]
pub struct Explorer<'a, Kind = Random> {
    play: &'a mut Play,
    repertoire: Repertoire,
    seed: u64,
    runs: Option<u32>,
    ticks: Option<u64>,
    hints: Hints<'a>,
    kind: PhantomData<Kind>,
}

/// The kind of [`Explorer`] whose runs all begin at the start, on the test's own thread.
#[derive(Debug)]
pub enum Random {}

/// The kind of [`Explorer`] that keeps the places it has reached, and goes on from the rare ones, on
/// all cores.
#[derive(Debug)]
pub enum Guided {}

/// Exploration.
impl Play {
    /// Sets out to play the game from here on, with these buttons. The [`Explorer`] can work other
    /// things too, so there may be none.
    pub fn explore(&mut self, buttons: impl IntoIterator<Item = Button>) -> Explorer<'_> {
        let moves = buttons.into_iter().map(Move::Button).collect();
        Explorer {
            seed: self.world().seed(),
            play: self,
            repertoire: Repertoire { moves, spares: Vec::new(), pads: 1 },
            runs: None,
            ticks: None,
            hints: Hints::default(),
            kind: PhantomData,
        }
    }
}

/// What it may do.
impl<Kind> Explorer<'_, Kind> {
    /// Works what the game's [`Controls<C>`] are bound to too: the resource's, and each entity's. Random
    /// play uses every binding, and a guided search the first of each control.
    ///
    /// # Panics
    /// If the world has none.
    #[track_caller]
    pub fn controls<C: Control>(mut self) -> Self {
        let world: &World = self.play.world();
        let all: Vec<&Controls<C>> =
            world.get_res().into_iter().chain(world.query::<&Controls<C>>()).collect();
        assert!(!all.is_empty(), "the world has no `Controls<{}>`", std::any::type_name::<C>());
        for (_, bindings) in all.iter().flat_map(|it| it.iter()) {
            for (index, binding) in bindings.iter().enumerate() {
                let moves = binding.sources().filter_map(Move::of);
                match index {
                    0 => self.repertoire.add(moves),
                    _ => self.repertoire.add_spares(moves),
                }
            }
        }
        self
    }

    /// Presses these buttons of a gamepad too.
    pub fn pad_buttons(mut self, buttons: impl IntoIterator<Item = PadButton>) -> Self {
        self.repertoire.add(buttons.into_iter().map(Move::PadButton));
        self
    }

    /// Plays with so many gamepads, and unplugs them too. Otherwise there is one, which stays in.
    pub fn pads(mut self, count: u8) -> Self {
        self.repertoire.pads = count;
        self.repertoire.add([Move::Unplug]);
        self
    }

    /// Moves these sticks and triggers too.
    pub fn axes(mut self, axes: impl IntoIterator<Item = PadAxis>) -> Self {
        self.repertoire.add(axes.into_iter().map(Move::Axis));
        self
    }

    /// Moves the pointer about the frame too. A guided search that has `MouseLeft` also aims its clicks at
    /// nodes that are [`Pointable`](flipstage::pointer::Pointable).
    pub fn pointer(mut self) -> Self {
        self.repertoire.add([Move::Pointer(self.play.world().res::<Screen>().size())]);
        self
    }

    /// Touches the frame too, with up to three fingers.
    pub fn touches(mut self) -> Self {
        let half: Vec2 = self.play.world().res::<Screen>().size() / 2.0;
        self.repertoire.add([Move::Touch(Bounds::new(-half, half))]);
        self
    }

    /// Types the characters of this text too, one at a time.
    pub fn text(mut self, characters: &str) -> Self {
        self.repertoire.add(characters.chars().map(Move::Type));
        self
    }

    /// Sets the seed of the random input. It starts as the game's own.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl<Kind> fmt::Debug for Explorer<'_, Kind> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Explorer");
        fields.field("play", &self.play).field("seed", &self.seed).finish_non_exhaustive()
    }
}
