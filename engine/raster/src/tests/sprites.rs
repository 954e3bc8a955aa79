//! Which texel shows where.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, BVec2, DVec2, Vec2, vec2};
use proptest::prelude::*;

use super::{NUDGE, aliased, at, center, draw, draw_one, grid, image, ink_bounds, list, seeded};
use crate::{Color, Entry, Geometry, Region, Sampling, Shape, Sprite};

const WIDTH: u32 = 11;
const HEIGHT: u32 = 7;

/// Red rises with the column and green with the row. A loud border surrounds the region.
fn ramp() -> Sprite {
    let sheet = image(WIDTH + 2, HEIGHT + 2, |x, y| {
        let inside = (1..=WIDTH).contains(&x) && (1..=HEIGHT).contains(&y);
        if inside { ramp_at(x - 1, y - 1) } else { Color::WHITE }
    });
    Sprite::new(sheet).region(Region::new(1, 1, WIDTH, HEIGHT))
}

fn ramp_at(x: u32, y: u32) -> Color {
    Color::rgb(20 * x as u8, 30 * y as u8, 9)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_pixel_shows_the_texel_under_its_sample_point(
        scale in (0.4..4_f32, prop_oneof![0.4..4_f32, -4.0..-0.4_f32]),
        angle in 0.01..1.5_f32,
        quarters in 0..4_u8,
        position in (-5.0..45_f32, -5.0..45_f32),
        (flip_x, flip_y, bilinear) in any::<(bool, bool, bool)>(),
    ) {
        let angle = angle + f32::from(quarters) * FRAC_PI_2;
        let transform = Affine2::from_scale_angle_translation(scale.into(), angle, position.into());
        let sampling = if bilinear { Sampling::Bilinear } else { Sampling::Nearest };
        let frame = draw_one(40, transform, ramp().flip(flip_x, flip_y).sampling(sampling));

        let size = DVec2::new(WIDTH.into(), HEIGHT.into());
        let texel = |point| {
            let own = transform.as_daffine2().inverse().transform_point2(point);
            DVec2::select(BVec2::new(flip_x, flip_y), size - own, own)
        };
        for (x, y) in grid(40, 40) {
            let (found, sample) = (frame.pixel(x, y), texel(center(x, y) + NUDGE));
            let depth = sample.min(size - sample).min_element();
            if depth < -0.005 {
                prop_assert_eq!(found, Color::BLACK);
            } else if depth > 0.0 && bilinear {
                let ideal = (texel(center(x, y)) - 0.5).clamp(DVec2::ZERO, size - 1.0);
                let slopes = DVec2::new(20.0, 30.0);
                let error = DVec2::new(found.r.into(), found.g.into()) - ideal * slopes;
                prop_assert!(error.abs().max_element() < 0.6 && found.b == 9, "pixel {x}, {y}");
            } else if depth > 0.0 {
                prop_assert_eq!(found, ramp_at(sample.x as u32, sample.y as u32));
            }
        }
    }
}

#[test]
fn flips_mirrors_and_quarter_turns_move_whole_texels() {
    for case in 0..64_u8 {
        let [flip_x, flip_y, mirror, bilinear] = [1, 2, 4, 8].map(|bit| case & bit != 0);
        let (scale, angle) =
            (vec2(1.0, if mirror { -1.0 } else { 1.0 }), f32::from(case / 16) * FRAC_PI_2);
        let transform = Affine2::from_scale_angle_translation(scale, angle, vec2(12.0, 12.0));
        let sampling = if bilinear { Sampling::Bilinear } else { Sampling::Nearest };
        let frame = draw_one(24, transform, ramp().flip(flip_x, flip_y).sampling(sampling));
        for (x, y) in grid(WIDTH, HEIGHT) {
            let pixel = transform.transform_point2(center(x, y).as_vec2()).as_uvec2();
            let (x, y) =
                (if flip_x { WIDTH - 1 - x } else { x }, if flip_y { HEIGHT - 1 - y } else { y });
            assert_eq!(frame.pixel(pixel.x, pixel.y), ramp_at(x, y), "case {case}");
        }
    }
}

