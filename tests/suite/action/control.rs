//! Starting, replacing and stopping actions.

use flipstage::prelude::*;

use super::{Ping, Rig};

fn right() -> Action {
    Action::move_by(60.0, 0.0, 1.0)
}

fn up() -> Action {
    Action::move_by(0.0, 60.0, 1.0)
}

#[test]
fn actions_run_side_by_side_and_a_key_replaces_its_last() {
    let mut rig = Rig::new((right(), up().keyed("walk")));
    let node = rig.ticks(10).node;
    rig.world().run_action(node, right());
    rig.world().run_action(node, up().reversed().keyed("walk"));
    assert_eq!(rig.ticks(4).position(), vec2(18.0, 6.0));
    assert!(rig.get::<Actions>().is_running("walk"));
    assert_eq!(rig.ticks(56).position(), vec2(120.0, -50.0));
    assert!(!rig.has::<Actions>() && !rig.has::<Action>());
}

#[test]
fn stopping_leaves_the_node_where_it_is() {
    let mut rig = Rig::new((right(), up().keyed("a").with(up().keyed("b"))));
    let node = rig.ticks(10).node;
    rig.world().stop_action(node, "a");
    rig.world().stop_action(node, "no such key");
    assert_eq!(rig.ticks(10).position(), vec2(20.0, 30.0));
    rig.world().stop_actions(node);
    assert_eq!(rig.ticks(10).position(), vec2(20.0, 30.0));
}

#[test]
fn commands_and_scenes_control_actions_alike() {
    let by_commands =
        Game::new("a", 8, 8).systems(|names: Names, time: Res<Time>, mut commands: Commands| {
            let node = names.find("node").unwrap();
            match time.ticks() {
                1 => commands.run_action(node, up().keyed("up").with(right())),
                5 => commands.stop_action(node, "up"),
                9 => commands.stop_actions(node),
                _ => {}
            }
        });
    let by_scene = Game::new("b", 8, 8).update(|scene, time| match time.ticks() {
        1 => scene.run_action("node", up().keyed("up")).run_action("node", right()),
        5 => scene.stop_action("node", "up"),
        9 => scene.stop_actions("node"),
        _ => scene.stop_action("node", "none"),
    });
    for game in [by_commands, by_scene] {
        assert_eq!(Rig::of(game, ()).ticks(20).position(), vec2(8.0, 4.0));
    }
}

#[test]
fn replacing_the_component_restarts_by_insert_or_in_place() {
    let mut rig = Rig::new(right());
    let node = rig.ticks(50).node;
    rig.world().insert(node, right()).unwrap();
    assert_eq!(rig.ticks(50).position(), vec2(100.0, 0.0));
    *rig.world().get_mut::<Action>(node).unwrap() = up();
    assert_eq!(rig.ticks(70).position(), vec2(100.0, 60.0));
}

#[test]
fn an_observer_may_replace_the_action_that_set_it_off() {
    let game = Game::new("swap", 8, 8).observe(|on: On<Ping>, mut commands: Commands| {
        commands
            .run_action(on.entity(), Action::trigger(Ping(0)).then(Action::despawn()).keyed("k"));
        commands.run_action(on.entity(), Action::move_by(1.0, 0.0, 0.0));
    });
    let mut rig = Rig::of(game, Action::trigger(Ping(0)).then(Action::despawn()).keyed("k"));
    assert_eq!(rig.ticks(5).position().x, 4.0);
}

#[test]
fn the_end_of_an_action_can_be_observed() {
    let game = Game::new("end", 8, 8).observe(|on: On<Remove<Action>>, mut commands: Commands| {
        commands.insert(on.entity(), Hidden);
    });
    let mut rig = Rig::of(game, right());
    assert_eq!([59, 1].map(|ticks| rig.ticks(ticks).has::<Hidden>()), [false, true]);
}

#[test]
fn a_step_on_a_child_ends_when_the_child_is_despawned() {
    let doomed = Action::despawn().then(right()).on_child("a");
    let all = doomed.then(right().forever().on_child("b")).then(up());
    let mut rig = Rig::new(scene![
        all,
        [Name::new("a")],
        [Name::new("b"), Action::wait(0.5).then(Action::despawn())]
    ]);
    assert_eq!(rig.ticks(40).position(), vec2(0.0, 10.0));
    assert_eq!(rig.world().entity_count(), 1);
}

#[test]
fn a_snapshot_from_within_an_action_goes_on_behind_the_step_that_took_it() {
    use std::sync::{Arc, Mutex};

    let custom = Action::custom(0.0, |scene, _, _| scene.trigger(Ping(0)));
    for checkpoint in [Action::trigger(Ping(0)), custom] {
        let walk = || Action::move_by(10.0, 0.0, 0.11);
        let action = walk().then(checkpoint).then(walk()).and(Action::wait(0.2)).repeat(1);
        let taken = Arc::new(Mutex::new(Vec::new()));
        let kept = taken.clone();
        let keep = move |_: On<Ping>, mut commands: Commands| {
            let kept = kept.clone();
            commands.queue(move |world| kept.lock().unwrap().push(world.snapshot()));
        };
        let mut play = flipstage_golden::play!(
            Game::new("walk", 8, 8).observe(keep.clone()).spawn(action.clone())
        );
        play.ticks(30).world_mut().restore(&taken.lock().unwrap()[0]);
        let place = *play.ticks(30).world().query::<&Transform>().single().unwrap();
        assert_eq!((place.position.x, taken.lock().unwrap().len()), (20.0, 1));
    }
}
