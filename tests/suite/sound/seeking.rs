use flipstage::asset::Asset;
use flipstage::prelude::*;

use super::*;

/// The frame of a [`ruler`] that would come after another tick.
fn reached(studio: &mut Studio) -> usize {
    place(*studio.ticks(1).left().last().unwrap()) + 1
}

#[test]
fn each_kind_of_sound_starts_at_a_time() {
    let cases: [(fn(&mut World), usize); 6] = [
        (|it| it.play_sound(ruler().start_at(0.5)), 24_000 + TICK),
        (|it| it.play_sound(ruler().start_at(-3.0)), TICK),
        (|it| it.play_sound(ruler().start_at(f32::MAX)), 1),
        (|it| _ = it.spawn(SoundLoop::new(ruler()).start_at(7.25)), 12_000 + TICK),
        (|it| _ = it.spawn(Music::new(ruler()).start_at(0.25)), 12_000 + TICK),
        (|it| _ = it.spawn(Music::once(ruler()).start_at(1.25)), 1),
    ];
    for (ask, wanted) in cases {
        let mut studio = Studio::new();
        ask(studio.world());
        assert_eq!(reached(&mut studio), wanted);
        assert!(steepest(&studio.left()) < 0.003, "no click");
    }
}

#[test]
fn a_file_gives_the_same_samples_from_any_time() {
    let files: [&[u8]; 5] = [
        LONG_OGG,
        SHORT_OGG,
        include_bytes!("files/looped.ogg"),
        include_bytes!("files/long.mp3"),
        include_bytes!("files/long.flac"),
    ];
    for (index, file) in files.into_iter().enumerate() {
        let sound = Sound::from_bytes("file", file).unwrap();
        let frames: Vec<Frame> = sound.frames().collect();
        let span = sound.loop_frames().unwrap_or(0..frames.len() as u64);
        let (first, end) = (span.start as usize, span.end as usize);
        let music = Music::new(&sound).pitch(48_000.0 / sound.rate() as f32);
        for from in [end / 50, end / 2, end - 1_000, end + end / 3] {
            let mut studio = Studio::of(game().spawn(music.clone()));
            studio.ticks(1).world().seek_music(from as f32 / sound.rate() as f32);
            for (step, found) in studio.ticks(3).mix()[TICK..].iter().enumerate().skip(GLIDE) {
                let at = from + step;
                let wanted =
                    frames[if at < end { at } else { first + (at - first) % (end - first) }];
                assert!((found[0] - wanted[0]).abs() < 1e-3, "file {index} from {from}: {step}");
            }
        }
    }
}

#[test]
fn a_jump_reaches_what_is_paused_covered_or_over() {
    let mut studio = Studio::new();
    let motor = studio.world().spawn((SoundLoop::new(ruler()), Paused));
    studio.ticks(2).world().seek_sound(motor, 0.5);
    assert_eq!(reached(&mut studio), 1);
    studio.world().remove::<Paused>(motor).unwrap();
    assert_eq!(reached(&mut studio), 24_000 + TICK);

    let mut studio = Studio::new();
    let level = studio.world().spawn(Music::once(ruler()));
    let boss = studio.world().spawn(Music::new(flat("boss", 0.0, 9)));
    studio.world().seek_sound(level, 0.95);
    assert_eq!(reached(&mut studio), 1);
    studio.world().despawn(boss).unwrap();
    assert_eq!(reached(&mut studio), 45_600 + TICK);
    assert_eq!(reached(studio.ticks(5)), 1);
    studio.world().seek_music(0.25);
    assert_eq!(reached(&mut studio), 12_000 + TICK);
}

#[test]
fn a_jump_makes_no_click_and_leaves_a_fade_as_it_was() {
    let [plain, sought] = [false, true].map(|seeks| {
        let mut studio = Studio::of(game().spawn(Music::new(tone(100, 48_000, 4_800)).fade(1.0)));
        studio.ticks(20);
        if seeks {
            // Half a wave on from where it is.
            studio.world().seek_music(400.0 / 48_000.0);
        }
        studio.ticks(3).left()
    });
    assert!(steepest(&sought) < 0.006);
    (21 * TICK..23 * TICK).for_each(|at| assert_near(sought[at], -plain[at], 1e-4));
}

#[test]
fn going_back_neither_repeats_nor_undoes_a_jump_and_may_ask_for_one() {
    let mut studio = Studio::of(game().spawn(Music::new(ruler())));
    let before = studio.ticks(1).world().snapshot();
    studio.world().seek_music(0.5);
    let after = studio.ticks(1).world().snapshot();
    for (snapshot, ticks) in [(&before, 2), (&after, 3)] {
        studio.world().restore(snapshot);
        assert_eq!(reached(&mut studio), 24_000 + ticks * TICK);
    }
    studio.world().add_systems(Update, move |world: &mut World| {
        world.seek_music(0.25);
        world.restore(&after);
    });
    assert_eq!(reached(&mut studio), 12_000 + TICK);
}

#[test]
fn a_test_can_assert_on_times() {
    let mut play = flipstage_golden::play!(game().spawn(Music::new(ruler())));
    play.world_mut().seek_music(0.5);
    play.world_mut().play_sound(ruler().start_at(0.25).low_pass(300.0));
    play.ticks(2)
        .assert_sought(&ruler(), 0.5)
        .assert_played(&ruler())
        .start_at(0.25)
        .low_pass(300.0);
    assert_eq!(play.soundtrack().seeks(), [(0, ruler(), 0.5)]);
}

#[test]
fn a_jump_before_going_back_is_one_in_the_music_that_comes_back() {
    let mut studio = Studio::of(game().spawn(Music::new(ruler())));
    let before = studio.ticks(1).world().snapshot();
    studio.world().spawn(Music::new(flat("boss", 0.0, 48_000)));
    studio.ticks(1).world().add_systems(Update, move |world: &mut World| {
        world.seek_music(0.25);
        world.restore(&before);
    });
    assert_eq!(reached(&mut studio), 12_000 + TICK);
}

#[test]
fn a_jump_that_a_rollback_brings_is_made_and_not_made_again() {
    let mut stage = game().spawn(Music::new(ruler())).start(0).unwrap();
    let mut listener = flipstage::sound::output::Listener::default();
    let mut orders = |undone: u64, seeks: bool| {
        listener.undo(undone);
        if seeks {
            stage.world_mut().seek_music(0.5);
        }
        stage.tick(&[]).unwrap();
        listener.listen(stage.world()).count()
    };
    (0..3).for_each(|_| _ = orders(0, false));
    assert_eq!([orders(1, true) > 0, orders(1, true) > 0], [true, false]);
}
