//! Whole castles.

use std::fmt;
use std::str::FromStr;

use flipstage_core::Error;
use flipstage_core::state::State;

use super::{
    cone_roof, curtain_wall, dome, flag, gate, gatehouse, hip_roof, keep, round_turret,
    square_turret,
};
use crate::quote::quoted;
use crate::{Axis, Blocks, Kind, centered_grid};

/// A wall 100 wide with round turrets and a gatehouse, around a keep with a turret on each corner.
pub fn english() -> Blocks {
    let turret = round_turret(4, 15);
    let keep_turret = round_turret(3, 20) + flag("red_wool").shift(Axis::Y, 21);
    let slates = hip_roof(8, 1).map_kinds(|kind| kind.as_ref().replace("brick", "deepslate_tile"));
    let hall = keep(keep_turret, 24, 15) + slates.shift(Axis::Y, 15);
    enclose(&turret, &turret, &hall, &gatehouse(&turret, gate(15, 14), 12))
}

/// The [`english`] castle with moss on a fifth of its cobblestone.
pub fn mossy() -> Blocks {
    english().substitute(Kind::COBBLESTONE, "mossy_cobblestone", 0.2, 0)
}

/// Tall turrets under conical brick roofs, around a white keep with a steep roof.
pub fn germanic() -> Blocks {
    let spired = |radius, height| {
        round_turret(radius, height) + cone_roof(radius + 1, 4 * radius).shift(Axis::Y, height + 2)
    };
    let hall = keep(spired(4, 30), 24, 20).replace(Kind::COBBLESTONE, "calcite");
    let hall = hall + hip_roof(8, 2).shift(Axis::Y, 20);
    enclose(&spired(5, 20), &spired(4, 15), &hall, &gatehouse(spired(4, 20), gate(15, 14), 12))
}

/// Square turrets of sandstone, around a keep with domes.
pub fn desert() -> Blocks {
    let domed = square_turret(3, 25) + dome(4, "gold_block").shift(Axis::Y, 27);
    let palace = keep(domed, 32, 15) + dome(11, "prismarine_bricks").shift(Axis::Y, 15);
    let corner = square_turret(5, 20) + flag("cyan_wool").shift(Axis::Y, 21);
    let turret = square_turret(3, 15);
    enclose(&corner, &turret, &palace, &gatehouse(square_turret(4, 20), gate(15, 14), 12))
        .replace(Kind::COBBLESTONE, "sandstone")
        .replace("stone_bricks", "cut_sandstone")
        .replace("smooth_stone", "smooth_red_sandstone")
}

fn enclose(corner: &Blocks, side: &Blocks, keep: &Blocks, entrance: &Blocks) -> Blocks {
    let rows = [[corner, side, corner], [side, keep, side], [corner, entrance, corner]];
    curtain_wall(100, 10, centered_grid(50, rows))
}

/// One of the four castles, for a program that lets its user choose.
///
/// ```
/// use flipstage::blocks::castle::{Style, desert};
///
/// assert_eq!("desert".parse::<Style>()?.castle(), desert());
/// # Ok::<(), flipstage_blocks::BlocksError>(())
/// ```
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// See [`english`].
    #[default]
    English,
    /// See [`mossy`].
    Mossy,
    /// See [`germanic`].
    Germanic,
    /// See [`desert`].
    Desert,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::English, Self::Mossy, Self::Germanic, Self::Desert];

    /// Builds the castle.
    pub fn castle(self) -> Blocks {
        match self {
            Self::English => english(),
            Self::Mossy => mossy(),
            Self::Germanic => germanic(),
            Self::Desert => desert(),
        }
    }

    fn name(self) -> &'static str {
        ["english", "mossy", "germanic", "desert"][self as usize]
    }
}

/// Reads the name in any letter case.
impl FromStr for Style {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|style| style.name().eq_ignore_ascii_case(text));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|style| style.name()).collect();
            let (text, names) = (quoted(text), names.join(", "));
            Error::invalid(format!("there is no style {text}: choose one of {names}"))
        })
    }
}

/// The name, in lower case.
impl fmt::Display for Style {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
