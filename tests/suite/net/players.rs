use flipstage::draw::Viewport;
use flipstage::input::Seat;
use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage::sound::Ear;
use flipstage_golden::play;

use super::{pair, tally};

fn play_text(game: Game, text: &str) -> flipstage_golden::Play {
    let mut play = play!(game);
    play.replay(text);
    play
}

/// Red looks at a red field and blue at a blue one. Each has a badge in their corner, and both a dot.
fn split(viewports: bool) -> Game {
    let side = |player: u8, color: Color, x: f32| {
        let half = f32::from(player) / 2.0;
        scene![
            Seat(player),
            Transform::xy(x, 0.0),
            Shape::rect(100.0, 100.0).fill(color),
            [
                Camera::default(),
                if viewports {
                    Viewport::split(half..half + 0.5, 0.0..1.0)
                }
            ],
            [Hud, Transform::xy(x / 20.0, 12.0), Shape::rect(4.0, 4.0).fill(Color::YELLOW)],
        ]
    };
    let dot = scene![Hud, Transform::xy(0.0, -12.0), Shape::rect(4.0, 4.0)];
    pair().spawn(side(0, Color::RED, -200.0)).spawn(side(1, Color::BLUE, 200.0)).spawn(dot)
}

fn colors(frame: &flipstage::draw::Frame) -> [Color; 5] {
    [(2, 16), (30, 16), (6, 4), (26, 4), (16, 28)].map(|(x, y)| frame.pixel(x, y))
}

#[test]
fn one_machine_shows_a_split_screen_and_online_each_shows_its_own_part() {
    let (red, blue, badge, dot) = (Color::RED, Color::BLUE, Color::YELLOW, Color::WHITE);
    assert_eq!(colors(play!(split(true)).ticks(1).frame()), [red, blue, badge, badge, dot]);
    for viewports in [true, false] {
        let mut play = play!(split(viewports));
        let mut played = play.online().lag(0.1).spectator().assert_agrees(20);
        assert_eq!(colors(played.frame(0)), [red, red, badge, red, dot]);
        assert_eq!(colors(played.frame(1)), [blue, blue, blue, badge, dot]);
        assert_eq!(colors(played.frame(2)), colors(play.frame()));
        assert_eq!(played.frame(0), play.frame());
    }
}

#[test]
fn each_pointer_goes_through_its_players_camera_whoever_is_looking() {
    for (viewports, viewer) in [(true, 0), (true, 1), (false, 0), (false, 1)] {
        let mut stage = split(viewports).start(0).unwrap();
        stage.view_as(Seat(viewer));
        let at = |x| InputEvent::Pointer(vec2(x, 0.0));
        stage.tick(&[InputEvent::Player(0), at(10.0), InputEvent::Player(1), at(-10.0)]).unwrap();
        let input = stage.world().res::<Input>();
        assert_eq!([0, 1].map(|it| input.player(Seat(it)).world_pointer().x), [-190.0, 190.0]);
        assert_eq!(input.world_pointer().x, -210.0);
    }
}

#[test]
fn the_players_together_are_like_hands_on_one_keyboard() {
    let both = "0 player 0\n0 press Space\n0 pointer 1 1\n0 player 1\n0 press Space\n0 pointer 2 2\n\
                1 player 0\n1 release Space\n1 press MouseLeft";
    let mut play = play_text(pair(), both);
    let input = play.world().res::<Input>();
    assert!(input.pressed(Button::Space) && !input.player(Seat(0)).pressed(Button::Space));
    assert_eq!(input.pointer(), vec2(1.0, 1.0));
    assert_eq!([0, 1].map(|it| tally(play.world(), it)), [4 * 31, 4 * 31 + 4]);
    play.replay("0 player 1\n0 release Space");
    assert!(play.world().res::<Input>().just_released(Button::Space));
}

