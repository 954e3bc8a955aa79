//! Menus.

mod changes;
mod clicks;
mod drags;
mod fields;
mod focus;
mod layout;
mod lines;
mod ownership;
mod reach;
mod reading;
mod scrolling;
mod sight;
mod together;
mod widgets;

use flipstage::prelude::*;
use flipstage_golden::Play;

/// The labels that were clicked.
#[derive(Component, Clone, Default)]
struct Log(Vec<String>);

system!(
    fn note(on: On<Clicked>, buttons: Query<&MenuButton>, mut log: ResMut<Log>) {
        log.0.push(buttons.get(on.entity()).unwrap().label().into());
    }
);

fn game(menu: Node) -> Game {
    Game::new("menu", 240, 160).resource(Log::default()).observe(note).spawn(menu)
}

fn button(label: &'static str) -> Node {
    scene![MenuButton::new(label), Name::new(label)]
}

fn column(labels: &[&'static str]) -> Node {
    scene![Menu::column(), ..labels.iter().map(|label| button(label))]
}

/// All that has been clicked by the end of the next tick.
fn clicked(play: &mut Play) -> String {
    play.ticks(1).world().res::<Log>().0.join(" ")
}

fn log<T: std::fmt::Debug>(world: &mut World, value: T) {
    world.res_mut::<Log>().0.push(format!("{value:?}"));
}
