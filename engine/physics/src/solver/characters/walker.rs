//! Moving one character among obstacles that stand still.

use flipstage_core::math::{Vec2, cos, tan};

use super::obstacle::{Kind, Obstacle, SQUARE, Side};
use super::surroundings::Surroundings;
use crate::Character;

/// The most surfaces that one move follows.
const MOST_TURNS: usize = 32;
/// The cosine, from straight down, up to which an overhang is a ceiling and not a wall.
const CEILING: f32 = 0.5;
/// Into how many parts a pixel is divided for a character that rests on a surface.
const GRID: f32 = 4096.0;

pub(super) struct Walker<'a> {
    pub around: &'a Surroundings,
    pub obstacles: &'a [Obstacle],
    /// Measured from where the obstacles were gathered.
    pub position: Vec2,
    pub gait: Gait,
    /// What has stopped or turned it so far.
    pub bumps: Vec<Bump<'a>>,
}

/// What decides how a character meets surfaces.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// Zero without gravity.
    pub up: Vec2,
    /// How many pixels deep an overlap must be to count.
    pub tolerance: f32,
    pub step: f32,
    /// The rise of the steepest ground for each pixel across, and the upward part of its normal.
    pub gradient: f32,
    level: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Bump<'a> {
    pub obstacle: &'a Obstacle,
    pub normal: Vec2,
    /// Where the character was.
    pub position: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surface {
    Ground,
    Wall,
    Ceiling,
}

impl Gait {
    pub fn new(character: &Character, gravity: Vec2, position: Vec2) -> Self {
        // Far from the origin, it has to stay wider than the steps between one `f32` and the next.
        let tolerance = (position.abs().max_element() * 4.0 * f32::EPSILON).max(1.0 / 32.0);
        let slope = character.steepest_slope + 2.0 * SQUARE;
        let up = if gravity.length() > 0.0 { -gravity / gravity.length() } else { Vec2::ZERO };
        let step = character.step_height.max(2.0 * tolerance);
        Self { up, tolerance, step, gradient: tan(slope), level: cos(slope) }
    }

    pub fn right(&self) -> Vec2 {
        -self.up.perp()
    }

    pub fn surface(&self, normal: Vec2) -> Surface {
        match normal.dot(self.up) {
            rise if rise >= self.level => Surface::Ground,
            rise if rise < -CEILING => Surface::Ceiling,
            _ => Surface::Wall,
        }
    }

    /// The move along some ground that goes this far to the right.
    fn along(&self, normal: Vec2, across: f32) -> Vec2 {
        (self.right() - self.up * (normal.dot(self.right()) / normal.dot(self.up))) * across
    }

    /// What is left of a move that meets a surface. A slope takes no speed, and a wall gives no lift.
    fn deflect(&self, mut motion: Vec2, normal: Vec2) -> Vec2 {
        let lost = match self.surface(normal) {
            Surface::Ground => return self.along(normal, motion.dot(self.right())),
            Surface::Wall => self.right(),
            Surface::Ceiling => self.up,
        };
        if motion.dot(lost) * normal.dot(lost) < 0.0 {
            motion -= lost * motion.dot(lost);
        }
        motion - normal * motion.dot(normal).min(0.0)
    }
}

impl<'a> Walker<'a> {
    pub fn new(around: &'a Surroundings, gait: Gait) -> Self {
        Self { around, obstacles: &around.obstacles, position: Vec2::ZERO, gait, bumps: Vec::new() }
    }

