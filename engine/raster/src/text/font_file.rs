//! TrueType and OpenType fonts.

use std::sync::Arc;

use flipstage_state::{Error, ErrorKind};
use glam::DVec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlineGlyphCollection, OutlineGlyphFormat, OutlinePen};
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use xxhash_rust::xxh3::xxh3_64;

use super::font::Metrics;
use super::glyph::{Glyph, Segment};
use super::{Shaped, color_tables, is_invisible, shaping};

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub(super) struct FontFile {
    pub metrics: Metrics,
    units_per_em: f64,
    bytes: Bytes,
    shaper: harfrust::Font,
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
        let metrics = Metrics {
            ascent: f64::from(units.ascent + units.leading * 0.5) / units_per_em,
            line_height: height / units_per_em,
            trailing_gap: 0.0,
        };
        let shaper = harfrust::Font::new(bytes.clone(), 0)
            .filter(|shaper| shaper.units_per_em() == units.units_per_em)
            .ok_or_else(|| corrupt("its tables cannot be found"))?;
        Ok(Self { metrics, units_per_em, bytes, shaper })
    }

    /// Finds a damaged glyph now, rather than when a player first meets it.
    pub fn with_checked_glyphs(self) -> Result<Self, Error> {
        let font = self.font();
        let mapped = || characters(&font).map(|(_, id)| id).filter(|id| *id != 0);
        if !mapped().any(|id| self.inked_layers(id).is_some())
            && let Some(kind) = mapped().find_map(|id| color_tables::picture_kind(&font, id))
        {
            let cause = format!("its characters are {kind}, which cannot be drawn");
            return Err(unsupported(cause + ": use a font with outlines"));
        }
        let outlines = outlines(&font).ok_or_else(|| {
            unsupported("it has no outlines, only bitmaps or colour layers: use an outline font")
        })?;
        let count = font.maxp().map_or(0, |table| table.num_glyphs());
        match (0..u32::from(count)).find(|id| self.segments(&outlines, *id).is_none()) {
            Some(id) => Err(corrupt(&format!("glyph {id} is damaged"))),
            None => Ok(self),
        }
    }

    pub fn digest(&self) -> u64 {
        xxh3_64((*self.bytes).as_ref())
    }

    pub fn shape(&self, run: &str, is_right_to_left: bool, glyphs: &mut Vec<Shaped>) {
        shaping::shape(&self.shaper, run, is_right_to_left, glyphs);
    }

    /// A glyph that has only a picture of a kind that is not drawn counts as missing.
    pub fn layers(&self, id: u32) -> Vec<Glyph> {
        let font = self.font();
        let is_blank = |it: char| it.is_whitespace() || is_invisible(it);
        let is_lost = || {
            color_tables::picture_kind(&font, id).is_some()
                && !characters(&font).any(|(character, own)| own == id && is_blank(character))
        };
        self.inked_layers(id).unwrap_or_else(|| match id {
            0 => vec![Glyph::empty_box()],
            _ if is_lost() => self.layers(0),
            _ => Vec::new(),
        })
    }

    /// A glyph's own outline, or else its colour layers.
    fn inked_layers(&self, id: u32) -> Option<Vec<Glyph>> {
        let font = self.font();
        let outlines = outlines(&font)?;
        let outline =
            |id| Some(Glyph::new(id, self.segments(&outlines, id)?)).filter(Glyph::has_area);
        outline(id).map(|glyph| vec![glyph]).or_else(|| {
            let layers = color_tables::layers(&font, id)?.into_iter();
            let inked = layers.filter_map(|(id, color)| Some(outline(id)?.colored(color)));
            Some(inked.collect::<Vec<_>>()).filter(|layers| !layers.is_empty())
        })
    }

    fn font(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0).expect("`new` has read these bytes")
    }

    fn segments(&self, outlines: &OutlineGlyphCollection<'_>, id: u32) -> Option<Vec<Segment>> {
        let mut pen = Recorder { units_per_em: self.units_per_em, segments: Vec::new() };
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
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
