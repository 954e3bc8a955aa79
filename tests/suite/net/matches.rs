use flipstage::input::{PadEvent, Seat};
use flipstage::net::players;
use flipstage::prelude::*;
use flipstage_golden::play;

use super::{KEYS, game, pair, script, tally};

#[test]
fn a_hundred_matches_at_150_ms_and_a_tenth_lost_end_as_their_input_says() {
    for seed in 0..100 {
        let (count, ticks) = (2 + seed as u8 % 3, 120);
        let players = [players!(2), players!(3), players!(4)][usize::from(count - 2)];
        let scripts = Vec::from_iter((0..count).map(|it| script(seed * 4 + u64::from(it), ticks)));
        let mut play = play!(game(players.delay(seed as u8 % 5)), seed = seed);
        let online = play.online().lag(0.15).jitter(0.05).loss(0.1).duplicates(0.02).spectator();
        let online = scripts.iter().enumerate().fold(online, |all, (at, it)| all.input(at, &it.0));
        let played = online.assert_agrees(ticks);
        for (player, (_, expected)) in (0..).zip(scripts) {
            assert_eq!(tally(play.world(), player), expected, "seed {seed}, player {player}");
            assert!(played.rollbacks(player.into()) > 0, "seed {seed}, player {player}");
        }
        assert_eq!(played.rollbacks(count.into()), 0, "a spectator guesses nothing");
    }
}

