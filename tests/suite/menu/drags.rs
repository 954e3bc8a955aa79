use flipstage::menu::*;
use flipstage::prelude::Button::{Enter, Escape, MouseLeft, Right};
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::{Log, button, game};

#[derive(Component, Clone)]
struct Bag([char; 3]);

#[derive(Component, Clone)]
struct Slot(usize);

fn bag() -> Game {
    fn view(Bag(items): &Bag) -> Node {
        scene![
            Menu::row(),
            Name::new("bag"),
            for (index, item) in items.iter().enumerate() {
                [
                    MenuButton::new(item),
                    Slot(index),
                    Draggable::new(Shape::circle(4.0)),
                    DropTarget::new(move |world, from: Slot| {
                        world.res_mut::<Bag>().0.swap(from.0, index)
                    }),
                ]
            },
            [button("alien"), Draggable::new(())],
        ]
    }
    game(Node::new()).resource(Bag(['a', 'b', 'c'])).hud(view)
}

/// The items, what was clicked, and a star while one is carried.
fn next(play: &mut Play) -> String {
    let world = play.ticks(1).world();
    let star = world.named("dragged").map_or("", |_| "*");
    format!("{}{star} {}", String::from_iter(world.res::<Bag>().0), world.res::<Log>().0.concat())
}

#[test]
fn a_hand_drops_on_a_target_that_takes_it_and_nowhere_else() {
    let mut play = play!(bag());
    assert_eq!(next(play.drag("a", "c")), "cba ");
    assert_eq!(next(play.drag("alien", "c").drag("b", "alien").drag_by("b", 0.0, 60.0)), "cba ");
    assert_eq!(next(play.drag_by("b", 2.0, 0.0)), "cba b");
    let [from, to] = ["c", "b"].map(|it| locate(play.world(), it).unwrap());
    assert_eq!(next(play.touch(4, from.x, from.y).touch(4, to.x, to.y)), "cba* b");
    assert_eq!(next(play.lift(4)), "bca b");
    play.assert_replays();
}

#[test]
fn keys_and_pads_pick_up_and_put_down() {
    let mut play = play!(bag());
    assert_eq!(next(play.tap(Enter).tap(Right)), "abc* ");
    assert_eq!(next(play.tap(PadButton::South)), "bac ");
    assert_eq!(next(play.tap(Enter).tap(Enter)), "bac a");
    assert_eq!(next(play.tap(Enter).tap(Right).tap(Escape)), "bac a");
    assert!(!play.world().res::<Input>().just_pressed(Escape));
}

#[test]
fn nothing_stays_in_the_hand_when_its_menu_goes_or_the_world_is_restored() {
    let mut play = play!(bag());
    assert_eq!(next(play.hover("a").press(MouseLeft).hover("c")), "abc* ");
    let (carrying, menu) = (play.world().snapshot(), play.world().named("bag").unwrap());
    play.world_mut().insert(menu, Hidden).unwrap();
    assert_eq!(next(&mut play), "abc ");
    let go_back = move |world: &mut World| world.restore(&carrying);
    play.release(MouseLeft).ticks(1).world_mut().add_systems(Update, go_back);
    play.ticks(1);
    assert_eq!(next(&mut play), "abc ");
}

#[test]
fn escape_ends_a_drag_by_hand_for_good() {
    let mut play = play!(bag());
    assert_eq!(next(play.hover("a").press(MouseLeft).hover("b").tap(Escape).hover("c")), "abc ");
    assert_eq!(next(play.release(MouseLeft)), "abc ");
}
