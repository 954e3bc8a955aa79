use flipstage::draw::bounds;
use flipstage::menu::{ButtonLook, locate};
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
