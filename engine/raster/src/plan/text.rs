//! From glyphs to stamps, outlines and sprites, and the cache of glyph masks.

use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use super::placement::{first_pixel, is_visible, stretches};
use crate::Error;
use crate::cache::Cache;
use crate::compositor::{Area, Batch, Cells, Edge, Mask, PADDING, ceil, pixel};
use crate::list::{Sampling, Sprite, Text};
use crate::outline::{self, Tracer, bounds, check_curve};
use crate::text::{Glyph, Picture, Placed, Setting, Typesetter};

/// The largest font size on screen whose glyphs are kept as masks.
const MAX_MASK_SIZE: f64 = 128.0;

/// A mask is made for this many horizontal positions within a pixel.
const PHASES: i64 = 4;

/// The most bytes of masks that are kept.
const CACHE_LIMIT: usize = 4 << 20;

/// A generous count of what a mask costs besides its coverage.
const MASK_OVERHEAD: usize = 192;

/// A text of more paragraphs or bytes than this is not laid out just to be measured.
const MOST_MEASURED: (usize, usize) = (256, 32 << 10);

#[derive(Default)]
pub struct TextPlanner {
    typesetter: Typesetter,
    masks: MaskCache,
}

impl TextPlanner {
    pub fn plan(
        &mut self,
        text: &Text,
        transform: DAffine2,
        opacity: u32,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let setting = Setting::of(text)?;
        let (matrix, frame) = (transform.matrix2 * setting.size, batch.frame);
        if matrix.determinant() == 0.0 {
            return Ok(());
        }
        let pen = Pen::new(matrix, pixel::paint(text.color, opacity));
        let (shown, from_ems) = (text.revealed_bytes(), DAffine2 { matrix2: matrix, ..transform });
        let may_show = |room| is_visible(&from_ems, room, frame).unwrap_or(true);
        self.typesetter.each_line(text, &setting, &may_show, &mut |start, line, first_byte| {
            let start = pen.snap(transform.translation + matrix * start);
            for placed in line.glyphs.iter().filter(|placed| first_byte + placed.at < shown) {
                pen.draw(placed, start + matrix * placed.offset, &mut self.masks, batch)?;
            }
            Ok(())
        })
    }

    /// A box around a text's glyphs, in its own space.
    pub fn ink(&mut self, text: &Text) -> Result<[DVec2; 2], Error> {
        let (setting, mut ink) = (Setting::of(text)?, bounds(std::iter::empty()));
        let (string, (paragraphs, bytes)) = (text.as_str(), MOST_MEASURED);
        if string.len() > bytes || string.split('\n').nth(paragraphs).is_some() {
            return Ok(setting.room(text).map(|corner| corner * setting.size));
        }
        self.typesetter.each_line(text, &setting, &|_| true, &mut |start, line, _| {
            let boxes = line.glyphs.iter().filter_map(|Placed { offset, glyph, .. }| {
                Some(glyph.bounds?.map(|corner| (start + offset + corner) * setting.size))
            });
            let [min, max] = bounds(boxes.flatten());
            ink = [ink[0].min(min), ink[1].max(max)];
            Ok(())
        })?;
        Ok(ink)
    }
}

/// What the glyphs of one text share.
struct Pen {
    /// From ems to pixels.
    matrix: DMat2,
    size: f64,
    upright: bool,
    color: u32,
}

impl Pen {
    fn new(matrix: DMat2, color: u32) -> Self {
        let upright = matrix.x_axis.y == 0.0 && matrix.y_axis.x == 0.0;
        Self { matrix, size: stretches(matrix)[1], upright, color }
    }

    /// An upright line starts on a pixel's corner, so that it looks the same wherever it moves.
    fn snap(&self, start: DVec2) -> DVec2 {
        // Larger numbers are whole already.
        let fractional = start.abs().max_element() < 1e16;
        if self.upright && fractional {
            start.map(|value| first_pixel(value) as f64)
        } else {
            start
        }
    }

