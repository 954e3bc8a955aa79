//! Making an emitter, one setting at a time.

use std::sync::LazyLock;

use flipstage_core::Layers;
use flipstage_core::draw::{Color, Image, Sampling, Sprite};
use flipstage_core::math::{TAU, Vec2, vec2};

use super::{Burst, Emitter, Keys, Span};

impl Emitter {
    /// An emitter of soft white dots, 8 pixels across, that live a second and stand still. It makes
    /// none until it has a rate or a burst, and a speed sends them every way.
    pub fn new() -> Self {
        Self {
            sprite: dot().size(8.0, 8.0),
            rate: 0.0,
            bursts: Vec::new(),
            total: None,
            lifetime: 1.0.into(),
            area: Vec2::ZERO,
            speed: 0.0.into(),
            angle: (0.0..TAU).into(),
            acceleration: Vec2::ZERO,
            rotation: 0.0.into(),
            spin: 0.0.into(),
            rotation_keys: Keys::default(),
            faces_travel: false,
            scale: 1.0.into(),
            scale_rate: 0.0,
            scale_keys: Keys::default(),
            alpha: 1.0.into(),
            alpha_rate: 0.0,
            alpha_keys: Keys::default(),
            color: Color::WHITE,
            color_rate: [0.0; 3],
            color_keys: Keys::default(),
            is_local: false,
            prewarm: 0.0,
            seed: None,
            despawns: false,
            layers: Layers::ALL,
            mass: 1.0,
            charge: 0.0,
        }
    }

    /// Sets the [`sprite`](field@Self::sprite).
    #[must_use]
    pub fn sprite(self, sprite: Sprite) -> Self {
        Self { sprite, ..self }
    }

    /// Makes each particle a soft white dot of this size.
    #[must_use]
    pub fn dots(self, diameter: f32) -> Self {
        self.sprite(dot().size(diameter, diameter))
    }

    /// Makes each particle a hard white rectangle of this size.
    #[must_use]
    pub fn rects(self, width: f32, height: f32) -> Self {
        self.sprite(Sprite::new(&PIXEL).size(width, height))
    }

    /// Sets the [`rate`](field@Self::rate).
    #[must_use]
    pub fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    /// Adds a burst at the start.
    #[must_use]
    pub fn burst(self, count: u32) -> Self {
        self.burst_at(0.0, count)
    }

    /// Adds a burst this many seconds after the start.
    #[must_use]
    pub fn burst_at(mut self, time: f32, count: u32) -> Self {
        self.bursts.push(Burst { time, count });
        self
    }

    /// Sets the [`total`](field@Self::total).
    #[must_use]
    pub fn total(self, total: u32) -> Self {
        Self { total: Some(total), ..self }
    }

    /// Sets the [`lifetime`](field@Self::lifetime).
    #[must_use]
    pub fn lifetime(self, lifetime: impl Into<Span>) -> Self {
        Self { lifetime: lifetime.into(), ..self }
    }

    /// Sets the [`area`](field@Self::area).
    #[must_use]
    pub fn area(self, width: f32, height: f32) -> Self {
        Self { area: vec2(width, height), ..self }
    }

    /// Sets the [`speed`](field@Self::speed).
    #[must_use]
    pub fn speed(self, speed: impl Into<Span>) -> Self {
        Self { speed: speed.into(), ..self }
    }

    /// Sets the [`angle`](field@Self::angle).
    #[must_use]
    pub fn angle(self, angle: impl Into<Span>) -> Self {
        Self { angle: angle.into(), ..self }
    }

    /// Sets the [`angle`](field@Self::angle) to this one, give or take `spread`.
    #[must_use]
    pub fn direction(self, angle: f32, spread: f32) -> Self {
        self.angle(Span::around(angle, spread))
    }

    /// Sets the [`acceleration`](field@Self::acceleration).
    #[must_use]
    pub fn acceleration(self, x: f32, y: f32) -> Self {
        Self { acceleration: vec2(x, y), ..self }
    }

