//! A game for `.ci/window`, which tries its saves and its memory in a real window.
//!
//! Usage: `saver NAME MISHAP`. It prints the coins that it starts with, earns one in its fifth tick,
//! and has the mishap in its tenth.

use std::process::ExitCode;
use std::{env, fs, mem};

use flipstage::prelude::*;
use flipstage::run::Options;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Progress {
    coins: u32,
    diary: String,
}

#[derive(Component, Clone)]
struct Terrain(Vec<u8>);

fn main() -> ExitCode {
    let [name, mishap] = [1, 2].map(|index| env::args().nth(index).unwrap_or_default());
    let is_heavy = mishap == "heavy";
    let play = move |mut progress: ResMut<'_, Progress>, time: Res<'_, Time>| match time.ticks() {
        1 => println!("{} coins", progress.coins),
        5 => progress.coins += 1,
        10 if mishap == "panic" => panic!("a bug with {} coins", mem::take(&mut progress.coins)),
        10 if mishap == "swell" => progress.diary = "x".repeat(16 << 20),
        _ => {}
    };
    let game = Game::new(name, 8, 8).save(Save::<Progress>::new("progress")).systems(play);
    if !is_heavy {
        return game.run_with(Options::new().ticks(20));
    }
    let game = game.tick_rate(1_000).resource(Terrain(vec![1; 4 << 20]));
    let code = game.run_with(Options::new().ticks(2_000));
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|line| println!("{line}"));
    code
}
