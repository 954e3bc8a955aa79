//! All that scrolls can be seen and reached, by each device.

use flipstage::menu::*;
use flipstage::prelude::Button::{Down, MouseLeft, PageDown, Up};
use flipstage::prelude::*;
use flipstage_golden::play;

use super::{button, clicked, game};

fn buttons(count: usize) -> Node {
    scene![for index in 0..count {
        [MenuButton::new(index)]
    }]
}

#[test]
fn the_focus_passes_over_disabled_rows_of_a_list_and_skips_no_other() {
    const ENABLED: [usize; 9] = [0, 3, 5, 9, 10, 16, 40, 43, 49];
    let row = |row: usize| scene![MenuButton::new(row).enabled(ENABLED.contains(&row))];
    let mut play = play!(game(scene![List::new(50, 20.0, row), Layout::size(120.0, 100.0)]));
    for (key, rows) in [(Down, ENABLED.to_vec()), (Up, ENABLED.into_iter().rev().collect())] {
        let mut path = vec![rows[0]];
        for _ in 0..40 {
            if path.len() < rows.len() {
                path.push(play.tap(key).ticks(1).focused().unwrap().parse().unwrap());
                path.dedup();
            }
        }
        assert_eq!(path, rows);
    }
}

#[test]
fn keys_read_every_line_of_a_long_text_wherever_its_button_lies_and_if_that_is_disabled() {
    for (place, is_enabled, key) in [
        (29, true, Down),
        (29, true, PageDown),
        (3, true, Down),
        (3, true, PageDown),
        (3, false, Down),
    ] {
        let line = |index: usize| match index == place {
            true => scene![MenuButton::new(index).enabled(is_enabled)],
            false => scene![Label::new(index)],
        };
        let mut play = play!(game(scene![Scroll::default(), ..(0..30).map(line)]));
        play.assert_usable();
        let mut unread: Vec<String> = (0..30).map(|it| it.to_string()).collect();
        for _ in 0..16 {
            unread.retain(|it| !play.shows(it));
            play.tap(key).ticks(1);
        }
        assert!(unread.is_empty(), "{place} {key:?}: {unread:?}");
    }
}

#[test]
fn what_scrolls_keeps_to_the_screen_in_any_menu_and_the_focus_brings_in_its_end() {
    let list = || scene![List::new(30, 20.0, |row| scene![MenuButton::new(row)])];
    let scrollers = [
        (buttons(30).with(Menu::column()), Up),
        (buttons(30).with(Menu::row()), Button::Left),
        (buttons(30).with(Menu::grid(2)), Up),
        (list().with(Layout::new().width(70.0)), Up),
    ];
    for (kind, (inner, key)) in scrollers.into_iter().enumerate() {
        let inner = inner.with(Scroll::default());
        for outer in [Menu::column(), Menu::row(), Menu::grid(2)] {
            for is_deep in [false, true] {
                let page = scene![outer, [inner.clone()], [Label::new("Shop")]];
                let page = if is_deep {
                    scene![Menu::dialog(), [Label::new("Top")], [page]]
                } else {
                    page
                };
                let mut play = play!(game(page));
                let (area, case) = (play.find(Role::List).bounds, (kind, outer, is_deep));
                assert!(
                    area.min.abs().max(area.max.abs()).cmple(vec2(108.0, 68.0)).all(),
                    "{case:?} {area:?}"
                );
                assert!(!play.shows("28") && play.tap(key).ticks(1).shows("29"), "{case:?}");
                assert_eq!(faults(play.world()).unwrap(), [""; 0], "{case:?}");
            }
        }
    }
}

#[test]
fn a_button_is_clicked_on_a_child_that_has_a_tooltip_and_the_innermost_tooltip_shows() {
    let price = scene![Label::new("9 coins"), Tooltip::new("inner")];
    let buy = scene![button("Buy"), Menu::row(), Tooltip::new("outer"), [price]];
    let mut play = play!(game(scene![Menu::column(), [buy]]));
    play.hover("9 coins").ticks(31).assert_shows("inner");
    assert_eq!(clicked(play.tap(MouseLeft)), "Buy");
}

#[test]
fn a_text_that_wraps_does_not_squeeze_a_column_that_scrolls() {
    let wares = scene![
        Scroll::default(),
        for _ in 0..9 {
            [MenuButton::new("Lantern")]
        }
    ];
    let about = Label::new("It lights the way in the dark, for as long as its oil lasts.");
    play!(game(scene![Menu::row(), [wares], [about]])).assert_usable();
}
