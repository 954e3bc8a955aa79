//! The tables that give a glyph a picture of its own, in place of an outline or beside one.

use glam::DVec2;
use skrifa::bitmap::{BitmapData, BitmapFormat, BitmapStrikes, Origin};
use skrifa::instance::Size;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId};

use super::Picture;
use crate::color::Color;
use crate::compositor::{Area, Sheet};
use crate::image::Image;
use crate::list::Sprite;

/// A picture, and the corners of its box.
pub(super) type Bitmap = ([DVec2; 2], Picture);

/// No real glyph has more, and each costs an outline.
const MAX_LAYERS: usize = 1024;

/// The index in a palette that stands for the text's colour.
const FOREGROUND: u16 = 0xffff;

/// A glyph's flat `COLR` layers from the back: the glyph of each outline, and its colour in the
/// first palette unless it takes the text's.
pub(super) fn layers(font: &FontRef<'_>, id: u32) -> Option<Vec<(u32, Option<Color>)>> {
    let table = font.colr().ok()?;
    let range = table.v0_base_glyph(GlyphId::new(id)).filter(|it| it.len() <= MAX_LAYERS)?;
    let layer = |index: usize| {
        let (outline, entry) = table.v0_layer(index)?;
        let color = if entry == FOREGROUND { None } else { Some(palette_color(font, entry)?) };
        Some((outline.to_u32(), color))
    };
    range.map(layer).collect()
}

/// A glyph's largest PNG in `sbix` or `CBDT`.
pub(super) fn bitmap(font: &FontRef<'_>, id: u32, units_per_em: f64) -> Option<Bitmap> {
    let glyph = BitmapStrikes::new(font).glyph_for_size(Size::unscaled(), GlyphId::new(id))?;
    let BitmapData::Png(bytes) = glyph.data else { return None };
    let em = Some(f64::from(glyph.ppem_y)).filter(|em| *em > 0.0)?;
    let image = Image::from_png("", bytes).ok()?;
    let size = DVec2::new(image.width().into(), image.height().into()) / em;
    let point = |x: f32, y: f32| DVec2::new(x.into(), (-y).into());
    let mut corner = point(glyph.bearing_x, glyph.bearing_y) / units_per_em
        + point(glyph.inner_bearing_x, glyph.inner_bearing_y) / em;
    if glyph.placement_origin == Origin::BottomLeft {
        corner.y -= size.y;
    }
    let halves = std::iter::successors(halved(&image), halved).collect();
    let picture = Picture { sprite: Sprite::new(image), em, is_hard: false, halves };
    Some(([corner, corner + size], picture))
}

/// Each pixel is the mean of four, of which those past an odd edge are clear.
fn halved(image: &Image) -> Option<Image> {
    let (width, height) = (image.width().div_ceil(2), image.height().div_ceil(2));
    if width.max(height) < 4 {
        return None;
    }
    let mean = |index: u32| {
        let (x, y) = (index % width * 2, index / width * 2);
        let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|(x, y)| {
            if x < image.width() && y < image.height() { image.texel(x, y) } else { 0 }
        });
        let sum = |shift: u32| four.iter().map(|texel| texel >> shift & 255).sum::<u32>();
        [0, 8, 16, 24].into_iter().map(|shift| ((sum(shift) + 2) / 4) << shift).sum()
    };
    let pixels = (0..width * height).map(mean).collect();
    Some(Image::of_sheet(Sheet { area: Area::of_size(width, height), pixels }))
}

/// In words, the kind of picture that a glyph has, if it has one.
pub(super) fn picture_kind(font: &FontRef<'_>, id: u32) -> Option<&'static str> {
    let id = GlyphId::new(id);
    let has_bitmap = |format: BitmapFormat| {
        let strikes = BitmapStrikes::with_format(font, format);
        strikes.is_some_and(|strikes| strikes.iter().any(|strike| strike.get(id).is_some()))
    };
    // These may be of any file format, so they are not decoded.
    let has_graphic = font.sbix().is_ok_and(|table| {
        table.strikes().iter().flatten().any(|strike| matches!(strike.glyph_data(id), Ok(Some(_))))
    });
    let colr = font.colr().ok();
    if colr.as_ref().is_some_and(|table| table.v1_base_glyph(id).is_some()) {
        Some("colour paintings (COLR version 1)")
    } else if colr.is_some_and(|table| table.v0_base_glyph(id).is_some()) {
        Some("damaged colour layers (COLR)")
    } else if font.svg().is_ok_and(|table| table.glyph_data(id).is_some()) {
        Some("colour drawings (SVG)")
    } else if has_graphic {
        Some("colour bitmaps (sbix) other than valid PNGs")
    } else if has_bitmap(BitmapFormat::Cbdt) {
        Some("colour bitmaps (CBDT) other than valid PNGs")
    } else {
        has_bitmap(BitmapFormat::Ebdt).then_some("bitmaps (EBDT)")
    }
}

fn palette_color(font: &FontRef<'_>, entry: u16) -> Option<Color> {
    let table = font.cpal().ok()?;
    let first = usize::from(table.color_record_indices().first()?.get());
    let record = table.color_records_array()?.ok()?.get(first + usize::from(entry))?;
    Some(Color::rgba(record.red(), record.green(), record.blue(), record.alpha()))
}
