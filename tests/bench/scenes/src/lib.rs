//! The scenes of real games, at 1920 by 1080. Each is described at its usual size, which is 1.

mod art;
mod bodies;
mod case;
mod nodes;
mod parts;
mod pixels;
mod views;

pub use bodies::dungeon;
pub use case::Case;

/// An id, the speed that is wanted over the first release, and the scene at a size.
pub type Scene = (&'static str, f64, fn(usize) -> Case);

pub const ALL: [Scene; 17] = [
    ("dungeon", 4.0, bodies::dungeon),
    ("blur", 6.0, pixels::blur),
    ("colour-matrix", 6.0, pixels::colour_matrix),
    ("lights", 4.0, pixels::lights),
    ("shadows", 5.0, pixels::shadows),
    ("glows", 10.0, pixels::glows),
    ("labels", 3.0, nodes::labels),
    ("text-wall", 25.0, nodes::text_wall),
    ("keyed-list", 6.0, views::keyed_list),
    ("big-model", 10.0, views::big_model),
    ("crowd", 8.0, bodies::crowd),
    ("bullets", 2.5, nodes::bullets),
    ("offscreen", 8.0, nodes::offscreen),
    ("zoomed-out", 6.0, pixels::zoomed_out),
    ("transition", 2.0, pixels::transition),
    ("twin-names", 30.0, nodes::twin_names),
    ("fallen", 0.8, bodies::fallen),
];
