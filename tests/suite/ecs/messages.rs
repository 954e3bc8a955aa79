//! Buffered events.

use flipstage::prelude::*;

use super::props::*;

system!(
    fn early(hits: Messages<Hit>, mut log: ResMut<Log>) {
        hits.for_each(|hit| log.note(format!("early {}", hit.0)));
    }

    fn late(hits: Messages<Hit>, mut log: ResMut<Log>) {
        hits.for_each(|hit| log.note(format!("late {}", hit.0)));
    }

    fn strike(mut count: Local<i32>, mut commands: Commands) {
        *count += 1;
        if *count <= 2 {
            commands.send(Hit(*count));
        }
    }
);

#[test]
fn readers_on_both_sides_of_the_sender_get_each_message_once() {
    let mut world = logging_world();
    world.add_systems(Update, (early, strike, late));
    assert_eq!([(); 4].map(|()| update(&mut world)), ["late 1", "early 1, late 2", "early 2", ""]);
}

#[test]
fn a_reader_that_is_held_back_misses_nothing() {
    let mut world = logging_world();
    world.add_systems(Update, (strike, late.run_if(|open: Option<Res<Player>>| open.is_some())));
    (0..10).for_each(|_| assert_eq!(update(&mut world), ""));
    world.insert_resource(Player);
    assert_eq!([update(&mut world), update(&mut world)], ["late 1, late 2", ""]);
}

#[test]
fn what_a_reader_leaves_unread_waits_for_its_next_run() {
    let mut world = logging_world();
    world.add_systems(Update, |mut hits: Messages<Hit>, mut log: ResMut<Log>| {
        log.note(format!("{}: {:?}", hits.len(), hits.next().map(|hit| hit.0)));
    });
    (1..=3).for_each(|force| world.send(Hit(force)));
    let expected = ["3: Some(1)", "2: Some(2)", "1: Some(3)", "0: None"];
    assert_eq!([(); 4].map(|()| update(&mut world)), expected);
}

#[test]
fn messages_that_no_reader_waits_for_are_dropped() {
    let mut world = logging_world();
    world.add_systems(Update, strike);
    let recent = [(); 3].map(|()| {
        world.update().unwrap();
        world.messages::<Hit>().to_vec()
    });
    assert_eq!(recent, [vec![Hit(1)], vec![Hit(2)], vec![]]);
    assert_eq!(update(world.add_systems(Update, late)), "");
}

#[test]
fn sending_and_triggering_do_not_mix() {
    let mut world = logging_world();
    world.add_systems(Update, late).observe(|on: On<Hit>, mut log: ResMut<Log>| log.note(on.0));
    world.send(Hit(1));
    world.trigger(Hit(2));
    assert_eq!(update(&mut world), "2, late 1");
}

#[derive(State, Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    Shopping,
    Haggling,
}

/// What the update logs in which the mode is entered.
fn enter(world: &mut World, phase: Phase) -> String {
    world.res_mut::<Mode<Phase>>().set(phase);
    update(world)
}

#[test]
fn a_system_gets_no_messages_from_while_its_mode_was_not_current() {
    let in_shop = |phase: Res<Mode<Phase>>| *phase.get() != Phase::Playing;
    for reader in [
        late.run_if(in_mode(Phase::Shopping)),
        late.run_if(|| true).run_if(in_mode(Phase::Shopping)),
        late.run_if(in_shop),
    ] {
        let mut world = logging_world();
        world.send(Hit(0));
        world.add_systems(Update, reader).add_mode(Phase::Playing);
        world.add_systems(OnExit(Phase::Playing), |world: &mut World| world.send(Hit(3)));
        world.add_systems(OnEnter(Phase::Shopping), |world: &mut World| world.send(Hit(4)));
        for _ in 0..2 {
            world.send(Hit(1));
            (0..3).for_each(|_| assert_eq!(update(&mut world), ""));
            world.send(Hit(2));
            assert_eq!(enter(&mut world, Phase::Shopping), "late 4");
            assert_eq!(enter(&mut world, Phase::Playing), "");
        }
    }
}

#[test]
fn what_was_sent_in_its_mode_reaches_a_system_when_that_returns() {
    let mut world = logging_world();
    let is_open = |open: Option<Res<Player>>| open.is_some();
    world.add_mode(Phase::Shopping).start().unwrap();
    world.add_systems(Update, late.run_if(is_open).run_if(in_mode(Phase::Shopping)));
    for force in [1, 3] {
        world.send(Hit(force));
        enter(&mut world, Phase::Playing);
        world.send(Hit(force + 1));
        (0..3).for_each(|_| assert_eq!(update(&mut world), ""));
        assert_eq!(enter(&mut world, Phase::Shopping), "");
    }
    world.send(Hit(5));
    assert_eq!(enter(&mut world, Phase::Shopping), "");
    let mut copy = world.insert_resource(Player).clone();
    for world in [&mut world, &mut copy] {
        assert_eq!([update(world), update(world)], ["late 1, late 3, late 5", ""]);
    }
}

#[test]
fn a_condition_that_reads_messages_follows_the_mode_of_its_system() {
    let mut world = logging_world();
    let buy = (|mut log: ResMut<Log>| log.note("bought")).run_if(in_mode(Phase::Haggling));
    world.add_mode(Phase::Playing).start().unwrap();
    world.add_systems(Update, buy.run_if(|hits: Messages<Hit>| hits.count() > 0)).send(Hit(1));
    assert_eq!(enter(&mut world, Phase::Haggling), "");
    world.send(Hit(2));
    assert_eq!(update(&mut world), "bought");
}

#[test]
fn waiting_for_a_change_of_mode_keeps_messages() {
    let mut world = logging_world();
    world.add_mode(Phase::Playing).add_systems(OnEnter(Phase::Shopping), early);
    world.add_systems(Update, late.run_if(|phase: Res<Mode<Phase>>| phase.is_changed()));
    update(&mut world);
    world.send(Hit(1));
    (0..3).for_each(|_| assert_eq!(update(&mut world), ""));
    assert_eq!(enter(&mut world, Phase::Shopping), "early 1, late 1");
}
