//! A load, and what goes on around it.

use flipstage::impact::HitStop;
use flipstage::save::{Loaded, Loading, Slots};
use flipstage::time::Pace;

use super::*;

#[derive(State, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Day;

fn gold_in(play: &Play, slot: u32) -> Option<u32> {
    play.world().res::<Slots>().get(slot).unwrap().summary().copied()
}

#[test]
fn the_clock_goes_on_from_the_save() {
    let ticks = |play: &Play| play.world().res::<Time>().ticks();
    let mut play = playing(game());
    let next = reloaded(play.ticks(100), game());
    assert_eq!((ticks(&next), gold(next.world())), (ticks(play.ticks(1)), gold(play.world())));

    let text = play.saves().file("1").unwrap().replace(":106", &format!(":{}", u64::MAX));
    let mut next = flipstage_golden::play!(game().with_saves(Saves::new().with_file("1", &text)));
    assert!(ticks(next.tap(Button::L).ticks(5)) > 1 << 40);
}

#[test]
fn an_autosave_on_leaving_spares_the_slot_that_is_loaded_and_stores_no_half_world() {
    let autosave = |slot: u32| move |world: &mut World| world.save_slot(slot);
    let game = (game().mode(Day).persist(Persist::new().slots([4]).mode::<Day>("day")))
        .systems_in(OnExit(Scene::Playing), |world: &mut World| {
            [1, 2].into_iter().for_each(|slot| world.save_slot(slot));
        })
        .systems_in(OnExit(Day), autosave(4));
    let mut play = playing(game);
    play.world_mut().save_slot(1);
    play.ticks(10).world_mut().load_slot(1);
    play.ticks(1);
    assert_eq!([1, 2, 4].map(|slot| gold_in(&play, slot)), [Some(5), Some(15), None]);
    play.world_mut().save_slot(1);
    assert_eq!(gold_in(&play, 1), Some(6));
}

#[test]
fn loading_sees_the_resources_and_loaded_the_entities() {
    #[derive(Component, Clone, Default)]
    struct Seen(Vec<(u32, usize)>);
    let game = (game().persist(Persist::new().resource::<Health>("spare")))
        .resource(Seen::default())
        .observe(|_: On<Loading>, spare: Res<Health>, mut seen: ResMut<Seen>, mut it: Commands| {
            seen.0.push((spare.0, 0));
            it.spawn(thing(&Kind::Chest));
        })
        .observe(|_: On<Loaded>, gold: Res<Gold>, all: Query<&Kind>, mut seen: ResMut<Seen>| {
            seen.0.push((gold.0, all.iter().count()));
        });
    let mut play = playing(game);
    play.world_mut().insert_resource(Health(7)).save_slot(1);
    play.world_mut().insert_resource(Health(8)).load_slot(1);
    assert_eq!(play.ticks(1).world().res::<Seen>().0, [(7, 0), (5, 2)]);
}

#[test]
fn a_hit_stop_is_saved_with_its_world_and_ends_with_it() {
    let mut play = playing(game());
    play.world_mut().save_slot(1);
    play.world_mut().trigger(HitStop::new(1.0));
    play.ticks(2).world_mut().load_slot(1);
    play.ticks(1);
    assert!(!play.world().has::<Pace>(named(&play, "hero")));

    let burn = |timers: Query<&mut Timer>, time: Res<Time>| {
        timers.into_iter().for_each(|timer| _ = timer.tick(&time));
    };
    let mut play = playing(game().systems(burn));
    play.world_mut().spawn((Persistent, Timer::once(9.0)));
    play.world_mut().trigger(HitStop::new(0.1));
    play.ticks(2).assert_saves(20).world_mut().save_slot(1);
    let mut loaded = playing(game().systems(burn).with_saves(play.saves()));
    loaded.world_mut().load_slot(1);
    for tick in 0..8 {
        let timer = |it: &mut Play| it.ticks(1).world().query::<&Timer>().single().unwrap().clone();
        assert_eq!(timer(&mut loaded), timer(&mut play), "tick {tick}");
    }
}

