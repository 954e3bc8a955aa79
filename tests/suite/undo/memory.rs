//! How many worlds snapshots hold, and how much a world weighs.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use flipstage::Stage;
use flipstage::ecs::Snapshot;
use flipstage::prelude::*;
use flipstage::state::Scale;

use super::outside::puzzle;

#[derive(Component, Clone, Default)]
struct Level(#[state(skip)] Arc<()>);

#[derive(Component, Clone, Default)]
struct Slot(Option<Snapshot>);

fn overwrite_slot(world: &mut World) {
    world.res_mut::<Slot>().0 = Some(world.snapshot());
}

/// How many copies of the world there are after so many taps.
fn copies(game: Game, taps: u32) -> usize {
    let mut stage = game.resource(Level::default()).start(0).unwrap();
    let tap = [InputEvent::Press(Button::Right), InputEvent::Release(Button::Right)];
    (0..taps).for_each(|_| stage.tick(&tap).unwrap());
    Arc::strong_count(&stage.world().res::<Level>().0) - 1
}

fn game() -> Game {
    Game::new("heavy", 8, 8)
}

#[test]
fn a_stack_of_n_steps_holds_n_worlds() {
    assert_eq!(copies(puzzle(), 12), 12);
    assert_eq!(copies(game().systems(World::checkpoint), 12), 12);
    assert_eq!(copies(game().resource(Checkpoints::at_most(3)).systems(World::checkpoint), 12), 3);
    assert_eq!(copies(game().resource(Slot(None)).keep::<Slot>().systems(overwrite_slot), 12), 1);
}

#[test]
fn a_long_chain_of_snapshots_is_hashed_weighed_and_dropped() {
    let mut world = World::new();
    world.insert_resource(Slot(None));
    (0..20_000).for_each(|_| overwrite_slot(&mut world));
    assert_eq!(world.state_hash(), world.clone().state_hash());
    assert!(world.weigh(&mut Scale::new()) > 0);
}

#[derive(Component, Clone)]
struct Holds<T>(T);

#[derive(Component, Clone)]
struct Hides(#[state(skip)] Vec<String>, #[state(skip)] HashMap<u64, u64>);

/// The bytes that ten snapshots take, a tick apart, by the allocator and by the scale.
fn weights(game: Game) -> [f64; 2] {
    let (mut stage, mut scale) = (game.start(0).unwrap(), Scale::new());
    (0..30).for_each(|_| stage.tick(&[]).unwrap());
    stage.world().weigh(&mut scale);
    let mut weight = 0;
    let take = |_| {
        stage.tick(&[]).unwrap();
        weight += stage.world().weigh(&mut scale);
        stage.clone()
    };
    let snapshots: Vec<Stage> = (0..10).map(take).collect();
    [-allocation_counter::measure(|| drop(snapshots)).bytes_current as f64, weight as f64]
}

#[test]
fn a_world_weighs_about_what_its_snapshots_take() {
    let many = |node: Node| {
        game().spawn(scene![for _ in 0..1_000 {
            [node.clone()]
        }])
    };
    let hoard = |mut kept: Local<Vec<u64>>| kept.resize(100_000, 1);
    let copy_on_write = |mut it: ResMut<Holds<Arc<Vec<u8>>>>| Arc::make_mut(&mut it.0)[0] += 1;
    let repaint =
        |mut it: ResMut<Holds<Image>>| it.0 = Image::from_rgba(300, 300, &[9; 360_000]).unwrap();
    let place = |at: u16| Transform::xy(f32::from(at) * 9.0, 4.0);
    let crates = scene![for at in 0..500 {
        [place(at), Body::dynamic(), Collider::rect(8.0, 8.0)]
    }];
    let shared = || game().resource(Holds(Arc::new(vec![0_u8; 1 << 20])));
    let image = Image::from_rgba(1, 1, &[0; 4]).unwrap();
    let games = [
        ("nothing", game()),
        ("sprites", many(scene![Sprite::new(&image)])),
        ("arrays", many(scene![Holds([0_u8; 4096])])),
        ("texts", many(scene![Holds("x".repeat(2000))])),
        ("a grid", game().resource(Holds(vec![vec![0_u32; 500]; 500]))),
        (
            "a map",
            game().resource(Holds((0..50_000_u32).map(|it| (it, it)).collect::<BTreeMap<_, _>>())),
        ),
        (
            "skipped",
            game().resource(Hides(
                vec!["x".repeat(999); 500],
                (0..28_000).map(|it| (it, it)).collect(),
            )),
        ),
        ("a local", game().systems(hoard)),
        ("shared", shared()),
        ("copied", shared().systems(copy_on_write)),
        ("images", game().resource(Holds(image.clone())).systems(repaint)),
        ("particles", game().spawn(Emitter::new().rate(30_000.0))),
        ("bodies", game().gravity(0.0, -90.0).spawn(Collider::rect(10_000.0, 1.0)).spawn(crates)),
    ];
    let ratios = games
        .map(|(name, game)| (name, weights(game)))
        .map(|(name, [real, weight])| (name, weight / real));
    assert!(ratios.iter().all(|(_, ratio)| (0.6..2.5).contains(ratio)), "{ratios:.2?}");
}
