//! Making an emitter, one setting at a time.

use std::sync::LazyLock;

use flipstage_core::draw::{Color, Image, Sampling, Sprite};
use flipstage_core::math::{TAU, Vec2, vec2};
use flipstage_core::{Layers, setters};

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

    setters! {
        /// Sets the [`sprite`](field@Self::sprite).
        fn sprite(sprite: Sprite) { sprite }
        /// Sets the [`rate`](field@Self::rate).
        fn rate(rate: f32) { rate }
        /// Sets the [`total`](field@Self::total).
        fn total(total: u32) { total: Some(total) }
        /// Sets the [`lifetime`](field@Self::lifetime).
        fn lifetime(lifetime: impl Into<Span>) { lifetime: lifetime.into() }
        /// Sets the [`area`](field@Self::area).
        fn area(width: f32, height: f32) { area: vec2(width, height) }
        /// Sets the [`speed`](field@Self::speed).
        fn speed(speed: impl Into<Span>) { speed: speed.into() }
        /// Sets the [`angle`](field@Self::angle).
        fn angle(angle: impl Into<Span>) { angle: angle.into() }
        /// Sets the [`acceleration`](field@Self::acceleration).
        fn acceleration(x: f32, y: f32) { acceleration: vec2(x, y) }
        /// Sets the [`rotation`](field@Self::rotation).
        fn rotation(rotation: impl Into<Span>) { rotation: rotation.into() }
        /// Sets the [`spin`](field@Self::spin).
        fn spin(spin: impl Into<Span>) { spin: spin.into() }
        /// Turns each particle the way it travels, as a spark does.
        fn facing_travel() { faces_travel: true }
        /// Sets the [`scale`](field@Self::scale).
        fn scale(scale: impl Into<Span>) { scale: scale.into() }
        /// Sets the [`scale_rate`](field@Self::scale_rate).
        fn scale_rate(scale_rate: f32) { scale_rate }
        /// Sets the [`alpha`](field@Self::alpha).
        fn alpha(alpha: impl Into<Span>) { alpha: alpha.into() }
        /// Sets the [`alpha_rate`](field@Self::alpha_rate).
        fn alpha_rate(alpha_rate: f32) { alpha_rate }
        /// Sets the [`color`](field@Self::color).
        fn color(color: Color) { color }
        /// Sets the [`color_rate`](field@Self::color_rate).
        fn color_rate(red: f32, green: f32, blue: f32) { color_rate: [red, green, blue] }
        /// Makes its particles move with the node.
        fn local() { is_local: true }
        /// Sets the [`prewarm`](field@Self::prewarm).
        fn prewarm(seconds: f32) { prewarm: seconds }
        /// Sets the [`seed`](field@Self::seed).
        fn seed(seed: u64) { seed: Some(seed) }
        /// Despawns its node once its [particles are finished](super::Particles::is_finished).
        fn then_despawn() { despawns: true }
        /// Sets the [`layers`](field@Self::layers).
        fn layers(layers: Layers) { layers }
        /// Sets the [`mass`](field@Self::mass).
        fn mass(mass: f32) { mass }
        /// Sets the [`charge`](field@Self::charge).
        fn charge(charge: f32) { charge }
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

    /// Sets the [`angle`](field@Self::angle) to this one, give or take `spread`.
    #[must_use]
    pub fn direction(self, angle: f32, spread: f32) -> Self {
        self.angle(Span::around(angle, spread))
    }

    /// Sets the [`rotation_keys`](field@Self::rotation_keys).
    #[must_use]
    pub fn rotation_keys(self, keys: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { rotation_keys: keys.into_iter().collect(), ..self }
    }

    /// Sets the [`scale_keys`](field@Self::scale_keys).
    #[must_use]
    pub fn scale_keys(self, keys: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { scale_keys: keys.into_iter().collect(), ..self }
    }

    /// Sets the [`alpha_keys`](field@Self::alpha_keys).
    #[must_use]
    pub fn alpha_keys(self, keys: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { alpha_keys: keys.into_iter().collect(), ..self }
    }

    /// Sets the [`color_keys`](field@Self::color_keys).
    #[must_use]
    pub fn color_keys(self, keys: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Self { color_keys: keys.into_iter().collect(), ..self }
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