#[test]
fn no_other_mouse_spoils_a_click() {
    use flipstage::pointer::{Pointable, PointerClick};

    #[derive(Component, Clone)]
    struct Clicks(Vec<f32>);
    let note = |on: On<PointerClick>, mut all: ResMut<Clicks>| all.0.push(on.position.x);
    let game = pair().spawn((Pointable, Shape::rect(30.0, 30.0))).resource(Clicks(Vec::new()));
    let text = "0 player 0\n0 pointer 9 0\n0 press MouseLeft\n\
                1 player 1\n1 pointer -9 0\n1 press MouseLeft\n\
                2 player 0\n2 release MouseLeft\n\
                3 player 1\n3 release MouseLeft\n4 player 1\n4 tap MouseLeft";
    assert_eq!(play_text(game.observe(note), text).world().res::<Clicks>().0, [9.0, -9.0]);
}

#[test]
fn the_shared_pointer_stays_with_a_mouse_or_a_finger_that_is_down() {
    use InputEvent::{Lift, Player, Pointer, PointingFinger, Press, Release, Touch};

    let mouse = [Player(0), Pointer(vec2(9.0, 0.0)), Press(Button::MouseLeft)];
    let finger = [Player(1), PointingFinger(0), Touch(0, vec2(-9.0, 0.0))];
    let ups = [[Player(0), Release(Button::MouseLeft)], [Player(1), Lift(0)]];
    for (first, second, up, x) in [(mouse, finger, ups[1], 9.0), (finger, mouse, ups[0], -9.0)] {
        let mut stage = pair().start(0).unwrap();
        [&first[..], &second, &up].into_iter().for_each(|input| stage.tick(input).unwrap());
        let input = stage.world().res::<Input>();
        assert_eq!((input.pressed(Button::MouseLeft), input.pointer().x), (true, x));
    }
}

#[test]
fn a_modal_menu_takes_every_players_input_and_any_of_them_works_it() {
    let menu = scene![Menu::column().backdrop(Color::BLACK), [MenuButton::new("Stop").quit()]];
    let mut play = play_text(pair().spawn(menu), "1 player 1\n1 press Left\n3 end");
    assert_eq!(tally(play.world(), 1), 0);
    assert!(play.replay("0 player 1\n0 tap Enter").has_quit());
}

#[test]
fn each_player_hears_from_their_own_ear() {
    let ears = [0, 1].map(|it| (Seat(it), Ear, Transform::xy(f32::from(it) * 1_000.0, 0.0)));
    let beep = Sound::mono("beep", 8_000, [0.5; 800]).unwrap();
    let ring = move |mut commands: Commands| commands.play_sound(beep.volume(1.0).at(Vec2::ZERO));
    let mut stage = ears.into_iter().fold(pair(), Game::spawn).systems(ring).start(0).unwrap();
    stage.tick(&[InputEvent::Player(0)]).unwrap();
    let heard = [0, 1].map(|player| {
        stage.view_as(Seat(player));
        flipstage::sound::output::Listener::default().listen(stage.world()).count()
    });
    assert_eq!(heard, [1, 0]);
}

#[test]
fn the_stick_on_the_screen_moves_whoever_touches_it() {
    let game = pair().spawn(TouchControls::<u8>::new().button(2, "A"));
    let mut play = play!(game);
    let mut played = play.online().input(1, "0 touchscreen\n9 touch 0 11 -11").assert_agrees(10);
    assert_eq!([0, 1].map(|it| tally(play.world(), it)), [0, 4]);
    let is_blank = [0, 1].map(|it| played.frame(it).pixels().iter().all(|it| *it == 0xff00_0000));
    assert_eq!(is_blank, [true, false]);
}

#[test]
fn a_replay_names_at_most_four_players() {
    let error = Replay::parse("m", "0 player 4").unwrap_err().to_string();
    assert!(error.contains("the player is 4, but must be from 0 to 3"), "{error}");
}

#[test]
fn whoever_takes_over_after_the_replay_of_a_match_plays_everybody() {
    let mut play = play_text(pair(), "0 player 1\n0 press Left");
    play.release(Button::Left).press(Button::Space).ticks(1);
    assert_eq!([0, 1].map(|it| tally(play.world(), it)), [4, 31 + 4]);
}
