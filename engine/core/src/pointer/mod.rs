//! Pointer events on nodes: for the mouse and for fingers, in the world and on the screen.
//!
//! Each event is triggered at a [`Pointable`] node in `PreUpdate`, from the game's
//! [`Input`]. So a press that a menu took never comes here.
//!
//! ```
//! use flipstage::pointer::{Pointable, PointerDrag};
//! use flipstage::prelude::*;
//!
//! fn carry(drag: On<PointerDrag>, mut places: Query<&mut Transform>) {
//!     places.get_mut(drag.entity()).unwrap().position += drag.delta;
//! }
//!
//! let card = scene![Name::new("card"), Pointable, Shape::rect(20.0, 30.0)];
//! let mut stage = Game::new("table", 64, 64).spawn(card).observe(carry).start(0)?;
//! stage.tick(&[InputEvent::Press(Button::MouseLeft), InputEvent::Pointer(vec2(9.0, 0.0))])?;
//! assert_eq!(Scene::of(stage.world()).get::<Transform>("card").unwrap().position.x, 9.0);
//! # Ok::<(), flipstage::Error>(())
//! ```

mod aim;
mod track;

use crate::Error;
use crate::draw::{Pane, screen_to_world};
use crate::ecs::{Component, Entity, Event, PreUpdate, World};
use crate::input::{Button, Input};
use crate::math::Vec2;
use crate::state::State;

/// Has pointer events triggered at a node, for what it and its descendants show.
///
/// Of several under the pointer, the foremost gets them. A descendant that is `Pointable` itself
/// gets its own. Other nodes do not stand in the way.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointable;

/// What presses a node.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pointer {
    /// A button of the mouse.
    Mouse(Button),
    /// A finger, by its number.
    Finger(u32),
}

impl Pointer {
    /// Whether it is the left button or a finger.
    pub fn is_primary(self) -> bool {
        matches!(self, Self::Mouse(Button::MouseLeft) | Self::Finger(_))
    }
}

/// The mouse or a finger is now over the node, and none was before. It may be the node that moved.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerEnter;

/// Neither the mouse nor a finger is over the node any longer.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerLeave;

/// A button or a finger went down on the node, which gets its drags and its release wherever it goes.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerPress {
    /// Which.
    pub pointer: Pointer,
    /// Where it is in the world, or on the screen for a node that is fixed there.
    pub position: Vec2,
}

/// What pressed the node has moved, after first going four units of the screen from where it pressed.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerDrag {
    /// Which.
    pub pointer: Pointer,
    /// Where it is in the world, or on the screen for a node that is fixed there.
    pub position: Vec2,
    /// How far it has moved since the last such event, in the space of the node's parent. Add it to
    /// the node's position to carry that along.
    pub delta: Vec2,
    /// How far it has moved since the press, in the same space.
    pub offset: Vec2,
}

/// What pressed the node has let go, or the press is cancelled.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerRelease {
    /// Which.
    pub pointer: Pointer,
    /// Where it is in the world, or on the screen for a node that is fixed there.
    pub position: Vec2,
    /// The foremost [`Pointable`] node there, but for this one and its descendants: where it is dropped.
    pub over: Option<Entity>,
    /// Whether nobody let go: a modal menu has opened, or the game has gone back to the middle of the
    /// press. The position is then that of the last drag.
    pub is_cancelled: bool,
}

/// Follows a [`PointerRelease`] that was over the node, if there was no drag.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerClick {
    /// Which.
    pub pointer: Pointer,
    /// Where it is in the world, or on the screen for a node that is fixed there.
    pub position: Vec2,
}

pub(crate) fn plugin(world: &mut World) {
    world.add_systems(PreUpdate, track::track_pointers);
}

/// Takes the pointer into the world, through the viewport that it is in or else the main camera.
/// Online, each player's goes through what they see.
pub(crate) fn look_through_cameras(world: &mut World) -> Result<(), Error> {
    let in_world = |world: &World, point| {
        let pane = Pane::at(world, point).and_then(|pane| pane.to_world(world).ok());
        pane.map_or_else(|| screen_to_world(world), Ok).map(|it| it.transform_point2(point))
    };
    for player in (0..world.res::<Input>().players.len()).rev() {
        world.res_mut::<Input>().viewer = player as u8;
        let point = in_world(world, world.res::<Input>().players[player].input.pointer())?;
        world.res_mut::<Input>().players[player].input.set_world_pointer(point);
    }
    let input = world.res::<Input>();
    if input.is_online() || Pane::at(world, input.pointer()).is_some() {
        let point = in_world(world, input.pointer())?;
        world.res_mut::<Input>().set_world_pointer(point);
    }
    Ok(())
}
