use flipstage::asset::Asset;
use flipstage::prelude::*;

use super::*;

#[test]
fn a_tone_is_found_in_the_mix_by_its_pitch_start_and_pan() {
    let samples: Vec<i16> = (0..22_050).map(|n| (sine(440, 44_100, n) * 32_768.0) as i16).collect();
    let cue = Sound::from_bytes("a.wav", &wav(44_100, &samples)).unwrap().pitch(1.5);
    let mut play = flipstage_golden::play!(game().update({
        let cue = cue.clone().volume(0.8).pan(0.75);
        move |scene, _| match scene.res::<Input>().just_pressed(Button::Space) {
            true => scene.play_sound(cue.clone()),
            false => scene,
        }
    }));
    play.ticks(12).tap(Button::Space).ticks(48).assert_replays();
    let mix: Vec<Frame> = play.soundtrack().mix().collect();
    let (left, right) = (side(&mix, 0), side(&mix, 1));

    // A sine's first sample is zero. Half a second, played half as fast again, is a third.
    let start = 12 * TICK;
    assert_eq!(right.iter().position(|sample| *sample != 0.0), Some(start + 1));
    assert!(right.iter().rposition(|sample| *sample != 0.0).unwrap().abs_diff(start + 16_000) < 3);

    let (left, right) = (&left[start..start + 4_800], &right[start..start + 4_800]);
    let loudest =
        (100..2_000).step_by(10).max_by_key(|hertz| (strength(right, *hertz) * 1e6) as u32);
    assert_eq!(loudest, Some(660));
    assert_near(strength(right, 660), 0.5 * 0.8, 0.001);
    assert_near(strength(left, 660), 0.5 * 0.8 * 0.25, 0.001);
}

#[test]
fn any_rate_is_resampled_to_the_same_sine() {
    for rate in [8_000, 22_050, 44_100, 48_000, 192_000, 384_000] {
        let mut studio = Studio::new();
        studio.world().play_sound(tone(300, rate, rate / 4));
        for (index, sample) in studio.ticks(10).left().into_iter().enumerate().skip(6) {
            assert_near(sample, sine(300, 48_000, index), 0.000_3);
        }
    }
}

#[test]
fn systems_observers_scenes_actions_and_start_up_each_play_once() {
    #[derive(Event, Clone)]
    struct Knock;

    let [early, system, observer, pure, action] =
        ["start-up", "system", "observer", "pure", "action"].map(|name| flat(name, 0.1, 9));
    let game = game()
        .systems_in(Startup, move |mut commands: Commands| commands.play_sound(&early))
        .observe(move |_: On<Knock>, mut commands: Commands| commands.play_sound(&observer))
        .systems(move |time: Res<Time>, mut commands: Commands| match time.ticks() {
            2 => commands.play_sound(&system),
            3 => commands.trigger(Knock),
            _ => {}
        })
        .update(move |scene, time| if time.ticks() == 4 { scene.play_sound(&pure) } else { scene })
        .spawn(Action::wait(0.1).then(Action::trigger(action.volume(0.5))));
    let mut studio = Studio::of(game);
    let played = studio.ticks(20).heard.played().iter().map(|it| (it.tick, it.sound.name()));
    let wanted = [(0, "start-up"), (1, "system"), (2, "observer"), (3, "pure"), (5, "action")];
    assert_eq!(played.collect::<Vec<_>>(), wanted);
}

#[test]
fn what_is_played_is_state() {
    let hash_after = |volume: f32| {
        let mut studio = Studio::new();
        studio.world().play_sound(flat("tick", 0.5, 9).volume(volume));
        studio.ticks(1).world().state_hash()
    };
    assert_eq!(hash_after(0.5), hash_after(0.5));
    assert_ne!(hash_after(0.5), hash_after(0.6));
}

#[test]
fn a_tick_rate_that_does_not_divide_the_mix_does_not_drift() {
    let mut studio = Studio::of(game().tick_rate(144));
    studio.ticks(145).world().play_sound(flat("tick", 0.5, 9));
    let left = studio.ticks(143).left();
    assert_eq!(left.len(), 96_000);
    assert_eq!(left.iter().position(|sample| *sample != 0.0), Some(48_333));
}

#[test]
fn numbers_beyond_their_range_count_as_its_ends() {
    let mix_of = |cue: Cue| {
        let mut studio = Studio::new();
        studio.world().play_sound(cue);
        studio.ticks(2).mix()
    };
    let sound = ruler();
    assert_eq!(mix_of(sound.pan(-7.0).volume(1e30)), mix_of(sound.pan(-1.0).volume(16.0)));
    assert_eq!(mix_of(sound.pitch(0.0)), mix_of(sound.pitch(0.0625)));
    assert_eq!(mix_of(sound.volume(-1.0)), [[0.0; 2]; 2 * TICK]);
}

#[test]
fn a_loud_sum_is_turned_down_rather_than_clipped_and_recovers() {
    let mut studio = Studio::of(game().spawn(SoundLoop::new(tone(400, 48_000, 120))));
    (0..7).for_each(|_| studio.world().play_sound(tone(400, 48_000, 9_600)));
    let left = studio.ticks(60).left();
    assert!(left.iter().all(|sample| sample.abs() <= 1.0));
    assert_near(strength(&left[4_800..9_600], 400), 1.0, 0.02);
    // Clipping would give a third harmonic of about 0.4.
    assert!(strength(&left[4_800..9_600], 1_200) < 0.01);
    assert_near(strength(&left[38_400..], 400), 0.5, 0.001);
}

#[test]
fn beyond_64_one_shots_the_oldest_fade_out() {
    let mut studio = Studio::new();
    studio.world().play_sound(flat("old", 0.5, 48_000).pan(-1.0));
    let drop = flat("drop", 0.01, 48_000).pan(1.0);
    (0..63).for_each(|_| studio.world().play_sound(drop.clone()));
    studio.ticks(1);
    (0..1_000).for_each(|_| studio.world().play_sound(drop.clone().volume(0.5)));
    let mix = studio.ticks(1).mix();
    assert_eq!((mix[TICK - 1][0], mix[TICK + GLIDE][0]), (0.5, 0.0));
    assert!(steepest(&side(&mix, 0)) < 0.003);
    assert_near(mix[TICK + GLIDE][1], 64.0 * 0.005, 1e-5);
}
