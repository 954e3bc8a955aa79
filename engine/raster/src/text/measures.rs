//! What a game can ask of a text without drawing it.

use std::cell::RefCell;
use std::ops::Range;

use glam::{DVec2, Vec2};

use super::carets::{Row, Stop};
use super::layout::Layout;
use super::{Typesetter, letters};
use crate::list::{Bounds, Text};

thread_local! {
    /// An answer is the same whether or not it was remembered.
    static TYPESETTER: RefCell<Typesetter> = RefCell::new(Typesetter::with_rows());
}

/// Measures count every letter, revealed or not. They are zero for a text that cannot be drawn.
/// Asking again about the same words is cheap.
impl Text {
    /// The width and height of its block of lines.
    ///
    /// ```
    /// # use flipstage_raster::{Font, Text};
    /// let sign = Text::new("INN INN").font(Font::pixel()).size(8.0);
    /// assert_eq!(sign.measure().y, 10.0);
    /// assert_eq!(sign.clone().wrap(sign.min_width()).measure().y, 20.0);
    /// ```
    pub fn measure(&self) -> Vec2 {
        let size = |layout: Layout| {
            let [min, max] = layout.block();
            ((max - min) * layout.size).as_vec2()
        };
        self.layout().map_or(Vec2::ZERO, size)
    }

    /// The width of its widest word: the least that it can wrap at and keep every word whole.
    pub fn min_width(&self) -> f32 {
        let widest = |layout: Layout| {
            let widths = layout.lines().filter_map(|(_, line)| line.row.as_ref());
            widths.map(|row| row.widest_word * layout.size).fold(0.0, f64::max) as f32
        };
        self.layout().map_or(0.0, widest)
    }

    /// The characters that show as boxes, each once.
    pub fn missing(&self) -> Vec<char> {
        let (layout, mut found) = (self.layout(), Vec::new());
        let lines = layout.iter().flat_map(Layout::lines);
        for placed in lines.flat_map(|(_, line)| &line.glyphs).filter(|it| it.glyph.id == 0) {
            // The box may be for an accent on a letter that is there.
            let rest = &self.string[placed.at..];
            let letter = &rest[..letters::starts(rest).nth(1).unwrap_or(rest.len())];
            let seen = || letter.chars().filter(|it| !letters::is_unseen(*it));
            let face = self.font.face_for(letter);
            let lacking: Vec<char> = seen().filter(|it| !face.has(*it)).collect();
            for character in lacking.iter().copied().chain(seen().take(lacking.is_empty().into())) {
                if !found.contains(&character) {
                    found.push(character);
                }
            }
        }
        found
    }

    /// How many letters it has. A letter with its accents is one, and so is an emoji, an icon, a
    /// space or a line break.
    pub fn letters(&self) -> usize {
        letters::starts(&self.string).count()
    }

    pub(crate) fn revealed_bytes(&self) -> usize {
        self.reveal.and_then(|count| letters::starts(&self.string).nth(count)).unwrap_or(usize::MAX)
    }

    pub(crate) fn layout(&self) -> Option<Layout> {
        TYPESETTER.with_borrow_mut(|typesetter| typesetter.lay_out(self).ok())
    }
}

/// For text fields. An offset counts bytes of [`as_str`](Self::as_str), and points are in the
/// node's space, with y up.
impl Text {
    /// The start of the letter before an offset, which is how far Backspace deletes.
    pub fn before(&self, at: usize) -> usize {
        letters::starts(&self.string).take_while(|start| *start < at).last().unwrap_or(0)
    }

    /// The end of the letter after an offset, which is how far Delete deletes.
    pub fn after(&self, at: usize) -> usize {
        letters::starts(&self.string).find(|start| *start > at).unwrap_or(self.string.len())
    }

    /// The caret at an offset: a box with no width, a line high. Within a letter, it is before it.
    ///
    /// ```
    /// # use flipstage_raster::{Align, Text};
    /// let name = Text::new("Zoë").align(Align::Left);
    /// assert_eq!(name.caret(4).min.x, name.measure().x);
    /// assert_eq!(name.offset_at(name.caret(2).center()), 2);
    /// ```
    pub fn caret(&self, at: usize) -> Bounds {
        let caret = self.with_rows(|rows| {
            let (index, stop) = find(rows, at)?;
            Some(rows[index].bounds([stop.x; 2]))
        });
        caret.unwrap_or(Bounds::new(Vec2::ZERO, Vec2::ZERO))
    }

