//! A helicopter in an endless cave. The rules are one wire, which sets the [`Flight`](rules::Flight),
//! and two views draw that. There is no system.

mod motion;
mod picture;
mod rules;
#[cfg(test)]
mod tests;

use flipstage::prelude::*;

/// Hold Space, the mouse or a finger to climb, and let go to fall.
pub fn game() -> Game {
    let is_held = |input: &Input| input.pressed(Button::Space) || input.pressed(Button::MouseLeft);
    Game::new("helicopter", 800, 600)
        .background(picture::GLOOM)
        .wire(Wire::resource(is_held).pipe(rules::when_ready(rules::flights())))
        .view(picture::cave)
        .hud(picture::hud)
        .demo(include_str!("demo.replay"))
}
