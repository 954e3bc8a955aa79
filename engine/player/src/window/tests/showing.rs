use flipstage_core::draw::raster::Stretcher;
use flipstage_core::draw::{Frame, ScaleMode};
use flipstage_core::ecs::Rng;
use flipstage_core::math::{UVec2, uvec2, vec2};

use crate::window::viewport::{Fit, Viewport, opening_size};

const MODES: [ScaleMode; 4] =
    [ScaleMode::Integer, ScaleMode::Fit, ScaleMode::Fill, ScaleMode::Stretch];

fn noise(size: UVec2, rng: &mut Rng) -> Frame {
    let pixels = (0..size.x * size.y).map(|_| rng.range(0xff00_0000..=0xffff_ffff)).collect();
    Frame::from_pixels(size.x, size.y, pixels).unwrap()
}

/// Starts from white, to show any pixel that is left out.
fn shown(frame: &Frame, window: UVec2, mode: ScaleMode) -> (Viewport, Vec<u32>) {
    let viewport = Viewport::new(uvec2(frame.width(), frame.height()), window, mode).unwrap();
    let mut pixels = vec![u32::MAX; (window.x * window.y) as usize];
    Stretcher::default().stretch(frame, [viewport.across, viewport.down], &mut pixels, 0);
    (viewport, pixels)
}

#[test]
fn each_mode_places_the_frame_as_it_says() {
    let place = |window, mode| {
        let Viewport { across, down } = Viewport::new(uvec2(160, 240), window, mode).unwrap();
        [across.start(), down.start(), across.length, down.length]
    };
    assert_eq!(place(uvec2(800, 600), ScaleMode::Integer), [240, 60, 320, 480]);
    assert_eq!(place(uvec2(800, 600), ScaleMode::Fit), [200, 0, 400, 600]);
    assert_eq!(place(uvec2(800, 600), ScaleMode::Fill), [0, -300, 800, 1200]);
    assert_eq!(place(uvec2(800, 600), ScaleMode::Stretch), [0, 0, 800, 600]);
    assert_eq!(place(uvec2(80, 600), ScaleMode::Integer), [0, 240, 80, 120]);
}

#[test]
fn a_minimised_window_shows_nothing() {
    for mode in MODES {
        assert_eq!(Viewport::new(uvec2(160, 240), uvec2(0, 0), mode), None);
        assert_eq!(Viewport::new(uvec2(160, 240), uvec2(9, 0), mode), None);
    }
}

#[test]
fn a_window_opens_at_a_whole_multiple_that_fits_the_monitor() {
    assert_eq!(opening_size(uvec2(160, 240), uvec2(1920, 1080)), uvec2(480, 720));
    assert_eq!(opening_size(uvec2(160, 240), uvec2(3840, 2160)), uvec2(1120, 1680));
    assert_eq!(opening_size(uvec2(4000, 1000), uvec2(1000, 1000)), uvec2(800, 200));
}

#[test]
fn a_click_at_display_scale_one_and_a_half_hits_what_is_shown_there() {
    let frame = noise(uvec2(160, 240), &mut Rng::new(2));
    // 800 by 480 points. The frame is three times its size, between bars of 360 pixels.
    let (viewport, pixels) = shown(&frame, uvec2(1200, 720), ScaleMode::Fit);
    let (x, y) = (301.0 * 1.5, 101.0 * 1.5);
    assert_eq!(viewport.to_frame([x, y]), vec2(-49.5, 69.5));
    assert_eq!(pixels[y as usize * 1200 + x as usize], frame.pixels()[50 * 160 + 30] & 0xff_ffff);
    assert_eq!(viewport.to_frame([600.0, 360.0]).to_string(), "[0, 0]");
}

#[test]
fn enlarged_pixels_are_the_average_of_the_area_that_they_cover() {
    let mut rng = Rng::new(3);
    for round in 0..200 {
        let size = uvec2(rng.range(1..7), rng.range(1..7));
        let (frame, window) =
            (noise(size, &mut rng), size + uvec2(rng.range(0..20), rng.range(0..20)));
        let (Viewport { across, down }, pixels) = shown(&frame, window, MODES[round % 4]);
        let is_whole = across.length % across.frame == 0 && down.length % down.frame == 0;
        for (index, pixel) in (0..).zip(pixels) {
            let share = |fit: Fit, at: u32, source: u32| {
                let side = fit.length as f64 / fit.frame as f64;
                let start = fit.start() as f64 + f64::from(source) * side - f64::from(at);
                ((start + side).min(1.0) - start.max(0.0)).max(0.0)
            };
            for shift in [0, 8, 16] {
                let parts = (0..).zip(frame.pixels()).map(|(source, color)| {
                    f64::from(color >> shift & 0xff)
                        * share(across, index % window.x, source % size.x)
                        * share(down, index / window.x, source / size.x)
                });
                let error = (parts.sum::<f64>() - f64::from(pixel >> shift & 0xff)).abs();
                // Each of the two passes rounds a share and a result down.
                assert!(error <= if is_whole { 0.0 } else { 4.0 }, "round {round}: {error}");
            }
        }
    }
}

#[test]
fn any_window_is_filled_whatever_its_shape() {
    let mut rng = Rng::new(4);
    for round in 0..400 {
        let frame = noise(uvec2(rng.range(1..60), rng.range(1..60)), &mut rng);
        let (_, pixels) =
            shown(&frame, uvec2(rng.range(1..30), rng.range(1..30)), MODES[round % 4]);
        assert!(pixels.iter().all(|pixel| pixel >> 24 == 0));
    }
}

#[test]
fn writing_only_what_changed_shows_what_writing_all_would() {
    let (mut rng, mut spared) = (Rng::new(5), 0);
    for round in 0..200 {
        let (size, depth) = (uvec2(rng.range(1..9), rng.range(1..9)), 1 + round % 3);
        let window = uvec2(rng.range(1..40), rng.range(1..40));
        let (mut frame, mut stretcher) = (noise(size, &mut rng), Stretcher::default());
        let mut buffers = vec![vec![u32::MAX; window.element_product() as usize]; depth];
        let (mut screen, mut mode) = (buffers[0].clone(), MODES[round % 4]);
        for turn in 0..12 {
            let mut pixels = frame.pixels().to_vec();
            pixels[rng.range(0..size.element_product() as usize)] ^= rng.range(0..2) * 0x80_8080;
            frame = Frame::from_pixels(size.x, size.y, pixels).unwrap();
            mode = if rng.chance(0.1) { MODES[turn % 4] } else { mode };
            let (Viewport { across, down }, expected) = shown(&frame, window, mode);
            let (buffer, age) = (&mut buffers[turn % depth], if turn < depth { 0 } else { depth });
            let rows = stretcher.stretch(&frame, [across, down], buffer, age);
            spared += window.y as usize - rows.len();
            let damage = rows.start * window.x as usize..rows.end * window.x as usize;
            screen[damage.clone()].copy_from_slice(&buffer[damage]);
            assert!(*buffer == expected && screen == expected, "round {round}, turn {turn}");
        }
    }
    assert!(spared > 20_000, "only {spared} rows were spared");
}
