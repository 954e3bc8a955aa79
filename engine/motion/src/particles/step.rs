//! One step of an emitter: the old particles move and die, and the new ones are born.

use flipstage_core::Error;
use flipstage_core::ecs::{Entity, Rng};
use flipstage_core::field::{Fields, Probe};
use flipstage_core::math::{Affine2, Vec2, atan2, vec2};

use super::columns::{Columns, Life, Look, ROUNDING};
use super::{Burst, Emitter, Particles, Span};

/// The most living particles of one emitter.
const MOST_PARTICLES: usize = 1_000_000;
/// A node that moves by more pixels than this in a tick, beyond what its velocity or its move before
/// explains, has jumped. It leaves no particles on the way.
const LONGEST_TRAIL: f32 = 100.0;

/// What an emitter needs to know of its node and its world.
pub(super) struct Surroundings<'a> {
    /// From the node's space to the world's, or the screen's if it is fixed there.
    pub affine: Affine2,
    /// Unless none can reach it.
    pub fields: Option<&'a Fields>,
    /// The seconds of a tick at normal speed.
    pub tick: f64,
    /// The seconds that pass for the node.
    pub seconds: f64,
    /// How far the node's velocity can have taken it meanwhile.
    pub reach: f32,
}

pub(super) enum Fault {
    Invalid(Error),
    /// The field of this entity gave an acceleration that is not finite.
    Field(Entity),
}

/// When a burst is due. One that falls between two ticks belongs to the later, despite rounding.
pub(super) fn burst_time(burst: &Burst) -> f64 {
    f64::from(burst.time) * (1.0 + ROUNDING)
}

impl Particles {
    pub(super) fn step(
        &mut self,
        emitter: &Emitter,
        around: &Surroundings<'_>,
    ) -> Result<(), Fault> {
        emitter.check().map_err(Fault::Invalid)?;
        if self.rng.is_none() {
            self.rng = Some(Rng::new(emitter.seed.or(self.seed).unwrap_or_default()));
            self.last_position = around.affine.translation;
            let prewarm = f64::from(emitter.prewarm);
            let steps = (prewarm * (1.0 - ROUNDING) / around.tick).ceil();
            (0..steps as u32).try_for_each(|_| self.advance(emitter, around, prewarm / steps))?;
        }
        let moved = around.affine.translation - self.last_position;
        let last_move = std::mem::replace(&mut self.last_move, moved);
        if (moved.length() - around.reach).min(moved.distance(last_move)) > LONGEST_TRAIL {
            self.last_position = around.affine.translation;
        }
        if around.seconds > 0.0 {
            self.advance(emitter, around, around.seconds)?;
        }
        self.last_position = around.affine.translation;
        Ok(())
    }

    fn advance(
        &mut self,
        emitter: &Emitter,
        around: &Surroundings<'_>,
        seconds: f64,
    ) -> Result<(), Fault> {
        let start = self.clock;
        self.clock += seconds;
        self.columns.remove_dead(self.clock);
        if let Some(fields) = around.fields {
            push_by_fields(&mut self.columns, emitter, around.affine, fields, seconds as f32)?;
        }
        let Columns { positions, velocities, .. } = &mut self.columns;
        for (position, velocity) in positions.iter_mut().zip(velocities) {
            (*position, *velocity) = travel(*position, *velocity, emitter, seconds as f32);
        }
        self.give_birth(emitter, around.affine, start)?;
        if self.positions().iter().fold(true, |all, position| all & position.is_finite()) {
            return Ok(());
        }
        let fault = "one of its particles has no finite place: look for a speed or an acceleration \
                     that grows without end";
        Err(Fault::Invalid(Error::invalid(fault)))
    }

    /// Makes the particles that are due since `start`.
    fn give_birth(&mut self, emitter: &Emitter, affine: Affine2, start: f64) -> Result<(), Fault> {
        let (rate, now) = (f64::from(emitter.rate), self.clock);
        let nursery = Nursery::new(emitter, affine, now);
        let requested = std::mem::take(&mut self.requested);
        self.bear(&nursery, requested.into(), |_| (start, Vec2::ZERO))?;
        for burst in emitter.bursts.iter().filter(|it| (start..now).contains(&burst_time(it))) {
            let birth = f64::from(burst.time).max(start);
            self.bear(&nursery, burst.count.into(), |_| (birth, Vec2::ZERO))?;
        }
        let credit = self.credit;
        let due = (credit + rate * (now - start) + ROUNDING).floor();
        self.credit += rate * (now - start) - due;
        // A stream is spread over the step and along the node's way, so that it shows no clumps.
        let way_back = self.last_position - affine.translation;
        self.bear(&nursery, due as u64, |number| {
            let birth = (start + ((number + 1) as f64 - credit) / rate).clamp(start, now);
            (birth, way_back * ((now - birth) / (now - start)) as f32)
        })
    }

