//! Fonts whose glyphs are parts of images.

use std::collections::BTreeMap;

use flipstage_state::hash;
use glam::DVec2;

use super::face::Metrics;
use super::glyph::{Glyph, Picture};
use super::{Shaped, characters};
use crate::image::{Image, Region};
use crate::list::Sprite;

/// What a bitmap font is made of. Lengths are in its pixels, with y down.
#[derive(Clone, Debug, Default)]
pub struct BitmapFont {
    /// The font size at which each pixel is a unit. It is more than zero.
    pub size: f64,
    /// From one line to the next.
    pub line_height: f64,
    /// From the top of a line to its baseline.
    pub base: f64,
    /// Whether it is pixel art: no pixel is translucent.
    pub is_hard: bool,
    /// That of `'\0'` stands for every missing character.
    pub letters: BTreeMap<char, Letter>,
    /// What is added to the first one's advance where the second follows it.
    pub kerning: BTreeMap<(char, char), f64>,
}

/// One character of a [`BitmapFont`].
#[derive(Clone, Debug)]
pub struct Letter {
    /// A region that lies inside its image, or `None` for a blank.
    pub picture: Option<(Image, Region)>,
    /// From the pen, at the top of the line, to the picture's top left corner.
    pub offset: [f64; 2],
    /// How far it moves the pen.
    pub advance: f64,
}

impl BitmapFont {
    pub(super) fn digest(&self) -> u64 {
        let mut words: Vec<u64> = [self.size, self.line_height, self.base].map(f64::to_bits).into();
        for (character, Letter { picture, offset: [x, y], advance }) in &self.letters {
            words.extend([u64::from(*character), hash(picture)]);
            words.extend([*x, *y, *advance].map(f64::to_bits));
        }
        for ((first, second), amount) in &self.kerning {
            words.extend([u64::from(*first), u64::from(*second), amount.to_bits()]);
        }
        hash(&words)
    }

    pub(super) fn metrics(&self) -> Metrics {
        let [ascent, line_height] = [self.base, self.line_height].map(|it| it / self.size);
        let lengths =
            self.letters.values().flat_map(|Letter { picture, offset: [x, y], advance }| {
                let side = picture.as_ref().map_or(0, |(_, it)| it.width.max(it.height));
                [x.abs().max((y - self.base).abs()) + f64::from(side), advance.abs()]
            });
        let kerning = self.kerning.values().fold(0.0, |most, it| it.abs().max(most));
        let span = (lengths.fold(self.size, f64::max) + kerning) / self.size;
        Metrics { ascent, line_height, trailing_gap: 0.0, span }
    }

    /// A glyph's id is its character.
    pub(super) fn shape(&self, run: &str, is_right_to_left: bool, glyphs: &mut Vec<Shaped>) {
        let known = |(cluster, character): (usize, char)| match character {
            _ if self.letters.contains_key(&character) => (cluster, character),
            _ => (cluster, if character.is_whitespace() { ' ' } else { '\0' }),
        };
        let mut line: Vec<(usize, char)> = characters(run).map(known).collect();
        if is_right_to_left {
            line.reverse();
        }
        for (index, &(cluster, character)) in line.iter().enumerate() {
            let own = match self.letters.get(&character) {
                Some(letter) if character != '\0' || letter.picture.is_some() => letter.advance,
                _ => (self.size * if character == ' ' { 0.25 } else { 0.5 }).ceil(),
            };
            let kerning = line.get(index + 1).and_then(|it| self.kerning.get(&(character, it.1)));
            let advance = (own + kerning.unwrap_or(&0.0)) / self.size;
            glyphs.push(Shaped { id: character.into(), cluster, advance, offset: DVec2::ZERO });
        }
    }

    pub(super) fn glyph(&self, id: u32) -> Option<Glyph> {
        let letter = char::from_u32(id).and_then(|character| self.letters.get(&character));
        let Some(Letter { picture: Some((image, region)), offset: [x, y], .. }) = letter else {
            return (id == 0).then(Glyph::empty_box);
        };
        let corner = DVec2::new(*x, y - self.base);
        let size = DVec2::new(region.width.into(), region.height.into());
        let sprite = Sprite::new(image.clone()).region(*region);
        let picture = Picture { sprite, em: self.size, is_hard: self.is_hard, halves: Vec::new() };
        Some(Glyph::of_picture(id, [corner / self.size, (corner + size) / self.size], picture))
    }
}
