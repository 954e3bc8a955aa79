//! Breaking a string into lines, and placing their glyphs.

mod label;

use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;
use xxhash_rust::xxh3::xxh3_128;

use super::breaking::{Ruler, is_hyphenated};
use super::carets::Row;
use super::paragraph::{Ink, Origin, Paragraph};
use super::{Glyph, Setting, Shaped, letters, pixel_font};
use crate::Error;
use crate::cache::{Cache, Seen};
use crate::color::Color;
use crate::list::Text;

/// The most bytes of layouts and outlines that are kept.
const CACHE_LIMIT: usize = 8 << 20;

/// A layout counts as no more than this, or any other would push out one that alone fills the cache.
const HIGHEST_COST: usize = CACHE_LIMIT / 4;

/// The most bytes of counts of lines, and those of one with its share of the map.
const COUNTS_LIMIT: usize = 16 << 20;
const COUNT_COST: usize = 64;

/// A generous count of what an entry costs besides its lines: its share of the map, and the counts of
/// references.
const OVERHEAD: usize = 160;

/// The digest of some words, that of their font, that of their spans, and the width to wrap at.
type Key = [u64; 5];

/// Lays out text, and remembers the result.
#[derive(Default)]
pub struct Typesetter {
    lines: Cache<Key, Arc<[Line]>>,
    /// How many lines a paragraph or a section wraps into. It is far less to keep than they are.
    counts: Cache<u128, usize>,
    /// The layers of each.
    glyphs: Cache<(u64, u32), Vec<Arc<Glyph>>>,
    /// Whether its lines have their [`Row`], which drawing has no use for.
    has_rows: bool,
    seen: Seen,
    /// The working memory of labels.
    spare: (Vec<Shaped>, Vec<Placed>),
}

/// A text's lines, and where they lie around its origin.
pub struct Layout {
    /// The side of an em in the text's own space.
    pub size: f64,
    setting: Setting,
    lines: Arc<[Line]>,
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
    /// Where its characters begin, in the part of the text's string that was laid out.
    pub at: usize,
    /// That of its span.
    pub color: Option<Color>,
}

impl Layout {
    /// Each line, and the left end of its baseline.
    pub fn lines(&self) -> impl Iterator<Item = (DVec2, &Line)> {
        self.lines.iter().enumerate().map(|(number, line)| {
            let baseline = self.setting.baseline(number, self.lines.len());
            (DVec2::new(-self.setting.lean * line.width, baseline), line)
        })
    }

    /// The box that the lines take up, whatever their ink.
    pub fn block(&self) -> [DVec2; 2] {
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let [top, height] = self.setting.block(self.lines.len());
        let corner = DVec2::new(-self.setting.lean * width, top);
        [corner, corner + DVec2::new(width, height)]
    }
}

impl Line {
    fn cost(&self) -> usize {
        let icons =
            self.glyphs.iter().filter(|it| it.glyph.id == u32::MAX).map(|it| it.glyph.cost());
        let row = self.row.as_ref().map_or(0, |row| row.cost());
        size_of::<Self>()
            + self.glyphs.capacity() * size_of::<Placed>()
            + icons.sum::<usize>()
            + row
    }
}

impl Typesetter {
    pub(super) fn with_rows() -> Self {
        Self { has_rows: true, ..Self::default() }
    }

    pub fn lay_out(&mut self, text: &Text) -> Result<Layout, Error> {
        let setting = Setting::of(text)?;
        let lines = self.lines(text, 0..text.string.len(), setting.wrap);
        Ok(Layout { size: setting.size, setting, lines })
    }

