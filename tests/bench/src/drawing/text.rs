//! Short lines of text that move.

use std::sync::Arc;

use epaint_default_fonts::HACK_REGULAR;
use flipstage_raster::{Align, Color, DisplayList, Entry, Text, VerticalAlign};
use glam::{Affine2, Vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use vello_cpu::Glyph;
use vello_cpu::peniko::{Blob, FontData};

use super::place;
use super::vello::{self, Likeness};
use crate::measure::Times;

const LINES: usize = 2_000;
const LETTERS: usize = 10;
const SIZE: f32 = 16.0;

/// The peer is given its glyphs already placed, and has its cache of them on. Neither side hints.
pub fn lines(size: usize) -> Times {
    let (font, mut rng) = (FontRef::new(HACK_REGULAR).unwrap(), Pcg32::seed_from_u64(5));
    let advances = font.glyph_metrics(Size::new(SIZE), LocationRef::default());
    let line = |_| {
        let words =
            String::from_iter((0..LETTERS).map(|_| char::from(b'a' + (rng.next_u32() % 26) as u8)));
        let glyphs = words.chars().scan(0.0, |pen, letter| {
            let id = font.charmap().map(letter)?;
            let x = std::mem::replace(pen, *pen + advances.advance_width(id)?);
            Some(Glyph { id: id.to_u32(), x, y: 0.0 })
        });
        let text =
            Text::new(&words).size(SIZE).align(Align::Left).vertical_align(VerticalAlign::Baseline);
        (place(&mut rng).floor(), text, glyphs.collect::<Vec<_>>())
    };
    let lines: Vec<_> = (0..LINES * size).map(line).collect();
    let list = |round: u32, list: &mut DisplayList| {
        for (start, text, _) in &lines {
            let place = Affine2::from_translation(start + Vec2::splat((round % 16) as f32));
            list.push(Entry::new(0, place, text.clone()));
        }
    };
    let data = FontData::new(Blob::new(Arc::new(HACK_REGULAR)), 0);
    vello::race(Likeness { mean: 6.0, nearly_all: 80 }, list, |list, context, resources| {
        context.set_paint(vello::color(Color::WHITE));
        for (entry, (.., glyphs)) in list.entries().iter().zip(&lines) {
            context.set_transform(vello::affine(entry.transform));
            let run = context.glyph_run(resources, &data).font_size(SIZE).hint(false);
            run.atlas_cache(true).fill_glyphs(glyphs.iter().copied()).unwrap();
        }
    })
}
