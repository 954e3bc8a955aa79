//! Whole ticks of a game: with much to do, and with next to nothing.

use flipstage::Stage;
use flipstage::math::IVec2;
use flipstage::prelude::*;

use crate::measure::{Stopwatch, Times, compare};
use crate::pixman::Surface;
use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[
    Row::new("frame", "pixman", A_FRAME, frame).goal(1.8),
    Row::new("threads-scene", "ours on one", A_FRAME, threads).goal(1.6),
    Row::new("redraw", "ours drawing all", A_FRAME, redraw),
    Row::new("idle", A_HUNDREDTH, A_TICK, idle).goal(0.9),
    Row::new("pure-edit", A_HUNDREDTH, A_TICK, pure_edit).goal(0.9),
];

const A_HUNDREDTH: &str = "ours with a hundredth of the nodes";
const A_FRAME: Unit = Unit { label: "ms a frame", divisor: 1e6 };
const A_TICK: Unit = Unit { label: "us a tick", divisor: 1e3 * TICKS as f64 };
/// The ticks in a round, where one is too short to time.
const TICKS: usize = 100;
const NODES: usize = 100_000;

const SPRITES: usize = 10_000;
const FRAME: IVec2 = IVec2::new(1280, 720);
const SIDE: i32 = 32;
const BACKGROUND: u32 = 0x20_2840;

/// Whole pixels a tick, so that both sides must give the same bytes.
#[derive(Component, Clone, Copy)]
struct Drift(Vec2);

system!(
    #[each]
    fn drift(transform: &mut Transform, drift: &mut Drift) {
        bounce(&mut transform.position, &mut drift.0);
    }
);

fn bounce(position: &mut Vec2, step: &mut Vec2) {
    let is_outside = (*position + *step).abs().cmpgt(FRAME.as_vec2() / 2.0);
    *step = Vec2::select(is_outside, -*step, *step);
    *position += *step;
}

/// Ours is a tick and a frame. The peer only draws: its sprites are moved outside the timing.
fn frame(size: usize) -> Times {
    let mut rng = Rng::new(1);
    let mut within = |limit: IVec2| {
        IVec2::new(rng.range(-limit.x..limit.x), rng.range(-limit.y..limit.y)).as_vec2()
    };
    let mut flock: Vec<(Vec2, Vec2)> =
        (0..SPRITES * size).map(|_| (within(FRAME / 2), within(IVec2::splat(3)))).collect();
    let (image, source) = disc();
    let game = Game::new("frame", FRAME.x as u32, FRAME.y as u32).systems(drift);
    let mut stage = game.background(Color::hex(BACKGROUND)).start(0).unwrap();
    for (position, step) in &flock {
        stage.world_mut().spawn((Sprite::new(&image), Transform::at(*position), Drift(*step)));
    }
    let mut canvas = Surface::new(FRAME, vec![0; FRAME.element_product() as usize]);
    let times = compare(
        |stopwatch| {
            stopwatch
                .time_thread(|| stage.tick(&[]).and_then(|()| stage.frame().map(drop)))
                .unwrap()
        },
        |stopwatch| {
            flock.iter_mut().for_each(|(position, step)| bounce(position, step));
            stopwatch.time_thread(|| {
                canvas.fill(0xff00_0000 | BACKGROUND);
                for (position, _) in &flock {
                    let centre = FRAME / 2 + IVec2::new(position.x as i32, -position.y as i32);
                    canvas.draw(&source, centre - SIDE / 2, IVec2::splat(SIDE));
                }
            })
        },
    );
    assert!(stage.frame().unwrap().pixels() == canvas.pixels(), "the frames differ");
    times
}

/// The frame of the scene `dungeon` on two threads and on one, by the wall clock.
fn threads(size: usize) -> Times {
    let [mut two, mut one] = [2, 1].map(|count| {
        let mut stage = flipstage_scenes::dungeon(size).game.start(7).unwrap();
        stage.set_drawing_threads(count);
        stage
    });
    let draw = |stage: &mut Stage, stopwatch: &mut Stopwatch| {
        stage.tick(&[]).unwrap();
        stopwatch.time(|| stage.frame().map(drop)).unwrap();
    };
    let times = compare(|watch| draw(&mut two, watch), |watch| draw(&mut one, watch));
    assert!(two.frame().unwrap() == one.frame().unwrap(), "the frames differ");
    times
}

