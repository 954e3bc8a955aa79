//! Whole sessions that play each other over the loopback device, by a clock of the test's.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

use flipstage::net::{Connect, players};
use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage::save::{Persist, SlotFailed, UseSlots};
use flipstage_core::host::{Keeper, Setup};
use serde::{Deserialize, Serialize};
use tempfile::tempdir;

use super::{Online, Session};
use crate::save_folder::SaveFolder;

/// For how many ticks the guest has held Space, in all matches.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Held(u32);

#[derive(Component, Clone)]
struct Door(Connect);

system!(
    fn rules(input: Res<Input>, door: Res<Door>, mut held: ResMut<Held>, mut commands: Commands) {
        held.0 += u32::from(input.is_online() && input.pressed(Button::Space));
        if input.just_pressed(Button::Enter) {
            commands.send(door.0.clone());
        }
        if input.just_pressed(Button::S) {
            commands.save_slot(1);
        }
        assert!(!input.just_pressed(Button::P), "no such cheat");
        if input.just_pressed(Button::Q) {
            commands.insert_resource(Quit);
        }
    }
);

fn declare(seed: u64) -> Setup {
    let game = Game::new("doors", 64, 64).players(players!(2)).save(Save::<Held>::new("held"));
    let complain = |_: On<SlotFailed>, mut held: ResMut<Held>| held.0 += 1_000;
    let game = game.persist(Persist::new().slots([1])).observe(complain);
    flipstage::__private::declare(game.resource(Door(Connect::join(""))).systems(rules), seed)
        .unwrap()
}

fn file(count: u32) -> String {
    Saves::new().with("held", 1, &count).file("held").unwrap().into()
}

fn stored(folder: &Path) -> u32 {
    Saves::new()
        .with_file("held", &fs::read_to_string(folder.join("doors/held.json")).unwrap())
        .get("held")
        .unwrap()
}

/// A player who has just asked to go online in the game's menu.
fn player(folder: &Path, saved: u32, wish: Connect) -> Session {
    fs::create_dir(folder.join("doors")).unwrap();
    fs::write(folder.join("doors/held.json"), file(saved)).unwrap();
    let mut setup = declare(saved.into());
    let online = Online::of(&setup);
    let warn = |warning: &str| assert!(warning.starts_with("`1` is not saved"), "{warning}");
    let keeper = Keeper::open(SaveFolder::within(folder, "doors"), &mut setup, warn);
    let mut session = Session::new(setup.start().unwrap(), Replay::default());
    session.online = online;
    session.keep_saves(keeper);
    session.record(&folder.join("run.replay")).unwrap();
    session.stage().world_mut().insert_resource(Door(wish));
    session.tick(&[InputEvent::Press(Button::Enter)]).unwrap();
    session.connect_if_asked(Duration::ZERO);
    session
}

fn step(session: &mut Session, tick: u32, input: &[InputEvent]) {
    session.play_online((Duration::from_secs(tick.into()) / 60, 1), input, &mut |_| {}).unwrap();
    // Only Linux is sure to have delivered a packet by now.
    std::thread::sleep(Duration::from_micros(200));
}

fn shows(session: &mut Session, words: &str) -> bool {
    session.stage().display_list().unwrap().to_string().contains(words)
}

