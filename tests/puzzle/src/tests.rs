use flipstage::state::hash;
use flipstage_golden::{Play, play};

use super::*;

/// Takes a step for each of the letters `l`, `r`, `u` and `d`.
fn walk(play: &mut Play, steps: &str) {
    for step in steps.chars() {
        let button = match step {
            'l' => Button::Left,
            'r' => Button::Right,
            'u' => Button::Up,
            _ => Button::Down,
        };
        play.tap(button).ticks(10);
    }
}

fn level(number: usize) -> Play {
    let mut play = play!(game());
    play.click(format!("Level {number}")).ticks(1);
    play
}

fn board(play: &Play) -> &Board {
    play.world().res::<Board>()
}

fn keeper(play: &Play) -> Vec2 {
    let world = play.world();
    world.get::<Transform>(world.named("keeper").unwrap()).unwrap().position
}

#[test]
fn the_solution_solves_every_level() {
    let mut play = play!(game(), replay = "src/solution.replay");
    assert_eq!(play.world().res::<Best>().0, [(0, 3), (1, 12), (2, 17)].into());
    play.click("Levels").ticks(1).golden("title").assert_replays();
}

#[test]
fn the_title_hides_the_board() {
    play!(game()).ticks(1).golden("first-run");
}

#[test]
fn each_level_is_centred() {
    for number in 1..=levels().count() {
        level(number).golden(format!("level-{number}"));
    }
}

#[test]
fn a_held_key_steps_five_times_a_second() {
    let mut play = level(3);
    assert_eq!(board(play.press(Button::Left).ticks(12)).moves(), 1);
    assert_eq!(board(play.ticks(13)).moves(), 3);
}

#[test]
fn undo_restores_each_earlier_board() {
    let look = |play: &mut Play| (hash(board(play)), play.frame().hash());
    for seed in 0..8 {
        let (mut play, mut rng, mut earlier) = (level(3), Rng::new(seed), Vec::new());
        while earlier.len() < 15 {
            let before = look(&mut play);
            walk(&mut play, ["l", "r", "u", "d"][rng.range(0..4)]);
            if board(&play).moves() > earlier.len() {
                earlier.push(before);
            }
        }
        while let Some(before) = earlier.pop() {
            play.tap(Button::Z).ticks(10);
            assert_eq!(look(&mut play), before, "seed {seed}, move {}", earlier.len());
        }
    }
}

#[test]
fn a_push_slides_and_sounds() {
    let mut play = level(1);
    walk(&mut play, "r");
    play.assert_not_played(asset!("push.wav"));
    play.tap(Button::Right).golden_strip("push", 4, 3);
    assert_eq!(keeper(&play), vec2(48.0, -16.0));
    play.assert_played(asset!("push.wav")).times(1);
}

#[test]
fn a_blocked_step_is_no_move() {
    let mut play = level(2);
    walk(&mut play, "ldur");
    assert_eq!((board(&play).moves(), board(&play).now.keeper), (1, ivec2(1, -2)));
}

#[test]
fn undo_takes_back_one_move_and_restart_all() {
    let mut play = level(1);
    let start = play.frame().hash();
    walk(&mut play, "rr");
    play.tap(Button::Z).ticks(10);
    assert_eq!((board(&play).moves(), board(&play).now.crates[0]), (1, ivec2(3, -1)));
    assert_eq!(keeper(&play), vec2(32.0, -16.0));
    play.tap(Button::R).ticks(10);
    assert_eq!(play.frame().hash(), start);
}

#[test]
fn only_a_better_score_is_saved() {
    let mut first = level(1);
    walk(&mut first, "rlrrr");
    first.golden("solved");

    let mut play = play!(game().with_saves(first.saves()));
    for (button, steps, best) in [("Level 1, best 5", "rrr", 3), ("Level 1, best 3", "rlrrr", 3)] {
        play.click(button).ticks(1);
        walk(&mut play, steps);
        play.click("Levels").ticks(1);
        assert_eq!(play.saves().get::<Best>("best").unwrap().0[&0], best);
    }
}

#[test]
fn no_crate_enters_a_wall() {
    level(3).explore([]).controls::<Keeper>().runs(20).assert_always(|world| {
        let board = world.res::<Board>();
        board.now.crates.iter().all(|cell| !board.walls.contains(cell))
    });
}

#[test]
fn a_search_solves_every_level_without_a_hint() {
    for number in 1..=levels().count() {
        let is_solved = |world: &World| world.res::<Board>().is_solved();
        let arrows = [Button::Left, Button::Right, Button::Up, Button::Down];
        level(number).explore(arrows).assert_reaches(is_solved);
    }
}

#[test]
fn a_search_finds_a_bug_that_is_planted_in_the_last_levels_undo() {
    let muddle = |controls: Res<Controls<Keeper>>, mut board: ResMut<Board>| {
        let home = board.now.crates.iter().filter(|it| board.goals.contains(it)).count();
        if controls.just_pressed(Keeper::Undo) && board.level == 2 && home == 2 {
            board.now.crates[0] = board.now.crates[1];
        }
    };
    let are_apart = |world: &World| {
        let crates = &world.res::<Board>().now.crates;
        crates.iter().enumerate().all(|(index, it)| !crates[..index].contains(it))
    };
    let mut play = play!(game().systems(muddle));
    let finding = play.explore([]).controls::<Keeper>().widgets().find(are_apart).unwrap();
    assert!(finding.to_string().contains("the invariant is false"), "{finding}");
}
