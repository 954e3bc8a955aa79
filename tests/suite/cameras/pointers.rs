//! Pointer events on nodes.

use std::sync::atomic::{AtomicU32, Ordering};

use flipstage::draw::{Easel, NodeKind, Viewport};
use flipstage::pointer::*;
use flipstage::prelude::*;
use flipstage_golden::{Play, play};
use proptest::prelude::*;

use super::{block, seeded};

#[derive(Component, Clone, Default)]
struct Log(Vec<String>);

fn game(nodes: Node) -> Game {
    macro_rules! note {
        ($event:ty, |$on:ident, $names:ident| $($words:tt)*) => {
            |$on: On<$event>, $names: Query<&Name>, mut log: ResMut<Log>| {
                log.0.push(format!("{} {}", $names.get($on.entity()).unwrap(), format!($($words)*)));
            }
        };
    }
    Game::new("table", 100, 100)
        .resource(Log::default())
        .keep::<Log>()
        .observe(note!(PointerEnter, |on, names| "enter"))
        .observe(note!(PointerLeave, |on, names| "leave"))
        .observe(note!(PointerPress, |on, names| "press {}", on.position))
        .observe(note!(PointerDrag, |on, names| "drag {} {}", on.delta, on.offset))
        .observe(note!(PointerClick, |on, names| "click {:?}", on.pointer))
        .observe(note!(
            PointerRelease,
            |on, names| "{}",
            match on.is_cancelled {
                true => format!("cancel at {} on {:?}", on.position, on.over),
                false => format!("release on {}", on.over.map_or("-", |it| names.get(it).unwrap())),
            }
        ))
        .spawn(nodes)
}

fn card(name: &str, x: f32) -> Node {
    block(name, x, 0.0, 20.0, Color::WHITE).with(Pointable)
}

/// What happens in the next tick.
fn news(play: &mut Play) -> String {
    let known = play.world().res::<Log>().0.len();
    play.ticks(1).world().res::<Log>().0[known..].join(", ")
}

#[test]
fn the_foremost_pointable_node_is_entered_clicked_and_left() {
    let table = || {
        game(scene![
            [card("under", 0.0)],
            [Name::new("over"), Pointable, [block("face", 10.0, 0.0, 20.0, Color::RED)]],
            [block("fog", 0.0, 0.0, 90.0, Color::GRAY)],
        ])
    };
    let mut play = play!(table());
    assert_eq!(news(&mut play), "", "there may be no mouse");
    assert_eq!(news(play.pointer(-5.0, 0.0)), "under enter");
    assert_eq!(news(play.pointer(5.0, 0.0)), "under leave, over enter");
    assert_eq!(news(play.press(Button::MouseRight).press(Button::Space)), "over press [5, 0]");
    assert_eq!(
        news(play.pointer(7.0, 0.0).release(Button::MouseRight)),
        "over release on under, over click Mouse(MouseRight)"
    );
    assert_eq!(news(play.pointer(40.0, 0.0).press(Button::MouseLeft)), "over leave");
    assert_eq!(news(play.pointer(-5.0, 0.0).release(Button::MouseLeft)), "under enter");
}

#[test]
fn hover_follows_nodes_that_move_or_hide_under_a_still_pointer() {
    let mut play = play!(game(card("card", 30.0)));
    let card = play.pointer(1.0, 0.0).ticks(1).world().named("card").unwrap();
    play.world_mut().insert(card, Transform::IDENTITY).unwrap();
    assert_eq!(news(&mut play), "card enter");
    assert_eq!(news(&mut play), "");
    play.world_mut().insert(card, Hidden).unwrap();
    assert_eq!(news(&mut play), "card leave");
    play.world_mut().remove::<Hidden>(card).unwrap();
    assert_eq!(news(&mut play), "card enter");
    play.world_mut().remove::<Pointable>(card).unwrap();
    assert_eq!(news(&mut play), "card leave");
}

#[test]
fn a_drag_is_measured_in_the_parent_and_stays_with_its_viewport() {
    let mut play = play!(game(scene![
        [Viewport::split(0.0..0.5, 0.0..1.0), Camera::zoom(2.0)],
        [Viewport::split(0.5..1.0, 0.0..1.0), Transform::xy(500.0, 0.0)],
        [Transform::IDENTITY.scaled(0.5), [card("card", 0.0)]],
        [card("box", 500.0)],
    ]));
    assert_eq!(news(play.touch(7, -23.0, 0.0)), "card enter, card press [1, 0]");
    assert_eq!(news(play.touch(7, -21.0, 0.0)), "");
    assert_eq!(news(play.touch(7, -17.0, 0.0)), "card drag [6, 0] [6, 0]");
    assert_eq!(news(play.touch(7, 25.0, 0.0)), "card leave, box enter, card drag [42, 0] [48, 0]");
    assert_eq!(news(play.lift(7)), "card release on box, box leave");
}

