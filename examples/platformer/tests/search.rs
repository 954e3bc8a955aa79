//! The search plays the game, and knows only which tile the hero is on.

use std::time::Instant;

use flipstage::prelude::*;
use flipstage_golden::{FindingKind, Play, play};

use super::super::hero::{Hero, Move};
use super::super::level::Restart;
use super::super::run::Run;
use super::super::{Phase, game};
use super::{only, phase};

pub fn begun(game: Game) -> Play {
    let mut play = play!(game);
    play.click("Play").ticks(1);
    play
}

pub fn tile(world: &World) -> Option<IVec2> {
    Some((only::<Transform, Hero>(world)?.position / 16.0).floor().as_ivec2())
}

fn is_past(level: usize) -> impl Fn(&World) -> bool {
    move |world| world.res::<Run>().level > level || phase(world) == Phase::Finished
}

#[test]
fn every_level_can_be_finished() {
    let mut play = begun(game());
    for (level, name) in ["meadow", "cave", "peak"].into_iter().enumerate() {
        play.explore([]).controls::<Move>().cells(tile).named(name).assert_reaches(is_past(level));
    }
}

/// Random play has as many ticks as the search with the same seed took, in runs of a minute.
#[test]
#[ignore = "a benchmark"]
#[expect(clippy::disallowed_methods, reason = "the time is only printed")]
fn benchmark() {
    let at_level = |level: usize| {
        let mut play = begun(game());
        play.world_mut().res_mut::<Run>().level = level;
        play.world_mut().trigger(Restart);
        play.ticks(1);
        play
    };
    let mut budgets = Vec::new();
    for level in 0..3 {
        let mut rows = Vec::from_iter((0..10).map(|seed| {
            let (mut play, began) = (at_level(level), Instant::now());
            let route = play
                .explore([])
                .controls::<Move>()
                .seed(seed)
                .cells(tile)
                .find_route(is_past(level));
            assert_eq!(route.kind(), FindingKind::Route, "{route}");
            budgets.push((level, seed, route.ticks_searched()));
            (began.elapsed(), route.ticks_searched(), route.replay().ticks())
        }));
        rows.sort();
        println!("level {}: (time, ticks searched, ticks of the route) {rows:.1?}", level + 1);
    }
    budgets.retain(|&(level, seed, budget)| {
        let (mut play, runs) = (at_level(level), budget.div_ceil(3_600) as u32);
        let mut is_won = false;
        _ = play.explore([]).controls::<Move>().seed(seed).ticks(3_600).runs(runs).find(|world| {
            is_won |= is_past(level)(world);
            true
        });
        is_won
    });
    println!("random play finishes these: (level from 0, seed, ticks) {budgets:?}");
}
