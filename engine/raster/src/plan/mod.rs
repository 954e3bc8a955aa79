//! Planning: each entry is checked, placed in the frame and turned into the compositor's steps.
//!
//! Geometry is worked out here in `f64`, with only the operations that IEEE 754 defines exactly and
//! with libm, and always against the whole frame or layer.

mod drawing;
mod gradient;
mod layer;
mod light;
mod placement;
mod ruler;
mod shadow;
mod shape;
pub(crate) mod sprite;
mod text;
mod tiles;
pub(crate) mod triangles;

pub(crate) use gradient::check as check_gradient;
pub(crate) use layer::{LayerPlanner, MAX_BLUR, blur, glow, reach};
pub(crate) use placement::{first_pixel, place, stretches};
pub(crate) use tiles::GridPlan;

/// The caches and working memory of planning.
#[derive(Default)]
pub(crate) struct Planner {
    pub shapes: shape::ShapePlanner,
    pub texts: text::TextPlanner,
    pub lights: light::LightPlanner,
    pub drawings: drawing::DrawingPlanner,
    pub rulers: [ruler::Ruler; 2],
    pub layers: layer::LayerPlanner,
}
