//! A character's turn in a tick: first it is moved by what is around it, and then by itself.

use flipstage_core::ecs::Entity;
use flipstage_core::math::Vec2;
use rapier2d::prelude::Pose;

use super::Footing;
use super::obstacle::{Kind, Obstacle, Source};
use super::presses::Press;
use super::stride::Stride;
use super::surroundings::{Traffic, displacement};
use super::walker::{Bump, Gait, Surface, Walker};
use crate::ranks::Ranks;
use crate::solver::Simulation;
use crate::units::{to_metres, to_pixels};
use crate::{Body, Character, Contact};

/// A copy of what a character's components hold, to be written back when all have moved.
pub(super) struct Turn {
    pub entity: Entity,
    pub character: Character,
    pub velocity: Vec2,
    pub gravity: Vec2,
    pub mass: f32,
    /// The length of the tick for the player, unless a hit-stop holds the character.
    pub delta: Option<f32>,
    /// The length of the tick for physics, and how fast that passes for the character.
    pub seconds: f32,
    pub pace: f32,
    pub touches: Vec<Contact>,
}

impl Simulation {
    /// Moves a character with its ground, and out of the way of what was carried into it.
    pub(super) fn carry_character(&mut self, turn: &mut Turn, traffic: &Traffic) {
        let record = &mut self.characters[turn.entity];
        if std::mem::take(&mut record.was_put) {
            (record.footing, record.drift, turn.character.status.grace) = (None, Vec2::ZERO, 0.0);
            return;
        }
        if record.footing.is_some() && turn.seconds * turn.pace > 0.0 {
            record.drift = Vec2::ZERO;
        }
        self.follow_ground(turn, traffic, !traffic.origins.is_empty());
    }

    /// Moves a character as far as its ground has gone since the last time.
    pub(super) fn follow_ground(&mut self, turn: &mut Turn, traffic: &Traffic, gives_way: bool) {
        if turn.seconds * turn.pace == 0.0 {
            return;
        }
        let (shift, ground) = (self.take_shift(turn.entity), self.ground_of(turn.entity));
        if shift == Vec2::ZERO && !gives_way {
            return;
        }
        self.characters[turn.entity].drift += shift / turn.seconds;
        let origin = to_pixels(self.pose_of(turn.entity).translation);
        let gait = Gait::new(&turn.character, turn.gravity, origin);
        let around = self.surroundings(
            turn.entity,
            (shift.length() * (1.0 + gait.gradient) + 1.0, 0.0, Vec2::ZERO),
            traffic,
        );
        let mut walker = Walker::new(&around, gait);
        if let Some(ground) = ground {
            walker.ride(ground, shift);
        }
        if gives_way {
            walker.give_way();
        }
        turn.touches.extend(walker.bumps.iter().map(|bump| bump.contact(turn.entity, origin)));
        self.shift_character(turn.entity, origin + walker.position);
    }

    /// Moves a character by its own velocity, and notes what it met.
    pub(super) fn drive_character(&mut self, turn: &mut Turn, traffic: &Traffic) {
        // Otherwise the two ways to look could find different things.
        let is_plain = turn.gravity == Vec2::ZERO
            || turn.gravity.cmpeq(Vec2::ZERO).any() && self.solids_of(turn.entity).nth(1).is_none();
        let before = turn.character.clone();
        if !is_plain || traffic.has_put_back || !self.try_driving(turn, traffic, true) {
            turn.character = before;
            self.try_driving(turn, traffic, false);
        }
    }

