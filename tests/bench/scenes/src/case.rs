//! Timing a tick with its frame, and checking that the scene did its work.

use std::hint::black_box;
use std::time::Duration;

use flipstage::Stage;
use flipstage::prelude::*;

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;
/// From the frame's centre to its upper right corner.
pub const HALF: Vec2 = vec2(WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0);
pub const BACKGROUND: Color = Color::hex(0x101820);
const ROUNDS: usize = 15;
const COPIES_A_ROUND: usize = 9;

pub struct Case {
    pub game: Game,
    /// The ticks that are run before the first round.
    pub warm_up: u64,
    /// The ticks in a round, of which only the last is timed.
    pub period: u64,
    /// Asserts, after the last round, on what the scene is about.
    pub check: Box<dyn Fn(&Stage)>,
}

impl Case {
    pub fn new(game: Game, check: impl Fn(&Stage) + 'static) -> Self {
        Self { game, warm_up: 5, period: 1, check: Box::new(check) }
    }

    /// The median milliseconds of a tick with its frame, and of copying a frame. Then the last
    /// frame's hash.
    pub fn measure(self, id: &str, clock: &dyn Fn() -> Duration) -> (f64, f64, u64) {
        let milliseconds_since = |start: Duration| (clock() - start).as_secs_f64() * 1000.0;
        let mut stage = self.game.start(7).unwrap();
        let source = vec![1_u8; (WIDTH * HEIGHT * 4) as usize];
        let mut target = vec![2_u8; source.len()];
        let (mut rounds, mut copies, mut last) = (Vec::new(), Vec::new(), 0);
        (0..self.warm_up).for_each(|_| step(&mut stage));
        for _ in 0..ROUNDS {
            (1..self.period).for_each(|_| step(&mut stage));
            let start = clock();
            stage.tick(&[]).unwrap();
            let frame = stage.frame().unwrap();
            rounds.push(milliseconds_since(start));

            let background = u32::from_be_bytes([255, BACKGROUND.r, BACKGROUND.g, BACKGROUND.b]);
            let drawn = frame.pixels().iter().filter(|pixel| **pixel != background).count();
            assert!(drawn > frame.pixels().len() / 100, "{id} drew only {drawn} pixels");
            assert_ne!(std::mem::replace(&mut last, frame.hash()), last, "{id} stood still");

            for _ in 0..COPIES_A_ROUND {
                let start = clock();
                black_box(&mut target).copy_from_slice(black_box(&source));
                copies.push(milliseconds_since(start));
            }
        }
        (self.check)(&stage);
        (median(rounds), median(copies), last)
    }
}

fn step(stage: &mut Stage) {
    stage.tick(&[]).unwrap();
    stage.frame().unwrap();
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Asserts that `count` nodes have a `T`, and that the frame would look different without.
#[track_caller]
pub fn assert_shows<T: Component>(stage: &Stage, count: usize) {
    let nodes: Vec<Entity> = stage.world().query_filtered::<Entity, With<T>>().iter().collect();
    assert_eq!(nodes.len(), count);
    let mut stage = stage.clone();
    let with = stage.frame().unwrap().hash();
    nodes.into_iter().for_each(|node| stage.world_mut().remove::<T>(node).unwrap());
    assert_ne!(stage.frame().unwrap().hash(), with, "they do not show");
}

pub fn transform_of(stage: &Stage, name: &str) -> Transform {
    *stage.world().get::<Transform>(stage.world().named(name).unwrap()).unwrap()
}