    /// Sets the [`rotation`](field@Self::rotation).
    #[must_use]
    pub fn rotation(self, rotation: impl Into<Span>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Sets the [`spin`](field@Self::spin).
    #[must_use]
    pub fn spin(self, spin: impl Into<Span>) -> Self {
        Self { spin: spin.into(), ..self }
    }

    /// Sets the [`rotation_keys`](field@Self::rotation_keys).
    #[must_use]
    pub fn rotation_keys(self, keys: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { rotation_keys: keys.into_iter().collect(), ..self }
    }

    /// Turns each particle the way it travels, as a spark does.
    #[must_use]
    pub fn facing_travel(self) -> Self {
        Self { faces_travel: true, ..self }
    }

    /// Sets the [`scale`](field@Self::scale).
    #[must_use]
    pub fn scale(self, scale: impl Into<Span>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Sets the [`scale_rate`](field@Self::scale_rate).
    #[must_use]
    pub fn scale_rate(self, scale_rate: f32) -> Self {
        Self { scale_rate, ..self }
    }

    /// Sets the [`scale_keys`](field@Self::scale_keys).
    #[must_use]
    pub fn scale_keys(self, keys: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { scale_keys: keys.into_iter().collect(), ..self }
    }

    /// Sets the [`alpha`](field@Self::alpha).
    #[must_use]
    pub fn alpha(self, alpha: impl Into<Span>) -> Self {
        Self { alpha: alpha.into(), ..self }
    }

    /// Sets the [`alpha_rate`](field@Self::alpha_rate).
    #[must_use]
    pub fn alpha_rate(self, alpha_rate: f32) -> Self {
        Self { alpha_rate, ..self }
    }

    /// Sets the [`alpha_keys`](field@Self::alpha_keys).
    #[must_use]
    pub fn alpha_keys(self, keys: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { alpha_keys: keys.into_iter().collect(), ..self }
    }

    /// Sets the [`color`](field@Self::color).
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the [`color_rate`](field@Self::color_rate).
    #[must_use]
    pub fn color_rate(self, red: f32, green: f32, blue: f32) -> Self {
        Self { color_rate: [red, green, blue], ..self }
    }

    /// Sets the [`color_keys`](field@Self::color_keys).
    #[must_use]
    pub fn color_keys(self, keys: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Self { color_keys: keys.into_iter().collect(), ..self }
    }

    /// Makes its particles move with the node.
    #[must_use]
    pub fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// Sets the [`prewarm`](field@Self::prewarm).
    #[must_use]
    pub fn prewarm(self, seconds: f32) -> Self {
        Self { prewarm: seconds, ..self }
    }

    /// Sets the [`seed`](field@Self::seed).
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Despawns its node once its [particles are finished](super::Particles::is_finished).
    #[must_use]
    pub fn then_despawn(self) -> Self {
        Self { despawns: true, ..self }
    }

    /// Sets the [`layers`](field@Self::layers).
    #[must_use]
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets the [`mass`](field@Self::mass).
    #[must_use]
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets the [`charge`](field@Self::charge).
    #[must_use]
    pub fn charge(self, charge: f32) -> Self {
        Self { charge, ..self }
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self::new()
    }
}

static PIXEL: LazyLock<Image> = LazyLock::new(|| white_image(1, |_| 1.0));

fn dot() -> Sprite {
    static DOT: LazyLock<Image> = LazyLock::new(|| {
        white_image(32, |point| {
            let nearness = (1.0 - point.length_squared()).max(0.0);
            nearness * nearness
        })
    });
    Sprite::new(&DOT).sampling(Sampling::Bilinear)
}

/// A square whose opacity is given for points from -1 to 1.
fn white_image(side: u32, opacity: impl Fn(Vec2) -> f32) -> Image {
    let pixels = (0..side * side).flat_map(|index| {
        let center = vec2((index % side) as f32, (index / side) as f32) + 0.5;
        [255, 255, 255, (opacity(center * 2.0 / side as f32 - 1.0) * 255.0 + 0.5) as u8]
    });
    Image::from_rgba(side, side, &pixels.collect::<Vec<u8>>()).expect("the size fits the pixels")
}