    /// Few moves need all that might be in reach. One that `looks_near` gives up if it needed more,
    /// and has then changed only the turn's `character`.
    fn try_driving(&mut self, turn: &mut Turn, traffic: &Traffic, looks_near: bool) -> bool {
        let (entity, origin) = (turn.entity, to_pixels(self.pose_of(turn.entity).translation));
        let gait = Gait::new(&turn.character, turn.gravity, origin);
        let record = &self.characters[entity];
        let (old, approach) = (record.footing.map(|old| old.contact), turn.velocity);
        let pace = if turn.pace > 0.0 { turn.pace } else { 1.0 };
        let mut stride = Stride {
            character: &mut turn.character,
            velocity: turn.velocity,
            drift: if old.is_some() { record.drift / pace } else { record.drift },
            gravity: turn.gravity.length(),
            seconds: turn.seconds * turn.pace,
            has_ridden: old.is_some(),
            way_out: None,
        };
        let margin = 1.0 + 16.0 * gait.tolerance;
        let (reach, sizes, ahead) = if !looks_near {
            // It may escape as far as it is large, and looks for an edge as far down a slope as it is wide.
            (stride.reach(gait) + 2.0 * gait.step + 1.0, gait.gradient.max(1.42), Vec2::ZERO)
        } else if gait.up == Vec2::ZERO {
            let length = stride.velocity.length() * stride.seconds;
            (length + 2.0 * gait.tolerance + margin, 0.0, Vec2::ZERO)
        } else {
            let heading = stride.velocity.dot(gait.right());
            let width = if old.is_some() && heading != 0.0 {
                self.breadth(entity, gait.right())
            } else {
                0.0
            };
            let edge = gait.right() * width.copysign(heading)
                - gait.up * (width * gait.gradient).max(128.0 * gait.tolerance);
            (stride.reach(gait) + gait.step + margin, 0.0, edge)
        };
        let mut around = self.surroundings(entity, (reach, sizes, ahead), traffic);
        // A one-way lift that it was passing through has not got under it just by moving first.
        around.obstacles.retain(|one| {
            let Source { top, shift, .. } = one.source;
            old.is_some()
                || top.is_none()
                || shift == Vec2::ZERO
                || one.depth(shift) <= gait.tolerance
        });
        let mut walker = Walker::new(&around, gait);
        let (mut presses, mut ground, mut buried) = (Vec::new(), old, None);
        if stride.seconds > 0.0 {
            walker.escape(|place| self.burial(entity, place, gait.up).is_some());
            walker.surface(old.map(|old| old.other), !record.has_moved);
            walker.bumps.clear();
            let burial = self.burial(entity, walker.position, gait.up);
            let jam = || Some(walker.jam()?.contact(entity, origin));
            let burial = burial.or_else(|| jam().filter(|_| gait.up != Vec2::ZERO));
            stride.way_out = burial.map(|burial| burial.normal);
            let end = stride.take(&mut walker);
            walker.ease_out();
            presses = self.feel_move(entity, &mut stride, &walker, end);
            buried = burial.inspect(|burial| stride.stand_in(*burial, gait.up));
            ground = stride.character.status.ground;
        } else {
            stride.character.stand_by(turn.delta, !record.is_paused);
        }
        let (asked, room) = (around.asked.get(), reach - margin);
        let is_covered = asked.min.cmpge(ahead.min(Vec2::ZERO) - room).all()
            && asked.max.cmple(ahead.max(Vec2::ZERO) + room).all();
        if looks_near && !is_covered {
            return false;
        }
        turn.touches.extend(buried);
        let Stride { velocity, drift, gravity, seconds, .. } = stride;
        if let Some(contact) = ground.filter(|_| seconds > 0.0) {
            let wakes = old.is_none_or(|old| old.other != contact.other) || velocity != Vec2::ZERO;
            let force = turn.mass * gravity;
            presses.push(Press { contact, way: -gait.up, force, speed: None, wakes });
        }
        let struck = walker.bumps.iter().map(|bump| Contact {
            impulse: turn.mass * (velocity - approach).dot(bump.normal).max(0.0),
            ..bump.contact(entity, origin)
        });
        let resting = self.resting(&walker).map(|bump| bump.contact(entity, origin));
        let touches = distinct(struck.chain(turn.touches.drain(..)).chain(resting), &self.ranks);
        turn.velocity = velocity;
        self.shift_character(entity, walker.place(origin));
        let footing = ground.and_then(|contact| {
            Some(Footing { contact, frame: self.frame_of(contact.other)?, up: gait.up })
        });
        let record = &mut self.characters[entity];
        record.has_moved |= seconds > 0.0;
        record.is_paused = seconds == 0.0;
        record.drift = if footing.is_some() { drift * pace } else { drift };
        (record.footing, record.touches, record.presses) = (footing, touches, presses);
        true
    }

