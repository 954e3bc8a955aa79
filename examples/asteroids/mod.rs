//! Asteroids, as systems and markers. No system knows which pieces the player flies or which can be
//! shot: the [`Cast`] says so with components, and `hunted` is the same game with another cast.

pub mod collisions;
pub mod flight;
pub mod geometry;
pub mod pieces;
pub mod round;
#[cfg(test)]
pub mod tests;

use flipstage::prelude::*;

use collisions::Target;
use flight::{Controlled, Drag, Launcher, Thrust, Turn};
use pieces::Cast;
use round::Phase;

/// The player flies the ship, and shoots the asteroids.
pub fn game() -> Game {
    let cast = Cast {
        ship: scene![Controlled, Turn(0.1), Thrust(0.07), Drag(0.99), Launcher(8.0)],
        asteroid: scene![Target(100)],
    };
    arena("asteroids", "Shoot the rocks. Keep clear of them.", cast)
        .demo(include_str!("demo.replay"))
}

/// Every rule, for any cast.
pub fn arena(title: &str, goal: &str, cast: Cast) -> Game {
    let controls = (flight::turn, flight::thrust, flight::launch);
    let collisions = (collisions::shoot_targets, collisions::crash, collisions::wear_shields);
    Game::new(title, 640, 480)
        .background(pieces::SPACE)
        .resource(cast)
        .resource(flight::controls())
        .resource(round::Round::default())
        .mode(Phase::Title)
        .spawn(round::title_card(title, goal))
        .spawn(round::scoreboard())
        .systems_in(Startup, (pieces::scatter_stars, pieces::keep_in_play))
        .systems_in(OnEnter(Phase::Playing), (round::begin, flight::show_touch_controls))
        .systems_in(OnEnter(Phase::Over), round::show_result)
        .systems(controls.run_if(in_mode(Phase::Playing)))
        .systems((flight::weave, flight::drift, flight::wrap, pieces::age))
        .systems((collisions, round::count_down).run_if(in_mode(Phase::Playing)))
        .systems((pieces::keep_in_play, round::start_on_enter, round::show_score))
        .hud(round::touch_hint)
        .observe(round::award)
}
