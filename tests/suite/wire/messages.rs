use flipstage::Stage;
use flipstage::prelude::*;

#[derive(Event, Clone, Debug, PartialEq)]
struct Ping(u32);

#[derive(Event, Clone, Debug, PartialEq)]
struct Pong(u32);

#[derive(Component, Clone, Default)]
struct Log(Vec<u32>);

/// What is sent in this tick before the wires step, and after.
#[derive(Component, Clone, Default)]
struct Outbox([Vec<u32>; 2]);

#[derive(State, Clone, PartialEq)]
enum Phase {
    Playing,
    Menu,
}

fn post<const WHEN: usize>(world: &mut World) {
    let numbers = std::mem::take(&mut world.res_mut::<Outbox>().0[WHEN]);
    numbers.into_iter().for_each(|number| world.send(Ping(number)));
}

fn game() -> Game {
    let game = Game::new("post", 8, 8).resource(Outbox::default());
    game.systems(post::<0>).systems_in(PostUpdate, post::<1>)
}

fn tick(stage: &mut Stage, early: &[u32], late: &[u32]) {
    stage.world_mut().res_mut::<Outbox>().0 = [early.into(), late.into()];
    stage.tick(&[]).unwrap();
}

fn logger(takes_all: bool) -> Wire<(), Log> {
    let one = Wire::message::<Ping>().map_event(|it| vec![it]);
    let events = if takes_all { Wire::messages::<Ping>() } else { one };
    events.scan(Log::default(), |log, pings| {
        log.0.extend(pings.into_iter().flatten().map(|it| it.0));
        log.clone()
    })
}

#[test]
fn a_wire_gets_once_what_is_sent_while_it_listens_through_pauses_and_snapshots() {
    for seed in 0..20 {
        let (mut rng, mut wanted) = (Rng::new(seed), Vec::new());
        let wire = scene![Name::new("wire"), logger(seed % 2 == 0)];
        let mut stage = game().spawn(wire).start(0).unwrap();
        let (node, mut is_paused) = (stage.world().named("wire").unwrap(), false);
        tick(&mut stage, &[], &[]);
        let mut saved = (stage.world().snapshot(), wanted.clone(), is_paused);
        for round in 0..60 {
            let world = stage.world_mut();
            match rng.range(0..10) {
                0 => saved = (world.snapshot(), wanted.clone(), is_paused),
                1 => {
                    world.restore(&saved.0);
                    (wanted, is_paused) = (saved.1.clone(), saved.2);
                }
                2..5 => is_paused = !is_paused,
                _ => {}
            }
            _ = if is_paused { world.insert(node, Paused) } else { world.remove::<Paused>(node) };
            let [early, late] = [0, 5]
                .map(|it| (0..rng.range(0..3)).map(|n| 10 * round + it + n).collect::<Vec<u32>>());
            tick(&mut stage, &early, &late);
            wanted.extend(early.into_iter().chain(late).filter(|_| !is_paused));
        }
        _ = stage.world_mut().remove::<Paused>(node);
        (0..200).for_each(|_| tick(&mut stage, &[], &[]));
        assert_eq!(stage.world().get::<Log>(node).unwrap().0, wanted, "seed {seed}");
    }
}

#[test]
fn a_wire_in_a_mode_gets_what_a_system_in_that_mode_does() {
    #[derive(Component, Clone, Default)]
    struct Expected(Vec<u32>);

    let read =
        |pings: Messages<Ping>, mut log: ResMut<Expected>| log.0.extend(pings.map(|it| it.0));
    let game = game().mode(Phase::Playing).resource(Expected::default());
    let game = game.systems(read.run_if(in_mode(Phase::Playing)));
    let game = game.systems(wire::drive::<Log>.run_if(in_mode(Phase::Playing))).wire(logger(true));
    let (mut stage, mut rng) = (game.start(0).unwrap(), Rng::new(1));
    for round in 0..80 {
        if rng.chance(0.4) {
            let next = if rng.chance(0.5) { Phase::Menu } else { Phase::Playing };
            stage.world_mut().res_mut::<Mode<Phase>>().set(next);
        }
        tick(&mut stage, &[2 * round], &[2 * round + 1]);
        assert_eq!(stage.world().res::<Log>().0, stage.world().res::<Expected>().0);
    }
    assert!((30..130).contains(&stage.world().res::<Log>().0.len()));
}

#[test]
fn a_snapshot_that_is_restored_late_in_a_tick_loses_no_message() {
    let mut stage = game().wire(logger(true)).start(0).unwrap();
    tick(&mut stage, &[1], &[2]);
    let snapshot = stage.world().snapshot();
    stage.world_mut().add_systems(PostUpdate, move |world: &mut World| world.restore(&snapshot));
    (0..3).for_each(|_| tick(&mut stage, &[], &[]));
    assert_eq!(stage.world().res::<Log>().0, [1, 2]);
}