    /// Notes how a move went, takes away the speed that was stopped, and returns the pushes.
    fn feel_move(
        &self,
        entity: Entity,
        stride: &mut Stride<'_>,
        walker: &Walker<'_>,
        ground: Option<Bump<'_>>,
    ) -> Vec<Press> {
        let (gait, origin) = (walker.gait, to_pixels(self.pose_of(entity).translation));
        let (wanted, heading) = (stride.velocity + stride.drift, stride.velocity.dot(gait.right()));
        let last = |surface: Surface| {
            let bump = walker.bumps.iter().rfind(|bump| gait.surface(bump.normal) == surface);
            bump.map(|bump| bump.contact(entity, origin))
        };
        let status = &mut stride.character.status;
        status.has_landed = ground.is_some() && status.ground.is_none();
        status.ground = ground.map(|ground| ground.contact(entity, origin));
        (status.wall, status.ceiling) = (last(Surface::Wall), last(Surface::Ceiling));
        status.is_at_edge =
            heading != 0.0 && ground.is_some_and(|at| walker.is_at_edge(at, heading));
        status.is_crushed = walker.is_crushed();
        let mut presses: Vec<Press> = Vec::new();
        for bump in walker.bumps.iter().filter(|bump| gait.surface(bump.normal) != Surface::Ground)
        {
            let (contact, way) = (bump.contact(entity, origin), -bump.normal);
            let pace = self.bodies[entity].pace;
            let other = self.velocity_of(bump.obstacle, contact.point).map(|real| real / pace);
            stride.stop_at(gait.surface(bump.normal), bump.normal, gait.up, other);
            if presses.iter().all(|press| press.contact.other_body != contact.other_body) {
                let (force, speed) = (stride.character.push_force, Some(wanted.dot(way)));
                presses.push(Press { contact, way, force, speed, wakes: true });
            }
        }
        presses
    }

    /// Only a dynamic body gives way, so only its velocity is one that a character can keep.
    fn velocity_of(&self, obstacle: &Obstacle, point: Vec2) -> Option<Vec2> {
        let rigid = &self.rapier.bodies[self.bodies[obstacle.source.other_body].handle];
        let is_dynamic = obstacle.source.kind == Kind::Dynamic;
        is_dynamic.then(|| to_pixels(rigid.velocity_at_point(to_metres(point))))
    }

    /// How far the ground under a character has gone since this was last asked, unless it jumped.
    fn take_shift(&mut self, entity: Entity) -> Vec2 {
        let now = self.characters[entity].footing.and_then(|old| self.frame_of(old.contact.other));
        let (Some(now), Some(footing)) = (now, &mut self.characters[entity].footing) else {
            return Vec2::ZERO;
        };
        let shift = to_pixels(displacement(&footing.frame, &now, to_metres(footing.contact.point)));
        footing.frame = now;
        footing.contact.point += shift;
        if shift.length() <= Body::LONGEST_CARRY { shift } else { Vec2::ZERO }
    }

    pub(super) fn shift_character(&mut self, entity: Entity, position: Vec2) {
        let pose = Pose { translation: to_metres(position), ..self.pose_of(entity) };
        if pose != self.pose_of(entity) {
            self.rapier.bodies[self.bodies[entity].handle].set_position(pose, true);
        }
    }
}

/// The first contact of each pair of colliders.
fn distinct(contacts: impl Iterator<Item = Contact>, ranks: &Ranks) -> Vec<Contact> {
    let mut contacts: Vec<Contact> = contacts.collect();
    contacts.sort_by_key(|contact| (ranks.of(contact.collider), ranks.of(contact.other)));
    contacts.dedup_by_key(|contact| (contact.collider, contact.other));
    contacts
}
