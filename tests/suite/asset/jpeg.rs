//! JPEG files of flat blocks, written here by the standard.

use flipstage::ErrorKind;
use flipstage::prelude::*;

use super::{assert_mixed, mutations};

fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}

/// Blocks of 8 by 8 in rows, each with a level for every channel, and these segments first.
fn jpeg(columns: usize, blocks: &[&[u8]], extra: &[u8]) -> Vec<u8> {
    let (mut bits, mut before) = (String::new(), [128; 4]);
    for (channel, level) in blocks.iter().flat_map(|block| block.iter().enumerate()) {
        let step = i32::from(*level) - std::mem::replace(&mut before[channel], (*level).into());
        let size = (32 - step.unsigned_abs().leading_zeros()) as usize;
        let value = format!("{:032b}", step - i32::from(step < 0));
        bits += &format!("{size:04b}{}0", &value[32 - size..]);
    }
    let bytes = bits.as_bytes().chunks(8).flat_map(|bits| {
        let byte = (0..8).fold(0, |byte, at| byte << 1 | bits.get(at).map_or(1, |bit| bit & 1));
        if byte == 0xff { vec![0xff, 0] } else { vec![byte] }
    });
    let channels = blocks[0].len() as u8;
    let size = [8, 0, (8 * blocks.len() / columns) as u8, 0, 8 * columns as u8, channels];
    let frame: Vec<u8> =
        size.into_iter().chain((1..=channels).flat_map(|id| [id, 0x11, 0])).collect();
    let scan: Vec<u8> = [channels]
        .into_iter()
        .chain((1..=channels).flat_map(|id| [id, 0]))
        .chain([0, 63, 0])
        .collect();
    let sizes: Vec<u8> = [0, 0, 0, 0, 12].into_iter().chain([0; 12]).chain(0..12).collect();
    [
        vec![0xff, 0xd8],
        extra.to_vec(),
        segment(0xdb, &[&[0][..], &[8; 64]].concat()),
        segment(0xc0, &frame),
        segment(0xc4, &sizes),
        segment(0xc4, &[&[0x10, 1][..], &[0; 16]].concat()),
        segment(0xda, &scan),
        bytes.collect(),
        vec![0xff, 0xd9],
    ]
    .concat()
}

fn adobe(transform: u8) -> Vec<u8> {
    segment(0xee, &[b"Adobe\0\x64\0\0\0\0", &[transform][..]].concat())
}

fn exif(orientation: u8, is_big_endian: bool) -> Vec<u8> {
    let tiff: [&[u8]; 3] = match is_big_endian {
        true => [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation], &[0; 6]],
        false => [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation], &[0; 7]],
    };
    segment(0xe1, &[b"Exif\0\0", &tiff.concat()[..]].concat())
}

const SIX: [&[u8]; 6] = [&[10], &[20], &[30], &[40], &[50], &[60]];

#[test]
fn each_kind_of_colour_becomes_rgb() {
    for (levels, extra, wanted) in [
        (&[77][..], vec![], [77, 77, 77]),
        (&[76, 85, 255], vec![], [254, 0, 0]),
        (&[10, 20, 30], adobe(0), [10, 20, 30]),
        // Photoshop stores each ink inverted.
        (&[255, 0, 128, 128], adobe(0), [128, 0, 64]),
        (&[76, 85, 255, 255], adobe(2), [1, 255, 255]),
    ] {
        let image = Image::from_bytes("a.jpg", &jpeg(1, &[levels], &extra)).unwrap();
        let Color { r, g, b, a } = image.pixel(3, 3).unwrap();
        let is_near = [r, g, b].iter().zip(wanted).all(|(one, other)| one.abs_diff(other) <= 1);
        assert!(is_near && a == 255, "{levels:?} gives {r}, {g}, {b}");
    }
}

#[test]
fn a_photo_is_turned_as_its_camera_says() {
    let shown = [
        "123/456", "321/654", "654/321", "456/123", "14/25/36", "41/52/63", "63/52/41", "36/25/14",
    ];
    for (orientation, wanted) in (1..).zip(shown) {
        let file = jpeg(3, &SIX, &exif(orientation, orientation % 2 == 0));
        let image = Image::from_bytes("a.jpg", &file).unwrap();
        let digit = |x: u32, y: u32| (image.pixel(8 * x, 8 * y).unwrap().r / 10).to_string();
        let row = |y: u32| (0..image.width() / 8).map(|x| digit(x, y)).collect::<String>();
        assert_eq!((0..image.height() / 8).map(row).collect::<Vec<_>>().join("/"), wanted);
    }
}

#[test]
fn a_turned_photo_in_a_drawing_is_refused_and_not_stretched() {
    use base64::Engine;

    let drawing = |orientation| {
        let photo =
            base64::prelude::BASE64_STANDARD.encode(jpeg(3, &SIX, &exif(orientation, true)));
        let text = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="24" height="16"><image href="data:image/jpeg;base64,{photo}"/></svg>"#
        );
        Image::from_bytes("a.svg", text.as_bytes())
    };
    assert_eq!(drawing(1).unwrap().pixel(20, 12).unwrap().r / 10, 6);
    assert!(drawing(6).unwrap_err().to_string().contains("marked as turned"));
}

#[test]
fn stray_bytes_are_passed_over_but_lost_pixels_are_not() {
    let file = jpeg(3, &SIX, &[]);
    let stray = jpeg(3, &SIX, &[segment(0xfe, b"note"), vec![7; 9]].concat());
    assert_eq!(Image::from_bytes("a", &stray).unwrap(), Image::from_bytes("a", &file).unwrap());
    for length in 3..file.len() - 3 {
        let message = Image::from_bytes("a.jpg", &file[..length]).unwrap_err().to_string();
        assert!(message.contains("`a.jpg`: it is a JPEG picture, but"), "{message}");
    }
    let size = file.windows(2).position(|it| it == [0xff, 0xc0]).unwrap() + 5;
    for (side, kind) in [(0x1f, ErrorKind::Invalid), (0xff, ErrorKind::Limit)] {
        let huge = [&file[..size], &[side; 4], &file[size + 4..]].concat();
        assert_eq!(Image::from_bytes("a.jpg", &huge).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_mangled_jpeg_is_refused_by_name_or_loads() {
    let file = jpeg(2, &[&[76, 85, 255], &[9, 99, 199]], &exif(6, true));
    assert_mixed("a.jpg", mutations(&file, 3_000).map(|it| Image::from_bytes("a.jpg", &it)));
}
