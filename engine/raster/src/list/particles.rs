//! Many copies of one sprite in one entry.

use flipstage_state::{State, Visitor};
use glam::{Affine2, DAffine2, Vec2};

use super::Sprite;
use crate::color::Color;

/// Copies of a sprite, from back to front. They cost less than an entry each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particles {
    /// What each copy shows.
    pub sprite: Sprite,
    /// From the sprite's own space to that of a copy.
    pub placement: Affine2,
    copies: Vec<Particle>,
}

impl Particles {
    /// These copies of a sprite.
    pub fn new(
        sprite: Sprite,
        placement: Affine2,
        copies: impl IntoIterator<Item = Particle>,
    ) -> Self {
        Self { sprite, placement, copies: copies.into_iter().collect() }
    }

    /// The copies.
    pub fn copies(&self) -> &[Particle] {
        &self.copies
    }

    /// Each copy, and the way from its sprite's own space to where `transform` leads.
    #[inline]
    pub(crate) fn placed(&self, transform: DAffine2) -> impl Iterator<Item = (DAffine2, Color)> {
        let placement = self.placement.as_daffine2();
        self.copies.iter().map(move |copy| {
            let (axis, position) = (copy.axis.as_dvec2(), copy.position.as_dvec2());
            (transform * DAffine2::from_cols(axis, axis.perp(), position) * placement, copy.tint)
        })
    }
}

/// One copy in [`Particles`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Where its origin is.
    pub position: Vec2,
    /// Its x axis, whose direction turns it and whose length scales it.
    pub axis: Vec2,
    /// Multiplies the sprite's own tint.
    pub tint: Color,
}

#[doc(hidden)]
impl State for Particle {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| {
            fields.field("position", &self.position).field("axis", &self.axis);
            fields.field("tint", &self.tint);
        });
    }
}
