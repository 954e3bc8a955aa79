//! Where the letters of a line lie, and the places between them.

use std::ops::Range;

use unicode_bidi::Level;

use super::paragraph::{Paragraph, Set};

/// Edges that are nearer than this many ems touch.
const TOUCH: f64 = 1e-9;

/// What measuring needs of a line. Lengths count from its left end.
pub(super) struct Row {
    /// That of its paragraph.
    pub widest_word: f64,
    pub is_right_to_left: bool,
    /// Where a caret can be, in the string's order. The place at a break is on the next line.
    pub stops: Vec<Stop>,
    /// In the string's order.
    cells: Vec<Cell>,
}

/// They compare from left to right.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Stop {
    pub x: f64,
    pub at: usize,
}

/// The room of one letter.
#[derive(Clone, Copy)]
struct Cell {
    at: usize,
    left: f64,
    right: f64,
    level: Level,
}

impl Row {
    /// The glyphs are those of `line`. The spaces from there to the `next` one hang over its end.
    pub fn new(
        paragraph: &Paragraph<'_>,
        line: Range<usize>,
        next: Option<usize>,
        glyphs: Vec<Set<'_>>,
        widest_word: f64,
    ) -> Self {
        let (level, end) = (paragraph.direction, next.unwrap_or(paragraph.text.len()));
        let start =
            if line.start == 0 { paragraph.bytes.start } else { paragraph.source(line.start) };
        let [first, last] = [start, paragraph.source(end)]
            .map(|at| paragraph.letters.partition_point(|it| *it < at));
        let spaces = paragraph.shape(line.end..end, false);
        let (pen, parts) = match level.is_rtl() {
            true => (-spaces.iter().map(|it| it.glyph.advance).sum::<f64>(), [spaces, glyphs]),
            false => (0.0, [glyphs, spaces]),
        };
        let gap = paragraph.font.metrics().trailing_gap;
        let cells = cells(&paragraph.letters, first..last, &parts, pen, gap, level);
        let stops = stops(&cells, level, next.is_none().then_some(paragraph.bytes.end));
        Self { widest_word, is_right_to_left: level.is_rtl(), stops, cells }
    }

    /// The left and right ends of each unbroken stretch of the letters that begin in `bytes`.
    pub fn stretches(&self, bytes: &Range<usize>) -> Vec<[f64; 2]> {
        let mut found: Vec<[f64; 2]> = Vec::new();
        for cell in self.cells.iter().filter(|it| bytes.contains(&it.at) && it.left < it.right) {
            let mut own = [cell.left, cell.right];
            found.retain(|&[left, right]| {
                let is_apart = right + TOUCH < own[0] || own[1] + TOUCH < left;
                if !is_apart {
                    own = [own[0].min(left), own[1].max(right)];
                }
                is_apart
            });
            found.push(own);
        }
        found
    }

    /// Roughly how many bytes it holds.
    pub fn cost(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.stops[..]) + size_of_val(&self.cells[..])
    }
}

/// The cells of some of a paragraph's letters. An edge lies before the gap that ends an advance.
fn cells(
    letters: &[usize],
    own: Range<usize>,
    parts: &[Vec<Set<'_>>],
    mut pen: f64,
    gap: f64,
    level: Level,
) -> Vec<Cell> {
    let edge = |x: f64| if x > 0.0 { (x - gap).max(0.0) } else { x };
    let mut found: Vec<Option<Cell>> = vec![None; own.len()];
    for Set { glyph, origin, level } in parts.iter().flatten() {
        let (from, to) = (edge(pen), edge(pen + glyph.advance));
        pen += glyph.advance;
        let index = letters.partition_point(|at| *at <= origin.at).wrapping_sub(1);
        if own.contains(&index) && from != to {
            let blank = Cell { at: letters[index], left: from, right: from, level: *level };
            let cell = found[index - own.start].get_or_insert(blank);
            (cell.left, cell.right) = (cell.left.min(from.min(to)), cell.right.max(from.max(to)));
        }
    }
    // A letter with no glyph is part of a ligature, whose letters share its width.
    let mut cells = Vec::with_capacity(own.len());
    for ligature in found.chunk_by(|_, next| next.is_none()) {
        let whole = ligature[0].unwrap_or(Cell { at: 0, left: 0.0, right: 0.0, level });
        let count = ligature.len();
        let cut =
            |share: usize| whole.left + (whole.right - whole.left) * (share as f64 / count as f64);
        for index in 0..count {
            let place = if whole.level.is_rtl() { count - 1 - index } else { index };
            let at = letters[own.start + cells.len()];
            cells.push(Cell { at, left: cut(place), right: cut(place + 1), ..whole });
        }
    }
    cells
}

/// Where two directions meet, the caret goes with the outer one. So each gap between two letters
/// on the screen has exactly one place in the string.
fn stops(cells: &[Cell], level: Level, end: Option<usize>) -> Vec<Stop> {
    let left = cells.iter().map(|cell| cell.left).fold(0.0, f64::min);
    let right = cells.iter().map(|cell| cell.right).fold(0.0, f64::max);
    let ends = |Cell { left, right, level, .. }: Cell| {
        if level.is_rtl() { [right, left] } else { [left, right] }
    };
    let [line_start, line_end] = ends(Cell { at: 0, left, right, level });
    let mut before = (level, line_start);
    let mut stops = Vec::with_capacity(cells.len() + 1);
    for cell in cells {
        let [start, end] = ends(*cell);
        stops.push(Stop { at: cell.at, x: if before.0 < cell.level { before.1 } else { start } });
        before = (cell.level, end);
    }
    stops.extend(end.map(|at| Stop { at, x: line_end }));
    stops
}
