//! Sprites: their parts, their tints and their files.

use flipstage::draw::Borders;
use flipstage::prelude::*;
use png::{BitDepth, ColorType};

use super::{extent, face, frame, grid, image};

/// Each pixel tells where it is.
fn chart(width: u32, height: u32) -> Image {
    image(width, height, |x, y| Color::rgb(x as u8, y as u8, 255))
}

#[test]
fn the_anchor_lies_on_the_node() {
    let sprite = Sprite::new(&chart(4, 2)).size(8.0, 6.0).anchor(0.25, 0.0);
    assert_eq!(extent(&frame(16, scene![sprite]), |color| color.b > 0), [6, 2, 14, 8]);
}

#[test]
fn a_tint_applies_by_its_amount() {
    let tinted = |amount| {
        let sprite = Sprite::new(&image(2, 2, |_, _| Color::rgb(200, 200, 200)));
        frame(2, scene![sprite.tint(Color::RED).tint_amount(amount)]).pixel(0, 0)
    };
    assert_eq!([0.0, 0.25, 1.0].map(tinted), [200, 150, 0].map(|rest| Color::rgb(200, rest, rest)));
}

#[test]
fn a_nine_slice_keeps_its_borders_and_stretches_the_rest() {
    let borders = Borders { left: 2, right: 3, top: 1, bottom: 2 };
    let sprite = Sprite::new(&chart(20, 20)).region(Region::new(5, 7, 7, 6)).nine_slice(borders);
    let columns = [0, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5, 6];
    let rows = [0, 1, 1, 2, 2, 3, 3, 4, 5];
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true)] {
        let sprite = sprite.clone().size(13.0, 9.0).anchor(0.0, 1.0).flip_x(flip_x).flip_y(flip_y);
        let frame = frame(16, scene![Transform::xy(-8.0, 8.0), sprite]);
        assert_eq!(extent(&frame, |color| color.b > 0), [0, 0, 13, 9]);
        for (x, y) in grid(13, 9) {
            let column = columns[if flip_x { 12 - x } else { x } as usize];
            let row = rows[if flip_y { 8 - y } else { y } as usize];
            assert_eq!(frame.pixel(x, y), Color::rgb(5 + column, 7 + row, 255));
        }
    }
}

#[test]
fn a_nine_slice_smaller_than_its_borders_shrinks_them() {
    let frame = frame(4, scene![Sprite::new(&chart(9, 9)).nine_slice(4).size(4.0, 4.0)]);
    assert_eq!([0, 1, 2, 3].map(|x| frame.pixel(x, 0).r), [1, 3, 6, 8]);
}

#[test]
fn a_nine_slice_has_no_seam_at_any_size_or_angle() {
    let panel = Sprite::new(&image(9, 9, |_, _| Color::WHITE)).nine_slice(3);
    for step in (0..60_u8).map(f32::from) {
        let angle = if step < 40.0 { 0.0 } else { step };
        let place =
            Transform::xy(step * 0.013, step * -0.021).rotated(angle).scaled(1.0 + step * 0.01);
        let sprite = panel.clone().size(20.0 + step * 0.11, 17.0 + step * 0.07);
        let (sliced, whole) = (sprite.clone(), Sprite::new(&sprite.image).size(18.0, 15.0));
        let (sliced, whole) = (frame(48, scene![place, sliced]), frame(48, scene![place, whole]));
        assert!(grid(48, 48).all(|(x, y)| sliced.pixel(x, y).r >= whole.pixel(x, y).r), "{step}");
    }
}

#[test]
fn flips_mirror_the_picture_in_place() {
    let (plain, both) = (Sprite::new(&face()), Sprite::new(&face()).flip_x(true).flip_y(true));
    let (plain, both) = (frame(8, scene![plain]), frame(8, scene![both]));
    assert_eq!(plain.pixel(6, 3), Color::RED);
    assert!(grid(8, 8).all(|(x, y)| plain.pixel(x, y) == both.pixel(7 - x, 7 - y)));
}

