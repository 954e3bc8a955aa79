//! A scene must read as a world does that had the same edits at once, and then become that world.

use flipstage::ecs::Rng;
use flipstage::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Tells nodes apart across the two worlds, which may reuse ids at different times.
#[derive(Component, Clone, Copy)]
struct Label(usize);

#[derive(Component, Clone)]
struct Base(u8);

#[derive(Component, Clone)]
#[require(Base = Base(99))]
struct Extra;

/// The numbers pick among the labels given out so far, whether their nodes live or not.
#[derive(Clone, Copy, Debug)]
enum Edit {
    Spawn(Option<usize>),
    Despawn(usize),
    SetBase(usize, u8),
    AddExtra(usize),
    RemoveBase(usize),
    Rename(usize, bool),
    SetParent(usize, Option<usize>),
    Shuffle(usize, u64),
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let pick = || 0..1000_usize;
    let edit = prop_oneof![
        3 => prop::option::weighted(0.8, pick()).prop_map(Edit::Spawn),
        1 => pick().prop_map(Edit::Despawn),
        1 => (pick(), 0..9_u8).prop_map(|(node, value)| Edit::SetBase(node, value)),
        1 => pick().prop_map(Edit::AddExtra),
        1 => pick().prop_map(Edit::RemoveBase),
        1 => (pick(), any::<bool>()).prop_map(|(node, name)| Edit::Rename(node, name)),
        3 => (pick(), prop::option::weighted(0.8, pick())).prop_map(|(node, parent)| Edit::SetParent(node, parent)),
        2 => (pick(), any::<u64>()).prop_map(|(node, seed)| Edit::Shuffle(node, seed)),
    ];
    prop::collection::vec(edit, 0..30)
}

fn find(scene: &Scene, label: usize) -> Entity {
    scene
        .all::<Label>()
        .find(|(_, own)| own.0 == label)
        .map_or(Entity::PLACEHOLDER, |(node, _)| node)
}

fn shuffled(mut children: Vec<Entity>, seed: u64) -> Vec<Entity> {
    Rng::new(seed).shuffle(&mut children);
    children.truncate(3);
    children
}

/// Makes the edit in both, with two more labels for a spawn.
fn apply<'w>(edit: Edit, scene: Scene<'w>, world: &mut World, labels: &mut usize) -> Scene<'w> {
    let both =
        |pick: usize| (find(&scene, pick % *labels), find(&Scene::of(world), pick % *labels));
    match edit {
        Edit::Spawn(parent) => {
            let (parent, node) = (
                parent.map(both),
                scene![Label(*labels), Extra, [Label(*labels + 1), Name::new("true")]],
            );
            *labels += 2;
            match parent {
                Some((ours, theirs)) => {
                    (scene.spawn_child(ours, node.clone()), world.spawn_child(theirs, node)).0
                }
                None => (scene.spawn(node.clone()), world.spawn(node)).0,
            }
        }
        Edit::SetParent(node, Some(parent)) => {
            let (node, parent) = (both(node), both(parent));
            let is_allowed = world.set_parent(node.1, parent.1).is_ok();
            if is_allowed { scene.set_parent(node.0, parent.0) } else { scene }
        }
        Edit::Despawn(node)
        | Edit::SetBase(node, _)
        | Edit::AddExtra(node)
        | Edit::RemoveBase(node)
        | Edit::Rename(node, _)
        | Edit::SetParent(node, None)
        | Edit::Shuffle(node, _) => {
            let (ours, theirs) = both(node);
            let (scene, _may_be_dead) = match edit {
                Edit::Despawn(_) => (scene.despawn(ours), world.despawn(theirs)),
                Edit::SetBase(_, value) => {
                    (scene.insert(ours, Base(value)), world.insert(theirs, Base(value)))
                }
                Edit::AddExtra(_) => (scene.insert(ours, Extra), world.insert(theirs, Extra)),
                Edit::RemoveBase(_) => (scene.remove::<Base>(ours), world.remove::<Base>(theirs)),
                Edit::Rename(_, name) => {
                    let name = Name::new(name.to_string());
                    (scene.insert(ours, name.clone()), world.insert(theirs, name))
                }
                Edit::Shuffle(_, seed) => (
                    scene.reorder_children(ours, shuffled(scene.children(ours), seed)),
                    world
                        .reorder_children(theirs, shuffled(world.children(theirs).collect(), seed)),
                ),
                _ => (scene.remove_parent(ours), world.remove_parent(theirs)),
            };
            scene
        }
    }
}

type Row = (usize, Option<u8>, bool, Option<usize>, Vec<usize>);

fn read_scene(scene: &Scene) -> (Vec<Row>, [Option<usize>; 2]) {
    let label = |node: Entity| scene.get::<Label>(node).unwrap().0;
    let mut rows: Vec<Row> = (scene.all::<Label>())
        .map(|(node, own)| {
            let children = scene.children(node).into_iter().map(label).collect();
            (
                own.0,
                scene.get::<Base>(node).map(|base| base.0),
                scene.has::<Extra>(node),
                scene.parent(node).map(label),
                children,
            )
        })
        .collect();
    rows.sort();
    (rows, ["true", "false"].map(|name| scene.find(name).map(label)))
}

fn read_world(world: &World) -> (Vec<Row>, [Option<usize>; 2]) {
    let label = |node: Entity| world.get::<Label>(node).unwrap().0;
    let nodes = world.query::<(Entity, Option<&Base>, Has<Extra>)>().into_iter();
    let mut rows: Vec<Row> = nodes
        .map(|(node, base, extra)| {
            (
                label(node),
                base.map(|base| base.0),
                extra,
                world.parent(node).map(label),
                world.children(node).map(label).collect(),
            )
        })
        .collect();
    rows.sort();
    (rows, ["true", "false"].map(|name| world.named(name).map(label)))
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_scene_agrees_with_a_world_that_is_edited_directly(rounds in prop::collection::vec(edits(), 1..4)) {
        let (mut pure, mut labels) = (World::new(), 1);
        pure.spawn(Label(0));
        let mut direct = pure.clone();
        for edits in rounds {
            pure.apply(|mut scene| {
                for edit in edits {
                    scene = apply(edit, scene, &mut direct, &mut labels);
                    assert_eq!(read_scene(&scene), read_world(&direct), "after {edit:?}");
                }
                scene
            })
            .unwrap();
            prop_assert_eq!(read_world(&pure), read_world(&direct));
        }
    }
}
