use flipstage::asset::Asset;
use flipstage::prelude::*;
use flipstage::state::hash;

use super::*;

/// Each is exact in 8 bits. There is an odd number of them in mono.
const LEVELS: [f32; 6] = [0.0, 0.5, -0.25, -1.0, 0.75, 0.125];

fn frames(file: &[u8]) -> Vec<Frame> {
    Sound::from_bytes("file", file).unwrap().frames().collect()
}

fn encode(level: f32, is_float: bool, bits: u16) -> Vec<u8> {
    let whole = (f64::from(level) * 2_147_483_648.0) as i32;
    match (is_float, bits) {
        (true, 32) => level.to_le_bytes().into(),
        (true, _) => f64::from(level).to_le_bytes().into(),
        (false, 8) => vec![((whole >> 24) + 128) as u8],
        (false, _) => whole.to_le_bytes()[4 - usize::from(bits / 8)..].into(),
    }
}

#[test]
fn every_form_of_wav_gives_its_samples() {
    const GUID_TAIL: [u8; 14] = [0, 0, 0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71];
    for (tag, bits) in [(1, 8), (1, 16), (1, 24), (1, 32), (3, 32), (3, 64)] {
        for (channels, rate) in [(1, 11_025), (2, 96_000)] {
            let levels = &LEVELS[..4 + usize::from(channels)];
            let data: Vec<u8> = levels.iter().flat_map(|it| encode(*it, tag == 3, bits)).collect();
            let wanted: Vec<Frame> =
                levels.chunks(channels.into()).map(|it| [it[0], it[it.len() - 1]]).collect();
            let plain = format(tag, channels, rate, bits);
            // No speakers are named, as many programs leave it.
            let extension = [22, bits, 0, 0, tag].map(u16::to_le_bytes).concat();
            let extensible = [format(0xfffe, channels, rate, bits), extension, GUID_TAIL.into()];
            for form in [plain.clone(), [plain, vec![0, 0]].concat(), extensible.concat()] {
                let file = riff(&[chunk("fmt ", &form), chunk("data", &data)]);
                let sound = Sound::from_bytes("form.wav", &file).unwrap();
                assert_eq!(sound.frames().collect::<Vec<_>>(), wanted, "{form:?}");
                assert_eq!(sound.rate(), rate);
            }
        }
    }
}

#[test]
fn telephone_and_adpcm_wavs_are_decoded() {
    // The largest magnitudes of G.711, and an IMA block that stays near its first sample.
    for (tag, byte, wanted) in [(6, 0xaa, 32_256.0), (7, 0x80, 32_124.0)] {
        let form = [format(tag, 1, 8_000, 8), vec![0, 0]].concat();
        let file = riff(&[chunk("fmt ", &form), chunk("data", &[byte, byte])]);
        assert_eq!(frames(&file), [[wanted / 32_768.0; 2]; 2]);
    }
    let mut form = [format(0x11, 1, 8_000, 4), vec![2, 0, 9, 0]].concat();
    form[12] = 8;
    let file = riff(&[chunk("fmt ", &form), chunk("data", &[0, 0x40, 0, 0, 0, 0, 0, 0])]);
    assert_eq!(frames(&file), [[0.5; 2]; 9]);
}

#[test]
fn other_chunks_and_wrong_sizes_change_nothing() {
    let (form, data) = (chunk("fmt ", &format(1, 1, 8_000, 16)), chunk("data", &[0, 64, 0, 192]));
    let plain = riff(&[form.clone(), data.clone()]);
    let with_size =
        |at: usize, size: u32| [&plain[..at], &size.to_le_bytes(), &plain[at + 4..]].concat();
    let unpadded = chunk("note", b"odd")[..11].to_vec();
    let files = [
        riff(&[chunk("JUNK", &[0; 28]), chunk("bext", b"odd"), form.clone(), data.clone()]),
        riff(&[
            form.clone(),
            chunk("LIST", b"INFOISFT\xff\xff"),
            data.clone(),
            chunk("smpl", &[1]),
        ]),
        riff(&[form.clone(), unpadded, data.clone()]),
        riff(&[data, form]),
        [&plain[..], b"TAG and more"].concat(),
        with_size(4, 0),
        with_size(4, 9_999),
        with_size(40, u32::MAX),
    ];
    let wanted = Sound::from_bytes("plain.wav", &plain).unwrap();
    assert_eq!(frames(&plain), [[0.5; 2], [-0.5; 2]]);
    for file in files {
        assert_eq!(Sound::from_bytes("other.wav", &file).unwrap(), wanted, "{file:?}");
    }
}

/// The files are made by `files/make.py`. A shift of one frame would be an error of 0.06.
#[test]
fn an_ogg_has_the_length_and_the_timing_of_what_was_encoded() {
    let blip: &Sound = asset!("files/blip.ogg");
    assert_eq!((blip.frames().count(), blip.rate()), (101, 22_050));
    let short = frames(SHORT_OGG);
    assert_eq!(short.len(), 12_350);
    for (index, [left, right]) in short.into_iter().enumerate() {
        assert_near(left, sine(441, 22_050, index), 0.04);
        assert_eq!(left, right);
    }
    let tagged = [SHORT_OGG, b"TAG, as some players add"].concat();
    assert_eq!(frames(&tagged), frames(SHORT_OGG));
}

#[test]
fn long_music_is_decoded_as_it_plays_and_repeats_without_a_gap() {
    let music = Sound::from_bytes("long.ogg", LONG_OGG).unwrap();
    assert_eq!(music.seconds(), 6.0);
    let mut studio = Studio::of(game().spawn(Music::new(&music)));
    let (mix, once) = (studio.ticks(13 * 60).mix(), frames(LONG_OGG));
    for (index, frame) in mix.into_iter().enumerate().skip(GLIDE) {
        assert_eq!(frame, once[index % 288_000], "frame {index}");
        assert_near(frame[0], sine(200, 48_000, index), 0.04);
        assert_near(frame[1], sine(300, 48_000, index), 0.04);
    }
}

#[test]
fn a_long_wav_repeats_and_keeps_time_while_it_is_turned_down() {
    let samples: Vec<i16> = (0..300_001).map(|index| (index % 30_011) as i16).collect();
    let sound = Sound::from_bytes("long.wav", &wav(48_000, &samples)).unwrap();
    let mut studio = Studio::new();
    let layer = studio.world().spawn(SoundLoop::new(sound).volume(0.0));
    studio.ticks(400).world().get_mut::<SoundLoop>(layer).unwrap().volume = 1.0;
    for (index, sample) in studio.ticks(400).left().into_iter().enumerate().skip(401 * TICK) {
        assert_eq!(sample, f32::from(samples[index % samples.len()]) / 32_768.0);
    }
}

#[test]
fn a_sound_is_known_by_its_data_and_not_by_its_name() {
    let load = |name, last| Sound::from_bytes(name, &wav(8_000, &[1, 2, last])).unwrap();
    assert_eq!(hash(&load("a.wav", 3)), hash(&load("b.wav", 3)));
    assert_ne!(hash(&load("a.wav", 3)), hash(&load("a.wav", 4)));
    assert_ne!(load("a.wav", 3), load("a.wav", 4));
    assert_ne!(
        Sound::mono("", 8_000, [0.5; 2]).unwrap(),
        Sound::mono("", 9_000, [0.5; 2]).unwrap()
    );
    assert_ne!(flat("", 0.5, 2), Sound::stereo("", 48_000, [[0.5; 2]]).unwrap());
}
