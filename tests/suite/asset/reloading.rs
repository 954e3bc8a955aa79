//! Only a development build watches files.

#![cfg(debug_assertions)]

use std::fs;

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use flipstage::Stage;
use flipstage::asset::{Reload, Reloaded};
use flipstage::menu::ButtonLook;
use flipstage::prelude::*;

use super::write_png;

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

fn showing(node: Node) -> Stage {
    Game::new("test", 2, 2).spawn(node).start(0).unwrap()
}

fn reloaded(stage: &mut Stage) -> Color {
    stage.reload_assets().unwrap();
    stage.frame().unwrap().pixel(0, 0)
}

#[test]
fn a_sprite_follows_its_file_through_many_edits_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    write_png(&path, 2, 2, |_, _| RED);
    let first = Image::load(&path).unwrap();
    let mut stage = showing(scene![Sprite::new(&first)]);
    for color in (1..20).map(Color::hex).chain([RED, GREEN]) {
        write_png(&path, 2, 2, |_, _| color);
        assert_eq!(reloaded(&mut stage), color);
    }
    stage.world_mut().spawn(Sprite::new(&first));
    assert_eq!(reloaded(&mut stage), GREEN, "what is spawned later from the old image");
}

#[test]
fn a_half_saved_file_is_named_and_the_old_asset_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    write_png(&path, 2, 2, |_, _| RED);
    let mut stage = showing(scene![Sprite::new(&Image::load(&path).unwrap())]);
    fs::write(&path, b"\x89PNG").unwrap();
    assert!(stage.reload_assets().unwrap_err().to_string().contains("a.png"));
    fs::remove_file(&path).unwrap();
    assert!(stage.reload_assets().unwrap_err().to_string().contains("a.png"));
    assert_eq!(stage.frame().unwrap().pixel(0, 0), RED);
    write_png(&path, 2, 2, |_, _| BLUE);
    assert_eq!(reloaded(&mut stage), BLUE);
}

#[test]
fn an_animation_follows_its_json_and_its_image() {
    let folder = tempfile::tempdir().unwrap();
    let (json, png) = (folder.path().join("a.json"), folder.path().join("a.png"));
    let sheet = |x| {
        format!(
            r#"{{"frames": [{{"frame": {{"x": {x}, "y": 0, "w": 2, "h": 2}}}}], "meta": {{}}}}"#
        )
    };
    write_png(&png, 4, 2, |x, _| if x < 2 { RED } else { GREEN });
    fs::write(&json, sheet(0)).unwrap();
    let mut stage = showing(scene![Animation::all(&SpriteSheet::load(&json).unwrap())]);
    assert_eq!(reloaded(&mut stage), RED);
    fs::write(&json, sheet(2)).unwrap();
    assert_eq!(reloaded(&mut stage), GREEN);
    write_png(&png, 4, 2, |_, _| BLUE);
    assert_eq!(reloaded(&mut stage), BLUE);
}

#[test]
fn a_still_frame_of_a_sheet_follows_its_image() {
    let folder = tempfile::tempdir().unwrap();
    let (json, png) = (folder.path().join("a.json"), folder.path().join("a.png"));
    fs::write(&json, r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}], "meta": {}}"#)
        .unwrap();
    write_png(&png, 2, 2, |_, _| RED);
    let mut stage = showing(scene![SpriteSheet::load(&json).unwrap().sprite(0)]);
    write_png(&png, 2, 2, |_, _| BLUE);
    assert_eq!(reloaded(&mut stage), BLUE);
}

#[test]
fn an_animation_of_a_grid_follows_its_image() {
    let folder = tempfile::tempdir().unwrap();
    let png = folder.path().join("a.png");
    write_png(&png, 2, 2, |_, _| RED);
    let mut stage =
        showing(scene![Animation::all(&SpriteSheet::grid(&Image::load(&png).unwrap(), 2, 2))]);
    write_png(&png, 2, 2, |_, _| BLUE);
    stage.reload_assets().unwrap();
    stage.tick(&[]).unwrap();
    assert_eq!(stage.frame().unwrap().pixel(0, 0), BLUE);
}

#[test]
fn text_follows_its_font_and_a_game_reloads_its_own_assets() {
    #[derive(Component, Clone)]
    struct Story(String);

    let folder = tempfile::tempdir().unwrap();
    let (font, story) = (folder.path().join("a.ttf"), folder.path().join("a.txt"));
    fs::write(&font, HACK_REGULAR).unwrap();
    fs::write(&story, "old").unwrap();
    let game = Game::new("test", 2, 2)
        .spawn((Name::new("label"), Text::new("R").font(Font::load(&font).unwrap())))
        .resource(Story(String::load(&story).unwrap()))
        .systems_in(Reload, |mut story: ResMut<Story>, reloaded: Res<Reloaded>| {
            if let Some(newer) = reloaded.newer(&story.0) {
                story.0 = newer.clone();
            }
        });
    let mut stage = game.start(0).unwrap();
    fs::write(&font, UBUNTU_LIGHT).unwrap();
    fs::write(&story, "new").unwrap();
    stage.reload_assets().unwrap();
    let world = stage.world();
    assert_eq!(world.res::<Story>().0, "new");
    let text = world.get::<Text>(world.named("label").unwrap()).unwrap();
    assert_eq!(text.font, Font::from_bytes("", UBUNTU_LIGHT).unwrap());
}

#[test]
fn particles_masks_and_buttons_take_their_new_image() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    write_png(&path, 2, 2, |_, _| Color::TRANSPARENT);
    let sprite = Sprite::new(&Image::load(&path).unwrap());
    let look = ButtonLook::new(Color::TRANSPARENT, Color::TRANSPARENT).sprite(sprite.clone());
    let (style, menu) =
        (MenuStyle::new().focused(look), scene![Menu::row(), [MenuButton::new("")]]);
    let mut stages = [
        showing(scene![Emitter::new().sprite(sprite.clone()).burst(1)]),
        showing(scene![Crop::new(sprite), Shape::rect(2.0, 2.0).fill(GREEN)]),
        showing(scene![menu.clone(), style.clone()]),
        Game::new("test", 2, 2).resource(style).spawn(menu).start(0).unwrap(),
    ];
    write_png(&path, 2, 2, |_, _| GREEN);
    let colors = stages.each_mut().map(|stage| {
        stage.tick(&[]).unwrap();
        let before = stage.frame().unwrap().pixel(0, 0);
        stage.reload_assets().unwrap();
        stage.tick(&[]).unwrap();
        (before, stage.frame().unwrap().pixel(0, 0))
    });
    assert_eq!(colors, [(Color::BLACK, GREEN); 4]);
}

#[test]
fn a_button_keeps_its_new_font_in_later_ticks() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, HACK_REGULAR).unwrap();
    let style = MenuStyle::new().font(Font::load(&file).unwrap(), 16.0);
    let mut stage = showing(scene![Menu::row(), style, [MenuButton::new("Go")]]);
    fs::write(&file, UBUNTU_LIGHT).unwrap();
    stage.reload_assets().unwrap();
    stage.tick(&[]).unwrap();
    let font = stage.world().query::<&Text>().single().unwrap().font.clone();
    assert_eq!(font, Font::from_bytes("", UBUNTU_LIGHT).unwrap());
}
