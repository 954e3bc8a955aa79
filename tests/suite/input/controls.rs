use flipstage::input::Source;
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

#[derive(State, Clone, Copy, PartialEq)]
enum Hero {
    Jump,
    Run,
    Aim,
}

fn controls() -> Controls<Hero> {
    Controls::new()
        .bind(Hero::Jump, Button::Space)
        .bind(Hero::Jump, Button::MouseLeft)
        .bind(Hero::Jump, PadButton::South)
        .bind(Hero::Jump, PadAxis::RightTrigger)
        .bind(Hero::Jump, Bounds::new((10.0, -50.0), (50.0, 50.0)))
        .bind(Hero::Run, Binding::pair(Button::Left, Button::Right))
        .bind(Hero::Run, PadAxis::LeftStickX)
        .bind(Hero::Aim, Binding::WASD)
        .bind(Hero::Aim, Binding::RIGHT_STICK)
        .bind(Hero::Aim, Binding::TouchStick(Bounds::new((-50.0, -50.0), (0.0, 50.0)), 10.0))
}

fn game() -> Game {
    Game::new("hero", 100, 100).resource(controls())
}

fn next(play: &mut Play) -> &Controls<Hero> {
    play.ticks(1).world().res()
}

/// Whether the jump went down, is down and went up in the next tick.
fn jump(play: &mut Play) -> [bool; 3] {
    let controls = next(play);
    [Controls::just_pressed, Controls::pressed, Controls::just_released]
        .map(|ask| ask(controls, Hero::Jump))
}

#[test]
fn every_device_presses_holds_and_releases_a_control() {
    let scripts = [
        "0 press Space\n2 release Space",
        "0 press MouseLeft\n2 release MouseLeft",
        "0 pad 3 press South\n2 pad 3 release South",
        "0 pad 3 press South\n2 pad 3 disconnect",
        "0 axis RightTrigger 0.9\n2 axis RightTrigger 0.1",
        "0 touch 4 20 0\n1 touch 4 30 0\n2 lift 4",
        "0 touch 4 20 0\n2 touch 4 5 0",
        "0 press Space\n1 pad 0 press South\n1 release Space\n2 pad 0 release South",
    ];
    for script in scripts {
        let mut play = play!(game());
        play.queue_replay(script);
        let seen = [(); 4].map(|()| jump(&mut play));
        let expected =
            [[true, true, false], [false, true, false], [false, false, true], [false; 3]];
        assert_eq!(seen, expected, "{script}");
        play.assert_replays();
    }
}

#[test]
fn a_tap_within_a_tick_counts_for_that_tick() {
    let mut play = play!(game());
    assert_eq!(jump(play.tap(Button::Space)), [true; 3]);
    assert_eq!(jump(play.touch(0, 20.0, 0.0).lift(0)), [true; 3]);
    assert_eq!(jump(&mut play), [false; 3]);
    assert_eq!(next(play.tap(Button::Left)).value(Hero::Run), -1.0);
    assert_eq!(next(&mut play).value(Hero::Run), 0.0);
}

#[test]
fn bindings_add_up_to_a_length_of_one() {
    let mut play = play!(game());
    assert_eq!(next(play.press(Button::Left).press(Button::Right)).value(Hero::Run), 0.0);
    play.release(Button::Left).axis(PadAxis::LeftStickX, 1.0);
    assert_eq!(next(&mut play).value(Hero::Run), 1.0);
    let aim = next(play.press(Button::W).press(Button::A)).vector(Hero::Aim);
    assert!(aim.abs_diff_eq(vec2(-1.0, 1.0) / 2.0_f32.sqrt(), 1e-6), "{aim}");
}

#[test]
fn a_dead_zone_is_round_and_values_rise_evenly_from_its_edge() {
    let mut play = play!(game());
    for (length, expected) in [(0.0, 0.0), (0.19, 0.0), (0.3, 0.125), (0.6, 0.5), (1.0, 1.0)] {
        for way in [Vec2::X, Vec2::NEG_Y, vec2(0.6, 0.8), vec2(-0.96, 0.28)] {
            let push = way * length;
            play.axis(PadAxis::RightStickX, push.x).axis(PadAxis::RightStickY, push.y);
            let aim = next(&mut play).vector(Hero::Aim);
            assert!(aim.abs_diff_eq(way * expected, 1e-5), "{push} gave {aim}");
        }
    }
}

#[test]
#[should_panic(expected = "the dead zone is 1, but must be")]
fn a_dead_zone_that_leaves_nothing_is_refused() {
    _ = controls().dead_zone(1.0);
}

#[test]
fn a_trigger_that_trembles_at_halfway_presses_once() {
    let mut play = play!(Game::new("hero", 8, 8).resource(controls().dead_zone(0.0)));
    let presses = [0.49, 0.51, 0.47, 0.52, 0.39, 0.5]
        .map(|value| jump(play.axis(PadAxis::RightTrigger, value))[0]);
    assert_eq!(presses, [false, true, false, false, false, true]);
}

