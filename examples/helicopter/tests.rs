use flipstage::prelude::*;
use flipstage::state::Value;
use flipstage_golden::{Play, play};

use super::game;
use super::rules::{Flight, Stretch, flights};

const TICK: f32 = 1.0 / 60.0;

fn flight(play: &Play) -> &Flight {
    play.world().res()
}

fn is_wrecked(world: &World) -> bool {
    world.res::<Flight>().wrecked.is_some()
}

fn helicopter(play: &Play) -> Vec2 {
    let entity = play.world().named("helicopter").unwrap();
    play.world().get::<WorldTransform>(entity).unwrap().position()
}

/// Steers for a height, and stops early at a crash.
fn fly_at(play: &mut Play, height: f32, ticks: u32) {
    for _ in 0..ticks {
        match flight(play) {
            Flight { wrecked: Some(_), .. } => break,
            flight if flight.position.y < height => play.press(Button::Space),
            _ => play.release(Button::Space),
        };
        play.ticks(1);
    }
    play.release(Button::Space);
}

#[test]
fn it_is_flying_from_the_start() {
    let mut play = play!(game());
    assert_eq!(helicopter(&play), vec2(-200.0, 0.0));
    play.ticks(30).golden("title");
    // A step shows the sum before it, and the speed lags likewise: 29 steps, with 0 to 28 of gain.
    let fallen =
        (0..29_u8).map(|step| (100.0 + 800.0 * f32::from(step) * TICK) * TICK).sum::<f32>();
    assert!(helicopter(&play).abs_diff_eq(vec2(-200.0 + 29.0 * 4.0, -fallen), 0.01));
    let camera =
        play.world().query_filtered::<&Transform, With<Camera>>().into_iter().next().unwrap();
    assert_eq!((camera.position.x, flight(&play).distance), (120.0, 120.0));
}

#[test]
fn in_a_page_it_waits_for_a_press_and_a_finger_will_do() {
    let mut play = play!(game());
    assert_eq!(flight(play.input(InputEvent::InPage).ticks(300)).distance, 0.0);
    play.input(InputEvent::PointingFinger(0)).touch(0, 0.0, 0.0).ticks(30);
    assert!(flight(&play).distance > 100.0 && helicopter(&play).y > 50.0);
}

#[test]
fn it_climbs_steadily_while_space_is_held_and_then_falls_afresh() {
    let mut play = play!(game());
    let speed = |play: &mut Play| {
        let before = helicopter(play);
        (helicopter(play.ticks(1)) - before) / TICK
    };
    play.ticks(20).press(Button::Space).ticks(1);
    for _ in 0..30 {
        assert!(speed(&mut play).abs_diff_eq(vec2(240.0, 200.0), 0.01));
    }
    play.release(Button::Space).ticks(1);
    assert!(speed(&mut play).abs_diff_eq(vec2(240.0, -100.0), 0.01));
    play.ticks(15);
    assert!(speed(&mut play).abs_diff_eq(vec2(240.0, -300.0), 0.01));
}

#[test]
fn with_no_input_it_dies_and_stays_dead() {
    let mut play = play!(game());
    play.until(60, is_wrecked);
    let (place, score) = (helicopter(&play), flight(&play).distance);
    assert!(place.y < -270.0);
    play.ticks(300);
    assert!(is_wrecked(play.world()));
    assert_eq!((helicopter(&play), flight(&play).distance), (place, score));
}

#[test]
fn it_dies_at_the_top_of_the_screen() {
    let mut play = play!(game());
    play.press(Button::Space).until(90, is_wrecked);
    assert!(helicopter(&play).y > 280.0);
}

#[test]
fn any_touch_of_a_block_is_a_crash() {
    let cave = vec![Stretch { left: 0.0, ceiling: 100.0, floor: 200.0 }];
    let crashes = |x, y| {
        Flight { position: vec2(x, y), cave: cave.clone(), ..Flight::default() }.has_crashed()
    };
    assert!(!crashes(100.0, 184.0) && crashes(100.0, 185.0));
    assert!(!crashes(100.0, -84.0) && crashes(100.0, -85.0));
    assert!(!crashes(-27.0, -200.0) && crashes(-26.0, -200.0));
    assert!(!crashes(267.0, 250.0) && crashes(266.0, 250.0));
}

