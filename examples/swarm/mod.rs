//! How many sprites can this machine move and draw? Fireflies hatch until a frame takes longer than
//! a tick. That time reaches the game as input, so a recording replays alike on any machine.

mod census;
mod fireflies;
#[cfg(test)]
mod tests;

use flipstage::prelude::*;

pub fn game() -> Game {
    Game::new("swarm", 640, 360)
        .background(Color::hex(0x0b1026))
        .measure_frames()
        .frame_time_overlay(true)
        .resource(fireflies::Hatchery::new())
        .resource(fireflies::Lure::default())
        .resource(census::Census::default())
        .systems((fireflies::follow_pointer, census::restart, census::grow, fireflies::swirl))
        .hud(census::hud)
        .demo(include_str!("demo.replay"))
}
