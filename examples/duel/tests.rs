use flipstage::input::Seat;
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::fight::{Fighter, Score, WINS};
use super::floe::Floe;
use super::{Phase, game};

const KEYS: [[Button; 5]; 2] = {
    use Button::*;
    [[A, D, S, W, Space], [Left, Right, Down, Up, Enter]]
};

fn phase(world: &World) -> Phase {
    *world.res::<Mode<Phase>>().get()
}

fn fighter(world: &World, player: u8) -> Option<(Vec2, Fighter)> {
    let all = world.query::<(&Seat, &Transform, &Fighter)>();
    all.iter().find(|it| it.0.0 == player).map(|it| (it.1.position, it.2.clone()))
}

/// Keeps a chain's length from the other and whirls, and looks again ten times a second.
fn fight(play: &mut Play, players: &[u8]) {
    for &player in players {
        let world = play.world();
        let Some(((place, own), (other, _))) =
            fighter(world, player).zip(fighter(world, 1 - player))
        else {
            continue;
        };
        let is_near_edge = place.length() > world.res::<Floe>().radius() - 30.0;
        let way = if is_near_edge {
            -place
        } else {
            other + (place - other).normalize_or_zero() * [50.0, 40.0][usize::from(player)] - place
        };
        let whirls = place.distance(other) < [150.0, 95.0][usize::from(player)] && !own.is_winded;
        let wishes = [way.x < -8.0, way.x > 8.0, way.y < -8.0, way.y > 8.0, whirls];
        for (key, is_down) in KEYS[usize::from(player)].into_iter().zip(wishes) {
            if is_down != play.world().res::<Input>().pressed(key) {
                _ = if is_down { play.press(key) } else { play.release(key) };
            }
        }
    }
    play.ticks(6);
}

fn bout(seed: u64, players: &[u8], is_over: impl Fn(&World) -> bool) -> Play {
    let mut play = play!(game(), seed = seed);
    play.ticks(30).click("One keyboard").ticks(1);
    while !is_over(play.world()) {
        assert!(play.recording().ticks() < 5 * 3_600, "seed {seed}");
        fight(&mut play, players);
    }
    play
}

#[test]
fn whoever_fights_beats_whoever_stands_still() {
    for player in [0, 1] {
        let play = bout(player.into(), &[player], |world| world.res::<Score>().0 != [0, 0]);
        assert_eq!(play.world().res::<Score>().0[usize::from(player)], 1);
    }
}

#[test]
fn two_who_fight_both_win_rounds_and_can_play_again() {
    let mut play = bout(3, &[0, 1], |world| phase(world) == Phase::Won);
    let score = play.world().res::<Score>().0;
    assert!(score.contains(&WINS) && !score.contains(&0), "{score:?}");
    play.assert_usable().click("Again").ticks(2);
    assert_eq!((phase(play.world()), play.world().res::<Score>().0), (Phase::Round, [0, 0]));
}

#[test]
fn the_demo_lands_a_blow() {
    let mut play = play!(game(), seed = 3);
    play.queue_replay(include_str!("demo.replay")).ticks(10).assert_usable().golden("title");
    let is_hurt =
        |world: &World| (0..2).filter_map(|it| fighter(world, it)).any(|it| it.1.damage > 0);
    play.until(900, is_hurt).ticks(12).golden("blow").assert_replays();
}

#[test]
fn online_each_works_only_their_own_fighter_and_sees_only_their_own_breath() {
    let mut play = play!(game());
    let online = play.online().lag(0.1).input(0, "2 press Up").input(1, "2 press W\n2 press Down");
    let mut played = online.assert_agrees(30);
    let [red, green] = [0, 1].map(|it| fighter(play.world(), it).unwrap().0.y);
    assert!(red.abs() < 1.0 && green < -20.0, "{red} {green}");
    let meters = |frame: &flipstage::draw::Frame| [50, 430].map(|x| frame.pixel(x, 318).g > 90);
    assert_eq!([0, 1].map(|it| meters(played.frame(it))), [[true, false], [false, true]]);
}

/// `DUEL_MATCHES` plays more.
#[test]
fn matches_at_150_ms_and_a_tenth_lost_agree() {
    for seed in 0..std::env::var("DUEL_MATCHES").map_or(2, |it| it.parse().unwrap()) {
        let mut play = play!(game(), seed = seed);
        let online = play.online().lag(0.15).jitter(0.03).loss(0.1);
        let played = online.random(KEYS.concat()).assert_agrees(900);
        assert!(played.rollbacks(0) > 20 && played.rollbacks(1) > 20);
    }
}

#[test]
fn a_blow_throws_further_whoever_is_hurt_already() {
    let [fresh, hurt] = [0, 60].map(|damage| {
        let mut play = play!(game(), seed = 3);
        play.queue_replay(include_str!("demo.replay")).until(900, |it| fighter(it, 1).is_some());
        play.world_mut().query_mut::<&mut Fighter>().iter_mut().for_each(|it| it.damage = damage);
        let green = |world: &World| fighter(world, 1).unwrap();
        let struck = green(play.until(900, |world| green(world).1.damage > damage).world()).0;
        green(play.ticks(12).world()).0.distance(struck)
    });
    assert!(hurt > fresh + 10.0, "{fresh} and {hurt}");
}

#[test]
fn a_round_in_which_both_fall_at_once_is_a_draw() {
    let mut play = play!(game(), seed = 1);
    play.ticks(30).click("One keyboard").until(3_600, |world| phase(world) == Phase::Splash);
    assert_eq!(play.world().res::<Score>().0, [0, 0]);
    play.until(200, |world| phase(world) == Phase::Round);
}
