use flipstage::save::Loaded;

use super::*;

#[derive(Component, Clone, Serialize, Deserialize)]
#[require(Persistent)]
struct Mover(bool);

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Log(Vec<(bool, String)>);

fn mover(&Mover(is_hero): &Mover) -> Node {
    let kind = match is_hero {
        true => scene![Name::new("hero"), Character::new(), Transform::xy(0.0, 24.0)],
        false => scene![Name::new("box"), Body::dynamic(), Transform::xy(200.0, 30.0)],
    };
    scene![Mover(is_hero), Collider::rect(8.0, 8.0), kind]
}

fn level(world: &mut World) {
    let mut map = TileMap::new(&Tileset::new(&Image::new(16, 16, Color::GRAY), 16, 16)).solid();
    (-2..16).for_each(|x| _ = map.set((x, 0), 0));
    world.spawn(map);
    for (x, y) in [(20.0, 0.0), (60.0, 0.0), (200.0, 0.0)] {
        world.spawn((Transform::xy(x, y), Collider::rect(10.0, 200.0).sensor()));
    }
}

/// The loaded game has no scenery until the load is over.
fn arena() -> Game {
    let walk = |heroes: Query<(&mut Character, &mut Velocity, &Transform)>| {
        for (character, velocity, place) in heroes {
            velocity.x = 90.0;
            if character.is_grounded() && (40.0..44.0).contains(&place.position.x) {
                character.jump(8.0);
            }
        }
    };
    let start = |on: On<ContactStart, With<Mover>>, names: Names, mut log: ResMut<Log>| {
        log.0.push((true, names.of(on.collider).into()));
        log.0.sort();
    };
    let end = |on: On<ContactEnd, With<Mover>>, names: Names, mut log: ResMut<Log>| {
        log.0.push((false, names.of(on.collider).into()));
        log.0.sort();
    };
    let begin = |world: &mut World| {
        level(world);
        _ = [true, false].map(|is_hero| world.spawn(mover(&Mover(is_hero))));
    };
    Game::new("arena", 8, 8)
        .gravity(0.0, -600.0)
        .persist(Persist::new().slots([1]).prefab("mover", mover).resource::<Log>("log"))
        .resource(Log::default())
        .observe(start)
        .observe(end)
        .observe(|_: On<Loaded>, mut commands: Commands| commands.queue(level))
        .systems((begin.run_if(|input: Res<Input>| input.just_pressed(Button::N)), walk))
}

#[test]
fn a_load_at_any_tick_leads_to_the_same_contacts_and_the_same_jump() {
    let mut play = flipstage_golden::play!(arena());
    play.tap(Button::N);
    for _ in 0..70 {
        play.ticks(1).assert_saves(12);
    }
    let count = |starts| play.world().res::<Log>().0.iter().filter(|it| it.0 == starts).count();
    assert!(count(true) >= 6 && count(false) >= 3, "{:?}", play.world().res::<Log>().0);
}

#[derive(Component, Clone, Serialize, Deserialize)]
#[require(Persistent)]
struct Door;

#[test]
fn a_door_that_is_saved_open_keeps_its_limits() {
    let door = |_: &Door| {
        let hinge = Joint::pin(Target::Parent).limits(0.0..=1.5);
        scene![Door, Name::new("door"), Body::dynamic(), Collider::rect(40.0, 4.0), hinge]
    };
    let game = || bare(persist().prefab("door", door));
    let turn = |play: &mut Play, spin, ticks| {
        let door = named(play, "door");
        play.world_mut().insert(door, Velocity::ZERO.spin(spin)).unwrap();
        play.ticks(ticks).world().get::<Transform>(door).unwrap().rotation
    };
    let mut play = playing(game());
    play.world_mut().spawn(door(&Door));
    assert!((turn(&mut play, 3.0, 20) - 1.0).abs() < 0.01);
    let mut next = reloaded(&mut play, game());
    let [shut, open] = [-3.0, 3.0].map(|spin| turn(&mut next, spin, 90));
    assert!(shut.abs() < 0.02 && (open - 1.5).abs() < 0.02, "{shut} to {open}");
}

#[test]
fn a_joint_does_not_take_the_rest_of_one_that_is_gone() {
    let cart = |_: &Door| {
        let wheel = |x| scene![Transform::xy(x, 0.0), Body::dynamic(), Joint::pin(Target::Parent)];
        scene![Door, Name::new("cart"), Body::fixed(), ..[-20.0, 0.0, 20.0].map(wheel)]
    };
    let game = || bare(persist().prefab("cart", cart));
    let mut play = playing(game());
    let node = play.world_mut().spawn(cart(&Door));
    let first = play.ticks(1).world().children(node).next().unwrap();
    play.world_mut().despawn(first).unwrap();
    let mut next = reloaded(play.ticks(1), game());
    let node = named(next.ticks(30), "cart");
    let x = |wheel| next.world().get::<Transform>(wheel).unwrap().position.x.round();
    assert_eq!(Vec::from_iter(next.world().children(node).map(x)), [-20.0, 0.0, 20.0]);
}