#[test]
fn a_match_from_a_menu_saves_and_records_only_what_is_confirmed_and_ends_back_in_the_game() {
    let (home, away) = (tempdir().unwrap(), tempdir().unwrap());
    let mut host = player(home.path(), 100, Connect::host("127.0.0.1:0"));
    step(&mut host, 0, &[InputEvent::Press(Button::C)]);
    step(&mut host, 1, &[InputEvent::Press(Button::C)]);
    let address = host.online.take_copied().unwrap();
    assert!(shows(&mut host, &address));
    let mut guest = player(away.path(), 7, Connect::join(address));
    assert!(!shows(&mut guest, "Waiting"));

    let keys = |tick| match tick {
        50 => vec![InputEvent::Press(Button::Space)],
        // The first tick after the guest's own stall, while the host guesses that it goes on holding.
        200 => vec![InputEvent::Release(Button::Space)],
        260 => vec![InputEvent::Press(Button::Q)],
        _ => vec![],
    };
    let mut total = 0;
    for tick in 2..400 {
        step(&mut host, tick, &[]);
        if !(60..200).contains(&tick) {
            step(&mut guest, tick, &keys(tick));
        }
        if tick == 199 {
            host.save();
            assert!(shows(&mut host, "Waiting for another player"));
            // It was held for ten of the guest's steps, of which a machine that is ahead skips some.
            total = stored(home.path());
            assert!((108..=110).contains(&total) && host.world().res::<Held>().0 > 130, "{total}");
        }
    }
    guest.save();
    assert_eq!([&host, &guest].map(|it| (it.online.is_on(), it.has_quit())), [(false, false); 2]);
    assert_eq!([&host, &guest].map(|it| it.world().res::<Held>().0), [total, 7]);
    assert_eq!([&home, &away].map(|it| stored(it.path())), [total, 7]);

    let texts = [&home, &away].map(|it| fs::read_to_string(it.path().join("run.replay")).unwrap());
    assert_eq!(texts[0], texts[1]);
    let replay = Replay::parse("match", &texts[0]).unwrap();
    let mut setup = declare(replay.seed().unwrap());
    setup.give_saves(replay.saves().clone());
    let mut rerun = Session::new(setup.start().unwrap(), replay);
    while rerun.is_replaying() {
        rerun.tick(&[]).unwrap();
    }
    assert_eq!((rerun.has_quit(), rerun.world().res::<Held>().0), (true, total));
}

#[test]
fn a_host_who_starts_alone_sees_the_address_until_they_go_on() {
    let game = Game::new("doors", 64, 64).players(players!(2).starts_with(1));
    let game = game.systems(|mut commands: Commands| commands.send(Connect::host("127.0.0.1:0")));
    let setup = flipstage::__private::declare(game, 0).unwrap();
    let online = Online::of(&setup);
    let mut host = Session::new(setup.start().unwrap(), Replay::default());
    host.online = online;
    host.tick(&[]).unwrap();
    host.connect_if_asked(Duration::ZERO);
    (0..30).for_each(|tick| step(&mut host, tick, &[]));
    step(&mut host, 30, &[InputEvent::Press(Button::C)]);
    let address = host.online.take_copied().unwrap();
    assert!(host.online.caption().is_some() && shows(&mut host, &address));
    step(&mut host, 31, &[InputEvent::Press(Button::Enter)]);
    assert!(host.online.is_on() && !shows(&mut host, &address));
}

#[test]
fn a_slot_that_the_game_could_not_make_does_not_keep_it_from_going_online() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    enum Unwritable {
        Plain,
        #[serde(skip_serializing)]
        Secret,
    }

    let game = Game::new("doors", 64, 64).players(players!(2).starts_with(1));
    let game = game.resource(Unwritable::Plain);
    let game = game.persist(Persist::new().resource::<Unwritable>("bad").slots([1]));
    let game = game.systems(|mut commands: Commands, mut value: ResMut<Unwritable>| {
        *value = Unwritable::Secret;
        commands.save_slot(1);
        commands.send(Connect::host("127.0.0.1:0"));
    });
    let setup = flipstage::__private::declare(game, 0).unwrap();
    let online = Online::of(&setup);
    let mut host = Session::new(setup.start().unwrap(), Replay::default());
    host.online = online;
    host.tick(&[]).unwrap();
    assert!(host.stage().checked_saves().is_err());
    host.connect_if_asked(Duration::ZERO);
    (0..8).for_each(|tick| step(&mut host, tick, &[]));
    assert!(host.online.caption().is_some());
}

#[test]
fn all_hear_of_a_slot_that_the_hosts_disk_refuses_and_a_spectator_can_leave() {
    let folders = [(); 3].map(|()| tempdir().unwrap());
    // On Linux the guests ask at one of the host's addresses, and it answers from another.
    let (own, asked) = if cfg!(target_os = "linux") {
        ("0.0.0.0:0", "127.0.0.2")
    } else {
        ("127.0.0.1:0", "127.0.0.1")
    };
    let mut host = player(folders[0].path(), 1, Connect::host(own));
    (0..2).for_each(|tick| step(&mut host, tick, &[InputEvent::Press(Button::C)]));
    let shown: std::net::SocketAddr = host.online.take_copied().unwrap().parse().unwrap();
    assert!(!shown.ip().is_unspecified());
    let address = format!("{asked}:{}", shown.port());
    let guest = player(folders[1].path(), 2, Connect::join(&address));
    let mut all = [host, guest, player(folders[2].path(), 3, Connect::spectate(&address))];
    fs::create_dir(folders[0].path().join("doors/1.json")).unwrap();
    for tick in 2..150 {
        let input = Vec::from_iter((tick == 60).then_some(InputEvent::Press(Button::S)));
        all.iter_mut().for_each(|it| step(it, tick, &input));
    }
    assert_eq!(all.each_ref().map(|it| it.world().res::<Held>().0), [1_001; 3]);
    all.iter_mut().for_each(|it| step(it, 150, &[InputEvent::Press(Button::Escape)]));
    assert_eq!(all.each_ref().map(|it| it.online.is_on()), [true, true, false]);
}

