//! Only what is seen can be clicked.

use flipstage::menu::{Focused, locate};
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::{button, clicked, column, game};

/// A button of 40 by 20 in the centre.
fn lone() -> Node {
    scene![Menu::row(), [MenuButton::new("A").size(40.0, 20.0).shortcut(Button::Q)]]
}

fn try_every_device(play: &mut Play) -> String {
    play.pointer(1.0, 1.0).tap(Button::MouseLeft).touch(0, 1.0, 1.0).lift(0);
    clicked(play.tap(Button::Enter).tap(PadButton::South).tap(Button::Q))
}

fn cover(menu: Menu, child: Shape) -> Node {
    scene![menu, [child]]
}

#[test]
fn a_button_that_is_cropped_away_cannot_be_clicked() {
    let list = || scene![Menu::column(), ..button("Play"), [MenuButton::new("Quit").quit()]];
    let at = locate(play!(game(list())).world(), "Quit").unwrap();
    let upper_half = || Crop::new(Shape::rect(160.0, 60.0)).transform(Transform::xy(0.0, 30.0));
    let mut play = play!(game(scene![list(), upper_half()]));
    assert_eq!(play.frame().pixel((120.0 + at.x) as u32, (80.0 - at.y) as u32), Color::BLACK);
    assert_eq!(clicked(play.pointer(at.x, at.y).tap(Button::MouseLeft)), "");
    assert_eq!(play.focused(), Some("Play"));
    // The keys may go there, so that a game can scroll to it.
    assert_eq!(clicked(play.tap(Button::Down).tap(Button::Enter)), "");
    assert_eq!(play.focused(), Some("Quit"));
}

#[test]
fn no_device_works_an_unseen_button_and_a_test_is_told_why() {
    let square = || Shape::rect(60.0, 60.0);
    let clear = || square().fill(Color::TRANSPARENT);
    let both = |front: Node| scene![..[lone(), front]];
    for (menu, cause) in [
        (lone().with(Hidden), "hidden"),
        (lone().with(Alpha(0.0)), "transparent"),
        (scene![Alpha(0.0), [lone()]], "transparent"),
        (scene![Effect::new().opacity(0.0), [lone()]], "transparent"),
        (lone().with(Effect::new().color_matrix(ColorMatrix([[0.0; 5]; 4]))), "transparent"),
        (lone().with(Transform::IDENTITY.scaled_xy(1.0, 0.0)), "scaled to nothing"),
        (lone().with(Transform::IDENTITY.scaled(0.001)), "scaled to nothing"),
        (lone().with(Transform::xy(0.0, 99.0)), "off the screen"),
        (lone().with(Crop::new(clear())), "cropped"),
        (scene![Hud, Crop::new(square()).inverted(), [lone()]], "cropped"),
        (both(cover(Menu::row().panel(Color::RED), clear())), "covered"),
        (both(cover(Menu::row(), square())), "covered"),
        (both(scene![Menu::row().backdrop(Color::BLACK)]), "backdrop"),
    ] {
        let mut play = play!(game(menu.clone()));
        let message = locate(play.world(), "A").unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(try_every_device(&mut play), "", "{cause}");
    }
}

#[test]
fn what_hides_nothing_stops_no_click() {
    let square = || Shape::rect(60.0, 60.0);
    let veil = || column(&["B"]).with(Menu::row().backdrop(Color::BLACK));
    for (index, menu) in [
        lone().with(Alpha(0.1)),
        // A menu leaves the layers of the world.
        scene![Crop::new(square()).inverted(), [lone()]],
        scene![..[lone(), cover(Menu::row(), square().fill(Color::TRANSPARENT))]],
        scene![..[lone(), veil().with(Alpha(0.0))]],
        scene![..[lone(), column(&["A"]).with(Transform::xy(500.0, 0.0))]],
        scene![..[lone().with(Transform::IDENTITY.z(1.0)), veil()]],
        scene![
            ..[
                lone(),
                scene![
                    Hud,
                    Effect::new(),
                    Transform::IDENTITY.z(-1.0),
                    [veil().with(Transform::IDENTITY.z(5.0))]
                ]
            ]
        ],
    ]
    .into_iter()
    .enumerate()
    {
        let mut play = play!(game(menu.clone()));
        assert_eq!(locate(play.world(), "A").unwrap(), Vec2::ZERO, "{index}");
        assert_eq!(try_every_device(&mut play), "A A A A A", "{index}");
    }
}

#[test]
fn a_button_that_is_partly_seen_is_clicked_there() {
    let edge = Crop::new(Shape::rect(2.0, 60.0)).transform(Transform::xy(19.0, 0.0));
    for menu in [
        lone().with(edge),
        lone().with(Transform::xy(139.0, 0.0)),
        scene![..[lone(), cover(Menu::row(), Shape::rect(38.0, 60.0))]],
    ] {
        let mut play = play!(game(menu.clone()));
        assert_eq!(clicked(play.tap(Button::MouseLeft)), "");
        assert_eq!(clicked(play.click("A").tap(Button::Enter)), "A A");
    }
}

#[test]
fn the_focus_passes_over_a_faded_button_and_waits_in_a_menu_that_fades_in() {
    let faded = |label| button(label).with(Alpha(0.0));
    let menu = scene![Menu::column(), [faded("a")], ..button("b"), [faded("c")], ..button("d")];
    let mut play = play!(game(menu.clone()));
    assert_eq!(play.focused(), Some("b"));
    assert_eq!(play.tap(Button::Down).ticks(1).focused(), Some("d"));

    let menu = scene![column(&["a"]), Alpha(0.0), Action::fade_in(0.5), [button("b"), Focused]];
    assert_eq!(play!(game(menu.clone())).ticks(5).focused(), Some("b"));
}

#[test]
fn a_button_is_clicked_where_a_transition_has_pushed_it() {
    let mut play = play!(game(lone()));
    play.world_mut().spawn(Transition::push(Slide::Left, 1.0));
    assert_eq!(try_every_device(play.ticks(2)), "");
    let at = locate(play.ticks(37).world(), "A").unwrap();
    assert!(at.x > 30.0 && play.frame().pixel(135 + at.x as u32, 80) != Color::BLACK, "{at}");
    assert_eq!(clicked(play.click("A")), "A");
}

#[test]
fn looking_at_cropped_and_covered_menus_keeps_no_memory() {
    let cropped = column(&["a", "b", "c"]).with(Crop::new(Shape::circle(15.0)));
    let menus = scene![..[cropped, cover(Menu::row(), Shape::circle(4.0))]];
    let mut stage = game(menus).start(0).unwrap();
    let mut sweep = || {
        for y in -40..40_i8 {
            stage.tick(&[InputEvent::Pointer(vec2(0.0, y.into()))]).unwrap();
        }
    };
    (0..3).for_each(|_| sweep());
    assert_eq!(allocation_counter::measure(sweep).bytes_current, 0);
}
