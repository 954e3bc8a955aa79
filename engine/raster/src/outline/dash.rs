//! Cutting contours into dashes.

use super::lines::{Lines, Vertex, pieces};
use crate::Error;
use crate::list::Dash;
use crate::refusal::{length, not_finite, too_many};

/// The most dashes in one stroke.
const MAX_DASHES: usize = 100_000;

/// A dash of no length gets this share of a period, so that its caps know which way to face.
const LEAST_DASH: f64 = 1e-6;

/// A dash pattern that has passed its checks, and has gaps.
#[derive(Clone, Copy)]
pub struct Pattern {
    on: f64,
    period: f64,
    /// How far into a period each contour starts.
    phase: f64,
}

impl Pattern {
    pub fn new(dash: Dash) -> Result<Option<Self>, Error> {
        let (on, off) = (length("dash length", dash.length)?, length("dash gap", dash.gap)?);
        if !dash.offset.is_finite() {
            return Err(not_finite("dash offset"));
        }
        let period = on + off;
        Ok((off > 0.0).then(|| {
            let phase = libm::fmod(dash.offset.into(), period);
            let phase = if phase < 0.0 { phase + period } else { phase };
            Self { on: on.max(period * LEAST_DASH), period, phase }
        }))
    }

    /// Replaces `dashes` with those of `lines`.
    pub fn cut(self, lines: &Lines, dashes: &mut Lines) -> Result<(), Error> {
        if lines.contours().map(contour_length).sum::<f64>() / self.period > MAX_DASHES as f64 {
            return Err(too_many("dashes in the stroke", MAX_DASHES));
        }
        dashes.clear();
        lines.contours().try_for_each(|contour| self.cut_contour(contour, dashes))
    }

    fn cut_contour(self, contour: (&[Vertex], bool), dashes: &mut Lines) -> Result<(), Error> {
        let ((vertices, is_closed), total) = (contour, contour_length(contour));
        let start_of = |number: usize| number as f64 * self.period - self.phase;
        let first_end = start_of(0) + self.on;
        if first_end >= total {
            vertices.iter().for_each(|vertex| dashes.push_vertex(*vertex));
            return dashes.finish(is_closed);
        }
        let count = (0..).take_while(|number| start_of(*number) < total).count();
        // Where a loop's last dash runs into its first, the two are one, with a join between them.
        let wraps = is_closed && first_end > 0.0 && start_of(count - 1) + self.on >= total;
        let mut walk = Walk::new(pieces(vertices, is_closed));
        for number in usize::from(wraps || first_end <= 0.0)..count {
            walk.copy(start_of(number).max(0.0), start_of(number) + self.on, dashes);
            if wraps && number == count - 1 {
                Walk::new(pieces(vertices, is_closed)).copy(0.0, first_end, dashes);
            }
            dashes.finish(false)?;
        }
        Ok(())
    }
}

fn contour_length(contour: (&[Vertex], bool)) -> f64 {
    Lines::pieces(contour).map(|[from, to]| from.distance(to)).sum()
}

/// Goes along a contour, never backwards.
struct Walk<I: Iterator> {
    pieces: std::iter::Peekable<I>,
    /// The distance to the start of the next piece.
    reached: f64,
}

impl<I: Iterator<Item = [Vertex; 2]>> Walk<I> {
    fn new(pieces: I) -> Self {
        Self { pieces: pieces.peekable(), reached: 0.0 }
    }

    /// Adds the stretch between two distances to the unfinished contour of `lines`.
    fn copy(&mut self, start: f64, end: f64, lines: &mut Lines) {
        let mut has_started = false;
        while let Some(&[from, to]) = self.pieces.peek() {
            let (near, length) = (self.reached, from.point.distance(to.point));
            let at = |distance: f64| from.point.lerp(to.point, (distance - near) / length);
            if !has_started && start < near + length {
                lines.push(at(start.max(near)));
                has_started = true;
            }
            if has_started && end <= near + length {
                return lines.push(at(end));
            }
            if has_started {
                lines.push_vertex(to);
            }
            self.reached += length;
            self.pieces.next();
        }
    }
}