    /// Visits each line whose room is wanted, and lays out no other paragraph unless it wraps.
    /// A line comes with the left end of its baseline, and the byte at which its paragraph begins.
    pub fn each_line(
        &mut self,
        text: &Text,
        setting: &Setting,
        is_wanted: &dyn Fn([DVec2; 2]) -> bool,
        visit: &mut dyn FnMut(DVec2, &Line, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (string, wrap) = (&*text.string, setting.wrap);
        if wrap.is_finite() && !is_wanted(setting.room(text)) {
            return Ok(());
        }
        if wrap.is_infinite() && label::is_label(text) {
            let (middle, reach) = (DVec2::Y * setting.baseline(0, 1), setting.reach(string));
            let visit = |line: &Line| visit(middle.with_x(-setting.lean * line.width), line, 0);
            return if is_wanted([middle - reach, middle + reach]) {
                self.with_label(text, visit)
            } else {
                Ok(())
            };
        }
        let total = letters::sections(string).map(|it| self.count_all(text, setting, it)).sum();
        let has_wanted = |number: usize, count: usize, reach: DVec2| {
            let [first, last] =
                [number, number + count - 1].map(|it| DVec2::Y * setting.baseline(it, total));
            is_wanted([first - reach, last + reach])
        };
        let mut number = 0;
        for section in letters::sections(string) {
            if section.len() >= letters::SECTION {
                let count = self.count_all(text, setting, section.clone());
                if !has_wanted(number, count, setting.measure(&string[section.clone()]).1) {
                    number += count;
                    continue;
                }
            }
            for bytes in letters::paragraphs_in(string, section) {
                let count = self.count(text, bytes.clone(), wrap);
                let reach = setting.reach(&string[bytes.clone()]);
                if has_wanted(number, count, reach) {
                    let lines = self.lines(text, bytes.clone(), wrap);
                    let lines = lines.iter().zip(number..);
                    for (line, number) in
                        lines.filter(|it| count == 1 || has_wanted(it.1, 1, reach))
                    {
                        let baseline = setting.baseline(number, total);
                        visit(DVec2::new(-setting.lean * line.width, baseline), line, bytes.start)?;
                    }
                }
                number += count;
            }
        }
        Ok(())
    }

    /// A glyph takes its memory for as long as a line has it.
    fn make_room(&mut self) {
        while self.lines.bytes() + self.glyphs.bytes() > CACHE_LIMIT {
            let has_lines = self.lines.shrink_to(self.lines.bytes().saturating_sub(1));
            self.glyphs.retain(|all| has_lines && all.iter().any(|it| Arc::strong_count(it) > 1));
        }
    }

    /// The lines of a section.
    fn count_all(&mut self, text: &Text, setting: &Setting, section: Range<usize>) -> usize {
        let paragraphs = letters::paragraphs_in(&text.string, section.clone());
        let add_up =
            |this: &mut Self| paragraphs.map(|it| this.count(text, it, setting.wrap)).sum();
        if section.len() < letters::SECTION {
            add_up(self)
        } else if setting.wrap.is_infinite() {
            setting.measure(&text.string[section]).0
        } else {
            self.remember(key(text, section, setting.wrap), add_up)
        }
    }

    fn count(&mut self, text: &Text, paragraph: Range<usize>, wrap: f64) -> usize {
        if wrap.is_infinite() {
            return 1;
        }
        let key = key(text, paragraph.clone(), wrap);
        self.remember(key, |this| this.lines(text, paragraph, wrap).len())
    }

    fn remember(&mut self, key: Key, count: impl FnOnce(&mut Self) -> usize) -> usize {
        let key = xxh3_128(key.map(u64::to_le_bytes).as_flattened());
        self.counts.get(&key).copied().unwrap_or_else(|| {
            let count = count(self);
            self.counts.shrink_to(COUNTS_LIMIT);
            *self.counts.insert(key, count, COUNT_COST)
        })
    }

    /// Those of some whole paragraphs.
    fn lines(&mut self, text: &Text, bytes: Range<usize>, wrap: f64) -> Arc<[Line]> {
        let key = key(text, bytes.clone(), wrap);
        if let Some(lines) = self.lines.get(&key) {
            return lines.clone();
        }
        self.make_room();
        let spans = text
            .markup
            .as_ref()
            .map_or(Vec::new(), |markup| markup.set_in(bytes.clone(), &text.font));
        let mut lines = Vec::with_capacity(1);
        for own in letters::paragraphs_in(&text.string, bytes.clone()) {
            self.add_lines(&Paragraph::new(text, &spans, own), wrap, &mut lines);
        }
        lines.iter_mut().flat_map(|line| &mut line.glyphs).for_each(|it| it.at -= bytes.start);
        let cost = OVERHEAD + lines.iter().map(Line::cost).sum::<usize>();
        self.lines.insert(key, lines.into(), cost.min(HIGHEST_COST)).clone()
    }

    fn add_lines(&mut self, paragraph: &Paragraph<'_>, wrap: f64, lines: &mut Vec<Line>) {
        let (length, wraps) = (paragraph.text.len(), wrap != f64::INFINITY);
        let ruler = (wraps || self.has_rows).then(|| Ruler::new(paragraph));
        let ranges = ruler.as_ref().filter(|_| wraps).map(|ruler| ruler.lines(wrap));
        let ranges = ranges.unwrap_or_else(|| std::iter::once(0..length).collect());
        let widest_word = ruler.filter(|_| self.has_rows).map(|ruler| ruler.widest_word());
        for (index, range) in ranges.iter().enumerate() {
            let glyphs = paragraph.shape(range.clone(), is_hyphenated(&paragraph.text, range.end));
            let (set, room) =
                (glyphs.iter().map(|it| (it.glyph, it.origin)), Vec::with_capacity(glyphs.len()));
            let mut line = self.line(set, paragraph.font.metrics().trailing_gap, room);
            if let Some(widest_word) = widest_word {
                let next = ranges.get(index + 1).map(|next| next.start);
                let row = Row::new(paragraph, range.clone(), next, glyphs, widest_word);
                line.row = Some(Box::new(row));
            }
            lines.push(line);
        }
    }

    /// `glyphs` is empty, and only lends its memory.
    fn line<'a>(
        &mut self,
        set: impl Iterator<Item = (Shaped, Origin<'a>)>,
        trailing_gap: f64,
        mut glyphs: Vec<Placed>,
    ) -> Line {
        let mut pen = 0.0;
        for (shaped, origin) in set {
            let (mut offset, at, color) =
                (shaped.offset + DVec2::new(pen, 0.0), origin.at, origin.color);
            pen += shaped.advance;
            let face = match origin.ink {
                Ink::Face(face) => face,
                Ink::Icon(icon) => {
                    glyphs.push(Placed { offset, glyph: Arc::new(icon.glyph()), at, color });
                    continue;
                }
            };
            if face.is_pixel_font() {
                // It stays crisp after a fallback's letter or an icon.
                offset.x = (offset.x * pixel_font::EM).round() / pixel_font::EM;
            }
            let layers = match self.glyphs.get(&(face.digest, shaped.id)) {
                Some(layers) => layers,
                None => {
                    let layers = face.layers(shaped.id);
                    let cost = OVERHEAD + layers.iter().map(Glyph::cost).sum::<usize>();
                    let layers = layers.into_iter().map(Arc::new).collect();
                    self.glyphs.insert((face.digest, shaped.id), layers, cost)
                }
            };
            let inked = layers.iter().filter(|glyph| glyph.bounds.is_some());
            glyphs.extend(inked.map(|glyph| Placed { offset, glyph: glyph.clone(), at, color }));
        }
        Line { width: (pen - trailing_gap).max(0.0), glyphs, row: None }
    }
}

fn key(text: &Text, bytes: Range<usize>, wrap: f64) -> Key {
    let spans = text.markup.as_ref().map_or(0, |it| it.digest_of(bytes.clone()));
    let words = xxh3_128(text.string[bytes].as_bytes());
    [words as u64, (words >> 64) as u64, text.font.digest(), spans, wrap.to_bits()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Font, TextStyles};

    #[test]
    fn a_layout_larger_than_the_cache_outlasts_small_ones() {
        let (mut typesetter, long) = (Typesetter::default(), "word ".repeat(60_000));
        let long = Text::new(long).font(Font::pixel());
        let first = typesetter.lay_out(&long).unwrap().lines;
        assert!(first[0].cost() > CACHE_LIMIT);
        (0..100).for_each(|score| _ = typesetter.lay_out(&Text::new(score)));
        assert!(Arc::ptr_eq(&first, &typesetter.lay_out(&long).unwrap().lines));
    }

    #[test]
    fn only_lines_near_what_is_wanted_are_visited_in_any_script() {
        for word in ["word ", "слово ", "λέξη ", "文字"] {
            let text = Text::new(word.repeat(2000)).size(10.0).wrap(100.0);
            let (setting, mut visits) = (Setting::of(&text).unwrap(), [0, 0]);
            for (visits, point) in visits.iter_mut().zip([DVec2::ZERO, DVec2::X * 200.0]) {
                let is_wanted = |[min, max]: [DVec2; 2]| point.clamp(min, max) == point;
                let mut count = |_, _: &Line, _| {
                    *visits += 1;
                    Ok(())
                };
                Typesetter::default().each_line(&text, &setting, &is_wanted, &mut count).unwrap();
            }
            assert!(matches!(visits, [1..20, 0]), "{word}: {visits:?}");
        }
    }

    #[test]
    fn a_long_text_shows_the_lines_of_its_whole_layout_and_asks_about_few() {
        let ends = ["\n", "\r\n", "\n\n", "\u{2028}", " "];
        for seed in 0..6 {
            let mut rng = flipstage_ecs::Rng::new(seed);
            let mut line = |_| "слово x ".repeat(rng.range(0..4)) + rng.pick(&ends).unwrap();
            let words = (0..3000).map(&mut line).collect::<String>() + &"y ".repeat(1500) + "\nz";
            let text = Text::new(words).font(Font::pixel());
            let text = Text { wrap: (seed % 2 == 0).then_some(150.0), ..text };
            let (mut typesetter, setting) = (Typesetter::default(), Setting::of(&text).unwrap());
            let whole = Typesetter::default().lay_out(&text).unwrap();
            for _ in 0..10 {
                let (wanted, _) = whole.lines().nth(rng.range(0..whole.lines.len())).unwrap();
                let (asked, mut starts) = (std::cell::Cell::new(0), Vec::new());
                let is_wanted = |[min, max]: [DVec2; 2]| {
                    asked.set(asked.get() + 1);
                    wanted.clamp(min, max) == wanted
                };
                let mut note = |start, _: &Line, _| {
                    starts.push(start);
                    Ok(())
                };
                typesetter.each_line(&text, &setting, &is_wanted, &mut note).unwrap();
                assert!(starts.contains(&wanted), "seed {seed}");
                assert!(starts.iter().all(|start| whole.lines().any(|it| it.0 == *start)));
                assert!(asked.get() < 500, "seed {seed}: {}", asked.get());
            }
        }
    }

    #[test]
    fn a_paragraph_is_known_by_its_own_words_and_spans() {
        let styles = TextStyles::new().color("a", Color::RED).color("b", Color::BLUE);
        let second = |words: &str| {
            let text = Text::rich(words, &styles);
            key(&text, letters::paragraphs(&text.string).nth(1).unwrap(), 9.0)
        };
        let plain = second("one\n<a>Al</a>: hi");
        assert_eq!(plain, second("<b>other</b>\n<a>Al</a>: hi\n<a>Bo</a>: ho"));
        assert_eq!(plain, second("<a>one\nAl</a>: hi"));
        for other in
            ["one\n<b>Al</b>: hi", "one\n<a>Al:</a> hi", "one\nA<a>l</a>: hi", "one\nAl: hi"]
        {
            assert_ne!(plain, second(other), "{other}");
        }
    }
}
