//! Shading each block that can be seen, from the back to the front.

use std::collections::BTreeMap;

use flipstage_core::math::Vec2;

use super::canvas::Canvas;
use super::light::Shadows;
use super::stamp::{Dot, GRAIN, sides, stamp};
use crate::display::look::{Look, lit};
use crate::{Axis, Block, Blocks, IVec3, Kind, ivec3};

/// The red, green and blue light on a face along x, y and z: warm in the sun and cool in the shade.
const SUNLIT: [[f32; 3]; 3] = [SHADED[0], [1.08, 1.05, 0.98], [0.93, 0.89, 0.82]];
const SHADED: [[f32; 3]; 3] = [[0.61, 0.59, 0.64], [0.78, 0.76, 0.8], [0.7, 0.68, 0.71]];
/// What each block that crowds a face's corner takes from the light there.
const CROWDING: f32 = 0.11;
/// How much of the light of the shade gets under a roof, and into a window.
const INDOORS: f32 = 0.55;
/// The light on a face that a cutaway laid open.
const CUT: [f32; 3] = [0.34, 0.27, 0.27];

/// `removed` is what a cutaway took from the `shown` blocks.
pub(super) fn paint(
    canvas: &mut Canvas,
    shown: &Blocks,
    removed: &Blocks,
    looks: &BTreeMap<Kind, Look>,
) {
    let is_opaque = |block: Block| looks[&block.kind].is_opaque();
    let mut painter = Painter {
        shown,
        opaque: shown.filter(is_opaque),
        removed: removed.filter(is_opaque),
        shadows: Shadows::default(),
    };
    for Block { position, kind } in shown.iter() {
        let towards_sun = [IVec3::NEG_X, IVec3::Y, IVec3::Z];
        let is_buried = towards_sun.into_iter().all(|step| painter.is_opaque(position + step));
        if !is_buried && looks[&kind].casts_shadow() {
            painter.shadows.cast(position);
        }
    }
    let mut stamps = BTreeMap::new();
    // Whatever hides a block has no coordinate less than it, and so comes later.
    for block in shown.iter() {
        if !Axis::ALL.into_iter().all(|axis| painter.is_opaque(block.position + axis.at(1))) {
            let look = &looks[&block.kind];
            let dots = stamps.entry(block.kind).or_insert_with(|| stamp(&look.pieces, canvas.zoom));
            painter.paint(canvas, block, look, dots);
        }
    }
}

struct Painter<'a> {
    shown: &'a Blocks,
    opaque: Blocks,
    /// The opaque blocks that were cut away.
    removed: Blocks,
    shadows: Shadows,
}

/// One side of a cell.
enum Face {
    Hidden,
    Cut,
    Open {
        /// How open its corners are, in rows along its first side.
        corners: [[f32; 2]; 2],
        is_indoors: bool,
    },
}

impl Painter<'_> {
    fn paint(&self, canvas: &mut Canvas, block: Block, look: &Look, dots: &[Dot]) {
        let faces = Axis::ALL.map(|axis| self.face(block, look, axis));
        let sunlit = self.shadows.sunlit(block.position);
        let tone = look.grain(block.position);
        // From further away, spots of grain would be smaller than pixels.
        let has_spots = canvas.zoom > 2;
        let mut brush = canvas.brush(block.position);
        for dot in dots {
            let daylight = if sunlit[dot.beam] { SUNLIT } else { SHADED }[dot.face as usize];
            let (light, openness) = match faces[dot.face as usize] {
                _ if !dot.is_flush => (daylight, 1.0),
                Face::Hidden => continue,
                Face::Cut => (CUT, 1.0),
                Face::Open { corners, is_indoors } => {
                    let is_dark = is_indoors && (dot.face == Axis::X || !sunlit[dot.beam]);
                    (daylight, blend(corners, dot.across) * if is_dark { INDOORS } else { 1.0 })
                }
            };
            let spot = if has_spots { look.grain(block.position * GRAIN + dot.spot) } else { 1.0 };
            brush(dot.offset, lit(look.color, light.map(|part| part * openness * tone * spot)));
        }
    }

    fn face(&self, block: Block, look: &Look, axis: Axis) -> Face {
        let outside = block.position + axis.at(1);
        // Water and glass have no faces within.
        let is_inner = look.color.a < u8::MAX && self.shown.get(outside) == Some(block.kind);
        if is_inner || self.is_opaque(outside) {
            return Face::Hidden;
        }
        if look.is_opaque() && self.removed.get(outside).is_some() {
            return Face::Cut;
        }
        let [first, second] = sides(axis);
        let corner = |along: i32, up: i32| {
            let (along, up) = (first.at(along), second.at(up));
            let crowd =
                [along, up, along + up].into_iter().filter(|&it| self.is_opaque(outside + it));
            1.0 - CROWDING * crowd.count() as f32
        };
        Face::Open {
            corners: [[corner(-1, -1), corner(1, -1)], [corner(-1, 1), corner(1, 1)]],
            is_indoors: self.is_indoors(outside),
        }
    }

    /// Whether a cell is in a window, or so far under a roof that this is more than eaves.
    fn is_indoors(&self, cell: IVec3) -> bool {
        let is_between = |step: IVec3| self.is_opaque(cell + step) && self.is_opaque(cell - step);
        let mut around = (-1..=1).flat_map(|x| (-1..=1).map(move |z| cell + ivec3(x, 0, z)));
        // A cutaway is there to show the rooms.
        let mut is_in_room =
            || self.removed.is_empty() && around.all(|near| self.shadows.is_covered(near));
        self.shadows.is_covered(cell)
            && (is_between(IVec3::X) || is_between(IVec3::Z) || is_in_room())
    }

    fn is_opaque(&self, position: IVec3) -> bool {
        self.opaque.get(position).is_some()
    }
}

fn blend(corners: [[f32; 2]; 2], across: Vec2) -> f32 {
    let between = |[from, to]: [f32; 2], share: f32| from + (to - from) * share;
    between([between(corners[0], across.x), between(corners[1], across.x)], across.y)
}
