//! A tick of 1,000 awake bodies, beside rapier on its own, and one of a world that is nearly still.

use std::sync::atomic::{AtomicUsize, Ordering};

use flipstage::Stage;
use flipstage::prelude::*;
use rapier2d::prelude as rapier;

use crate::measure::{Times, compare};
use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[
    Row::new("physics", "bare rapier", A_TICK, stirred_pile).goal(0.87),
    Row::new("physics-still", A_HUNDREDTH, A_TICK, |size| among_the_still(size, ball)),
    Row::new("physics-walk", A_HUNDREDTH, A_TICK, |size| among_the_still(size, walker)).goal(0.5),
];

const A_HUNDREDTH: &str = "ours with a hundredth of the bodies";
const A_TICK: Unit = Unit { label: "ms a tick", divisor: 1e6 * TICKS as f64 };
const BODIES: usize = 1_000;
/// Ticks in a round, and before the first, for the bodies to fall into a pile.
const TICKS: usize = 10;
const SETTLING: usize = 180;

const GRAVITY: f32 = -500.0;
const SIZE: f32 = 16.0;
/// A larger workload has several bins side by side, this far apart.
const SPACING: f32 = 1_000.0;
/// Fixed colliders, and as many bodies asleep on them.
const STILL: usize = 5_000;
/// The centres and sizes of a bin's floor and sides.
const WALLS: [(Vec2, Vec2); 3] = [
    (vec2(0.0, -20.0), vec2(880.0, 40.0)),
    (vec2(-420.0, 1000.0), vec2(40.0, 2000.0)),
    (vec2(420.0, 1000.0), vec2(40.0, 2000.0)),
];
const PADDLE: (Vec2, Vec2) = (vec2(0.0, 130.0), vec2(200.0, 12.0));
const PADDLE_SPIN: f32 = 0.5;

fn bins(size: usize) -> impl Iterator<Item = Vec2> {
    (0..size).map(|index| vec2(SPACING * index as f32, 0.0))
}

/// Where each body starts, and whether it is a ball rather than a box.
fn bodies() -> impl Iterator<Item = (Vec2, bool)> {
    (0..BODIES).map(|index| {
        let (column, row) = ((index % 40) as f32, (index / 40) as f32);
        (vec2(-380.0 + 19.0 * column + row % 3.0 * 5.0, 250.0 + 19.0 * row), index % 2 == 0)
    })
}

/// Both sides report contacts, and neither lets a body sleep.
fn stirred_pile(size: usize) -> Times {
    let (mut ours, mut peer, counter) = (our_pile(size), bare_pile(size), Counter::default());
    for _ in 0..SETTLING {
        ours.tick(&[]).unwrap();
        peer.step_with_events(&(), &counter);
    }
    let times = compare(
        |watch| watch.time_thread(|| (0..TICKS).for_each(|_| ours.tick(&[]).unwrap())),
        |watch| watch.time_thread(|| (0..TICKS).for_each(|_| peer.step_with_events(&(), &counter))),
    );
    let world = ours.world();
    assert_eq!(world.res::<Simulation>().census().awake, BODIES * size);
    assert!(counter.0.load(Ordering::Relaxed) > BODIES);
    let heights = world.query_filtered::<&Transform, With<Body>>().into_iter();
    let our_height: f32 = heights.map(|place| place.position.y).sum();
    let height: f32 = peer.active_bodies().map(|(_, body)| body.translation().y * METRE).sum();
    assert!((our_height / height - 1.0).abs() < 0.05, "the piles differ: {our_height}, {height}");
    times
}

fn our_pile(size: usize) -> Stage {
    let mut game = Game::new("pile", 8, 8).gravity(0.0, GRAVITY);
    for bin in bins(size) {
        let slab = |(centre, size): (Vec2, Vec2)| {
            (Transform::at(bin + centre), Collider::rect(size.x, size.y))
        };
        game = game.spawn(scene![
            for wall in WALLS {
                [slab(wall)]
            },
            [slab(PADDLE), Body::kinematic(), Velocity::ZERO.spin(PADDLE_SPIN)],
        ]);
        for (position, is_ball) in bodies() {
            let collider =
                if is_ball { Collider::circle(SIZE / 2.0) } else { Collider::rect(SIZE, SIZE) };
            game = game.spawn((
                Transform::at(bin + position),
                Body::dynamic().never_asleep(),
                collider,
            ));
        }
    }
    game.start(0).unwrap()
}

