//! The Last Lantern: a whole adventure, from the title to the credits, in two languages.

mod fight;
mod foes;
mod hero;
mod items;
mod level;
mod options;
mod screens;
mod story;
#[cfg(test)]
mod tests;

use flipstage::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Title,
    Playing,
    Credits,
}

pub fn game() -> Game {
    let persist = Persist::new()
        .slots(1..=3)
        .mode::<Phase>("phase")
        .resource::<story::Story>("story")
        .resource::<items::Hero>("hero")
        .resource::<level::Memory>("memory")
        .prefab("actor", fight::actor)
        .component::<fight::Fighter>("fighter")
        .component::<hero::Errand>("errand")
        .summary(screens::Summary::of);
    Game::new("quest", 400, 224)
        .density_up_to(5)
        .pixelated()
        .background(Color::hex(0x24162b))
        .icon(asset!("art/icon.png"))
        .answer_close()
        .mode(Phase::Title)
        .persist(persist)
        .plugin(options::plugin)
        .plugin(story::plugin)
        .plugin(level::plugin)
        .plugin(hero::plugin)
        .plugin(foes::plugin)
        .plugin(fight::plugin)
        .plugin(screens::plugin)
        .demo(include_str!("demo.replay"))
}
