//! From particles to one entry of the display list.

use flipstage_core::Error;
use flipstage_core::draw::raster::{self, Particle};
use flipstage_core::draw::{Color, Easel, NodeKind};
use flipstage_core::math::Vec2;

use super::columns::{Life, Look};
use super::{Emitter, Particles};

impl NodeKind for Emitter {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let (world, entity) = (easel.world(), easel.entity());
        self.check()?;
        let Some(particles) = world.get::<Particles>(entity).filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        let columns = &particles.columns;
        let motions = columns.positions.iter().zip(&columns.velocities);
        let copies = motions.zip(columns.lives.iter().zip(&columns.looks)).map(
            |((&position, &velocity), (&Life { birth, lifetime }, look))| {
                let seconds = (particles.clock - birth) as f32;
                let age = Age { seconds, share: seconds / lifetime };
                Particle {
                    position,
                    axis: axis(self, look, velocity, age),
                    tint: tint(self, look, age),
                }
            },
        );
        let sprite = &self.sprite;
        let item = raster::Particles::new(sprite.to_item()?, sprite.placement(), copies);
        let item = raster::Item::Particles(Box::new(item));
        easel.item(if self.is_local { easel.place() } else { easel.space() }, item);
        Ok(())
    }

    fn hit_area(&self, _: &mut Easel<'_>) -> Result<(), Error> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Age {
    seconds: f32,
    /// Of the particle's lifetime.
    share: f32,
}

#[inline]
fn axis(emitter: &Emitter, look: &Look, velocity: Vec2, age: Age) -> Vec2 {
    let keyed = emitter.rotation_keys.at(age.share, mix).unwrap_or(0.0);
    let rotation = look.rotation + look.spin * age.seconds + keyed;
    let mut direction = if rotation == 0.0 { Vec2::X } else { Vec2::from_angle(rotation) };
    if emitter.faces_travel {
        direction = velocity.normalize_or(Vec2::X).rotate(direction);
    }
    let keyed = emitter.scale_keys.at(age.share, mix).unwrap_or(1.0);
    direction
        * ((look.scale + emitter.scale_rate * age.seconds).max(0.0) * keyed * look.enlargement)
}

#[inline]
fn tint(emitter: &Emitter, look: &Look, age: Age) -> Color {
    let channels = |Color { r, g, b, a }| [r, g, b, a].map(f32::from);
    let mut tint = channels(emitter.color);
    for (channel, rate) in tint.iter_mut().zip(emitter.color_rate) {
        *channel = (*channel + rate * age.seconds).clamp(0.0, 255.0);
    }
    let keyed = emitter.alpha_keys.at(age.share, mix).unwrap_or(1.0);
    tint[3] *= ((look.alpha + emitter.alpha_rate * age.seconds).max(0.0) * keyed).clamp(0.0, 1.0);
    if let Some(keyed) = emitter.color_keys.at(age.share, Color::lerp) {
        tint.iter_mut().zip(channels(keyed)).for_each(|(channel, key)| *channel *= key / 255.0);
    }
    let [r, g, b, a] = tint.map(|channel| (channel + 0.5) as u8);
    Color { r, g, b, a }
}

#[inline]
fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
