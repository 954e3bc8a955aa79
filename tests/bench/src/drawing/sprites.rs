//! Many sprites of 32 by 32 pixels.

use std::f32::consts::TAU;
use std::sync::Arc;

use flipstage_raster::{DisplayList, Entry, Frame, Image, Renderer, Sampling, Sprite};
use glam::{Affine2, IVec2, Vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;
use vello_cpu::kurbo::Rect;
use vello_cpu::peniko::{ImageAlphaType, ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, PixelMetadata, Pixmap};

use super::vello::{self, Likeness};
use super::{BACKGROUND, FRAME, empty_list, painted, place, unit};
use crate::measure::{Stopwatch, Times, compare};
use crate::pixman::{Surface, Transform};

const SPRITE: IVec2 = IVec2::splat(32);

/// How far from a pixel's centre Flipstage samples it. The peer is asked for the same points.
const NUDGE: f32 = 0.0025;

/// Sprites at whole pixels, where both sides must give the same bytes.
pub fn upright(count: usize, art: &Art) -> Times {
    let mut rng = Pcg32::seed_from_u64(1);
    let corners: Vec<_> = (0..count).map(|_| place(&mut rng).as_ivec2() - SPRITE / 2).collect();
    let transforms = corners.iter().map(|corner| Affine2::from_translation(corner.as_vec2()));
    let source = art.surface();
    race(&art.list(transforms, Sampling::Nearest), 0.0, |canvas| {
        corners.iter().for_each(|&corner| canvas.draw(&source, corner, SPRITE));
    })
}

/// Turned discs. pixman's matrices have 16 fractional bits, so a few samples fall on the other side
/// of a texel's edge.
pub fn rotated(count: usize) -> Times {
    let (art, transforms) = (Art::disc(), turned(count));
    let draws: Vec<_> = transforms.iter().map(bounding_draw).collect();
    let mut source = art.surface();
    race(&art.list(transforms, Sampling::Nearest), 0.005, |canvas| {
        for (corner, size, transform) in &draws {
            source.set_transform(transform);
            canvas.draw(&source, *corner, *size);
        }
    })
}

/// The same, with bilinear sampling.
pub fn bilinear(count: usize) -> Times {
    let art = Art::disc();
    let sprites = art.list(turned(count), Sampling::Bilinear);
    let straight = PixelMetadata::new(ImageAlphaType::Alpha, true);
    let pixmap = Pixmap::from_parts(art.0.concat(), SPRITE.x as u16, SPRITE.y as u16, straight);
    let sampler = ImageSampler::new().with_quality(ImageQuality::Medium);
    let paint = vello_cpu::Image { image: ImageSource::Pixmap(Arc::new(pixmap)), sampler };
    let outline = Rect::new(0.0, 0.0, SPRITE.x.into(), SPRITE.y.into());
    let list = |_, list: &mut DisplayList| list.clone_from(&sprites);
    vello::race(Likeness { mean: 1.5, nearly_all: 45 }, list, |list, context, _| {
        context.set_paint(paint.clone());
        for entry in list.entries() {
            context.set_transform(vello::affine(entry.transform));
            context.fill_rect(&outline);
        }
    })
}

/// The same on two threads and on one, by the wall clock.
pub fn threads(count: usize) -> Times {
    let list = Art::disc().list(turned(count), Sampling::Bilinear);
    let [mut two, mut one] = [2, 1].map(|count| (Renderer::new().threads(count), Frame::default()));
    let draw = |(renderer, frame): &mut (Renderer, Frame), stopwatch: &mut Stopwatch| {
        stopwatch.time(|| renderer.render(&list, frame)).expect("the list is valid");
    };
    let times = compare(|watch| draw(&mut two, watch), |watch| draw(&mut one, watch));
    assert!(painted(one.1.pixels()) > 0.9, "the sprites cover too little");
    assert_eq!(two.1, one.1);
    times
}

/// At any angle and a scale of 0.5 to 1.5.
fn turned(count: usize) -> Vec<Affine2> {
    let mut rng = Pcg32::seed_from_u64(2);
    let centered = Affine2::from_translation(SPRITE.as_vec2() * -0.5);
    let random = |_| {
        let (scale, angle) = (Vec2::splat(0.5 + unit(&mut rng)), TAU * unit(&mut rng));
        Affine2::from_scale_angle_translation(scale, angle, place(&mut rng)) * centered
    };
    (0..count).map(random).collect()
}

/// The least rectangle that pixman must visit for a sprite, and the way from there to its texels.
fn bounding_draw(transform: &Affine2) -> (IVec2, IVec2, Transform) {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(|corner| transform.transform_point2(corner * SPRITE.as_vec2()));
    let min = corners.into_iter().fold(Vec2::MAX, Vec2::min).round();
    let max = corners.into_iter().fold(Vec2::MIN, Vec2::max).round();
    let local = Affine2 { translation: transform.translation - min - NUDGE, ..*transform };
    (min.as_ivec2(), (max - min).as_ivec2(), local.inverse().into())
}

/// Times both sides, and checks that at most the `tolerated` share of their pixels differ.
fn race(list: &DisplayList, tolerated: f64, mut draw: impl FnMut(&mut Surface)) -> Times {
    let (mut renderer, mut frame) = (Renderer::new(), Frame::default());
    let area = FRAME.element_product() as usize;
    let mut canvas = Surface::new(FRAME, vec![0; area]);
    let times = compare(
        |stopwatch| {
            stopwatch.time_thread(|| renderer.render(list, &mut frame)).expect("the list is valid")
        },
        |stopwatch| {
            stopwatch.time_thread(|| {
                canvas.fill(0xff00_0000 | BACKGROUND);
                draw(&mut canvas);
            });
        },
    );
    // Discs that cover the frame once leave 1 / e of it bare.
    let least = if list.entries().len() < super::DEEP { 0.6 } else { 0.9 };
    assert!(painted(frame.pixels()) > least, "the sprites cover too little");
    let different = frame.pixels().iter().zip(canvas.pixels()).filter(|(a, b)| a != b).count();
    assert!(different as f64 <= tolerated * area as f64, "{different} pixels differ from pixman's");
    times
}

/// A sprite's pixels, as straight RGBA.
pub struct Art(Vec<[u8; 4]>);

impl Art {
    /// An opaque disc with a soft edge.
    pub fn disc() -> Self {
        Self::new(|distance| (16.0 - distance).clamp(0.0, 1.0))
    }

    /// A glow with no opaque or clear pixel.
    pub fn haze() -> Self {
        Self::new(|distance| 0.8 - distance / 32.0)
    }

    fn new(alpha_at: impl Fn(f32) -> f32) -> Self {
        let pixels = (0..SPRITE.element_product()).map(|index| {
            let pixel = IVec2::new(index % SPRITE.x, index / SPRITE.x);
            let alpha = alpha_at((pixel.as_vec2() + 0.5).distance(SPRITE.as_vec2() * 0.5));
            [pixel.x as u8 * 8, pixel.y as u8 * 8, 200, (alpha * 255.0).round() as u8]
        });
        Self(pixels.collect())
    }

    fn list(
        &self,
        transforms: impl IntoIterator<Item = Affine2>,
        sampling: Sampling,
    ) -> DisplayList {
        let image = Image::from_rgba(SPRITE.x as u32, SPRITE.y as u32, self.0.as_flattened());
        let sprite = Sprite::new(image.expect("the art has the sprite's size")).sampling(sampling);
        let mut list = empty_list();
        for (owner, transform) in (0..).zip(transforms) {
            list.push(Entry::new(owner, transform, sprite.clone()));
        }
        list
    }

    fn surface(&self) -> Surface {
        let premultiplied = self.0.iter().map(|&[r, g, b, a]| {
            let times_alpha = |channel| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
            u32::from_be_bytes([255, r, g, b].map(times_alpha))
        });
        Surface::new(SPRITE, premultiplied.collect())
    }
}
