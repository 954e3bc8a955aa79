//! A game for `.ci/window`, which asks all that it can of a real window.
//!
//! Its title shows what was typed. F1 takes text, F2 copies it, F3 captures the pointer and F4 asks
//! for full screen. It answers a request to close only while F10 is down.

use flipstage::prelude::*;
use flipstage::window::{Cursor, Window};

system!(
    fn obey(input: Res<Input>, mut window: ResMut<Window>, mut commands: Commands) {
        window.title += &input.typed();
        if input.just_pressed(Button::F1) {
            window.typing = window.typing.xor(Some(Bounds::new((-20.0, 0.0), (20.0, 10.0))));
        }
        if input.just_pressed(Button::F2) {
            let title = window.title.clone();
            window.copy(title);
        }
        window.captures_pointer ^= input.just_pressed(Button::F3);
        window.is_fullscreen ^= input.just_pressed(Button::F4);
        if input.close_requested() && input.pressed(Button::F10) {
            commands.insert_resource(Quit);
        }
    }
);

fn main() -> Result<std::process::ExitCode, flipstage::Error> {
    let game = Game::new("desk", 160, 120).spawn(Shape::circle(20.0)).systems(obey);
    let icon = Image::from_rgba(5, 3, &[255; 5 * 3 * 4])?;
    Ok(game
        .title("Desk:")
        .icon(&icon)
        .cursor(Cursor::Hand)
        .answer_close()
        .fill_window()
        .density_up_to(2)
        .run())
}
