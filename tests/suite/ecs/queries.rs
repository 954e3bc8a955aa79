//! What queries fetch, keep and refuse.

use flipstage::ecs::{ErrorKind, QueryFilter};
use flipstage::prelude::*;

use super::props::*;

/// Healths 1 to 4: a player, an armoured enemy, neither, and another player.
fn arena() -> (World, [Entity; 4]) {
    let mut world = World::new();
    let entities = [
        world.spawn((Health(1), Player)),
        world.spawn((Health(2), Enemy, Armor(20))),
        world.spawn(Health(3)),
        world.spawn((Player, Health(4))),
    ];
    (world, entities)
}

fn healths<F: QueryFilter>(world: &World) -> Vec<i32> {
    world.query_filtered::<&Health, F>().iter().map(|health| health.0).collect()
}

#[test]
fn the_order_is_archetypes_as_they_were_created_and_then_rows() {
    let (mut world, [first, ..]) = arena();
    assert_eq!(healths::<()>(&world), [1, 4, 2, 3]);
    world.spawn((Health(5), Player));
    world.remove::<Player>(first).unwrap();
    assert_eq!(healths::<()>(&world), [5, 4, 2, 3, 1], "the last row fills the gap");
}

#[test]
fn optional_data_and_has_narrow_nothing() {
    let (world, [a, b, c, d]) = arena();
    let query = world.query::<(Entity, (Option<(&Armor, &Health)>, Has<Player>))>();
    let armed = Some((&Armor(20), &Health(2)));
    let expected = [(a, (None, true)), (d, (None, true)), (b, (armed, false)), (c, (None, false))];
    assert_eq!(query.iter().collect::<Vec<_>>(), expected);
}

#[test]
fn filters_combine_as_logic_does() {
    let (world, _) = arena();
    assert_eq!(healths::<With<Player>>(&world), [1, 4]);
    assert_eq!(healths::<Without<Player>>(&world), [2, 3]);
    assert_eq!(healths::<(Without<Player>, Without<Enemy>)>(&world), [3]);
    assert_eq!(healths::<Or<(With<Player>, With<Armor>)>>(&world), [1, 4, 2]);
    assert_eq!(healths::<Not<Or<(With<Player>, With<Armor>)>>>(&world), [3]);
    assert_eq!(healths::<Not<(With<Enemy>, With<Armor>)>>(&world), [1, 4, 3]);
    assert_eq!(healths::<Or<(Added<Armor>, Not<Without<Player>>)>>(&world), [1, 4, 2]);
    assert_eq!(healths::<Not<Changed<Armor>>>(&world), [1, 4, 3]);
}

#[test]
fn get_finds_only_living_matches() {
    let (mut world, [player, enemy, _, dead]) = arena();
    world.despawn(dead).unwrap();
    let mut players = world.query_filtered_mut::<&mut Health, With<Player>>();
    players.get_mut(player).unwrap().0 = 9;
    assert_eq!([player, enemy, dead].map(|e| players.get(e)), [Some(&Health(9)), None, None]);
    assert_eq!([player, enemy, dead].map(|e| players.contains(e)), [true, false, false]);
}

#[test]
fn count_agrees_with_the_filter_and_marks_nothing_as_changed() {
    let (mut world, [player, ..]) = arena();
    world.insert_resource(Log::default());
    let count_players = |players: Query<&mut Health, With<Player>>, mut log: ResMut<Log>| {
        log.note(players.count());
    };
    let count_news =
        |news: Query<(), Changed<Health>>, mut log: ResMut<Log>| log.note(news.count());
    world.add_systems(Update, (count_players, count_news));
    assert_eq!(update(&mut world), "2, 4");
    assert_eq!(update(&mut world), "2, 0");
    world.insert(player, Health(9)).unwrap();
    assert_eq!(update(&mut world), "2, 1");
    world.despawn(player).unwrap();
    assert_eq!(update(&mut world), "1, 0");
}

#[test]
fn has_is_true_only_of_a_living_entity_with_the_component() {
    let (mut world, [player, enemy, _, dead]) = arena();
    world.despawn(dead).unwrap();
    assert_eq!([player, enemy, dead].map(|e| world.has::<Player>(e)), [true, false, false]);
}

