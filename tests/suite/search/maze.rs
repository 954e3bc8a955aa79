//! A maze with a key and a door, and with the clutter that real games have in their state.

use flipstage::prelude::*;

pub const KEYS: [Button; 4] = [Button::Left, Button::Right, Button::Up, Button::Down];

/// `k` is the key, `D` its door, `*` the goal, `o` a hole that takes the key, and `$` a secret.
/// `L` is a lock, which opens for good when it is bumped with the key, and keeps that. `T` is a thief, who only keeps it.
/// `G` is a gate, which is open from when the key is taken.
pub const PLAN: &str = "\
###################
#@    #     #    k#
##### # ### # #####
#     # #   #     #
# ##### # ####### #
#       #         #
#D####### #########
#       #        $#
####### ###########
#*                #
###################";

#[derive(Component, Clone)]
pub struct Maze {
    plan: String,
    pub at: IVec2,
    pub has_key: bool,
    pub key_is_taken: bool,
    ticks: u64,
    steps: u32,
    trail: Vec<IVec2>,
    /// A lamp that swings by itself.
    swing: f32,
}

impl Maze {
    pub fn tile(&self, at: IVec2) -> u8 {
        self.plan.lines().nth(at.y as usize).unwrap().as_bytes()[at.x as usize]
    }
}

fn walk(mut maze: ResMut<Maze>, input: Res<Input>) {
    maze.ticks += 1;
    maze.swing = math::sin(maze.ticks as f32 / 7.0);
    for (key, way) in KEYS.into_iter().zip([IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y]) {
        let (next, is_due) = (maze.at + way, input.pressed(key) && maze.ticks.is_multiple_of(4));
        let tile = maze.tile(next);
        let is_open = match tile {
            b'D' => maze.has_key,
            b'G' => maze.key_is_taken,
            _ => tile != b'#',
        };
        if is_due && tile == b'L' {
            maze.plan = maze.plan.replace('L', if maze.has_key { " " } else { "L" });
            maze.has_key = false;
        } else if is_due && tile == b'T' {
            maze.has_key = false;
        } else if is_due && is_open {
            (maze.at, maze.steps) = (next, maze.steps + 1);
            maze.trail.push(next);
            maze.has_key = tile != b'o' && (maze.has_key || (tile == b'k' && !maze.key_is_taken));
            maze.key_is_taken |= tile == b'k';
        }
    }
}

fn picture(maze: &Maze) -> Node {
    let at = maze.at.as_vec2() * 8.0;
    scene![[Name::new("hero"), Transform::xy(at.x - 72.0, 40.0 - at.y), Shape::circle(3.0)]]
}

pub fn game(plan: &str) -> Game {
    let (plan, at, trail) = (plan.into(), ivec2(1, 1), Vec::new());
    let maze = Maze {
        plan,
        at,
        has_key: false,
        key_is_taken: false,
        ticks: 0,
        steps: 0,
        trail,
        swing: 0.0,
    };
    Game::new("maze", 160, 96).resource(maze).systems(walk)
}

pub fn drawn(plan: &str) -> Game {
    game(plan).view(picture)
}

pub fn cell(world: &World) -> (IVec2, (bool, bool)) {
    let maze = world.res::<Maze>();
    (maze.at, (maze.has_key, maze.key_is_taken))
}

pub fn is_on(tile: u8) -> impl Fn(&World) -> bool + Copy {
    move |world| world.res::<Maze>().tile(world.res::<Maze>().at) == tile
}
