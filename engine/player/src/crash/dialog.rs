//! Telling a player that the game has stopped. It is a small game itself, so it looks the same on
//! every desktop, needs no toolkit, and works with a gamepad alone.

use std::path::PathBuf;

use flipstage_core::draw::{Align, Color, Density, Screen};
use flipstage_core::ecs::Node;
use flipstage_core::host::Setup;
use flipstage_core::input::{Button, PadButton};
use flipstage_core::math::uvec2;
use flipstage_core::window::{DevKeys, Window};
use flipstage_core::{Error, Stage};
use flipstage_ui::{Label, Layout, Menu, MenuButton, MenuStyle};

/// The log has the rest.
const LONGEST_CAUSE: usize = 400;
const MOST_LINES: usize = 7;

pub(crate) fn stage(game: &str, cause: &str, files: &[PathBuf]) -> Result<Stage, Error> {
    let title = format!("{game} has stopped");
    let paths = Vec::from_iter(files.iter().map(|path| path.display().to_string())).join("\n");
    let advice = match files {
        [] => "",
        [_] => "To report this, send this file to the game's maker:",
        _ => {
            "To report this, send these files to the game's maker. The replay holds your saves, and all that you pressed, typed and pasted in the game."
        }
    };
    let brief = Vec::from_iter(cause.lines().take(MOST_LINES)).join("\n");
    let brief = String::from_iter(brief.chars().take(LONGEST_CAUSE));
    let copied = format!("{cause}\n{paths}");

    let label = |text: &str, scale: f32, color: u32| {
        let label = Label::new(text).scale(scale).color(Color::hex(color)).align(Align::Left);
        Node::new().with(label).with(Layout::new().width(820.0))
    };
    // The first has the focus, so a key that was meant for the game does not close this.
    let copy = MenuButton::new("Copy").on_click(move |it| it.res_mut::<Window>().copy(&copied));
    let close = MenuButton::new("Close").quit().shortcut(Button::Escape).shortcut(PadButton::East);
    let buttons = [copy, close].map(|button| Node::new().with(button));
    let menu = Node::new().with(Menu::column()).splice([
        label(&String::from_iter(title.chars().take(60)), 1.5, 0xff_ffff),
        label(&brief, 1.0, 0xff_b4a8),
        label(advice, 1.0, 0xdd_dddd),
        label(&paths, 0.9, 0x88_ccff),
        Node::new().with(Menu::row()).splice(buttons),
    ]);

    let mut setup = Setup::new(title, uvec2(880, 480), 30, 0)?;
    let world = setup.world_mut().add_plugin(flipstage_ui::plugin);
    world.insert_resource(DevKeys::NONE).insert_resource(MenuStyle::new()).spawn(menu);
    let screen = world.res_mut::<Screen>();
    (screen.background, screen.density) = (Color::hex(0x1d_1f27), Density::UpTo(4));
    setup.start()
}
