//! Sprites of vector art, which is drawn again at the size at which it shows.

use glam::{DAffine2, DVec2};

use crate::cache::Cache;
use crate::compositor::{Area, SLACK};
use crate::image::{Image, Region};
use crate::list::{Sampling, Sprite};
use crate::outline::{bounds, corners};
use crate::size::check_size;

/// The most bytes of pictures that are kept.
const CACHE_LIMIT: usize = 64 << 20;

/// Of a picture with more pixels than this, only the part in view is drawn.
const LARGEST_WHOLE: f64 = (1 << 21) as f64;

/// That part's edges are multiples of this, so that scrolling seldom draws it again.
const STEP: f64 = 256.0;

/// A drawing's digest and region, the size that it is drawn at, and the part that is.
type Key = (u64, [u32; 4], [u32; 2], [i32; 4]);

#[derive(Default)]
pub struct DrawingPlanner {
    /// There is no picture if drawing failed.
    kept: Cache<Key, Option<Image>>,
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
        let picture = self.kept.get(&key).cloned().unwrap_or_else(|| {
            let bytes = 4 * part.pixels().max(256);
            self.has_forgotten |= self.kept.shrink_to(CACHE_LIMIT.saturating_sub(bytes));
            let scaled = DAffine2::from_scale(size / own)
                * DAffine2::from_translation(-DVec2::new(x.into(), y.into()));
            self.kept.insert(key, drawing(scaled, part).ok().map(Image::of_sheet), bytes).clone()
        });
        let sharp = Sprite::new(picture?).tint(sprite.tint).sampling(sampling);
        Some((sharp, to_frame * DAffine2::from_translation(part.corner())))
    }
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
