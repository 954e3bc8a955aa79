//! The fireflies, each of which circles the pointer in its own way.

use flipstage::prelude::*;

const SIDE: u32 = 7;
const COLORS: [Color; 4] =
    [Color::hex(0xfff3b0), Color::hex(0xffc857), Color::hex(0x8ce99a), Color::hex(0x4cc9f0)];
const WIDEST_ORBIT: f32 = 300.0;
const ARMS: u32 = 3;
/// How far the spiral turns in a tick.
const TURN: f32 = 0.015;

#[derive(Component, Clone)]
pub struct Firefly {
    /// From the pointer to where it wants to be.
    orbit: Vec2,
    /// How far that turns in a tick, as a direction.
    turn: Vec2,
    /// The share of the way there that it flies in a tick.
    haste: f32,
}

/// A glow for each colour, from the inside of the swarm outwards.
#[derive(Component, Clone)]
pub struct Hatchery([Image; COLORS.len()]);

impl Hatchery {
    pub fn new() -> Self {
        Self(COLORS.map(glow))
    }

    /// A firefly that sets out from `place`, for one of the arms of a spiral.
    pub fn hatch(&self, place: Vec2, ticks: u64, rng: &mut Rng) -> impl Bundle + use<> {
        let far: f32 = rng.range(0.03..1.0);
        let arm = rng.range(0..ARMS) as f32 / ARMS as f32;
        let stray = rng.range(-0.2..0.2) * rng.range(0.0..1.0);
        let angle = TAU * (arm - 0.6 * far + stray) + TURN * ticks as f32;
        let firefly = Firefly {
            orbit: Vec2::from_angle(angle) * far * WIDEST_ORBIT,
            turn: Vec2::from_angle(TURN * rng.range(0.97..1.03)),
            haste: 0.14 - 0.11 * far,
        };
        let shade = far * COLORS.len() as f32 + rng.range(-0.6..0.6);
        let glow = &self.0[(shade as usize).min(COLORS.len() - 1)];
        (firefly, Sprite::new(glow), Transform::at(place))
    }
}

system!(
    #[each]
    pub fn swirl(firefly: &mut Firefly, transform: &mut Transform, lure: Res<Lure>) {
        firefly.orbit = firefly.orbit.rotate(firefly.turn);
        let goal = lure.place + firefly.orbit * lure.reach;
        transform.position += (goal - transform.position) * firefly.haste;
    }

    /// They draw close while the mouse button is held.
    pub fn follow_pointer(input: Res<Input>, mut lure: ResMut<Lure>) {
        let reach = if input.pressed(Button::MouseLeft) { vec2(0.2, 0.2) } else { vec2(1.0, 0.55) };
        *lure = Lure { place: input.world_pointer(), reach };
    }
);

/// What the swarm circles, and how widely along each axis.
#[derive(Component, Clone, Default)]
pub struct Lure {
    pub place: Vec2,
    reach: Vec2,
}

/// A bright point that fades outwards.
fn glow(color: Color) -> Image {
    let pixel = |index: u32| {
        let offset = vec2((index % SIDE) as f32, (index / SIDE) as f32) - (SIDE / 2) as f32;
        let brightness = (1.0 - offset.length() / 4.0).max(0.0);
        [color.r, color.g, color.b, (255.0 * brightness * brightness * brightness) as u8]
    };
    let pixels: Vec<u8> = (0..SIDE * SIDE).flat_map(pixel).collect();
    Image::from_rgba(SIDE, SIDE, &pixels).expect("there is a pixel for each place")
}
