//! What a player reads while a match does not run.

use flipstage_core::Stage;
use flipstage_core::draw::{Color, Hud, Screen, Shape, Text};
use flipstage_core::transform::Transform;
use flipstage_net::Status;

/// So many letters fit across the frame.
const COLUMNS: f32 = 52.0;

pub(super) const LEAVING: &str = "Go on holding to leave the match";

pub(super) fn words(status: &Status, invitation: Option<&str>) -> Option<String> {
    let words = match (status, invitation) {
        (Status::Running | Status::Finished, _) => return None,
        (Status::Waiting, _) => return Some("Waiting for another player".into()),
        (Status::Connecting, _) => "Connecting".into(),
        (Status::CatchingUp, _) => "Catching up".into(),
        (Status::Gathering, None) => "Waiting for players".into(),
        (Status::Gathering, Some(it)) => {
            format!("Waiting for players to join\n\n{it}\nC copies that")
        }
        (Status::Broken(error), _) => format!("The match is off:\n{error}"),
    };
    Some(format!("{words}\n\nEscape goes back"))
}

/// For a host whose match has begun without waiting for anybody.
pub(super) fn invite(invitation: &str) -> String {
    format!("Others can join at\n\n{invitation}\nC copies that\n\nEnter goes on")
}

/// A copy of the game that is never run, with the words in front of it. It shows through only a short wait.
pub(super) fn over(game: &Stage, words: &str, status: &Status) -> Stage {
    let mut stage = game.clone();
    let world = stage.world_mut();
    let size = world.res::<Screen>().size();
    let front = (Hud, Transform::IDENTITY.z(1e30));
    let is_brief = matches!(status, Status::Waiting | Status::Running);
    let cover = Color::hex(0x1d_1f27).with_alpha(if is_brief { 190 } else { 255 });
    world.spawn((front, Shape::rect(size.x, size.y).fill(cover)));
    // A letter of the built-in font is 0.6 of its size wide.
    let height = (size.x / COLUMNS / 0.6).min(size.y / 12.0);
    world.spawn((front, Text::new(words).size(height).wrap(size.x * 0.94)));
    stage
}
