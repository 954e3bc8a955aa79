//! Breaking a string into lines, and placing their glyphs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{Font, Glyph, Shaped};
use crate::Error;
use crate::list::{Align, Text, VerticalAlign};
use crate::refusal::length;

/// The most bytes of layouts and outlines that are kept.
const CACHE_LIMIT: usize = 8 << 20;

/// A generous count of what a layout costs besides its string and lines: its share of the map, and
/// the counts of references.
const LAYOUT_OVERHEAD: usize = 160;

/// A line that is too wide by less than this many ems still fits.
const SLACK: f64 = 1e-4;

/// No more syllables than this are narrower than a hyphen.
const LOOK_AHEAD: usize = 4;

const SOFT_HYPHEN: char = '\u{ad}';

/// The characters at which Unicode has a line end.
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Lays out text, and remembers the result.
#[derive(Default)]
pub struct Typesetter {
    /// By font, the bits of the width to wrap at, and string.
    lines: BTreeMap<(u64, u64, Arc<str>), Arc<[Line]>>,
    /// The layers of each.
    glyphs: BTreeMap<(u64, u32), Vec<Arc<Glyph>>>,
    bytes: usize,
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
    /// Those with ink, from the left end of the baseline.
    pub glyphs: Vec<(DVec2, Arc<Glyph>)>,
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
    pub fn lay_out(&mut self, text: &Text) -> Result<Layout, Error> {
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
        let key = (text.font.digest(), wrap.to_bits(), text.string.clone());
        if let Some(lines) = self.lines.get(&key) {
            return lines.clone();
        }
        if self.bytes > CACHE_LIMIT {
            *self = Self::default();
        }
        let mut lines = Vec::new();
        // A line that was split from a Windows file still ends in half of its `\r\n`.
        let paragraphs =
            text.string.split('\n').flat_map(|line| line.trim_end_matches('\r').split(LINE_ENDS));
        for paragraph in paragraphs {
            let paragraph = paragraph.replace('\t', "    ").replace(char::is_control, "");
            let direction = Some(ParagraphBidiInfo::new(&paragraph, None).paragraph_level);
            for range in break_lines(&text.font, &paragraph, direction, wrap) {
                let hyphen = if is_hyphenated(&paragraph, range.end) { "-" } else { "" };
                let glyphs = shape(&text.font, &[&paragraph[range], hyphen].concat(), direction);
                lines.push(self.line(&text.font, &glyphs));
            }
        }
        self.bytes += LAYOUT_OVERHEAD + text.string.len();
        self.lines.entry(key).or_insert(lines.into()).clone()
    }

    fn line(&mut self, font: &Font, shaped: &[Shaped]) -> Line {
        let (mut pen, mut glyphs) = (0.0, Vec::with_capacity(shaped.len()));
        for Shaped { id, advance, offset, .. } in shaped {
            let layers = self.glyphs.entry((font.digest(), *id)).or_insert_with(|| {
                let layers = font.layers(*id);
                self.bytes += size_of::<Glyph>() + layers.iter().map(Glyph::cost).sum::<usize>();
                layers.into_iter().map(Arc::new).collect()
            });
            let inked = layers.iter().filter(|glyph| glyph.bounds.is_some());
            glyphs.extend(inked.map(|glyph| (offset + DVec2::new(pen, 0.0), glyph.clone())));
            pen += advance;
        }
        self.bytes += size_of::<Line>() + glyphs.capacity() * size_of::<(DVec2, Arc<Glyph>)>();
        Line { width: (pen - font.metrics().trailing_gap).max(0.0), glyphs }
    }
}

/// The glyphs of one line, from left to right.
fn shape(font: &Font, line: &str, direction: Option<Level>) -> Vec<Shaped> {
    let mut glyphs = Vec::new();
    if line.is_empty() {
        return glyphs;
    }
    let (levels, runs) = ParagraphBidiInfo::new(line, direction).visual_runs(0..line.len());
    for run in runs {
        let first = glyphs.len();
        font.shape(&line[run.clone()], levels[run.start].is_rtl(), &mut glyphs);
        glyphs[first..].iter_mut().for_each(|glyph| glyph.cluster += run.start);
    }
    glyphs
}

/// The bytes of each line of a paragraph, filled in turn. Spaces at a break belong to no line. A
/// word that is wider than a line breaks between its letters.
fn break_lines(font: &Font, text: &str, direction: Option<Level>, wrap: f64) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    if wrap == f64::INFINITY {
        lines.push(0..text.len());
        return lines;
    }
    let ruler = Ruler::new(text.len(), &shape(font, text, direction));
    let limit = wrap + font.metrics().trailing_gap + SLACK;
    let hyphen: f64 = shape(font, "-", None).iter().map(|glyph| glyph.advance).sum();
    let words = words(text);
    // A soft hyphen needs no room if the line can go on past it.
    let fits = |start: usize, rest: &[Range<usize>]| {
        let room = |end: usize| limit - ruler.width(start..end);
        let mut ends =
            rest.iter().take(LOOK_AHEAD).map(|word| word.end).take_while(|end| room(*end) >= 0.0);
        ends.any(|end| !is_hyphenated(text, end) || room(end) >= hyphen)
    };
    let mut line = 0..0;
    for (index, word) in words.iter().enumerate() {
        if !fits(line.start, &words[index..]) && !line.is_empty() {
            lines.push(std::mem::replace(&mut line, word.start..word.start));
        }
        let is_between_letters =
            |end: &usize| ruler.is_boundary[*end] && !text[*end..].starts_with(SOFT_HYPHEN);
        for end in (word.start + 1..word.end).filter(is_between_letters).chain([word.end]) {
            let is_over = match end == word.end {
                true => !fits(line.start, &words[index..]),
                false => ruler.width(line.start..end) > limit,
            };
            if is_over && !line.is_empty() {
                lines.push(line.clone());
                line.start = line.end;
            }
            line.end = end;
        }
    }
    lines.push(line);
    lines
}

/// The bytes between the places where a line may break, without the spaces that follow them.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let words = unicode_linebreak::linebreaks(text).map(|(next, _)| {
        let start = std::mem::replace(&mut start, next);
        start..start + text[start..next].trim_end().len()
    });
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether a line that ends at this byte breaks a word at a soft hyphen.
fn is_hyphenated(text: &str, end: usize) -> bool {
    text[..end].ends_with(SOFT_HYPHEN) && text[end..].starts_with(|it: char| !it.is_whitespace())
}

/// What is known at each byte of a paragraph, and at its end.
struct Ruler {
    /// The advances of everything before it.
    distances: Vec<f64>,
    /// Whether a cluster of glyphs begins there.
    is_boundary: Vec<bool>,
}

impl Ruler {
    fn new(length: usize, glyphs: &[Shaped]) -> Self {
        let (mut distances, mut is_boundary) = (vec![0.0; length + 1], vec![false; length + 1]);
        for glyph in glyphs {
            distances[glyph.cluster + 1] += glyph.advance;
            is_boundary[glyph.cluster] = true;
        }
        (1..=length).for_each(|index| distances[index] += distances[index - 1]);
        Self { distances, is_boundary }
    }

    fn width(&self, bytes: Range<usize>) -> f64 {
        self.distances[bytes.end] - self.distances[bytes.start]
    }
}
