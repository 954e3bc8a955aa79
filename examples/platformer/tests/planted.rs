//! Bugs planted deep in the game, for the search to find from the first level's start. `.ci/search` runs these.

use flipstage::prelude::*;
use flipstage_golden::{Finding, FindingKind, Play};

use super::super::cast::Beetle;
use super::super::hero::{Hero, Move};
use super::super::run::Run;
use super::super::{Phase, game};
use super::search::{begun, tile};
use super::{footing, phase};

const BUDGET: u64 = 3_000_000;

#[derive(Component, Clone)]
struct Spoilt;

#[derive(Component, Clone)]
struct Bonus(f32);

fn level(world: &World) -> usize {
    world.res::<Run>().level
}

/// With this change to a level whenever that starts.
fn with_level(number: usize, change: fn(&mut World)) -> Play {
    begun(game().systems(move |world: &mut World| {
        if let Some(root) = world.named("level").filter(|it| !world.has::<Spoilt>(*it))
            && level(world) == number
        {
            world.insert(root, Spoilt).unwrap();
            change(world);
        }
    }))
}

fn hunt(mut play: Play, cause: &str) {
    let search =
        play.explore([Button::Escape]).controls::<Move>().cells(|it| (level(it), tile(it)));
    let finding: Finding = search.budget(BUDGET).find(|_| true).expect("it was not found");
    println!("{finding}");
    assert!(finding.to_string().contains(cause));
}

#[test]
#[ignore = "slow"]
fn the_lava_ends_before_the_last_pit() {
    let shorten = |world: &mut World| {
        let lava = world.named("depths").unwrap();
        world.get_mut::<Transform>(lava).unwrap().position.x -= 500.0;
    };
    hunt(with_level(1, shorten), "is beyond the level");
}

#[test]
#[ignore = "slow"]
fn a_jump_is_too_long() {
    let mut play = with_level(2, |world| {
        let ground = world.named("ground").unwrap();
        let tiles = world.get_mut::<TileMap>(ground).unwrap();
        (0..6).for_each(|y| [65, 66].into_iter().for_each(|x| _ = tiles.remove((x, y)).unwrap()));
    });
    let search = play.explore([]).controls::<Move>().cells(|it| (level(it), tile(it)));
    let miss = search.find_route(|world| phase(world) == Phase::Finished);
    println!("{miss}");
    assert_eq!(miss.kind(), FindingKind::Miss);
    let end = miss.world();
    assert!(level(end) == 2 && (60..70).contains(&tile(end).unwrap().x), "{:?}", tile(end));
}

#[test]
#[ignore = "slow"]
fn a_secret_door_leads_into_the_rock() {
    let enter = |world: &mut World| {
        let knocks = world.res::<Controls<Move>>().just_pressed(Move::Drop);
        if knocks && level(world) == 2 && tile(world) == Some(ivec2(33, 10)) {
            let hero = world.named("hero").unwrap();
            world.get_mut::<Transform>(hero).unwrap().position = vec2(1_320.0, 130.0);
        }
    };
    hunt(begun(game().systems(enter)), "is inside");
}

#[test]
#[ignore = "slow"]
fn the_bonus_for_the_last_beetle_divides_by_zero() {
    let reward = |on: On<ContactStart, With<Hero>>,
                  beetles: Query<&Transform, With<Beetle>>,
                  run: Res<Run>,
                  mut bonus: ResMut<Bonus>| {
        if let Some(flat) = beetles.get(on.other).filter(|_| on.normal.y > 0.7 && run.level == 2) {
            let ahead = beetles.iter().filter(|it| it.position.x > flat.position.x).count();
            bonus.0 += 100.0 / ahead as f32;
        }
    };
    let plugin = move |world: &mut World| _ = world.insert_resource(Bonus(0.0)).observe(reward);
    hunt(begun(game().plugin(plugin)), "Bonus");
}

#[test]
#[ignore = "slow"]
fn pausing_on_the_last_lift_panics() {
    let stop_lift = |world: &mut World| {
        assert!(level(world) < 2 || footing(world) != Some("lift"), "the lift has no brake");
    };
    hunt(begun(game().systems_in(OnEnter(Phase::Paused), stop_lift)), "no brake");
}
