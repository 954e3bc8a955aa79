//! MP3 and FLAC, and loop points. The files are made by `files/make.py`.

use std::ops::Range;

use flipstage::prelude::*;
use flipstage::state::hash;

use super::*;
use crate::asset::{assert_mixed, mutations};

const SHORT_MP3: &[u8] = include_bytes!("files/short.mp3");
const LONG_MP3: &[u8] = include_bytes!("files/long.mp3");
const SHORT_FLAC: &[u8] = include_bytes!("files/short.flac");
const LONG_FLAC: &[u8] = include_bytes!("files/long.flac");

fn load(file: &[u8]) -> Sound {
    Sound::from_bytes("file", file).unwrap()
}

fn frames(file: &[u8]) -> Vec<Frame> {
    load(file).frames().collect()
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let message = Sound::from_bytes("bad.mp3", file).unwrap_err().to_string();
    assert!(message.contains("bad.mp3") && message.contains(cause), "{message}");
}

/// An ID3 tag with these frames, all under 128 bytes.
fn id3(version: u8, frames: &[(&str, &[u8])]) -> Vec<u8> {
    let framed = frames.iter().flat_map(|(id, body)| {
        let size: &[u8] = &[0, 0, 0, body.len() as u8, 0, 0];
        [id.as_bytes(), if version == 2 { &size[1..4] } else { size }, body].concat()
    });
    let body: Vec<u8> = framed.chain([0; 20]).collect();
    [b"ID3", &[version, 0, 0, 0, 0, (body.len() >> 7) as u8, body.len() as u8 & 127][..], &body]
        .concat()
}

fn with_loop(mp3: &[u8], span: &Range<u64>) -> Sound {
    let [start, end] =
        [("START", span.start), ("END", span.end)].map(|(name, at)| format!("\0LOOP{name}\0{at}"));
    load(&[&id3(3, &[("TXXX", start.as_bytes()), ("TXXX", end.as_bytes())]), mp3].concat())
}

/// Without the block in which LAME says what it has added.
fn without_summary(mp3: &[u8]) -> &[u8] {
    &mp3[(4..).find(|at| mp3[*at..].starts_with(&mp3[..2])).unwrap()..]
}

/// A shift of one frame would be an error of 0.06.
#[test]
fn an_mp3_has_the_length_and_the_timing_of_what_was_encoded() {
    let short: &Sound = asset!("files/short.mp3");
    assert_eq!((short.frames().count(), short.rate(), short.loop_frames()), (12_350, 22_050, None));
    for (index, [left, right]) in short.frames().enumerate() {
        assert_near(left, sine(441, 22_050, index), 0.04);
        assert_eq!(left, right);
    }
}

#[test]
fn a_flac_gives_back_what_was_encoded() {
    let short: &Sound = asset!("files/short.flac");
    assert_eq!((short.frames().count(), short.rate()), (12_350, 22_050));
    for (index, [left, _]) in short.frames().enumerate() {
        assert_near(left, sine(441, 22_050, index), 0.6 / 32_768.0);
    }
    let stairs = (0..288_000).map(|index| [(index / 4_096 * 100) as f32 / 32_768.0; 2]);
    assert!(load(LONG_FLAC).frames().eq(stairs));
}

#[test]
fn a_long_mp3_repeats_without_a_gap() {
    let music = load(LONG_MP3);
    assert_eq!(music.seconds(), 6.0);
    let (mix, once) =
        (Studio::of(game().spawn(Music::new(&music))).ticks(7 * 60).mix(), frames(LONG_MP3));
    for (index, frame) in mix.iter().enumerate().skip(GLIDE) {
        assert_eq!(*frame, once[index % 288_000], "frame {index}");
    }
    for (channel, hertz) in [(0, 200), (1, 300)] {
        assert_near(strength(&side(&mix[264_000..312_000], channel), hertz), 0.5, 0.03);
    }
}

#[test]
fn a_loop_plays_its_introduction_once() {
    let (long, brief) = (100_001..250_008, 270_000..270_777);
    let mut short_flac = LONG_FLAC.to_vec();
    // Its length is the last of the numbers in its first block.
    short_flac[22..26].copy_from_slice(&260_000_u32.to_be_bytes());
    for (sound, span) in [
        (with_loop(LONG_MP3, &long), &long),
        (with_loop(LONG_MP3, &brief), &brief),
        (load(LONG_FLAC), &long),
        (load(&short_flac), &long),
        (load(include_bytes!("files/looped.ogg")), &long),
    ] {
        assert_eq!(sound.loop_frames().as_ref(), Some(span));
        let once: Vec<Frame> = sound.frames().collect();
        assert!(once.len() >= 260_000);
        let [start, end] = [span.start, span.end].map(|it| it as usize);
        let wanted = once[..start].iter().chain(once[start..end].iter().cycle());
        let mix = Studio::of(game().spawn(Music::new(&sound))).ticks(9 * 60).mix();
        for (index, (frame, wanted)) in mix.iter().zip(wanted).enumerate().skip(GLIDE) {
            assert_eq!(frame, wanted, "frame {index} of {sound:?}");
        }
    }
}