    /// Makes `count` particles, as far as the total allows. `when` gives each one's time of birth,
    /// and where the node was then, measured from where it is.
    fn bear(
        &mut self,
        nursery: &Nursery<'_>,
        count: u64,
        when: impl Fn(u64) -> (f64, Vec2),
    ) -> Result<(), Fault> {
        let total = nursery.emitter.total.map_or(u64::MAX, u64::from);
        let count = count.min(total.saturating_sub(self.emitted));
        if count > (MOST_PARTICLES - self.len()) as u64 {
            return Err(Fault::Invalid(Error::invalid(format!(
                "its emitter would have more than {MOST_PARTICLES} particles at once, which is the \
                 limit: lower its rate, its bursts or their lifetime"
            ))));
        }
        self.emitted += count;
        let rng = self.rng.as_mut().expect("`step` has seeded it");
        (0..count).for_each(|number| nursery.bear(when(number), rng, &mut self.columns));
        Ok(())
    }
}

/// Exact under a steady acceleration, however long the step.
#[inline]
fn travel(position: Vec2, velocity: Vec2, emitter: &Emitter, seconds: f32) -> (Vec2, Vec2) {
    let gain = emitter.acceleration * seconds;
    (position + (velocity + gain * 0.5) * seconds, velocity + gain)
}

fn push_by_fields(
    columns: &mut Columns,
    emitter: &Emitter,
    affine: Affine2,
    fields: &Fields,
    seconds: f32,
) -> Result<(), Fault> {
    let to_world = if emitter.is_local { affine } else { Affine2::IDENTITY };
    let from_world = to_world.matrix2.inverse();
    if !from_world.is_finite() || seconds == 0.0 {
        return Ok(());
    }
    let Emitter { mass, charge, layers, .. } = *emitter;
    for (position, own_velocity) in columns.positions.iter().zip(&mut columns.velocities) {
        let (position, velocity) =
            (to_world.transform_point2(*position), to_world.matrix2 * *own_velocity);
        let mut probe = Probe::new(position, velocity);
        (probe.mass, probe.charge, probe.layers) = (mass, charge, layers);
        let acceleration = fields.acceleration_over(probe, seconds);
        if !acceleration.is_finite()
            && let Some(field) = fields.culprit(probe)
        {
            return Err(Fault::Field(field));
        }
        *own_velocity += from_world * acceleration * seconds;
    }
    Ok(())
}

/// What the particles that are born in one step share.
struct Nursery<'a> {
    emitter: &'a Emitter,
    /// From the node's space to that of the particles.
    affine: Affine2,
    rotation: f32,
    enlargement: f32,
    now: f64,
}

impl<'a> Nursery<'a> {
    fn new(emitter: &'a Emitter, affine: Affine2, now: f64) -> Self {
        let affine = if emitter.is_local { Affine2::IDENTITY } else { affine };
        let (axes, area) = (affine.matrix2, affine.matrix2.determinant());
        // Particles are not mirrored, so those of a node that faces left stay upright.
        let right = if area < 0.0 { -axes.y_axis.perp() } else { axes.x_axis };
        // A particle that faces its travel has the node's turn in its velocity already.
        let right = if emitter.faces_travel { Vec2::X } else { right };
        let enlargement = area.abs().sqrt();
        Self { emitter, affine, rotation: atan2(right.y, right.x), enlargement, now }
    }

    fn bear(&self, (birth, shift): (f64, Vec2), rng: &mut Rng, columns: &mut Columns) {
        let Self { emitter, affine, enlargement, .. } = *self;
        let life = Life { birth, lifetime: emitter.lifetime.draw(rng) };
        let mut within = |size: f32| Span::around(0.0, size / 2.0).draw(rng);
        let offset = vec2(within(emitter.area.x), within(emitter.area.y));
        let velocity = Vec2::from_angle(emitter.angle.draw(rng)) * emitter.speed.draw(rng);
        let look = Look {
            rotation: self.rotation + emitter.rotation.draw(rng),
            spin: emitter.spin.draw(rng),
            scale: emitter.scale.draw(rng),
            alpha: emitter.alpha.draw(rng),
            enlargement,
        };
        if !life.is_over(self.now) {
            let shift = if emitter.is_local { Vec2::ZERO } else { shift };
            let (position, age) = (affine.transform_point2(offset) + shift, self.now - birth);
            let (position, velocity) =
                travel(position, affine.matrix2 * velocity, emitter, age as f32);
            columns.push(position, velocity, life, look);
        }
    }
}