#[test]
fn the_same_seed_plays_the_same_match() {
    let run = |seed| {
        let mut play = play!(pair(), seed = seed);
        let online = play.online().lag(0.1).jitter(0.1).loss(0.3).outage(1, 200..600).random(KEYS);
        let played = online.assert_agrees(600);
        (play.recording().to_string(), played.rollbacks(0), played.rollbacks(1))
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn the_delay_covers_a_short_lag_without_a_rollback() {
    let rollbacks = |delay| {
        let mut play = play!(game(players!(2).delay(delay)));
        let played = play.online().lag(0.03).random(KEYS).assert_agrees(600);
        played.rollbacks(0) + played.rollbacks(1)
    };
    assert_eq!(rollbacks(5), 0);
    assert!(rollbacks(0) > 50);
}

#[test]
fn a_short_outage_holds_the_match_up_and_loses_no_input() {
    for machine in 0..3 {
        let (mut play, (text, expected)) = (play!(game(players!(3))), script(7, 400));
        let online = play.online().lag(0.05).loss(0.1).outage(machine, 100..340).random(KEYS);
        online.input(1, &text).assert_agrees(400);
        assert_eq!(tally(play.world(), 1), expected);
    }
}

#[test]
fn a_dropped_player_lets_go_and_comes_back_while_the_others_lose_nothing() {
    for seed in 0..10 {
        let (mut play, (text, expected)) =
            (play!(game(players!(3)), seed = seed), script(seed, 900));
        let online =
            play.online().lag(0.1).jitter(0.05).loss(0.1).duplicates(0.05).outage(2, 200..800);
        online.input(1, &text).input(2, "0 press Right").assert_agrees(900);
        let own = |tick| {
            let input = play.recording().input(tick);
            let parts = input.chunk_by(|_, next| !matches!(next, InputEvent::Player(_)));
            parts.filter_map(|it| it.strip_prefix(&[InputEvent::Player(2)]))
        };
        let changes = (0..900).flat_map(|tick| own(tick).flatten().map(move |it| (tick, *it)));
        assert_eq!(tally(play.world(), 1), expected, "seed {seed}");
        let (press, release) =
            (InputEvent::Press(Button::Right), InputEvent::Release(Button::Right));
        let (ticks, events): (Vec<_>, Vec<_>) = changes.unzip();
        assert_eq!(
            events,
            [press, release, InputEvent::Absent, InputEvent::Present, press],
            "seed {seed}"
        );
        assert!(ticks[3] - ticks[2] > 200, "{ticks:?}");
    }
}

#[test]
fn a_late_player_and_a_late_spectator_catch_up_on_minutes_in_seconds() {
    #[derive(Component, Clone)]
    struct Alone(u64);
    let count = |input: Res<Input>, mut alone: ResMut<Alone>| {
        alone.0 += u64::from(input.is_absent(Seat(1)) && !input.is_absent(Seat(0)));
    };
    let mut play = play!(game(players!(2).starts_with(1)).resource(Alone(0)).systems(count));
    let online = play.online().lag(0.15).loss(0.1).spectator().late(1, 10_000).late(2, 10_100);
    online.input(1, "0 press Space").random(KEYS).assert_agrees(10_600);
    let joined = (0..10_600).find(|it| play.recording().input(*it).contains(&InputEvent::Present));
    assert!(joined.is_some_and(|tick| (10_000..10_400).contains(&tick)), "{joined:?}");
    assert_eq!(Some(play.world().res::<Alone>().0), joined);
    let text = play.recording().to_string();
    assert!(text.contains("0 player 1\n0 absent\n"), "{}", &text[..200]);
    assert_eq!(flipstage::replay::Replay::parse("match", &text).unwrap().to_string(), text);
}

#[test]
fn a_guest_gives_up_on_a_host_that_is_gone() {
    let error = play!(pair()).online().outage(0, 50..u64::MAX).run(3_000).unwrap_err();
    assert_eq!(error.to_string(), "machine 1: the host has not answered for 20 seconds");
}

#[test]
fn a_match_ends_where_the_game_quits_and_not_where_a_guess_did() {
    // It quits if Space is still held in tick 40, which only the host's guess has it.
    let leave = |input: Res<Input>, time: Res<Time>, mut commands: Commands| {
        if input.pressed(Button::Space) && time.ticks() >= 40 {
            commands.insert_resource(Quit);
        }
    };
    let mut play = play!(pair().systems(leave));
    play.online()
        .lag(0.2)
        .input(1, "0 press Space\n38 release Space\n90 tap Space")
        .assert_agrees(500);
    assert_eq!((play.has_quit(), play.recording().ticks()), (true, 91));
}

#[test]
fn a_tick_that_fails_only_on_a_guess_fails_no_match() {
    let fail = |input: Res<Input>, time: Res<Time>| match input.pressed(Button::Space)
        && time.ticks() == 40
    {
        true => Err(flipstage::Error::invalid("held too long")),
        false => Ok(()),
    };
    let run =
        |input| play!(pair().systems(fail)).online().lag(0.2).input(1, input).run(90).map(drop);
    run("0 press Space\n38 release Space").unwrap();
    assert!(run("0 press Space").unwrap_err().to_string().contains("held too long"));
}

#[test]
fn every_device_crosses_and_the_window_does_not() {
    let text = "x".repeat(300);
    let input = format!(
        "1 pointer 3 4\n2 pad 7 press South\n3 touch 0 1 2\n4 resize 9 9\n4 close\n4 unsaved 0\n4 absent\n4 fullscreen on\n\
         5 player 0\n5 press Q\n6 type \"{text}\""
    );
    let mut play = play!(pair());
    play.online().lag(0.05).input(1, &input).assert_agrees(60);
    let events = Vec::from_iter((1..60).flat_map(|tick| play.recording().input(tick)).copied());
    let (marks, events): (Vec<_>, Vec<_>) =
        events.iter().partition(|it| matches!(it, InputEvent::Player(_)));
    let expected = [
        InputEvent::Pointer(vec2(3.0, 4.0)),
        InputEvent::Pad(1, PadEvent::Press(PadButton::South)),
        InputEvent::Touch(5, vec2(1.0, 2.0)),
        InputEvent::Press(Button::Q),
    ];
    assert_eq!(
        events,
        Vec::from_iter(expected.into_iter().chain(text.chars().map(InputEvent::Type)))
    );
    assert!(marks.iter().all(|it: &InputEvent| *it == InputEvent::Player(1)));
    assert!(!play.world().res::<Input>().player(Seat(0)).pressed(Button::Q));
}

#[test]
fn a_match_has_the_hosts_seed_in_every_generator() {
    #[derive(Component, Clone, Default)]
    struct Rolls([u32; 3]);
    let roll = |mut rolls: ResMut<Rolls>,
                mut own: Local<Rng>,
                mut shared: ResMut<Rng>,
                mut dice: Query<&mut EntityRng>| {
        let die = dice.iter_mut().next().unwrap().range(0..u32::MAX);
        rolls.0 = [own.range(0..u32::MAX), shared.range(0..u32::MAX), die];
    };
    let [one, other] = [1, 2].map(|seed| {
        let mut play = play!(
            pair().resource(Rolls::default()).spawn(EntityRng::default()).systems(roll),
            seed = seed
        );
        play.online().assert_agrees(5);
        assert_eq!(play.assert_replays().world().seed(), seed);
        play.world().res::<Rolls>().0
    });
    assert!(one.iter().zip(other).all(|(one, other)| *one != other), "{one:?} {other:?}");
}
