//! The font that text is set in.

use std::fmt;
use std::sync::{Arc, LazyLock};

use flipstage_state::{Error, State, Visitor, hash};

use super::face::{Face, Metrics, Source};
use super::font_file::FontFile;
use super::pixel_font::{self, PixelFont};
use super::{BitmapFont, characters, is_invisible};

/// Asks for the character before it as an emoji.
const AS_EMOJI: char = '\u{fe0f}';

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
pub struct Font(Arc<Chain>);

struct Chain {
    digest: u64,
    /// In the order in which they are tried. There is at least one.
    faces: Vec<Face>,
}

impl Font {
    /// A crisp font for pixel art, with Latin, Greek and Cyrillic letters. At size 8 its capitals
    /// are 7 pixels high. Any other size is rounded to a multiple of 8.
    pub fn pixel() -> Self {
        static PIXEL: LazyLock<Font> =
            LazyLock::new(|| Font::new(pixel_font::DIGEST, Source::Pixel(PixelFont::embedded())));
        PIXEL.clone()
    }

    /// This font, and `other` for the characters that it lacks. Lines keep this one's height.
    ///
    /// ```
    /// # use flipstage_raster::{Font, Text};
    /// assert_eq!(Text::new("∬").font(Font::pixel()).missing(), ['∬']);
    /// assert_eq!(Text::new("∬").font(Font::pixel().fallback(Font::default())).missing(), []);
    /// ```
    #[must_use]
    pub fn fallback(&self, other: impl Into<Self>) -> Self {
        Self::of_faces([&self.0.faces[..], &other.into().0.faces].concat())
    }

    /// A variable font at this weight, or the nearest that it has: 400 is regular and 700 is bold.
    /// It applies to the fallbacks too. A font with only one weight stays as it is.
    #[must_use]
    pub fn weight(&self, weight: u16) -> Self {
        Self::of_faces(self.0.faces.iter().map(|face| face.at_weight(Some(weight))).collect())
    }

    /// The text size at which a bitmap font is drawn pixel for pixel. An outline font has none.
    pub fn native_size(&self) -> Option<f32> {
        match &*self.first().source {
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

    /// Takes a TrueType or OpenType font, or the first of a collection. The name serves only in errors.
    #[doc(hidden)]
    pub fn from_opentype(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let file = FontFile::new(Arc::new(bytes.to_vec())).and_then(FontFile::with_checked_glyphs);
        file.map(Self::of_file).map_err(|error| error.cannot("load", name))
    }

    /// Whether both are one reading of a file, with no weight and no fallback.
    #[doc(hidden)]
    pub fn shares_memory_with(&self, other: &Self) -> bool {
        let is_bare = |it: &Self| !it.has_fallback() && it.first().weight.is_none();
        is_bare(self) && is_bare(other) && Arc::ptr_eq(&self.first().source, &other.first().source)
    }

    /// The same weights and fallbacks, if `newer` has another font for any of the files.
    #[doc(hidden)]
    pub fn renewed(&self, newer: &dyn Fn(&Self) -> Option<Self>) -> Option<Self> {
        let mut faces = None;
        for (index, face) in self.0.faces.iter().enumerate() {
            if let Some(font) = newer(&Self::of_faces(vec![face.at_weight(None)])) {
                let faces = faces.get_or_insert_with(|| self.0.faces.clone());
                faces[index] = font.first().at_weight(face.weight);
            }
        }
        faces.map(Self::of_faces)
    }

    fn of_file(file: FontFile) -> Self {
        Self::new(file.digest(), Source::File(file))
    }

    fn new(digest: u64, source: Source) -> Self {
        Self::of_faces(vec![Face::new(digest, source)])
    }

    fn of_faces(faces: Vec<Face>) -> Self {
        let digests = faces.iter().map(|face| face.digest);
        let digest = digests.reduce(|before, next| hash(&[before, next])).unwrap_or_default();
        Self(Arc::new(Chain { digest, faces }))
    }

    pub(crate) fn digest(&self) -> u64 {
        self.0.digest
    }

    /// The size at which text is set when it asks for `size`.
    pub(crate) fn usable_size(&self, size: f64) -> f64 {
        match self.first().is_pixel_font() && size > 0.0 {
            true => (size / pixel_font::EM).round().max(1.0) * pixel_font::EM,
            false => size,
        }
    }

    pub(super) fn metrics(&self) -> Metrics {
        self.first().metrics
    }

    /// The greatest [span](Metrics::span) of its faces.
    pub(super) fn span(&self) -> f64 {
        self.0.faces.iter().map(|face| face.metrics.span).fold(0.0, f64::max)
    }

    pub(super) fn has_fallback(&self) -> bool {
        self.0.faces.len() > 1
    }

    /// The first face that has all of a letter, or else its base. An emoji prefers one in colour.
    pub(super) fn face_for(&self, letter: &str) -> &Face {
        if !self.has_fallback() {
            return self.first();
        }
        let visible = || letter.chars().filter(|it| !is_invisible(*it) && !it.is_control());
        let has_base = |face: &&Face| visible().next().is_none_or(|base| face.has(base));
        let has_all = |face: &&Face| {
            visible().all(|it| face.has(it)) || characters(letter).all(|(_, it)| face.has(it))
        };
        let faces = || self.0.faces.iter();
        let is_emoji = letter.contains(AS_EMOJI);
        let emoji = faces().filter(|face| is_emoji && face.has_colors()).find(has_base);
        emoji
            .or_else(|| faces().find(has_all).or_else(|| faces().find(has_base)))
            .unwrap_or(self.first())
    }

    pub(super) fn first(&self) -> &Face {
        &self.0.faces[0]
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

    fn is_same_as(&self, other: &Self) -> bool {
        self == other
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:016x})", self.digest())
    }
}
