use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::game;
use super::level::GROUND;
use super::rules::{FLAP, Phase, Run};

fn run(play: &Play) -> Run {
    *play.world().res()
}

fn bird<T: Component>(play: &Play) -> T {
    Scene::of(play.world()).get::<T>("bird").unwrap().clone()
}

/// The centre of each gap, from left to right.
fn gaps(play: &Play) -> Vec<Vec2> {
    let scene = Scene::of(play.world());
    let place = |pair| scene.get::<Transform>(pair).unwrap().position;
    scene.children("pipes").into_iter().map(place).collect()
}

/// Flaps whenever the bird sinks to the lower edge of the next gap.
fn fly(play: &mut Play, ticks: u32) {
    for _ in 0..ticks {
        let place = bird::<Transform>(play).position;
        let next = gaps(play).into_iter().find(|gap| gap.x > place.x - 17.0);
        let is_rising =
            Scene::of(play.world()).get::<Velocity>("bird").is_some_and(|own| own.y > 50.0);
        if next.is_none_or(|gap| place.y < gap.y - 8.0 && !is_rising) {
            play.tap(Button::Space);
        }
        play.ticks(1);
    }
}

#[test]
fn the_bird_hovers_under_the_title_until_the_first_flap() {
    let mut play = play!(game(), seed = 7);
    play.ticks(600).golden("title");
    assert_eq!(
        (run(&play).phase, bird::<Transform>(&play).position),
        (Phase::Ready, vec2(-33.0, 25.0))
    );
    assert!(gaps(&play).is_empty());
}

#[test]
fn a_flap_sets_the_speed_and_the_bird_tilts_with_it() {
    let mut play = play!(game(), seed = 7);
    play.tap(Button::MouseLeft).ticks(1);
    play.assert_played(asset!("../platformer/assets/sounds/jump.wav")).at(0);
    assert!((bird::<Velocity>(&play).y - (FLAP - 250.0 / 60.0)).abs() < 0.01);
    assert!((bird::<Transform>(&play).rotation - 0.25).abs() < 0.001);
    assert!((bird::<Transform>(play.ticks(40)).rotation + 0.75).abs() < 0.001);
    assert!((bird::<Transform>(play.ticks(15)).rotation + 1.0).abs() < 0.001);
}

#[test]
fn pipes_come_evenly_score_once_each_and_leave() {
    let mut play = play!(game(), seed = 7);
    fly(&mut play, 1800);
    // The first pair scores after 2.7 s, and another every 1.5 s.
    assert_eq!((run(&play).phase, run(&play).score), (Phase::Flying, 19));
    let gaps = gaps(&play);
    assert_eq!(gaps.len(), 3);
    assert!(gaps.windows(2).all(|pair| (pair[1].x - pair[0].x - 100.0).abs() < 0.01));
    play.assert_replays();
}

#[test]
fn the_seed_decides_the_heights() {
    let heights = |seed| {
        let mut play = play!(game(), seed = seed);
        fly(&mut play, 200);
        gaps(&play)
    };
    assert_eq!(heights(1), heights(1));
    assert_ne!(heights(1), heights(2));
}

#[test]
fn a_crash_stops_the_world_and_spins_the_bird_twice_in_a_second() {
    let mut play = play!(game(), seed = 7);
    play.tap(Button::Space).until(120, |world| world.res::<Run>().phase == Phase::Crashed);
    let (before, stopped) = (bird::<Transform>(&play), gaps(&play));
    assert!((before.position.y - (GROUND + 8.0)).abs() < 3.0);
    assert_eq!(run(play.tap(Button::Space).ticks(59)).phase, Phase::Crashed);
    assert_eq!(run(play.ticks(1)).phase, Phase::Over);
    assert!((bird::<Transform>(&play).rotation - (before.rotation - 2.0 * TAU)).abs() < 0.001);
    assert_eq!(gaps(&play), stopped);
}

#[test]
fn there_is_no_way_over_the_pipes() {
    let mut play = play!(game(), seed = 7);
    (0..40).for_each(|_| _ = play.tap(Button::Up).ticks(4));
    assert_eq!((run(&play).phase, run(&play).score), (Phase::Crashed, 0));
}

#[test]
fn the_demo_scores_crashes_and_starts_again_with_its_best() {
    let mut play = play!(game(), seed = 7);
    play.queue_replay(include_str!("demo.replay")).ticks(420).golden("flying");
    play.until(900, |world| world.res::<Run>().phase == Phase::Over).ticks(40).golden("over");
    assert_eq!(run(&play).score, 6);
    play.until(120, |world| world.res::<Run>().phase == Phase::Ready);
    assert_eq!((run(&play).score, run(&play).best, gaps(&play).len()), (0, 6, 0));
    play.assert_replays();
}

#[test]
fn the_game_holds_no_mutable_reference() {
    let sources = [
        include_str!("mod.rs"),
        include_str!("level.rs"),
        include_str!("rules.rs"),
        include_str!("hud.rs"),
    ];
    assert!(sources.iter().all(|source| !source.to_lowercase().contains("mut ")));
}
