use std::collections::BTreeSet;

use flipstage::menu::{Focused, MenuControl, focused};
use flipstage::prelude::Button::{Down, Left, Right, Tab, Up};
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::{button, clicked, column, game};

fn path(play: &mut Play, keys: &[Button]) -> String {
    keys.iter().map(|key| play.tap(*key).ticks(1).focused().unwrap().to_owned()).collect()
}

#[test]
fn the_focus_goes_through_rows_and_columns_around_the_ends_and_past_what_is_not_enabled() {
    let menu = scene![
        Menu::column(),
        [Text::new("Title")],
        [Menu::row(), ..["a", "b", "c"].map(button)],
        [MenuButton::new("off").enabled(false)],
        [MenuButton::new("hidden"), Hidden],
        [Menu::row(), ..["d", "e", "f"].map(button)],
        ..button("g"),
    ];
    let mut play = play!(game(menu.clone()));
    assert_eq!(play.focused(), Some("a"));
    assert_eq!(path(&mut play, &[Left, Down, Right, Up, Up, Left, Down]), "cfdaggb");
    assert_eq!(path(&mut play, &[Tab; 6]), "cdefga");
}

#[test]
fn a_pad_and_the_pointer_move_the_focus_too() {
    let mut play = play!(game(column(&["a", "b", "c"])));
    assert_eq!(clicked(play.tap((2, PadButton::Down)).tap(PadButton::South)), "b");
    play.axis(PadAxis::LeftStickY, -0.9).ticks(2).axis(PadAxis::LeftStickY, -1.0).ticks(2);
    assert_eq!(play.focused(), Some("c"));
    assert_eq!(play.pointer(1.0, 0.0).ticks(1).focused(), Some("b"));
    // A pointer that rests on a button does not pull the focus back.
    assert_eq!(play.tap(Up).ticks(5).focused(), Some("a"));
}

#[test]
fn a_held_direction_repeats_after_four_tenths_of_a_second_and_then_each_tenth() {
    let mut play = play!(game(column(&["a", "b", "c"])));
    play.press(Down);
    let moves = |_: &u32| play.focused().map(String::from).as_deref() != play.ticks(1).focused();
    assert_eq!((0..40).filter(moves).collect::<Vec<_>>(), [0, 24, 30, 36]);

    let mut play = play!(game(Node::new()));
    play.press(Down).ticks(1).world_mut().spawn(column(&["a", "b", "c"]));
    assert!((0..60).all(|_| play.ticks(1).focused() == Some("a")));
}

#[test]
fn the_foremost_menu_has_the_focus_and_the_others_remember_theirs() {
    let mut play = play!(game(column(&["a", "b"])));
    let menu = scene![Menu::row(), ..button("x"), [MenuButton::new("y"), Focused]];
    let above = play.tap(Down).ticks(1).world_mut().spawn(menu);
    assert_eq!(play.ticks(1).focused(), Some("y"));
    let x = play.world().named("x").unwrap();
    play.world_mut().insert(x, Focused).unwrap();
    assert_eq!(play.ticks(1).focused(), Some("x"));
    play.world_mut().get_mut::<MenuButton>(x).unwrap().set_enabled(false);
    assert_eq!(play.ticks(1).focused(), Some("y"));
    play.world_mut().despawn(above).unwrap();
    assert_eq!(play.ticks(1).focused(), Some("b"));
}

#[test]
fn a_view_keeps_the_focus_while_its_labels_change() {
    #[derive(Component, Clone)]
    struct Count(u32);
    let describe = |count: &Count| {
        let more = MenuButton::new(count.0).on_click(|world| world.res_mut::<Count>().0 *= 100);
        scene![Menu::column(), ..button("a"), [more]]
    };
    let mut play = play!(game(Node::new()).resource(Count(1)).hud(describe));
    assert_eq!(path(&mut play, &[Down, Button::Enter, Button::Enter]), "110010000");
    play.assert_replays();
}

#[test]
fn a_game_can_have_its_own_keys() {
    let keys = || Controls::new().bind(MenuControl::Down, Button::J);
    let mut play = play!(game(column(&["a", "b"])).resource(keys()));
    assert_eq!(path(&mut play, &[Down, Button::J]), "ab");
}

fn random_menu(rng: &mut Rng, depth: u32) -> Node {
    let menu = if rng.chance(0.5) { Menu::row() } else { Menu::column() };
    (0..rng.range(1..4)).fold(scene![menu], |menu, _| match depth > 0 && rng.chance(0.5) {
        true => menu.child(random_menu(rng, depth - 1)),
        false => menu.child(MenuButton::new("x".repeat(rng.range(1..9))).enabled(rng.chance(0.8))),
    })
}

#[test]
fn in_any_menu_no_buttons_overlap_and_the_arrows_reach_each_enabled_one() {
    let mut rng = Rng::new(3);
    for round in 0..60 {
        let start = game(random_menu(&mut rng, 2)).start(0).unwrap();
        let buttons = start.world().query::<(Entity, &MenuButton)>();
        let area = |entity| flipstage::draw::bounds(start.world(), entity).unwrap();
        for ((one, _), (other, _)) in
            buttons.iter().flat_map(|a| buttons.iter().map(move |b| (a, b)))
        {
            assert_eq!(area(one).intersects(area(other)), one == other, "round {round}");
        }
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![start.clone()]);
        while let Some(stage) = waiting.pop() {
            if focused(stage.world()).is_some_and(|button| seen.insert(button)) {
                waiting.extend([Up, Down, Left, Right].map(|key| {
                    let mut next = stage.clone();
                    next.tick(&[InputEvent::Press(key), InputEvent::Release(key)]).unwrap();
                    next
                }));
            }
        }
        let enabled = buttons.iter().filter(|(_, it)| it.is_enabled()).map(|(entity, _)| entity);
        assert_eq!(seen, enabled.collect(), "round {round}");
    }
}

#[test]
fn shift_tab_moves_the_focus_back() {
    for shift in [Button::ShiftLeft, Button::ShiftRight] {
        let mut play = play!(game(column(&["a", "b", "c"])));
        assert_eq!(path(play.press(shift), &[Tab; 3]), "cba");
        assert_eq!(play.press(Tab).ticks(25).focused(), Some("b"));
        assert_eq!(path(play.release(Tab).release(shift), &[Tab]), "c");
    }
}
