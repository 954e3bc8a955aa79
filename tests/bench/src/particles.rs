//! A tick and a 1280 by 720 frame of 50,000 moving pictures: as particles, and as entities.

use flipstage::Stage;
use flipstage::draw::Frame;
use flipstage::prelude::*;

use crate::measure::{Stopwatch, Times, compare};
use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[
    Row::new("particles", "sprite entities", A_FRAME, |size| race(size, Blend::Alpha)),
    Row::new("particles-added", "sprite entities", A_FRAME, |size| race(size, Blend::Add)),
];

const A_FRAME: Unit = Unit { label: "ms a frame", divisor: 1e6 };
const COUNT: u32 = 50_000;
const SIDE: u32 = 8;

#[derive(Component, Clone)]
struct Drift(Vec2);

system!(
    #[each]
    fn drift(transform: &mut Transform, drift: &Drift, time: Res<Time>) {
        transform.position += drift.0 * time.delta();
    }
);

/// The same moving pictures as particles and as entities, which must give the same frames.
fn race(size: usize, blend: Blend) -> Times {
    let count = COUNT * size as u32;
    let pixels = [40, 24, 8, 160].repeat((SIDE * SIDE) as usize);
    let sprite = Sprite::new(&Image::from_rgba(SIDE, SIDE, &pixels).expect("the size fits"));
    let emitter = Emitter::new().sprite(sprite.clone()).burst(count).lifetime(1e6);
    let emitter = emitter.area(1200.0, 640.0).speed(1.0..8.0);
    let mut particles = start(Game::new("particles", 1280, 720).spawn((emitter, blend)));
    particles.tick(&[]).expect("the emitter is valid");

    let mut entities = start(Game::new("entities", 1280, 720).systems(drift));
    let all = particles.world().query::<&Particles>().into_single().expect("there is one emitter");
    for (position, velocity) in all.positions().iter().zip(all.velocities()) {
        let node = (Transform::at(*position), Drift(*velocity), sprite.clone());
        match blend {
            Blend::Alpha => entities.world_mut().spawn(node),
            other => entities.world_mut().spawn((node, other)),
        };
    }
    assert_eq!(entities.world().entity_count(), count as usize);

    let times = compare(|watch| step(&mut particles, watch), |watch| step(&mut entities, watch));
    assert_alike(&frame(&mut particles), &frame(&mut entities), size);
    times
}

fn start(game: Game) -> Stage {
    game.start(1).expect("the game is valid")
}

fn step(stage: &mut Stage, stopwatch: &mut Stopwatch) {
    stopwatch
        .time_thread(|| stage.tick(&[]).and_then(|()| stage.frame().map(drop)))
        .expect("it runs");
}

fn frame(stage: &mut Stage) -> Frame {
    stage.frame().expect("it is drawn").clone()
}

/// The two sides add the frame's centre in different precisions, which moves a rare sprite a pixel.
fn assert_alike(ours: &Frame, theirs: &Frame, size: usize) {
    let area = ours.pixels().len();
    let painted = ours.pixels().iter().filter(|pixel| **pixel != 0xff00_0000).count();
    assert!(painted > area * 3 / 4, "the particles cover only {painted} pixels");
    let different = ours.pixels().iter().zip(theirs.pixels()).filter(|(a, b)| a != b).count();
    assert!(different < area * size / 1000, "{different} pixels differ from those of the entities");
}