#[test]
fn a_sprite_cut_by_the_frame_shows_its_matching_part() {
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
        let frame = draw_one(4, at(-5.0, -2.0), ramp().flip(flip_x, flip_y));
        for (x, y) in grid(4, 4) {
            let (column, row) =
                (if flip_x { 5 - x } else { 5 + x }, if flip_y { 4 - y } else { 2 + y });
            assert_eq!(frame.pixel(x, y), ramp_at(column, row));
        }
    }
}

#[test]
fn tiles_leave_no_seam_and_show_no_neighbour() {
    let own = |x, y| (2..10).contains(&x) && (2..10).contains(&y);
    let atlas = image(12, 12, |x, y| if own(x, y) { Color::GREEN } else { Color::MAGENTA });
    let tile = Sprite::new(atlas).region(Region::new(2, 2, 8, 8));
    for zoom in [0.5, 0.73, 1.0, 1.1, 1.25, 4.0 / 3.0, 2.0, 2.71] {
        for step in 0..120_u8 {
            let angle = [0.0, 0.0, FRAC_PI_2, 0.4][usize::from(step % 4)];
            let camera =
                Affine2::from_scale_angle_translation(Vec2::splat(zoom), angle, vec2(12.0, 12.0))
                    * at(-40.0 + f32::from(step) * 0.025, -40.0 - f32::from(step) * 0.0137);
            for sampling in [Sampling::Nearest, Sampling::Bilinear] {
                let tiles = grid(10, 10).map(|(x, y)| {
                    let transform = camera * at(x as f32 * 8.0, y as f32 * 8.0);
                    Entry::new(0, transform, tile.clone().sampling(sampling))
                });
                let frame = draw(&list(24, 24, tiles));
                assert_eq!(frame.pixels(), [0xff00_ff00; 24 * 24], "zoom {zoom}, step {step}");
            }
        }
    }
}

#[test]
fn a_panning_sprite_keeps_its_pixels_and_never_steps_back() {
    let texel = |x: u32, y: u32| Color::rgb(8 * x as u8, 8 * y as u8, 9);
    let sprite = Sprite::new(image(31, 31, texel));
    for zoom in [1, 3] {
        let mut previous = 0;
        for step in 0..=200_u8 {
            let position = vec2(1.0 + f32::from(step) * 0.01, 2.5);
            let transform =
                at(position.x, position.y) * Affine2::from_scale(Vec2::splat(zoom as f32));
            let frame = draw_one(100, transform, sprite.clone());
            let [left, top, right, bottom] = ink_bounds(&frame);
            assert_eq!([top, right - left, bottom - top], [2, 31 * zoom, 31 * zoom]);
            assert!(left >= previous && (left as f32 - position.x).abs() <= 0.501);
            let mut pixels = grid(31 * zoom, 31 * zoom);
            assert!(
                pixels.all(|(x, y)| frame.pixel(left + x, top + y) == texel(x / zoom, y / zoom))
            );
            previous = left;
        }
    }
}

#[test]
fn there_is_no_gap_under_a_sprite_at_a_fractional_height() {
    let hero = Sprite::new(image(1, 31, |_, _| Color::RED));
    let ground = aliased(Shape::from(Geometry::rect(8.0, 20.0)).fill(Color::GREEN));
    for step in 0..4096_u16 {
        let level = 34.0 + f32::from(step) / 4096.0;
        let entries = [
            Entry::new(0, at(0.0, level - 31.0), hero.clone()),
            Entry::new(1, at(0.0, level + 10.0), ground.clone()),
        ];
        let frame = draw(&list(1, 40, entries));
        let column: Vec<_> = frame.pixels().iter().skip_while(|&&it| it != 0xffff_0000).collect();
        assert_eq!(column.iter().position(|&&it| it == 0xff00_ff00), Some(31), "level {level}");
    }
}

#[test]
fn a_hugely_enlarged_sprite_keeps_its_texel_edges_in_place() {
    let transform = at(2000.0 - 5e6, -3e6) * Affine2::from_scale(Vec2::splat(1e6));
    let frame = draw(&list(4000, 1, [Entry::new(0, transform, ramp())]));
    for x in 0..4000 {
        assert_eq!(frame.pixel(x, 0), ramp_at(if x < 2000 { 4 } else { 5 }, 3), "column {x}");
    }
}
