//! Moving characters, once rapier has put everything else in its place for the tick.
//!
//! Rapier's own controller finds its normals by iteration and stops short of surfaces, so it stalls on
//! flat ground and at seams. This one meets exact straight sides.

mod obstacle;
mod overlap;
mod piece;
mod presses;
mod stride;
mod surroundings;
mod touches;
mod turn;
mod walker;

use flipstage_core::Error;
use flipstage_core::ecs::{
    Changed, Commands, Entity, Mut, Names, On, Or, Parent, Query, Remove, Res, ResMut, system,
};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::time::{Pace, Time};
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::blame;
use rapier2d::prelude::Pose;

use super::Simulation;
use super::bodies::check_distance;
use crate::units::{to_pixels, to_pose};
use crate::{Body, BodyKind, Character, Contact, Gravity, Mass, PhysicsSettings, Velocity};
use presses::Press;
use surroundings::Traffic;
use turn::Turn;

/// The most characters that one can be stacked on and still move with in the same tick.
const TALLEST_STACK: usize = 16;

#[derive(State, Clone, Default)]
pub(super) struct CharacterRecord {
    footing: Option<Footing>,
    /// The velocity of the ground that it stands on, or in the air, in its own time, of the last one.
    pub drift: Vec2,
    /// Whether the game has moved it since its last turn.
    pub was_put: bool,
    pub has_moved: bool,
    is_paused: bool,
    touches: Vec<Contact>,
    presses: Vec<Press>,
}

/// The ground that a character ended its last move on.
#[derive(State, Clone, Copy)]
struct Footing {
    contact: Contact,
    /// Where that was then.
    #[state(skip)]
    frame: Pose,
    up: Vec2,
}

type Characters<'w> = Query<
    'w,
    (
        Mut<'static, Character>,
        Mut<'static, Transform>,
        Mut<'static, Velocity>,
        Option<&'static Mass>,
        Option<&'static Parent>,
    ),
>;

system!(
    pub(super) fn sync_characters(
        changed: Query<(Entity, &Character, &Body), Or<(Changed<Character>, Changed<Body>)>>,
        mut simulation: ResMut<Simulation>,
        names: Names,
    ) -> Result<(), Error> {
        for (entity, character, body) in changed {
            character.check().map_err(|fault| blame(names, entity, fault))?;
            if body.kind != BodyKind::Kinematic {
                let fault =
                    "it is a character, so its body must be kinematic: remove one of the two";
                return Err(blame(names, entity, Error::invalid(fault)));
            }
            if simulation.characters.get(entity).is_none()
                && simulation.bodies.get(entity).is_some_and(|record| record.body.is_some())
            {
                simulation.characters.insert(entity, CharacterRecord::default());
                simulation.survey_body(entity);
            }
        }
        Ok(())
    }

    pub(super) fn move_characters(
        mut simulation: ResMut<Simulation>,
        (mut characters, places): (Characters, Query<&WorldTransform>),
        (gravity, settings, time): (Res<Gravity>, Res<PhysicsSettings>, Res<Time>),
        paces: Query<&Pace>,
        names: Names,
    ) -> Result<(), Error> {
        if simulation.characters.is_empty() {
            return Ok(());
        }
        let seconds = time.delta() * settings.speed;
        let turns = simulation.characters.iter().filter_map(|(entity, _)| {
            let (character, _, velocity, mass, _) = characters.get(entity)?;
            let record = &simulation.bodies[entity];
            Some(Turn {
                entity,
                character: character.clone(),
                velocity: velocity.linear(),
                gravity: gravity.0 * record.body?.gravity_scale,
                mass: mass.map_or(1.0, Mass::get),
                delta: (!paces.get(entity).is_some_and(Pace::is_frozen)).then(|| time.delta()),
                seconds,
                pace: record.pace,
                touches: Vec::new(),
            })
        });
        let mut turns: Vec<Turn> = turns.collect();
        simulation.take_turns(&mut turns);
        for turn in &turns {
            let Some((mut character, local, mut velocity, _, parent)) =
                characters.get_mut(turn.entity)
            else {
                continue;
            };
            character.set_if_neq(turn.character.clone());
            velocity.set_if_neq(Velocity::from(turn.velocity).spin(velocity.spin));
            let parent = parent.and_then(|parent| places.get(parent.entity()).copied());
            simulation
                .publish_character(turn.entity, &parent.unwrap_or_default(), local)
                .map_err(|fault| blame(names, turn.entity, fault))?;
        }
        simulation.report_touches();
        simulation.sweep_characters(turns.iter().map(|turn| turn.entity));
        Ok(())
    }

    pub(super) fn remove_character(
        on: On<Remove<Character>>,
        mut simulation: ResMut<Simulation>,
        mut commands: Commands,
    ) {
        if simulation.characters.get(on.entity()).is_some() {
            simulation.end_touches(on.entity(), &mut commands);
            simulation.gliding.insert(on.entity());
        }
        simulation.characters.remove(on.entity());
        simulation.survey_body(on.entity());
    }
);