#[test]
fn each_message_ends_one_wire_of_a_sequence_and_wires_side_by_side_both_get_it() {
    let phase = |number| Wire::constant(number).until(Wire::message::<Ping>());
    let cycle = || phase(0).then(phase(1)).then(phase(2)).forever();
    let mut stage =
        game().wire(cycle().zip_with(cycle(), |a, b| Log(vec![a, b]))).start(0).unwrap();
    for (sent, wanted) in [(&[7][..], 1), (&[], 1), (&[7, 7], 2), (&[], 0), (&[], 0)] {
        tick(&mut stage, sent, &[]);
        assert_eq!(stage.world().res::<Log>().0, [wanted; 2]);
    }
}

#[test]
fn a_wire_that_stops_listening_does_not_meet_old_messages_later() {
    let open = Wire::constant(0).until(Wire::message::<Ping>());
    let wire = open.then(Wire::constant(1).lasting(0.05)).forever().map(|it| Log(vec![it]));
    let mut stage = game().wire(wire).start(0).unwrap();
    let shown = [&[1, 2][..], &[3], &[], &[], &[], &[], &[]].map(|sent| {
        tick(&mut stage, sent, sent);
        stage.world().res::<Log>().0[0]
    });
    assert_eq!(shown, [1, 1, 1, 0, 0, 0, 0]);
}

#[test]
fn wires_send_to_systems_and_to_each_other_and_replay() {
    let pings = Wire::periodic_list(0.05, [Ping(1), Ping(2), Ping(3)]);
    let echo = Wire::message::<Ping>().map_event(|it| Pong(10 * it.0)).send();
    let read = |pongs: Messages<Pong>, mut log: ResMut<Log>| log.0.extend(pongs.map(|it| it.0));
    let game = Game::new("echo", 8, 8).resource(Log::default()).wire_send(pings).systems(read);
    let mut play = flipstage_golden::play!(game.spawn(echo.map(|_| Alpha(1.0))));
    assert_eq!(play.ticks(20).assert_replays().world().res::<Log>().0, [10, 20, 30]);
}

#[test]
fn messages_need_a_game() {
    let error = Wire::message::<Ping>().step_in(&World::new(), 0.1, &()).unwrap_err();
    assert!(error.to_string().contains("reads the message `Ping`, but is in no game"));
    let error = Wire::constant(Some(Ping(1))).send().step(0.1, &()).unwrap_err();
    assert!(error.to_string().contains("sends the message `Ping`"));
}

#[test]
fn a_wire_that_is_removed_leaves_no_messages_for_a_later_one() {
    let mut stage = game().wire(logger(true)).start(0).unwrap();
    let node = stage.world_mut().spawn(logger(true));
    tick(&mut stage, &[], &[]);
    tick(&mut stage, &[1], &[2]);
    stage.world_mut().remove::<Wire<(), Log>>(node).unwrap();
    stage.world_mut().remove_resource::<Wire<(), Log>>();
    tick(&mut stage, &[3], &[]);
    stage.world_mut().insert(node, logger(true)).unwrap();
    stage.world_mut().insert_resource(logger(true));
    (4..6).for_each(|number| tick(&mut stage, &[number], &[]));
    assert_eq!(stage.world().get::<Log>(node).unwrap().0, [4, 5]);
    assert_eq!(stage.world().res::<Log>().0, [4, 5]);
}

#[test]
fn wires_read_again_after_going_back_to_before_the_first_did() {
    let mut stage = game().start(0).unwrap();
    let snapshot = stage.world().snapshot();
    for _ in 0..2 {
        let node = stage.world_mut().spawn(logger(true));
        (0..3).for_each(|it| tick(&mut stage, &[2 * it], &[2 * it + 1]));
        assert_eq!(stage.world().get::<Log>(node).unwrap().0, [0, 1, 2, 3, 4]);
        stage.world_mut().restore(&snapshot);
    }
}

#[test]
fn a_wire_that_falls_ever_further_behind_fails_and_one_that_takes_all_does_not() {
    let flood = |takes_all| {
        let mut stage = game().wire(logger(takes_all)).start(0).unwrap();
        (0..70).try_for_each(|_| {
            (0..1000).for_each(|number| stage.world_mut().send(Ping(number)));
            stage.tick(&[])
        })
    };
    flood(true).unwrap();
    let error = flood(false).unwrap_err().to_string();
    assert!(error.contains("tick 65") && error.contains("use `Wire::messages`"), "{error}");
}