    fn draw(
        &self,
        Placed { glyph, color, .. }: &Placed,
        origin: DVec2,
        masks: &mut MaskCache,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let transform = DAffine2::from_mat2_translation(self.matrix, origin);
        let Some(ink) = glyph.bounds else { return Ok(()) };
        // A font's glyph may be far larger than its em, and a mask is not clipped to the frame.
        let is_sprawling = ink[0].abs().max(ink[1].abs()).max_element() > 4.0;
        let is_masked = self.upright && self.size <= MAX_MASK_SIZE && !is_sprawling;
        let size = DVec2::new(batch.frame.right.into(), batch.frame.bottom.into());
        if !(is_masked && origin.clamp(DVec2::ZERO, size) == origin
            || is_visible(&transform, ink, batch.frame)?)
        {
            return Ok(());
        }
        check_curve("font size", self.size)?;
        let colors = color.iter().chain(&glyph.color);
        let color = colors.fold(self.color, |outer, own| pixel::paint(*own, outer >> 24));
        if let Some(picture) = &glyph.picture {
            return self.draw_picture(picture, transform.transform_point2(ink[0]), color, batch);
        }
        if !is_masked {
            outline::fill(batch, transform, color, true, |tracer| glyph.trace(tracer));
            return Ok(());
        }
        let position = ceil(origin.x * PHASES as f64 - 0.5);
        let (x, y) = (position.div_euclid(PHASES), ceil(origin.y - 0.5));
        let key = (
            glyph.face,
            glyph.id,
            position.rem_euclid(PHASES),
            [self.matrix.x_axis.x, self.matrix.y_axis.y].map(f64::to_bits),
        );
        let mask = match masks.masks.get_mut(&key) {
            Some(mask) => mask,
            None => masks.add(key, glyph, ink, self.matrix),
        };
        let Area { left, top, right, bottom } = mask.0.area;
        let columns = x + i64::from(left)..x + i64::from(right);
        let rows = y + i64::from(top)..y + i64::from(bottom);
        if let Some(area) = batch.frame.clip(columns.clone(), rows.clone()) {
            let first = (i64::from(area.top) - rows.start) as usize * mask.0.area.width()
                + (i64::from(area.left) - columns.start) as usize;
            batch.stamp(area, color, mask, first);
        }
        Ok(())
    }

    /// It is smoothed unless it is at its own size, or is pixel art that is enlarged well enough.
    fn draw_picture(
        &self,
        picture: &Picture,
        corner: DVec2,
        color: u32,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let (mut sprite, mut em) = (picture.sprite.clone(), picture.em);
        // Smoothing looks at four pixels, so it must not shrink by more than half.
        for half in &picture.halves {
            if em >= 2.0 * self.size {
                (sprite, em) = (Sprite::new(half.clone()), em / 2.0);
            }
        }
        let matrix = self.matrix / em;
        let scale = DVec2::new(matrix.x_axis.x, matrix.y_axis.y).abs();
        let is_own_size = self.upright && scale.abs_diff_eq(DVec2::ONE, 1e-4);
        let is_crisp = is_own_size || picture.is_hard && self.size / em > 2.0 - 1e-4;
        let sampling = if is_crisp { Sampling::Nearest } else { Sampling::Bilinear };
        let transform = DAffine2::from_mat2_translation(matrix, corner);
        super::sprite::plan(&sprite.sampling(sampling), transform, color, batch)
    }
}

/// A face, a glyph, a phase, and the bits of the scale.
type Key = (u64, u32, i64, [u64; 2]);

/// Masks by everything that decides their coverage, so that a hit and a miss give the same bytes.
#[derive(Default)]
struct MaskCache {
    masks: Cache<Key, (Arc<Mask>, u32)>,
    edges: Vec<Edge>,
    cells: Cells,
}

impl MaskCache {
    #[inline(never)]
    fn add(
        &mut self,
        key: Key,
        glyph: &Glyph,
        ink: [DVec2; 2],
        matrix: DMat2,
    ) -> &mut (Arc<Mask>, u32) {
        let shift = DVec2::new(key.2 as f64 / PHASES as f64, 0.0);
        let mask = self.make(glyph, ink, DAffine2::from_mat2_translation(matrix, shift));
        let cost = mask.coverage.len() + MASK_OVERHEAD;
        self.masks.shrink_to(CACHE_LIMIT.saturating_sub(cost));
        self.masks.insert(key, (Arc::new(mask), 0), cost)
    }

    fn make(&mut self, glyph: &Glyph, ink: [DVec2; 2], mut transform: DAffine2) -> Mask {
        let [min, max] = bounds(ink.into_iter().map(|corner| transform.transform_point2(corner)));
        let (min, max) = (min.floor().as_ivec2(), max.ceil().as_ivec2());
        let clip = Area { left: 0, top: 0, right: max.x - min.x, bottom: max.y - min.y };
        transform.translation -= min.as_dvec2();
        self.edges.clear();
        glyph.trace(&mut Tracer::new(transform, clip, &mut self.edges));
        let area = Area { left: min.x, top: min.y, right: max.x, bottom: max.y };
        let mut coverage = vec![0; clip.pixels() + PADDING];
        self.cells.cover(&self.edges, clip, clip.width(), &mut coverage);
        Mask { area, coverage }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ever_changing_text_stays_within_the_cache_limit() {
        let (mut planner, mut batch) = (TextPlanner::default(), Batch::default());
        let mut made = 0;
        for step in 0..1500 {
            batch.start(Area { left: 0, top: 0, right: 200, bottom: 200 }, 32, false);
            let text = Text { size: 100.0 + step as f32 / 64.0, ..Text::new("W") };
            planner.plan(&text, DAffine2::IDENTITY, 255, &mut batch).unwrap();
            let mut sizes = Vec::new();
            planner.masks.masks.retain(|(mask, _)| {
                sizes.push(mask.coverage.len());
                true
            });
            made += sizes.iter().min().unwrap();
            assert!(sizes.iter().sum::<usize>() <= CACHE_LIMIT);
        }
        assert!(made > CACHE_LIMIT);
    }
}
