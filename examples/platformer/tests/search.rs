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

/// Random play has the ticks of the longest search, in runs of a minute.
#[test]
#[ignore = "a benchmark"]
#[expect(clippy::disallowed_methods, reason = "the time is only printed")]
fn benchmark() {
    for level in 0..3 {
        let mut play = begun(game());
        play.world_mut().res_mut::<Run>().level = level;
        play.world_mut().trigger(Restart);
        play.ticks(1);
        let mut rows = Vec::from_iter((0..10).map(|seed| {
            let (began, search) = (Instant::now(), play.explore([]).controls::<Move>().seed(seed));
            let route = search.cells(tile).find_route(is_past(level));
            assert_eq!(route.kind(), FindingKind::Route, "{route}");
            (began.elapsed(), route.ticks_searched(), route.replay().ticks())
        }));
        rows.sort();
        let budget = rows.iter().map(|row| row.1).max().unwrap();
        let by_chance = (0..10).filter(|seed| {
            let random = play.explore([]).controls::<Move>().seed(*seed).ticks(3_600);
            let mut is_won = false;
            _ = random.runs(budget.div_ceil(3_600) as u32).find(|world| {
                is_won |= is_past(level)(world);
                true
            });
            is_won
        });
        println!("level {}: (time, ticks searched, ticks of the route) {rows:.1?}", level + 1);
        println!("  random play finishes it with {} of 10 seeds", by_chance.count());
    }
}
