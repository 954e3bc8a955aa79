use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::census::{Census, FEWEST, PATIENCE};
use super::fireflies::Firefly;
use super::game;

const QUICK: f32 = 0.005;
const SLOW: f32 = 0.02;

fn census(play: &Play) -> &Census {
    play.world().res()
}

fn places(play: &Play) -> Vec<Vec2> {
    let swarm = play.world().query_filtered::<&Transform, With<Firefly>>();
    swarm.iter().map(|transform| transform.position).collect()
}

#[test]
fn without_frame_times_only_the_first_few_hatch() {
    let mut play = play!(game(), seed = 7);
    let count = census(play.ticks(30)).count;
    assert!((FEWEST..FEWEST + 25).contains(&count));
    assert_eq!(places(play.ticks(60)).len(), count as usize);
}

#[test]
fn a_short_stall_only_holds_the_swarm_back() {
    let mut play = play!(game(), seed = 7);
    let before = census(play.frame_time(QUICK).ticks(40)).count;
    assert_eq!(census(play.frame_time(SLOW).ticks(u64::from(PATIENCE) - 1)).count, before);
    assert!(census(play.frame_time(QUICK).ticks(1)).count > before);
    assert!(!census(play.frame_time(SLOW).ticks(u64::from(PATIENCE) - 1)).is_over());
}

#[test]
fn a_lasting_drop_ends_the_count_until_space_starts_another() {
    let mut play = play!(game(), seed = 7);
    let reached = census(play.frame_time(QUICK).ticks(40)).count;
    play.frame_time(SLOW).ticks(PATIENCE.into()).frame_time(QUICK).ticks(10);
    assert_eq!((places(&play).len() as u32, census(&play).best), (reached, reached));
    play.tap(Button::Space).ticks(1);
    assert_eq!((places(&play).len(), census(&play).count, census(&play).best), (20, 20, reached));
}

#[test]
fn the_swarm_gathers_round_the_pointer_while_the_button_is_held() {
    let mut play = play!(game(), seed = 7);
    let farthest = |play: &Play| {
        places(play).iter().map(|place| place.distance(vec2(100.0, 50.0))).fold(0.0, f32::max)
    };
    assert!(farthest(play.pointer(100.0, 50.0).ticks(200)) > 200.0);
    assert!(farthest(play.press(Button::MouseLeft).ticks(200)) < 62.0);
}

#[test]
fn the_demo_grows_until_its_frames_are_slow() {
    let mut play = play!(game(), seed = 7);
    play.queue_replay(include_str!("demo.replay")).ticks(40).golden("hatching");
    let reached = census(play.ticks(80)).count;
    assert!(reached > 4_000 && census(play.ticks(45)).is_over());
    assert_eq!(places(play.ticks(165)).len(), reached as usize);
    play.assert_replays();
}