/// One piece moves on a board of 1920 by 1080. Ours asks first whether the frame is new, as a window does.
fn redraw(size: usize) -> Times {
    let (image, mut rng) = (disc().0, Rng::new(1));
    let board = scene![for _ in 0..2000 * size {
        let at = Transform::xy(rng.range(-960.0..960.0), rng.range(-540.0..540.0));
        [at, Shape::rect(40.0, 40.0).fill(Color::hex(rng.range(0..1 << 24))), Sprite::new(&image)]
    }];
    let game = Game::new("board", 1920, 1080).systems(drift).spawn(board);
    let mut part = game.spawn((Sprite::new(&image), Drift(vec2(3.0, 2.0)))).start(0).unwrap();
    let mut whole = part.clone();
    let draw = |stage: &mut Stage, asks: bool, stopwatch: &mut Stopwatch| {
        stopwatch.time_thread(|| {
            stage.tick(&[]).unwrap();
            assert!(!asks || stage.has_new_frame());
            stage.frame().unwrap();
        });
    };
    let times = compare(|it| draw(&mut part, true, it), |it| draw(&mut whole, false, it));
    assert!(part.frame().unwrap() == whole.frame().unwrap(), "the frames differ");
    times
}

/// An opaque disc with a soft edge, for each side.
fn disc() -> (Image, Surface) {
    let pixel = |index: i32| {
        let place = IVec2::new(index % SIDE, index / SIDE);
        let alpha = 16.0 - (place.as_vec2() + 0.5).distance(Vec2::splat(16.0));
        [place.x as u8 * 8, place.y as u8 * 8, 200, (alpha.clamp(0.0, 1.0) * 255.0).round() as u8]
    };
    let pixels: Vec<[u8; 4]> = (0..SIDE * SIDE).map(pixel).collect();
    let premultiplied = pixels.iter().map(|&[r, g, b, a]| {
        let times_alpha = |channel| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
        u32::from_be_bytes([255, r, g, b].map(times_alpha))
    });
    let image = Image::from_rgba(SIDE as u32, SIDE as u32, pixels.as_flattened()).unwrap();
    (image, Surface::new(IVec2::splat(SIDE), premultiplied.collect()))
}

/// Half of the nodes stand alone, and half lie in families of ten.
fn idle(size: usize) -> Times {
    let still = |count: usize| {
        let mut stage = Game::new("idle", 64, 64).start(0).unwrap();
        for family in 0..count / 20 {
            let dot = |index: usize| (Shape::circle(2.0), Transform::xy(index as f32, 1.0));
            stage.world_mut().spawn(scene![
                dot(family),
                for child in 0..9 {
                    [dot(child)]
                }
            ]);
            stage.world_mut().spawn_batch((0..10).map(dot));
        }
        assert_eq!(stage.world().entity_count(), count);
        stage
    };
    let (mut large, mut small) = (still(NODES * size), still(NODES * size / 100));
    let times = compare(|watch| tick(&mut large, watch), |watch| tick(&mut small, watch));
    let places = large.world().query::<&WorldTransform>();
    assert_eq!(places.iter().filter(|place| place.position().y > 0.0).count(), NODES * size);
    times
}

fn pure_edit(size: usize) -> Times {
    fn nudge(scene: Scene, _: Time) -> Scene {
        scene.edit("hero", |place: Transform| Transform::at(place.position + Vec2::X))
    }
    let crowd = |count: usize| {
        let name = |index| if index == count / 2 { "hero".into() } else { format!("n{index}") };
        let siblings = scene![for index in 0..count {
            [Name::new(name(index)), Shape::circle(2.0)]
        }];
        Game::new("pure-edit", 64, 64).spawn(siblings).update(nudge).start(0).unwrap()
    };
    let (mut large, mut small) = (crowd(NODES * size), crowd(NODES * size / 100));
    let times = compare(|watch| tick(&mut large, watch), |watch| tick(&mut small, watch));
    for stage in [large, small] {
        let place = *Scene::of(stage.world()).get::<WorldTransform>("hero").unwrap();
        assert_eq!(place.position().x, stage.ticks() as f32);
    }
    times
}

fn tick(stage: &mut Stage, stopwatch: &mut Stopwatch) {
    stopwatch.time_thread(|| (0..TICKS).for_each(|_| stage.tick(&[]).unwrap()));
}
