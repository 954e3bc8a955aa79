//! What tests learn of the interface.

use flipstage::menu::*;
use flipstage::prelude::*;
use flipstage_golden::play;

use super::{button, column, game};

#[test]
fn the_outline_has_what_is_in_front_of_the_last_backdrop() {
    let dialog = scene![
        Menu::dialog(),
        Name::new("ask"),
        [Label::new("Say \"yes\"")],
        [
            Menu::row(),
            ..button("Yes"),
            [MenuButton::new("No").enabled(false)],
            [button("Later"), Hidden]
        ],
    ];
    let score = scene![Hud, Transform::xy(0.0, 70.0), Text::new("12 coins")];
    let mut play = play!(game(column(&["Play"])).spawn(score));
    assert_eq!(play.interface(), "menu\n  button \"Play\" (focused)\ntext \"12 coins\"\n");
    play.world_mut().spawn(dialog);
    insta::assert_snapshot!(play.ticks(1).interface(), @r#"
    dialog "ask"
      text "Say \"yes\""
      button "Yes" (focused)
      button "No" (disabled)
    "#);
}

#[test]
fn a_miss_lists_what_there_is_and_twins_are_told_apart() {
    let row = |name: &str| {
        scene![Menu::row(), Name::new(name), [Label::new(name)], [MenuButton::new("Buy")]]
    };
    let play = play!(game(scene![Menu::column(), ..row("Sword"), ..row("Boots")]));
    let error = find(play.world(), Role::Slider.named("Buy")).unwrap_err().to_string();
    assert!(error.starts_with(r#"cannot find the slider "Buy": there are only a menu, the menu "Sword", the text "Sword", "Buy""#), "{error}");
    assert!(find(play.world(), "Buy").unwrap_err().to_string().contains("several"));
    let [second, boots] =
        [Locator::from("Buy").nth(1), Locator::from(Role::Button).within("Boots")];
    assert!(play.shows(second.clone()) && !play.shows(Locator::from("Buy").nth(2)));
    assert_eq!(play.find(second), play.find(boots));
}

#[test]
fn each_kind_of_fault_is_found() {
    let text = |x: f32, words: &str| scene![Hud, Transform::xy(x, 0.0), Text::new(words)];
    let crowd = scene![
        Menu::row(),
        ..button("a"),
        [Slider::new("", 0.0)],
        ..button("b"),
        [Slider::new("", 0.0)]
    ];
    for (interface, fault) in [
        (
            scene![Menu::row(), [MenuButton::new("Continue").size(30.0, 30.0)]],
            r#"the text "Continue" does not fit in the button "Continue""#,
        ),
        (text(115.0, "Score"), r#"the text "Score" runs off the screen"#),
        (
            text(0.0, "Score").with(Crop::new(Shape::rect(20.0, 40.0))),
            r#"the text "Score" is cropped by"#,
        ),
        (
            scene![..[text(0.0, "Score"), text(20.0, "Lives")]],
            r#"the text "Lives" overlaps the text "Score""#,
        ),
        (
            scene![..[text(0.0, "Score"), scene![Menu::row().framed()]]],
            r#"the text "Score" lies behind"#,
        ),
        (text(0.0, "名"), r#"the text "名" has letters that its font lacks: 名"#),
        (
            column(&["a"]).with(Menu::row().without_focus()),
            r#"the focus cannot reach the button "a""#,
        ),
        (
            scene![crowd, MenuStyle::pixel().padding(2.0, 2.0)],
            r#"the focus cannot reach the button "b""#,
        ),
        (column(&["a", ""]).with(Transform::xy(0.0, -85.0)), r#"the button "" cannot be seen"#),
    ] {
        let found = faults(play!(game(interface)).world()).unwrap();
        assert!(found.iter().any(|it| it.starts_with(fault)), "{fault}: {found:#?}");
    }
    play!(game(scene![..[text(1.0, "Shadow"), text(0.0, "Shadow")]])).assert_usable();
}