/// One thing moves along a floor, far from many crates that sleep on shelves.
fn among_the_still(size: usize, mover: fn() -> Node) -> Times {
    let stage = |count: usize| {
        let floor = (Transform::xy(0.0, -20.0), Collider::rect(2e6, 24.0));
        let mover = scene![Name::new("mover"), mover(), Velocity::xy(6.0, 0.0)];
        let mut stage = Game::new("still", 8, 8)
            .gravity(0.0, GRAVITY)
            .spawn(floor)
            .spawn(mover)
            .start(0)
            .unwrap();
        for index in 0..count {
            let place = vec2((index % 100) as f32, (5 + index / 100) as f32) * 4.0 * SIZE;
            let square = Collider::rect(SIZE, SIZE);
            stage.world_mut().spawn((Transform::at(place - Vec2::Y * SIZE), square.clone()));
            stage.world_mut().spawn((Transform::at(place), Body::dynamic(), square));
        }
        (0..SETTLING).for_each(|_| stage.tick(&[]).unwrap());
        stage
    };
    let (mut large, mut small) = (stage(STILL * size), stage(STILL * size / 100));
    let times = compare(
        |watch| watch.time_thread(|| (0..TICKS).for_each(|_| large.tick(&[]).unwrap())),
        |watch| watch.time_thread(|| (0..TICKS).for_each(|_| small.tick(&[]).unwrap())),
    );
    let world = large.world();
    assert!(world.res::<Simulation>().census().awake <= 1);
    assert!(world.get::<Transform>(world.named("mover").unwrap()).unwrap().position.x > 10.0);
    times
}

fn ball() -> Node {
    scene![Body::dynamic().never_asleep(), Collider::circle(SIZE / 2.0)]
}

fn walker() -> Node {
    scene![Character::new(), Collider::rect(SIZE, SIZE)]
}

/// The scale that the engine uses, in pixels.
pub const METRE: f32 = 32.0;

fn bare_pile(size: usize) -> rapier::PhysicsWorld {
    use rapier::{ActiveEvents, ColliderBuilder, RigidBodyBuilder, Vector};

    let metres = |pixels: Vec2| Vector::new(pixels.x, pixels.y) / METRE;
    let cuboid = |size: Vec2| ColliderBuilder::cuboid(size.x / METRE / 2.0, size.y / METRE / 2.0);
    let mut world = rapier::PhysicsWorld::new();
    world.gravity = metres(vec2(0.0, GRAVITY));
    for bin in bins(size) {
        for (centre, size) in WALLS {
            world.insert(RigidBodyBuilder::fixed().translation(metres(bin + centre)), cuboid(size));
        }
        let paddle = RigidBodyBuilder::kinematic_velocity_based().angvel(PADDLE_SPIN);
        world.insert(paddle.translation(metres(bin + PADDLE.0)), cuboid(PADDLE.1));
        for (position, is_ball) in bodies() {
            let body =
                RigidBodyBuilder::dynamic().translation(metres(bin + position)).can_sleep(false);
            let ball = ColliderBuilder::ball(SIZE / METRE / 2.0);
            let collider = if is_ball { ball } else { cuboid(Vec2::splat(SIZE)) };
            world.insert(body, collider.active_events(ActiveEvents::COLLISION_EVENTS));
        }
    }
    world
}

#[derive(Default)]
struct Counter(AtomicUsize);

impl rapier::EventHandler for Counter {
    fn handle_collision_event(
        &self,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        _: rapier::CollisionEvent,
        _: Option<&rapier::ContactPair>,
    ) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        _: &rapier::ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &rapier::SoftBodySet, _: &rapier::SoftBodyTearEvent) {}
}
