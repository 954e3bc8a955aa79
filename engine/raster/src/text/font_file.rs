//! TrueType and OpenType fonts.

use std::sync::{Arc, Mutex, PoisonError};

use flipstage_state::{Error, ErrorKind};
use glam::DVec2;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlineGlyphCollection, OutlineGlyphFormat, OutlinePen};
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use xxhash_rust::xxh3::xxh3_64;

use super::color_tables::{self, Bitmap};
use super::face::Metrics;
use super::glyph::{Glyph, Segment};
use super::is_invisible;
use crate::cache::Cache;
use crate::color::Color;

/// A font with more glyphs than this has only a sample of them checked as it loads.
const MOST_CHECKED: usize = 2048;
const SAMPLE: usize = 64;

/// The most bytes of colour bitmaps that are kept decoded.
const CACHE_LIMIT: usize = 48 << 20;

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub(super) struct FontFile {
    pub metrics: Metrics,
    units_per_em: f64,
    bytes: Bytes,
    pub shaper: harfrust::Font,
    /// Whether it is a variable font with an axis of weight.
    pub has_weights: bool,
    pub has_colors: bool,
    /// Whether it has tables of pictures that are not drawn.
    has_paintings: bool,
    bitmaps: Mutex<Cache<u32, Option<Bitmap>>>,
}

impl FontFile {
    pub fn new(bytes: Bytes) -> Result<Self, Error> {
        let data = (*bytes).as_ref();
        if data.starts_with(b"wOF") {
            return Err(unsupported(
                "it is a compressed web font: use the font's .ttf or .otf file",
            ));
        }
        let font =
            FontRef::from_index(data, 0).map_err(|_| corrupt("it does not begin like one"))?;
        check_tables(&font)?;
        let units = font.metrics(Size::unscaled(), LocationRef::default());
        let units_per_em = f64::from(units.units_per_em);
        let height = f64::from(units.ascent - units.descent + units.leading);
        if units_per_em < 16.0 || height <= 0.0 {
            return Err(corrupt("its letters have no size"));
        }
        let corners =
            units.bounds.into_iter().flat_map(|it| [it.x_min, it.y_min, it.x_max, it.y_max]);
        let widest = corners.chain(units.max_width).map(f32::abs).fold(0.0, f32::max);
        let metrics = Metrics {
            ascent: f64::from(units.ascent + units.leading * 0.5) / units_per_em,
            line_height: height / units_per_em,
            trailing_gap: 0.0,
            // Colour bitmaps, and the heavier weights of a variable font, are not within its box.
            span: (1.25 * f64::from(widest) / units_per_em).max(1.5),
        };
        let shaper = harfrust::Font::new(bytes.clone(), 0)
            .filter(|shaper| shaper.units_per_em() == units.units_per_em)
            .ok_or_else(|| corrupt("its tables cannot be found"))?;
        let has_weights = font.axes().get_by_tag(Tag::new(b"wght")).is_some();
        let has_colors = font.colr().is_ok() || font.cbdt().is_ok() || font.sbix().is_ok();
        let has_paintings = font.colr().is_ok_and(|it| it.version() > 0) || font.svg().is_ok();
        let bitmaps = Mutex::default();
        Ok(Self {
            metrics,
            units_per_em,
            bytes,
            shaper,
            has_weights,
            has_colors,
            has_paintings,
            bitmaps,
        })
    }

    /// Finds damaged glyphs now, rather than when a player first meets them.
    pub fn with_checked_glyphs(self) -> Result<Self, Error> {
        let font = self.font();
        let mapped = || characters(&font).map(|(_, id)| id).filter(|id| *id != 0);
        let has_ink = mapped().any(|id| self.inked_layers(id, &[]).is_some());
        if !has_ink
            && let Some(kind) = mapped().find_map(|id| color_tables::picture_kind(&font, id))
        {
            let cause = format!("its characters are {kind}, which cannot be drawn");
            return Err(unsupported(
                cause + ": use a font with outlines, flat layers or PNG bitmaps",
            ));
        }
        let Some(outlines) = outlines(&font) else {
            let none = || unsupported("it has no outlines or colour bitmaps: use an outline font");
            return if has_ink { Ok(self) } else { Err(none()) };
        };
        let count = font.maxp().map_or(0, |table| table.num_glyphs());
        let step = if usize::from(count) > MOST_CHECKED { usize::from(count) / SAMPLE } else { 1 };
        let mut checked = (0..u32::from(count)).step_by(step);
        match checked.find(|id| self.segments(&outlines, *id, &[]).is_none()) {
            Some(id) => Err(corrupt(&format!("glyph {id} is damaged"))),
            None => Ok(self),
        }
    }

    pub fn digest(&self) -> u64 {
        xxh3_64((*self.bytes).as_ref())
    }

    pub fn has(&self, character: char) -> bool {
        let id = self.font().charmap().map(character).map_or(0, GlyphId::to_u32);
        let is_lost = || self.layers(id, &[]).first().is_some_and(|glyph| glyph.id == 0);
        id != 0 && !(self.has_paintings && is_lost())
    }

