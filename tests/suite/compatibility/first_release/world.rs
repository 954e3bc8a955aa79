//! The world, the state, wires and blocks, without a game around them.

use std::collections::BTreeMap;

use flipstage::blocks::{Axis, Blocks, floor, line, wall};
use flipstage::prelude::*;
use flipstage::state::{Value, Visitor, hash};
use flipstage::{Error, ErrorKind};

#[derive(Component, Clone, Default, PartialEq, Debug)]
struct Health(i32);

#[derive(Component, Clone)]
#[require(Health = Health(10), Transform)]
struct Unit;

#[derive(Component, Clone)]
struct Shielded;

#[derive(Component, Clone, Default)]
struct Tally<T>(Vec<T>);

#[derive(Event, Clone)]
struct Struck(i32);

#[derive(Event, Clone)]
struct Fell(String);

#[derive(Component, Clone)]
struct Serves;

impl Relation for Serves {
    const EXCLUSIVE: bool = true;
    const ON_TARGET_DESPAWN: OnTargetDespawn = OnTargetDespawn::DespawnHolder;
}

#[derive(State, Clone, PartialEq)]
enum Phase {
    Peace,
    War { round: u8 },
}

system!(
    fn declare(mut phase: ResMut<Mode<Phase>>) {
        phase.set(Phase::War { round: 1 });
    }

    #[each(With<Unit>, Without<Shielded>)]
    fn strike(unit: Entity, _: &Transform, mut rng: Local<Rng>, mut commands: Commands) {
        commands.trigger_at(unit, Struck(rng.range(5..=9)));
    }

    fn wound(on: On<Struck, With<Unit>>, mut healths: Query<Mut<Health>>) {
        healths.get_mut(on.entity()).unwrap().0 -= on.0;
    }

    fn bury(
        hurt: Query<(Entity, &Health, Option<&Name>, Has<Shielded>), Changed<Health>>,
        mut commands: Commands,
    ) -> SystemResult {
        for (unit, health, name, is_shielded) in &hurt {
            if health.0 <= 0 && !is_shielded {
                commands.send(Fell(name.ok_or("a unit has no name")?.to_string()));
                commands.despawn(unit);
            }
        }
        Ok(())
    }

    fn mourn(news: Messages<Fell>, mut fallen: ResMut<Tally<String>>) {
        fallen.0.extend(news.map(|fell| fell.0.clone()));
    }

    fn count_loss(on: On<Remove<Health>>, healths: Query<&Health>, mut last: ResMut<Tally<bool>>) {
        last.0.push(healths.get(on.entity()).is_some_and(|health| health.0 > 0));
    }
);

fn war(world: &mut World) {
    world.insert_resource(Tally::<String>::default()).insert_resource(Tally::<bool>::default());
    world.add_mode(Phase::Peace).add_systems(Update, declare.run_if(in_mode(Phase::Peace)));
    world.add_systems(Update, (mourn, bury.before(mourn)));
    world.add_systems(Update, strike.run_if(in_mode(Phase::War { round: 1 })).before(bury));
    world.observe(wound);
    world.observe(count_loss);
}

#[test]
fn systems_observers_messages_modes_and_relationships() -> Result<(), Error> {
    let mut world = World::with_seed(3);
    world.add_plugin(war);
    let army = world.spawn(scene![
        for name in ["knight", "squire"] {
            [
                Unit,
                Name::new(name),
                if name == "squire" {
                    Shielded
                },
            ]
        },
        ..[scene![Name::new("dove"), During(Phase::Peace)]],
    ]);
    let [knight, squire] = ["knight", "squire"].map(|name| world.named(name).unwrap());
    world.relate(squire, Serves, knight)?;
    assert!(world.holders::<Serves>(knight).eq([squire]));
    assert_eq!(world.query_filtered::<&Health, With<Shielded>>().single()?, &Health(10));

    let before = world.snapshot();
    (0..3).try_for_each(|_| world.update())?;
    assert_eq!(world.res::<Tally<String>>().0, ["knight"]);
    assert_eq!(world.res::<Tally<bool>>().0.len(), 2);
    assert_eq!(world.children(army).count(), 0);
    assert_eq!(world.insert(squire, Unit).unwrap_err().kind(), ErrorKind::DeadEntity);

    let after = world.state_hash();
    world.restore(&before);
    assert_eq!(world.children(army).count(), 3);
    (0..3).try_for_each(|_| world.update())?;
    assert_eq!(world.state_hash(), after);
    Ok(())
}

#[test]
fn a_pure_function_edits_a_scene_and_not_its_world() {
    let mut world = World::new();
    world.insert_resource(Health(1)).spawn((Unit, Name::new("hero")));
    let scene = Scene::of(&world)
        .edit("hero", |Health(points)| Health(points + 5))
        .edit_res(|Health(points)| Health(points * 2))
        .insert("hero", Shielded);
    assert_eq!(
        (scene.get::<Health>("hero"), scene.res::<Health>()),
        (Some(&Health(15)), &Health(2))
    );
    assert!(scene.has::<Shielded>("hero"));
    assert_eq!(world.query::<&Shielded>().iter().count(), 0);
}

#[test]
fn state_is_derived_hashed_and_compared() {
    #[derive(State, Clone)]
    struct Bag {
        items: BTreeMap<String, Option<Vec2>>,
        #[state(skip)]
        _cache: std::cell::Cell<u8>,
        #[state(with = letters)]
        owner: std::path::PathBuf,
    }

    fn letters(path: &std::path::Path, visitor: &mut Visitor) {
        path.display().to_string().visit(visitor);
    }

    let bag = Bag { items: [("key".into(), None)].into(), _cache: 1.into(), owner: "a".into() };
    assert_eq!(hash(&bag), hash(&Bag { _cache: 2.into(), ..bag.clone() }));
    assert_eq!(Value::of(&bag).diff(&Value::of(&Bag { owner: "b".into(), ..bag })).len(), 1);
}

#[test]
fn wires_compose_switch_and_inhibit() -> Result<(), Error> {
    let mut trip: Wire<f32, f32> = wire!(|&gear| {
        let speed = Wire::constant(4.0).lasting(1.0).then(Wire::constant(-2.0)).feed(&());
        Wire::identity().integral(0.0).feed(&(speed * gear))
    });
    for place in [0.0, 6.0, 3.0, 0.0] {
        assert_eq!(trip.step(0.5, &3.0)?, Ok(place));
    }

    let mut taps = Wire::identity().edge(|&is_down: &bool| is_down).count().hold();
    assert!(taps.step(0.1, &false)?.is_err());
    assert_eq!([taps.step(0.1, &true)?, taps.step(0.1, &true)?], [Ok(1), Ok(1)]);
    Ok(())
}

#[test]
fn blocks_combine_and_export() {
    let post = line(Axis::Y, 2).kind("oak_log");
    let hut: Blocks = floor(3, 3).shift(Axis::Y, -1) + post.replicate(Axis::X, 2, 2);
    assert_eq!(hut.setblocks().lines().count(), 13);
    assert!(hut.setblocks().contains("setblock ~2 ~1 ~0 oak_log\n"));
    assert!(hut.export().schematic().unwrap().starts_with(&[0x1f, 0x8b]));
    assert!(wall(Axis::X, 2, 2).kind("Oak Log").check().is_err());
}
