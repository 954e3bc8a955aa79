use flipstage::prelude::*;

#[derive(Component, Clone, Debug, PartialEq)]
struct Score(u32);

fn world() -> World {
    let mut world = World::new();
    world.insert_resource(Score(0)).insert_resource(Rng::new(1));
    world.spawn(scene![Name::new("root"), [Name::new("a"), Score(1)], [Name::new("b")]]);
    world
}

#[test]
fn a_discarded_scene_has_no_effect() {
    let mut world = world();
    let before = world.state_hash();
    world
        .apply(|scene| {
            let other =
                scene.spawn(scene![Hidden, [Paused]]).despawn("a").insert_resource(Score(9));
            let (other, _) = other.insert("nobody", Hidden).random(0..9);
            assert_eq!((other.res::<Score>(), scene.res::<Score>()), (&Score(9), &Score(0)));
            assert_eq!((other.has::<Score>("a"), scene.has::<Score>("a")), (false, true));
            scene
        })
        .unwrap();
    assert_eq!(world.state_hash(), before);
}

#[test]
fn a_new_node_has_its_real_entity_even_if_observers_spawn_meanwhile() {
    #[derive(Component, Clone)]
    struct Chosen(Entity);

    let mut world = world();
    let spare = world.spawn(());
    world.despawn(spare).unwrap();
    world.observe(|_: On<Add<Hidden>>, mut commands: Commands| _ = commands.spawn(()));
    world
        .apply(|scene| {
            let scene = scene
                .insert("a", Hidden)
                .spawn(Hidden)
                .spawn_child("b", scene![[Name::new("new")]]);
            scene.insert_resource(Chosen(scene.find("new").unwrap()))
        })
        .unwrap();
    assert_eq!(world.named("new"), Some(world.res::<Chosen>().0));
}

#[test]
fn a_node_is_found_by_its_entity_or_any_form_of_its_name() {
    let world = world();
    let (scene, a) = (Scene::of(&world), world.named("a").unwrap());
    let name = world.get::<Name>(a).unwrap();
    assert_eq!([&Name::from("a"), &Name::from("a".to_string()), &Name::new(name)], [name; 3]);
    let found = [scene.find(a), scene.find(name), scene.find(name.as_str())];
    assert_eq!(found, [Some(a); 3]);
}

#[test]
fn random_numbers_move_on_only_in_the_returned_scene() {
    let (world, mut rng) = (world(), Rng::new(1));
    let scene = Scene::of(&world);
    let (next, first) = scene.random(..u64::MAX);
    assert_eq!(scene.random(..u64::MAX).1, first);
    assert_eq!([first, next.random(..u64::MAX).1], [(); 2].map(|()| rng.range(..u64::MAX)));
}

#[test]
fn a_refused_edit_names_its_cause_and_none_is_applied() {
    let cases: [(fn(Scene) -> Scene, &str); 6] = [
        (|scene| scene.insert("c", Hidden), r#"no node is named "c""#),
        (|scene| scene.despawn("root").run_action("a", Action::hide()), r#"no node is named "a""#),
        (
            |scene| scene.edit("b", |score: Score| score),
            r#"entity "b" (2v1) has no `Score` to edit"#,
        ),
        (|scene| scene.edit_res(|alpha: Alpha| alpha), "the resource `Alpha` is missing"),
        (|scene| scene.set_parent("root", "a"), "would make a cycle"),
        (|scene| scene.reorder_children("root", ["a", "a"]), "is given twice"),
    ];
    for (edit, cause) in cases {
        let mut world = world();
        let before = world.state_hash();
        let error = world
            .apply(|scene| edit(scene.insert("a", Paused)).insert_resource(Score(1)))
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(world.state_hash(), before);
    }
}

#[test]
fn events_go_out_in_the_order_of_the_edits() {
    #[derive(Event, Clone, Debug, PartialEq)]
    struct Double;

    let mut world = world();
    world.observe(|on: On<Double>, mut scores: Query<&mut Score>, mut total: ResMut<Score>| {
        scores.get_mut(on.entity()).unwrap_or(&mut total).0 *= 2;
    });
    world
        .apply(|scene| {
            let scene = scene.insert("a", Score(3)).trigger_at("a", Double);
            scene.insert_resource(Score(5)).trigger(Double).send(Double)
        })
        .unwrap();
    assert_eq!((Scene::of(&world).get("a"), world.res()), (Some(&Score(6)), &Score(10)));
    assert_eq!(world.messages::<Double>(), [Double]);
}

#[test]
fn very_many_edits_apply_and_drop_without_recursion() {
    let mut world = world();
    world
        .apply(|scene| {
            (0..100_000).fold(scene, |scene, _| scene.edit("a", |Score(n)| Score(n + 1)))
        })
        .unwrap();
    assert_eq!(Scene::of(&world).get("a"), Some(&Score(100_001)));
}
