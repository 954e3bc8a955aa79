//! How a kind of block is drawn.

use std::collections::BTreeMap;

use flipstage_core::Error;
use flipstage_core::draw::Color;

use super::colors;
use super::form::{self, Piece, STEPS};
use crate::{IVec3, Kind};

/// The colours that a user chose, by block id.
#[derive(Clone, Debug, Default)]
pub(super) struct Palette(Vec<(String, Color)>);

impl Palette {
    pub fn set(&mut self, id: &str, color: Color) {
        self.0.push((id.into(), color));
    }

    pub fn looks(
        &self,
        kinds: impl IntoIterator<Item = Kind>,
    ) -> Result<BTreeMap<Kind, Look>, Error> {
        let mut chosen = BTreeMap::new();
        for (id, color) in &self.0 {
            chosen.insert(Kind::new(id)?.id(), *color);
        }
        let look = |kind: Kind| {
            let (color, roughness) = colors::of(kind.id());
            let color = chosen.get(kind.id()).copied().unwrap_or(color);
            Look { color, roughness: f32::from(roughness) / 100.0, pieces: form::of(kind) }
        };
        Ok(kinds.into_iter().map(|kind| (kind, look(kind))).collect())
    }
}

pub(super) struct Look {
    pub color: Color,
    roughness: f32,
    pub pieces: Vec<Piece>,
}

impl Look {
    /// Whether it hides all that is behind its cell.
    pub fn is_opaque(&self) -> bool {
        self.color.a == u8::MAX && self.pieces == [Piece::WHOLE]
    }

    pub fn casts_shadow(&self) -> bool {
        let volume: i32 = self.pieces.iter().map(|piece| piece.volume()).sum();
        self.color.a == u8::MAX && 2 * volume >= STEPS.pow(3)
    }

    /// A factor for the brightness near 1, which differs from spot to spot as if by chance.
    pub fn grain(&self, spot: IVec3) -> f32 {
        let mix = |mixed: u32, part: i32| {
            let mixed = (mixed ^ part as u32).wrapping_mul(0x9e37_79b1);
            mixed ^ mixed >> 15
        };
        let mixed = mix(mix(mix(mix(1, spot.x), spot.y), spot.z), 0);
        1.0 + self.roughness * (f32::from((mixed >> 24) as u8) / 127.5 - 1.0)
    }
}

/// A colour with its red, green and blue multiplied by these, as four bytes.
pub(super) fn lit(color: Color, [red, green, blue]: [f32; 3]) -> [u8; 4] {
    let scale = |channel: u8, factor: f32| (f32::from(channel) * factor + 0.5) as u8;
    [scale(color.r, red), scale(color.g, green), scale(color.b, blue), color.a]
}
