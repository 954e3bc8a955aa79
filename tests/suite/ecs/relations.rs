//! Relationships, and the tree that is one of them.

use flipstage::ecs::ErrorKind;
use flipstage::prelude::*;

use super::props::*;

#[derive(Component, Clone)]
struct Aims;

impl Relation for Aims {
    const EXCLUSIVE: bool = true;
}

#[derive(Component, Clone)]
struct Needs;

impl Relation for Needs {
    const ACYCLIC: bool = true;
    const ON_TARGET_DESPAWN: OnTargetDespawn = OnTargetDespawn::DespawnHolder;
}

fn cast() -> (World, [Entity; 4]) {
    let mut world = logging_world();
    let entities = ["a", "b", "c", "d"].map(|name| world.spawn(Name::new(name)));
    (world, entities)
}

fn all(entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
    entities.collect()
}

#[test]
fn a_pair_has_data_and_is_walked_both_ways() {
    let (mut world, [a, b, c, d]) = cast();
    for (holder, debt, target) in [(d, 1, c), (a, 2, c), (a, 3, b), (d, 4, c)] {
        world.relate(holder, Owes(debt), target).unwrap();
    }
    assert_eq!([world.relation(d, c), world.relation(c, d)], [Some(&Owes(4)), None]);
    assert_eq!(all(world.targets::<Owes>(a)), [b, c]);
    assert_eq!(all(world.holders::<Owes>(c)), [d, a]);
    world.unrelate::<Owes>(a, c).unwrap();
    assert_eq!((all(world.targets::<Owes>(a)), all(world.holders::<Owes>(c))), (vec![b], vec![d]));
}

#[test]
fn an_exclusive_pair_replaces_the_last() {
    let (mut world, [a, b, c, _]) = cast();
    [b, c].into_iter().for_each(|target| world.relate(a, Aims, target).unwrap());
    assert_eq!(all(world.targets::<Aims>(a)), [c]);
    assert!(world.get::<Holders<Aims>>(b).is_none());
}

#[test]
fn holders_are_queried_by_target_or_by_wildcard() {
    let (mut world, [a, b, c, d]) = cast();
    for (holder, target) in [(a, d), (b, d), (c, a)] {
        world.relate(holder, Owes(1), target).unwrap();
    }
    world.insert(b, Enemy).unwrap();
    let friends = world.query_filtered::<Entity, Without<Enemy>>();
    assert_eq!(all(friends.related_to::<Owes>(d)), [a]);
    let mut debtors = all(world.query_filtered::<Entity, With<Targets<Owes>>>().into_iter());
    debtors.sort();
    assert_eq!(debtors, [a, b, c]);
}

#[test]
fn the_death_of_a_target_drops_the_pair_or_the_holder_as_the_type_says() {
    let (mut world, [a, b, c, d]) = cast();
    world.relate(b, Owes(1), a).unwrap();
    world.relate(c, Needs, a).unwrap();
    world.relate(d, Needs, c).unwrap();
    world.relate(d, Owes(1), b).unwrap();
    world.despawn(a).unwrap();
    assert_eq!(all(world.query::<Entity>().into_iter()), [b]);
    assert!(world.get::<Targets<Owes>>(b).is_none() && world.get::<Holders<Owes>>(b).is_none());
}

#[test]
fn targets_make_no_archetypes() {
    let mut world = World::new();
    for _ in 0..50 {
        let (holder, target) = (world.spawn(Player), world.spawn(Enemy));
        world.relate(holder, Owes(1), target).unwrap();
    }
    let player = world.type_info(world.meta::<Player>().unwrap()).unwrap();
    assert_eq!(player.archetypes().count(), 2);
}

