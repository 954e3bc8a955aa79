//! The tables that give a glyph a picture of its own, in place of an outline or beside one.

use skrifa::bitmap::{BitmapFormat, BitmapStrikes};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId};

use crate::color::Color;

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
        Some("colour bitmaps (sbix)")
    } else if has_bitmap(BitmapFormat::Cbdt) {
        Some("colour bitmaps (CBDT)")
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
