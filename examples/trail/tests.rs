use flipstage::draw::{bounds, nodes_at};
use flipstage::prelude::*;
use flipstage_golden::play;

use crate::{Trail, TrailSettings, trails};

/// The comet flies 60 pixels to the right in a second, from x = -30.
fn game() -> Game {
    let comet = scene![
        Name::new("comet"),
        Transform::xy(-30.0, 0.0),
        Trail::new(Color::ORANGE, 8.0, 30),
        Action::move_by(60.0, 0.0, 1.0).forever(),
    ];
    Game::new("comet", 80, 48).plugin(trails).spawn(comet)
}

fn pieces(play: &flipstage_golden::Play) -> usize {
    play.display_list().to_string().matches("\"comet\"").count()
}

#[test]
fn a_trail_curves_behind_its_node() {
    let head = scene![Transform::xy(16.0, 0.0), Trail::new(Color::ORANGE, 7.0, 40)];
    let arm = scene![Transform::IDENTITY, Action::rotate_by(TAU, 1.0).forever(), [head]];
    let mut play = play!(Game::new("whirl", 48, 48).plugin(trails).spawn(arm));
    play.ticks(45).golden("whirl").assert_replays();
}

#[test]
fn it_is_measured_and_hit_where_it_is_drawn() {
    let mut play = play!(game());
    let world = play.ticks(40).world();
    let comet = world.named("comet").unwrap();
    let Bounds { min, max } = bounds(world, comet).unwrap();
    assert!(min.abs_diff_eq(vec2(-23.0, -4.0), 1e-3) && max.abs_diff_eq(vec2(14.0, 4.0), 1e-3));
    assert_eq!(nodes_at(world, vec2(5.0, 2.0)), [comet]);
    assert_eq!(nodes_at(world, vec2(-15.0, 2.0)), []);
}

#[test]
fn it_is_culled_once_all_of_it_has_left_the_frame() {
    let mut play = play!(game());
    assert_eq!(pieces(play.ticks(100)), 29, "its node has left, but not its end");
    assert_eq!(pieces(play.ticks(10)), 0);
}

#[test]
fn a_snapshot_holds_it() {
    let mut play = play!(game());
    let (snapshot, frame) = (play.ticks(20).world().snapshot(), play.frame().hash());
    assert_ne!(play.ticks(20).frame().hash(), frame);
    play.world_mut().restore(&snapshot);
    assert_eq!(play.frame().hash(), frame);
}

#[test]
fn a_pause_holds_it_still() {
    let mut play = play!(game());
    let (comet, frame) = (play.ticks(20).world().named("comet").unwrap(), play.frame().hash());
    play.world_mut().insert(comet, Paused).unwrap();
    assert_eq!(play.ticks(60).frame().hash(), frame);
}

#[test]
fn the_players_choice_is_saved() {
    let mut play = play!(game());
    play.world_mut().res_mut::<TrailSettings>().reduce_motion = true;
    let mut next = play!(game().with_saves(play.ticks(1).saves()));
    assert_eq!(pieces(next.ticks(20)), 0);
}

#[test]
fn the_manual_shows_this_crate() {
    let source =
        include_str!("lib.rs").split_once("\n\n").unwrap().1.split("\n#[cfg(test)]").next();
    assert!(include_str!("../../docs/extending.md").contains(source.unwrap()));
}
