//! What a search takes for a bug on its way.

use flipstage::prelude::*;
use flipstage_golden::{Check, Finding, FindingKind, Play, play};

use super::maze::{KEYS, Maze, PLAN, cell, game, is_on};
use crate::golden::verdicts::assert_fails;

fn on_the_way(play: &mut Play) -> Finding {
    let found = play.explore(KEYS).cells(cell).find_route(is_on(b'*'));
    assert_eq!(found.kind(), FindingKind::Bug, "{found}");
    found
}

#[test]
fn a_deep_panic_a_broken_invariant_and_an_undrawable_frame_are_found_and_repeat() {
    let fragile = || game(PLAN).systems(|it: Res<Maze>| assert!(!it.has_key, "it is too hot"));
    let found = on_the_way(&mut play!(fragile()));
    assert!(
        found.to_string().contains("a panic at") && found.to_string().contains("it is too hot")
    );
    assert!(cell(play!(game(PLAN)).replay(&found.replay().to_string()).world()).1.0);

    let found = on_the_way(play!(game(PLAN)).always(|world| !is_on(b'D')(world)));
    assert!(is_on(b'D')(found.world()) && found.replay().to_string().contains("needs invariant"));

    let flash = |maze: Res<Maze>, dots: Query<&mut Transform>| {
        dots.into_iter().for_each(|it| it.position.x = if maze.has_key { f32::NAN } else { 0.0 });
    };
    let found = on_the_way(&mut play!(game(PLAN).spawn(Shape::circle(2.0)).systems(flash)));
    assert!(found.to_string().contains("the game failed"), "{found}");
}

#[derive(Component, Clone)]
struct Stats {
    best: f32,
    pace: Vec<f64>,
}

#[test]
fn a_number_that_stops_being_finite_is_named() {
    let measure = |maze: Res<Maze>, all: Query<&mut Stats>| {
        all.into_iter().for_each(|it| it.pace[0] = 1.0 / f64::from(!maze.has_key));
    };
    let stats = (Name::new("scores"), Stats { best: f32::INFINITY, pace: vec![0.0] });
    let mut play = play!(game(PLAN).spawn(stats).systems(measure));
    let finding = on_the_way(&mut play);
    let (found, text) = (finding.to_string(), finding.replay().to_string());
    let again = play.explore(KEYS).along(&text).budget(1).find(|_| true);
    assert!(again.unwrap().to_string().contains(") is inf"));
    let along = |seed, text: &str| _ = play!(game(PLAN), seed = seed).explore(KEYS).along(text);
    assert_fails(&["it was made with the seed 0"], || along(1, &text));
    assert_fails(&["the replay is empty"], || along(0, ""));
    assert!(found.contains("`Stats.pace` of scores (") && found.contains(") is inf"), "{found}");
    let search = play.explore(KEYS).cells(cell).allow(Check::NonFinite);
    assert_eq!(search.find_route(is_on(b'k')).kind(), FindingKind::Route);
}

#[test]
#[should_panic = "a bug that only a search looks for"]
fn the_replay_of_such_a_number_passes_no_test_that_cannot_see_it() {
    let spoil = |maze: Res<Maze>, mut it: ResMut<Stats>| it.best = 1.0 / f32::from(!maze.has_key);
    let spoilt = || game(PLAN).resource(Stats { best: 0.0, pace: Vec::new() }).systems(spoil);
    let text = on_the_way(&mut play!(spoilt())).replay().to_string();
    play!(spoilt()).always(|_| true).replay(&text).assert_replays();
}

fn block(x: f32, y: f32, width: f32, height: f32) -> Node {
    scene![Transform::xy(x, y), Collider::rect(width, height)]
}

/// What a search says of a walker among these blocks.
fn roam(gravity: f32, blocks: &[[f32; 4]], also: fn(&mut Transform)) -> String {
    let steer = move |all: Query<(&mut Velocity, &mut Transform)>, input: Res<Input>| {
        for (velocity, place) in all {
            velocity.x = 120.0 * input.direction(Button::Left, Button::Right);
            if gravity == 0.0 {
                velocity.y = 120.0 * input.direction(Button::Down, Button::Up);
            }
            also(place);
        }
    };
    let walker = (Name::new("walker"), Character::new(), Collider::circle(4.0));
    let level = scene![..blocks.iter().map(|&[x, y, width, height]| block(x, y, width, height))];
    let game =
        Game::new("room", 64, 64).gravity(0.0, gravity).spawn(level).spawn(walker).systems(steer);
    play!(game)
        .explore(KEYS)
        .budget(4_000)
        .find(|_| true)
        .map(|it| it.to_string())
        .unwrap_or_default()
}

#[test]
fn a_body_that_leaves_a_room_or_sticks_in_a_wall_is_found() {
    let room = |east: [f32; 4]| {
        [[0.0, 50.0, 110.0, 10.0], [0.0, -50.0, 110.0, 10.0], [-50.0, 0.0, 10.0, 110.0], east]
    };
    let (whole, broken) = (room([50.0, 0.0, 10.0, 110.0]), room([50.0, 12.0, 10.0, 86.0]));
    assert_eq!(roam(0.0, &whole, |_| {}), "");
    assert!(roam(0.0, &broken, |_| {}).contains("is beyond the level's solids"));
    let trap = |place: &mut Transform| {
        place.position.x = if place.position.x > 30.0 { 50.0 } else { place.position.x }
    };
    let found = roam(0.0, &whole, trap);
    assert!(found.contains("walker (") && found.contains(") is inside entity"), "{found}");
}

#[test]
fn a_fall_is_a_bug_only_if_it_has_no_end_and_open_ground_is_none() {
    let ledge = [[0.0, -10.0, 60.0, 10.0]];
    assert!(roam(-500.0, &ledge, |_| {}).contains("is beyond the level's solids"));
    let respawn = |place: &mut Transform| place.position *= f32::from(place.position.y > -300.0);
    assert_eq!(roam(-500.0, &ledge, respawn), "");
    assert_eq!(roam(0.0, &ledge, |_| {}), "");
    assert_eq!(roam(0.0, &[[-30.0, 0.0, 10.0, 40.0], [30.0, 0.0, 10.0, 40.0]], |_| {}), "");
}
