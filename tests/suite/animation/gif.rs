//! GIF files of 3 by 1 pixels, written here by the standard.

use flipstage::ErrorKind;
use flipstage::prelude::*;

use super::{actor, every_frame, frames, start};
use crate::asset::{assert_mixed, mutations};

const KEEP: u8 = 1;
const CLEAR: u8 = 2;
const RESTORE: u8 = 3;

/// Each patch has its left edge, its digits, its hundredths of a second and its disposal.
fn gif(repeats: Option<u8>, patches: &[(u8, &str, u8, u8)]) -> Vec<u8> {
    let mut file = b"GIF89a\x03\0\x01\0\x83\0\0".to_vec();
    file.extend((0..16).flat_map(|index| [index % 10 * 25, 0, 0]));
    if let Some(repeats) = repeats {
        file.extend([&b"\x21\xff\x0bNETSCAPE2.0\x03\x01"[..], &[repeats, 0, 0]].concat());
    }
    for &(left, digits, delay, disposal) in patches {
        let width = digits.len() as u8;
        file.extend([0x21, 0xf9, 4, disposal << 2 | 1, delay, 0, 15, 0]);
        // With codes of eight bits, each pixel is its own code.
        file.extend([0x2c, left, 0, 0, 0, width, 0, 1, 0, 0, 7, width + 2, 128]);
        file.extend(
            digits.bytes().map(|it| if it == b'.' { 15 } else { it - b'0' }).chain([129, 0]),
        );
    }
    [file, vec![0x3b]].concat()
}

fn load(file: &[u8]) -> SpriteSheet {
    SpriteSheet::from_bytes("a.gif", file).unwrap()
}

fn story() -> Vec<u8> {
    gif(
        Some(0),
        &[(0, "12.", 5, KEEP), (1, "34", 10, RESTORE), (0, "5", 5, CLEAR), (1, ".678", 20, KEEP)],
    )
}

#[test]
fn patches_are_kept_cleared_and_taken_back() {
    let sheet = load(&story());
    assert_eq!(every_frame(&sheet), ["12.", "134", "52.", ".26"]);
    assert_eq!([0, 1, 2, 3].map(|frame| sheet.duration(frame)), [0.05, 0.1, 0.05, 0.2]);
    assert_eq!(Image::from_bytes("a.gif", &story()).unwrap(), sheet.sprite(0).image);
}

#[test]
fn an_unknown_extension_is_passed_over() {
    let mut file = gif(None, &[(0, "123", 5, KEEP)]);
    file.splice(61..61, *b"\x21\x2a\x02hi\x01!\0");
    assert_eq!(every_frame(&load(&file)), ["123"]);
}

#[test]
fn a_patch_without_a_time_is_part_of_the_next_unless_the_file_only_loops() {
    let patches = |delay: u8| [(0, "1", 0, KEEP), (1, "2", delay, KEEP), (2, "3", 0, KEEP)];
    assert_eq!(every_frame(&load(&gif(None, &patches(0)))), ["123"]);
    assert_eq!(every_frame(&load(&gif(Some(0), &patches(7)))), ["12.", "123"]);
    let untimed = load(&gif(Some(0), &patches(0)));
    assert_eq!((untimed.frame_count(), untimed.duration(1)), (3, 0.1));
}

#[test]
fn a_gif_plays_as_often_as_it_says() {
    for (repeats, wanted) in
        [(None, [0, 1, 1, 1, 1, 1]), (Some(1), [0, 1, 0, 1, 1, 1]), (Some(0), [0, 1, 0, 1, 0, 1])]
    {
        let sheet = load(&gif(repeats, &[(0, "1", 5, KEEP), (0, "2", 5, KEEP)]));
        let mut stage = start(scene![Animation::all(&sheet)]);
        assert_eq!(frames(&mut stage, 18).into_iter().step_by(3).collect::<Vec<_>>(), wanted);
        assert_eq!(actor(&mut stage).is_finished(), repeats != Some(0));
    }
}

#[test]
fn a_gif_that_is_cut_short_or_too_large_is_refused() {
    let file = story();
    for length in 6..file.len() {
        let message = Image::from_bytes("a.gif", &file[..length]).unwrap_err().to_string();
        assert!(message.contains("`a.gif`: it is a GIF picture, but damaged"), "{message}");
    }
    for side in [0x1f, 0xff] {
        let huge = [&file[..6], &[side; 4], &file[10..]].concat();
        assert_eq!(SpriteSheet::from_bytes("a.gif", &huge).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_mangled_gif_is_refused_by_name_or_loads() {
    assert_mixed(
        "a.gif",
        mutations(&story(), 2_000).map(|it| SpriteSheet::from_bytes("a.gif", &it)),
    );
}
