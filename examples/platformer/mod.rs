//! Fox Run: three Tiled levels against the clock, with menus, sound and a saved best time.

mod cast;
mod hero;
mod level;
mod run;
mod screens;
#[cfg(test)]
mod tests;

use flipstage::prelude::*;

#[derive(State, Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Title,
    Playing,
    Paused,
    Finished,
}

pub fn game() -> Game {
    Game::new("platformer", 320, 180)
        .scale_mode(ScaleMode::Integer)
        .gravity(0.0, -900.0)
        .mode(Phase::Title)
        .save(Save::<run::Record>::new("record"))
        .plugin(run::plugin)
        .plugin(level::plugin)
        .plugin(hero::plugin)
        .plugin(cast::plugin)
        .plugin(screens::plugin)
        .hud(screens::hud)
        .demo(include_str!("demo.replay"))
}
