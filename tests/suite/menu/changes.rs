//! Menus whose nodes become something else, and models that do not take what a widget gives.

use flipstage::menu::*;
use flipstage::prelude::*;
use flipstage::window::Window;
use flipstage_golden::play;

use super::{button, column, game};

#[derive(Component, Clone)]
struct Page(usize);

#[test]
fn a_node_that_a_view_turns_into_another_kind_is_as_if_it_had_always_been_that() {
    fn view(page: &Page) -> Node {
        let list = || {
            scene![List::new(9, 20.0, |row| scene![MenuButton::new(row)]), Layout::size(90.0, 60.0)]
        };
        let node = match page.0 {
            0 => list(),
            1 => list().with(Name::new("list")),
            2 => scene![Menu::column(), [Label::new("Nothing here yet")]],
            3 => scene![Slider::new("Music", 0.5)],
            4 => scene![MenuButton::new("Go")],
            5 => scene![Text::new("Wait")],
            6 => scene![Shape::circle(9.0)],
            _ => scene![MenuButton::new("Buy"), Menu::row(), [Label::new("Buy")]],
        };
        scene![Menu::column(), ..node]
    }
    let start = |page: usize| play!(game(Node::new()).resource(Page(page)).hud(view));
    for to in 0..8 {
        let mut fresh = start(to);
        let expected = (fresh.ticks(1).world().entity_count(), fresh.interface());
        for from in 0..8 {
            let mut play = start(from);
            play.world_mut().insert_resource(Page(to));
            let found = (play.ticks(1).world().entity_count(), play.interface());
            assert_eq!(found, expected, "from {from} to {to}");
            assert!(play.frame() == fresh.frame(), "from {from} to {to}");
        }
    }
}

#[test]
fn a_widget_in_a_view_shows_its_model_when_that_refuses_a_value() {
    #[derive(Component, Clone, Default)]
    struct Form(String, f32);
    fn view(Form(digits, volume): &Form) -> Node {
        let field = TextField::new("Code", digits).on_change(|world, mut it| {
            it.retain(|letter| letter.is_ascii_digit());
            world.res_mut::<Form>().0 = it;
        });
        let slider = Slider::new("Volume", *volume)
            .on_change(|world, it| world.res_mut::<Form>().1 = it.min(0.1));
        scene![
            Menu::column(),
            [field],
            [slider],
            [Toggle::new("Locked", true).on_change(|_, _| ())]
        ]
    }
    let mut play = play!(game(Node::new()).resource(Form::default()).hud(view));
    play.type_text("1a2").ticks(1).type_text("b").ticks(1).assert_value("Code", "12");
    play.tap(Button::Down);
    for _ in 0..4 {
        play.tap(Button::Right).ticks(1);
    }
    play.click("Locked").ticks(1).assert_value("Volume", 0.1).assert_value("Locked", "on");
    play.assert_replays();
}

#[test]
fn a_button_keeps_its_looks_whatever_the_game_writes() {
    let mut play = play!(game(column(&["a"])));
    let (before, a) = (play.frame().clone(), play.world().named("a").unwrap());
    let sprite = Sprite::new(&Image::from_rgba(1, 1, &[255, 0, 0, 255]).unwrap());
    play.world_mut().insert(a, (sprite, Text::new("b"), Shape::circle(3.0))).unwrap();
    assert!(*play.ticks(1).frame() == before);
}

#[test]
fn an_offset_that_the_game_keeps_setting_is_kept_within_the_limits() {
    let log = column(&["a", "b", "c", "d", "e", "f"]).with(Scroll::default());
    let to_end = |world: &mut World| {
        world.query_mut::<&mut Scroll>().into_iter().for_each(|it| it.offset = f32::INFINITY);
    };
    let mut play = play!(game(log).systems(to_end));
    for _ in 0..3 {
        assert!(play.ticks(1).world().query::<&Scroll>().single().unwrap().offset < 100.0);
    }
}

#[test]
fn a_slider_that_a_dialog_has_covered_is_dragged_no_further() {
    let mut play = play!(game(scene![Menu::row(), [Slider::new("", 0.5)]]));
    play.hover(Role::Slider).press(Button::MouseLeft).ticks(1);
    let dialog = play.world_mut().spawn(scene![Menu::dialog(), ..button("OK")]);
    play.ticks(1).pointer(100.0, 0.0).ticks(1).world_mut().despawn(dialog).unwrap();
    play.assert_value(Role::Slider, 0.5);
}

#[test]
fn typing_ends_when_the_game_goes_back_to_before_its_field() {
    let mut play = play!(game(Node::new()));
    let before = play.world().snapshot();
    play.world_mut().spawn(scene![Menu::row(), [TextField::new("Name", "")]]);
    assert!(play.ticks(1).world().res::<Window>().typing.is_some());
    play.world_mut().add_systems(Update, move |world: &mut World| world.restore(&before));
    assert_eq!(play.ticks(2).world().res::<Window>().typing, None);
}

