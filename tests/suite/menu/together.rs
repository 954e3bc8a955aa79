//! The kit with languages, and with a screen that follows the window.

use flipstage::language::Translations;
use flipstage::menu::*;
use flipstage::prelude::*;
use flipstage_golden::play;

use super::{Log, game};

#[test]
fn a_fault_is_found_in_a_language_that_is_not_shown() {
    let words = Translations::new("en", asset!("../text/files/en.ftl"))
        .with("ru", asset!("../text/files/ru.ftl"));
    let view = |words: &Translations| {
        let label = if words.language() == "ru" { "Продолжить" } else { "Go" };
        scene![List::new(1, 30.0, move |_| scene![MenuButton::new(label).size(40.0, 30.0)])]
    };
    let play = play!(game(Node::new()).resource(words).hud(view));
    let found = faults(play.world()).unwrap();
    assert_eq!(found, [r#"in ru, the text "Продолжить" does not fit in the button "Продолжить""#]);
}

#[test]
fn random_input_on_a_screen_that_changes_replays_and_leaves_nothing_in_the_hand() {
    use Button::*;
    fn view(Log(log): &Log) -> Node {
        let row = |row: usize| {
            let target = DropTarget::new(|world, _: Tooltip| super::log(world, "dropped"));
            let button = MenuButton::new(row).enabled(row % 3 != 1);
            scene![button, Draggable::new(Text::new(row)), target, Tooltip::new("?")]
        };
        scene![
            Menu::row(),
            if log.len() % 7 < 5 {
                Scroll::default()
            },
            [List::new(60 - log.len() % 50, 20.0, row), Layout::new().width(70.0)],
            [
                Scroll::default(),
                [TextField::new("Name", log.len()).on_change(super::log)],
                [Slider::new("Music", 0.5).on_change(super::log)],
                for line in 0..8 {
                    [Label::new(line)]
                },
                [Toggle::new("Hints", true).on_change(super::log)],
            ],
        ]
    }
    let keys =
        [Up, Down, Left, Right, Tab, Enter, Escape, PageDown, End, Backspace, WheelUp, WheelDown];
    let game = game(Node::new()).hud(view).fill_window().density_up_to(2).pixelated();
    let (mut play, mut rng) = (play!(game), Rng::new(8));
    for _ in 0..400 {
        let (x, y) = (rng.range(-130.0..130.0), rng.range(-90.0..90.0));
        match rng.range(0..20) {
            0 => play.resize(rng.range(200..700), rng.range(150..500)),
            1..=4 => play.pointer(x, y),
            5 | 6 => play.press(MouseLeft),
            7 | 8 => play.release(MouseLeft),
            9 | 10 => play.touch(0, x, y),
            11 => play.lift(0),
            _ => play.tap(keys[rng.range(0..keys.len())]),
        };
        let half = play.ticks(1).world().res::<Screen>().size() / 2.0;
        let area = play.find(Locator::from(Role::List).nth(0)).bounds;
        assert!(area.max.y <= half.y && area.min.y >= -half.y, "{area:?} in {half}");
    }
    let world = play.release(MouseLeft).lift(0).tap(Escape).ticks(1).world();
    assert!(world.named("dragged").is_none() && world.res::<Log>().0.len() > 7);
    play.assert_replays();
}
