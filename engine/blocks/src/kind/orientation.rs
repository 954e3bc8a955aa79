//! What turns and mirrors do to block states.

use super::{Kind, spell};
use crate::Axis;

/// Clockwise, as seen from above.
const COMPASS: [&str; 4] = ["north", "east", "south", "west"];
/// The steps of a sign's or a banner's `rotation`, which run clockwise from the south.
const ROTATIONS: i32 = 16;

impl Kind {
    /// Turned about the y axis by quarter turns, clockwise as seen from above.
    ///
    /// This turns `facing`, `axis`, `rotation`, `orientation`, a rail's `shape`, and the sides of
    /// fences, walls and panes. A state that is not given stays so, and keeps Minecraft's default.
    #[must_use]
    pub fn turn(self, quarters: i32) -> Self {
        let quarters = quarters.rem_euclid(4);
        let turn = |word| match COMPASS.iter().position(|&point| point == word) {
            Some(index) => COMPASS[(index + quarters as usize) % 4],
            None => word,
        };
        self.map_states(|name, value| match name {
            "axis" if quarters % 2 == 1 => (name, swap(value, "x", "z").into()),
            "rotation" => (name, map_rotation(value, |steps| steps + quarters * ROTATIONS / 4)),
            "facing" | "shape" | "orientation" => (name, map_words(value, turn)),
            _ => (turn(name), value.into()),
        })
    }

    /// Its mirror image, with the two ends of an axis swapped.
    ///
    /// Along x or z this changes what [`turn`](Self::turn) does, and swaps left and right in stairs,
    /// doors and chests. Along y it turns stairs, slabs and whatever faces up or down on its head.
    #[must_use]
    pub fn mirror(self, axis: Axis) -> Self {
        let (one, other, rotation_sum) = match axis {
            Axis::X => ("east", "west", ROTATIONS),
            Axis::Y => return self.upside_down(),
            Axis::Z => ("north", "south", ROTATIONS / 2),
        };
        let mirror = |word| swap(swap(word, one, other), "left", "right");
        self.map_states(|name, value| match name {
            "rotation" => (name, map_rotation(value, |steps| rotation_sum - steps)),
            "facing" | "shape" | "orientation" | "hinge" | "type" | "side_chain" => {
                (name, map_words(value, mirror))
            }
            _ => (swap(name, one, other), value.into()),
        })
    }

    fn upside_down(self) -> Self {
        // Walls, vines and fire have an `up` but no `down`.
        let has_six_sides =
            ["mushroom", "chorus_plant", "glow_lichen", "sculk_vein", "resin_clump"]
                .iter()
                .any(|part| self.id().contains(part));
        self.map_states(|name, value| match name {
            // A hopper cannot face up.
            "facing" if self.id() == "hopper" => (name, value.into()),
            "facing" | "vertical_direction" => (name, swap(value, "up", "down").into()),
            "half" | "type" => (name, swap(swap(value, "top", "bottom"), "upper", "lower").into()),
            "face" | "attachment" => (name, swap(value, "floor", "ceiling").into()),
            _ if has_six_sides => (swap(name, "up", "down"), value.into()),
            _ => (name, value.into()),
        })
    }

    /// With Minecraft's default written out, so that it turns, if its form depends on that.
    pub(crate) fn with_facing(self) -> Self {
        let has_front = ["stairs", "door", "ladder"].iter().any(|end| self.id().ends_with(end));
        if !has_front || self.state("facing").is_some() {
            return self;
        }
        Self::intern(spell(self.id(), &self.states().chain([("facing", "north")]).collect()))
    }

    fn map_states(
        self,
        change: impl Fn(&'static str, &'static str) -> (&'static str, String),
    ) -> Self {
        let states = self.states().map(|(name, value)| change(name, value));
        Self::intern(spell(self.id(), &states.collect()))
    }
}

fn swap(word: &'static str, one: &'static str, other: &'static str) -> &'static str {
    match word {
        _ if word == one => other,
        _ if word == other => one,
        _ => word,
    }
}

/// Changes each word of a value such as `ascending_east`.
fn map_words(value: &'static str, change: impl Fn(&'static str) -> &'static str) -> String {
    let mut words: Vec<&str> = value.split('_').map(change).collect();
    // A rail names its two ends in this order.
    let rank = |word: &&str| ["north", "south", "east", "west"].iter().position(|it| it == word);
    if words.iter().all(|word| rank(word).is_some()) {
        words.sort_by_key(rank);
    }
    words.join("_")
}

fn map_rotation(value: &str, change: impl Fn(i32) -> i32) -> String {
    match value.parse() {
        Ok(steps @ 0..ROTATIONS) => change(steps).rem_euclid(ROTATIONS).to_string(),
        _ => value.into(),
    }
}
