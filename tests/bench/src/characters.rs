//! Characters that walk up and down ledges of tiles, beside rapier's character controller.

use flipstage::prelude::*;
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, Pose, Vector};

use crate::measure::{Times, compare};
use crate::physics::METRE;
use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[Row::new("characters", "rapier's controller", A_TICK, walk).goal(2.0)];

const A_TICK: Unit = Unit { label: "ms a tick", divisor: 1e6 * TICKS as f64 };
const COUNT: usize = 1_000;
/// In a round, after which all turn round.
const TICKS: usize = 10;
const GRAVITY: f32 = -900.0;
const SPEED: f32 = 60.0;
const BODY: Vec2 = vec2(12.0, 24.0);
const TILE: f32 = 16.0;
const LEDGE: i32 = 6;

/// Ours is a whole tick. The peer has no bodies and takes no step, and each ledge is one box for it.
fn walk(size: usize) -> Times {
    let ledges =
        (0..(COUNT * size) as i32).map(|index| ivec2(index % 50 * (LEDGE + 2), index / 50 * 4));
    let middle = |ledge: IVec2| (ledge.as_vec2() + vec2(LEDGE as f32, 1.0) / 2.0) * TILE;
    let start = |ledge: IVec2| middle(ledge) + Vec2::Y * ((TILE + BODY.y) / 2.0 + 0.5);
    let tileset = Tileset::new(&Image::from_rgba(16, 16, &[255; 16 * 16 * 4]).unwrap(), 16, 16);
    let mut map = TileMap::new(&tileset).solid();
    ledges.clone().for_each(|ledge| _ = map.fill(ledge, ledge + ivec2(LEDGE - 1, 0), 0));
    let mut ours = Game::new("ledges", 8, 8).gravity(0.0, GRAVITY).spawn(map).start(0).unwrap();
    let walker =
        |ledge| (Character::new(), Collider::rect(BODY.x, BODY.y), Transform::at(start(ledge)));
    ours.world_mut().spawn_batch(ledges.clone().map(walker));

    let (metres, mut peer) =
        (|pixels: Vec2| Vector::new(pixels.x, pixels.y) / METRE, PhysicsWorld::new());
    for ledge in ledges.clone() {
        let half = metres(vec2(LEDGE as f32, 1.0) * TILE / 2.0);
        peer.colliders
            .insert(ColliderBuilder::cuboid(half.x, half.y).translation(metres(middle(ledge))));
    }
    peer.step();
    let (controller, shape) =
        (KinematicCharacterController::default(), Cuboid::new(metres(BODY / 2.0)));
    let mut walkers: Vec<_> = ledges.clone().map(|ledge| (metres(start(ledge)), false)).collect();
    let (mut our_speed, mut speed, delta) = (SPEED, SPEED, 1.0 / 60.0);
    let times = compare(
        |stopwatch| {
            our_speed = -our_speed;
            ours.world_mut()
                .query_mut::<&mut Velocity>()
                .into_iter()
                .for_each(|it| it.x = our_speed);
            stopwatch.time_thread(|| (0..TICKS).for_each(|_| ours.tick(&[]).unwrap()));
        },
        |stopwatch| {
            speed = -speed;
            let (step, queries) =
                (metres(vec2(speed, GRAVITY * delta) * delta), peer.query_pipeline());
            stopwatch.time_thread(|| {
                for _ in 0..TICKS {
                    for (place, is_grounded) in &mut walkers {
                        let pose = Pose::from_translation(*place);
                        let moved =
                            controller.move_shape(delta, &queries, &shape, &pose, step, drop);
                        (*place, *is_grounded) = (*place + moved.translation, moved.grounded);
                    }
                }
            });
        },
    );
    let characters = ours.world().query::<(&Character, &Transform)>();
    let mut alike = 0;
    for ((character, ours), (theirs, is_grounded)) in characters.iter().zip(&walkers) {
        let gap = ours.position.distance(vec2(theirs.x, theirs.y) * METRE);
        assert!(character.is_grounded());
        alike += usize::from(*is_grounded && gap < 2.0);
    }
    // The peer stalls now and then.
    assert!(alike > walkers.len() / 2, "only {alike} of the peer's have kept step");
    times
}
