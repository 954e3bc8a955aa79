//! The rules.

use flipstage::prelude::*;

pub fn levels() -> impl Iterator<Item = &'static str> {
    include_str!("levels.txt").split("\n\n")
}

/// Where the things that move are.
#[derive(State, Clone)]
pub struct Pieces {
    pub keeper: IVec2,
    pub crates: Vec<IVec2>,
}

#[derive(Component, Clone)]
pub struct Board {
    pub level: usize,
    pub walls: Vec<IVec2>,
    pub goals: Vec<IVec2>,
    pub now: Pieces,
    /// The pieces before each move.
    pub past: Vec<Pieces>,
}

impl Board {
    pub fn new(level: usize) -> Board {
        let text = levels().nth(level).expect("there is such a level");
        let cells = |signs: &str| {
            let mut cells = Vec::new();
            for (y, row) in (0..).zip(text.lines()) {
                let found = (0..).zip(row.chars()).filter(|(_, sign)| signs.contains(*sign));
                cells.extend(found.map(|(x, _)| ivec2(x, -y)));
            }
            cells
        };
        let now = Pieces { keeper: cells("@+")[0], crates: cells("$*") };
        Board { level, walls: cells("#"), goals: cells(".*+"), now, past: Vec::new() }
    }

    pub fn start(&self) -> &Pieces {
        self.past.first().unwrap_or(&self.now)
    }

    pub fn moves(&self) -> usize {
        self.past.len()
    }

    pub fn is_solved(&self) -> bool {
        self.now.crates.iter().all(|cell| self.goals.contains(cell))
    }

    /// Moves the keeper if the way is free, and tells whether that pushed a crate.
    pub fn step(&mut self, way: IVec2) -> bool {
        let (next, beyond) = (self.now.keeper + way, self.now.keeper + 2 * way);
        let pushed = self.now.crates.iter().position(|&cell| cell == next);
        let stuck = self.walls.contains(&beyond) || self.now.crates.contains(&beyond);
        if self.walls.contains(&next) || pushed.is_some() && stuck {
            return false;
        }
        self.past.push(self.now.clone());
        self.now.keeper = next;
        if let Some(index) = pushed {
            self.now.crates[index] = beyond;
        }
        pushed.is_some()
    }

    pub fn undo(&mut self) {
        if let Some(before) = self.past.pop() {
            self.now = before;
        }
    }
}
