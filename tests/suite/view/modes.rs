//! Described nodes that are `During` a mode.

use flipstage::prelude::*;
use flipstage_golden::{Play, play};

#[derive(State, Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    Shopping,
}

#[derive(Component, Clone)]
struct Count(u32);

fn game() -> Game {
    Game::new("modes", 8, 8).mode(Phase::Playing).mode(0_u8).resource(Count(0))
}

fn names(play: &Play) -> String {
    let mut names: Vec<&str> =
        play.world().query::<&Name>().into_iter().map(Name::as_str).collect();
    names.sort_unstable();
    names.join(" ")
}

fn enter<M: flipstage::ecs::ModeValue>(play: &mut Play, mode: M) -> String {
    play.world_mut().res_mut::<Mode<M>>().set(mode);
    names(play.ticks(1))
}

fn panels(_: &()) -> Node {
    scene![
        [Name::new("frame")],
        [Name::new("score"), During(Phase::Playing), [Name::new("digit")]],
        [Name::new("wares"), During(Phase::Shopping), [Name::new("price")]],
    ]
}

#[test]
fn a_described_node_is_there_exactly_while_its_mode_is() {
    for game in [
        game().hud(|_: &Count| panels(&())),
        game().view(|_: &Mode<Phase>| scene![[memo((), panels)]]),
        game().wire_view(Wire::constant(panels(&()))),
        game().wire_view(Wire::constant(panels(&())).lasting(0.01)),
    ] {
        let mut play = play!(game);
        let frame = play.world().named("frame");
        assert_eq!(names(&play), "digit frame score");
        for _ in 0..2 {
            assert_eq!(enter(&mut play, Phase::Shopping), "frame price wares");
            assert_eq!(enter(&mut play, Phase::Playing), "digit frame score");
            assert_eq!(enter(&mut play, Phase::Playing), "digit frame score");
        }
        assert_eq!(play.world().named("frame"), frame);
    }
}

#[test]
fn a_root_comes_back_as_the_model_is_by_then() {
    let score = |count: &Count| scene![Name::new(count.0.to_string()), During(Phase::Playing)];
    let mut play = play!(game().hud(score));
    enter(&mut play, Phase::Shopping);
    play.world_mut().insert_resource(Count(7));
    assert_eq!(names(play.ticks(1)), "");
    assert_eq!(enter(&mut play, Phase::Playing), "7");
}

#[test]
fn a_view_of_the_mode_may_tie_its_node_to_whichever_is_current() {
    let title = |level: &Mode<u8>| scene![Name::new(level.get().to_string()), During(*level.get())];
    let mut play = play!(game().view(title));
    assert_eq!([1_u8, 2, 1].map(|level| enter(&mut play, level)), ["1", "2", "1"]);
}

#[test]
fn a_node_that_the_game_despawned_stays_gone_until_its_own_mode_starts_anew() {
    let pair = |_: &Count| scene![[Name::new("coin"), During(Phase::Playing)], [During(0_u8)]];
    let mut play = play!(game().view(pair));
    let coin = play.world().named("coin").unwrap();
    play.world_mut().despawn(coin).unwrap();
    play.world_mut().insert_resource(Count(1));
    assert_eq!(enter(&mut play, 1_u8), "");
    assert_eq!(enter(&mut play, Phase::Playing), "coin");
}