#[test]
fn a_stored_mode_wins_over_what_entering_another_sets_and_only_its_own_leads_on() {
    #[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    enum Act {
        Intro,
        Boss,
        Curtain,
    }
    let set = |act: Act| move |mut mode: ResMut<Mode<Act>>| mode.set(act);
    for is_first in [false, true] {
        let acts = Persist::new().mode::<Act>("act");
        let [one, other] = if is_first { [acts, persist()] } else { [persist(), acts] };
        let game = (bare(one).persist(other).mode(Act::Intro))
            .systems_in(OnEnter(Scene::Playing), set(Act::Intro))
            .systems_in(OnEnter(Act::Curtain), |it: &mut World| it.save_slot(2))
            .systems_in(OnEnter(Act::Curtain), set(Act::Boss))
            .observe(|_: On<Loading>, mut mode: ResMut<Mode<Act>>| mode.set(Act::Intro));
        let mut play = playing(game);
        play.world_mut().res_mut::<Mode<Act>>().set(Act::Curtain);
        play.ticks(3).world_mut().save_slot(1);
        for slot in [1, 2] {
            play.world_mut().load_slot(slot);
            assert_eq!(*play.ticks(3).world().res::<Mode<Act>>().get(), Act::Boss, "slot {slot}");
        }
    }
}

#[test]
fn a_retry_after_a_load_goes_back_to_what_was_loaded() {
    let retry = || World::retry.run_if(|input: Res<Input>| input.just_pressed(Button::R));
    for phase in [OnEnter(Scene::Title), OnEnter(Scene::Playing)] {
        let game = || game().systems_in(phase, World::checkpoint).systems(retry());
        let mut play = playing(game());
        let chest = named(&play, "chest");
        play.world_mut().despawn(chest).unwrap();
        let mut next = reloaded(&mut play, game());
        next.ticks(20).tap(Button::R).ticks(1);
        let world = next.world();
        assert_eq!((world.named("chest"), gold(world)), (None, 5));
        assert_eq!(world.get(named(&next, "hero")), Some(&Health(15)));
    }
}

#[test]
fn a_load_under_a_modal_menu_and_a_transition_leaves_neither_behind() {
    let mut play = playing(game());
    let world = play.world_mut();
    world.save_slot(1);
    world.spawn(scene![
        Menu::column().backdrop(Color::BLACK),
        During(Scene::Playing),
        [MenuButton::new("Wait")]
    ]);
    play.ticks(3).world_mut().spawn(Transition::fade(0.1));
    play.ticks(1).world_mut().load_slot(1);
    assert_eq!((play.ticks(10).world().entity_count(), gold(play.world())), (5, 15));
    assert_eq!(play.tap(Button::S).ticks(1).world().res::<Slots>().latest().unwrap().name(), "1");
    assert!(gold_in(&play, 1) >= Some(15), "the game has its keys again");
}

#[test]
fn a_snapshot_from_before_a_save_and_a_load_plays_both_again() {
    let mut stage = game().start(0).unwrap();
    let run = |stage: &mut flipstage::Stage, buttons: &[Button]| {
        for button in buttons {
            stage.tick(&[InputEvent::Press(*button), InputEvent::Release(*button)]).unwrap();
            (0..3).for_each(|_| stage.tick(&[]).unwrap());
        }
        (stage.world().state_hash(), stage.saves().unwrap().file("1").map(String::from))
    };
    run(&mut stage, &[Button::N]);
    let mut earlier = stage.clone();
    let first = run(&mut stage, &[Button::S, Button::L]);
    assert!(first.1.is_some() && run(&mut earlier, &[]).1.is_none());
    assert_eq!(run(&mut earlier, &[Button::S, Button::L]), first);
}