impl CharacterRecord {
    /// Which way is up, if it stands on something.
    pub fn standing(&self) -> Option<Vec2> {
        self.footing.map(|footing| footing.up)
    }
}

impl Simulation {
    /// Those that stand on a character go after it, and the rest in the order of spawning.
    fn take_turns(&mut self, turns: &mut [Turn]) {
        let mut traffic = Traffic::default();
        traffic.has_put_back = std::mem::take(&mut self.chores.has_put_back);
        for (entity, from) in std::mem::take(&mut self.chores.origins) {
            let length = to_pixels(self.pose_of(entity).translation - from.translation).length();
            if self.characters.get(entity).is_some() {
                // The step took it along with its ground only for the sake of what it touches.
                self.shift_character(entity, self.bodies[entity].place.position());
                traffic.staleness = traffic.staleness.max(length);
            } else {
                traffic.longest_carry = traffic.longest_carry.max(length);
                traffic.origins.insert(entity, from);
            }
        }
        turns.sort_by_cached_key(|turn| (self.storey(turn.entity), self.ranks.of(turn.entity)));
        let lead = traffic.staleness;
        let drive = |simulation: &mut Self, turn: &mut Turn, traffic: &Traffic| {
            simulation.follow_ground(turn, traffic, false);
            simulation.drive_character(turn, traffic);
        };
        for phase in [Self::carry_character, drive] {
            for turn in turns.iter_mut() {
                phase(self, turn, &traffic);
                let position = to_pixels(self.pose_of(turn.entity).translation);
                let gone = position.distance(self.bodies[turn.entity].place.position());
                traffic.note(turn.entity, lead + gone);
            }
        }
    }

    /// Has a character that has no footing stand on this ground.
    pub(super) fn give_footing(&mut self, entity: Entity, contact: Contact, up: Vec2) {
        let footing = self.frame_of(contact.other).map(|frame| Footing { contact, frame, up });
        let record = &mut self.characters[entity];
        record.footing = record.footing.or(footing);
    }

    /// The body that a character stands on.
    fn ground_of(&self, entity: Entity) -> Option<Entity> {
        Some(self.characters.get(entity)?.footing?.contact.other_body)
    }

    /// How many characters are under one.
    fn storey(&self, entity: Entity) -> usize {
        let below = std::iter::successors(self.ground_of(entity), |below| self.ground_of(*below));
        below.take(TALLEST_STACK).filter(|below| self.characters.get(*below).is_some()).count()
    }

    fn publish_character(
        &mut self,
        entity: Entity,
        parent: &WorldTransform,
        mut local: Mut<'_, Transform>,
    ) -> Result<(), Error> {
        let (position, from) =
            (to_pixels(self.pose_of(entity).translation), self.bodies[entity].place);
        check_distance(position)?;
        let relative = parent.affine().matrix2.inverse() * (position - parent.position());
        // Under a parent that is scaled to nothing, there is nowhere to go.
        if position != from.position() && relative.is_finite() {
            local.position = relative;
        }
        let place = parent.then(Some(&local));
        self.shift_character(entity, place.position());
        let (pose, record) = (self.pose_of(entity), &mut self.bodies[entity]);
        (record.place, record.local) = (place, *local);
        record.trail.jump_to(to_pose(from.position(), from.rotation()));
        record.trail.extend(pose, self.steps);
        Ok(())
    }
}
