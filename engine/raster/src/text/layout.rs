//! Breaking a string into lines, and placing their glyphs.

use std::collections::BTreeMap;
use std::sync::Arc;

use flipstage_state::hash;
use glam::DVec2;

use super::breaking::{Ruler, is_hyphenated};
use super::carets::Row;
use super::paragraph::{Ink, Paragraph, Set};
use super::{Glyph, letters, pixel_font};
use crate::Error;
use crate::color::Color;
use crate::list::{Align, Text, VerticalAlign};
use crate::refusal::length;

/// The most bytes of layouts and outlines that are kept.
const CACHE_LIMIT: usize = 8 << 20;

/// A generous count of what a layout costs besides its string and lines: its share of the map, and
/// the counts of references.
const LAYOUT_OVERHEAD: usize = 160;

/// Lays out text, and remembers the result.
#[derive(Default)]
pub struct Typesetter {
    /// By font and spans, the bits of the width to wrap at, and string.
    lines: BTreeMap<(u64, u64, Arc<str>), Arc<[Line]>>,
    /// The layers of each.
    glyphs: BTreeMap<(u64, u32), Vec<Arc<Glyph>>>,
    bytes: usize,
    /// Whether its lines have their [`Row`], which drawing has no use for.
    has_rows: bool,
}

/// A text's lines, and where they lie around its origin.
pub struct Layout {
    /// The side of an em in the text's own space.
    pub size: f64,
    lines: Arc<[Line]>,
    /// The share of a line's width that is left of the origin.
    lean: f64,
    first_baseline: f64,
    pitch: f64,
    top: f64,
    height: f64,
}

pub struct Line {
    width: f64,
    /// Those with ink.
    pub glyphs: Vec<Placed>,
    pub(super) row: Option<Box<Row>>,
}

pub struct Placed {
    /// From the left end of the baseline.
    pub offset: DVec2,
    pub glyph: Arc<Glyph>,
    /// Where its characters begin in the text's string.
    pub at: usize,
    /// That of its span.
    pub color: Option<Color>,
}

impl Layout {
    /// Each line, and the left end of its baseline.
    pub fn lines(&self) -> impl Iterator<Item = (DVec2, &Line)> {
        self.lines.iter().enumerate().map(|(number, line)| {
            let baseline = self.first_baseline + number as f64 * self.pitch;
            (DVec2::new(-self.lean * line.width, baseline), line)
        })
    }

    /// The box that the lines take up, whatever their ink.
    pub fn block(&self) -> [DVec2; 2] {
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let corner = DVec2::new(-self.lean * width, self.top);
        [corner, corner + DVec2::new(width, self.height)]
    }
}

impl Typesetter {
    pub(super) fn with_rows() -> Self {
        Self { has_rows: true, ..Self::default() }
    }

    pub fn lay_out(&mut self, text: &Text) -> Result<Layout, Error> {
        text.markup.as_ref().map_or(Ok(()), |markup| markup.check())?;
        let size = text.font.usable_size(length("font size", text.size)?);
        let spacing = length("line spacing", text.line_spacing)?;
        let wrap = text.wrap.map(|width| length("width to wrap at", width)).transpose()?;
        let wrap = wrap.filter(|_| size > 0.0).map_or(f64::INFINITY, |width| width / size);
        let (lines, metrics) = (self.lines(text, wrap), text.font.metrics());
        let pitch = metrics.line_height * spacing;
        let height = metrics.line_height + (lines.len() - 1) as f64 * pitch;
        let top = match text.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Center => -0.5 * height,
            VerticalAlign::Baseline => -metrics.ascent,
            VerticalAlign::Bottom => -height,
        };
        let lean = match text.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        Ok(Layout { size, lines, lean, first_baseline: top + metrics.ascent, pitch, top, height })
    }

    fn lines(&mut self, text: &Text, wrap: f64) -> Arc<[Line]> {
        let font = text.font.digest();
        let looks = text.markup.as_ref().map_or(font, |markup| hash(&[font, markup.digest]));
        let key = (looks, wrap.to_bits(), text.string.clone());
        if let Some(lines) = self.lines.get(&key) {
            return lines.clone();
        }
        if self.bytes > CACHE_LIMIT {
            *self = Self { has_rows: self.has_rows, ..Self::default() };
        }
        let spans = text.markup.as_ref().map_or(Vec::new(), |markup| markup.set_in(&text.font));
        let mut lines = Vec::new();
        for bytes in letters::paragraphs(&text.string) {
            self.add_lines(&Paragraph::new(text, &spans, bytes), wrap, &mut lines);
        }
        self.bytes += LAYOUT_OVERHEAD + text.string.len();
        self.lines.entry(key).or_insert(lines.into()).clone()
    }

    fn add_lines(&mut self, paragraph: &Paragraph<'_>, wrap: f64, lines: &mut Vec<Line>) {
        let (length, wraps) = (paragraph.text.len(), wrap != f64::INFINITY);
        let ruler = (wraps || self.has_rows).then(|| Ruler::new(paragraph));
        let ranges = ruler.as_ref().filter(|_| wraps).map(|ruler| ruler.lines(wrap));
        let ranges = ranges.unwrap_or_else(|| std::iter::once(0..length).collect());
        let widest_word = ruler.filter(|_| self.has_rows).map(|ruler| ruler.widest_word());
        for (index, range) in ranges.iter().enumerate() {
            let glyphs = paragraph.shape(range.clone(), is_hyphenated(&paragraph.text, range.end));
            let mut line = self.line(&glyphs, paragraph.font.metrics().trailing_gap);
            if let Some(widest_word) = widest_word {
                let next = ranges.get(index + 1).map(|next| next.start);
                let row = Row::new(paragraph, range.clone(), next, glyphs, widest_word);
                self.bytes += row.cost();
                line.row = Some(Box::new(row));
            }
            lines.push(line);
        }
    }

    fn line(&mut self, set: &[Set<'_>], trailing_gap: f64) -> Line {
        let (mut pen, mut glyphs) = (0.0, Vec::with_capacity(set.len()));
        for Set { glyph: shaped, origin, .. } in set {
            let (mut offset, at, color) =
                (shaped.offset + DVec2::new(pen, 0.0), origin.at, origin.color);
            pen += shaped.advance;
            let face = match origin.ink {
                Ink::Face(face) => face,
                Ink::Icon(icon) => {
                    let glyph = Arc::new(icon.glyph());
                    self.bytes += glyph.cost();
                    glyphs.push(Placed { offset, glyph, at, color });
                    continue;
                }
            };
            if face.is_pixel_font() {
                // It stays crisp after a fallback's letter or an icon.
                offset.x = (offset.x * pixel_font::EM).round() / pixel_font::EM;
            }
            let layers = self.glyphs.entry((face.digest, shaped.id)).or_insert_with(|| {
                let layers = face.layers(shaped.id);
                self.bytes += size_of::<Glyph>() + layers.iter().map(Glyph::cost).sum::<usize>();
                layers.into_iter().map(Arc::new).collect()
            });
            let inked = layers.iter().filter(|glyph| glyph.bounds.is_some());
            glyphs.extend(inked.map(|glyph| Placed { offset, glyph: glyph.clone(), at, color }));
        }
        self.bytes += size_of::<Line>() + glyphs.capacity() * size_of::<Placed>();
        Line { width: (pen - trailing_gap).max(0.0), glyphs, row: None }
    }
}
