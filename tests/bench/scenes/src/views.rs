//! Scenes whose time goes into views.

use flipstage::prelude::*;

use crate::art::*;
use crate::case::*;
use crate::parts::*;

/// A view of a table with 10,000 keyed rows, of which one changes in each tick.
pub fn keyed_list(size: usize) -> Case {
    #[derive(Component, Clone)]
    struct Scores(Vec<(u32, u32)>);

    system!(
        fn score(mut scores: ResMut<Scores>, time: Res<Time>) {
            scores.0[time.ticks() as usize % 40].1 += 1;
        }
    );

    fn table(scores: &Scores) -> Node {
        scene![for (row, (player, points)) in scores.0.iter().enumerate() {
            [
                Key(player),
                Transform::xy(0.0, HALF.y - 20.0 - 24.0 * row as f32),
                [Shape::rect(400.0, 22.0).fill(Color::hex(0x304060))],
                [Transform::xy(-100.0, 0.0), Text::new(format_args!("Player {player}"))],
                [Transform::xy(150.0, 0.0), Text::new(points)],
            ]
        }]
    }

    let scores =
        Scores((0..10_000 * size as u32).map(|player| (player, noise(player, 0) % 1000)).collect());
    let game = game().resource(scores).systems(score).view(table);
    Case::new(game, move |stage| assert_shows::<Text>(stage, 20_000 * size))
}

/// A view of a corner of a board, whose model is a million bytes. One changes in each tick.
pub fn big_model(size: usize) -> Case {
    const SIDE: usize = 1024;

    #[derive(Component, Clone)]
    struct Board(Vec<u8>);

    system!(
        fn dig(mut board: ResMut<Board>, time: Res<Time>) {
            let turn = time.ticks() as usize;
            board.0[turn % 9 * SIDE + turn % 16] ^= 128;
        }
    );

    fn corner(board: &Board) -> Node {
        scene![for index in 0..16 * 9 {
            let (x, y) = (index % 16, index / 16);
            let at = Transform::at((vec2(x as f32, y as f32) - vec2(7.5, 4.0)) * 64.0);
            [at, Shape::rect(60.0, 60.0).fill(Color::rgb(60, board.0[y * SIDE + x], 90))];
        }]
    }

    let board = Board((0..SIDE * SIDE * size).map(|cell| noise(cell as u32, 0) as u8).collect());
    let game = game().resource(board).systems(dig).view(corner);
    Case::new(game, move |stage| assert_shows::<Shape>(stage, 16 * 9))
}
