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
