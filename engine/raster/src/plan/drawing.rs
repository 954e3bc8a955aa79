//! Sprites of vector art, which is drawn again at the size at which it shows.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use crate::compositor::{Area, SLACK};
use crate::image::{Image, Region};
use crate::list::{Sampling, Sprite};
use crate::outline::{bounds, corners};
use crate::size::check_size;

/// The most pixels that are kept, which take 64 MiB.
const MAX_KEPT_PIXELS: usize = 1 << 24;

/// Of a picture with more pixels than this, only the part in view is drawn.
const LARGEST_WHOLE: f64 = (1 << 21) as f64;

/// That part's edges are multiples of this, so that scrolling seldom draws it again.
const STEP: f64 = 256.0;

/// A drawing's digest and region, the size that it is drawn at, and the part that is.
type Key = (u64, [u32; 4], [u32; 2], [i32; 4]);

#[derive(Default)]
pub struct DrawingPlanner {
    /// With the count of uses at the last use of each. There is no picture if drawing failed.
    kept: BTreeMap<Key, (u64, Option<Image>)>,
    pixels: usize,
    uses: u64,
    /// Whether it has forgotten any since this was last cleared.
    pub has_forgotten: bool,
}

impl DrawingPlanner {
    /// A sprite with a pixel for each of the frame's, and its transform. There is none if the
    /// sprite's own pixels are right, or if it is too large or too much work to draw again.
    pub fn sharpen(
        &mut self,
        sprite: &Sprite,
        transform: DAffine2,
        frame: Area,
    ) -> Option<(Sprite, DAffine2)> {
        let (drawing, axes) = (sprite.image.drawing()?, transform.matrix2);
        let Region { x, y, width, height } = sprite.region;
        let own = DVec2::new(width.into(), height.into());
        let size =
            (own * DVec2::new(axes.x_axis.length(), axes.y_axis.length())).round().max(DVec2::ONE);
        let slant = |x: f64, y: f64| (x * own.x).abs() + (y * own.y).abs();
        let is_upright =
            slant(axes.x_axis.y, axes.y_axis.x).min(slant(axes.x_axis.x, axes.y_axis.y)) < SLACK;
        let sampling = if is_upright { sprite.sampling } else { Sampling::Bilinear };
        if size == own
            || size.max_element() > 1e7
            || sprite.normal_map.is_some()
            || !sprite.region.is_inside(&sprite.image)
        {
            return Some((sprite.clone().sampling(sampling), transform));
        }
        let flips = DVec2::new(sprite.flip_x.into(), sprite.flip_y.into());
        let to_frame = transform
            * DAffine2::from_translation(flips * own)
            * DAffine2::from_scale((1.0 - 2.0 * flips) * own / size);
        let part = part_in_view(size, to_frame, frame)?;
        let key = (
            sprite.image.digest(),
            [x, y, width, height],
            size.as_uvec2().into(),
            [part.left, part.top, part.right, part.bottom],
        );
        self.uses += 1;
        if !self.kept.contains_key(&key) {
            self.make_room(weight(&key));
        }
        let (last_use, picture) = self.kept.entry(key).or_insert_with(|| {
            let scaled = DAffine2::from_scale(size / own)
                * DAffine2::from_translation(-DVec2::new(x.into(), y.into()));
            (0, drawing(scaled, part).ok().map(Image::of_sheet))
        });
        *last_use = self.uses;
        let sharp = Sprite::new(picture.clone()?).tint(sprite.tint).sampling(sampling);
        Some((sharp, to_frame * DAffine2::from_translation(part.corner())))
    }

    /// If it must forget any, it forgets the half that was used longest ago.
    fn make_room(&mut self, pixels: usize) {
        if self.pixels + pixels > MAX_KEPT_PIXELS {
            let mut oldest: Vec<(u64, Key)> =
                self.kept.iter().map(|(key, it)| (it.0, *key)).collect();
            oldest.sort_unstable();
            self.has_forgotten = true;
            for (_, key) in oldest {
                if self.pixels + pixels > MAX_KEPT_PIXELS / 2 {
                    self.kept.remove(&key);
                    self.pixels -= weight(&key);
                }
            }
        }
        self.pixels += pixels;
    }
}

fn weight(&(.., [left, top, right, bottom]): &Key) -> usize {
    Area { left, top, right, bottom }.pixels().max(256)
}

/// The pixels to draw of a picture of this size, unless none of them show.
fn part_in_view(size: DVec2, to_frame: DAffine2, frame: Area) -> Option<Area> {
    let (whole, inverse) = (Area::of_size(size.x as u32, size.y as u32), to_frame.inverse());
    let frame =
        corners([DVec2::splat(-2.0), DVec2::new(frame.right.into(), frame.bottom.into()) + 2.0]);
    let [min, max] = bounds(frame.into_iter().map(|it| inverse.transform_point2(it)));
    whole.clip_box([min, max]).filter(|_| inverse.is_finite())?;
    let is_small =
        size.x * size.y <= LARGEST_WHOLE && check_size(size.x as u32, size.y as u32).is_ok();
    let part = if is_small {
        whole
    } else {
        whole.clip_box([(min / STEP).floor() * STEP, (max / STEP).ceil() * STEP])?
    };
    check_size(part.width() as u32, part.rows().len() as u32).ok().and(Some(part))
}