#[test]
fn loop_points_are_read_as_taggers_write_them() {
    let utf16 = |text: &str| {
        [1].into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect::<Vec<u8>>()
    };
    for (tag, span) in [
        (id3(2, &[("TT2", b"\0Song"), ("TXX", b"\0LOOPSTART\x00100")]), Some(100..12_350)),
        (id3(3, &[("TXXX", &utf16("\u{feff}LoopLength\0\u{feff}500"))]), Some(0..500)),
        (
            id3(4, &[("TXXX", b"\x03LOOP_START\x000:00.2\0"), ("TXXX", b"\0loop_end\x0099999")]),
            Some(4_410..12_350),
        ),
        (id3(4, &[("TXXX", b"\0LOOPSTART\x0012350")]), None),
        (id3(4, &[("TXXX", b"\0LOOPSTART\0soon")]), None),
    ] {
        assert_eq!(load(&[&tag, SHORT_MP3].concat()).loop_frames(), span);
    }
}

#[test]
fn itunes_says_in_a_comment_what_its_encoder_has_added() {
    let bare = without_summary(SHORT_MP3);
    assert_eq!(frames(bare)[576 + 529..][..12_350], frames(SHORT_MP3));
    let comment = format!("\0engiTunSMPB\0 00000000 {:08X} 00000300 {:016X} 00000000", 576, 12_350);
    assert_eq!(
        frames(&[&id3(2, &[("COM", comment.as_bytes())]), bare].concat()),
        frames(SHORT_MP3)
    );
}

#[test]
fn tags_and_padding_change_neither_a_sound_nor_its_hash() {
    let (tag, last) =
        (id3(3, &[("APIC", b"\xff\xfb\x90\0\xff\xfb\x90\0")]), [&b"TAG"[..], &[32; 125]].concat());
    for (plain, parts) in [
        (SHORT_MP3, [&tag, &tag, &[0; 300][..], SHORT_MP3, &last]),
        (SHORT_MP3, [&[], &[], SHORT_MP3, b"APETAGEX\xd0\x07\0\0", &last]),
        (SHORT_FLAC, [&[], &[], &tag, SHORT_FLAC, &last]),
    ] {
        let (plain, tagged) = (load(plain), load(&parts.concat()));
        assert_eq!((&tagged, hash(&tagged)), (&plain, hash(&plain)));
    }
}

#[test]
fn damage_is_found_as_a_file_loads() {
    assert_refused(&LONG_MP3[..LONG_MP3.len() / 2], "cut short after");
    assert_refused(&[&LONG_MP3[..5_000], &LONG_MP3[5_010..]].concat(), "a block is lost at byte");
    assert_refused(&[LONG_MP3, SHORT_MP3].concat(), "its rate or its channels change");
    assert_refused(b"some words", "has no whole block");
    assert_refused(&SHORT_FLAC[..30], "cut short");
    for length in [LONG_FLAC.len() / 2, LONG_FLAC.len() - 1] {
        assert_refused(&LONG_FLAC[..length], "damaged");
    }
    let mut flipped = LONG_FLAC.to_vec();
    flipped[LONG_FLAC.len() / 2] ^= 1;
    assert_refused(&flipped, "samples are intact");
}

#[test]
fn a_mangled_mp3_or_flac_is_refused_by_name_or_plays() {
    let tag = id3(3, &[("TXXX", b"\0LOOPSTART\x00100")]);
    let play = |sound: Sound| Studio::of(game().spawn(SoundLoop::new(sound))).ticks(1).mix();
    let load = |file: Vec<u8>| Sound::from_bytes("mangled", &file).map(play);
    assert_mixed("mangled", mutations(&[&tag, SHORT_MP3].concat(), 300).map(load));
    assert_mixed("mangled", mutations(LONG_FLAC, 300).chain(mutations(SHORT_FLAC, 300)).map(load));
}

#[test]
fn a_stereo_flac_of_32_bits_is_refused_by_name() {
    let mut file = SHORT_FLAC.to_vec();
    (file[20], file[21]) = (file[20] & 0xf0 | 0b0011, file[21] | 0xf0);
    assert_refused(&file, "two channels of 32 bits");
}
