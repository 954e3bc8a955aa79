//! What a player does in a menu stays in the menu.

use flipstage::input::{PadEvent, Source};
use flipstage::menu::MenuControl;
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::{clicked, column};

/// All that the game has noticed, by whatever means.
#[derive(Component, Clone, Default)]
struct Noticed(Vec<String>);

#[derive(Component, Clone)]
struct Wired(bool);

const SCREEN: Bounds = Bounds { min: vec2(-120.0, -80.0), max: vec2(120.0, 80.0) };

fn game(menu: Node) -> Game {
    let notice = |input: Res<Input>,
                  controls: Res<Controls<u8>>,
                  wired: Res<Wired>,
                  mut all: ResMut<Noticed>| {
        let pad = input.pad(0);
        let signs = [
            ("key", Button::ALL.iter().any(|it| input.pressed(*it))),
            ("pad", PadButton::ALL.iter().any(|it| pad.pressed(*it))),
            ("stick", PadAxis::ALL.iter().any(|it| pad.axis(*it) != 0.0)),
            ("finger", input.touches().count() > 0),
            ("press", input.first_press().is_some() || controls.just_pressed(0)),
            ("control", controls.vector(0) != Vec2::ZERO || controls.just_released(0)),
            ("wire", wired.0),
        ];
        all.0.extend(signs.iter().filter(|sign| sign.1).map(|sign| sign.0.to_owned()));
    };
    let handle = |event: InputEvent, all: &Noticed| match event {
        InputEvent::Pointer(_) | InputEvent::Pad(_, PadEvent::Connect) => None,
        _ => Some(Noticed([&all.0[..], &[format!("{event:?}")]].concat())),
    };
    let bindings: [Binding; 6] = [
        Binding::ARROWS,
        Binding::LEFT_STICK,
        Button::Space.into(),
        Button::MouseLeft.into(),
        PadButton::South.into(),
        SCREEN.into(),
    ];
    (super::game(menu).resource(Noticed::default()).resource(Wired(false)))
        .resource(bindings.into_iter().fold(Controls::new(), |all, it| all.bind(0_u8, it)))
        .wire(Wire::pressed(Button::Space).map(Wired))
        .systems_in(PostUpdate, notice)
        .on_input(handle)
}

/// What the game has noticed since it was last asked.
fn noticed(play: &mut Play) -> String {
    std::mem::take(&mut play.world_mut().res_mut::<Noticed>().0).join(" ")
}

fn close(world: &mut World) {
    world.despawn(world.named("pause").unwrap()).unwrap();
}

fn pause(menu: Menu) -> Node {
    let resume = MenuButton::new("Resume").on_click(close).shortcut(Button::Escape);
    let resume = resume.shortcut(Button::WheelUp).shortcut(Source::Positive(PadAxis::LeftTrigger));
    scene![
        menu,
        Name::new("pause"),
        [MenuButton::new("Top")],
        [resume, flipstage::menu::Focused],
        [MenuButton::new("End")]
    ]
}

fn modal() -> Node {
    pause(Menu::column().backdrop(Color::BLACK.with_alpha(160)))
}

#[test]
fn a_key_that_is_held_in_a_modal_menu_does_not_reach_the_game() {
    for script in [
        "0 press Down\n20 release Down",
        "0 press Right\n20 release Right",
        "0 axis LeftStickX 0.1\n1 axis LeftStickX 0.4\n2 axis LeftStickY -1\n20 axis LeftStickY 0",
        "0 pointer 100 70\n0 press MouseLeft\n20 release MouseLeft",
        "0 pointer 500 0\n0 tap MouseLeft",
        "0 touch 0 100 70\n1 touch 0 90 70\n20 lift 0",
    ] {
        assert_eq!(noticed(play!(game(modal())).replay(script)), "", "{script}");
    }
}

#[test]
fn what_works_a_menu_stays_out_of_the_game_up_to_its_release_and_no_longer() {
    for script in [
        "0 press Space\n6 release Space",
        "0 press Space\n0 release Space",
        "0 press Escape\n6 release Escape",
        "0 tap WheelUp",
        "0 pad 0 press South\n6 pad 0 release South",
        "0 axis LeftTrigger 1\n2 axis LeftTrigger 0.4\n6 axis LeftTrigger 0",
        "0 press MouseLeft\n6 release MouseLeft",
        "0 touch 0 0 0\n1 touch 0 1 1\n6 lift 0",
        "0 press Down\n1 press S\n2 tap Escape\n6 release Down\n6 release S",
        "0 axis LeftStickY -1\n1 tap Escape\n2 axis LeftStickX 0.5\n5 axis LeftStickX 0\n6 axis LeftStickY 0",
    ] {
        for menu in [modal(), pause(Menu::column())] {
            let mut play = play!(game(menu.clone()));
            assert_eq!(clicked(play.replay(script).assert_replays()), "Resume", "{script}");
            assert_eq!(noticed(&mut play), "", "{script}");
            let fresh = noticed(play!(game(Node::new())).replay(script));
            assert_eq!(noticed(play.replay(script)), fresh, "{script}");
        }
    }
}

