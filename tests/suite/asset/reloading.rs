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
fn a_drawing_reloads_in_sprites_and_meshes_but_not_where_the_game_has_changed_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let svg = |color| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0H2V2H0" fill="{color}"/></svg>"#
        )
    };
    fs::write(&path, svg(RED)).unwrap();
    let image = Image::load(&path).unwrap();
    let mut painted = image.clone();
    painted.set_pixel(0, 0, BLUE);
    let nodes = [
        scene![Sprite::new(&image).size(9.0, 9.0)],
        scene![Mesh::grid(&image, 1, 1)],
        scene![Sprite::new(&painted)],
    ];
    let mut stages = nodes.map(showing);
    fs::write(&path, svg(GREEN)).unwrap();
    assert_eq!(stages.each_mut().map(reloaded), [GREEN, GREEN, BLUE]);
}

#[test]
fn a_nine_slice_keeps_its_image_while_the_new_one_is_smaller_than_its_borders() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    write_png(&path, 5, 5, |_, _| RED);
    let mut stage = showing(scene![Sprite::new(&Image::load(&path).unwrap()).nine_slice(2)]);
    write_png(&path, 5, 3, |_, _| GREEN);
    assert_eq!(reloaded(&mut stage), RED);
    write_png(&path, 6, 6, |_, _| BLUE);
    assert_eq!(reloaded(&mut stage), BLUE);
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

#[test]
fn files_that_are_alike_are_reloaded_each_on_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.png", "b.png"].map(|name| folder.path().join(name));
    let paint = |colors: [Color; 2]| {
        paths.iter().zip(colors).for_each(|(path, color)| write_png(path, 1, 2, |_, _| color));
    };
    paint([RED, RED]);
    let [a, b, a_again] = [0, 1, 0].map(|index| Image::load(&paths[index]).unwrap());
    let in_code = Image::from_bytes("", &a.to_png()).unwrap();
    let mut game = Game::new("test", 4, 2);
    for (image, x) in [a, b, a_again, in_code].iter().zip([-1.5, -0.5, 0.5, 1.5]) {
        game = game.spawn((Sprite::new(image), Transform::xy(x, 0.0)));
    }
    let mut stage = game.start(0).unwrap();
    for [a, b] in [[GREEN, RED], [GREEN, BLUE], [BLUE, GREEN], [RED, RED], [BLUE, GREEN]] {
        paint([a, b]);
        stage.reload_assets().unwrap();
        for _ in 0..2 {
            let frame = stage.frame().unwrap();
            assert_eq!([0, 1, 2, 3].map(|x| frame.pixel(x, 0)), [a, b, a, RED]);
            stage.tick(&[]).unwrap();
        }
    }
}

#[test]
fn sheets_and_maps_that_are_alike_follow_their_own_files() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let sheet = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}]}"#;
    let map = r#"<map width="1" height="1" tilewidth="2" tileheight="2">
        <imagelayer><image source="a.png"/></imagelayer></map>"#;
    let mut stages = folders.each_ref().map(|folder| {
        let [json, tmx, png] = ["a.json", "a.tmx", "a.png"].map(|name| folder.path().join(name));
        write_png(&png, 2, 2, |_, _| RED);
        fs::write(&json, sheet).and(fs::write(&tmx, map)).unwrap();
        let map = scene![Transform::xy(-1.0, -1.0), TiledMap::load(tmx).unwrap().scenery()];
        [showing(scene![Animation::all(&SpriteSheet::load(json).unwrap())]), showing(map)]
    });
    for (folder, color) in folders.iter().zip([GREEN, BLUE]) {
        write_png(&folder.path().join("a.png"), 2, 2, |_, _| color);
    }
    assert_eq!(stages.each_mut().map(|it| it.each_mut().map(reloaded)), [[GREEN; 2], [BLUE; 2]]);
}

