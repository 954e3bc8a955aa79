//! Wires that drive components, resources and views.

use flipstage::prelude::*;
use flipstage_golden::{Play, play};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Level(f32);

/// What a system saw, in order.
#[derive(Component, Clone, Default)]
struct Seen(Vec<f32>);

fn game() -> Game {
    Game::new("wires", 16, 16).tick_rate(10).resource(Seen::default())
}

fn clock() -> Wire<(), Level> {
    Wire::time().map(Level)
}

fn level(play: &Play, name: &str) -> Option<f32> {
    play.world().get::<Level>(play.world().named(name)?).map(|level| level.0)
}

fn seen(play: &Play) -> &[f32] {
    &play.world().res::<Seen>().0
}

system!(
    fn look(level: Res<Level>, mut seen: ResMut<Seen>) {
        seen.0.push(level.0);
    }

    #[each]
    fn look_at_each(level: &Level, mut seen: ResMut<Seen>) {
        seen.0.push(level.0);
    }
);

#[test]
fn a_wire_in_a_scene_drives_its_own_entity_from_start_up_on() {
    let tree =
        || scene![Name::new("a"), clock(), [Name::new("b"), (Wire::time() * 2.0).map(Level)]];
    let mut play = play!(game().spawn(tree()));
    assert_eq!((level(&play, "a"), level(&play, "b")), (Some(0.0), Some(0.0)));
    play.ticks(15).assert_replays();
    assert_eq!((level(&play, "a"), level(&play, "b")), (Some(1.5), Some(3.0)));
}

#[test]
fn the_first_wire_of_a_type_runs_in_the_tick_that_spawns_it() {
    let spawn = |time: Res<Time>, mut commands: Commands| {
        if time.ticks() == 3 {
            commands.spawn((Name::new("late"), clock()));
        }
    };
    assert_eq!(level(play!(game().systems(spawn)).ticks(3), "late"), Some(0.1));
}

#[test]
fn time_does_not_drift_at_any_tick_rate() {
    for rate in [30, 50, 60, 120, 144] {
        let beats = || Wire::constant(()).periodic(0.09).count().hold().map(|n| Level(n as f32));
        let mut play = play!(game().tick_rate(rate).wire(beats()).spawn((Name::new("a"), clock())));
        play.ticks(9 * u64::from(rate));
        assert_eq!((play.world().res::<Level>().0, level(&play, "a")), (101.0, Some(9.0)));
    }
}

#[test]
fn an_inhibited_wire_leaves_its_component_alone_and_an_equal_value_is_no_change() {
    let changes = |changed: Query<&Level, Changed<Level>>, mut seen: ResMut<Seen>| {
        seen.0.extend(changed.iter().map(|level| level.0));
    };
    let wire = Wire::constant(Level(1.0)).after(0.3).lasting(0.6);
    let game = game().spawn((Name::new("a"), Level(5.0), wire)).systems_in(PostUpdate, changes);
    let mut play = play!(game);
    assert_eq!(seen(play.ticks(8)), [5.0, 1.0]);
    let entity = play.world().named("a").unwrap();
    play.world_mut().insert(entity, Level(7.0)).unwrap();
    assert_eq!(level(play.ticks(3), "a"), Some(7.0));
}

#[test]
fn wires_run_in_declared_order_among_systems() {
    let mut play = play!(game().systems(look).wire(clock()).systems(look));
    assert_eq!(seen(play.ticks(2)), [0.0, 0.1, 0.1, 0.2]);
    let systems = (look_at_each, wire::drive::<Level>, look_at_each);
    assert_eq!(seen(play!(game().spawn(clock()).systems(systems)).ticks(2)), [0.0, 0.1, 0.1, 0.2]);
}

#[test]
fn wires_without_a_place_run_after_update() {
    let game = game().resource(clock()).systems(look).systems_in(PostUpdate, look);
    assert_eq!(seen(play!(game).ticks(2)), [0.0, 0.1, 0.1, 0.2]);
}

