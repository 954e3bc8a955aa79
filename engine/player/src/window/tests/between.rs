use std::time::Duration;

use flipstage::prelude::*;
use flipstage_core::replay::Replay;

use crate::session::Session;
use crate::window::runner::Runner;

/// A dot that moves so far in each of ten ticks a second.
fn game(step: f32) -> Game {
    let go = move |nodes: Query<'_, &mut Transform>| {
        nodes.into_iter().for_each(|it| it.position.x += step)
    };
    Game::new("dot", 200, 2)
        .tick_rate(10)
        .spawn(Shape::rect(2.0, 2.0).fill(Color::WHITE))
        .systems(go)
}

/// Where the dot is in each frame that is drawn at these milliseconds, and the state's hash at the end.
fn shown(game: Game, refresh: u64, moments: &[u64]) -> (Vec<i32>, u64) {
    let mut session = Session::new(game.start(0).unwrap(), Replay::default());
    let (mut runner, mut places) = (Runner::new(&mut session, None), Vec::new());
    runner.begin(Duration::ZERO);
    runner.set_refresh(Duration::from_millis(refresh));
    for moment in moments {
        if runner.advance(Duration::from_millis(*moment)).unwrap() {
            let find = |frame: &flipstage::draw::Frame| {
                (0..200).find(|x| frame.pixel(*x, 0) == Color::WHITE)
            };
            let note = |frame: &_, _: &_| {
                places.extend(find(frame).map(|x| x as i32 - 99));
                Ok(())
            };
            runner.draw(note).unwrap();
        }
    }
    (places, session.world().state_hash())
}

#[test]
fn a_fast_display_shows_the_way_between_ticks_and_changes_no_state() {
    let moments = [100, 125, 126, 150, 175, 200, 250];
    let (places, hash) = shown(game(8.0).interpolate(), 25, &moments);
    assert_eq!(places, [0, 2, 4, 6, 8, 12]);
    assert_eq!(shown(game(8.0).interpolate(), 100, &moments), (vec![8, 16], hash));
    assert_eq!(shown(game(8.0), 25, &moments).0, [8, 16]);
}

#[test]
fn still_nodes_out_of_view_cost_the_frames_between_ticks_nothing() {
    let visits = |count: usize, frames: u64| {
        let far = (0..count).map(|_| scene![Transform::xy(0.0, 900.0), Shape::circle(1.0)]);
        let go = |nodes: Query<'_, &mut Transform, With<Name>>| {
            nodes.into_iter().for_each(|it| it.position.x += 8.0)
        };
        let dot = scene![Name::new("dot"), Shape::rect(2.0, 2.0).fill(Color::WHITE)];
        let game = Game::new("dot", 200, 2).tick_rate(10).spawn(dot).spawn(scene![..far]);
        let before = flipstage::__private::visits().unwrap();
        let moments = Vec::from_iter((2..frames).map(|it| 50 * it));
        assert_eq!(shown(game.systems(go).interpolate(), 25, &moments).0[..4], [0, 4, 8, 12]);
        flipstage::__private::visits().unwrap() - before
    };
    let [few, many] = [200, 2000].map(|count| visits(count, 16) - visits(count, 8));
    assert_eq!(few, many);
}

#[test]
fn a_jump_is_not_drawn_on_its_way() {
    assert_eq!(shown(game(80.0).interpolate(), 25, &[100, 150]).0, [80]);
}

#[test]
fn a_jump_is_measured_on_the_screen() {
    let seen = |step: f32, zoom: f32| {
        let go = move |nodes: Query<'_, &mut Transform, With<Shape>>| {
            nodes.into_iter().for_each(|it| it.position.x += step)
        };
        let dot = Shape::rect(2.0 / zoom, 2.0 / zoom).fill(Color::WHITE);
        let game = Game::new("dot", 200, 2).tick_rate(10).spawn(dot).systems(go);
        shown(game.spawn(Camera::zoom(zoom)).interpolate(), 25, &[100, 150]).0
    };
    assert_eq!(seen(20.0, 4.0), [80]);
    assert_eq!(seen(80.0, 0.25), [0, 10]);
}

#[test]
fn a_node_that_has_stopped_is_drawn_where_it_is_and_then_no_more() {
    let hop = |time: Res<'_, Time>, nodes: Query<'_, &mut Transform>| {
        nodes.into_iter().for_each(|it| it.position.x = time.ticks().min(1) as f32 * 8.0);
    };
    let game = game(0.0).systems(hop).interpolate();
    assert_eq!(shown(game, 25, &[100, 150, 200, 250, 300]).0, [0, 4, 8]);
}

#[test]
fn a_still_game_is_shown_again_when_its_scale_mode_changes() {
    let stretch = |time: Res<'_, Time>, mut screen: ResMut<'_, Screen>| {
        if time.ticks() == 3 {
            screen.scale_mode = ScaleMode::Stretch;
        }
    };
    assert_eq!(shown(game(0.0).systems(stretch), 100, &[100, 200, 300, 400]).0, [0, 0]);
}

#[test]
#[cfg(feature = "net")]
fn a_still_game_is_shown_again_after_a_match_that_never_began() {
    let join = |time: Res<'_, Time>, mut commands: Commands<'_>| {
        if time.ticks() == 2 {
            commands.send(flipstage::net::Connect::join("nowhere"));
        }
    };
    let game = game(0.0).players(flipstage::net::players!(2)).systems(join);
    let setup = flipstage::__private::declare(game, 0).unwrap();
    let online = crate::session::Online::of(&setup);
    let mut session = Session::new(setup.start().unwrap(), Replay::default());
    session.online = online;
    let (mut runner, mut frames) = (Runner::new(&mut session, None), Vec::new());
    runner.begin(Duration::ZERO);
    for tick in 1..10 {
        runner.queue().button(Button::Escape, tick >= 6);
        if runner.advance(Duration::from_millis(100 * tick)).unwrap() {
            let note = |frame: &flipstage::draw::Frame, _: &_| {
                frames.push(frame.hash());
                Ok(())
            };
            runner.draw(note).unwrap();
        }
    }
    frames.dedup();
    assert!(frames.len() == 3 && frames[0] == frames[2], "{frames:?}");
    assert!(!runner.driver.world_mut().res::<Input>().pressed(Button::Escape));
}