/// Whether a pixel of an 8 by 8 test picture is white. The others are clear.
fn is_inked(x: u32, y: u32) -> bool {
    (x * 3 + y * 5) % 7 < 4
}

/// The picture as a PNG, from the bytes of a white pixel and of a clear one.
fn saved(kind: (ColorType, BitDepth), pixels: [&[u8]; 2], info: fn(&mut png::Info)) -> Vec<u8> {
    let mut header = png::Info::with_size(8, 8);
    (header.color_type, header.bit_depth) = kind;
    info(&mut header);
    let adam7 = [
        (0, 0, 8, 8),
        (4, 0, 8, 8),
        (0, 4, 4, 8),
        (2, 0, 4, 4),
        (0, 2, 2, 4),
        (1, 0, 2, 2),
        (0, 1, 1, 2),
    ];
    let passes = if header.interlaced { &adam7[..] } else { &[(0, 0, 1, 1)] };
    let mut rows = Vec::new();
    for &(left, top, across, down) in passes {
        for y in (top..8).step_by(down) {
            let row = (left..8).step_by(across).flat_map(|x| pixels[usize::from(!is_inked(x, y))]);
            rows.push(0);
            match kind.1 {
                BitDepth::One => rows.push(row.fold(0, |byte, bit| byte << 1 | bit)),
                _ => rows.extend(row),
            }
        }
    }
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, header).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &stored_zlib(&rows)).unwrap();
    drop(writer);
    file
}

/// The png crate cannot interlace, so the rows are wrapped by hand.
fn stored_zlib(data: &[u8]) -> Vec<u8> {
    let (low, high) = data.iter().fold((1, 0), |(low, high), byte| {
        let low = (low + u32::from(*byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    let length = data.len() as u16;
    let checksum = (high << 16 | low).to_be_bytes();
    [&[0x78, 1, 1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), data, &checksum].concat()
}

#[test]
fn a_picture_is_tinted_alike_however_it_was_saved() {
    use {BitDepth::*, ColorType::*};
    let files = [
        saved((Rgba, Eight), [&[255; 4], &[9, 9, 9, 0]], |_| {}),
        saved((GrayscaleAlpha, Eight), [&[255; 2], &[70, 0]], |_| {}),
        saved((Grayscale, Eight), [&[255], &[70]], |info| info.trns = Some(vec![0, 70].into())),
        saved((Grayscale, One), [&[1], &[0]], |info| info.trns = Some(vec![0, 0].into())),
        saved((Indexed, Eight), [&[1], &[0]], |info| {
            info.palette = Some(vec![255, 0, 255, 255, 255, 255].into());
            info.trns = Some(vec![0].into());
        }),
        saved((Rgb, Eight), [&[255; 3], &[255, 0, 255]], |info| {
            info.trns = Some(vec![0, 255, 0, 0, 0, 255].into());
        }),
        saved((Rgba, Sixteen), [&[255; 8], &[0; 8]], |_| {}),
        saved((Rgba, Eight), [&[255; 4], &[0; 4]], |info| info.interlaced = true),
    ];
    for (index, file) in files.iter().enumerate() {
        let sprite = Sprite::new(&Image::from_bytes("test.png", file).unwrap()).tint(Color::ORANGE);
        let frame = frame(8, scene![Shape::rect(8.0, 8.0).fill(Color::BLUE), sprite]);
        for (x, y) in grid(8, 8) {
            let expected = if is_inked(x, y) { Color::ORANGE } else { Color::BLUE };
            assert_eq!(frame.pixel(x, y), expected, "file {index} at {x}, {y}");
        }
    }
}

#[test]
fn between_borders_that_meet_one_texel_stretches() {
    let panel = Sprite::new(&chart(4, 4)).nine_slice(2);
    assert_eq!(frame(4, scene![panel.clone()]), frame(4, scene![Sprite::new(&chart(4, 4))]));
    let stretched = frame(6, scene![panel.size(6.0, 6.0)]);
    let expected = [0, 1, 2, 2, 2, 3].map(|x| chart(4, 4).pixel(x, 0).unwrap());
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| stretched.pixel(x, 0)), expected);
}
