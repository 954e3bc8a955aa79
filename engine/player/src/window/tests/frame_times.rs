use std::cell::Cell;
use std::time::Duration;

use flipstage::prelude::*;
use flipstage_core::Stage;
use flipstage_core::math::uvec2;

use crate::window::frame_times::{FrameTimes, Work};

thread_local! {
    static MILLISECONDS: Cell<u64> = const { Cell::new(0) };
    static READINGS: Cell<u64> = const { Cell::new(0) };
}

fn clock() -> Duration {
    READINGS.set(READINGS.get() + 1);
    ms(MILLISECONDS.get())
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn spend(milliseconds: u64) {
    MILLISECONDS.set(MILLISECONDS.get() + milliseconds);
}

#[derive(State)]
struct Errands;

impl flipstage_core::ecs::Schedule for Errands {}

fn think() {
    spend(3);
}

fn fetch() {
    spend(4);
}

fn delegate(world: &mut World) -> Result<(), flipstage_core::Error> {
    spend(1);
    world.run_schedule(Errands)?;
    spend(1);
    Ok(())
}

fn stage() -> Stage {
    let game = Game::new("busy", 8, 8).systems((think, delegate)).systems_in(Errands, fetch);
    game.frame_time_overlay(true).start(0).unwrap()
}

/// Each frame has one tick, and lasts 20 ms.
fn run(times: &mut FrameTimes, stage: &mut Stage, frames: u32) {
    for _ in 0..frames {
        times.watch(stage.world_mut());
        stage.tick(&[]).unwrap();
        spend(11);
        times.note(Work { ticking: ms(9), drawing: ms(5), showing: ms(1) });
    }
}

#[test]
fn each_system_is_charged_for_its_own_time_in_an_average_frame() {
    let mut times = FrameTimes::new(Some(true), false, 60, clock);
    run(&mut times, &mut stage(), 60);
    let summary = times.summary().unwrap();
    assert_eq!((summary.frames_a_second, summary.work.drawing), (50.0, ms(5)));
    let costs: Vec<_> = summary.systems.iter().map(|(name, cost)| (&**name, *cost)).collect();
    assert_eq!(costs[..3], [("fetch", ms(4)), ("think", ms(3)), ("delegate", ms(2))]);
    assert!(costs[3..].contains(&("place_trees", ms(0))));
}

#[test]
fn it_changes_no_state_and_no_frame() {
    let (mut watched, mut alone) = (stage(), stage());
    run(&mut FrameTimes::new(Some(true), false, 60, clock), &mut watched, 30);
    (0..30).for_each(|_| alone.tick(&[]).unwrap());
    assert_eq!(watched.world().state_hash(), alone.world().state_hash());
    assert_eq!(watched.frame().unwrap().hash(), alone.frame().unwrap().hash());

    let hash = |game: Game| game.start(0).unwrap().world().state_hash();
    assert_eq!(hash(Game::new("a", 8, 8).frame_time_overlay(true)), hash(Game::new("a", 8, 8)));
}

#[test]
fn once_closed_it_reads_no_clock() {
    let (mut times, mut stage) = (FrameTimes::new(Some(true), false, 60, clock), stage());
    run(&mut times, &mut stage, 2);
    assert!(times.key(Button::F9, true) && times.key(Button::F9, false));
    let readings = READINGS.get();
    run(&mut times, &mut stage, 40);
    assert!(readings > 0 && READINGS.get() == readings && times.picture().is_none());
}

#[test]
fn the_key_is_the_games_in_a_release_build_that_did_not_ask() {
    for (wish, is_dev, opens) in
        [(None, false, false), (None, true, true), (Some(false), false, true)]
    {
        let mut times = FrameTimes::new(wish, is_dev, 60, clock);
        assert!(times.picture().is_none() && !times.key(Button::F10, true));
        assert_eq!((times.key(Button::F9, true), times.picture().is_some()), (opens, opens));
    }
}

#[test]
fn it_keeps_to_the_upper_right_corner_of_any_window() {
    const GAME: u32 = 0x12_3456;
    let mut times = FrameTimes::new(Some(true), false, 60, clock);
    run(&mut times, &mut stage(), 30);
    let picture = times.picture().unwrap();
    for (width, height, zoom) in [(1, 1, 1), (50, 900, 1), (640, 100, 1), (1280, 720, 2)] {
        let mut window = vec![GAME; (width * height) as usize];
        crate::window::frame_times::paste(
            times.picture().unwrap(),
            &mut window,
            uvec2(width, height),
        );
        let left = width.saturating_sub(picture.width() * zoom);
        for (index, pixel) in (0..).zip(window) {
            let (x, y) = (index % width, index / width);
            assert_eq!(pixel != GAME, x >= left && y < picture.height() * zoom, "{x}, {y}");
        }
    }
}
