//! Upright boxes.

use flipstage_state::State;
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

/// A rectangle whose sides are parallel to the axes.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; pub use glam as math; }
/// use flipstage::draw::Bounds;
/// use flipstage::math::vec2;
///
/// let room = Bounds::new((40.0, -10.0), (0.0, 10.0));
/// assert_eq!((room.center(), room.size()), (vec2(20.0, 0.0), vec2(40.0, 20.0)));
/// assert!(room.contains(vec2(40.0, 5.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, State, Serialize, Deserialize)]
pub struct Bounds {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

impl Bounds {
    /// The rectangle between two opposite corners.
    pub fn new(corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        let (corner, opposite) = (corner.into(), opposite.into());
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the point is inside or on an edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether the two overlap or touch.
    pub fn intersects(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The least upright box around this one, once `affine` has moved it.
    #[must_use]
    pub fn transformed(self, affine: Affine2) -> Self {
        let Self { min, max } = self;
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let [a, b, c, d] = corners.map(|corner| affine.transform_point2(corner));
        Self::new(a, b).union(Self::new(c, d))
    }
}
