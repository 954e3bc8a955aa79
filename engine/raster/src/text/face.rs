//! One font file at one weight. A [`Font`](super::Font) is a list of these.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use flipstage_state::hash;

use super::font_file::FontFile;
use super::pixel_font::{self, PixelFont};
use super::{BitmapFont, Glyph, Shaped};

#[derive(Clone)]
pub(super) struct Face {
    /// It differs wherever the glyphs do.
    pub digest: u64,
    /// As it was asked for, even of a file that has only one.
    pub weight: Option<u16>,
    pub source: Arc<Source>,
    pub metrics: Metrics,
    source_digest: u64,
    instance: OnceLock<harfrust::Font>,
}

pub(super) enum Source {
    File(FontFile),
    Pixel(PixelFont),
    Bitmaps(BitmapFont),
}

impl Face {
    pub fn new(digest: u64, source: Source) -> Self {
        let metrics = match &source {
            Source::File(file) => file.metrics,
            Source::Pixel(_) => pixel_font::METRICS,
            Source::Bitmaps(font) => font.metrics(),
        };
        let (source, instance) = (Arc::new(source), OnceLock::new());
        Self { digest, weight: None, source, metrics, source_digest: digest, instance }
    }

    pub fn at_weight(&self, weight: Option<u16>) -> Self {
        let varies = matches!(&*self.source, Source::File(file) if file.has_weights);
        let digest = match weight {
            Some(weight) if varies => hash(&(self.source_digest, weight)),
            _ => self.source_digest,
        };
        Self { digest, weight, instance: OnceLock::new(), ..self.clone() }
    }

    pub fn is_pixel_font(&self) -> bool {
        matches!(*self.source, Source::Pixel(_))
    }

    pub fn has_colors(&self) -> bool {
        matches!(&*self.source, Source::File(file) if file.has_colors)
    }

    /// Whether it turns brackets round in right-to-left text.
    pub fn mirrors(&self) -> bool {
        matches!(*self.source, Source::File(_))
    }

    pub fn has(&self, character: char) -> bool {
        match &*self.source {
            Source::File(file) => file.has(character),
            _ if character.is_whitespace() => true,
            Source::Pixel(font) => font.has(character),
            Source::Bitmaps(font) => font.letters.contains_key(&character),
        }
    }

    /// The glyphs of a part of some text in one direction, from left to right. Its letters join
    /// those around it. Clusters count from the part's start.
    pub fn shape(&self, run: &str, part: Range<usize>, is_right_to_left: bool) -> Vec<Shaped> {
        let mut glyphs = Vec::new();
        self.shape_into(run, part, is_right_to_left, &mut glyphs);
        glyphs
    }

    /// Appends them.
    pub fn shape_into(
        &self,
        run: &str,
        part: Range<usize>,
        is_right_to_left: bool,
        glyphs: &mut Vec<Shaped>,
    ) {
        match &*self.source {
            Source::File(file) => {
                let (font, context) = (self.instance(file), [&run[..part.start], &run[part.end..]]);
                super::shaping::shape(
                    (font, self.digest),
                    &run[part],
                    context,
                    is_right_to_left,
                    glyphs,
                );
            }
            Source::Pixel(font) => font.shape(&run[part], is_right_to_left, glyphs),
            Source::Bitmaps(font) => font.shape(&run[part], is_right_to_left, glyphs),
        }
    }

    /// The outlines of a glyph, from the back. Glyph 0 stands for every missing character, and is
    /// never blank.
    pub fn layers(&self, id: u32) -> Vec<Glyph> {
        let mut layers = match &*self.source {
            Source::File(file) => file.layers(id, self.instance(file).normalized_coords()),
            Source::Pixel(font) => vec![font.glyph(id)],
            Source::Bitmaps(font) => font.glyph(id).into_iter().collect(),
        };
        layers.iter_mut().for_each(|glyph| glyph.face = self.digest);
        layers
    }

    fn instance<'a>(&'a self, file: &'a FontFile) -> &'a harfrust::Font {
        let Some(weight) = self.weight.filter(|_| file.has_weights) else { return &file.shaper };
        let build = || file.shaper.instance_builder().variations([("wght", f32::from(weight))]);
        self.instance.get_or_init(|| build().build())
    }
}

/// The measures that all of a font's lines share.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// From the top of a line down to its baseline.
    pub ascent: f64,
    pub line_height: f64,
    /// The blank part of the last advance, which is no part of a line's width.
    pub trailing_gap: f64,
    /// No glyph advances by more than this, or has ink farther from its origin.
    pub span: f64,
}
