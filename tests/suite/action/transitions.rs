//! Transitions, against computed pixels.

use flipstage::prelude::*;
use flipstage_golden::{Play, play};

const OLD: [Color; 2] = [Color::RED, Color::YELLOW];
const NEW: [Color; 2] = [Color::BLUE, Color::CYAN];

/// Two bars that fill the frame, one in the world and one on the screen.
fn bars([first, second]: [Color; 2], axis: Vec2) -> Node {
    let size = Vec2::splat(4.0) - axis.abs() * 2.0;
    let bar = |color| Shape::rect(size.x, size.y).fill(color);
    scene![
        Name::new("bars"),
        [Transform::at(axis), bar(first)],
        [Hud, Transform::at(-axis), bar(second)]
    ]
}

/// `axis` points to the first bar.
fn switch(transition: Transition, axis: Vec2) -> Play {
    let game = Game::new("switch", 4, 4).spawn(bars(OLD, axis)).update(move |scene, time| {
        if time.ticks() > 1 {
            return scene;
        }
        scene.spawn(transition).despawn("bars").spawn(bars(NEW, axis))
    });
    play!(game)
}

/// The colours where the two bars rest.
fn seen(play: &mut Play, axis: Vec2) -> [Color; 2] {
    [axis, -axis]
        .map(|side| play.frame().pixel((1.5 + side.x * 1.5) as u32, (1.5 - side.y * 1.5) as u32))
}

#[test]
fn push_moves_both_scenes_and_reveal_only_the_old_one() {
    let ways = [
        (Slide::Left, Vec2::NEG_X),
        (Slide::Right, Vec2::X),
        (Slide::Up, Vec2::Y),
        (Slide::Down, Vec2::NEG_Y),
    ];
    for (slide, axis) in ways {
        let cases =
            [(Transition::push(slide, 1.0), NEW[0]), (Transition::reveal(slide, 1.0), NEW[1])];
        for (transition, uncovered) in cases {
            let mut play = switch(transition, axis);
            assert_eq!(seen(play.ticks(1), axis), OLD, "{transition:?}");
            assert_eq!(seen(play.ticks(29), axis), [OLD[1], uncovered], "{transition:?}");
            assert_eq!(seen(play.ticks(30), axis), NEW, "{transition:?}");
            assert_eq!(play.world().entity_count(), 3);
            play.assert_replays();
        }
    }
}

#[test]
fn a_fade_mixes_the_two_scenes() {
    let mut play = switch(Transition::fade(1.0), Vec2::X);
    assert_eq!(seen(play.ticks(12), Vec2::X), [Color::rgb(204, 0, 51), Color::rgb(204, 255, 51)]);
    assert_eq!(seen(play.ticks(48), Vec2::X), NEW);
}

#[test]
fn a_fade_through_a_colour_never_shows_both_scenes() {
    let mut play = switch(Transition::fade_through(Color::BLACK, 1.0), Vec2::X);
    let firsts = [6, 24, 24, 6].map(|ticks| seen(play.ticks(ticks), Vec2::X)[0]);
    assert_eq!(firsts, [Color::rgb(204, 0, 0), Color::BLACK, Color::rgb(0, 0, 204), Color::BLUE]);
}

#[test]
fn a_second_transition_starts_from_the_frame_as_it_is() {
    let mut play = switch(Transition::push(Slide::Right, 1.0), Vec2::X);
    let before = play.ticks(30).frame().hash();
    play.world_mut().spawn(Transition::fade(1.0));
    assert_eq!(play.frame().hash(), before);
    assert_eq!(play.world().query::<&Transition>().iter().count(), 1);
}

#[test]
fn no_time_is_a_cut_and_a_bad_time_is_an_error() {
    assert_eq!(seen(switch(Transition::push(Slide::Up, 0.0), Vec2::X).ticks(1), Vec2::X), NEW);
    let error = switch(Transition::fade(f32::NAN), Vec2::X).until_error(1).to_string();
    assert!(error.contains("the transition cannot begin: its duration is NaN"), "{error}");
}

#[derive(Event, Clone)]
struct NextLevel;

#[derive(Component, Clone)]
struct Level(u32);

#[test]
fn a_transition_lets_the_action_of_its_node_run_to_its_end() {
    for seconds in [0.5, 1.25] {
        let advance = |_: On<NextLevel>, mut level: ResMut<Level>| level.0 += 1;
        let mut play = play!(Game::new("curtain", 4, 4).resource(Level(0)).observe(advance));
        let curtain =
            play.world_mut().spawn(Action::wait(seconds).then(Action::trigger(NextLevel)));
        play.ticks(1).world_mut().insert(curtain, Transition::fade(1.0)).unwrap();
        let world = play.ticks(75).world();
        assert_eq!((world.res::<Level>().0, world.entity_count()), (1, 0));
    }
}

#[test]
fn no_action_of_its_node_keeps_a_transition_from_ending() {
    let mut play = play!(Game::new("curtain", 4, 4));
    let curtain = play.world_mut().spawn(Transition::fade(0.5));
    play.ticks(1).world_mut().insert(curtain, Action::wait(0.1).forever()).unwrap();
    assert_eq!(play.ticks(29).world().entity_count(), 0);
}

#[test]
fn a_transition_leaves_a_node_with_a_place_as_it_is_and_can_be_given_again() {
    let place = Transform::xy(9.0, 0.0);
    let mut play = play!(Game::new("hero", 4, 4).spawn((Name::new("hero"), place)));
    let hero = play.world().named("hero").unwrap();
    play.world_mut().res_mut::<Screen>().background = Color::RED;
    for _ in 0..2 {
        play.world_mut().insert(hero, Transition::reveal(Slide::Up, 1.0)).unwrap();
        play.world_mut().res_mut::<Screen>().background = Color::BLACK;
        assert_eq!(play.ticks(1).frame().pixel(0, 0), Color::RED);
    }
    let world = play.ticks(59).world();
    assert_eq!((world.get(hero), world.entity_count()), (Some(&place), 1));
    assert!(!world.has::<Transition>(hero) && !world.has::<Hud>(hero));
}

#[test]
fn a_transition_in_a_view_pictures_the_nodes_before_they_are_changed() {
    let view = |level: &Level| {
        scene![
            if level.0 > 0 {
                [Transition::fade(1.0)]
            },
            [bars(if level.0 > 0 { NEW } else { OLD }, Vec2::X)]
        ]
    };
    let mut play = play!(Game::new("view", 4, 4).resource(Level(0)).view(view));
    play.world_mut().insert_resource(Level(1));
    assert_eq!(seen(play.ticks(1), Vec2::X), OLD);
    assert_eq!(seen(play.ticks(60), Vec2::X), NEW);
}

#[test]
fn a_transition_covers_a_screen_that_grows_or_else_ends() {
    let play = |transition| {
        let game = Game::new("wide", 16, 16).background(Color::WHITE).fill_window();
        let mut play = flipstage_golden::play!(game.spawn(transition));
        play.resize(48, 16).ticks(30);
        play
    };
    let mut fade = play(Transition::fade_through(Color::RED, 1.0));
    assert_eq!([0, 24, 47].map(|x| fade.frame().pixel(x, 8)), [Color::RED; 3]);
    let slide = play(Transition::push(Slide::Left, 1.0));
    assert_eq!(slide.world().query::<&Transition>().iter().count(), 0);
}
