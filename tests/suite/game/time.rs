use flipstage::prelude::*;
use flipstage::time::Seconds;

/// The time of each tick.
fn times(rate: u32, ticks: u32) -> Vec<Time> {
    let mut stage = Game::new("time", 8, 8).tick_rate(rate).start(0).unwrap();
    (0..ticks).map(|_| stage.tick(&[]).map(|()| *stage.world().res::<Time>()).unwrap()).collect()
}

#[test]
fn every_fires_in_the_tick_that_reaches_each_multiple_at_any_rate() {
    for rate in [30, 50, 60, 120, 144] {
        let times = times(rate, 9 * rate);
        for (period, hundredths) in [(0.09, 9), (1.5, 150), (0.1, 10)] {
            let fired: Vec<u64> =
                times.iter().filter(|time| time.every(period)).map(Time::ticks).collect();
            let laps = 1..=900 / hundredths;
            let expected: Vec<u64> =
                laps.map(|lap: u64| (lap * hundredths * u64::from(rate)).div_ceil(100)).collect();
            assert_eq!(fired, expected, "every {period} at {rate} Hz");
        }
    }
}

#[test]
fn a_repeating_timer_counts_every_period_that_it_passes() {
    let time = times(60, 1)[0];
    let mut timer = Timer::repeating(0.005);
    assert_eq!([(); 6].map(|()| timer.tick(&time)), [3, 3, 4, 3, 3, 4]);
    (6..216_000).for_each(|_| _ = timer.tick(&time));
    assert_eq!((timer.periods(), timer.is_finished()), (720_000, false));
}

#[test]
fn a_timer_that_runs_once_ends_once_and_can_be_reset() {
    let time = times(60, 1)[0];
    let mut timer = Timer::once(0.05);
    for _ in 0..2 {
        let seen = [(); 4].map(|()| (timer.tick(&time), (timer.fraction() * 3.0).round()));
        assert_eq!(seen, [(0, 1.0), (0, 2.0), (1, 3.0), (0, 3.0)]);
        assert!(timer.is_finished());
        timer.reset();
    }
    assert_eq!(Timer::once(0.0).tick(&time), 1);
}

#[test]
fn a_timer_tells_the_seconds_that_are_left() {
    let time = times(4, 1)[0];
    let left = |mut timer: Timer| [(); 4].map(|()| (timer.remaining(), timer.tick(&time)).0);
    assert_eq!(left(Timer::once(0.5)), [0.5, 0.25, 0.0, 0.0]);
    assert_eq!(left(Timer::repeating(0.5)), [0.5, 0.25, 0.5, 0.25]);
}

#[test]
#[should_panic(expected = "a period must be finite and more than zero, but is 0 seconds")]
fn a_period_of_zero_is_refused() {
    times(60, 1)[0].every(0.0);
}

#[test]
fn a_bad_rate_or_frame_names_the_game_and_the_limit() {
    let error = |game: Game| game.start(0).err().unwrap().to_string();
    assert_eq!(
        error(Game::new("a", 8, 8).tick_rate(0)),
        "game \"a\": the tick rate is 0, but must be from 1 to 1000"
    );
    for (width, height) in [(0, 8), (8, u32::MAX), (16_000, 16_000)] {
        assert!(
            error(Game::new("a", width, height))
                .starts_with("game \"a\": the frame cannot be made")
        );
    }
}

#[test]
fn the_parts_of_a_tick_run_in_the_documented_order() {
    #[derive(Component, Clone, Default)]
    struct Seen(Vec<f32>);

    let look = |places: Query<&Transform, With<Body>>, mut seen: ResMut<Seen>| {
        seen.0.push(places.single().unwrap().position.x.round());
    };
    let game = Game::new("order", 8, 8)
        .resource(Seen::default())
        .spawn((
            Body::dynamic(),
            Collider::circle(1.0),
            Velocity::xy(60.0, 0.0),
            Action::move_to_x(10.0, 0.0),
        ))
        .systems(look)
        .systems_in(PostUpdate, look)
        .view(|seen: &Seen| scene![Name::new("view"), Transform::xy(seen.0.iter().sum(), 0.0)]);
    let mut stage = game.start(0).unwrap();
    stage.tick(&[]).unwrap();
    assert_eq!(stage.world().res::<Seen>().0, [0.0, 11.0]);
    assert_eq!(Scene::of(stage.world()).get::<WorldTransform>("view").unwrap().position().x, 11.0);
}

#[derive(Component, Clone)]
struct Age(Seconds);

system!(
    #[each]
    fn grow_old(age: &mut Age, pace: Option<&Pace>, time: Res<Time>) {
        age.0 += time.exact_delta().at(pace);
    }
);

#[test]
fn seconds_that_a_game_adds_up_are_exact_at_any_rate_and_speed() {
    for rate in [1, 7, 60, 144] {
        for (above, below) in [(0, 1), (7, 10), (1, 13), (1, 1), (5, 2)] {
            let node = (Age(Seconds::ZERO), Speed(above as f32 / below as f32));
            let game = Game::new("age", 8, 8).tick_rate(rate).spawn(node).systems(grow_old);
            let mut stage = game.start(0).unwrap();
            (0..3 * rate).for_each(|_| stage.tick(&[]).unwrap());
            let age = stage.world().query::<&Age>().single().unwrap().0;
            assert_eq!(age, Seconds::of(3 * above, below), "{above}/{below} at {rate} Hz");
            assert_eq!(age.count(1_000), 3_000 * above / u64::from(below));
        }
    }
}
