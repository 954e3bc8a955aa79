//! An older build plays a newer one's slot.

use super::*;

#[derive(Component, Clone, Serialize, Deserialize)]
struct Old {
    level: u32,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct New {
    level: u32,
    #[serde(default)]
    friend: Option<Entity>,
}

fn older() -> Game {
    game().persist(Persist::new().component::<Old>("own").resource::<Old>("shared"))
}

fn newer() -> Game {
    game().persist(Persist::new().component::<New>("own").resource::<New>("shared"))
}

/// The hero has gone meanwhile, so every other entity has a new number.
fn after_a_visit_to(older: Game) -> Play {
    let mut play = playing(newer());
    let (chest, world) = (named(&play, "chest"), play.world_mut());
    let cat = world.spawn((Persistent, Name::new("cat"), New { level: 1, friend: Some(chest) }));
    world.insert_resource(New { level: 1, friend: Some(cat) });
    let mut play = reloaded(&mut play, older);
    let (hero, cat, world) = (named(&play, "hero"), named(&play, "cat"), play.world_mut());
    world.despawn(hero).unwrap();
    world.insert(cat, Old { level: 2 }).unwrap();
    world.insert_resource(Old { level: 3 });
    play
}

#[test]
fn unknown_fields_stay_with_their_owners_and_still_mean_the_same_entities() {
    let play = reloaded(&mut after_a_visit_to(older()), newer());
    let [cat, chest] = ["cat", "chest"].map(|it| named(&play, it));
    assert_eq!(play.world().get(cat), Some(&New { level: 2, friend: Some(chest) }));
    assert_eq!(play.world().res::<New>(), &New { level: 3, friend: Some(cat) });
}

#[test]
fn a_migration_or_another_load_drops_them() {
    let keeps = |play: &mut Play| {
        play.world_mut().save_slot(2);
        play.saves().file("2").unwrap().contains("friend")
    };
    let later = older().persist(Persist::new().version(2).upgrade_from(1, |_| {}));
    assert!(!keeps(&mut after_a_visit_to(later)));
    let mut play = after_a_visit_to(older());
    assert!(keeps(&mut play));
    play.world_mut().load_slot(3);
    play.ticks(1).world_mut().insert_resource(Old { level: 3 });
    assert!(!keeps(&mut play));
}
