//! Drawing an inset aside, and putting it on the frame.

use std::mem::{swap, take};

use glam::{DAffine2, DVec2};

use super::Renderer;
use super::pass::Pass;
use crate::Error;
use crate::compositor::{Area, Finish, Lighting, NUDGE, Offscreen};
use crate::list::{Blend, Entry, Inset};
use crate::outline::{bounds, corners};
use crate::plan::{LayerPlanner, first_pixel, place};
use crate::refusal::unbalanced;
use crate::size::check_size;

/// The working memory of insets.
#[derive(Default)]
pub struct Insets {
    pixels: Vec<u32>,
    /// For each column that is drawn on, the column of the inset.
    columns: Vec<u32>,
    /// While an inset is drawn, these three are the frame's.
    #[expect(clippy::vec_box, reason = "as among the layers")]
    open: Vec<Box<Offscreen>>,
    planner: LayerPlanner,
    lighting: Option<Lighting>,
}

impl Pass<'_> {
    /// Draws an inset from the entries that follow its own, and gives how many it took.
    #[inline(never)]
    pub(super) fn inset(
        &mut self,
        entry: &Entry,
        inset: Inset,
        following: &[Entry],
    ) -> Result<usize, Error> {
        let content = &following[..Inset::length(following).ok_or_else(unbalanced)?];
        if Inset::skip_all(content).count() < content.len() {
            return Err(Error::invalid("an inset may not hold another"));
        }
        check_size(inset.size.x, inset.size.y)?;
        let ((transform, opacity), beneath) = (place(entry, DVec2::ZERO)?, self.area());
        let shown = covered(inset, transform, beneath).filter(|_| self.canvas.is_some());
        let is_solid = inset.is_opaque
            && opacity == 255
            && entry.blend == Blend::Alpha
            && is_upright(transform);
        if is_solid && shown.is_some_and(|it| it.pixels() == beneath.pixels()) {
            // Nothing that is waiting to be drawn would show.
            self.background.take_if(|_| self.renderer.layers.open.is_empty());
            self.discard();
        }
        self.flush();
        self.has_replaced |= entry.blend == Blend::Replace;
        let mut pixels = take(&mut self.renderer.insets.pixels);
        pixels.resize(shown.map_or(0, |_| (inset.size.x * inset.size.y) as usize), 0);
        let is_lit = self.renderer.batch.is_lit;
        self.renderer.swap_with_insets();
        let outcome =
            Pass::run(self.renderer, inset, content, (shown.map(|_| &mut pixels[..]), &[]));
        self.renderer.swap_with_insets();
        outcome?;
        let Renderer { batch, layers, insets, band_height, .. } = self.renderer;
        batch.start(beneath, *band_height, is_lit);
        if let (Some(shown), Some(canvas)) = (shown, &mut self.canvas) {
            let source = Source { inset, pixels: &pixels, to_own: transform.inverse() };
            if is_solid {
                source.enlarge(shown, beneath, layers.target(canvas), &mut insets.columns);
            } else {
                let finish = Finish { opacity, blend: entry.blend, ..Finish::default() };
                let mut layer = layers.take(shown, finish);
                layer.allocate();
                layer.is_finished = true;
                if is_upright(transform) {
                    source.enlarge(shown, shown, &mut layer.content.pixels, &mut insets.columns);
                } else {
                    source.turn(shown, &mut layer.content.pixels);
                }
                self.add_layer(layer);
            }
        }
        self.renderer.insets.pixels = pixels;
        Ok(content.len() + 1)
    }
}

impl Renderer {
    fn swap_with_insets(&mut self) {
        swap(&mut self.insets.open, &mut self.layers.open);
        swap(&mut self.insets.planner, &mut self.planner.layers);
        swap(&mut self.insets.lighting, &mut self.lighting);
    }
}

fn is_upright(transform: DAffine2) -> bool {
    transform.matrix2.x_axis.y == 0.0 && transform.matrix2.y_axis.x == 0.0
}

/// The pixels whose sample points are in the box around an inset.
fn covered(inset: Inset, transform: DAffine2, within: Area) -> Option<Area> {
    let own = corners([DVec2::ZERO, inset.size.as_dvec2()]);
    let ends = bounds(own.into_iter().map(|it| transform.transform_point2(it)));
    let [min, max] = ends.map(|it| it.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)));
    let (columns, rows) =
        (first_pixel(min.x)..first_pixel(max.x), first_pixel(min.y)..first_pixel(max.y));
    within.clip(columns, rows).filter(|_| transform.matrix2.determinant() != 0.0)
}

/// An inset that has been drawn.
struct Source<'a> {
    inset: Inset,
    pixels: &'a [u32],
    to_own: DAffine2,
}

impl Source<'_> {
    /// Copies an upright one to a `part` of the pixels that lie at `area`.
    fn enlarge(&self, part: Area, area: Area, pixels: &mut [u32], columns: &mut Vec<u32>) {
        let (size, mut previous) = (self.inset.size, None);
        columns.clear();
        let column = |x| (self.under(x, part.top).x as u32).min(size.x - 1);
        columns.extend((part.left..part.right).map(column));
        for y in part.rows() {
            let row = (self.under(part.left, y).y as u32).min(size.y - 1);
            if previous.replace(row) == Some(row) {
                pixels.copy_within(area.row_of(part, y - 1), area.row_of(part, y).start);
                continue;
            }
            let sources = &self.pixels[(row * size.x) as usize..];
            for (pixel, column) in pixels[area.row_of(part, y)].iter_mut().zip(&*columns) {
                *pixel = sources[*column as usize];
            }
        }
    }

    fn turn(&self, area: Area, pixels: &mut [u32]) {
        let size = self.inset.size;
        for (row, y) in pixels.chunks_mut(area.width()).zip(area.rows()) {
            for (pixel, x) in row.iter_mut().zip(area.left..) {
                let at = self.under(x, y);
                let is_inside = at.cmpge(DVec2::ZERO).all() && at.cmplt(size.as_dvec2()).all();
                *pixel = if is_inside {
                    self.pixels[(at.y as u32 * size.x + at.x as u32) as usize]
                } else {
                    0
                };
            }
        }
    }

    /// The point of the inset at the sample point of a pixel.
    fn under(&self, x: i32, y: i32) -> DVec2 {
        self.to_own.transform_point2(DVec2::new(x.into(), y.into()) + (0.5 + NUDGE))
    }
}
