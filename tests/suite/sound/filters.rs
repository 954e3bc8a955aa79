use flipstage::prelude::*;
use flipstage::sound::LowPass;

use super::*;
use crate::golden::verdicts::run;

/// The gain of a tone in the last three ticks.
fn gain(studio: &Studio, hertz: usize) -> f32 {
    let left = studio.left();
    2.0 * strength(&left[left.len() - 3 * TICK..], hertz)
}

/// That of two equal analogue poles, which are 3 dB down together at the cut-off.
fn analogue(hertz: usize, cutoff: f32) -> f32 {
    let ratio = hertz as f32 / cutoff;
    1.0 / (1.0 + (2.0_f32.sqrt() - 1.0) * ratio * ratio)
}

#[test]
fn each_filter_has_the_response_of_two_poles() {
    let cases: [fn(&mut World, Sound); 5] = [
        |it, sound| it.play_sound(sound.low_pass(500.0)),
        |it, sound| _ = it.spawn(SoundLoop::new(sound).low_pass(500.0)),
        |it, sound| _ = it.spawn(Music::new(sound).low_pass(500.0)),
        |it, sound| _ = it.spawn((Music::new(sound), LowPass::music(500.0))),
        |it, sound| _ = it.spawn((SoundLoop::new(sound), LowPass::all(500.0))),
    ];
    for (ask, hertz) in cases.into_iter().flat_map(|it| [100, 500, 4_000].map(|hz| (it, hz))) {
        let mut studio = Studio::new();
        ask(studio.world(), tone(hertz, 48_000, 4_800));
        assert_near(gain(studio.ticks(4), hertz) / analogue(hertz, 500.0), 1.0, 0.03);
    }
}

#[test]
fn a_filter_takes_only_its_own_kind_and_the_lowest_counts() {
    let [low, high] = [2_000, 3_000].map(|hertz| tone(hertz, 48_000, 480));
    let node = scene![
        Music::new(low),
        SoundLoop::new(high),
        LowPass::music(900.0),
        [LowPass::music(400.0), Paused]
    ];
    let mut studio = Studio::of(game().spawn(node.clone()));
    assert_near(gain(studio.ticks(4), 2_000), analogue(2_000, 400.0), 0.003);
    assert_near(gain(&studio, 3_000), 1.0, 0.003);
    let mut play = flipstage_golden::play!(game().spawn(node.clone()));
    play.ticks(2).assert_low_pass(LowPass::music(400.0)).assert_replays();
}

#[test]
fn a_filter_comes_and_goes_without_a_click_and_leaves_no_trace() {
    let music = Music::new(tone(100, 48_000, 480));
    let plain = Studio::of(game().spawn(music.clone())).ticks(20).left();
    for is_own in [false, true] {
        let mut studio = Studio::new();
        let tune = studio.world().spawn(music.clone());
        let before = studio.ticks(2).world().snapshot();
        match is_own {
            true => studio.world().insert(tune, music.clone().low_pass(-5.0)).unwrap(),
            false => _ = studio.world().spawn(LowPass::all(10.0)),
        }
        assert!(gain(studio.ticks(12), 100) < 0.04);
        studio.world().restore(&before);
        let left = studio.ticks(6).left();
        assert!(steepest(&left) < 1.5 * steepest(&plain));
        assert_eq!(left[18 * TICK..], plain[18 * TICK..]);
    }
}

#[test]
fn a_muffled_click_rings_out_whole_and_ends() {
    let mut studio = Studio::new();
    studio.world().play_sound(flat("click", 1.0, 8).low_pass(100.0));
    let left = studio.ticks(3).left();
    assert_near(left.iter().sum(), 8.0, 0.01);
    assert_eq!(left[2 * TICK..], [0.0; TICK]);
}

#[test]
fn places_times_and_filters_are_in_the_sound_hash() {
    let cases: [fn(&mut World); 11] = [
        |_| {},
        |it| it.play_sound(ruler()),
        |it| it.play_sound(ruler().at(vec2(1.0, 0.0))),
        |it| it.play_sound(ruler().start_at(0.5)),
        |it| it.play_sound(ruler().low_pass(500.0)),
        |it| _ = it.spawn((SoundLoop::new(ruler()).range(9.0), Transform::xy(1.0, 0.0))),
        |it| _ = it.spawn((SoundLoop::new(ruler()).range(9.0), Transform::xy(2.0, 0.0))),
        |it| _ = it.spawn(LowPass::music(500.0)),
        |it| _ = it.spawn(LowPass::music(600.0)),
        |it| it.seek_music(0.5),
        |it| it.seek_music(0.6),
    ];
    let hashes = cases.map(|ask| {
        let game = game().spawn(Music::new(ruler())).systems_in(Startup, ask);
        let recording = run(game, "1 end", false).1;
        recording.rsplit_once(" sound ").unwrap().1.to_owned()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), cases.len());
}

/// Stored replays hold these terms, which `docs/formats.md` defines.
#[test]
fn a_sound_without_any_of_those_has_a_plain_term_in_the_hash() {
    let node = scene![Music::new(ruler()).fade(2.0), SoundLoop::new(ruler()).pan(0.5)];
    let game = game().spawn(node).systems(|world: &mut World| world.play_sound(ruler().pitch(2.0)));
    let terms = [
        ("music", [1.0_f32, 1.0], 1.0_f32, 2.0_f32),
        ("loop", [0.5, 1.0], 1.0, 0.0),
        ("cue", [1.0, 1.0], 2.0, 0.0),
    ];
    let sum = terms.iter().fold(0_u64, |sum, (role, gains, pitch, fade)| {
        sum.wrapping_add(flipstage::state::hash(&(role, ruler(), gains, pitch, fade)))
    });
    let recording = run(game, "1 end", false).1;
    let check = recording.lines().rfind(|line| line.contains(" check ")).unwrap();
    let last: u64 = check.split(' ').next().unwrap().parse().unwrap();
    let wanted = (0..=last)
        .fold(0_u64, |hash, _| hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(sum));
    assert!(check.ends_with(&format!(" sound {wanted:016x}")), "{check}");
}