#[test]
fn what_could_not_work_is_refused() {
    for (node, cause) in [
        (scene![List::new(9, 20.0, |_| button("a")), Menu::grid(3)], "must be a column"),
        (scene![Menu::row(), [Label::new("a"), Draggable::new(())]], "is no control"),
    ] {
        let error = game(node).start(0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_widget_that_is_swapped_for_another_outside_a_view_works_as_that() {
    let mut play = play!(game(column(&["Go"])));
    let node = play.world().named("Go").unwrap();
    for _ in 0..2 {
        play.world_mut().remove::<MenuButton>(node).unwrap();
        play.world_mut().insert(node, Toggle::new("Music", false)).unwrap();
        play.ticks(1).tap(Button::Enter).ticks(2);
        assert!(play.world().get::<Toggle>(node).unwrap().is_on);
        play.world_mut().remove::<Toggle>(node).unwrap();
        play.world_mut().insert(node, MenuButton::new("Go")).unwrap();
        play.ticks(1).tap(Button::Enter).ticks(2);
    }
    assert_eq!(super::clicked(&mut play), "Go Go");
}

#[test]
fn a_widget_without_on_change_keeps_its_value_until_the_view_gives_another() {
    #[derive(Component, Clone, Default)]
    struct Chat(u32, String);
    fn view(Chat(count, text): &Chat) -> Node {
        let field = TextField::new(if *count < 1_000 { "Say" } else { "Town" }, text)
            .on_submit(|world, it| world.res_mut::<Chat>().1 = it);
        scene![Menu::column(), [field], [Toggle::new("Loud", false)], [Label::new(count)]]
    }
    let count = |mut chat: ResMut<Chat>| chat.0 += 1;
    let mut play = play!(game(Node::new()).resource(Chat::default()).hud(view).systems(count));
    play.type_text("A").ticks(3).type_text("da").ticks(3).assert_value("Say", "Ada");
    play.tap(Button::Enter).ticks(2).click("Loud").ticks(3).assert_value("Loud", "on");
    assert_eq!(play.assert_value("Say", "Ada").assert_replays().world().res::<Chat>().1, "Ada");
    play.world_mut().res_mut::<Chat>().1.clear();
    play.ticks(2)
        .assert_value("Say", "")
        .click("Say")
        .type_text("Bo")
        .ticks(2)
        .assert_value("Say", "Bo");
    play.world_mut().res_mut::<Chat>().0 = 1_000;
    play.ticks(2).assert_value("Town", "");
}

#[test]
fn the_caret_stays_where_the_model_corrects_what_is_typed() {
    #[derive(Component, Clone)]
    struct Caps(String);
    fn view(Caps(text): &Caps) -> Node {
        let change = |world: &mut World, it: String| world.res_mut::<Caps>().0 = it.to_uppercase();
        scene![Menu::column(), [TextField::new("Name", text).on_change(change)]]
    }
    let mut play = play!(game(Node::new()).resource(Caps("AD".into())).hud(view));
    play.tap(Button::Left).ticks(1).type_text("b").ticks(1).type_text("c").ticks(1);
    play.assert_value("Name", "ABCD");
}

#[test]
fn a_field_that_is_clicked_has_the_keys_in_any_menu_until_escape() {
    for menu in [Menu::column(), Menu::column().without_focus()] {
        let back = scene![Menu::row().anchor(Anchor::TopLeft), [MenuButton::new("Back").quit()]];
        let mut play = play!(game(scene![menu, [TextField::new("Name", "")]]).spawn(back));
        play.click("Name").ticks(1).tap(Button::Space).type_text("Ada L").ticks(1);
        assert!(play.assert_value("Name", "Ada L").world().res::<Window>().typing.is_some());
        assert!(!play.tap(Button::Escape).ticks(1).has_quit());
        assert!(play.world().res::<Window>().typing.is_none());
        assert!(play.tap(Button::Space).ticks(1).has_quit());
    }
}

#[test]
fn a_thumb_on_a_stick_presses_no_button_and_hidden_touch_controls_do_nothing() {
    let touch = TouchControls::new().stick(0_u8).stick(1).button(2, "B");
    let game = Game::new("twin", 400, 200).resource(Controls::<u8>::new());
    let mut play = play!(game.spawn((Name::new("touch"), touch)));
    let pressed = |play: &mut flipstage_golden::Play, input: &str| {
        let controls = play.replay(input).world().res::<Controls<u8>>();
        [1, 2].map(|it| controls.pressed(it))
    };
    assert_eq!(pressed(&mut play, "0 touch 0 170 -30\n1 touch 0 170 5"), [true, false]);
    assert_eq!(pressed(&mut play, "0 lift 0\n1 touch 1 170 5"), [false, true]);
    let touch = play.world().named("touch").unwrap();
    play.world_mut().insert(touch, Hidden).unwrap();
    assert_eq!(pressed(&mut play, "0 lift 1\n1 touch 1 170 5"), [false, false]);
}
