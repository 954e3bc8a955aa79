//! Which blocks are in the way, and which need another to hold them.

use super::Kind;

/// Ids that a body passes through.
const PASSABLE: &str = "water lava fire soul_fire light snow cobweb ladder lever tripwire \
    redstone_wire sugar_cane wheat carrots potatoes beetroots kelp seagrass glow_lichen dandelion \
    poppy blue_orchid allium azure_bluet oxeye_daisy cornflower lily_of_the_valley sunflower lilac \
    peony wither_rose brown_mushroom red_mushroom";
/// The last words of more such ids.
const PASSABLE_FAMILIES: &str =
    "torch sign banner button plate rail sapling vine vines grass fern bush tulip carpet";
/// The last words of ids that are solid, but break without a neighbour.
const HELD_FAMILIES: &str = "door lantern bell cactus bed";

impl Kind {
    /// Whether it is `air`, `cave_air`, `void_air` or `structure_void`.
    pub(crate) fn is_air(self) -> bool {
        matches!(self.id(), "air" | "cave_air" | "void_air" | "structure_void")
    }

    /// Whether it stops a body. Air, liquids, open doors and gates, ladders, torches, signs, rails and
    /// the common plants do not. A kind that Flipstage does not know does.
    pub fn is_solid(self) -> bool {
        let is_open = self.state("open") == Some("true") && self.is_of("door trapdoor gate");
        let is_listed = PASSABLE.split(' ').any(|id| id == self.id());
        !(self.is_air() || is_open || is_listed || self.is_of(PASSABLE_FAMILIES))
    }

    /// Whether it would break off or flow away if it were placed before its neighbours.
    pub(crate) fn needs_support(self) -> bool {
        !self.is_air() && (!self.is_solid() || self.is_of(HELD_FAMILIES))
    }

    fn is_of(self, families: &str) -> bool {
        let last_word = self.id().rsplit(['_', ':']).next();
        families.split(' ').any(|family| Some(family) == last_word)
    }
}