#[test]
fn a_player_leaves_by_holding_escape_and_the_match_goes_on() {
    let (home, away) = (tempdir().unwrap(), tempdir().unwrap());
    let mut host = player(home.path(), 1, Connect::host("127.0.0.1:0"));
    (0..2).for_each(|tick| step(&mut host, tick, &[InputEvent::Press(Button::C)]));
    let mut guest = player(away.path(), 7, Connect::join(host.online.take_copied().unwrap()));
    for tick in 2..460 {
        let input = match tick {
            50 | 250 => vec![InputEvent::Press(Button::Escape)],
            120 => vec![InputEvent::Release(Button::Escape)],
            _ => vec![],
        };
        step(&mut host, tick, &[]);
        step(&mut guest, tick, &input);
        assert_eq!(guest.online.is_on(), tick < 430, "{tick}");
        let is_warned = matches!(tick, 110..120 | 310..430);
        assert_eq!(shows(&mut guest, "to leave the match"), is_warned, "{tick}");
        assert!(
            !is_warned || guest.world().res::<Time>().ticks() >= guest.ticks(),
            "it stands still"
        );
    }
    assert_eq!(guest.world().res::<Held>().0, 7);
    assert!(host.world().res::<Input>().is_absent(flipstage::input::Seat(1)));
}

#[test]
fn the_report_of_a_panic_in_a_guessed_tick_repeats_it() {
    let (home, away) = (tempdir().unwrap(), tempdir().unwrap());
    let mut host = player(home.path(), 1, Connect::host("127.0.0.1:0"));
    host.keep_log();
    (0..2).for_each(|tick| step(&mut host, tick, &[InputEvent::Press(Button::C)]));
    let mut guest = player(away.path(), 7, Connect::join(host.online.take_copied().unwrap()));
    (2..60).for_each(|tick| [&mut host, &mut guest].into_iter().for_each(|it| step(it, tick, &[])));
    let cheat = |tick| Vec::from_iter((tick == 65).then_some(InputEvent::Press(Button::P)));
    let play = || (60..80).for_each(|tick| step(&mut host, tick, &cheat(tick)));
    catch_unwind(AssertUnwindSafe(play)).unwrap_err();

    let replay = crate::crash::replay(host.log()).unwrap();
    assert!(replay.ticks() > host.ticks() + 1);
    let mut stage = declare(replay.seed().unwrap()).start().unwrap();
    (0..replay.ticks() - 1).for_each(|tick| stage.tick(replay.input(tick)).unwrap());
    catch_unwind(AssertUnwindSafe(|| stage.tick(replay.input(replay.ticks() - 1)))).unwrap_err();
}

#[test]
fn an_address_that_makes_no_sense_is_shown_and_escape_goes_back_to_where_the_game_was() {
    let home = tempdir().unwrap();
    let mut session = player(home.path(), 3, Connect::join("nowhere"));
    step(&mut session, 0, &[]);
    assert!(shows(&mut session, "write a machine and a port"));
    step(&mut session, 1, &[InputEvent::Press(Button::Escape)]);
    assert_eq!((session.online.is_on(), session.ticks()), (false, 1));
    session.tick(&[]).unwrap();
    session.connect_if_asked(Duration::ZERO);
    assert!(!session.online.is_on());
}

#[test]
fn giving_up_the_wait_for_guests_keeps_the_run_and_its_recording() {
    let home = tempdir().unwrap();
    let mut session = player(home.path(), 3, Connect::host("127.0.0.1:0"));
    (0..5).for_each(|tick| step(&mut session, tick, &[]));
    assert!(shows(&mut session, "Waiting for players"));
    step(&mut session, 5, &[InputEvent::Press(Button::Escape)]);
    session.tick(&[InputEvent::Press(Button::A)]).unwrap();
    let recording = fs::read_to_string(home.path().join("run.replay")).unwrap();
    assert!(recording.ends_with("0 press Enter\n1 press A\n"), "{recording}");
}
