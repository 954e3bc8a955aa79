//! A game that reads its environment in a tick, which `.ci/online` has two machines disagree on.

use flipstage::net::players;
use flipstage::prelude::*;

system!(
    #[each]
    fn blow(place: &mut Transform, time: Res<Time>) {
        if time.ticks() > 200 {
            place.position.x += std::env::var("WIND").map_or(0.0, |it| it.parse().unwrap_or(0.0));
        }
    }
);

fn main() -> std::process::ExitCode {
    let boat = scene![Name::new("boat"), Shape::circle(4.0)];
    Game::new("gust", 64, 64).players(players!(2)).spawn(boat).systems(blow).run()
}