#[test]
fn texts_that_trade_their_contents_are_swapped_once() {
    #[derive(Component, Clone)]
    struct Lines([String; 2]);

    let files = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
    let write = |texts: [&str; 2]| {
        files.iter().zip(texts).for_each(|(it, text)| fs::write(it, text).unwrap())
    };
    write(["yes", "no"]);
    let swap = |mut lines: ResMut<Lines>, reloaded: Res<Reloaded>| {
        for line in &mut lines.0 {
            *line = reloaded.newer(line).unwrap_or(line).clone();
        }
    };
    let lines = Lines(files.each_ref().map(|file| String::load(file).unwrap()));
    let mut stage =
        Game::new("test", 2, 2).resource(lines).systems_in(Reload, swap).start(0).unwrap();
    for texts in [["no", "yes"], ["yes", "maybe"]] {
        write(texts);
        stage.reload_assets().unwrap();
        for _ in 0..3 {
            assert_eq!(stage.world().res::<Lines>().0, texts);
            stage.tick(&[]).unwrap();
        }
    }
}

#[test]
fn an_action_that_is_under_way_shows_the_new_image() {
    let file = tempfile::NamedTempFile::new().unwrap();
    write_png(file.path(), 2, 2, |_, _| RED);
    let image = Image::load(&file).unwrap();
    let mut stage = showing(scene![Sprite::new(&image), Action::animate([&image], 0.1).forever()]);
    write_png(file.path(), 2, 2, |_, _| GREEN);
    stage.reload_assets().unwrap();
    for _ in 0..8 {
        stage.tick(&[]).unwrap();
        assert_eq!(stage.frame().unwrap().pixel(0, 0), GREEN);
    }
}

#[test]
fn a_renamed_sheet_with_a_clip_from_code_follows_both_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let (json, png) = (folder.path().join("a.json"), folder.path().join("a.png"));
    let sheet = |x| {
        let frame = format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 2, "h": 2}}}}"#);
        format!(r#"{{"frames": [{frame}], "meta": {{"image": "old.png"}}}}"#)
    };
    write_png(&png, 4, 2, |x, _| if x < 2 { RED } else { GREEN });
    fs::write(&json, sheet(0)).unwrap();
    let own = SpriteSheet::load(&json).unwrap().with_clip("rest", [0], 1.0);
    let mut stage = showing(scene![Animation::new(&own, "rest")]);
    fs::write(&json, sheet(2)).unwrap();
    assert_eq!(reloaded(&mut stage), GREEN);
    write_png(&png, 4, 2, |_, _| BLUE);
    assert_eq!(reloaded(&mut stage), BLUE);
    stage.tick(&[]).unwrap();
}

#[test]
fn equal_texts_that_go_different_ways_are_named_and_neither_gets_the_others() {
    #[derive(Component, Clone)]
    struct Line(String);

    let files = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
    let [_, second] = files.each_ref().map(|file| String::load(file).unwrap());
    let swap = |mut line: ResMut<Line>, reloaded: Res<Reloaded>| {
        line.0 = reloaded.newer(&line.0).unwrap_or(&line.0).clone();
    };
    let game = Game::new("test", 2, 2).resource(Line(second)).systems_in(Reload, swap);
    let mut stage = game.start(0).unwrap();
    fs::write(&files[0], "yes").and(fs::write(&files[1], "no")).unwrap();
    assert!(stage.reload_assets().unwrap_err().to_string().contains("both have changed"));
    stage.tick(&[]).unwrap();
    assert_eq!(stage.world().res::<Line>().0, "");
}

#[test]
fn a_resized_picture_waits_for_its_normal_map() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.png", "normals.png"].map(|name| folder.path().join(name));
    paths
        .iter()
        .for_each(|path| write_png(path, 2, 2, |_, _| if *path == paths[0] { RED } else { BLUE }));
    let [image, normals] = paths.each_ref().map(|path| Image::load(path).unwrap());
    let mut stage = showing(scene![Sprite::new(&image).normal_map(&normals)]);
    write_png(&paths[0], 2, 4, |_, _| GREEN);
    assert_eq!(reloaded(&mut stage), RED);
    write_png(&paths[1], 2, 4, |_, _| BLUE);
    assert_eq!(reloaded(&mut stage), GREEN);
}
