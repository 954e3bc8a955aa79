//! The colour of a gradient at each pixel.

use glam::{DAffine2, DVec2};

/// A gradient is sampled at this many evenly spaced positions, from 0 to 1.
pub const RAMP_LENGTH: usize = 1024;

pub struct Ramp {
    /// From a pixel's column and row to the point that the route takes.
    pub matrix: DAffine2,
    pub route: Route,
    /// Premultiplied.
    pub colors: [u32; RAMP_LENGTH],
}

/// How a point gives a position in the gradient.
#[derive(Clone, Copy)]
pub enum Route {
    /// Its x.
    Along,
    /// Its length.
    Outwards,
    /// Its angle, in turns.
    Around,
    /// The last circle that passes through it. That at a position p has its centre at p times `way`,
    /// and the radius `radius + p * growth`. Where none does, the gradient is clear.
    Circles { way: DVec2, radius: f64, growth: f64 },
}

impl Ramp {
    #[inline]
    pub(super) fn color(&self, x: i32, y: i32) -> u32 {
        let point = self.matrix.transform_point2(DVec2::new(x.into(), y.into()));
        let position = match self.route {
            Route::Along => point.x,
            Route::Outwards => point.length_squared().sqrt(),
            Route::Around => libm::atan2(-point.y, -point.x) / std::f64::consts::TAU + 0.5,
            Route::Circles { way, radius, growth } => {
                let (a, b) =
                    (way.length_squared() - growth * growth, point.dot(way) + radius * growth);
                let c = point.length_squared() - radius * radius;
                let root = (b * b - a * c).sqrt();
                let both =
                    if a == 0.0 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
                let real =
                    both.into_iter().filter(|it| it.is_finite() && radius + it * growth >= 0.0);
                let Some(last) = real.reduce(f64::max) else { return 0 };
                last
            }
        };
        let index = (position * (RAMP_LENGTH - 1) as f64 + 0.5) as u32;
        self.colors[(index as usize).min(RAMP_LENGTH - 1)]
    }
}