#[test]
fn a_run_condition_stops_the_time_of_wires() {
    let while_held = wire::drive::<Level>.run_if(|input: Res<Input>| input.pressed(Button::A));
    let game = game().systems(while_held).wire(clock());
    let mut play = play!(game);
    play.ticks(5).press(Button::A).ticks(2).release(Button::A).ticks(5);
    assert_eq!(play.world().res::<Level>().0, 0.2);
}

#[test]
fn a_wire_follows_the_speed_and_pause_of_its_ancestors() {
    let tree = scene![Name::new("root"), Speed(0.3), [Name::new("a"), Speed(2.0), clock()]];
    let held = scene![Paused, [Name::new("b"), clock()]];
    let game = game().spawn(tree).spawn(held).systems(wire::drive::<Level>);
    let mut play = play!(game);
    assert_eq!(level(play.ticks(100), "a"), Some(6.0));
    assert_eq!(level(&play, "b"), None);
    let root = play.world().named("root").unwrap();
    play.world_mut().insert(root, Paused).unwrap();
    assert_eq!(level(play.ticks(10), "a"), Some(6.0));
    play.world_mut().remove::<(Paused, Speed)>(root).unwrap();
    assert_eq!(level(play.ticks(10), "a"), Some(8.0));
}

#[test]
fn wires_read_input_resources_components_and_the_world() {
    let wire = wire!(|()| {
        let mut seen = Wire::component(|seen: &Seen| seen.0.clone()).feed(&());
        let held = Wire::pressed(Button::A).feed(&());
        let down = Wire::just_pressed(Button::A).feed(&()).is_some();
        let up = Wire::just_released(Button::A).feed(&()).is_some();
        let level = Wire::resource(|level: &Level| level.0).feed(&());
        let count = Wire::world(World::entity_count).feed(&()) as f32;
        let buttons = f32::from(held) + 2.0 * f32::from(down) + 4.0 * f32::from(up);
        seen.push(level + 10.0 * count + buttons);
        Seen(seen)
    });
    let game = game().resource(Level(100.0)).spawn((Seen::default(), wire));
    let mut play = play!(game);
    play.press(Button::A).ticks(2).release(Button::A).ticks(1);
    let seen = play.world().query::<&Seen>().into_iter().next().unwrap();
    assert_eq!(seen.0, [110.0, 113.0, 111.0, 114.0]);
}

#[test]
fn inserting_a_wire_replaces_the_running_one_and_removing_it_stops_it() {
    let mut play = play!(game().spawn((Name::new("a"), clock())));
    let entity = play.ticks(5).world().named("a").unwrap();
    play.world_mut().insert(entity, clock()).unwrap();
    assert_eq!(level(play.ticks(1), "a"), Some(0.1));
    play.world_mut().remove::<Wire<(), Level>>(entity).unwrap();
    assert_eq!(level(play.ticks(5), "a"), Some(0.1));
}

#[test]
fn a_wire_describes_a_scene_that_keeps_its_entities() {
    let scene = || clock().lasting(0.3).map(|level| scene![[Name::new("a"), level]]);
    let other = || clock().map(|level| scene![Name::new("b"), level]);
    let mut play = play!(game().wire_view(scene()).systems(look_at_each).wire_view(other()));
    let entity = play.world().named("a");
    assert_eq!(level(&play, "a"), Some(0.0));
    let mut first = seen(play.ticks(1)).to_vec();
    first.sort_by(f32::total_cmp);
    assert_eq!(first, [0.0, 0.1]);
    play.ticks(9).assert_replays();
    assert_eq!((level(&play, "a"), level(&play, "b")), (Some(0.2), Some(1.0)));
    assert_eq!(play.world().named("a"), entity);
}

#[test]
fn a_wire_within_a_view_runs_on_when_the_view_is_described_again() {
    let view = |_: &Level| scene![Name::new("a"), clock()];
    assert_eq!(level(play!(game().wire(clock()).view(view)).ticks(5), "a"), Some(0.5));
}

