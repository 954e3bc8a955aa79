//! The font that text is set in.

use std::fmt;
use std::sync::{Arc, LazyLock};

use flipstage_state::{Error, State, Visitor};

use super::font_file::FontFile;
use super::pixel_font::{self, PixelFont};
use super::{BitmapFont, Glyph, Shaped};

/// A typeface that is cheap to clone. The default is Hack, a smooth monospaced font.
///
/// It is an `Asset`, so a TrueType, OpenType or BMFont file becomes one through `asset!` or
/// `Font::load`. Two fonts are equal, and hash alike, when their files have the same content.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::Font;
///
/// assert_ne!(Font::pixel(), Font::default());
/// assert_eq!(Font::pixel().native_size(), Some(8.0));
/// ```
#[derive(Clone)]
pub struct Font(Arc<Face>);

struct Face {
    digest: u64,
    source: Source,
}

enum Source {
    File(FontFile),
    Pixel(PixelFont),
    Bitmaps(BitmapFont),
}

impl Font {
    /// A crisp font for pixel art, with Latin, Greek and Cyrillic letters. At size 8 its capitals
    /// are 7 pixels high. Any other size is rounded to a multiple of 8.
    pub fn pixel() -> Self {
        static PIXEL: LazyLock<Font> =
            LazyLock::new(|| Font::new(pixel_font::DIGEST, Source::Pixel(PixelFont::embedded())));
        PIXEL.clone()
    }

    /// The text size at which a bitmap font is drawn pixel for pixel. An outline font has none.
    pub fn native_size(&self) -> Option<f32> {
        match &self.0.source {
            Source::File(_) => None,
            Source::Pixel(_) => Some(pixel_font::EM as f32),
            Source::Bitmaps(font) => Some(font.size as f32),
        }
    }

    /// Takes the pictures and measures of a bitmap font.
    #[doc(hidden)]
    pub fn from_bitmaps(font: BitmapFont) -> Self {
        Self::new(font.digest(), Source::Bitmaps(font))
    }

    /// Takes a TrueType or OpenType font, or the first of a collection, and checks every glyph. The
    /// name serves only in errors.
    #[doc(hidden)]
    pub fn from_opentype(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let file = FontFile::new(Arc::new(bytes.to_vec())).and_then(FontFile::with_checked_glyphs);
        file.map(Self::of_file).map_err(|error| error.cannot("load", name))
    }

    /// Whether one is a clone of the other.
    #[doc(hidden)]
    pub fn shares_memory_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn of_file(file: FontFile) -> Self {
        Self::new(file.digest(), Source::File(file))
    }

    fn new(digest: u64, source: Source) -> Self {
        Self(Arc::new(Face { digest, source }))
    }

    pub(crate) fn digest(&self) -> u64 {
        self.0.digest
    }

    /// The size at which text is set when it asks for `size`.
    pub(crate) fn usable_size(&self, size: f64) -> f64 {
        match self.0.source {
            Source::Pixel(_) if size > 0.0 => {
                (size / pixel_font::EM).round().max(1.0) * pixel_font::EM
            }
            _ => size,
        }
    }

    pub(super) fn metrics(&self) -> Metrics {
        match &self.0.source {
            Source::File(file) => file.metrics,
            Source::Pixel(_) => pixel_font::METRICS,
            Source::Bitmaps(font) => font.metrics(),
        }
    }

    /// Appends the glyphs of text in one direction, from left to right.
    pub(super) fn shape(&self, run: &str, is_right_to_left: bool, glyphs: &mut Vec<Shaped>) {
        match &self.0.source {
            Source::File(file) => file.shape(run, is_right_to_left, glyphs),
            Source::Pixel(font) => font.shape(run, is_right_to_left, glyphs),
            Source::Bitmaps(font) => font.shape(run, is_right_to_left, glyphs),
        }
    }

    /// The outlines of a glyph, from the back. Glyph 0 stands for every missing character, and is
    /// never blank.
    pub(super) fn layers(&self, id: u32) -> Vec<Glyph> {
        match &self.0.source {
            Source::File(file) => file.layers(id),
            Source::Pixel(font) => vec![font.glyph(id)],
            Source::Bitmaps(font) => font.glyph(id).into_iter().collect(),
        }
    }
}

impl Default for Font {
    fn default() -> Self {
        static HACK: LazyLock<Font> = LazyLock::new(|| {
            let file = FontFile::new(Arc::new(epaint_default_fonts::HACK_REGULAR));
            Font::of_file(file.expect("the embedded font is valid"))
        });
        HACK.clone()
    }
}

impl From<&Self> for Font {
    fn from(font: &Self) -> Self {
        font.clone()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl Eq for Font {}

impl State for Font {
    fn visit(&self, visitor: &mut Visitor) {
        self.digest().visit(visitor);
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:016x})", self.digest())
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
}
