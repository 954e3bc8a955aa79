//! Layout, against the metrics in Hack's tables.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, vec2};

use super::{at, draw_one, grid, ink, ink_bounds};
use crate::{Align, Color, Text};

/// In ems.
const ADVANCE: f32 = 1233.0 / 2048.0;
const LINE_HEIGHT: f32 = (1901.0 + 483.0) / 2048.0;

/// The full block fills its character's cell, and a little more.
fn blocks(string: &str, align: Align) -> [f32; 4] {
    let text = Text { size: 20.0, align, ..Text::new(string.replace('#', "█")) };
    ink_bounds(&draw_one(200, at(100.0, 100.0), text)).map(|side| side as f32 - 100.0)
}

#[track_caller]
fn assert_near(found: [f32; 4], expected: [f32; 4]) {
    let near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 2.0);
    assert!(near, "{found:?} is not near {expected:?}");
}

#[test]
fn a_line_is_aligned_across_and_centred_down() {
    let (width, half) = (4.0 * 20.0 * ADVANCE, 10.0 * LINE_HEIGHT);
    assert_near(blocks("####", Align::Left), [0.0, -half, width, half]);
    assert_near(blocks("####", Align::Center), [-width / 2.0, -half, width / 2.0, half]);
    assert_near(blocks("####", Align::Right), [-width, -half, 0.0, half]);
}

#[test]
fn lines_stack_around_the_origin_and_align_apart() {
    let (cell, line) = (20.0 * ADVANCE, 20.0 * LINE_HEIGHT);
    assert_near(blocks("##\n\n#", Align::Center), [-cell, -1.5 * line, cell, 1.5 * line]);
    assert_near(blocks("    \n#", Align::Right), [-cell, 0.0, 0.0, line]);
    assert_eq!(blocks("#\r\n#", Align::Right), blocks("#\n#", Align::Right));
}

#[test]
fn upright_text_looks_the_same_wherever_it_is() {
    let picture = |x, y| {
        let frame = draw_one(64, at(x, y), Text::new("Hi, 42"));
        let [left, top, right, bottom] = ink_bounds(&frame);
        grid(right - left, bottom - top).map(|(x, y)| frame.pixel(left + x, top + y)).collect()
    };
    let first: Vec<Color> = picture(32.0, 32.0);
    assert!(
        (1..20_u8)
            .map(f32::from)
            .all(|step| picture(32.0 + step * 0.07, 32.0 - step * 0.3) == first)
    );
}

#[test]
fn text_cut_by_the_frame_shows_its_matching_part() {
    let text = Text { size: 30.0, ..Text::new("@W") };
    let (whole, cut) =
        (draw_one(60, at(30.0, 30.0), text.clone()), draw_one(12, at(6.0, 5.0), text));
    assert!(ink(&cut) > 10.0);
    assert!(grid(12, 12).all(|(x, y)| cut.pixel(x, y) == whole.pixel(x + 24, y + 25)));
}

#[test]
fn a_glyph_s_area_follows_its_size_under_any_transform() {
    let area = |size: f32, scale_y, angle| {
        let transform =
            Affine2::from_scale_angle_translation(vec2(1.0, scale_y), angle, vec2(150.0, 150.0));
        ink(&draw_one(300, transform, Text { size, ..Text::new("g") })) / f64::from(size * size)
    };
    let reference = area(200.0, 1.0, 0.0);
    assert!(reference > 0.1);
    for found in [
        area(20.0, 1.0, 0.0),
        area(40.0, -1.0, 0.0),
        area(40.0, 1.0, FRAC_PI_2),
        area(40.0, -1.0, 0.6),
    ] {
        assert!((found / reference - 1.0).abs() < 0.01, "{found} is not {reference}");
    }
}

#[test]
fn text_is_the_right_way_up() {
    let [_, top, ..] = ink_bounds(&draw_one(40, at(20.0, 20.0), Text::new("_")));
    assert!(top > 20);
}

#[test]
fn missing_characters_all_show_one_visible_sign() {
    let [first, second] =
        ["漢", "🦀"].map(|string| draw_one(40, at(20.0, 20.0), Text::new(string)));
    assert!(ink(&first) > 10.0);
    assert_eq!(first, second);
}

#[test]
fn every_character_of_the_font_can_be_drawn() {
    let lines: String = ('\0'..='\u{ffff}').flat_map(|character| [character, '\n']).collect();
    assert!(ink(&draw_one(16, at(8.0, 8.0), Text::new(lines))) > 0.0);
}
