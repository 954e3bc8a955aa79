//! What an emitter makes.

use flipstage_core::draw::{Color, Sprite, Styled};
use flipstage_core::ecs::Component;
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;
use flipstage_core::validate::{finite, finite_vector, not_negative, positive, require};
use flipstage_core::{Error, Layers};

use super::{Keys, Particles, Span};

/// The most seconds of pre-warming.
const LONGEST_PREWARM: f32 = 60.0;

/// Makes particles at its node. Its builders set its fields.
///
/// It only describes them, so it can be changed or replaced while its [`Particles`] live on. They
/// are drawn with the node's z, [`Alpha`](flipstage_core::draw::Alpha) and [`Blend`](flipstage_core::draw::Blend).
///
/// ```
/// use flipstage::prelude::*;
///
/// let fire = Emitter::new()
///     .rate(60.0)
///     .lifetime(0.4..0.8)
///     .speed(20.0..40.0)
///     .direction(PI / 2.0, 0.3)
///     .color_keys([(0.0, Color::YELLOW), (1.0, Color::RED.with_alpha(0))]);
///
/// let mut stage = Game::new("camp", 64, 64).spawn(scene![fire, Blend::Add]).start(7)?;
/// (0..10).try_for_each(|_| stage.tick(&[]))?;
/// assert_eq!(stage.world().query::<&Particles>().single()?.len(), 10);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Particles, Styled)]
#[non_exhaustive]
pub struct Emitter {
    /// What each particle shows, at a scale of 1.
    pub sprite: Sprite,
    /// How many it makes in a second, evenly spread.
    pub rate: f32,
    /// Those that it makes all at once.
    pub bursts: Vec<Burst>,
    /// How many it makes in all, or `None` for no end.
    pub total: Option<u32>,
    /// The seconds that a particle lives.
    pub lifetime: Span,
    /// The size of the box around the node in which particles are born.
    pub area: Vec2,
    /// A new particle's speed, in pixels a second.
    pub speed: Span,
    /// A new particle's direction, from the node's x axis.
    pub angle: Span,
    /// In pixels per second squared, along the world's axes, or the node's if it is local.
    pub acceleration: Vec2,
    /// How far a new particle is turned.
    pub rotation: Span,
    /// How fast a particle turns, in radians a second.
    pub spin: Span,
    /// Added to the rotation.
    pub rotation_keys: Keys<f32>,
    /// Whether the rotation counts from the direction of travel.
    pub faces_travel: bool,
    /// A new particle's scale.
    pub scale: Span,
    /// Added to the scale in each second. The scale stops at 0.
    pub scale_rate: f32,
    /// Multiply the scale.
    pub scale_keys: Keys<f32>,
    /// A new particle's opacity.
    pub alpha: Span,
    /// Added to the opacity in each second.
    pub alpha_rate: f32,
    /// Multiply the opacity.
    pub alpha_keys: Keys<f32>,
    /// A new particle's tint.
    pub color: Color,
    /// Added to the tint's red, green and blue, each from 0 to 255, in each second.
    pub color_rate: [f32; 3],
    /// Multiply the tint.
    pub color_keys: Keys<Color>,
    /// Whether particles move with the node. If not, they stay behind in the world.
    pub is_local: bool,
    /// The seconds, up to 60, for which it has already run when it appears.
    pub prewarm: f32,
    /// What its random numbers start from. With `None` that is the game's seed, its settings, and
    /// its node's name and position when it starts.
    pub seed: Option<u64>,
    /// Whether its node is despawned once its [particles are finished](Particles::is_finished).
    pub despawns: bool,
    /// Its particles feel the [fields](flipstage_core::field::Field) that have one of these.
    pub layers: Layers,
    /// A particle's mass, for fields.
    pub mass: f32,
    /// A particle's charge, for fields.
    pub charge: f32,
}

/// Particles that an [`Emitter`] makes all at once.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    /// The seconds after the emitter's start.
    pub time: f32,
    /// How many.
    pub count: u32,
}

impl Emitter {
    /// What tells its numbers from those of another emitter in the same place.
    pub(super) fn kind(&self) -> impl State {
        let Self { rate, bursts, lifetime, area, speed, angle, acceleration, scale, .. } = self;
        let look = (self.sprite.size, scale, self.color);
        ("particles", rate, bursts, lifetime, area, speed, angle, acceleration, look)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.sprite.nine_slice.is_some() {
            return Err(Error::invalid(
                "its particles' sprite has nine-slice borders, but must be plain",
            ));
        }
        not_negative("its emitter's rate", self.rate)?;
        for burst in &self.bursts {
            not_negative("the time of its emitter's burst", burst.time)?;
        }
        for (what, Span { min, max }) in [
            ("its particles' lifetime", self.lifetime),
            ("its particles' speed", self.speed),
            ("its particles' angle", self.angle),
            ("its particles' rotation", self.rotation),
            ("its particles' spin", self.spin),
            ("its particles' scale", self.scale),
            ("its particles' alpha", self.alpha),
        ] {
            let is_sound = min <= max && min.is_finite() && max.is_finite();
            let range = format_args!("from {min} to {max}");
            require(is_sound, what, range, "finite, with the least first")?;
        }
        not_negative("its particles' least lifetime", self.lifetime.min)?;
        positive("its particles' greatest lifetime", self.lifetime.max)?;
        not_negative("its particles' least scale", self.scale.min)?;
        not_negative("the width of its emitter's area", self.area.x)?;
        not_negative("the height of its emitter's area", self.area.y)?;
        finite_vector("its particles' acceleration", self.acceleration)?;
        positive("its particles' mass", self.mass)?;
        finite("its particles' charge", self.charge)?;
        let is_short = (0.0..=LONGEST_PREWARM).contains(&self.prewarm);
        require(is_short, "its emitter's pre-warming", self.prewarm, "from 0 to 60 seconds")?;
        self.check_changes()
    }

    fn check_changes(&self) -> Result<(), Error> {
        finite("its particles' scale rate", self.scale_rate)?;
        finite("its particles' alpha rate", self.alpha_rate)?;
        self.color_rate.iter().try_for_each(|rate| finite("its particles' colour rate", *rate))?;
        self.rotation_keys.check("its particles' rotation keys", f32::is_finite)?;
        self.scale_keys.check("its particles' scale keys", f32::is_finite)?;
        self.alpha_keys.check("its particles' alpha keys", f32::is_finite)?;
        self.color_keys.check("its particles' colour keys", |_| true)
    }
}