    /// A glyph counts as missing if it is damaged, or has only a picture of a kind that is not drawn.
    pub fn layers(&self, id: u32, place: &[NormalizedCoord]) -> Vec<Glyph> {
        let font = self.font();
        let is_blank = |it: char| it.is_whitespace() || is_invisible(it);
        let is_damaged =
            || outlines(&font).is_some_and(|it| self.segments(&it, id, place).is_none());
        let is_lost = || {
            color_tables::picture_kind(&font, id).is_some()
                && !characters(&font).any(|(character, own)| own == id && is_blank(character))
        };
        self.inked_layers(id, place).unwrap_or_else(|| match id {
            0 => vec![Glyph::empty_box()],
            _ if is_lost() || is_damaged() => self.layers(0, place),
            _ => Vec::new(),
        })
    }

    /// A glyph's own outline, or else its colour layers, or else its colour bitmap.
    fn inked_layers(&self, id: u32, place: &[NormalizedCoord]) -> Option<Vec<Glyph>> {
        let font = self.font();
        let outlines = outlines(&font);
        let outline = |id| {
            Some(Glyph::new(id, self.segments(outlines.as_ref()?, id, place)?))
                .filter(Glyph::has_area)
        };
        let layers = || {
            let layers = color_tables::layers(&font, id)?.into_iter();
            let inked = layers.filter_map(|(id, color)| Some(outline(id)?.colored(color)));
            Some(inked.collect::<Vec<_>>()).filter(|layers| !layers.is_empty())
        };
        let bitmap = || {
            let (bounds, picture) = self.bitmap(id)?;
            Some(vec![Glyph::of_picture(id, bounds, picture).colored(Some(Color::WHITE))])
        };
        outline(id).map(|glyph| vec![glyph]).or_else(layers).or_else(bitmap)
    }

    /// These are kept here, since a screen of them would overflow a typesetter's cache in each frame.
    fn bitmap(&self, id: u32) -> Option<Bitmap> {
        if !self.has_colors {
            return None;
        }
        let mut kept = self.bitmaps.lock().unwrap_or_else(PoisonError::into_inner);
        kept.get(&id).cloned().unwrap_or_else(|| {
            let bitmap = color_tables::bitmap(&self.font(), id, self.units_per_em);
            // Its halves add a third.
            let pixels = bitmap.as_ref().map_or(0, |(_, it)| it.sprite.image.area().pixels());
            kept.shrink_to(CACHE_LIMIT);
            kept.insert(id, bitmap, 6 * pixels + 256).clone()
        })
    }

    fn font(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0).expect("`new` has read these bytes")
    }

    fn segments(
        &self,
        outlines: &OutlineGlyphCollection<'_>,
        id: u32,
        place: &[NormalizedCoord],
    ) -> Option<Vec<Segment>> {
        let mut pen = Recorder { units_per_em: self.units_per_em, segments: Vec::new() };
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::new(place));
        outlines.get(GlyphId::new(id))?.draw(settings, &mut pen).ok()?;
        Some(pen.segments)
    }
}

fn check_tables(font: &FontRef<'_>) -> Result<(), Error> {
    for record in font.table_directory().table_records() {
        if record.length() > 0 && font.table_data(record.tag()).is_none() {
            return Err(corrupt(&format!("its `{}` table is cut short", record.tag())));
        }
    }
    let require = |name: &str, failure: Option<ReadError>| match failure {
        Some(_) => Err(corrupt(&format!("its `{name}` table is missing or damaged"))),
        None => Ok(()),
    };
    require("head", font.head().err())?;
    require("maxp", font.maxp().err())?;
    require("hhea", font.hhea().err())?;
    require("hmtx", font.hmtx().err())?;
    if font.charmap().has_map() { Ok(()) } else { Err(corrupt("it maps no characters to glyphs")) }
}

fn corrupt(cause: &str) -> Error {
    Error::invalid(format!(
        "it is not a valid TrueType or OpenType font ({cause}): use an intact .ttf or .otf file"
    ))
}

fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

/// Each character that the font has, and its glyph.
fn characters(font: &FontRef<'_>) -> impl Iterator<Item = (char, u32)> {
    let mappings = font.charmap().mappings().take(char::MAX as usize);
    mappings.filter_map(|(code, id)| Some((char::from_u32(code)?, id.to_u32())))
}

/// Variable composite outlines are left out, since reading them calls the system's maths library.
fn outlines<'a>(font: &FontRef<'a>) -> Option<OutlineGlyphCollection<'a>> {
    let formats = [OutlineGlyphFormat::Glyf, OutlineGlyphFormat::Cff2, OutlineGlyphFormat::Cff];
    formats.into_iter().find_map(|format| OutlineGlyphCollection::with_format(font, format))
}

struct Recorder {
    units_per_em: f64,
    segments: Vec<Segment>,
}

impl Recorder {
    fn point(&self, x: f32, y: f32) -> DVec2 {
        DVec2::new(x.into(), (-y).into()) / self.units_per_em
    }
}

impl OutlinePen for Recorder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Move(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(self.point(x, y)));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.segments.push(Segment::Quad([self.point(control_x, control_y), self.point(x, y)]));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let points = [self.point(x0, y0), self.point(x1, y1), self.point(x, y)];
        self.segments.push(Segment::Cubic(points));
    }

    // A tracer closes every contour by itself.
    fn close(&mut self) {}
}
