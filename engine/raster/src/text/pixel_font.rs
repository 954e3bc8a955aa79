//! The embedded bitmap font, as outlines of whole pixels.

use glam::DVec2;

use super::face::Metrics;
use super::glyph::{Glyph, rectangle};
use super::{Shaped, characters};

/// The pixels in an em.
pub const EM: f64 = 8.0;

/// What stands for the font in hashes. A change to a glyph needs a new one.
pub const DIGEST: u64 = 1;

/// Of a glyph's ten rows, eight are above the baseline.
pub const METRICS: Metrics =
    Metrics { ascent: 8.0 / EM, line_height: 10.0 / EM, trailing_gap: 1.0 / EM, span: 9.0 / EM };

const MISSING: Rows = [0, 0xf8, 0x88, 0x88, 0x88, 0x88, 0x88, 0xf8, 0, 0];
const SPACE_WIDTH: u32 = 3;

/// Digits keep one width, so that a score does not shake as it counts.
const DIGIT_WIDTH: u32 = 5;

/// From the top, with the leftmost pixel in the highest bit.
type Rows = [u8; 10];

pub struct PixelFont {
    /// In order of character. A glyph's id is its place here.
    glyphs: Vec<(char, Rows)>,
}

impl PixelFont {
    pub fn embedded() -> Self {
        let lines = include_str!("pixel_font.txt").lines().skip_while(|line| line.starts_with('#'));
        let drawn = lines.map(|line| parse(line).expect("the embedded font is valid"));
        Self { glyphs: [('\0', MISSING), (' ', [0; 10])].into_iter().chain(drawn).collect() }
    }

    pub fn has(&self, character: char) -> bool {
        self.id(character) != 0
    }

    fn id(&self, character: char) -> usize {
        self.glyphs.binary_search_by_key(&character, |(key, _)| *key).unwrap_or(0)
    }

    pub fn shape(&self, run: &str, is_right_to_left: bool, glyphs: &mut Vec<Shaped>) {
        let first = glyphs.len();
        for (cluster, character) in characters(run) {
            let character = if character.is_whitespace() { ' ' } else { character };
            let id = self.id(character);
            let width = match character {
                ' ' => SPACE_WIDTH,
                '0'..='9' => DIGIT_WIDTH,
                _ => u8::BITS - columns(&self.glyphs[id].1).trailing_zeros(),
            };
            let advance = f64::from(width + 1) / EM;
            glyphs.push(Shaped { id: id as u32, cluster, advance, offset: DVec2::ZERO });
        }
        if is_right_to_left {
            glyphs[first..].reverse();
        }
    }

    pub fn glyph(&self, id: u32) -> Glyph {
        let mut segments = Vec::new();
        for (y, row) in (-8..).zip(self.glyphs[id as usize].1) {
            for x in (0..8).filter(|x| row & (0x80 >> x) != 0) {
                let corner = DVec2::new(x.into(), y.into());
                segments.extend(rectangle(corner / EM, (corner + 1.0) / EM));
            }
        }
        Glyph::new(id, segments)
    }
}

/// Reads a glyph, and moves it against the left side of its cell.
fn parse(line: &str) -> Option<(char, Rows)> {
    let (character, digits) = line.split_once(' ')?;
    let bytes = u128::from_str_radix(digits, 16).ok()?.to_be_bytes();
    let rows: Rows = *bytes.last_chunk()?;
    Some((character.parse().ok()?, rows.map(|row| row << columns(&rows).leading_zeros())))
}

/// A bit for each column that has any ink.
fn columns(rows: &Rows) -> u8 {
    rows.iter().fold(0, |columns, row| columns | row)
}
