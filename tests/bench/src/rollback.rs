//! What online play adds to a world of 200 awake bodies and 2,000 other entities that move.

use std::hint::black_box;

use flipstage::input::Seat;
use flipstage::prelude::*;
use flipstage::{Error, Stage};
use flipstage_net::{Forecast, Machine};

use crate::measure::{Times, compare};
use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[
    Row::new("rollback", "those ticks alone", A_ROUND, rollback).goal(0.77),
    Row::new("rollback-hash", "a tick", A_ROUND, hash),
];

const A_ROUND: Unit = Unit { label: "ms", divisor: 1e6 };
const TICKS: usize = 8;

#[derive(Component, Clone)]
struct Drift(Vec2);

system!(
    #[each]
    fn drift(place: &mut Transform, drift: &Drift, time: Res<Time>) {
        place.position += drift.0 * time.delta();
    }

    #[each]
    fn steer(controls: &Controls<u8>, velocity: &mut Velocity) {
        velocity.spin = 0.5 + controls.value(0) * 0.01;
    }
);

/// A pile that a player's paddle stirs, one tick before the ticks that are measured.
fn stage(size: usize) -> Stage {
    let (mut game, mut rng) = (Game::new("pile", 8, 8).gravity(0.0, -500.0), Rng::new(1));
    for bin in (0..size).map(|index| vec2(600.0 * index as f32, 0.0)) {
        let walls = [(-200.0, 2000.0), (-200.0, 0.0), (200.0, 0.0), (200.0, 2000.0)];
        let paddle = (Seat(1), Controls::new().bind(0_u8, Button::Space), Body::kinematic());
        game = game.spawn((Transform::at(bin), Collider::chain(walls)));
        game =
            game.spawn((paddle, Transform::at(bin + vec2(0.0, 80.0)), Collider::rect(120.0, 12.0)));
        for index in 0..200 {
            let place =
                vec2(-180.0 + 19.0 * (index % 20) as f32, 160.0 + 19.0 * (index / 20) as f32);
            let collider =
                if index % 2 == 0 { Collider::circle(8.0) } else { Collider::rect(16.0, 16.0) };
            game = game.spawn((
                Transform::at(bin + place),
                Body::dynamic().never_asleep(),
                collider,
                Shape::circle(8.0),
            ));
        }
        for _ in 0..2_000 {
            let drift = Drift(vec2(rng.range(-9.0..9.0), rng.range(-9.0..9.0)));
            game = game.spawn((Transform::at(bin), Shape::rect(4.0, 4.0), drift));
        }
    }
    let mut stage = game.systems((drift, steer)).start(0).unwrap();
    (0..180).for_each(|_| stage.tick(&[InputEvent::Player(0)]).unwrap());
    assert_eq!(stage.world().res::<Simulation>().census().awake, 200 * size);
    stage
}

/// Each round corrects the guess of the first tick, so the forecast goes back and runs them all again.
fn rollback(size: usize) -> Times {
    let input = |round: usize| {
        let event = [InputEvent::Press, InputEvent::Release][round % 2](Button::Space);
        let mut ticks = vec![Vec::new(); TICKS];
        ticks[0] = vec![InputEvent::Player(1), event];
        ticks
    };
    // The other side has had a tick since it was copied, so only ours pays for cold memory.
    let warmed = |earlier: &Stage| {
        let mut stage = earlier.clone();
        stage.tick(&[]).map(|()| stage).unwrap()
    };
    let earlier = stage(size);
    let mut desk = Desk { stage: warmed(&earlier), heard: 0, last: None };
    let (mut forecast, mut rounds, mut others) = (Forecast::new(&desk.stage), 0, 0);
    let times = compare(
        |watch| {
            rounds += 1;
            watch.time_thread(|| forecast.follow(input(rounds), &mut desk));
        },
        |watch| {
            others += 1;
            let mut stage = warmed(&earlier);
            watch.time_thread(|| input(others).iter().for_each(|it| stage.tick(it).unwrap()));
        },
    );
    assert_eq!(desk.heard, rounds * TICKS);
    let mut alone = warmed(&earlier);
    input(rounds + 1).iter().for_each(|it| alone.tick(it).unwrap());
    desk.last = Some(0);
    forecast.follow(input(rounds + 1), &mut desk);
    assert_eq!(desk.last, Some(alone.world().state_hash()));
    times
}

fn hash(size: usize) -> Times {
    let (still, mut moving) = (stage(size), stage(size));
    compare(
        |watch| watch.time_thread(|| _ = black_box(still.world().state_hash())),
        |watch| watch.time_thread(|| moving.tick(&[]).unwrap()),
    )
}

struct Desk {
    stage: Stage,
    heard: usize,
    /// The hash of the last tick, if that is wanted.
    last: Option<u64>,
}

impl Machine for Desk {
    fn start(&mut self, _: u64, _: Saves) -> Result<(), Error> {
        Ok(())
    }

    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn confirm(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        self.stage.tick(input)
    }

    fn hear(&mut self, world: &World) {
        self.heard += 1;
        self.last = self.last.map(|_| world.state_hash());
    }

    fn undo(&mut self, _: u64) {}
}
