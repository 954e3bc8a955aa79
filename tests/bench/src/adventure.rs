//! The busiest ten seconds of the example `quest`, at its first density that has the pixels of 1080p.

use std::hint::black_box;
use std::time::Duration;

use flipstage::Stage;
use flipstage::math::{UVec2, uvec2};
use flipstage::prelude::*;
use flipstage::replay::Replay;

use crate::quest;

const WINDOW: UVec2 = uvec2(2000, 1120);
const STRETCH: u64 = 600;
/// In looking for the busiest stretch, one frame in so many is drawn.
const SAMPLING: u64 = 15;

/// The slowest in a hundred of a tick with its frame on one thread, and the time to copy a frame.
pub fn slowest_frame(clock: &dyn Fn() -> Duration) -> [Duration; 2] {
    let demo = Replay::parse("demo", include_str!("../../../examples/quest/demo.replay")).unwrap();
    let mut stage = quest::game().start(demo.seed().unwrap_or(0)).unwrap();
    stage.tick(&[demo.input(0), &[InputEvent::Resize(WINDOW)]].concat()).unwrap();
    let step = |stage: &mut Stage, is_drawn: bool| {
        let start = clock();
        stage.tick(demo.input(stage.ticks())).unwrap();
        black_box(is_drawn.then(|| stage.frame().unwrap()));
        clock() - start
    };
    let mut busiest = (Duration::ZERO, stage.clone());
    while stage.ticks() + STRETCH <= demo.ticks() {
        let start = stage.clone();
        let time = (0..STRETCH).map(|tick| step(&mut stage, tick % SAMPLING == 0)).sum();
        if time > busiest.0 {
            busiest = (time, start);
        }
    }
    (stage.ticks()..demo.ticks()).for_each(|_| _ = step(&mut stage, false));
    assert_eq!(*stage.world().res::<Mode<quest::Phase>>().get(), quest::Phase::Credits);

    let (mut stage, source) = (busiest.1, vec![1_u32; 1920 * 1080]);
    let frame = stage.frame().unwrap();
    assert!(frame.width() >= WINDOW.x, "the frame is only {} wide", frame.width());
    let (mut target, mut frames, mut copies) = (source.clone(), Vec::new(), Vec::new());
    for _ in 0..STRETCH {
        frames.push(step(&mut stage, true));
        let start = clock();
        (0..4).for_each(|_| black_box(&mut target).copy_from_slice(&source));
        copies.push((clock() - start) / 4);
    }
    [&mut frames, &mut copies].into_iter().for_each(|times| times.sort_unstable());
    [frames[frames.len() * 99 / 100], copies[copies.len() / 2]]
}