#[test]
fn single_says_how_many_it_found() {
    let (mut world, [_, enemy, ..]) = arena();
    world.query_mut::<&mut Armor>().single_mut().unwrap().0 += 1;
    assert_eq!(world.query::<(Entity, &Armor)>().into_single(), Ok((enemy, &Armor(21))));
    let players = world.query_filtered::<&Health, With<Player>>();
    assert_fails(
        players.single(),
        ErrorKind::NoMatch,
        &["Query<&Health, With<Player>>", "matches 2"],
    );
    assert_fails(world.query::<&Name>().single(), ErrorKind::NoMatch, &["matches 0"]);
}

#[test]
fn several_entities_can_be_written_at_once_if_they_are_distinct() {
    let (mut world, [a, b, c, _]) = arena();
    let mut query = world.query_filtered_mut::<&mut Health, Without<Enemy>>();
    let [first, second] = query.get_many_mut([a, c]).unwrap();
    std::mem::swap(first, second);
    assert_fails(query.get_many_mut([a, c, a]), ErrorKind::Conflict, &["0v1", "twice"]);
    assert_fails(query.get_many_mut([a, b]), ErrorKind::NoMatch, &["1v1"]);
    assert_eq!(healths::<()>(&world), [3, 4, 2, 1]);
}

#[test]
fn each_pair_is_visited_once_with_the_earlier_entity_first() {
    let (mut world, _) = arena();
    let mut pairs = Vec::new();
    world.query_mut::<&mut Health>().for_each_pair(|a, b| pairs.push((a.0, b.0)));
    assert_eq!(pairs, [(1, 4), (1, 2), (1, 3), (4, 2), (4, 3), (2, 3)]);
}

#[test]
fn the_parallel_form_gives_what_a_plain_loop_does() {
    let (mut parallel, _) = arena();
    parallel.spawn_batch((0..1000).map(|health| (Health(health), Enemy)));
    let mut plain = parallel.clone();
    let step = |health: &mut Health| {
        health.0 *= 3;
        health.0 + 1
    };
    let expected: Vec<_> = plain.query_mut::<&mut Health>().into_iter().map(step).collect();
    assert_eq!(parallel.query_mut::<&mut Health>().par_map(step), expected);
    assert_eq!(parallel.state_hash(), plain.state_hash());
}

#[test]
fn an_iterator_knows_what_is_left_and_can_be_folded_half_way() {
    let (world, _) = arena();
    for skipped in 0..=4 {
        let mut rest = world.query::<&Health>().into_iter();
        (0..skipped).for_each(|_| _ = rest.next());
        assert_eq!(rest.size_hint(), (4 - skipped, Some(4 - skipped)));
        assert_eq!(rest.map(|health| health.0).sum::<i32>(), [10, 9, 5, 3, 0][skipped]);
    }
}

#[test]
fn a_system_sees_archetypes_that_are_newer_than_its_first_run() {
    let mut world = logging_world();
    world.add_systems(Update, list::<With<Health>>);
    assert_eq!(update(&mut world), "");
    world.spawn((Name::new("late"), Health(1)));
    assert_eq!(update(&mut world), "late");
}

#[test]
fn related_data_comes_from_each_target_that_has_it() {
    let (mut world, [a, b, c, d]) = arena();
    for (holder, target) in [(a, c), (a, b), (d, c)] {
        world.relate(holder, Owes(1), target).unwrap();
    }
    let query = world.query::<(Related<Owes, &Health>, Related<Owes, &Armor>)>();
    let found: Vec<_> = (query.iter())
        .map(|(healths, armors)| (healths.iter().map(|health| health.0).collect(), armors.first()))
        .collect();
    assert_eq!(found, [(vec![2, 3], Some(&Armor(20))), (vec![3], None)]);
}

#[test]
fn related_data_never_reaches_a_resource() {
    let (mut world, [holder, ..]) = arena();
    world.insert_resource(Health(99));
    world.relate(holder, Owes(1), world.meta::<Health>().unwrap()).unwrap();
    assert_eq!(world.query::<Related<Owes, &Health>>().single().unwrap().first(), None);
}
