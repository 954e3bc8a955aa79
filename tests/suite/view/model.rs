//! Reconciling random trees, against spawning the last one.

use std::collections::{BTreeMap, BTreeSet};

use flipstage::ecs::{Mount, Rng};
use flipstage::prelude::*;
use flipstage::state::State;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[derive(Component, Clone, Default)]
struct Base(u8);

#[derive(Component, Clone)]
#[require(Base = Base(10))]
struct Light(u8);

#[derive(Component, Clone)]
#[require(Base = Base(20), Light = Light(30))]
struct Heavy(u8);

#[derive(State, Clone, Debug)]
struct Tree {
    key: Option<u8>,
    values: [Option<u8>; 4],
    is_memo: bool,
    children: Vec<Tree>,
}

fn trees() -> impl Strategy<Value = Tree> {
    let own = || (prop::option::weighted(0.7, 0..4_u8), any::<[Option<bool>; 4]>(), any::<bool>());
    let tree = |(key, values, is_memo): (_, [Option<bool>; 4], _), mut children: Vec<Tree>| {
        let mut keys = BTreeSet::new();
        children.retain(|child| child.key.is_none_or(|key| keys.insert(key)));
        Tree { key, values: values.map(|value| value.map(u8::from)), is_memo, children }
    };
    let leaf = own().prop_map(move |own| tree(own, Vec::new()));
    let any = leaf.prop_recursive(3, 30, 5, move |inner| {
        (own(), prop::collection::vec(inner, 0..6))
            .prop_map(move |(own, children)| tree(own, children))
    });
    prop::collection::vec(any, 0..6)
        .prop_map(move |children| tree((None, [None; 4], false), children))
}

fn describe(tree: &Tree) -> Node {
    let [base, light, heavy, name] = tree.values;
    scene![
        if let Some(key) = tree.key {
            Key(key)
        },
        if let Some(value) = base {
            Base(value)
        },
        if let Some(value) = light {
            Light(value)
        },
        if let Some(value) = heavy {
            Heavy(value)
        },
        if let Some(value) = name {
            Name::new(value.to_string())
        },
        for child in &tree.children {
            if child.is_memo { [memo(child.clone(), describe)] } else { [describe(child)] }
        },
    ]
}

fn print(world: &World, entity: Entity) -> String {
    let values = (
        world.get::<Key>(entity).map(Key::to_string),
        world.get::<Base>(entity).map(|own| own.0),
        world.get::<Light>(entity).map(|own| own.0),
        world.get::<Heavy>(entity).map(|own| own.0),
        world.get::<Name>(entity),
    );
    let children: Vec<String> = world.children(entity).map(|child| print(world, child)).collect();
    format!("{values:?}[{}]", children.join(", "))
}

/// The nodes that have keys all the way from the root, by those keys.
fn keyed(world: &World, entity: Entity, path: &str, found: &mut BTreeMap<String, Entity>) {
    for child in world.children(entity) {
        if let Some(key) = world.get::<Key>(child) {
            let path = format!("{path}/{key}");
            keyed(world, child, &path, found);
            found.insert(path, child);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn reconciling_gives_the_tree_that_spawning_would(trees in prop::collection::vec(trees(), 1..8)) {
        let (mut world, mut mount) = (World::new(), Mount::default());
        for tree in &trees {
            let root = mount.show(&mut world, describe(tree)).unwrap();
            let mut fresh = World::new();
            let spawned = fresh.spawn(describe(tree));
            prop_assert_eq!(print(&world, root), print(&fresh, spawned));
            prop_assert_eq!(world.entity_count(), fresh.entity_count());
            prop_assert_eq!(world.named("0").is_some(), fresh.named("0").is_some());
        }
    }

    #[test]
    fn one_small_edit_anywhere_in_an_unchanged_tree_is_shown(mut tree in trees(), seed: u64) {
        let (mut world, mut mount, mut rng) = (World::new(), Mount::default(), Rng::new(seed));
        for _ in 0..10 {
            let (root, mut fresh) = (mount.show(&mut world, describe(&tree)).unwrap(), World::new());
            let spawned = fresh.spawn(describe(&tree));
            prop_assert_eq!(print(&world, root), print(&fresh, spawned));
            let mut node = &mut tree;
            while !node.children.is_empty() && rng.chance(0.8) {
                let index = rng.range(0..node.children.len());
                node = &mut node.children[index];
            }
            match rng.range(0..4) {
                0 => drop(node.children.pop()),
                1 => node.children.push(Tree { key: None, ..node.clone() }),
                2 => node.children.reverse(),
                _ => node.values[rng.range(0..4_usize)] = Some(rng.range(0..3)),
            }
        }
    }

    #[test]
    fn keyed_nodes_keep_their_entity_velocity_and_running_actions(trees in prop::collection::vec(trees(), 2..6)) {
        let (mut stage, mut mount) = (Game::new("keys", 8, 8).start(0).unwrap(), Mount::default());
        let mut born: BTreeMap<String, (Entity, usize)> = BTreeMap::new();
        for (now, tree) in trees.iter().enumerate() {
            let world = stage.world_mut();
            let (root, mut found) = (mount.show(world, describe(tree)).unwrap(), BTreeMap::new());
            keyed(world, root, "", &mut found);
            born.retain(|path, _| found.contains_key(path));
            for (path, entity) in found {
                let (first, birth) = *born.entry(path).or_insert((entity, now));
                prop_assert_eq!(entity, first);
                if birth == now {
                    prop_assert!(world.get::<Velocity>(entity).is_none());
                    let motion = (Body::kinematic(), Velocity::xy(now as f32, 0.0), Alpha(0.0));
                    world.insert(entity, (motion, Action::fade_by(60.0, 1.0))).unwrap();
                }
                prop_assert_eq!(world.get::<Velocity>(entity).unwrap().x, birth as f32);
                prop_assert_eq!(world.get::<Alpha>(entity).unwrap().0, (now - birth) as f32);
            }
            stage.tick(&[]).unwrap();
        }
    }
}
