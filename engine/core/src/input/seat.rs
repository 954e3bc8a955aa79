//! Whose devices and whose screen, where players are on several machines.

use std::iter::successors;

use super::{Button, Input, InputEvent};
use crate::ecs::{Component, Entity, World};
use crate::state::State;

const MOUSE: [Button; 3] = [Button::MouseLeft, Button::MouseMiddle, Button::MouseRight];

/// Gives a node and its descendants to the player with this number, counted from 0.
///
/// On one machine that changes nothing. Online, their [`Controls`](super::Controls) hear only that
/// player, and their cameras, huds and ears are only on that player's machine.
///
/// ```
/// use flipstage::input::Seat;
/// use flipstage::prelude::*;
///
/// let keys = |player| (Seat(player), Controls::new().bind("jump", Button::Space));
/// let mut stage = Game::new("two", 8, 8).spawn(keys(0)).spawn(keys(1)).start(0)?;
/// stage.tick(&[InputEvent::Player(1), InputEvent::Press(Button::Space)])?;
/// for (player, controls) in stage.world().query::<(&Seat, &Controls<&str>)>() {
///     assert_eq!(controls.pressed("jump"), player.0 == 1);
/// }
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Seat(pub u8);

#[derive(State, Clone, Debug, Default)]
pub(crate) struct Player {
    pub input: Input,
    is_absent: bool,
    /// Whether the shared pointer follows only theirs.
    has_mouse: bool,
}

impl Seat {
    /// How many can play online.
    pub const MOST: u8 = 4;

    /// The player of a node: its own, or that of the nearest ancestor that has one.
    pub fn of(world: &World, node: Entity) -> Option<Self> {
        successors(Some(node), |it| world.parent(*it)).find_map(|it| world.get(it).copied())
    }

    /// Whether a camera, a hud or an ear on this node counts on this machine. During a tick every
    /// machine is that of player 0, so the answer cannot make two of them differ.
    pub fn is_here(world: &World, node: Entity) -> bool {
        let input = world.get_res::<Input>().filter(|input| input.is_online());
        input.is_none_or(|input| Self::of(world, node).is_none_or(|it| it.0 == input.viewer))
    }
}

impl Input {
    /// Whether the players are on several machines. It comes as input with a match's first tick, so
    /// a replay of the match says the same.
    pub fn is_online(&self) -> bool {
        !self.players.is_empty()
    }

    /// The input of one player, with a pointer of their own. On one machine it is everybody's.
    pub fn player(&self, player: Seat) -> &Self {
        self.players.get(usize::from(player.0)).map_or(self, |it| &it.input)
    }

    /// Whether a match goes on without this player, who has dropped out or has not come yet. On one
    /// machine nobody is absent.
    pub fn is_absent(&self, player: Seat) -> bool {
        self.players.get(usize::from(player.0)).is_some_and(|it| it.is_absent)
    }

    /// The player whose screen is being drawn. During a tick that is player 0.
    pub fn viewer(&self) -> Seat {
        Seat(self.viewer)
    }

    /// Takes in an event of one player. Together they are like hands on one keyboard, and on one mouse,
    /// which is a player's own from their press until they let go.
    pub(super) fn push_from(&mut self, player: u8, event: InputEvent) {
        let finger = self.real.now.pointing;
        let points =
            |it: &Player| it.has_mouse || finger.is_some() && it.input.real.now.pointing == finger;
        let is_taken = (0..).zip(&self.players).any(|(other, it)| points(it) && other != player);
        let Player { input, is_absent, has_mouse } = &mut self.players[usize::from(player)];
        input.real.push(event);
        let (pointer, held) = (input.real.now.pointer, &input.real.now.held);
        match event {
            InputEvent::Absent | InputEvent::Present => *is_absent = event == InputEvent::Absent,
            InputEvent::Pointer(_) | InputEvent::PointingFinger(_) if is_taken => return,
            InputEvent::Press(button) | InputEvent::Release(button) if MOUSE.contains(&button) => {
                if is_taken {
                    return;
                }
                if event == InputEvent::Press(button) {
                    self.real.push(InputEvent::Pointer(pointer));
                }
                self.real.push(event);
                *has_mouse =
                    MOUSE.iter().any(|it| held.contains(it) && self.real.now.held.contains(it));
                return;
            }
            _ => {}
        }
        let is_held =
            |button| self.players.iter().any(|it| it.input.real.now.held.contains(&button));
        if !matches!(event, InputEvent::Release(button) if is_held(button)) {
            self.real.push(event);
        }
    }
}