#[test]
fn a_touch_stick_is_measured_from_where_the_finger_came_down() {
    let mut play = play!(game());
    assert_eq!(next(play.touch(1, -20.0, 10.0)).vector(Hero::Aim), Vec2::ZERO);
    assert!(next(play.touch(1, -20.0, 4.0)).vector(Hero::Aim).abs_diff_eq(vec2(0.0, -0.5), 1e-6));
    assert_eq!(next(play.touch(1, 5.0, 10.0)).vector(Hero::Aim), Vec2::X);
    play.lift(1).touch(2, 5.0, 0.0).touch(2, -30.0, 0.0);
    assert_eq!(next(&mut play).vector(Hero::Aim), Vec2::ZERO);
}

#[test]
fn a_control_is_rebound_to_the_next_press_which_does_not_fire_it() {
    system!(
        fn choose(input: Res<Input>, mut controls: ResMut<Controls<Hero>>, time: Res<Time>) {
            if let Some(source) = input.first_press().filter(|_| time.ticks() == 1) {
                *controls.bindings_mut(Hero::Jump) = vec![source.into()];
            }
        }
    );
    let mut play = play!(game().systems(choose));
    assert_eq!(
        jump(play.axis(PadAxis::LeftStickX, 0.1).axis(PadAxis::LeftStickY, -1.0)),
        [false; 3]
    );
    assert_eq!(jump(&mut play), [false, true, false]);
    assert_eq!(jump(play.axis(PadAxis::LeftStickY, 0.0)), [false, false, true]);
    assert_eq!(jump(play.tap(Button::Space)), [false; 3]);
    assert_eq!(jump(play.axis(PadAxis::LeftStickY, -1.0)), [true, true, false]);
    let bound = next(&mut play).bindings(Hero::Jump);
    assert_eq!(bound, [Source::Negative(PadAxis::LeftStickY).into()]);
    assert_eq!(bound[0].to_string(), "LeftStickY-");
    play.assert_replays();
    play.world_mut().res_mut::<Controls<Hero>>().bindings_mut(Hero::Jump).clear();
    assert_eq!(jump(&mut play), [false, false, true]);
}

#[test]
fn each_player_has_controls_of_their_own_before_any_system_runs() {
    system!(
        #[each]
        fn run(transform: &mut Transform, controls: &Controls<Hero>) {
            transform.position.x += controls.value(Hero::Run);
        }
    );
    let player = |pad| scene![Transform::IDENTITY, controls().pad(pad)];
    let mut play =
        play!(Game::new("two", 8, 8).systems_in(First, run).spawn(player(0)).spawn(player(1)));
    play.replay("0 pad 1 axis LeftStickX -1\n2 axis LeftStickX 1").assert_replays();
    let places: Vec<f32> =
        play.world().query::<&Transform>().iter().map(|it| it.position.x).collect();
    assert_eq!(places, [1.0, -3.0]);
}

#[test]
fn bindings_come_back_from_a_save() {
    let all: Vec<Binding> = controls().iter().flat_map(|(_, bound)| bound.to_vec()).collect();
    assert_eq!(Saves::new().with("keys", 1, &all).get::<Vec<Binding>>("keys").unwrap(), all);
}

#[test]
fn the_explorer_reaches_every_kind_of_binding() {
    let region = Bounds::new((10.0, 10.0), (40.0, 40.0));
    let cases: [(Binding, &str); 5] = [
        (Button::Q.into(), "Q"),
        (PadButton::North.into(), "pad 1"),
        (Binding::LEFT_STICK, "pad 1 axis"),
        (region.into(), "touch"),
        (Binding::TouchStick(region, 5.0), "touch"),
    ];
    for (binding, line) in cases {
        let controls = Controls::new().pad(1).bind(Hero::Aim, binding);
        let game = Game::new("hero", 100, 100).resource(controls);
        let is_idle = |world: &World| !world.res::<Controls<Hero>>().pressed(Hero::Aim);
        let finding = play!(game).explore([]).controls::<Hero>().pads(2).find(is_idle).unwrap();
        assert!(finding.replay().to_string().contains(line), "{finding}");
    }
}

#[test]
fn the_frame_time_is_the_last_that_was_given() {
    let time = |play: &mut Play| play.ticks(1).world().res::<Input>().frame_time();
    let mut play = play!(game());
    assert_eq!(time(&mut play), None);
    assert_eq!([time(play.frame_time(0.004)), time(&mut play)], [Some(0.004); 2]);
    assert!(play.recording().to_string().contains("\n1 frametime 0.004\n"));
    assert!(play.frame_time(-1.0).until_error(1).to_string().contains("the frame time is -1"));
}
