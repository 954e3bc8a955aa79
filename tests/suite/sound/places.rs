use flipstage::prelude::*;
use flipstage::sound::Ear;

use super::*;

fn hum() -> Sound {
    flat("hum", 0.5, 48_000)
}

impl Studio {
    /// The gains of a [`hum`] after another tick.
    #[track_caller]
    fn assert_gains(&mut self, wanted: [f32; 2]) {
        let last = *self.ticks(1).mix().last().unwrap();
        (0..2).for_each(|side| assert_near(2.0 * last[side], wanted[side], 1e-3));
    }

    fn put(&mut self, node: Entity, place: Transform) -> &mut Self {
        self.world().insert(node, place).unwrap();
        self
    }
}

#[test]
fn a_sound_on_a_node_follows_that_the_camera_and_an_ear() {
    for is_loop in [false, true] {
        let mut studio = Studio::new();
        let hive = studio.world().spawn(Transform::xy(20.0, 0.0));
        let bee = studio.world().spawn_child(hive, Transform::xy(30.0, 0.0)).unwrap();
        match is_loop {
            true => studio.world().insert(bee, SoundLoop::new(hum()).range(100.0)).unwrap(),
            false => studio.world().play_sound(hum().on(bee).range(100.0)),
        }
        studio.assert_gains([0.25, 0.5]);
        studio.put(hive, Transform::xy(-30.0, 75.0)).assert_gains([0.25, 0.25]);
        let before = studio.world().snapshot();
        let camera = studio.world().spawn((Camera::default(), Transform::xy(20.0, 75.0)));
        studio.assert_gains([0.8, 0.64]);
        studio.put(camera, Transform::xy(20.0, 75.0).rotated(PI)).assert_gains([0.64, 0.8]);
        let hero = studio.world().spawn((Ear, Transform::xy(500.0, 0.0)));
        studio.assert_gains([0.0, 0.0]);
        studio.put(hero, Transform::xy(0.0, 75.0)).assert_gains([1.0, 1.0]);
        studio.world().spawn((Ear, Transform::xy(900.0, 0.0)));
        studio.assert_gains([1.0, 1.0]);
        studio.world().restore(&before);
        studio.assert_gains([0.25, 0.25]);
        assert!(steepest(&studio.left()) < 0.5 / 400.0, "no click");
    }
}

#[test]
fn a_one_shot_outlives_its_node_and_reaches_as_far_as_the_view_is_wide() {
    let slay = |bats: Query<Entity, With<Name>>, mut commands: Commands| {
        for bat in bats {
            commands.play_sound(hum().on(bat));
            commands.despawn(bat);
            commands.play_sound(hum().on(bat));
        }
    };
    let game = Game::new("cave", 200, 100).spawn(Camera::zoom(2.0)).systems(slay);
    let mut studio = Studio::of(game.spawn((Name::new("bat"), Transform::xy(-50.0, 0.0))));
    studio.assert_gains([0.5, 0.25]);
    studio.assert_gains([0.5, 0.25]);
}

#[test]
fn sounds_out_of_range_take_no_voice_and_join_in_partway() {
    let mut studio = Studio::new();
    studio.world().play_sound(flat("near", 0.125, 48_000));
    (0..100).for_each(|_| studio.world().play_sound(hum().at(vec2(-900.0, 0.0))));
    studio.world().play_sound(ruler().at(vec2(900.0, 0.0)));
    assert_eq!(studio.ticks(10).left(), [0.125; 10 * TICK]);
    studio.world().spawn((Ear, Transform::xy(900.0, 0.0)));
    let left = studio.ticks(1).left();
    assert_eq!(place(left[10 * TICK + 700] - 0.125), 10 * TICK + 700);
    assert!(steepest(&left) < 1e-3);
}

#[test]
fn a_test_can_assert_on_places_and_a_game_with_them_replays() {
    let step = flat("step", 0.1, 9);
    let walker = (Transform::xy(-25.0, 0.0), SoundLoop::new(hum()).range(50.0));
    let game = game().spawn(scene![walker, Action::sound(step.range(100.0).volume(2.0))]);
    let mut play = flipstage_golden::play!(game);
    play.ticks(3).assert_replays().assert_played(&step).volume(1.5).pan(-0.25).times(1);
    play.assert_loop_heard(&hum(), 0.5, -0.5);
    let miss = std::panic::AssertUnwindSafe(|| _ = play.assert_loop_heard(&hum(), 1.0, 0.0));
    let message = std::panic::catch_unwind(miss).unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("volume 0.5, pan -0.5"), "{message}");
}

#[test]
fn what_makes_no_sense_fails_the_tick() {
    use flipstage::sound::LowPass;
    let cases: [(fn(&mut World), &str); 10] = [
        (|it| it.play_sound(hum().range(9.0)), "a range but no place"),
        (|it| it.play_sound(hum().at(Vec2::NAN)), "its place is"),
        (|it| it.play_sound(hum().start_at(f32::NAN)), "its start is NaN"),
        (|it| _ = it.spawn(SoundLoop::new(hum()).range(f32::NAN)), "loop's range is NaN"),
        (|it| _ = it.spawn(Music::new(hum()).low_pass(f32::NAN)), "music's low pass is NaN"),
        (|it| _ = it.spawn(LowPass::effects(f32::NAN)), "low pass for effects is NaN"),
        (|it| _ = it.insert_resource(LowPass::all(99.0)), "`LowPass` does nothing as a resource"),
        (|it| _ = it.insert_resource(Ear), "`Ear` does nothing as a resource"),
        (|it| it.seek_music(1.0), "since there is none"),
        (|it| it.seek_music(f32::INFINITY), "the time to seek is inf"),
    ];
    for (ask, cause) in cases {
        let mut studio = Studio::new();
        ask(studio.world());
        let error = studio.stage.tick(&[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_long_shot_follows_its_node_through_many_short_ones() {
    let mut studio = Studio::new();
    let car = studio.world().spawn(Transform::IDENTITY);
    studio.world().play_sound(hum().on(car).range(100.0));
    for _ in 0..40 {
        (0..3).for_each(|_| studio.world().play_sound(flat("tick", 0.0, TICK).at(Vec2::ZERO)));
        studio.ticks(1);
    }
    studio.put(car, Transform::xy(0.0, 75.0)).assert_gains([0.25, 0.25]);
}
