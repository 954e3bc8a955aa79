//! What only a window asks of the mixer: other rates, buffers of any size, holding and hushing.

use flipstage_core::math::{TAU, sin};

use super::mixer::Mixer;
use super::order::{Order, Presence, Role, Tone, VoiceId};
use super::{Sound, output};

/// A mixer with a one-shot on the left and a loop on the right, both of 100 Hz.
fn playing(rate: u32) -> Mixer {
    let wave = (0..8_000).map(|index| 0.5 * sin(TAU * (index % 80) as f32 / 80.0));
    let (sound, mut mixer) = (Sound::mono("hum", 8_000, wave).unwrap(), Mixer::new(rate));
    for (id, role, pan) in [(VoiceId(1), Role::OneShot, -1.0), (VoiceId(2), Role::Loop, 1.0)] {
        let tone = Tone::new(1.0, pan, 1.0);
        mixer.obey(output::Order::from(Order::start(id, &sound, role, tone, 0.0)));
    }
    mixer.obey(output::Order::from(Order::fade(VoiceId(2), Presence::Heard, 0.0)));
    mixer
}

fn take(mixer: &mut Mixer, frames: usize) -> Vec<[f32; 2]> {
    let mut out = vec![[9.0; 2]; frames];
    mixer.mix(&mut out);
    out
}

fn peaks(frames: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|side| frames.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max))
}

#[test]
fn any_device_rate_and_buffer_size_gives_the_same_sine() {
    for rate in [8_000, 44_100, 192_000] {
        let (whole, mut mixer) = (take(&mut playing(rate), 5_050), playing(rate));
        let pieces: Vec<[f32; 2]> = (1..=100).flat_map(|size| take(&mut mixer, size)).collect();
        assert_eq!(pieces, whole);
        for (index, frame) in (0..).zip(whole).skip(rate as usize / 100) {
            let wanted = 0.5 * sin(TAU * (100 * index % rate) as f32 / rate as f32);
            assert!(frame.iter().all(|sample| (sample - wanted).abs() < 1e-4), "{rate}: {index}");
        }
    }
}

#[test]
fn held_sound_dies_away_and_later_goes_on_from_there() {
    let (unbroken, mut mixer) = (take(&mut playing(48_000), 3_000), playing(48_000));
    take(&mut mixer, 600);
    mixer.obey(output::Order::from(Order::Hold(true)));
    assert!(take(&mut mixer, 480)[0][0] > 0.49);
    assert_eq!(peaks(&take(&mut mixer, 1_234)), [0.0, 0.0]);
    mixer.obey(output::Order::from(Order::Hold(false)));
    assert!(take(&mut mixer, 480)[0][0] < 0.01);
    assert_eq!(take(&mut mixer, 1_440), unbroken[1_560..]);
}

#[test]
fn a_hush_ends_only_the_one_shots_whether_or_not_they_are_held() {
    for is_held in [false, true] {
        let mut mixer = playing(48_000);
        mixer.obey(output::Order::from(Order::Hold(is_held)));
        take(&mut mixer, 600);
        mixer.obey(output::Order::from(Order::Hush));
        mixer.obey(output::Order::from(Order::Hold(false)));
        assert_eq!(peaks(&take(&mut mixer, 480))[0] == 0.0, is_held);
        assert_eq!(peaks(&take(&mut mixer, 480)), [0.0, 0.5]);
    }
}
