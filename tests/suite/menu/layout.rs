use flipstage::draw::bounds;
use flipstage::menu::{Alignment, ButtonLook, Label, Layout, locate};
use flipstage::prelude::*;
use flipstage_golden::play;

use super::{button, column, game};

#[test]
fn each_anchor_keeps_the_margin_to_its_edges() {
    use Anchor::*;
    let rows = [[TopLeft, Top, TopRight], [Left, Center, Right], [BottomLeft, Bottom, BottomRight]];
    // The frame is 240 by 160, and the menu 40 by 20.
    for (row, y) in rows.into_iter().zip([65.0, 0.0, -65.0]) {
        for (anchor, x) in row.into_iter().zip([-95.0, 0.0, 95.0]) {
            let menu = scene![Menu::row().anchor(anchor), [MenuButton::new("A").size(40.0, 20.0)]];
            let stage = game(menu).resource(MenuStyle::new().margin(5.0)).start(0).unwrap();
            assert_eq!(locate(stage.world(), "A").unwrap(), vec2(x, y), "{anchor:?}");
        }
    }
}

#[test]
fn a_column_follows_its_labels_and_closes_up_over_what_is_hidden() {
    let mut play = play!(game(column(&["a", "b", "c"]).with(MenuStyle::new().gap(10.0))));
    let [a, b, c] = ["a", "b", "c"].map(|name| play.world().named(name).unwrap());
    let before = bounds(play.world(), a).unwrap();
    play.world_mut().get_mut::<MenuButton>(c).unwrap().set_label("a long label");
    play.world_mut().insert(b, Hidden).unwrap();
    play.ticks(1);
    let [a, c] = [a, c].map(|button| bounds(play.world(), button).unwrap());
    assert!(a.size().x > before.size().x + 50.0 && a.size().abs_diff_eq(c.size(), 0.01));
    assert!((a.min.y - 5.0).abs() < 0.01 && (c.max.y + 5.0).abs() < 0.01, "{a:?} {c:?}");
}

#[test]
fn a_button_wears_the_sprite_of_its_look_at_its_own_size() {
    let image = Image::from_rgba(1, 1, &[255, 0, 0, 255]).unwrap();
    let lit = ButtonLook::new(Color::TRANSPARENT, Color::WHITE).sprite(Sprite::new(&image));
    let mut play = play!(game(column(&["a", "b"]).with(MenuStyle::new().focused(lit.clone()))));
    let [a, b] = ["a", "b"].map(|name| play.world().named(name).unwrap());
    assert!(play.world().get::<Sprite>(a).is_some() && play.world().get::<Sprite>(b).is_none());
    let world = play.tap(Button::Down).ticks(1).world();
    assert!(world.get::<Sprite>(a).is_none());
    assert_eq!(world.get::<Sprite>(b).unwrap().size, Some(bounds(world, b).unwrap().size()));
}

#[test]
fn the_looks_of_menus() {
    let menu = |menu: Menu, title: Text| {
        scene![
            menu,
            [title],
            ..button("Play"),
            [MenuButton::new("Continue").enabled(false)],
            [Menu::row(), ..button("Help"), ..button("Quit")],
        ]
    };
    let ground =
        || scene![Shape::rect(240.0, 60.0).fill(Color::hex(0x3e8948)), Transform::xy(0.0, -50.0)];
    let sky = Color::hex(0x5fa8d3);
    let plain = || {
        menu(Menu::column().backdrop(Color::BLACK.with_alpha(170)), Text::new("Caves").size(28.0))
    };
    let mut play = play!(game(plain()).background(sky).spawn(ground()));
    play.golden("default");
    let at = locate(play.world(), "Quit").unwrap();
    play.pointer(at.x, at.y).press(Button::MouseLeft).ticks(1).golden("pressed");

    let panel = Menu::column().anchor(Anchor::BottomLeft).panel(Color::hex(0x14172a));
    let pixel = || menu(panel, Text::new("Caves").font(Font::pixel()));
    let style = || MenuStyle::pixel().accent(Color::hex(0xfeae34));
    play!(game(pixel()).resource(style()).background(sky).spawn(ground())).golden("pixel");
}

#[test]
fn what_grows_shares_the_room_that_is_left() {
    let cell = |name: &str, layout: Layout| scene![MenuButton::new(name), layout.height(20.0)];
    let bar = scene![
        Menu::row().gap(4.0).anchor(Anchor::Top),
        Layout::new().full_width(),
        ..cell("a", Layout::new().width(30.0)),
        [Layout::new().grow()],
        ..cell("b", Layout::new().width(50.0)),
    ];
    let play = play!(game(bar).resource(MenuStyle::new().margin(10.0)));
    assert_eq!(play.find("a").bounds, Bounds::new((-110.0, 50.0), (-80.0, 70.0)));
    assert_eq!(play.find("b").bounds, Bounds::new((60.0, 50.0), (110.0, 70.0)));
}

#[test]
fn a_grid_has_equal_columns_and_the_focus_keeps_to_its_rows_and_columns() {
    let grid = scene![Menu::grid(3).gap(2.0), ..["a", "wide", "c", "d", "e", "f", "g"].map(button)];
    let mut play = play!(game(grid).resource(MenuStyle::pixel()));
    let [a, wide, d] = ["a", "wide", "d"].map(|name| play.find(name).bounds);
    assert_eq!((a.size(), a.max.x + 2.0, a.min.y - 2.0), (wide.size(), wide.min.x, d.max.y));
    let keys = [Button::Left, Button::Down, Button::Down, Button::Down, Button::Right, Button::Up];
    let path = keys.map(|key| play.tap(key).ticks(1).focused().unwrap().to_owned());
    assert_eq!(path, ["c", "f", "g", "a", "wide", "g"]);
    play.assert_usable();
}

#[test]
fn a_label_wraps_to_its_menu_or_the_screen_however_deep_it_lies() {
    let words = "The lantern of the village has gone out, and somebody must fetch its ember.";
    for (layout, width) in [(Layout::new(), 216.0), (Layout::new().max_width(150.0), 150.0)] {
        for align in [Alignment::Center, Alignment::Stretch] {
            let row = scene![
                Menu::row(),
                [Shape::rect(20.0, 20.0)],
                [Menu::column(), [Label::new(words)]]
            ];
            let page = scene![Menu::column().align(align), Name::new("page"), layout, [row]];
            let mut play = play!(game(page).resource(MenuStyle::pixel().margin(12.0)));
            let (page, label) = (play.find("page").bounds, play.find(words).bounds);
            assert_eq!(page.size().x, width);
            assert!(label.size().y > 20.0 && page.union(label) == page, "{page:?} {label:?}");
            play.assert_usable();
        }
    }
}

#[test]
fn lengths_and_depths_beyond_the_limits_are_refused() {
    let deep = (0..70).fold(scene![Menu::row()], |inner, _| scene![Menu::column(), [inner]]);
    for (menu, cause) in [
        (scene![Menu::row().gap(f32::NAN)], "must be finite"),
        (scene![Menu::row(), [Layout::new().min_width(1e30)]], "must be finite"),
        (scene![Menu::grid(0)], "from 1 to 1,000 columns"),
        (deep, "more than 64 menus deep"),
    ] {
        let error = game(menu).start(0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
