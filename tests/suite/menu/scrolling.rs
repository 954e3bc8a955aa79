use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use flipstage::menu::*;
use flipstage::prelude::Button::{Down, End, Enter, Home, MouseLeft, PageDown, Up};
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::{button, clicked, game};

/// Rows of 20 with gaps of 6, in a window of 100.
fn list(count: usize) -> Node {
    scene![List::new(count, 20.0, |row| scene![MenuButton::new(row)]), Layout::size(120.0, 100.0)]
}

fn plain(count: usize) -> Node {
    scene![
        Menu::column().align(Alignment::Stretch),
        Scroll::default(),
        Layout::size(120.0, 100.0),
        for row in 0..count {
            [MenuButton::new(row), Layout::new().height(20.0)]
        },
    ]
}

fn offset(play: &mut Play) -> f32 {
    play.ticks(1).world().query::<&Scroll>().single().unwrap().offset
}

#[test]
fn a_list_shows_and_does_what_a_column_of_all_its_rows_does() {
    let mut rng = Rng::new(2);
    let mut pair = [list(40), plain(40)].map(|menu| play!(game(menu)));
    for round in 0..150 {
        let (what, y) = (rng.range(0..9), rng.range(-60.0..60.0));
        for play in &mut pair {
            match what {
                0 => play.tap(Down).tap(Down).tap(Down),
                1 => play.tap(Up),
                2 => play.scroll(Role::List, if y > 0.0 { 2 } else { -1 }),
                3 => play.tap(if y > 0.0 { PageDown } else { Button::PageUp }),
                4 => play.pointer(0.0, y).tap(MouseLeft),
                5 => play.touch(1, 0.0, 0.0).touch(1, 0.0, y).lift(1),
                6 => play.pointer(58.0, y).tap(MouseLeft),
                7 => play.tap(if y > 0.0 { Home } else { End }),
                _ => play.tap(Enter),
            };
        }
        let [a, b] = pair
            .each_mut()
            .map(|play| (clicked(play), play.focused().map(String::from), play.frame().clone()));
        assert!(a == b, "round {round}, after {what}: {:?} and {:?}", (&a.0, &a.1), (&b.0, &b.1));
    }
}

#[test]
fn ten_thousand_rows_cost_what_the_visible_ones_do() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let rows = List::new(10_000, 20.0, move |row| {
        counted.fetch_add(1, Relaxed);
        scene![MenuButton::new(row)]
    });
    let mut play = play!(game(scene![rows, Layout::size(120.0, 100.0)]));
    let at_first = calls.load(Relaxed);
    assert_eq!(play.ticks(10).focused(), Some("0"));
    assert_eq!(calls.load(Relaxed), at_first);
    assert_eq!(offset(play.tap(Up)), 10_000.0 * 26.0 - 6.0 - 100.0);
    assert_eq!(clicked(play.tap(Up).tap(Enter)), "9998");
    assert!(calls.load(Relaxed) < 60 && play.world().query::<&MenuButton>().iter().count() < 10);
    play.assert_usable().assert_replays();
}

#[test]
fn a_drag_scrolls_and_clicks_nothing_and_the_bar_spans_the_whole() {
    let mut play = play!(game(list(40)));
    assert_eq!(offset(play.drag_by("3", 0.0, 30.0)), 30.0);
    assert_eq!(clicked(play.drag_by("3", 0.0, 2.0)), "3");
    assert_eq!(
        offset(play.pointer(58.0, 0.0).press(MouseLeft).pointer(300.0, -70.0)),
        40.0 * 26.0 - 106.0
    );
    assert_eq!(offset(play.pointer(0.0, 70.0).release(MouseLeft).pointer(58.0, 0.0)), 0.0);
    assert_eq!(clicked(play.scroll_to(Role::List, "31").click("31")), "3 31");
    assert!(locate(play.world(), "0").unwrap_err().to_string().ends_with("scrolled out of sight"));
}

#[test]
fn text_that_scrolls_takes_the_focus_and_lets_go_at_its_end() {
    let text = scene![
        Scroll::default(),
        Name::new("log"),
        for line in 0..9 {
            [Label::new(line)]
        }
    ];
    let mut play = play!(game(scene![Menu::column().framed(), [text], ..button("Back")]));
    assert!(play.find("log").is_focused && !play.shows("8") && play.shows("Back"));
    play.assert_usable().press(Down).until(99, |world| focused(world) == world.named("Back"));
    assert!(play.shows("8") && !play.shows("0"));
}

#[test]
fn a_list_in_a_view_shrinks_under_its_focus_and_the_game_can_send_it_to_its_end() {
    #[derive(Component, Clone)]
    struct Count(usize);
    let view = |count: &Count| list(count.0).with(Scroll { offset: f32::INFINITY });
    let mut play = play!(game(Node::new()).resource(Count(50)).hud(view));
    assert!(play.ticks(1).shows("49") && !play.shows("0"));
    for count in [3, 0, 1] {
        play.world_mut().insert_resource(Count(count));
        assert_eq!((offset(&mut play), play.focused()), (0.0, (count > 0).then_some("0")));
    }
    play.world_mut().insert_resource(Count(usize::MAX));
    assert!(play.until_error(1).to_string().contains("at most 8000000 in all"));
}
