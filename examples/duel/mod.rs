//! Two fighters whirl flails on a melting floe, on one keyboard or online. The rules never ask which:
//! `players` and the `Seat` on each fighter and meter are all that going online takes.

mod fight;
mod floe;
mod screens;
#[cfg(test)]
mod tests;

use flipstage::net::players;
use flipstage::prelude::*;

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Phase {
    Title,
    Round,
    /// Somebody has fallen in.
    Splash,
    Won,
}

pub fn game() -> Game {
    Game::new("duel", 480, 360)
        .players(players!(2))
        .background(floe::SEA)
        .density_up_to(3)
        .mode(Phase::Title)
        .plugin(floe::plugin)
        .plugin(fight::plugin)
        .plugin(screens::plugin)
        .demo(include_str!("demo.replay"))
}
