//! A tick of 1,000 awake bodies, beside rapier on its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use flipstage::Stage;
use flipstage::prelude::*;
use rapier2d::prelude as rapier;

use crate::measure::{Times, compare};
use crate::row::{Row, Unit};

pub const ROWS: &[Row] =
    &[Row::new("physics", "bare rapier", A_TICK, |_| stirred_pile()).goal(0.87).of_one_size()];

const A_TICK: Unit = Unit { label: "ms a tick", divisor: 1e6 * TICKS as f64 };
const BODIES: usize = 1_000;
/// Ticks in a round, and before the first, for the bodies to fall into a pile.
const TICKS: usize = 10;
const SETTLING: usize = 180;

const GRAVITY: f32 = -500.0;
const SIZE: f32 = 16.0;
/// The centres and sizes of a bin's floor and sides.
const WALLS: [(Vec2, Vec2); 3] = [
    (vec2(0.0, -20.0), vec2(880.0, 40.0)),
    (vec2(-420.0, 1000.0), vec2(40.0, 2000.0)),
    (vec2(420.0, 1000.0), vec2(40.0, 2000.0)),
];
const PADDLE: (Vec2, Vec2) = (vec2(0.0, 130.0), vec2(200.0, 12.0));
const PADDLE_SPIN: f32 = 0.5;

/// Where each body starts, and whether it is a ball rather than a box.
fn bodies() -> impl Iterator<Item = (Vec2, bool)> {
    (0..BODIES).map(|index| {
        let (column, row) = ((index % 40) as f32, (index / 40) as f32);
        (vec2(-380.0 + 19.0 * column + row % 3.0 * 5.0, 250.0 + 19.0 * row), index % 2 == 0)
    })
}

/// Both sides report contacts, and neither lets a body sleep.
fn stirred_pile() -> Times {
    let (mut ours, mut peer, counter) = (our_pile(), bare_pile(), Counter::default());
    for _ in 0..SETTLING {
        ours.tick(&[]).unwrap();
        peer.step_with_events(&(), &counter);
    }
    let times = compare(
        |watch| watch.time_thread(|| (0..TICKS).for_each(|_| ours.tick(&[]).unwrap())),
        |watch| watch.time_thread(|| (0..TICKS).for_each(|_| peer.step_with_events(&(), &counter))),
    );
    let world = ours.world();
    assert_eq!(world.res::<Simulation>().census().awake, BODIES);
    assert!(counter.0.load(Ordering::Relaxed) > BODIES);
    let heights = world.query_filtered::<&Transform, With<Body>>().into_iter();
    let our_height: f32 = heights.map(|place| place.position.y).sum();
    let height: f32 = peer.active_bodies().map(|(_, body)| body.translation().y * METRE).sum();
    assert!((our_height / height - 1.0).abs() < 0.05, "the piles differ: {our_height}, {height}");
    times
}

fn our_pile() -> Stage {
    let slab =
        |(centre, size): (Vec2, Vec2)| (Transform::at(centre), Collider::rect(size.x, size.y));
    let pile = scene![
        for wall in WALLS {
            [slab(wall)]
        },
        [slab(PADDLE), Body::kinematic(), Velocity::ZERO.spin(PADDLE_SPIN)],
    ];
    let mut game = Game::new("pile", 8, 8).gravity(0.0, GRAVITY).spawn(pile);
    for (position, is_ball) in bodies() {
        let collider =
            if is_ball { Collider::circle(SIZE / 2.0) } else { Collider::rect(SIZE, SIZE) };
        game = game.spawn((Transform::at(position), Body::dynamic().never_asleep(), collider));
    }
    game.start(0).unwrap()
}

/// The scale that the engine uses, in pixels.
const METRE: f32 = 32.0;

fn bare_pile() -> rapier::PhysicsWorld {
    use rapier::{ActiveEvents, ColliderBuilder, RigidBodyBuilder, Vector};

    let metres = |pixels: Vec2| Vector::new(pixels.x, pixels.y) / METRE;
    let cuboid = |size: Vec2| ColliderBuilder::cuboid(size.x / METRE / 2.0, size.y / METRE / 2.0);
    let mut world = rapier::PhysicsWorld::new();
    world.gravity = metres(vec2(0.0, GRAVITY));
    for (centre, size) in WALLS {
        world.insert(RigidBodyBuilder::fixed().translation(metres(centre)), cuboid(size));
    }
    let paddle = RigidBodyBuilder::kinematic_velocity_based().angvel(PADDLE_SPIN);
    world.insert(paddle.translation(metres(PADDLE.0)), cuboid(PADDLE.1));
    for (position, is_ball) in bodies() {
        let body = RigidBodyBuilder::dynamic().translation(metres(position)).can_sleep(false);
        let ball = ColliderBuilder::ball(SIZE / METRE / 2.0);
        let collider = if is_ball { ball } else { cuboid(Vec2::splat(SIZE)) };
        world.insert(body, collider.active_events(ActiveEvents::COLLISION_EVENTS));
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
