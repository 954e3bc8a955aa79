//! One tick of a character's own motion: gravity, jumps, and what stops them.

use flipstage_core::math::Vec2;

use super::obstacle::SQUARE;
use super::walker::{Bump, Gait, Surface, Walker};
use crate::character::{Jump, Wishes};
use crate::{Character, Contact};

/// The share of its upward speed that a jump keeps when it is cut.
const CUT: f32 = 0.5;
/// How many pixels below the top of a one-way collider a drop through it starts.
const DROP: f32 = 1.0;
/// The least share of a jump's speed that is left once the climb of a slope is taken from it.
const CLEARANCE: f32 = 2.0 / 3.0;
/// The most seconds for which a jump looks up a slope.
const FORESIGHT: f32 = 0.5;

pub(super) struct Stride<'c> {
    pub character: &'c mut Character,
    /// Its own, which leaves out the drift.
    pub velocity: Vec2,
    /// The velocity of the ground that it stands on, or last stood on, in its own time.
    pub drift: Vec2,
    pub gravity: f32,
    pub seconds: f32,
    /// Whether it began the tick on the ground, and so has been moved with that already.
    pub has_ridden: bool,
    /// Which way leads out of the ground, if it is buried.
    pub way_out: Option<Vec2>,
}

impl Stride<'_> {
    /// No more than how far it can go from where it is.
    pub fn reach(&self, Gait { up, gradient, .. }: Gait) -> f32 {
        let jump = self.character.wishes.jump.map_or(0.0, |jump| self.speed_of(jump));
        let across = self.velocity.length() + self.drift.length();
        let rise = if self.has_ridden { self.velocity.dot(up).max(jump) } else { jump };
        let ahead = if rise > 0.0 { across * self.foresight(rise) * (1.0 + gradient) } else { 0.0 };
        (across * (1.0 + 2.0 * gradient) + jump + self.gravity * self.seconds) * self.seconds
            + ahead
    }

    /// Moves the walker, and returns the ground that it ends on.
    pub fn take<'a>(&mut self, walker: &mut Walker<'a>) -> Option<Bump<'a>> {
        let (up, right) = (walker.gait.up, walker.gait.right());
        let wishes = std::mem::take(&mut self.character.wishes);
        if let Some(way) = self.way_out {
            self.velocity -= way * self.velocity.dot(way).min(0.0);
            self.velocity -= up * self.velocity.dot(up).min(0.0);
        }
        if up == Vec2::ZERO {
            let status = &mut self.character.status;
            (status.grace, status.is_jumping, status.has_jumped) = (0.0, false, false);
            self.drift = Vec2::ZERO;
            return walker.slide(self.velocity * self.seconds, false, |_| true);
        }
        let reach = if self.has_ridden { walker.gait.step } else { 0.0 };
        let ground = if self.is_rising(up) { None } else { walker.settle(reach) };
        let drops = wishes.drops && ground.is_some() && drop_through(walker);
        self.grant(if drops { Wishes::default() } else { wishes }, ground.is_some(), up);
        if self.is_rising(up) && (ground.is_some() || self.has_ridden) {
            self.outrun_slope(walker);
        }
        let ground = match ground.filter(|_| !drops && !self.is_rising(up)) {
            Some(ground) => walker.walk(ground, self.velocity.dot(right) * self.seconds),
            None => self.fly(walker),
        };
        walker.bumps.extend(ground);
        if walker.bumps.iter().any(|bump| walker.gait.surface(bump.normal) == Surface::Ground) {
            let rise = self.velocity.dot(up);
            self.velocity -= up * if ground.is_some() { rise } else { rise.min(0.0) };
        }
        if ground.is_none() {
            // A lift throws it upwards. Only a drop must also keep up with one that goes down.
            let lift = self.drift.dot(up);
            self.velocity += up * if drops { lift } else { lift.max(0.0) };
            self.drift -= up * lift;
        }
        if drops {
            self.character.status.grace = 0.0;
        }
        ground
    }

    /// Takes away the speed with which it ran into something, which may give way at `other`.
    pub fn stop_at(&mut self, surface: Surface, normal: Vec2, up: Vec2, other: Option<Vec2>) {
        let axis = match surface {
            Surface::Ground => return,
            Surface::Wall if up == Vec2::ZERO => normal,
            Surface::Wall => up.perp() * normal.dot(up.perp()).signum(),
            Surface::Ceiling => -up,
        };
        let allowed = other.map_or(0.0, |other| (other - self.drift).dot(axis).min(0.0));
        self.velocity -= axis * (self.velocity.dot(axis) - allowed).min(0.0);
        if !self.has_ridden {
            self.drift -= axis * self.drift.dot(axis).min(0.0);
        }
    }

    /// Notes that it is stuck in this ground, which holds it up.
    pub fn stand_in(&mut self, burial: Contact, up: Vec2) {
        let stands = up != Vec2::ZERO && !self.is_rising(up);
        let status = &mut self.character.status;
        status.is_crushed = true;
        status.ground = status.ground.or(stands.then_some(Contact { normal: up, ..burial }));
    }

    /// Hastens a rise from the ground, if the slope that it runs up would rise nearly as fast.
    fn outrun_slope(&mut self, walker: &Walker<'_>) {
        let (gait, start) = (walker.gait, walker.position);
        let (rise, across) = (self.velocity.dot(gait.up), self.velocity.dot(gait.right()));
        let ahead = walker.cast(start, gait.right() * across * self.seconds);
        let Some(slope) = ahead.filter(|bump| gait.surface(bump.normal) == Surface::Ground) else {
            return;
        };
        // The slope may soon end, or a wall stand on it.
        let (mut scout, seconds) = (Walker::new(walker.around, gait), self.foresight(rise));
        scout.position = slope.position;
        scout.walk(slope, across * seconds);
        let climb = (scout.position - start).dot(gait.up) / seconds;
        self.velocity += gait.up * (climb - (1.0 - CLEARANCE) * rise).max(0.0);
    }

    /// After how many seconds a rise is farthest above a slope that it only just clears.
    fn foresight(&self, rise: f32) -> f32 {
        (CLEARANCE * rise / self.gravity).min(FORESIGHT).max(self.seconds)
    }

    fn is_rising(&self, up: Vec2) -> bool {
        self.velocity.dot(up) > SQUARE
    }

    fn speed_of(&self, jump: Jump) -> f32 {
        (2.0 * self.gravity * jump.height).sqrt() * if jump.is_cut { CUT } else { 1.0 }
    }

    /// Starts, keeps, forgets or cuts a jump.
    fn grant(&mut self, wishes: Wishes, is_grounded: bool, up: Vec2) {
        let Character { coyote_time, jump_buffer, mut status, .. } = *self.character;
        let (mut rise, slack) = (self.velocity.dot(up), self.seconds / 2.0);
        // A spring that sets the velocity leaves the ground in the same tick, which may still jump.
        let can_jump = is_grounded || self.has_ridden || status.grace > slack;
        status.grace =
            if is_grounded { coyote_time } else { (status.grace - self.seconds).max(0.0) };
        status.is_jumping &= self.is_rising(up);
        if wishes.cuts && std::mem::take(&mut status.is_jumping) {
            rise *= CUT;
        }
        status.has_jumped = wishes.jump.is_some_and(|jump| can_jump || !jump.needs_ground);
        match wishes.jump {
            Some(jump) if status.has_jumped => {
                (rise, status.is_jumping) = (self.speed_of(jump), !jump.is_cut);
            }
            Some(jump) if jump.waited + slack < jump_buffer => {
                let waited = jump.waited + self.seconds;
                self.character.wishes.jump = Some(Jump { waited, ..jump });
            }
            _ => {}
        }
        self.velocity += up * (rise - self.velocity.dot(up));
        if status.has_jumped || (self.has_ridden && self.is_rising(up)) {
            status.grace = 0.0;
        }
        self.character.status = status;
    }

    /// Taking the mean of the speeds before and after makes a jump the same at every tick rate.
    fn fly<'a>(&mut self, walker: &mut Walker<'a>) -> Option<Bump<'a>> {
        let (up, before) = (walker.gait.up, self.velocity);
        let fastest = if self.way_out.is_some() { 0.0 } else { self.character.fastest_fall };
        let room = (before.dot(up) + fastest).max(0.0);
        self.velocity -= up * (self.gravity * self.seconds).min(room);
        let drift = if self.has_ridden { Vec2::ZERO } else { self.drift };
        let motion = (before.midpoint(self.velocity) + drift) * self.seconds;
        walker.slide(motion, motion.dot(up) <= 0.0, |_| true)
    }
}

/// Moves it below the top of what it stands on, if that is one-way throughout.
fn drop_through(walker: &mut Walker<'_>) -> bool {
    let down = -walker.gait.up * DROP.max(4.0 * walker.gait.tolerance);
    let is_open =
        walker.cast_among(walker.position, down, |one| one.source.top.is_none()).is_none();
    if is_open {
        walker.position += down;
    }
    is_open
}