#[test]
fn a_menu_keeps_its_presses_and_a_modal_one_ends_a_press_without_a_click() {
    let menu = |menu: Menu| scene![menu, [MenuButton::new("Play")]];
    let mut play = play!(
        game(scene![[block("floor", 0.0, 0.0, 99.0, Color::RED), Pointable]])
            .spawn(menu(Menu::column()))
    );
    assert_eq!(news(play.pointer(1.0, 0.0).press(Button::MouseLeft)), "floor enter");
    assert_eq!(news(play.release(Button::MouseLeft)), "");
    assert_eq!(news(play.pointer(45.0, 45.0).press(Button::MouseLeft)), "floor press [45, 45]");
    play.world_mut().spawn(menu(Menu::column().backdrop(Color::BLACK)));
    let told = [news(&mut play), news(play.release(Button::MouseLeft))].concat();
    assert_eq!(told, "floor cancel at [45, 45] on None, floor leave");
}

#[test]
fn going_back_to_the_middle_of_a_press_ends_it() {
    let undo = |world: &mut World| match world.res::<Input>().events() {
        [InputEvent::Press(Button::C)] => world.checkpoint(),
        [InputEvent::Press(Button::Z)] => world.undo(),
        _ => {}
    };
    let mut play = play!(game(card("card", 0.0)).systems(undo));
    play.press(Button::MouseLeft).ticks(1).press(Button::C).ticks(1);
    play.pointer(5.0, 0.0).release(Button::MouseLeft).ticks(1).press(Button::Z).ticks(1);
    assert_eq!(news(&mut play), "card cancel at [0, 0] on None");
    assert_eq!(news(play.pointer(8.0, 0.0)), "");
    play.assert_replays();
}

#[test]
fn no_other_node_is_tested() {
    static TESTS: AtomicU32 = AtomicU32::new(0);

    #[derive(Component, Clone)]
    struct Counted;

    impl NodeKind for Counted {
        fn draw(&self, _: &mut Easel) -> Result<(), flipstage::Error> {
            Ok(())
        }

        fn hit_area(&self, _: &mut Easel) -> Result<(), flipstage::Error> {
            TESTS.fetch_add(1, Ordering::Relaxed);
            Ok(())
        }
    }

    let nodes = scene![[Counted], [card("card", 0.0), [Counted]], [Counted, [Counted]]];
    let game =
        game(nodes).spawn(Counted).plugin(|world: &mut World| _ = world.add_node_kind::<Counted>());
    play!(game).ticks(5).pointer(1.0, 0.0).tap(Button::MouseLeft).ticks(10);
    assert_eq!(TESTS.load(Ordering::Relaxed), 10);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_press_has_one_release_and_each_entry_one_exit(
        moves in prop::collection::vec((0..6_u8, -30.0..30.0_f32, any::<bool>()), 0..60),
    ) {
        let mut stage = game(scene![[card("a", -8.0)], [card("b", 8.0)]]).start(0).unwrap();
        let mut events = Vec::new();
        for (kind, x, ends_tick) in moves {
            events.push(match kind {
                0 => InputEvent::Press(Button::MouseLeft),
                1 => InputEvent::Release(Button::MouseLeft),
                2 => InputEvent::Lift(u32::from(x < 0.0)),
                3 => InputEvent::Pointer(vec2(x, 0.0)),
                _ => InputEvent::Touch(u32::from(kind - 4), vec2(x, 0.0)),
            });
            if ends_tick {
                stage.tick(&std::mem::take(&mut events)).unwrap();
            }
        }
        let away = InputEvent::Pointer(vec2(49.0, 0.0));
        stage.tick(&[InputEvent::Release(Button::MouseLeft), InputEvent::Lift(0), InputEvent::Lift(1), away]).unwrap();
        for (name, start, end, most) in [("a", "enter", "leave", 1), ("b", "enter", "leave", 1), ("a", "press", "release", 3)] {
            let mut open = 0;
            for line in stage.world().res::<Log>().0.iter().filter(|it| it.starts_with(name)) {
                open += i32::from(line.contains(start)) - i32::from(line.contains(end));
                prop_assert!((0..=most).contains(&open));
            }
            prop_assert_eq!(open, 0);
        }
    }
}

#[test]
fn a_pure_function_reacts_to_a_click_and_the_node_may_go_while_it_is_hovered() {
    fn collect(scene: Scene<'_>, click: When<PointerClick>) -> Scene<'_> {
        scene.despawn(click.entity())
    }
    let mut play = play!(game(scene![[card("coin", 0.0)], [card("gem", 30.0)]]).react(collect));
    play.pointer(1.0, 0.0).tap(Button::MouseLeft).ticks(3);
    assert_eq!(["coin", "gem"].map(|it| play.world().named(it).is_some()), [false, true]);
    assert_eq!(news(play.pointer(30.0, 0.0)), "gem enter");
}

#[test]
fn a_tile_map_is_hit_on_its_tiles_once_it_is_pointable() {
    let tiles = Tileset::new(&Image::new(16, 16, Color::WHITE), 16, 16);
    let map = scene![Name::new("map"), TileMap::new(&tiles).rows([('#', 0)], ["#.#"])];
    assert_eq!(flipstage::draw::nodes_at(play!(game(map.clone())).world(), vec2(8.0, 8.0)), []);
    let mut play = play!(game(map.with(Pointable)));
    play.touch(0, 24.0, 8.0).lift(0).touch(0, 40.0, 8.0).ticks(1);
    assert_eq!(play.world().res::<Log>().0, ["map enter", "map press [40, 8]"]);
}
