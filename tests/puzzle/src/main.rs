//! Push each crate onto a goal, in as few moves as you can.

mod board;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::Display;

use board::{Board, levels};
use flipstage::prelude::*;
use serde::{Deserialize, Serialize};

const CELL: f32 = 16.0;
const NIGHT: Color = Color::hex(0x1a1c2c);
const STONE: Color = Color::hex(0x566c86);
const WOOD: Color = Color::hex(0xef7d57);
const GREEN: Color = Color::hex(0x38b764);
const GOLD: Color = Color::hex(0xffcd75);

#[derive(State, Clone, PartialEq)]
enum Phase {
    Title,
    Playing,
    Solved,
}

#[derive(State, Clone, Copy, PartialEq)]
enum Keeper {
    Step(IVec2),
    Undo,
    Restart,
}

/// The fewest moves in which each level was solved.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Best(BTreeMap<usize, usize>);

/// The time until a held key takes its next step.
#[derive(Component, Clone)]
struct Stride(Timer);

fn controls() -> Controls<Keeper> {
    Controls::new()
        .bind(Keeper::Step(IVec2::NEG_X), Button::Left)
        .bind(Keeper::Step(IVec2::X), Button::Right)
        .bind(Keeper::Step(IVec2::NEG_Y), Button::Down)
        .bind(Keeper::Step(IVec2::Y), Button::Up)
        .bind(Keeper::Undo, Button::Z)
        .bind(Keeper::Restart, Button::R)
}

fn label(words: impl Display) -> Text {
    Text::new(words).font(Font::pixel()).size(8.0)
}

fn play_button(words: String, level: usize) -> MenuButton {
    MenuButton::new(words)
        .on_click(move |world| _ = world.insert_resource(Board::new(level)))
        .switch_to(Phase::Playing)
}

fn title(best: &Best) -> Node {
    scene![
        Menu::column().backdrop(NIGHT),
        Transform::default().z(1.0),
        During(Phase::Title),
        [label("CRATES").size(24.0).color(GOLD)],
        for level in 0..levels().count() {
            let best =
                best.0.get(&level).map(|moves| format!(", best {moves}")).unwrap_or_default();
            [play_button(format!("Level {}{best}", level + 1), level)];
        },
        [MenuButton::new("Quit").quit()],
    ]
}

fn solved(board: &Board) -> Node {
    scene![
        Menu::column().backdrop(Color::BLACK.with_alpha(160)),
        During(Phase::Solved),
        [label(format!("Solved in {} moves", board.moves()))],
        if board.level + 1 < levels().count() {
            [play_button("Next".into(), board.level + 1)];
        },
        [MenuButton::new("Levels").switch_to(Phase::Title)],
    ]
}

fn place(cell: IVec2) -> Transform {
    Transform::at(CELL * cell.as_vec2())
}

/// A piece is described where it began, so that a move changes only its action.
fn slide(start: IVec2, now: IVec2) -> Node {
    let to = place(now).position;
    scene![place(start), Action::move_to(to.x, to.y, 0.12).ease(Ease::Out)]
}

fn warehouse(board: &Board) -> Node {
    let corner = board.walls.iter().fold(IVec2::ZERO, |far, wall| far.max(wall.abs()));
    scene![[
        Key(board.level),
        Transform::at(corner.as_vec2() * vec2(-CELL, CELL) / 2.0),
        for &wall in &board.walls {
            [place(wall), Shape::rect(15.0, 15.0).fill(STONE)];
        },
        for &goal in &board.goals {
            [place(goal), Shape::circle(3.0).fill(GREEN)];
        },
        for (&start, &now) in board.start().crates.iter().zip(&board.now.crates) {
            let color = if board.goals.contains(&now) { GREEN } else { WOOD };
            [slide(start, now), Shape::rounded_rect(12.0, 12.0, 2.0).fill(color)];
        },
        [
            Name::new("keeper"),
            slide(board.start().keeper, board.now.keeper),
            Shape::circle(6.0).fill(GOLD)
        ],
    ]]
}

fn status(board: &Board) -> Node {
    scene![
        [
            Transform::xy(0.0, 62.0),
            label(format!("Level {}   Moves {}", board.level + 1, board.moves()))
        ],
        [Transform::xy(0.0, -62.0), label("Z undo   R restart   Esc levels").color(STONE)],
    ]
}

system!(
    fn show_title(best: Res<Best>, mut commands: Commands) {
        commands.spawn(title(&best));
    }

    fn steer(
        controls: Res<Controls<Keeper>>,
        time: Res<Time>,
        mut stride: ResMut<Stride>,
        mut board: ResMut<Board>,
        mut commands: Commands,
    ) {
        let due = stride.0.tick(&time) > 0;
        for way in [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y] {
            let step = Keeper::Step(way);
            if controls.just_pressed(step) || due && controls.pressed(step) {
                stride.0.reset();
                if board.step(way) {
                    commands.play_sound(asset!("push.wav"));
                }
            }
        }
        if controls.just_pressed(Keeper::Undo) {
            board.undo();
        }
        if controls.just_pressed(Keeper::Restart) {
            *board = Board::new(board.level);
        }
    }

    fn leave(input: Res<Input>, board: Res<Board>, mut phase: ResMut<Mode<Phase>>) {
        if input.just_pressed(Button::Escape) {
            phase.set(Phase::Title);
        } else if board.is_solved() {
            phase.set(Phase::Solved);
        }
    }

    fn celebrate(board: Res<Board>, mut best: ResMut<Best>, mut commands: Commands) {
        let fewest = best.0.entry(board.level).or_insert(usize::MAX);
        *fewest = board.moves().min(*fewest);
        commands.spawn(solved(&board));
    }
);

fn game() -> Game {
    Game::new("crates", 240, 144)
        .background(NIGHT)
        .resource(MenuStyle::pixel().accent(WOOD))
        .resource(controls())
        .resource(Board::new(0))
        .resource(Stride(Timer::repeating(0.2)))
        .save(Save::<Best>::new("best"))
        .mode(Phase::Title)
        .systems_in(OnEnter(Phase::Title), show_title)
        .systems_in(OnEnter(Phase::Solved), celebrate)
        .systems((steer, leave).run_if(in_mode(Phase::Playing)))
        .view(warehouse)
        .hud(status)
        .demo(include_str!("solution.replay"))
}

fn main() -> std::process::ExitCode {
    game().run()
}
