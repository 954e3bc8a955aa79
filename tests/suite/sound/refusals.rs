use flipstage::asset::Asset;
use flipstage::prelude::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let message = Sound::from_bytes("sounds/bad.wav", file).unwrap_err().to_string();
    assert!(message.contains("sounds/bad.wav") && message.contains(cause), "{message}");
}

fn pages(file: &[u8]) -> Vec<usize> {
    (0..file.len()).filter(|at| file[*at..].starts_with(b"OggS")).collect()
}

/// Gives the pages that start at these places the checksums of what they now hold.
fn reseal(file: &mut [u8], starts: &[usize]) {
    let ends = starts[1..].iter().copied().chain([file.len()]);
    for (start, end) in starts.iter().copied().zip(ends) {
        file[start + 22..start + 26].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ if sum >> 31 == 1 { 0x04c1_1db7 } else { 0 };
        let add = |sum: u32, byte: &u8| (0..8).fold(sum ^ (u32::from(*byte) << 24), shift);
        let sum = file[start..end].iter().fold(0, add);
        file[start + 22..start + 26].copy_from_slice(&sum.to_le_bytes());
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    assert_refused(b"", "the file is empty");
    assert_refused(b"some words", "neither a WAV nor an Ogg");
    assert_refused(b"ID3\x04\0\0", "it is an MP3 file, but has no whole block");
    assert_refused(b"fLaC\0\0", "FLAC");
    assert_refused(&chunk("RIFF", b"AVI LIST"), "no WAV");
    let mut opus = SHORT_OGG.to_vec();
    opus[28..36].copy_from_slice(b"OpusHead");
    reseal(&mut opus, &pages(SHORT_OGG));
    assert_refused(&opus, "it holds Opus");
}

#[test]
fn a_tag_before_a_sound_is_passed_over() {
    for file in [&wav(8_000, &[7; 20]), SHORT_OGG] {
        let tagged = [b"ID3\x03\0\0\0\0\x01\x02", &[0; 130][..], file].concat();
        assert_eq!(Sound::from_bytes("a", &tagged).unwrap(), Sound::from_bytes("a", file).unwrap());
    }
}

#[test]
fn a_wav_that_cannot_be_played_says_why() {
    let file = |form: Vec<u8>, data: &[u8]| riff(&[chunk("fmt ", &form), chunk("data", data)]);
    assert_refused(&wav(8_000, &[]), "no samples");
    assert_refused(&wav(0, &[1]), "its rate is 0 Hz");
    assert_refused(&wav(2, &[0; 7_201]), "it lasts 3601 seconds, and the limit is 3600");
    assert_refused(&file(format(1, 6, 8_000, 16), &[0; 12]), "6 channels");
    assert_refused(&file(format(0x55, 1, 8_000, 16), &[0; 4]), "it holds MP3");
    assert_refused(&file(format(0x31, 1, 8_000, 16), &[0; 4]), "encoding is not supported");
    assert_refused(&file(format(1, 1, 8_000, 5), &[0; 4]), "damaged");
    assert_refused(&file(format(3, 1, 8_000, 32), &f32::NAN.to_le_bytes()), "is NaN");
    assert_refused(&wav(8_000, &[0; 50])[..54], "its `data` chunk has 10 of 100 bytes");
}

#[test]
fn an_oversized_file_is_refused() {
    let mut file = vec![0; (256 << 20) + 1];
    file[..4].copy_from_slice(b"RIFF");
    assert_refused(&file, "limit");
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for file in [&wav(8_000, &[7; 20]), SHORT_OGG] {
        (4..file.len()).for_each(|length| assert_refused(&file[..length], "cut short"));
    }
}

#[test]
fn damage_deep_in_long_music_is_found_as_it_loads() {
    let starts = pages(LONG_OGG);
    let (page, next) = (starts[4], starts[5]);
    let mut flipped = LONG_OGG.to_vec();
    flipped[next - 1] ^= 1;
    assert_refused(&flipped, &format!("the page at byte {page} fails its checksum"));
    assert_refused(&[&LONG_OGG[..page], &LONG_OGG[next..]].concat(), "a page is missing");
    assert_refused(&[LONG_OGG, SHORT_OGG].concat(), "a chain of several recordings");
}

#[test]
fn samples_that_make_no_sound_are_refused() {
    let cause = |made: Result<Sound, flipstage::Error>| made.unwrap_err().to_string();
    assert_eq!(
        cause(Sound::mono("hum", 8_000, [])),
        "cannot make the sound `hum`: it has no samples"
    );
    assert!(cause(Sound::mono("hum", 0, [0.0])).contains("its rate is 0 Hz"));
    assert!(cause(Sound::stereo("hum", 8_000, [[0.0, f32::INFINITY]])).contains("is inf"));
}

#[test]
fn a_number_that_is_not_finite_fails_the_tick_and_names_its_owner() {
    let failure =
        |game: Game| game.start(0).and_then(|mut stage| stage.tick(&[])).unwrap_err().to_string();
    let (hum, nan) = (flat("hum", 0.5, 9), f32::NAN);
    let cue = hum.pan(nan);
    let cases = [
        (game().update(move |scene, _| scene.play_sound(cue.clone())), "`hum`: its pan is NaN"),
        (game().spawn((Name::new("car"), SoundLoop::new(&hum).pitch(nan))), "car"),
        (game().spawn(Music::new(&hum).fade(f32::INFINITY)), "its music's fade is inf"),
        (game().resource(Volumes::default().effects(nan)), "`Volumes`, effects is NaN"),
        (game().resource(Music::new(&hum)), "`Music` is silent as a resource"),
        (game().resource(SoundLoop::new(&hum)), "`SoundLoop` is silent as a resource"),
        (game().spawn(Volumes::default()), "make them a resource"),
    ];
    for (game, wanted) in cases {
        let message = failure(game);
        assert!(message.contains(wanted), "{message}");
    }
    let mut studio = Studio::new();
    let car = studio.ticks(2).world().spawn(SoundLoop::new(&hum));
    studio.ticks(2).world().get_mut::<SoundLoop>(car).unwrap().volume = nan;
    let message = studio.stage.tick(&[]).unwrap_err().to_string();
    assert!(message.contains("its sound loop's volume is NaN, but must be finite"), "{message}");
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The checksums are made to fit, so that the damage reaches the decoder.
    #[test]
    fn a_mangled_file_is_refused_by_name_or_plays_within_full_scale(
        is_ogg: bool,
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut file = if is_ogg { SHORT_OGG.to_vec() } else { wav(8_000, &[9_000; 8]) };
        for (at, byte) in changes {
            *at.get_mut(&mut file) = byte;
        }
        if is_ogg {
            reseal(&mut file, &pages(SHORT_OGG));
        }
        match Sound::from_bytes("mangled", &file) {
            Err(error) => prop_assert!(error.to_string().contains("mangled")),
            Ok(sound) => {
                let mix = Studio::of(game().spawn(SoundLoop::new(sound))).ticks(2).mix();
                prop_assert!(mix.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
            }
        }
    }
}
