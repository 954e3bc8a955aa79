use std::collections::BTreeMap;

use flipstage::ecs::Relation;
use flipstage::time::Seconds;

use super::*;

#[derive(Component, Clone, Serialize, Deserialize)]
struct Knows(BTreeMap<Entity, u32>);

#[derive(Component, Clone, Serialize, Deserialize)]
struct Owes(u32);

impl Relation for Owes {}

fn social() -> Game {
    game().persist(Persist::new().component::<Knows>("knows").relation::<Owes>("owes"))
}

#[test]
fn what_was_stored_wins_over_the_prefab_and_over_entering_the_mode() {
    let mut play = playing(game());
    let chest = named(&play, "chest");
    play.world_mut().remove::<Locked>(chest).unwrap();
    let mut next = reloaded(&mut play, game());
    let (world, hero) = (next.world(), named(&next, "hero"));
    assert_eq!((world.get(hero), gold(world)), (Some(&Health(16)), 6));
    assert!(world.has::<Shape>(hero) && !world.has::<Locked>(named(&next, "chest")));
    assert_eq!(world.entity_count(), 5);
    assert_eq!(next.saves().file("3"), play.saves().file("3"), "the autosave is skipped");
    next.tap(Button::S).ticks(9).tap(Button::L).ticks(2).assert_replays();
    assert_eq!((next.world().entity_count(), gold(next.world())), (5, 7));
}

#[test]
fn references_find_stored_and_named_entities_and_the_rest_stay_distinct_and_dead() {
    let mut play = playing(social());
    let [hero, chest, hand, gate] = ["hero", "chest", "hand", "gate"].map(|it| named(&play, it));
    let world = play.world_mut();
    let known = [chest, hand, gate, world.spawn(()), world.spawn(())];
    world.insert(hero, Knows(known.into_iter().zip(0..).collect())).unwrap();
    let next = reloaded(&mut play, social());
    let world = next.world();
    let knows = world.get::<Knows>(named(&next, "hero")).unwrap().0.iter();
    let name = |entity| world.is_alive(entity).then(|| world.name(entity).into_owned());
    let found: BTreeMap<_, _> = knows.map(|(entity, number)| (*number, name(*entity))).collect();
    let expected = [Some("chest"), Some("hand"), Some("gate"), None, None];
    assert!(found.values().map(Option::as_deref).eq(expected), "{found:?}");
}

#[test]
fn random_trees_and_relations_keep_every_order() {
    let outline = |world: &World| {
        let mut all: Vec<_> = world.query_filtered::<Entity, With<Name>>().into_iter().collect();
        all.sort_by_key(|it| (world.has::<Persistent>(*it), world.spawn_order(*it)));
        let lines = all.into_iter().map(|it| {
            let children: Vec<_> = world.children(it).map(|child| world.name(child)).collect();
            let debt = |who| (world.name(who), world.relation::<Owes>(who, it).unwrap().0);
            let debts: Vec<_> = world.holders::<Owes>(it).map(debt).collect();
            format!("{} {children:?} {debts:?}", world.name(it))
        });
        lines.collect::<Vec<_>>()
    };
    for seed in 0..20 {
        let (mut play, mut rng) = (playing(social()), Rng::new(seed));
        let mut all = ["hero", "hand", "gate"].map(|it| named(&play, it)).to_vec();
        let world = play.world_mut();
        all.extend((0..8).map(|it| world.spawn((Persistent, Name::new(format!("e{it}"))))));
        for amount in 0..20 {
            // A cycle is refused.
            _ = world.set_parent(*rng.pick(&all[3..]).unwrap(), *rng.pick(&all).unwrap());
            let (holder, target) = (*rng.pick(&all[3..]).unwrap(), *rng.pick(&all).unwrap());
            world.relate(holder, Owes(amount), target).unwrap();
        }
        let mut order: Vec<_> = world.children(all[0]).collect();
        order[1..].rotate_left(1);
        world.reorder_children(all[0], order).unwrap();
        let next = reloaded(&mut play, social());
        assert_eq!(outline(next.world()), outline(play.world()), "seed {seed}");
    }
}

#[test]
fn a_persistent_child_of_a_prefab_is_not_doubled() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Cart;
    let cart = |_: &Cart| scene![Persistent, Cart, [Name::new("wheel")], ..thing(&Kind::Chest)];
    let game = || game().persist(Persist::new().prefab("cart", cart));
    let mut play = playing(game());
    play.world_mut().spawn(cart(&Cart));
    let next = reloaded(&mut play, game());
    assert_eq!(next.world().entity_count(), 8);
}

#[test]
fn plain_types_come_back_as_they_were_and_an_entity_alone_is_refused() {
    let mut rng = Rng::new(3);
    rng.chance(0.5);
    let values =
        (rng, Timer::repeating(0.3), Transform::xy(0.1, 2.0), Color::RED, Seconds::of(7, 9));
    let text = serde_json::to_string(&values).unwrap();
    assert_eq!(values, serde_json::from_str(&text).unwrap());
    assert!(serde_json::from_str::<Seconds>("[1, 0]").is_err());
    let refusal = serde_json::to_string(&Entity::PLACEHOLDER).unwrap_err();
    assert!(refusal.to_string().contains("only with its world"));
}

#[test]
fn a_child_stays_in_its_place_when_its_parents_do_not_come_back() {
    let mut play = playing(game());
    let coin = scene![Name::new("coin"), Persistent, Transform::xy(3.0, 0.0).z(1.0)];
    let table = scene![Transform::xy(0.0, 5.0).rotated(PI / 2.0).scaled(2.0), [coin]];
    play.world_mut().spawn(scene![Transform::xy(40.0, 0.0).z(2.0), [table]]);
    let next = reloaded(&mut play, game());
    let coin = WorldTransform::of(next.world(), named(&next, "coin"));
    assert!(coin.position().abs_diff_eq(vec2(40.0, 11.0), 1e-4), "{coin:?}");
    assert_eq!((coin.rotation(), coin.scale(), coin.z()), (PI / 2.0, vec2(2.0, 2.0), 3.0));
}