#[test]
fn flying_into_the_cave_ends_the_game_and_space_starts_another() {
    let mut play = play!(game(), seed = 3);
    fly_at(&mut play, 0.0, 300);
    fly_at(&mut play, -140.0, 600);
    let crash = flight(&play).clone();
    assert!(crash.wrecked.is_some() && crash.position.y > -200.0);

    play.ticks(10).tap(Button::Space).ticks(22).golden("end");
    assert!(is_wrecked(play.world()), "a tap right after the crash is ignored");
    play.tap(Button::Space).ticks(1);
    let again = flight(&play);
    assert_eq!((again.wrecked, again.distance, again.best), (None, 0.0, crash.distance));
    assert_eq!((helicopter(&play), again.cave.len()), (vec2(-200.0, 0.0), 1));
    play.assert_replays();
}

#[test]
fn each_second_adds_blocks_just_off_screen() {
    let mut play = play!(game(), seed = 5);
    let mut depths = Vec::new();
    for second in 0..12_u8 {
        let Flight { cave, distance, .. } = flight(&play);
        let newest = cave.last().unwrap();
        assert_eq!((*distance, newest.left), (f32::from(second) * 240.0, distance + 400.0));
        assert!(cave.windows(2).all(|pair| pair[0].left + 240.0 == pair[1].left));
        assert_eq!(cave.len(), usize::from(second + 1).min(5));
        depths.extend([newest.ceiling as u32, newest.floor as u32]);
        fly_at(&mut play, 0.0, 60);
    }
    depths.sort_unstable();
    depths.dedup();
    assert!(depths.len() > 12 && depths.iter().all(|depth| *depth <= 200), "{depths:?}");
}

#[test]
fn the_seed_decides_the_cave() {
    let first = |seed| Value::of(&game().start(seed).unwrap().world().res::<Flight>().cave);
    assert_eq!(first(1), first(1));
    assert_ne!(first(1), first(2));
}

#[test]
fn a_hundred_puffs_come_in_nine_seconds_and_each_lasts_half_a_second() {
    let (mut play, mut puffs, mut oldest) = (play!(game()), 0, 0.0_f32);
    for _ in 0..540 {
        fly_at(&mut play, 0.0, 1);
        let smoke = &flight(&play).smoke;
        puffs += smoke.iter().filter(|puff| puff.age == 0.0).count();
        oldest = oldest.max(smoke[0].age);
    }
    assert_eq!((puffs, oldest), (100, 29.0 / 60.0));
}

#[test]
fn a_snapshot_in_mid_flight_goes_on_identically() {
    let mut stage = game().start(9).unwrap();
    let input = |tick: u64| match tick % 36 {
        18 => vec![InputEvent::Press(Button::Space)],
        0 => vec![InputEvent::Release(Button::Space)],
        _ => Vec::new(),
    };
    (0..100).for_each(|tick| stage.tick(&input(tick)).unwrap());
    assert!(!is_wrecked(stage.world()));
    let mut snapshot = stage.clone();
    let run = |stage: &mut flipstage::Stage| -> Vec<u64> {
        let hash_after = |tick| {
            stage.tick(&input(tick)).unwrap();
            stage.world().state_hash()
        };
        (100..300).map(hash_after).collect()
    };
    assert_eq!(run(&mut stage), run(&mut snapshot));
}

#[test]
fn the_state_stays_bounded_over_an_hour() {
    let (mut wire, mut flight) = (flights().seeded(1), Flight::default());
    let mut sizes = Vec::new();
    for tick in 1..=60 * 60 * 60 {
        flight = wire.step(TICK, &(flight.position.y < 0.0)).unwrap().unwrap();
        if tick % 601 == 0 {
            sizes.push(Value::of(&wire).to_string().len());
        }
    }
    assert_eq!((flight.wrecked, flight.distance), (None, 3600.0 * 240.0));
    // Numbers gain digits, and the count of puffs and blocks swings by one.
    assert!(sizes.iter().all(|size| *size < sizes[0] * 5 / 4), "{sizes:?}");
}

#[test]
fn the_demo_survives_thirty_seconds() {
    let mut play = play!(game(), seed = 7);
    play.queue_replay(include_str!("demo.replay")).ticks(600).golden("cave_and_smoke");
    let early = play.world().entity_count();
    play.ticks(1200);
    assert_eq!((flight(&play).wrecked, flight(&play).distance), (None, 30.0 * 240.0));
    assert!(play.world().entity_count() < 2 * early, "what has gone by is despawned");
}
