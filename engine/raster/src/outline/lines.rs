//! Contours of straight pieces.

use glam::DVec2;

use crate::Error;
use crate::refusal::too_many;

/// The most points in one shape's outline, which bounds its memory and its time.
const MAX_POINTS: usize = 1 << 22;

/// Contours, none of them empty, in which no point repeats the one before.
#[derive(Default)]
pub struct Lines {
    vertices: Vec<Vertex>,
    /// Where each contour ends, and whether it is closed.
    ends: Vec<(usize, bool)>,
    /// Where the unfinished contour starts.
    start: usize,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub point: DVec2,
    /// Whether it lies within a curve, where no corner should show.
    pub is_smooth: bool,
}

impl Lines {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.ends.clear();
        self.start = 0;
    }

    /// Adds a corner to the unfinished contour.
    #[inline]
    pub fn push(&mut self, point: DVec2) {
        self.push_vertex(Vertex { point, is_smooth: false });
    }

    #[inline]
    pub fn push_vertex(&mut self, vertex: Vertex) {
        match self.vertices[self.start..].last_mut() {
            // The square is tested because it can underflow, and lengths are found from it.
            Some(last) if last.point.distance_squared(vertex.point) == 0.0 => {
                last.is_smooth &= vertex.is_smooth;
            }
            _ => self.vertices.push(vertex),
        }
    }

    pub fn unfinished(&self) -> &[Vertex] {
        &self.vertices[self.start..]
    }

    pub fn finish(&mut self, is_closed: bool) -> Result<(), Error> {
        if let [first, .., last] = self.unfinished()
            && is_closed
            && first.point.distance_squared(last.point) == 0.0
        {
            self.vertices.pop();
        }
        if self.vertices.len() > self.start {
            self.start = self.vertices.len();
            self.ends.push((self.start, is_closed));
        }
        self.check()
    }

    /// Refuses an outline that has grown too long.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        if self.vertices.len() > MAX_POINTS {
            return Err(too_many("points in the outline", MAX_POINTS));
        }
        Ok(())
    }

    /// Each contour, and whether it is closed.
    pub fn contours(&self) -> impl Iterator<Item = (&[Vertex], bool)> + Clone {
        self.ends.iter().scan(0, |start, &(end, is_closed)| {
            Some((&self.vertices[std::mem::replace(start, end)..end], is_closed))
        })
    }

    pub fn points(&self) -> impl Iterator<Item = DVec2> {
        self.vertices.iter().map(|vertex| vertex.point)
    }

    /// Whether the contours, all taken as closed, wind around `point`.
    pub fn surround(&self, point: DVec2) -> bool {
        let edges = self.contours().flat_map(|(vertices, _)| pieces(vertices, true));
        let crossings = edges.map(|[from, to]| match (from.point - point, to.point - point) {
            (from, to) if from.y <= 0.0 && to.y > 0.0 && from.perp_dot(to) > 0.0 => 1,
            (from, to) if from.y > 0.0 && to.y <= 0.0 && from.perp_dot(to) < 0.0 => -1,
            _ => 0,
        });
        crossings.sum::<i32>() != 0
    }

    /// The ends of each straight piece of a contour.
    pub fn pieces(contour: (&[Vertex], bool)) -> impl Iterator<Item = [DVec2; 2]> {
        pieces(contour.0, contour.1).map(|ends| ends.map(|vertex| vertex.point))
    }
}

pub(super) fn pieces(vertices: &[Vertex], is_closed: bool) -> impl Iterator<Item = [Vertex; 2]> {
    let closing = match vertices {
        [first, .., last] if is_closed => Some([*last, *first]),
        _ => None,
    };
    vertices.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing)
}
