//! Sprite sheets, and playing them.

mod aseprite;
mod atlases;
mod exports;
mod gif;
mod native;
mod packs;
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

/// What a sprite draws, in rows with a digit for each pixel: its red over 25, or `.` for none.
fn digits(sprite: &Sprite) -> String {
    let size = sprite.drawn_size().as_uvec2();
    let game = Game::new("test", size.x, size.y).background(Color::BLUE);
    let mut stage = game.spawn(sprite.clone().anchor(0.5, 0.5)).start(0).unwrap();
    let frame = stage.frame().unwrap();
    let digit =
        |color: Color| if color == Color::BLUE { '.' } else { char::from(b'0' + color.r / 25) };
    let row = |y: u32| (0..size.x).map(|x| digit(frame.pixel(x, y))).collect::<String>();
    (0..size.y).map(row).collect::<Vec<_>>().join("/")
}

/// The colour that [`digits`] shows as this.
fn shade(digit: u8) -> Color {
    if digit == b'.' {
        Color::TRANSPARENT
    } else {
        Color::hex((u32::from(digit - b'0') * 25) << 16)
    }
}

fn write_digits(path: &std::path::Path, picture: &str) {
    let rows: Vec<&[u8]> = picture.split('/').map(str::as_bytes).collect();
    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    crate::asset::write_png(path, width, height, |x, y| shade(rows[y as usize][x as usize]));
}

fn every_frame(sheet: &SpriteSheet) -> Vec<String> {
    (0..sheet.frame_count()).map(|frame| digits(&sheet.sprite(frame))).collect()
}
