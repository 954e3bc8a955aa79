//! Finding a goal.

use std::sync::atomic::{AtomicU64, Ordering};

use flipstage::menu::*;
use flipstage::pointer::PointerClick;
use flipstage::prelude::*;
use flipstage_golden::{FindingKind, play};

use super::maze::{KEYS, Maze, PLAN, cell, game, is_on};

/// To the key and back to the door are 48 and 34 steps, and 15 more to the goal. One takes four ticks.
const FEWEST_TICKS: u64 = 97 * 4 / 2;

#[test]
fn it_finds_a_goal_that_random_play_misses_with_as_many_ticks() {
    let mut play = play!(game(PLAN));
    let route = play.explore(KEYS).cells(cell).find_route(is_on(b'*'));
    assert_eq!((route.kind(), play.recording().ticks()), (FindingKind::Route, 0));
    assert!(is_on(b'*')(play!(game(PLAN)).replay(&route.replay().to_string()).world()));
    assert!((FEWEST_TICKS..4 * FEWEST_TICKS).contains(&route.replay().ticks()), "{route}");
    let runs = route.ticks_searched().div_ceil(5_000) as u32;
    assert!(play.explore(KEYS).runs(runs).ticks(5_000).find(|it| !is_on(b'*')(it)).is_none());
}

#[test]
fn with_no_hint_it_sees_past_a_clock_a_counter_a_log_and_a_lamp() {
    let mut play = play!(game(PLAN));
    assert_eq!(
        play.explore(KEYS).budget(100_000).find_route(is_on(b'*')).kind(),
        FindingKind::Route
    );
    // Each open tile at most twice, before and after the key.
    let miss = play.explore(KEYS).budget(30_000).find_route(|_| false).to_string();
    let cells: usize =
        miss.split(" cells").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
    assert!(
        (50..=2 * PLAN.matches(|it| it != '#' && it != '\n').count()).contains(&cells),
        "{miss}"
    );
}

#[test]
fn it_finds_what_the_cells_leave_out() {
    let only_place = |world: &World| world.res::<Maze>().at;
    let plan = "#######\n#@   k#\n#D#####\n#*#####\n#######";
    let route =
        play!(game(plan)).explore(KEYS).cells(only_place).budget(20_000).find_route(is_on(b'*'));
    assert_eq!(route.kind(), FindingKind::Route);
}

#[test]
fn it_goes_on_where_a_key_was_spent_though_that_cell_is_known() {
    let with_key = |world: &World| (world.res::<Maze>().at, world.res::<Maze>().has_key);
    let mut play = play!(game(&PLAN.replace('D', "L")));
    for seed in 0..4 {
        let search = play.explore(KEYS).seed(seed).cells(with_key).budget(30_000);
        let route = search.find_route(is_on(b'*'));
        assert_eq!(route.kind(), FindingKind::Route, "{route}");
    }
}

#[test]
fn threads_and_room_for_snapshots_change_nothing_and_the_seed_does() {
    let route = |threads: usize, memory: usize, seed: u64| {
        let mut play = play!(game(PLAN));
        let search = play.explore(KEYS).seed(seed).threads(threads).memory(memory);
        let route = search.cells(cell).find_route(|world| world.res::<Maze>().has_key);
        (route.replay().to_string(), route.ticks_searched())
    };
    assert_eq!(route(1, 1 << 30, 0), route(5, 2 << 20, 0));
    assert_ne!(route(2, 1 << 30, 0), route(2, 1 << 30, 1));
}

#[test]
fn it_keeps_to_its_budget_and_its_memory_where_every_state_is_new() {
    let (mut play, looks) = (play!(game(PLAN)), AtomicU64::new(0));
    let search = play.explore(KEYS).cells(World::state_hash).budget(20_001).memory(400_000);
    let miss = search.find_route(|_| looks.fetch_add(1, Ordering::Relaxed) == u64::MAX);
    assert_eq!((miss.kind(), miss.ticks_searched()), (FindingKind::Miss, 20_001));
    let text = miss.to_string();
    let cells: usize =
        text.split(" cells").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
    assert!(cells * 200 < 400_000 && looks.into_inner() > 20_001, "{miss}");
}

#[test]
fn a_miss_ends_at_the_best_score() {
    let mut play = play!(game(&PLAN.replace('k', " ")));
    let search = play.explore(KEYS).cells(cell).score(|it| it.res::<Maze>().at.element_sum());
    let miss = search.budget(40_000).find_route(is_on(b'*'));
    assert_eq!((miss.kind(), cell(miss.world()).0), (FindingKind::Miss, ivec2(17, 7)));
    assert!(miss.to_string().contains("with the score 24"), "{miss}");
}

#[test]
fn no_run_goes_on_from_where_it_is_told_to_stop() {
    let mut play = play!(game(PLAN));
    let search = play.explore(KEYS).cells(cell).stop_if(|it| cell(it).0 == ivec2(5, 2));
    assert!(search.budget(5_000).find(|world| cell(world).0.y < 3).is_none());
}

#[test]
fn a_situation_that_never_comes_about_fails_the_search() {
    let mut play = play!(game(PLAN));
    let mut search = |tile: u8| {
        let search = play.explore(KEYS).cells(cell).sometimes("the odd tile", is_on(tile));
        search.budget(30_000).find(|_| true).map(|it| it.to_string())
    };
    assert_eq!(search(b'$'), None);
    assert!(search(b'?').unwrap().starts_with("\"the odd tile\" never came about in 30000 ticks"));
}

