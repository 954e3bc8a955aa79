use flipstage::menu::locate;
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::{button, clicked, column, game};

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Phase {
    Playing,
    Paused,
}

#[derive(Component, Clone, Default)]
struct Jumps(u32);

#[test]
fn a_click_by_label_is_pointer_input_that_a_replay_repeats() {
    let camera = (Camera::zoom(3.0), Transform::xy(500.0, 20.0).rotated(1.0));
    let declare = || game(column(&["A", "B", "C"]).with(Paused)).spawn(camera);
    let mut play = play!(declare());
    assert_eq!(clicked(play.click("C").ticks(1).click("A")), "C A");
    let text = play.assert_replays().recording().to_string();
    assert!(text.contains("\n0 pointer 0 -") && text.contains("\n1 tap MouseLeft\n"), "{text}");
    assert_eq!(clicked(play!(declare()).replay(&text)), "C A");
}

#[test]
#[should_panic(expected = r#"cannot click the button "Plya": there are only "Play", "Quit""#)]
fn a_wrong_label_lists_those_that_there_are() {
    play!(game(column(&["Play", "Quit"]))).click("Plya");
}

#[test]
fn a_button_that_no_player_could_click_is_refused_with_the_cause() {
    let refusal =
        |menu: Node| locate(play!(game(menu.clone())).world(), "A").unwrap_err().to_string();
    let disabled = scene![Menu::row(), [MenuButton::new("A").enabled(false)]];
    assert!(refusal(disabled).ends_with("it is disabled"));
    assert!(refusal(column(&["A"]).with(Hidden)).ends_with("no button is shown"));
    assert!(refusal(column(&["A"]).with(Transform::xy(900.0, 0.0))).contains("off the screen"));
    assert!(refusal(scene![..[column(&["A"]), column(&["B"])]]).contains("behind another"));
    assert!(refusal(column(&["A", "A"])).contains("several"));
    let twins =
        scene![Menu::row(), [MenuButton::new("A")], [MenuButton::new("A"), Name::new("second")]];
    assert!(locate(play!(game(twins.clone())).world(), "second").unwrap().x > 0.0);
}

#[test]
fn the_pointer_and_a_finger_click_only_where_they_went_down_and_came_up() {
    let menu = scene![
        Menu::row(),
        [MenuButton::new("A").size(40.0, 20.0)],
        [MenuButton::new("B").size(40.0, 20.0)]
    ];
    for (script, expected) in [
        ("0 pointer -20 0\n0 press MouseLeft", ""),
        ("0 pointer -20 0\n0 press MouseLeft\n1 pointer 20 0\n2 release MouseLeft", ""),
        ("0 pointer 0 50\n0 press MouseLeft\n1 pointer 20 0\n2 release MouseLeft", ""),
        (
            "0 pointer 9 0\n0 press MouseLeft\n1 pointer 0 50\n2 pointer 30 5\n3 release MouseLeft",
            "B",
        ),
        ("0 pointer -42.5 9.5\n0 tap MouseLeft\n1 pointer -43.5 0\n1 tap MouseLeft", "A"),
        ("0 pointer 20 0\n0 tap MouseRight", ""),
        ("0 touch 1 20 0\n0 lift 1", "B"),
        ("0 touch 1 20 0\n1 touch 1 20 30\n2 lift 1", ""),
        ("0 touch 1 20 30\n1 touch 1 20 0\n2 lift 1", ""),
        ("0 touch 1 20 0\n1 touch 2 -20 0\n2 lift 2\n3 lift 1", "A B"),
    ] {
        assert_eq!(clicked(play!(game(menu.clone())).replay(script)), expected, "{script}");
    }
}

fn pausable() -> Game {
    system!(
        fn jump(controls: Res<Controls<()>>, mut jumps: ResMut<Jumps>) {
            jumps.0 += u32::from(controls.just_pressed(()));
        }
    );
    let show = |menu: Menu, during: Phase, label: &'static str, next: Phase| {
        move |mut commands: Commands| {
            let button = MenuButton::new(label).switch_to(next).shortcut(Button::Escape);
            commands.spawn(scene![
                menu,
                During(during),
                [button],
                [MenuButton::new("Quit").quit()]
            ]);
        }
    };
    let corner = Menu::row().anchor(Anchor::TopRight).without_focus();
    let keys = Controls::new().bind((), Button::Space).bind((), Button::MouseLeft);
    (Game::new("pause", 240, 160).mode(Phase::Playing).resource(Jumps::default()))
        .resource(keys.bind((), PadButton::South))
        .systems(jump)
        .systems_in(OnEnter(Phase::Playing), show(corner, Phase::Playing, "Pause", Phase::Paused))
        .systems_in(
            OnEnter(Phase::Paused),
            show(Menu::column(), Phase::Paused, "Resume", Phase::Playing),
        )
}

