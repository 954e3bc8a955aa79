//! How a text is set, and how much room it may take. None of this needs its glyphs.

use glam::DVec2;

use super::face::Metrics;
use super::letters;
use crate::Error;
use crate::list::{Align, Text, VerticalAlign};
use crate::refusal::length;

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
        let (mut lines, mut reach) = (0, DVec2::ZERO);
        for paragraph in letters::paragraphs(&text.string).map(|bytes| &text.string[bytes]) {
            let own = self.reach(paragraph);
            // Any two lines in a row are together wider than one may be.
            lines += 1 + ((2.0 * own.x / self.wrap).ceil() as usize).min(4 * paragraph.len());
            reach = reach.max(own);
        }
        let reach = reach + DVec2::Y * (self.block(lines)[1] + self.metrics.ascent.abs());
        [-reach, reach]
    }

    /// How far a paragraph's ink can be from the origin across, and from its baselines up and down.
    /// Each byte may be a glyph, and each character beyond ASCII a mark that lies on the one before.
    pub(super) fn reach(&self, paragraph: &str) -> DVec2 {
        let count = |is_it: fn(u8) -> bool| paragraph.bytes().filter(|byte| is_it(*byte)).count();
        let (tabs, marks) = (count(|byte| byte == b'\t'), count(|byte| byte >= 0xc0));
        DVec2::new((paragraph.len() + 3 * tabs + 2) as f64, (marks + 2) as f64) * self.metrics.span
    }
}
