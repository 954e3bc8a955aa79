//! Sprite sheets, and playing them.

mod aseprite;
mod exports;
mod playing;

use flipstage::Stage;
use flipstage::prelude::*;

/// A game of one node, called "actor".
fn start(node: Node) -> Stage {
    Game::new("test", 16, 16).spawn(scene![node, Name::new("actor")]).start(0).unwrap()
}

fn actor(stage: &mut Stage) -> &mut Animation {
    let actor = stage.world().named("actor").unwrap();
    stage.world_mut().get_mut(actor).unwrap()
}

/// The frame that shows now, and after each tick but the last of these.
fn frames(stage: &mut Stage, ticks: usize) -> Vec<usize> {
    let show = |_| {
        let frame = actor(stage).frame();
        stage.tick(&[]).unwrap();
        frame
    };
    (0..ticks).map(show).collect()
}