#[test]
fn a_stick_that_drifts_or_is_flicked_across_counts_as_released() {
    for (value, expected) in [(-0.3, 0.0), (-0.1, -0.1), (0.9, 0.9)] {
        let mut play = play!(game(modal()));
        play.axis(PadAxis::LeftStickY, -1.0).tap(Button::Escape).ticks(2);
        let input = play.axis(PadAxis::LeftStickY, value).ticks(1).world().res::<Input>();
        assert_eq!(input.pad(0).axis(PadAxis::LeftStickY), expected);
    }
}

#[test]
fn a_key_from_before_a_modal_menu_rests_while_it_is_open_and_is_no_new_press_afterwards() {
    let mut play = play!(game(Node::new()));
    noticed(play.press(Button::Right).ticks(1));
    play.world_mut().spawn(modal());
    assert_eq!(noticed(play.ticks(9)), "Release(Right) control");
    assert_eq!(noticed(play.tap(Button::Enter).ticks(2)), "Press(Right) key control");
    assert!(!play.world().res::<Input>().just_pressed(Button::Right));

    play.world_mut().spawn(modal());
    play.ticks(2).release(Button::Right).ticks(1).tap(Button::Enter).ticks(9);
    assert_eq!(noticed(&mut play), "Release(Right) control");
}

#[test]
fn a_press_on_the_screen_ends_as_a_modal_menu_opens() {
    let mut play = play!(game(Node::new()));
    noticed(play.press(Button::MouseLeft).touch(0, 0.0, 0.0).ticks(1));
    play.world_mut().spawn(modal());
    play.ticks(2).tap(Button::Enter).ticks(2).touch(0, 5.0, 5.0).ticks(1);
    assert_eq!(
        noticed(play.release(Button::MouseLeft).lift(0).ticks(1)),
        "Release(MouseLeft) Lift(0) control"
    );
}

#[test]
fn the_game_keeps_other_keys_and_its_own_controls_in_front_of_a_backdrop() {
    let slider = scene![Hud, Transform::xy(100.0, 0.0).z(1.0), Shape::rect(10.0, 10.0)];
    let mut play = play!(game(modal()).spawn(slider.clone()));
    play.press(Button::P).pointer(100.0, 0.0).press(Button::MouseLeft).ticks(3);
    let input = play.press(Button::Left).ticks(1).world().res::<Input>();
    assert!(input.pressed(Button::P) && input.pressed(Button::MouseLeft));
    let controls = play.world().res::<Controls<MenuControl>>();
    assert!(controls.just_pressed(MenuControl::Left));
    let controls = play.tap(Button::Down).ticks(1).world().res::<Controls<MenuControl>>();
    assert!(!controls.just_pressed(MenuControl::Down));
}

#[test]
fn a_panel_takes_the_clicks_on_it_and_no_others() {
    let mut play = play!(game(column(&["A"]).with(Menu::row().panel(Color::BLUE))));
    assert_eq!(noticed(play.pointer(0.0, 20.0).tap(Button::MouseLeft).ticks(1)), "");
    assert!(noticed(play.pointer(0.0, 60.0).tap(Button::MouseLeft).ticks(1)).contains("Press"));
}

#[test]
fn the_key_that_closes_one_menu_does_nothing_in_the_one_behind() {
    let mut play = play!(game(column(&["a", "b"])).spawn(modal()));
    play.press(Button::Down).ticks(1).tap(Button::Up).press(Button::Space).ticks(60);
    assert_eq!((clicked(&mut play), noticed(&mut play)), ("Resume".into(), String::new()));
    assert_eq!(play.focused(), Some("a"));
}

/// The model is what a listener would believe from the events alone.
#[test]
fn whatever_the_menus_do_the_game_gets_one_release_for_each_press_and_holds_nothing_that_is_up() {
    use Button::{Down, Escape, MouseLeft, P, Right, Space};
    let keys = [Down, Escape, MouseLeft, P, Right, Space];
    let mut stage = super::game(Node::new()).start(0).unwrap();
    let (mut rng, mut real, mut believed, mut withheld) = (Rng::new(5), [false; 6], [false; 6], 0);
    for tick in 0..2000 {
        if stage.world().named("pause").is_none() && rng.chance(0.2) {
            stage.world_mut().spawn(if rng.chance(0.5) { modal() } else { pause(Menu::column()) });
        }
        let flip = |_| {
            let key = rng.range(..keys.len());
            real[key] ^= true;
            if real[key] { InputEvent::Press(keys[key]) } else { InputEvent::Release(keys[key]) }
        };
        let events: Vec<InputEvent> = (0..tick % 3).map(flip).collect();
        stage.tick(&events).unwrap();
        let input = stage.world().res::<Input>();
        for (index, key) in keys.into_iter().enumerate() {
            for event in input.events() {
                if [InputEvent::Press(key), InputEvent::Release(key)].contains(event) {
                    believed[index] ^= true;
                    assert_eq!(believed[index], *event == InputEvent::Press(key), "tick {tick}");
                }
            }
            assert_eq!(
                input.pressed(key),
                believed[index] || input.just_pressed(key),
                "tick {tick}"
            );
            assert!(real[index] || !believed[index], "tick {tick}");
            withheld += u32::from(real[index] != believed[index]);
        }
        assert_eq!(believed[3], real[3], "tick {tick}");
    }
    assert!(withheld > 500, "{withheld}");
}
