//! Getting a character out of what has moved into it, or what it was put into.

use flipstage_core::ecs::Entity;
use flipstage_core::math::Vec2;

use super::obstacle::{Kind, Obstacle, SQUARE};
use super::walker::{Bump, Surface, Walker};

/// How many pixels a character may sink into a one-way platform that tilts under it.
const SINKING: f32 = 2.0;
/// How many pixels deep it must be stuck to be crushed.
const CRUSHING: f32 = 1.0;

impl Walker<'_> {
    /// Goes along with its ground. Other characters are no obstacle, since they may be about to as well.
    pub fn ride(&mut self, ground: Entity, shift: Vec2) {
        self.slide(shift, false, |one| {
            one.source.other_body != ground && one.source.kind != Kind::Character
        });
    }

    /// Gives way to whatever was carried into it, or right through it.
    pub fn give_way(&mut self) {
        for mover in self.obstacles.iter().filter(|one| one.source.shift != Vec2::ZERO) {
            // As the mover sees it, the character came from here.
            let from = mover.source.shift;
            if let Some(entry) = mover.entry(from, self.position - from, self.gait.tolerance) {
                let (normal, depth) = (entry.side.normal, -entry.side.distance(self.position));
                let is_lift = self.gait.surface(normal) == Surface::Ground;
                let way = if is_lift { self.gait.up / normal.dot(self.gait.up) } else { normal };
                self.ride(mover.source.other_body, way * depth);
                self.bumps.push(Bump { obstacle: mover, normal, position: self.position });
            }
        }
    }

    /// Comes up out of dynamic bodies, and out of the one-way collider that it stood on. A new
    /// character may stand on any, which has moved before physics has seen either.
    pub fn surface(&mut self, ground: Option<Entity>, is_new: bool) {
        for obstacle in self.obstacles {
            let (source, side) = (obstacle.source, obstacle.nearest(self.position));
            let depth = -side.distance(self.position);
            let holds = match source.top {
                Some(_) if is_new => depth <= self.gait.step,
                Some(_) => ground == Some(source.other) && depth < SINKING,
                None => source.kind == Kind::Dynamic,
            };
            if holds
                && depth > self.gait.tolerance
                && self.gait.surface(side.normal) == Surface::Ground
            {
                let rise = self.gait.up * (depth / side.normal.dot(self.gait.up));
                self.slide(rise, false, |one| one.source.other != source.other);
            }
        }
    }

    /// Takes the shortest straight way out of all that it overlaps, if one is open and no longer than
    /// the character is large. Dynamic bodies are left to the solver, which pushes them out instead.
    pub fn escape(&mut self, is_buried_at: impl Fn(Vec2) -> bool) {
        let (from, tolerance) = (self.position, self.gait.tolerance);
        let holds = |one: &Obstacle| is_rigid(one) && one.depth(from) > tolerance;
        let holders: Vec<&Obstacle> = self.obstacles.iter().filter(|one| holds(one)).collect();
        let ways =
            holders.iter().flat_map(|one| one.ways_out().map(move |side| (one, side.normal)));
        let exits = ways.filter_map(|(holder, way)| {
            let length = holders.iter().map(|one| one.exit(from, way)).fold(0.0, f32::max);
            let is_open =
                || self.cast_among(from, way * length, |one| is_rigid(one) && !holds(one));
            // A floor under ground has no border of its own to stop the way down.
            let is_in_floor = || {
                let is_in = |one: &Obstacle| one.depth(from + way * length) > tolerance;
                way.dot(self.gait.up) < -SQUARE
                    && (self.obstacles.iter().any(|one| one.is_border() && is_in(one))
                        || is_buried_at(from + way * length))
            };
            (length <= holder.breadth(way) + tolerance && is_open().is_none() && !is_in_floor())
                .then_some(way * length)
        });
        // Of two ways that are about as long, the one that leads up is better.
        let cost = |exit: &Vec2| exit.length() - exit.dot(self.gait.up) / 2.0;
        self.position += exits.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default();
    }

    /// Undoes overlaps that are too slight to count, so that they never add up to one that does.
    pub fn ease_out(&mut self) {
        let is_firm = |one: &Obstacle| one.source.kind != Kind::Dynamic;
        for obstacle in self.obstacles.iter().filter(|one| is_firm(one)) {
            let side = obstacle.nearest(self.position);
            let (depth, tolerance) = (-side.distance(self.position), self.gait.tolerance);
            if depth > tolerance / 4.0 && depth <= tolerance && obstacle.stops_at(side.normal) {
                let way = side.normal * depth;
                if self.cast_among(self.position, way, is_firm).is_none() {
                    self.position += way;
                }
            }
        }
    }

    /// A border of ground that it is stuck across.
    pub fn jam(&self) -> Option<Bump<'_>> {
        let mut borders = self.obstacles.iter().filter(|one| one.is_border() && is_rigid(one));
        let obstacle =
            borders.find(|one| one.depth(self.position) > CRUSHING.max(self.gait.tolerance))?;
        Some(Bump { obstacle, normal: self.gait.up, position: self.position })
    }

    pub fn is_crushed(&self) -> bool {
        let mut firm = self.obstacles.iter().filter(|one| one.source.kind == Kind::Firm);
        firm.any(|one| {
            is_rigid(one) && one.depth(self.position) > CRUSHING.max(self.gait.tolerance)
        })
    }
}

fn is_rigid(obstacle: &Obstacle) -> bool {
    obstacle.source.top.is_none() && obstacle.source.kind != Kind::Dynamic
}
