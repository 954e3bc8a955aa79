//! How a text is set, and how much room it may take. None of this needs its glyphs.

use std::cell::RefCell;

use glam::DVec2;
use xxhash_rust::xxh3::xxh3_128;

use super::face::Metrics;
use super::letters;
use crate::Error;
use crate::cache::Cache;
use crate::list::{Align, Text, VerticalAlign};
use crate::refusal::length;

/// The most sections whose measures are kept. Each takes under 128 bytes.
const MOST_SECTIONS: usize = 1 << 15;

/// The digest of a section's words, and the bits of its span and of the width to wrap at.
type Key = (u128, [u64; 2]);

thread_local!(static SECTIONS: RefCell<Cache<Key, (usize, DVec2)>> = RefCell::default());

/// Lengths are in ems.
#[derive(Clone, Copy)]
pub struct Setting {
    /// The side of an em in the text's own space.
    pub size: f64,
    /// It is infinite for a text that does not wrap.
    pub(super) wrap: f64,
    /// The share of a line's width that is left of the origin.
    pub(super) lean: f64,
    pitch: f64,
    vertical_align: VerticalAlign,
    metrics: Metrics,
}

impl Setting {
    pub fn of(text: &Text) -> Result<Self, Error> {
        text.markup.as_ref().map_or(Ok(()), |markup| markup.check())?;
        let size = text.font.usable_size(length("font size", text.size)?);
        let spacing = length("line spacing", text.line_spacing)?;
        let wrap = text.wrap.map(|width| length("width to wrap at", width)).transpose()?;
        let wrap = wrap.filter(|_| size > 0.0).map_or(f64::INFINITY, |width| width / size);
        let lean = match text.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let span = text.font.span().max(text.markup.as_ref().map_or(0.0, |markup| markup.span()));
        let (metrics, vertical_align) =
            (Metrics { span, ..text.font.metrics() }, text.vertical_align);
        Ok(Self { size, wrap, lean, pitch: metrics.line_height * spacing, vertical_align, metrics })
    }

    /// The top and the height of a block of so many lines.
    pub(super) fn block(&self, lines: usize) -> [f64; 2] {
        let height = self.metrics.line_height + (lines - 1) as f64 * self.pitch;
        let top = match self.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Center => -0.5 * height,
            VerticalAlign::Baseline => -self.metrics.ascent,
            VerticalAlign::Bottom => -height,
        };
        [top, height]
    }

    /// The baseline of the line with this number, in a block of so many.
    pub(super) fn baseline(&self, number: usize, lines: usize) -> f64 {
        self.block(lines)[0] + self.metrics.ascent + number as f64 * self.pitch
    }

    /// A box that holds all that the text draws.
    pub fn room(&self, text: &Text) -> [DVec2; 2] {
        let sections = letters::sections(&text.string).map(|it| self.measure(&text.string[it]));
        let (lines, reach) =
            sections.fold((0, DVec2::ZERO), |all, own| (all.0 + own.0, all.1.max(own.1)));
        let reach = reach + DVec2::Y * (self.block(lines)[1] + self.metrics.ascent.abs());
        [-reach, reach]
    }

    /// The most lines of a section, which is their number if it does not wrap, and their greatest reach.
    pub(super) fn measure(&self, section: &str) -> (usize, DVec2) {
        if section.len() < letters::SECTION {
            return self.scan(section);
        }
        let key = (xxh3_128(section.as_bytes()), [self.metrics.span, self.wrap].map(f64::to_bits));
        SECTIONS.with_borrow_mut(|known| {
            known.get(&key).copied().unwrap_or_else(|| {
                known.shrink_to(MOST_SECTIONS);
                *known.insert(key, self.scan(section), 1)
            })
        })
    }

    fn scan(&self, section: &str) -> (usize, DVec2) {
        let (mut lines, mut reach) = (0, DVec2::ZERO);
        for paragraph in letters::paragraphs(section).map(|bytes| &section[bytes]) {
            reach = reach.max(self.reach(paragraph));
            lines += 1;
            if self.wrap.is_finite() {
                // Any two lines in a row are together wider than one may be.
                let breaks = (2.0 * self.length(paragraph) / self.wrap).ceil();
                lines += (breaks as usize).min(4 * paragraph.len());
            }
        }
        (lines, reach)
    }

    /// How far a paragraph's ink can be from the origin across, and from its baselines up and down.
    pub(super) fn reach(&self, paragraph: &str) -> DVec2 {
        let up = (tallest_stack(paragraph) + 2) as f64 * self.metrics.span;
        let words = paragraph.trim_start_matches(|it: char| it.is_whitespace() || it.is_control());
        // Only an indent and one stack can overflow a line. A word may be wider once it is broken.
        let overflow = self.length(&paragraph[..paragraph.len() - words.len()]) + 3.0 * up;
        DVec2::new(self.length(paragraph).min(2.0 * self.wrap + overflow), up)
    }

    /// The most that a string can measure in one line. Each byte may be a glyph.
    fn length(&self, string: &str) -> f64 {
        let tabs = string.bytes().filter(|byte| *byte == b'\t').count();
        (string.len() + 3 * tabs + 2) as f64 * self.metrics.span
    }
}

/// The most characters beyond ASCII that may lie on top of each other.
fn tallest_stack(string: &str) -> usize {
    if string.is_ascii() {
        return 0;
    }
    let heights = string.bytes().scan(0, |height, byte| {
        *height = match byte {
            b' '..=b'~' => 0,
            // These begin Latin, Greek, Cyrillic, Chinese and Korean letters, and no mark.
            0xc3..=0xcb | 0xce..=0xd1 | 0xe4..=0xe9 | 0xeb | 0xec => 1,
            0xc0.. => *height + 1,
            _ => *height,
        };
        Some(*height)
    });
    heights.max().unwrap_or(0)
}
