use flipstage::prelude::*;

use super::*;

#[test]
fn a_loop_follows_its_fields_and_ends_with_its_entity_without_a_click() {
    let mut studio = Studio::new();
    let car = studio.world().spawn(SoundLoop::new(flat("motor", 0.5, 7)));
    let motor = studio.ticks(2).world().get_mut::<SoundLoop>(car).unwrap();
    (motor.volume, motor.pan) = (0.5, 0.5);
    studio.ticks(2).world().despawn(car).unwrap();
    let mix = studio.ticks(2).mix();
    let settled = [0, 2, 4].map(|tick| mix[tick * TICK + GLIDE]);
    assert_eq!(settled, [[0.5, 0.5], [0.125, 0.25], [0.0, 0.0]]);
    assert!(mix[0][0] < 0.003 && steepest(&side(&mix, 0)) < 0.003);
}

#[test]
fn a_change_of_pitch_keeps_the_wave_whole() {
    let mut studio = Studio::new();
    let car = studio.world().spawn(SoundLoop::new(tone(250, 8_000, 32)));
    studio.ticks(7).world().get_mut::<SoundLoop>(car).unwrap().pitch = 2.0;
    let left = studio.ticks(6).left();
    assert_near(strength(&left[TICK..7 * TICK], 250), 0.5, 0.001);
    assert_near(strength(&left[7 * TICK..], 500), 0.5, 0.001);
    assert!(steepest(&left) < 1.01 * 0.5 * TAU * 500.0 / 48_000.0);
}

#[test]
fn a_paused_ancestor_makes_loops_and_music_wait() {
    for child in [scene![SoundLoop::new(ruler())], scene![Music::new(ruler())]] {
        let mut studio = Studio::new();
        let level = studio.world().spawn(scene![..child]);
        studio.ticks(5).world().insert(level, Paused).unwrap();
        studio.ticks(20).world().remove::<Paused>(level).unwrap();
        let left = studio.ticks(2).left();
        assert!(left[5 * TICK + GLIDE..25 * TICK].iter().all(|sample| *sample == 0.0));
        assert_eq!(place(left[26 * TICK]), 6 * TICK + GLIDE);
    }
}

#[test]
fn music_fades_in_and_out_in_its_time() {
    let mut studio = Studio::new();
    let band = studio.world().spawn(Music::new(flat("theme", 0.5, 9)).fade(1.0).volume(0.5));
    studio.ticks(90).world().despawn(band).unwrap();
    let left = studio.ticks(90).left();
    for (tick, wanted) in [(0, 0.0), (30, 0.75), (60, 1.0), (90, 1.0), (120, 0.75), (150, 0.0)] {
        assert_near(left[tick * TICK], 0.25 * wanted, 1e-4);
    }
}

#[test]
fn a_newer_tune_cross_fades_with_one_that_goes_on_later_from_where_it_was() {
    let field = Sound::stereo("field", 48_000, ruler().frames().map(|[it, _]| [it, 0.0])).unwrap();
    let boss = Sound::stereo("boss", 48_000, [[0.0, 0.5]]).unwrap();
    let mut studio = Studio::of(game().spawn(Music::new(field)));
    let dragon = studio.ticks(10).world().spawn(Music::new(boss).fade(0.2));
    studio.ticks(100).world().despawn(dragon).unwrap();
    let mix = studio.ticks(20).mix();
    assert_near(mix[16 * TICK][0], 0.75 * 16.0 / 60.0, 1e-4);
    assert_near(mix[16 * TICK][1], 0.75 * 0.5, 1e-4);
    assert_eq!(mix[22 * TICK], [0.0, 0.5]);
    assert_near(mix[116 * TICK][1], 0.75 * 0.5, 1e-4);
    assert_eq!((place(mix[122 * TICK][0]), mix[122 * TICK][1]), (34 * TICK, 0.0));
}

#[test]
fn a_tune_goes_on_from_entity_to_entity_but_starts_again_after_a_break() {
    let mut studio = Studio::new();
    let first = studio.world().spawn(Music::new(ruler()));
    studio.ticks(10).world().despawn(first).unwrap();
    let second = studio.world().spawn(Music::new(ruler()));
    studio.ticks(10).world().despawn(second).unwrap();
    studio.ticks(1).world().spawn(Music::new(ruler()));
    let left = studio.ticks(2).left();
    assert!((GLIDE..20 * TICK).all(|index| place(left[index]) == index));
    assert_eq!(place(left[22 * TICK]), TICK);
}

#[test]
fn music_that_plays_once_is_followed_by_silence() {
    let left = Studio::of(game().spawn(Music::once(flat("jingle", 0.5, 2_000)))).ticks(9).left();
    assert_eq!(left.iter().rposition(|sample| *sample != 0.0), Some(1_999));
}

#[test]
fn volumes_hold_from_the_first_frame_and_reach_what_is_playing() {
    let theme = Sound::stereo("theme", 48_000, [[0.5, 0.0]]).unwrap();
    let mut studio =
        Studio::of(game().resource(Volumes::default().effects(0.0)).spawn(Music::new(theme)));
    studio.world().play_sound(flat("gong", 0.5, 48_000).pan(1.0));
    *studio.ticks(2).world().res_mut() = Volumes::default().master(0.5).music(0.25);
    let mix = studio.ticks(2).mix();
    assert!(mix[..2 * TICK].iter().all(|[_, right]| *right == 0.0));
    assert_eq!((mix[TICK], mix[3 * TICK]), ([0.5, 0.0], [0.0625, 0.25]));
    assert!(steepest(&side(&mix, 0)) < 0.003 && steepest(&side(&mix, 1)) < 0.003);
}

#[test]
fn a_restored_snapshot_brings_back_its_loops_and_replays_no_one_shot() {
    let mut studio = Studio::new();
    let old = studio.world().spawn(SoundLoop::new(flat("old", 0.125, 9)));
    studio.world().play_sound(flat("checkpoint", 0.5, 9));
    let snapshot = studio.ticks(1).world().snapshot();
    studio.world().despawn(old).unwrap();
    studio
        .world()
        .spawn((SoundLoop::new(flat("new", 0.25, 9)), Music::new(flat("tune", 0.125, 9))));
    studio.world().play_sound(flat("cry", 0.5, 3 * TICK));
    studio.ticks(2).world().restore(&snapshot);
    let left = studio.ticks(2).left();
    assert_eq!([2, 3, 4].map(|tick| left[tick * TICK + GLIDE]), [0.875, 0.625, 0.125]);
    assert_eq!(studio.heard.played().len(), 2);
}

#[test]
fn a_jingle_plays_again_for_a_new_entity_though_the_old_one_stays() {
    let (mut studio, jingle) = (Studio::new(), flat("won", 0.5, 5 * TICK));
    for _ in 0..2 {
        studio.world().spawn(Music::new(flat("level", 0.125, 9)));
        studio.ticks(3).world().spawn(Music::once(jingle.clone()));
        assert_near(*studio.ticks(3).left().last().unwrap(), 0.5, 1e-4);
        assert_eq!(studio.ticks(10).left().last(), Some(&0.0));
    }
}
