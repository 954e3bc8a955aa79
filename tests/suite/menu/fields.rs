use flipstage::menu::*;
use flipstage::prelude::Button::*;
use flipstage::prelude::*;
use flipstage::window::Window;
use flipstage_golden::{Play, play};

use super::{button, clicked, game, log};

#[derive(Component, Clone, Default)]
struct Hero(String);

fn entry() -> Game {
    fn view(Hero(name): &Hero) -> Node {
        let field = TextField::new("Name", name).max_length(30).on_submit(log);
        let field = field.on_change(|world, it| world.res_mut::<Hero>().0 = it);
        scene![Menu::column(), [field], [MenuButton::new("Go").shortcut(G)], ..button("Back")]
    }
    game(Node::new()).resource(Hero::default()).hud(view)
}

fn name(play: &mut Play) -> String {
    play.ticks(1).world().res::<Hero>().0.clone()
}

#[test]
fn a_field_takes_the_keys_that_would_work_the_menu_or_the_game() {
    let mut play = play!(entry());
    play.tap(S).type_text("s").tap(Space).type_text(" ").tap(G).type_text("g").ticks(1);
    assert!(play.world().res::<Input>().events().is_empty() && play.focused() == Some("Name"));
    assert_eq!(clicked(play.hover("Back").tap(Enter)), "\"s g\"");
    assert_eq!(play.world().res::<Window>().typing, Some(play.find("Name").bounds));
    assert_eq!(play.tap(Down).ticks(1).world().res::<Window>().typing, None);
    play.assert_replays();
}

#[test]
fn editing_agrees_with_a_list_of_letters() {
    let (mut rng, letters) = (Rng::new(5), ["a", "é", "x\u{301}", " ", "Ж"]);
    let (mut play, mut model, mut at, mut anchor) =
        (play!(entry()), Vec::<&str>::new(), 0_usize, 0_usize);
    for _ in 0..400 {
        let (selection, shift) = (at.min(anchor)..at.max(anchor), rng.chance(0.4));
        let key = [Left, Right, Home, End, Backspace, Delete, Q, Q, Q][rng.range(0..9)];
        if key == Q && model.len() < 14 {
            let letter = letters[rng.range(0..5)];
            model.splice(selection.clone(), [letter]);
            (at, anchor) = (selection.start + 1, selection.start + 1);
            play.type_text(letter);
        } else if matches!(key, Backspace | Delete) {
            let gone = match key {
                _ if !selection.is_empty() => selection,
                Backspace => at.saturating_sub(1)..at,
                _ => at..(at + 1).min(model.len()),
            };
            (at, anchor) = (gone.start, gone.start);
            model.drain(gone);
            play.tap(key);
        } else if key != Q {
            at = [at.saturating_sub(1), (at + 1).min(model.len()), 0, model.len()]
                [[Left, Right, Home, End].iter().position(|it| *it == key).unwrap()];
            anchor = if shift { anchor } else { at };
            if shift {
                play.press(ShiftLeft).tap(key).release(ShiftLeft)
            } else {
                play.tap(key)
            };
        }
        assert_eq!(name(&mut play), model.concat());
    }
}

#[test]
fn a_field_cuts_fills_repeats_and_keeps_to_its_length() {
    let mut play = play!(entry());
    assert_eq!(name(play.type_text(&"ab\n".repeat(20))), "ab ".repeat(10));
    assert_eq!(name(play.fill("Name", "Ada")), "Ada");
    assert_eq!(name(play.press(ControlLeft).tap(A).tap(X).release(ControlLeft)), "");
    assert_eq!(play.world().res::<Window>().copied(), Some("Ada"));
    // Once at the press, and then from 0.4 seconds on at every twentieth.
    assert_eq!(name(play.type_text("0123456789").ticks(1).press(Backspace).ticks(30)), "012345");
}

#[test]
fn the_pointer_places_the_caret_and_the_arrows_go_by_sight_in_right_to_left_text() {
    let mut play = play!(entry());
    let left = play.type_text("mm").ticks(1).find("Name").bounds;
    let between = left.min.x + 16.0 + Text::new("m").measure().x;
    assert_eq!(name(play.pointer(between, left.center().y).tap(MouseLeft).type_text("i")), "mim");
    assert_eq!(name(play.fill("Name", "אבג").tap(Right).type_text("ד")), "אבדג");
}

#[test]
fn unfinished_text_shows_at_the_caret_and_is_not_in_the_model() {
    let mut play = play!(entry());
    assert_eq!(
        name(play.type_text("a long name that slides").tap(Left).compose("ka")),
        "a long name that slides"
    );
    assert!(play.display_list().to_string().contains("slidekas"));
    play.golden_node("composing", play.find("Name").entity).assert_usable();
    assert_eq!(name(play.type_text("K")), "a long name that slideKs");
}
