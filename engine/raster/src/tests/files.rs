//! PNGs and movies, written and read back with the png crate on the other side.

use std::io::Cursor;

use png::{BitDepth, ColorType, Encoder};

use super::{grid, image};
use crate::{Color, Compression, Frame, Image, Movie};

/// A PNG of one row.
fn png(
    width: u32,
    (color, depth): (ColorType, BitDepth),
    data: &[u8],
    configure: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    configure(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn gradient() -> Frame {
    Frame::from_pixels(9, 5, (0..45).map(|index| 0xff00_0000 | (index * 0x05_0301)).collect())
        .unwrap()
}

#[test]
fn one_picture_is_one_image_in_every_format() {
    let expected = image(2, 1, |x, _| [Color::WHITE, Color::TRANSPARENT][x as usize]);
    let files = [
        png(2, (ColorType::Grayscale, BitDepth::One), &[0b1000_0000], |it| it.set_trns(vec![0, 0])),
        png(2, (ColorType::GrayscaleAlpha, BitDepth::Eight), &[255, 255, 77, 0], |_| {}),
        png(
            2,
            (ColorType::GrayscaleAlpha, BitDepth::Sixteen),
            &[255, 255, 255, 255, 9, 9, 0, 0],
            |_| {},
        ),
        png(2, (ColorType::Rgb, BitDepth::Eight), &[255, 255, 255, 1, 2, 3], |it| {
            it.set_trns(vec![0, 1, 0, 2, 0, 3]);
        }),
        png(2, (ColorType::Indexed, BitDepth::Four), &[0x10], |it| {
            it.set_palette(vec![9, 9, 9, 255, 255, 255]);
            it.set_trns(vec![0]);
        }),
    ];
    for (index, file) in files.iter().enumerate() {
        let decoded = Image::from_png(&index.to_string(), file).unwrap();
        assert_eq!(decoded, expected, "file {index}");
        assert_eq!(flipstage_state::hash(&decoded), flipstage_state::hash(&expected));
    }
    let other = image(2, 1, |_, _| Color::WHITE);
    assert_ne!(flipstage_state::hash(&other), flipstage_state::hash(&expected));
}

#[test]
fn a_file_cut_short_or_damaged_is_refused_by_name_or_decodes_the_same() {
    let file = gradient().to_png();
    let intact = Image::from_png("a.png", &file).unwrap();
    for index in 0..file.len() {
        let error = Image::from_png("a.png", &file[..index]).unwrap_err().to_string();
        assert!(error.starts_with("cannot load `a.png`: it is not a valid PNG"), "{error}");
        let mut damaged = file.clone();
        damaged[index] ^= 0x10;
        assert!(Image::from_png("a.png", &damaged).ok().is_none_or(|image| image == intact));
    }
}

#[test]
fn an_oversized_png_is_refused_from_its_header() {
    let mut bytes = Vec::new();
    drop(Encoder::new(&mut bytes, 1_000_000, 1_000_000).write_header().unwrap());
    let error = Image::from_png("vast.png", &bytes).unwrap_err().to_string();
    assert!(error.contains("`vast.png`") && error.contains("1000000 by 1000000"), "{error}");
}

#[test]
fn a_wrong_buffer_says_so() {
    let error = Image::from_rgba(2, 2, &[0; 15]).unwrap_err().to_string();
    assert!(error.ends_with("calls for 16 values, but there are 15"), "{error}");
}

#[test]
fn a_frame_and_its_text_survive_a_png() {
    for (compression, text) in [(Compression::Balanced, Some("é 漢\n")), (Compression::Fast, None)]
    {
        let decoded =
            Frame::from_png_with_text("a.png", &gradient().to_png_with(compression, text)).unwrap();
        assert_eq!(decoded, (gradient(), text.map(str::to_owned)));
    }
}

#[test]
fn a_frame_rewritten_by_an_optimiser_still_decodes() {
    let file = png(2, (ColorType::Indexed, BitDepth::One), &[0b0100_0000], |it| {
        it.set_palette(vec![1, 2, 3, 4, 5, 6]);
        it.add_ztxt_chunk("flipstage".to_owned(), "list".to_owned()).unwrap();
    });
    let (frame, text) = Frame::from_png_with_text("a.png", &file).unwrap();
    assert_eq!((frame.pixels(), text.as_deref()), (&[0xff01_0203, 0xff04_0506][..], Some("list")));
}

#[test]
fn a_frame_that_is_not_opaque_is_refused() {
    let file = png(2, (ColorType::GrayscaleAlpha, BitDepth::Eight), &[0, 255, 0, 254], |_| {});
    let error = Frame::from_png("a.png", &file).unwrap_err().to_string();
    assert!(error.contains("(1, 0) has alpha 254"), "{error}");
    assert!(Frame::from_pixels(1, 1, vec![0x00ff_ffff]).is_err());
}

#[test]
fn a_frame_s_hash_is_xxh3_of_its_size_and_pixels() {
    let pixels: Vec<u32> = (0..3000).map(|index| 0xff00_0000 | index).collect();
    let bytes: Vec<u8> =
        [60, 50].iter().chain(&pixels).flat_map(|word| word.to_le_bytes()).collect();
    assert_eq!(
        Frame::from_pixels(60, 50, pixels).unwrap().hash(),
        xxhash_rust::xxh3::xxh3_64(&bytes)
    );
}

#[test]
fn a_movie_stores_only_what_changed() {
    let with_dots = |dots: &[usize]| {
        let mut pixels = gradient().pixels().to_vec();
        dots.iter().for_each(|&index| pixels[index] = u32::MAX);
        Frame::from_pixels(9, 5, pixels).unwrap()
    };
    let frames =
        [with_dots(&[]), with_dots(&[17, 33]), with_dots(&[17, 33]), with_dots(&[0, 17, 33, 44])];
    let mut bytes = Vec::new();
    let mut movie = Movie::new(&mut bytes, 9, 5, 4, 50).unwrap();
    frames.iter().for_each(|frame| movie.push(frame).unwrap());
    movie.finish().unwrap();

    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut rgb = [0; 9 * 5 * 3];
    for (frame, changed) in
        frames.iter().zip([[0, 0, 9, 5], [6, 1, 3, 3], [0, 0, 1, 1], [0, 0, 9, 5]])
    {
        reader.next_frame(&mut rgb).unwrap();
        let control = reader.info().frame_control.unwrap();
        assert_eq!([control.x_offset, control.y_offset, control.width, control.height], changed);
        assert_eq!((control.delay_num, control.delay_den), (1, 50));
        for ((x, y), &[r, g, b]) in grid(control.width, control.height).zip(rgb.as_chunks().0) {
            assert_eq!(
                frame.pixel(control.x_offset + x, control.y_offset + y),
                Color::rgb(r, g, b)
            );
        }
    }
}

#[test]
fn a_movie_at_a_high_rate_keeps_its_pace_with_frames_that_a_browser_does_not_slow() {
    for (rate, stride, shown) in
        [(90, 1, &[0, 1, 2, 3, 4][..]), (120, 2, &[0, 2, 4]), (240, 3, &[1, 4])]
    {
        let mut bytes = Vec::new();
        let mut movie = Movie::new(&mut bytes, 1, 1, 5, rate.into()).unwrap();
        (0..5).for_each(|blue| {
            movie.push(&Frame::from_pixels(1, 1, vec![0xff00_0000 | blue]).unwrap()).unwrap()
        });
        movie.finish().unwrap();
        let (mut reader, mut rgb) =
            (png::Decoder::new(Cursor::new(bytes)).read_info().unwrap(), [0; 3]);
        for blue in shown {
            reader.next_frame(&mut rgb).unwrap();
            let control = reader.info().frame_control.unwrap();
            assert_eq!((rgb[2], control.delay_num, control.delay_den), (*blue, stride, rate));
        }
        assert!(reader.next_frame(&mut rgb).is_err());
    }
}

#[test]
fn a_movie_refuses_the_wrong_frames() {
    assert!(Movie::new(Vec::new(), 9, 5, 0, 60).is_err());
    assert!(Movie::new(Vec::new(), 9, 5, 1, 0).is_err());
    let unfinished = Movie::new(Vec::new(), 9, 5, 2, 60).unwrap();
    assert!(unfinished.finish().unwrap_err().to_string().contains("lacks 2"));

    let mut movie = Movie::new(Vec::new(), 9, 5, 1, 60).unwrap();
    assert!(movie.push(&Frame::default()).unwrap_err().to_string().contains("1 by 1"));
    movie.push(&gradient()).unwrap();
    assert!(movie.push(&gradient()).unwrap_err().to_string().contains("all its frames"));
}