    /// The offset whose caret is nearest to a point, in the nearest line.
    pub fn offset_at(&self, point: Vec2) -> usize {
        let stop = self.with_rows(|rows| {
            let line =
                least(rows.iter(), |line| (line.bounds([0.0; 2]).center().y - point.y).abs())?;
            least(line.row.stops.iter().copied(), |it| {
                (line.bounds([it.x; 2]).min.x - point.x).abs()
            })
        });
        stop.map_or(0, |stop| stop.at)
    }

    /// The boxes that cover some letters: one a line, or more where the direction changes.
    pub fn selection(&self, bytes: Range<usize>) -> Vec<Bounds> {
        let mut boxes = Vec::new();
        self.with_rows(|rows| {
            for line in rows {
                boxes.extend(line.row.stretches(&bytes).into_iter().map(|it| line.bounds(it)));
            }
            Some(())
        });
        boxes
    }

    /// The offset of the next caret to the right or the left on the screen, which is where an arrow
    /// key leads. From the edge of a line it goes on in reading order, as far as the text does.
    pub fn beside(&self, at: usize, is_rightwards: bool) -> usize {
        let stop = self.with_rows(|rows| {
            let (index, own) = find(rows, at)?;
            let nearest = |row: &Row, is_rightwards: bool, past: Option<Stop>| {
                let is_past =
                    |one: &Stop, other: &Stop| one != other && (one > other) == is_rightwards;
                let stops =
                    row.stops.iter().filter(|it| past.is_none_or(|past| is_past(it, &past)));
                stops.copied().reduce(|best, it| if is_past(&best, &it) { it } else { best })
            };
            let is_onwards = is_rightwards != rows[index].row.is_right_to_left;
            let other = rows.get(if is_onwards { index + 1 } else { index.wrapping_sub(1) });
            let enter =
                |it: &PlacedRow<'_>| nearest(it.row, is_onwards != it.row.is_right_to_left, None);
            nearest(rows[index].row, is_rightwards, Some(own))
                .or_else(|| enter(other?))
                .or(Some(own))
        });
        stop.map_or(0, |stop| stop.at)
    }

    /// A line that holds only the rest of a broken letter has no caret, and is left out.
    fn with_rows<T>(&self, ask: impl FnOnce(&[PlacedRow<'_>]) -> Option<T>) -> Option<T> {
        let (layout, metrics) = (self.layout()?, self.font.metrics());
        let rows = layout.lines().filter_map(|(start, line)| {
            let row = line.row.as_deref().filter(|row| !row.stops.is_empty())?;
            let corner = start - DVec2::new(0.0, metrics.ascent);
            Some(PlacedRow { row, corner, height: metrics.line_height, size: layout.size })
        });
        ask(&rows.collect::<Vec<_>>())
    }
}

struct PlacedRow<'a> {
    row: &'a Row,
    /// The top left one.
    corner: DVec2,
    height: f64,
    size: f64,
}

impl PlacedRow<'_> {
    /// In the node's space.
    fn bounds(&self, [left, right]: [f64; 2]) -> Bounds {
        let point = |x, y| (self.corner + DVec2::new(x, y)) * DVec2::new(self.size, -self.size);
        Bounds::new(point(left, 0.0).as_vec2(), point(right, self.height).as_vec2())
    }
}

/// The last stop that is not after an offset, and the index of its row.
fn find(rows: &[PlacedRow<'_>], at: usize) -> Option<(usize, Stop)> {
    let index = rows.iter().rposition(|line| line.row.stops[0].at <= at)?;
    Some((index, *rows[index].row.stops.iter().rfind(|stop| stop.at <= at)?))
}

/// The first of those that are least far.
fn least<T>(all: impl Iterator<Item = T>, distance: impl Fn(&T) -> f32) -> Option<T> {
    all.reduce(|best, it| if distance(&it) < distance(&best) { it } else { best })
}