#[test]
fn children_keep_their_order_through_moves_and_despawns() {
    let (mut world, [a, b, c, d]) = cast();
    for child in [d, b, c, d] {
        world.set_parent(child, a).unwrap();
    }
    assert_eq!((all(world.children(a)), world.parent(b)), (vec![d, b, c], Some(a)));
    world.remove_parent(d).unwrap();
    assert_eq!(world.parent(d), None);
    world.set_parent(d, a).unwrap();
    world.despawn(b).unwrap();
    assert_eq!(all(world.children(a)), [c, d]);
    world.set_parent(c, d).unwrap();
    assert_eq!((all(world.children(a)), all(world.children(d))), (vec![d], vec![c]));
    world.despawn(a).unwrap();
    assert_eq!(world.entity_count(), 0);
}

#[test]
fn a_parent_cycle_is_refused_by_name_and_changes_nothing() {
    let (mut world, [a, b, c, d]) = cast();
    for (child, parent) in [(a, d), (b, a), (c, b)] {
        world.set_parent(child, parent).unwrap();
    }
    let before = world.state_hash();
    assert_fails(world.set_parent(a, c), ErrorKind::Cycle, &["\"a\"", "\"c\"", "cycle"]);
    assert_fails(world.set_parent(c, c), ErrorKind::Cycle, &["\"c\""]);
    world.add_systems(Update, move |mut commands: Commands| commands.set_parent(a, b));
    assert_fails(world.update(), ErrorKind::Cycle, &["system `", "\"a\"", "\"b\""]);
    assert_eq!(world.state_hash(), before);
}

#[test]
fn an_acyclic_relationship_allows_a_diamond_but_no_loop() {
    let (mut world, [a, b, c, d]) = cast();
    for (holder, target) in [(a, b), (a, c), (b, d), (c, d)] {
        world.relate(holder, Needs, target).unwrap();
    }
    assert_fails(world.relate(d, Needs, a), ErrorKind::Cycle, &["`Needs`"]);
    world.despawn(d).unwrap();
    assert_eq!(world.entity_count(), 0);
}

#[test]
fn each_side_is_observed_when_its_first_pair_comes_and_its_last_goes() {
    let (mut world, [a, b, c, _]) = cast();
    macro_rules! watch {
        ($($word:literal $event:ty),*) => {$(
            world.observe(|on: On<$event>, names: Names, mut log: ResMut<Log>| {
                log.note(format!("{} {}", names.of(on.entity()), $word));
            });
        )*};
    }
    watch!("joins" Add<Parent>, "leaves" Remove<Parent>, "fills" Add<Children>, "empties" Remove<Children>);
    [b, c].into_iter().for_each(|child| world.set_parent(child, a).unwrap());
    assert_eq!(drain(&mut world), "b joins, a fills, c joins");
    world.remove_parent(b).unwrap();
    world.despawn(c).unwrap();
    assert_eq!(drain(&mut world), "b leaves, c leaves, a empties");
}

#[test]
fn a_new_parent_is_a_change_to_all_three_entities() {
    let (mut world, [a, b, c, d]) = cast();
    [c, d].into_iter().for_each(|child| world.set_parent(child, a).unwrap());
    update(world.add_systems(Update, (list::<Changed<Parent>>, list::<Changed<Children>>)));
    world.set_parent(c, b).unwrap();
    assert_eq!(update(&mut world), "c, a, b");
}

#[test]
fn commands_reorder_children_which_iterate_from_either_end() {
    let mut world = World::new();
    let parent = world.spawn(scene![[], [], []]);
    let old: Vec<Entity> = world.children(parent).collect();
    let order = [old[2], old[0]];
    world.add_systems(Update, move |mut commands: Commands| {
        commands.reorder_children(parent, order);
    });
    world.update().unwrap();
    let children = world.get::<Children>(parent).unwrap();
    assert_eq!(Vec::from_iter(children), [old[2], old[1], old[0]]);
    assert_eq!(Vec::from_iter(children.iter().rev()), old);
    assert_eq!((children.len(), children.iter().len()), (3, 3));
}
