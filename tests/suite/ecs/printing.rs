//! What `Debug` shows.

use flipstage::prelude::*;

use super::props::*;

#[derive(Component, Clone)]
struct Mute(u8);

#[test]
fn parameters_print_their_values_and_queries_their_size() {
    system!(
        fn show(
            armor: Res<Armor>,
            runs: Local<u8>,
            mut healths: Query<Mut<Health>>,
            mutes: Query<&Mute>,
            mut log: ResMut<Log>,
        ) {
            log.note(format!("{armor:?} {runs:?} {:?} {mutes:?}", healths.single_mut().unwrap()));
        }
    );
    let mut world = logging_world();
    world.spawn((Health(2), Mute(3)));
    world.insert_resource(Armor(1)).add_systems(Update, show);
    assert_eq!(update(&mut world), "Armor(1) 0 Health(2) Query<&Mute> { count: 1, .. }");
    assert_eq!(format!("{:?}", (show,).into_systems()), r#"["show"]"#);
}

#[test]
fn nodes_and_worlds_print_without_debug_on_their_components() {
    let node = scene![Mute(3), []];
    let nodes =
        r#"{"components": [{"Mute": 3}], "children": 1}, {"components": [], "children": 0}"#;
    assert_eq!(format!("{node:?}"), format!("Node[{nodes}]"));
    let mut world = World::with_seed(7);
    let parent = world.spawn(node);
    assert_eq!(format!("{world:?}"), "World { seed: 7, entity_count: 2, .. }");
    assert_eq!(format!("{:?}", world.get::<Children>(parent)), "Some([1v1])");
}