    /// The first of the obstacles that it `heeds` on a way, and where it would stop.
    pub fn cast_among(
        &self,
        from: Vec2,
        motion: Vec2,
        heeds: impl Fn(&Obstacle) -> bool,
    ) -> Option<Bump<'a>> {
        self.around.note(from, from + motion);
        let entries = self.obstacles.iter().filter(|one| heeds(one));
        let entries =
            entries.filter_map(|one| Some((one, one.entry(from, motion, self.gait.tolerance)?)));
        let (obstacle, entry) = entries.min_by(|(_, a), (_, b)| a.share.total_cmp(&b.share))?;
        let position = stop(entry.side, from, motion);
        Some(Bump { obstacle, normal: entry.side.normal, position })
    }

    pub fn cast(&self, from: Vec2, motion: Vec2) -> Option<Bump<'a>> {
        self.cast_among(from, motion, |_| true)
    }

    /// Moves through the air and along what it meets. If it `lands`, it goes on by foot from the
    /// first ground, and returns the ground that it ends on.
    pub fn slide(
        &mut self,
        mut motion: Vec2,
        lands: bool,
        heeds: impl Fn(&Obstacle) -> bool,
    ) -> Option<Bump<'a>> {
        let (mut last, goal) = (Vec2::ZERO, self.position + motion);
        for _ in 0..MOST_TURNS {
            let Some(bump) = self.cast_among(self.position, motion, &heeds) else {
                self.position += motion;
                break;
            };
            motion -= bump.position - self.position;
            self.position = bump.position;
            self.bumps.push(bump);
            if lands && self.gait.surface(bump.normal) == Surface::Ground {
                // What a steep slope has turned sideways is spent with the landing.
                let [left, meant] =
                    [motion, goal - self.position].map(|way| way.dot(self.gait.right()));
                return self.walk(bump, left.clamp(meant.min(0.0), meant.max(0.0)));
            }
            motion = self.gait.deflect(motion, bump.normal);
            if motion.dot(last) < -SQUARE * motion.length() {
                break;
            }
            last = bump.normal;
        }
        if lands { self.settle(0.0) } else { None }
    }

    /// Follows the ground for this far to the right, and returns the ground that it ends on.
    pub fn walk(&mut self, ground: Bump<'a>, across: f32) -> Option<Bump<'a>> {
        let Gait { up, step, gradient, tolerance, .. } = self.gait;
        let (right, mut normal) = (self.gait.right(), ground.normal);
        let (mut left, mut drop) = (across, 0.0);
        for _ in 0..MOST_TURNS {
            if left * across <= 0.0 {
                break;
            }
            let (from, motion) = (self.position, self.gait.along(normal, left));
            let bump = self.cast(from, motion);
            self.position = bump.map_or(from + motion, |bump| bump.position);
            // The ground may have fallen away under this stretch, as steeply as it can.
            let gone = self.position - from;
            drop = (drop + gone.dot(up) + gone.dot(right).abs() * gradient).max(0.0);
            left -= gone.dot(right);
            let Some(bump) = bump else { break };
            if self.gait.surface(bump.normal) == Surface::Ground {
                normal = bump.normal;
                self.bumps.push(bump);
                continue;
            }
            // Past a crest it is above the ground, from where the way may be open.
            let below = self.ground_below(self.position, drop);
            let lower = below.filter(|below| below.position.distance(bump.position) > tolerance);
            let Some(next) = lower.or_else(|| self.step_over(bump, left)) else {
                self.bumps.push(bump);
                break;
            };
            left -= (next.position - self.position).dot(right);
            (self.position, normal, drop) = (next.position, next.normal, 0.0);
        }
        self.settle(drop + step)
    }

    /// Comes down on ground that is no more than this far below.
    pub fn settle(&mut self, reach: f32) -> Option<Bump<'a>> {
        let ground = self.ground_below(self.position, reach)?;
        // Rounding alone must not keep a character at rest moving.
        if ground.position.distance(self.position) > self.gait.tolerance / 4.0 {
            self.position = ground.position;
        }
        Some(ground)
    }

    /// Whether there would be no ground under it, were it further on by its own width.
    pub fn is_at_edge(&self, ground: Bump<'a>, heading: f32) -> bool {
        let Gait { up, step, gradient, tolerance, .. } = self.gait;
        let width = ground.obstacle.breadth(self.gait.right());
        let ahead = self.position + self.gait.right() * width.copysign(heading);
        let reach = width * gradient + step + 2.0 * tolerance;
        self.around.note(ahead, ahead);
        let is_buried = |one: &Obstacle| {
            one.depth(ahead) > tolerance
                && (one.source.top.is_none() || one.exit(ahead, up) < reach)
        };
        !self.obstacles.iter().any(is_buried) && self.cast(ahead, -up * reach).is_none()
    }

    /// Its place in the world. Against a level or upright surface, that is rid of rounding errors.
    pub fn place(&self, origin: Vec2) -> Vec2 {
        let place = origin + self.position;
        let round = (place * GRID).round() / GRID;
        self.bumps.iter().fold(place, |place, bump| {
            Vec2::select(bump.normal.abs().cmpeq(Vec2::ONE), round, place)
        })
    }

    fn ground_below(&self, from: Vec2, reach: f32) -> Option<Bump<'a>> {
        let Gait { up, tolerance, .. } = self.gait;
        // A probe must be long to get beyond the tolerance of a surface that it only grazes.
        let probe = |from: Vec2, way: Vec2, reach: f32| {
            let bump = self.cast(from, way * (reach + 128.0 * tolerance))?;
            let beyond = (bump.position - from).dot(way) - reach;
            (beyond * -bump.normal.dot(way) <= 2.0 * tolerance).then_some(bump)
        };
        let bump = probe(from, -up, reach)?;
        if self.gait.surface(bump.normal) == Surface::Ground {
            return Some(bump);
        }
        // It can also stand where it is wedged between two surfaces that are too steep.
        let downhill = (bump.normal * bump.normal.dot(up) - up).normalize_or_zero();
        let other = probe(bump.position, downhill, 0.0)?;
        if self.gait.surface(other.normal) == Surface::Ground {
            return Some(other);
        }
        let is_wedged = bump.normal.perp_dot(up) * other.normal.perp_dot(up) < 0.0;
        is_wedged.then_some(Bump { normal: up, ..bump })
    }

    /// The ground that it reaches by going up, forwards and down.
    fn step_over(&self, wall: Bump<'a>, across: f32) -> Option<Bump<'a>> {
        let Gait { up, step, tolerance, .. } = self.gait;
        let reach = |from: Vec2, motion: Vec2| {
            self.cast(from, motion).map_or(from + motion, |bump| bump.position)
        };
        let (top, way) = (reach(self.position, up * step), self.gait.right() * across.signum());
        // Where the step or the foot is slanted, level ground may begin only a little further on.
        let is_slanted = wall.normal.dot(up) > SQUARE;
        let slant = if is_slanted { step.max(wall.obstacle.rounding()) } else { 0.0 };
        [0.0, 0.25, 0.5, 1.0].into_iter().find_map(|share| {
            let over = reach(top, way * across.abs().max(4.0 * tolerance).max(share * slant));
            let ground = self.cast(over, -up * (step + 4.0 * tolerance))?;
            let is_ground = self.gait.surface(ground.normal) == Surface::Ground;
            let is_head = ground.obstacle.source.kind == Kind::Character;
            (is_ground && !is_head && (over - top).dot(way) > 2.0 * tolerance).then_some(ground)
        })
    }
}

/// Where a move reaches a side, or its start if that is already behind it.
fn stop(side: Side, from: Vec2, motion: Vec2) -> Vec2 {
    let gap = side.distance(from);
    if gap <= 0.0 {
        return from;
    }
    let near = from + motion * (gap / -side.normal.dot(motion));
    near - side.normal * side.distance(near)
}
