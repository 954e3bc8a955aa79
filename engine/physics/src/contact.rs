//! The events of touching and parting.

use std::ops::Deref;

use flipstage_core::ecs::{Commands, Entity, Event};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;

use super::entity_map::EntityMap;
use super::ranks::Ranks;

/// Two colliders that touch or overlap, told from the side of one.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The entity of this side's collider.
    pub collider: Entity,
    /// The entity of its body, or of the collider if it has none.
    pub body: Entity,
    /// The entity of the other collider.
    pub other: Entity,
    /// The entity of that one's body, or of the collider if it has none.
    pub other_body: Entity,
    /// Where they meet, in the world.
    pub point: Vec2,
    /// The direction from the other collider towards this one, of length 1.
    pub normal: Vec2,
    /// How hard they pushed each other along the normal in one tick: a mass times pixels a second.
    /// It is zero for a sensor.
    pub impulse: f32,
}

/// Two colliders began to touch or overlap. It dereferences to their [`Contact`].
///
/// Each of the two gets the event, told from its own side, and so does its body if that is another
/// entity. All the contacts of a tick are reported before any command of their observers applies.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Vase;
///
/// system!(
///     fn shatter(on: On<ContactStart, With<Vase>>, mut commands: Commands) {
///         if on.impulse > 200.0 {
///             commands.despawn(on.body);
///         }
///     }
/// );
/// ```
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct ContactStart(Contact);

/// Two colliders parted. Every [`ContactStart`] gets exactly one. It dereferences to their
/// [`Contact`] as it was when it started.
///
/// When one of the two is removed or despawned, this comes first, while it can still be read.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct ContactEnd(Contact);

impl Deref for ContactStart {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.0
    }
}

impl Deref for ContactEnd {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.0
    }
}

impl Contact {
    /// The same contact from the other side.
    pub(super) fn reversed(self) -> Self {
        let Self { collider: other, body: other_body, other: collider, other_body: body, .. } =
            self;
        Self { collider, body, other, other_body, normal: -self.normal, ..self }
    }

    fn tell(&self, event: impl Event + Copy, commands: &mut Commands<'_>) {
        commands.trigger_first(self.collider, event);
        if self.body != self.collider {
            commands.trigger_first(self.body, event);
        }
    }
}

/// The contacts that have started and not ended. Rapier reports the end of a removed collider's
/// contacts a step late, by a dead handle, so this is the record that counts.
///
/// Each is here from both sides, with whether that side was told, in order of the other collider.
#[derive(State, Clone, Default)]
pub(super) struct Touching(EntityMap<Vec<(Contact, bool)>>);

impl Touching {
    pub fn start(&mut self, contact: Contact, told: [bool; 2], commands: &mut Commands<'_>) {
        self.add(contact, told, |side| side.tell(ContactStart(side), commands));
    }

    /// Calls `tell` with each side that is new and is to be told.
    pub fn add(&mut self, contact: Contact, told: [bool; 2], mut tell: impl FnMut(Contact)) {
        for (side, is_told) in [contact, contact.reversed()].into_iter().zip(told) {
            if self.0.get(side.collider).is_none() {
                self.0.insert(side.collider, Vec::new());
            }
            let sides = &mut self.0[side.collider];
            if let Err(place) = find(sides, side.other) {
                sides.insert(place, (side, is_told));
                if is_told {
                    tell(side);
                }
            }
        }
    }

    pub fn end(&mut self, one: Entity, other: Entity, commands: &mut Commands<'_>) {
        for (one, other) in [(one, other), (other, one)] {
            let ended = self
                .0
                .get_mut(one)
                .and_then(|sides| find(sides, other).ok().map(|at| sides.remove(at)));
            if let Some((side, true)) = ended {
                side.tell(ContactEnd(side), commands);
            }
        }
    }

    pub fn end_all(&mut self, collider: Entity, ranks: &Ranks, commands: &mut Commands<'_>) {
        let others = ranks.sorted(self.sides(collider).map(|(side, _)| side.other));
        others.into_iter().for_each(|other| self.end(collider, other, commands));
        self.0.remove(collider);
    }

    /// Those that the collider was told of.
    pub fn of(&self, collider: Entity) -> impl Iterator<Item = &Contact> {
        self.sides(collider).filter(|(_, is_told)| *is_told).map(|(side, _)| side)
    }

    /// Each contact, from one side.
    pub fn all(&self) -> impl Iterator<Item = &Contact> {
        let sides = self.0.iter().flat_map(|(_, sides)| sides);
        sides.map(|(side, _)| side).filter(|side| side.collider < side.other)
    }

    pub fn has(&self, collider: Entity, other: Entity) -> bool {
        self.0.get(collider).is_some_and(|sides| find(sides, other).is_ok())
    }

    pub fn sides(&self, collider: Entity) -> impl Iterator<Item = &(Contact, bool)> {
        self.0.get(collider).into_iter().flatten()
    }
}

fn find(sides: &[(Contact, bool)], other: Entity) -> Result<usize, usize> {
    sides.binary_search_by_key(&other.to_bits(), |(side, _)| side.other.to_bits())
}
