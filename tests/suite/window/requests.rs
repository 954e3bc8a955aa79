use flipstage::ecs::Snapshot;
use flipstage::prelude::*;
use flipstage::window::Window;
use flipstage_golden::play;

#[derive(Component, Clone, Default)]
struct Undo(Option<Snapshot>);

fn blank() -> Game {
    Game::new("blank", 8, 8)
}

fn answering() -> Game {
    blank().answer_close().systems(|input: Res<'_, Input>, mut commands: Commands<'_>| {
        if input.close_requested() && input.pressed(Button::Y) {
            commands.insert_resource(Quit);
        }
    })
}

#[test]
fn closing_quits_unless_the_game_answers_it() {
    assert!(play!(blank()).request_close().ticks(1).has_quit());
    let mut play = play!(answering());
    assert!(!play.request_close().ticks(1).press(Button::Y).ticks(2).has_quit());
    assert!(play.request_close().ticks(1).assert_replays().has_quit());
}

#[test]
fn a_request_lasts_one_tick_and_going_back_neither_loses_nor_repeats_it() {
    let rules = |world: &mut World| {
        if world.res::<Input>().just_pressed(Button::S) {
            world.res_mut::<Window>().copy("saved");
            world.res_mut::<Undo>().0 = Some(world.snapshot());
        } else if world.res::<Input>().just_pressed(Button::U) {
            world.res_mut::<Window>().rumble_pad(1, 7.0, f32::INFINITY);
            let snapshot = world.res::<Undo>().0.clone().unwrap();
            world.restore(&snapshot);
        }
    };
    let mut play = play!(blank().resource(Undo::default()).systems(rules));
    assert_eq!(play.tap(Button::S).ticks(1).world().res::<Window>().copied(), Some("saved"));
    let window = play.fullscreen(true).ticks(1).tap(Button::U).ticks(1).world().res::<Window>();
    assert!(window.is_fullscreen && window.copied().is_none());
    let rumbles = window.rumbles().iter().map(|it| (it.pad, it.strength, it.seconds));
    assert_eq!(Vec::from_iter(rumbles), [(Some(1), 1.0, 5.0)]);
    assert_eq!(play.ticks(1).assert_replays().world().res::<Window>().rumbles(), []);
}

#[test]
fn numbers_that_no_window_takes_fail_the_tick() {
    let failure = |wish: fn(&mut Window)| {
        let game = blank().systems(move |mut window: ResMut<'_, Window>| wish(&mut window));
        game.start(0).unwrap().tick(&[]).unwrap_err().to_string()
    };
    assert!(failure(|it| it.rumble(f32::NAN, 1.0)).contains("has the strength NaN"));
    assert!(failure(|it| it.rumble(1.0, -1.0)).contains("lasts -1 seconds"));
    let endless = |it: &mut Window| it.typing = Some(Bounds::new((0.0, 0.0), (f32::INFINITY, 1.0)));
    assert!(failure(endless).contains("`Window::typing`"));
}

#[test]
fn motion_adds_up_within_a_tick_and_leaves_the_pointer() {
    let mut play = play!(blank());
    let input = play.motion(1.0, 2.0).motion(3.0, -5.0).ticks(1).world().res::<Input>();
    assert_eq!((input.motion(), input.pointer()), (vec2(4.0, -3.0), Vec2::ZERO));
    assert_eq!(play.ticks(1).world().res::<Input>().motion(), Vec2::ZERO);
}

#[test]
fn going_back_keeps_the_size_of_the_window_even_in_that_tick() {
    let rules = |world: &mut World| match world.res::<Undo>().0.clone() {
        None => world.res_mut::<Undo>().0 = Some(world.snapshot()),
        Some(start) if world.res::<Input>().just_pressed(Button::U) => world.restore(&start),
        Some(_) => {}
    };
    let mut play = play!(blank().fill_window().resource(Undo::default()).systems(rules));
    play.resize(32, 16).ticks(1).resize(16, 48).ticks(1).tap(Button::U).ticks(1);
    assert!(play.world().res::<Undo>().0.is_none());
    assert_eq!(play.assert_replays().world().res::<Screen>().size(), vec2(8.0, 24.0));
}