#[test]
fn it_begins_along_a_replay() {
    let mut play = play!(game(PLAN));
    let to_key = play.explore(KEYS).cells(cell).find_route(is_on(b'k')).replay().to_string();
    let search = play.explore(KEYS).cells(cell).along(&to_key).budget(1);
    assert_eq!(search.find_route(is_on(b'k')).kind(), FindingKind::Route);
}

#[test]
fn a_lost_key_is_a_dead_end_and_the_sound_maze_has_none() {
    let plan = "#########\n#@  k  o#\n#D#######\n#     *##\n#########";
    let search = |plan: &str| {
        play!(game(plan)).explore(KEYS).cells(cell).budget(8_000).find_dead_end(is_on(b'*'))
    };
    let found = search(plan).unwrap();
    assert_eq!((found.kind(), cell(found.world()).1), (FindingKind::DeadEnd, (false, true)));
    assert!(found.to_string().contains("evidence of a dead end, not proof"));
    assert!(search(&plan.replace('o', " ")).is_none());
}

#[test]
fn a_stolen_key_is_a_dead_end_though_the_cells_take_it_for_one_that_is_not_found_yet() {
    let with_key = |world: &World| (world.res::<Maze>().at, world.res::<Maze>().has_key);
    let search = |plan: &str| {
        let mut play = play!(game(&plan.replace('D', "L")));
        play.explore(KEYS).cells(with_key).budget(50_000).find_dead_end(is_on(b'*'))
    };
    // Where the hero has been without the key, and where he has not.
    let gated = PLAN.replace("#        $", "#G       T");
    for plan in [&PLAN.replace("D##", "D#T"), &gated] {
        let found = search(plan).unwrap();
        assert_eq!((found.kind(), cell(found.world()).1), (FindingKind::DeadEnd, (false, true)));
    }
    assert!(search(PLAN).is_none() && search(&gated.replace('T', " ")).is_none());
}

#[test]
fn a_dead_end_is_found_where_idling_kills_and_a_fall_is_none() {
    #[derive(Component, Clone)]
    struct Breath(u32);
    let search = |plan: &str, can_swim: bool| {
        let drown = move |mut breath: ResMut<Breath>, maze: Res<Maze>, input: Res<Input>| {
            let is_lost = maze.key_is_taken && !maze.has_key;
            let is_swimming = can_swim && KEYS.into_iter().any(|key| input.pressed(key));
            breath.0 = if is_lost && !is_swimming { breath.0.saturating_sub(1) } else { 200 };
        };
        let mut play = play!(game(plan).resource(Breath(200)).systems(drown));
        let search = play.explore(KEYS).cells(cell).stop_if(|it| it.res::<Breath>().0 == 0);
        search.budget(30_000).find_dead_end(is_on(b'*'))
    };
    let plan = "#########\n#@  k  o#\n#D#######\n#     *##\n#########";
    assert_eq!(search(plan, true).map(|it| cell(it.world()).1), Some((false, true)));
    assert!(search(plan, false).is_none());
}

#[derive(Component, Clone, Default)]
struct Form {
    page: u8,
    name: String,
    volume: f32,
}

#[derive(Component, Clone)]
struct Gem;

#[test]
fn it_works_widgets_and_clicks_on_small_things() {
    fn pages(form: &Form) -> Node {
        let turn = |label: &str, page: u8| {
            MenuButton::new(label).on_click(move |it| it.res_mut::<Form>().page = page)
        };
        let page = form.page;
        scene![[
            Key(page),
            Menu::column(),
            if page < 5 {
                [turn("Back", 0)];
                [turn("On", page + 1)];
            } else if page == 5 {
                [TextField::new("Name", &form.name)
                    .on_change(|it, name| it.res_mut::<Form>().name = name)];
                [Slider::new("Volume", form.volume)
                    .on_change(|it, to| it.res_mut::<Form>().volume = to)];
                [turn("Done", 6).enabled(form.name.len() > 1 && form.volume > 0.8)];
            } else {
                [MenuButton::new("Coin"), Draggable::new(Shape::circle(2.0)), Gem];
                [
                    MenuButton::new("Slot"),
                    DropTarget::new(|it, _: Gem| it.res_mut::<Form>().page = 7),
                ];
            },
        ]]
    }
    let speck = scene![Pointable, Transform::xy(-150.0, 80.0), Shape::rect(2.0, 2.0)];
    let game = Game::new("form", 320, 180).resource(Form::default()).hud(pages).spawn(speck);
    let game = game.plugin(|world: &mut World| {
        world.observe(|_: On<PointerClick>, mut form: ResMut<Form>| {
            form.page += u8::from(form.page == 7)
        });
    });
    let mut play = play!(game);
    let search = play.explore([Button::MouseLeft]).pointer().widgets().budget(60_000);
    let route = search.find_route(|world| world.res::<Form>().page == 8);
    assert_eq!(route.kind(), FindingKind::Route, "{route}");
}

#[test]
#[should_panic = "give a guided search a `budget`"]
fn the_limits_of_random_play_are_refused() {
    play!(game(PLAN)).explore(KEYS).runs(3).assert_reaches(is_on(b'*'));
}
