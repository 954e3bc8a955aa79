//! Drawing a 1280 by 720 frame from a display list, background included.

use std::f32::consts::TAU;

use flipstage_raster::{Color, DisplayList, Entry, Frame, Image, Renderer, Sprite};
use glam::{Affine2, IVec2, Vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::measure::{Times, compare};
use crate::pixman::{Surface, Transform};
use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[
    Row::new("sprites", "pixman", A_FRAME, |size| upright(size, &Art::disc())).goal(2.0),
    Row::new("sprites-soft", "pixman", A_FRAME, |size| upright(size, &Art::haze())).goal(3.0),
    Row::new("rotated", "pixman", A_FRAME, |size| rotated(size, &Art::disc())).goal(4.0),
];

const A_FRAME: Unit = Unit { label: "ms a frame", divisor: 1e6 };
const FRAME: IVec2 = IVec2::new(1280, 720);
const SPRITE: IVec2 = IVec2::splat(32);
const COUNT: usize = 10_000;
const BACKGROUND: u32 = 0x20_2840;

/// How far from a pixel's centre Flipstage samples it. The peer is asked for the same points.
const NUDGE: f32 = 0.0025;

/// Sprites at whole pixels, where both sides must give the same bytes.
fn upright(size: usize, art: &Art) -> Times {
    let mut rng = Pcg32::seed_from_u64(1);
    let corners: Vec<_> =
        (0..COUNT * size).map(|_| place(&mut rng).as_ivec2() - SPRITE / 2).collect();
    let transforms = corners.iter().map(|corner| Affine2::from_translation(corner.as_vec2()));
    let source = art.surface();
    race(&art.list(transforms), 0.0, |canvas| {
        corners.iter().for_each(|&corner| canvas.draw(&source, corner, SPRITE));
    })
}

/// Sprites at any angle and a scale of 0.5 to 1.5. pixman's matrices have 16 fractional bits, so a
/// few samples fall on the other side of a texel's edge.
fn rotated(size: usize, art: &Art) -> Times {
    let mut rng = Pcg32::seed_from_u64(2);
    let centered = Affine2::from_translation(SPRITE.as_vec2() * -0.5);
    let mut random = || {
        let (scale, angle) = (Vec2::splat(0.5 + unit(&mut rng)), TAU * unit(&mut rng));
        Affine2::from_scale_angle_translation(scale, angle, place(&mut rng)) * centered
    };
    let transforms: Vec<_> = (0..COUNT * size).map(|_| random()).collect();
    let draws: Vec<_> = transforms.iter().map(bounding_draw).collect();
    let mut source = art.surface();
    race(&art.list(transforms.into_iter()), 0.005, |canvas| {
        for (corner, size, transform) in &draws {
            source.set_transform(transform);
            canvas.draw(&source, *corner, *size);
        }
    })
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
            stopwatch.time(|| renderer.render(list, &mut frame)).expect("the list is valid")
        },
        |stopwatch| {
            stopwatch.time(|| {
                canvas.fill(0xff00_0000 | BACKGROUND);
                draw(&mut canvas);
            });
        },
    );
    let painted = frame.pixels().iter().filter(|&pixel| pixel & 0xff_ffff != BACKGROUND).count();
    assert!(painted > area * 9 / 10, "the sprites cover only {painted} pixels");
    let different = frame.pixels().iter().zip(canvas.pixels()).filter(|(a, b)| a != b).count();
    assert!(different as f64 <= tolerated * area as f64, "{different} pixels differ from pixman's");
    times
}

/// A sprite's pixels, as straight RGBA.
struct Art(Vec<[u8; 4]>);

impl Art {
    /// An opaque disc with a soft edge.
    fn disc() -> Self {
        Self::new(|distance| (16.0 - distance).clamp(0.0, 1.0))
    }

    /// A glow with no opaque or clear pixel.
    fn haze() -> Self {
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

    fn list(&self, transforms: impl Iterator<Item = Affine2>) -> DisplayList {
        let image = Image::from_rgba(SPRITE.x as u32, SPRITE.y as u32, self.0.as_flattened());
        let sprite = Sprite::new(image.expect("the art has the sprite's size"));
        let mut list = DisplayList::new(FRAME.x as u32, FRAME.y as u32, Color::hex(BACKGROUND));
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

/// Anywhere in the frame, so that sprites near its edges are clipped.
fn place(rng: &mut Pcg32) -> Vec2 {
    Vec2::new(unit(rng), unit(rng)) * FRAME.as_vec2()
}

fn unit(rng: &mut Pcg32) -> f32 {
    (rng.next_u32() >> 8) as f32 / (1 << 24) as f32
}
