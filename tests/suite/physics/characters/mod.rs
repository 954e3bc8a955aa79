//! Characters. The hero is 10 by 20 pixels, and gravity is 900.

mod caves;
mod crates;
mod events;
mod jumping;
mod life;
mod platforms;
mod terrain;
mod walking;

use flipstage::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::lab::*;

const GRAVITY: f32 = 900.0;

/// `PROPTEST_CASES` asks for a longer search.
fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// With the middle of its feet at this point.
fn hero(x: f32, y: f32) -> Node {
    scene![Transform::xy(x, y + 10.0), Character::new(), Collider::rect(10.0, 20.0)]
}

/// A box with these opposite corners.
fn slab(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Node {
    let (from, to) = (from.into(), to.into());
    let size = (to - from).abs();
    scene![Transform::at(from.midpoint(to)), Collider::rect(size.x, size.y)]
}

/// A one-way box, 60 by 4, with the middle of its top at this point.
fn ledge(x: f32, y: f32) -> Node {
    scene![Transform::xy(x, y - 2.0), Collider::rect(60.0, 4.0).one_way()]
}

impl Lab {
    /// The hero stands at the origin, on the floor.
    fn with_hero() -> Self {
        let mut lab = Self::with_floor(GRAVITY);
        lab.add("hero", hero(0.0, 0.0));
        lab.run(1);
        lab
    }

    fn hero(&mut self) -> &mut Character {
        self.edit("hero")
    }

    fn feet(&self) -> Vec2 {
        self.at("hero") - vec2(0.0, 10.0)
    }

    fn stands_on(&self, name: &str) -> bool {
        self.get::<Character>("hero").ground().is_some_and(|ground| ground.other == self.id(name))
    }

    fn walk(&mut self, speed: f32, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.edit::<Velocity>("hero").x = speed;
            self.run(1);
        }
        self
    }

    /// The highest that the hero's feet get in this many ticks.
    fn peak(&mut self, ticks: u32) -> f32 {
        (0..ticks).map(|_| self.run(1).feet().y).fold(f32::MIN, f32::max)
    }
}