#[test]
fn a_press_that_works_a_menu_switches_the_mode_at_once_and_does_not_reach_the_game() {
    let next = |play: &mut Play| {
        let world = play.ticks(1).world();
        (*world.res::<Mode<Phase>>().get(), world.res::<Jumps>().0)
    };
    let mut play = play!(pausable());
    assert_eq!(next(play.tap(Button::Space)), (Phase::Playing, 1));
    assert_eq!(next(play.click("Pause")), (Phase::Paused, 1));
    assert_eq!(next(play.press(Button::Space)), (Phase::Playing, 1));
    assert_eq!(
        next(play.ticks(3).release(Button::Space).press(Button::Escape)),
        (Phase::Paused, 1)
    );
    assert_eq!(next(play.ticks(3).release(Button::Escape)), (Phase::Paused, 1));
    assert_eq!(next(play.tap(Button::Escape)), (Phase::Playing, 1));
    assert_eq!(next(play.tap(Button::Escape).ticks(1).tap(PadButton::South)), (Phase::Playing, 1));
    assert_eq!(next(play.pointer(0.0, -70.0).tap(Button::MouseLeft)), (Phase::Playing, 2));
    assert!(!play.has_quit() && play.click("Quit").ticks(1).has_quit());
    play.assert_replays();
}

#[test]
fn random_play_on_every_device_finds_the_way_out_and_never_two_menus() {
    let mut play = play!(pausable());
    let explorer = play.explore([Button::Escape, Button::MouseLeft]).pointer().touches();
    let explorer = explorer.controls::<flipstage::menu::MenuControl>().runs(20).ticks(200);
    explorer.assert_always(|world| world.query::<&Menu>().iter().count() == 1);
    let finding = play.explore([]).touches().find(|world| world.get_res::<Quit>().is_none());
    assert!(finding.unwrap().to_string().contains("lift"));
}

#[test]
fn a_backdrop_keeps_all_input_from_the_menus_behind_it() {
    let behind =
        scene![Menu::row().anchor(Anchor::Left), [MenuButton::new("A").shortcut(Button::Q)]];
    let mut play = play!(game(behind.clone()));
    let at = locate(play.world(), "A").unwrap();
    let dialog = play.world_mut().spawn(scene![Menu::row().backdrop(Color::BLACK), ..button("B")]);
    play.ticks(1).pointer(at.x, at.y).tap(Button::MouseLeft).tap(Button::Q).tap(Button::Enter);
    assert_eq!(clicked(&mut play), "B");
    play.world_mut().insert(dialog, Hidden).unwrap();
    assert_eq!(clicked(play.tap(Button::MouseLeft).tap(Button::Q).tap(Button::Enter)), "B A A A");
}

#[test]
fn a_backdrop_without_buttons_leaves_every_key_to_the_game() {
    let prompt = scene![Menu::row().backdrop(Color::BLACK), [Text::new("Press a key")]];
    let mut play = play!(game(column(&["A"])).spawn(prompt.clone()));
    assert_eq!(clicked(play.tap(Button::Enter)), "");
    assert_eq!(play.world().res::<Input>().first_press(), Some(Button::Enter.into()));
}

#[test]
fn a_headless_run_ends_when_the_game_quits() {
    let folder = tempfile::tempdir().unwrap();
    let [record, wav] = ["run.replay", "run.wav"].map(|name| folder.path().join(name));
    let quitter =
        game(scene![Menu::row(), [MenuButton::new("A").quit()]]).demo("59 tap Enter\n600 end");
    let options = flipstage::run::Options::new().headless().demo().record(&record).wav(&wav);
    assert_eq!(quitter.run_with(options), std::process::ExitCode::SUCCESS);
    assert!(std::fs::read_to_string(record).unwrap().ends_with("\n59 end\n"));
    // One second of sound, and not ten.
    assert!((150_000..400_000).contains(&std::fs::metadata(wav).unwrap().len()));
}

#[test]
fn a_button_may_despawn_its_own_menu_in_the_middle_of_a_tick() {
    let close = |world: &mut World| world.despawn(world.named("menu").unwrap()).unwrap();
    let button = MenuButton::new("A").on_click(close).shortcut(Button::Q);
    let mut play = play!(game(scene![Menu::row(), Name::new("menu"), [button.clone()]]));
    play.press(Button::MouseLeft).tap(Button::Enter).tap(Button::Q).release(Button::MouseLeft);
    assert_eq!(clicked(play.tap(Button::Tab).tap(Button::Space)), "A");
}

#[test]
fn mistakes_name_the_button() {
    let error = game(button("A")).start(0).err().unwrap().to_string();
    assert!(error.contains(r#"the button "A" is in no menu"#), "{error}");
    let menu = || scene![Menu::row(), [MenuButton::new("A").switch_to(Phase::Paused)]];
    let error = play!(game(menu())).click("A").until_error(1).to_string();
    assert!(error.contains(r#"the button "A": the game has no mode"#), "{error}");
    let huge = scene![Menu::row(), [Name::new("huge"), MenuButton::new("A").size(f32::NAN, 1.0)]];
    let error = game(huge).start(0).err().unwrap().to_string();
    assert!(error.contains("huge") && error.contains("must be finite"), "{error}");
}
