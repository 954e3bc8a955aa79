use flipstage::Error;
use flipstage::ecs::Schedule;
use flipstage::prelude::*;
use flipstage::tick::{ORDER, StepPhysics};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Default, Debug, PartialEq, Serialize, Deserialize)]
struct Count(u32);

#[derive(Component, Clone, Default)]
struct Ran(Vec<usize>);

fn game() -> Game {
    Game::new("plugged", 32, 32)
}

#[test]
fn a_tick_runs_the_phases_of_the_list_in_its_order_with_a_plugins_own_among_them() {
    #[derive(State)]
    struct Own;
    impl Schedule for Own {}

    let plugin = |world: &mut World| {
        for (index, phase) in ORDER.iter().enumerate().rev() {
            world.add_systems(*phase, move |mut ran: ResMut<Ran>| ran.0.push(index));
        }
        world.add_schedule_after(StepPhysics, Own);
        world.add_systems(Own, |mut ran: ResMut<Ran>| ran.0.push(99));
    };
    let mut stage = game().resource(Ran::default()).plugin(plugin).start(0).unwrap();
    stage.world_mut().res_mut::<Ran>().0.clear();
    stage.tick(&[]).unwrap();
    // `Update` begins with `UpdatePaces`, and physics with `UpdateTransforms`.
    let expected = [0, 1, 2, 5, 3, 4, 5, 6, 7, 17, 8, 99, 9, 10, 11, 12, 13, 14, 15, 16, 17];
    assert_eq!(stage.world().res::<Ran>().0, expected);
}

#[test]
fn a_plugin_makes_the_same_game_as_the_builder() {
    #[derive(Component, Clone)]
    struct Taps(u32);

    fn count(event: InputEvent, count: &Count) -> Option<Count> {
        (event == InputEvent::Press(Button::A)).then(|| Count(count.0 + 1))
    }
    let taps = || Wire::just_pressed(Button::A).count().hold_or(0).map(Taps);
    let bar = |count: &Count| scene![Shape::rect(count.0 as f32, 4.0)];
    let label = |taps: &Taps| scene![Text::new(taps.0)];
    let dot = || Wire::time().map(|x| scene![Shape::circle(2.0), Transform::xy(x * 60.0, 9.0)]);
    let save = || Save::<Count>::new("count");

    let built = game().save(save()).on_input(count).wire(taps()).view(bar).hud(label);
    let plugged = game().plugin(move |world: &mut World| {
        world.add_save(save()).add_input_handler(count).add_wire(taps());
        world.add_view(bar).add_hud(label).add_wire_view(dot());
    });
    let [built, plugged] = [built.wire_view(dot()), plugged].map(|game| {
        let mut stage = game.with_saves(Saves::new().with("count", 1, &7)).start(0).unwrap();
        stage.tick(&[InputEvent::Press(Button::A)]).unwrap();
        assert_eq!(stage.saves().unwrap().get::<Count>("count").unwrap(), Count(8));
        assert_eq!(stage.display_list().unwrap().entries().len(), 3);
        (stage.world().state_hash(), stage.frame().unwrap().hash())
    });
    assert_eq!(built, plugged);
}

#[test]
fn a_plugins_save_keeps_the_first_value_that_the_game_gave_unless_one_was_saved() {
    let saving = |world: &mut World| _ = world.add_save(Save::<Count>::new("count"));
    let start = |saves| game().resource(Count(3)).plugin(saving).with_saves(saves).start(0);
    assert_eq!(start(Saves::new()).unwrap().world().res::<Count>().0, 3);
    assert_eq!(start(Saves::new().with("count", 1, &7)).unwrap().world().res::<Count>().0, 7);
}

#[test]
fn a_save_that_comes_after_the_start_is_refused() {
    #[derive(Component, Clone, Default, Serialize, Deserialize)]
    struct Early(u32);

    for game in [game(), game().save(Save::<Early>::new("early"))] {
        let late = |world: &mut World| _ = world.add_save(Save::<Count>::new("count"));
        let error = game.systems_in(Startup, late).start(0).unwrap_err().to_string();
        assert!(
            error.ends_with("cannot declare the save `count`: the game has started already"),
            "{error}"
        );
    }
}

#[test]
fn a_plugin_can_refuse_to_start() {
    let picky = |world: &mut World| world.fail(Error::invalid("it needs a wider frame"));
    let error = game().plugin(picky).start(0).unwrap_err();
    assert_eq!(error.to_string(), "start-up: it needs a wider frame");
}