#[test]
fn each_entity_draws_its_own_numbers_from_the_seed_of_the_game() {
    let levels = |seed| {
        let node = |name| scene![Name::new(name), Wire::noise(1.0, 0.0..1.0).hold().map(Level)];
        let play = play!(game().spawn(node("a")).spawn(node("b")), seed = seed);
        [level(&play, "a"), level(&play, "b")]
    };
    assert_eq!(levels(1), levels(1));
    assert!(levels(1)[0] != levels(1)[1] && levels(1)[0] != levels(2)[0]);
}

#[test]
fn the_hash_and_snapshots_see_state_that_no_output_shows() {
    let silent = || Wire::just_pressed(Button::A).count().hold_or(0).after(1.0);
    let start = || game().wire(silent().map(|taps| Level(taps as f32))).start(0).unwrap();
    let (mut tapped, mut still) = (start(), start());
    tapped.tick(&[InputEvent::Press(Button::A), InputEvent::Release(Button::A)]).unwrap();
    still.tick(&[]).unwrap();
    [&mut tapped, &mut still].into_iter().for_each(|stage| stage.tick(&[]).unwrap());
    assert_ne!(tapped.world().state_hash(), still.world().state_hash());
    let differences = tapped.world().dump().diff(&still.world().dump());
    assert!(differences.iter().all(|difference| difference.to_string().contains("Wire<")));

    let mut snapshot = tapped.clone();
    for _ in 0..10 {
        [&mut tapped, &mut snapshot].into_iter().for_each(|stage| stage.tick(&[]).unwrap());
        assert_eq!(tapped.world().state_hash(), snapshot.world().state_hash());
    }
    assert_eq!(snapshot.world().res::<Level>().0, 1.0);
}

#[test]
fn a_failure_names_what_the_wire_drives() {
    let failure = |game: Game| game.start(0).err().unwrap().to_string();
    let bad = failure(game().spawn((Name::new("lamp"), clock().periodic(0.0).hold())));
    assert!(bad.contains("entity \"lamp\"") && bad.contains("`periodic` at"), "{bad}");
    let missing = failure(game().wire(Wire::resource(|level: &Level| *level)));
    assert!(
        missing.contains("the wire of the resource `Level`: a wire reads the resource `Level`")
    );
    let own = || Wire::component(|level: &Level| *level);
    assert!(failure(game().spawn(own())).contains("`Level` of its entity, which has none"));
    assert!(failure(game().wire(own())).contains("`Level` of its entity, but is on none"));

    let endless = clock().lasting(0.2).then(Wire::inhibit("at once").forever());
    let game = game().spawn((Name::new("lamp"), endless));
    let error = play!(game).until_error(5).to_string();
    assert!(error.contains("entity \"lamp\"") && error.contains("never settled"), "{error}");
}

#[test]
fn a_views_node_has_its_wires_first_value_in_its_first_frame() {
    let node = |name| scene![Name::new(name), Wire::time().map(|time| Level(time + 5.0))];
    let view = move |seen: &Seen| scene![[node("first")], ..seen.0.iter().map(|_| node("late"))];
    let mut play = play!(game().view(view));
    assert_eq!(level(&play, "first"), Some(5.0));
    play.world_mut().res_mut::<Seen>().0.push(0.0);
    play.ticks(1);
    assert_eq!(["first", "late"].map(|name| level(&play, name)), [Some(5.1), Some(5.0)]);
}

#[test]
fn a_views_wire_that_builds_on_what_it_drives_starts_from_the_nodes_own_value() {
    let raised = || Wire::component(|level: &Level| level.0).now().hold().map(|it| Level(it + 1.0));
    let node = move |_: &f32| scene![Name::new("late"), Level(5.0), raised()];
    let mut play = play!(game().view(move |seen: &Seen| scene![..seen.0.iter().map(node)]));
    play.world_mut().res_mut::<Seen>().0.push(0.0);
    assert_eq!(level(play.ticks(3), "late"), Some(6.0));
}
