//! The atlases of libGDX and Spine.

use std::fs;

use flipstage::Error;
use flipstage::draw::Borders;
use flipstage::prelude::*;
use tempfile::TempDir;

use super::{digits, every_frame, write_digits};
use crate::asset::{assert_mixed, mutations, pixels, write_png};

const NEW: &str = "one.png
size:5,3
filter:Nearest,Nearest
ui/panel
bounds:0,0,3,3
split:1,1,0,3
key
index:10
bounds:3,0,3,2
offsets:1,0,4,3
rotate:90

two.png
size:3,2
key
index:2
bounds:0,0,3,2
";

const OLD: &str = "
one.png
format: RGBA8888
repeat: none
ui/panel
  rotate: false
  xy: 0, 0
  size: 3, 3
  split: 1, 1, 0, 3
  orig: 3, 3
  offset: 0, 0
  index: -1
key
  rotate: true
  xy: 3, 0
  size: 3, 2
  orig: 4, 3
  offset: 1, 0
  index: 10

two.png
format: RGBA8888
key
  rotate: false
  xy: 0, 0
  size: 3, 2
  orig: 3, 2
  offset: 0, 0
  index: 2
";

fn pages() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_digits(&folder.path().join("one.png"), "78736/89825/78714");
    write_digits(&folder.path().join("two.png"), "123/456");
    folder
}

fn load(folder: &TempDir, text: impl AsRef<[u8]>) -> Result<SpriteSheet, Error> {
    fs::write(folder.path().join("skin.atlas"), text).unwrap();
    SpriteSheet::load(folder.path().join("skin.atlas"))
}

#[test]
fn regions_are_upright_untrimmed_named_and_in_clips() {
    let sheet = load(&pages(), NEW).unwrap();
    assert_eq!(every_frame(&sheet), ["787/898/787", "..../.123/.456", "123/456"]);
    assert_eq!(sheet.frame_names().collect::<Vec<_>>(), ["ui/panel", "key_10", "key_2"]);
    assert_eq!(sheet.frames_of("key").unwrap().collect::<Vec<_>>(), [2, 1]);
    assert_eq!(sheet.sprite_named("key"), sheet.sprite(2));
    assert_eq!(load(&pages(), NEW.replace("size:3,2", "size:2,2")).unwrap(), sheet);
    let panel = sheet.sprite_named("ui/panel");
    assert_eq!(panel.nine_slice, Some(Borders { left: 1, right: 1, top: 0, bottom: 3 }));
    assert_eq!(digits(&panel.size(5.0, 3.0)), "78887/89998/78887");
}

#[test]
fn spine_turns_regions_by_any_right_angle() {
    for (fields, wanted) in [("3,2\nrotate:180", "654/321"), ("2,3\nrotate:270", "36/25/14")] {
        let sheet = load(&pages(), format!("two.png\nscale:0.5\na\nbounds:0,0,{fields}")).unwrap();
        assert_eq!(every_frame(&sheet), [wanted]);
    }
}

#[test]
fn an_atlas_is_the_same_in_either_form_and_however_it_was_saved() {
    let folder = pages();
    let windows = format!("\u{feff}{}\r\n", OLD.replace('\n', " \r\n"));
    let spaced = NEW.replace("\nkey", "\n\nkey").replace("two.png", r"C:\art\two.png");
    for form in [OLD, &windows, &spaced, &NEW.replace("\nb", "\n\tb")] {
        assert_eq!(load(&folder, form).unwrap(), load(&folder, NEW).unwrap());
    }
}

#[test]
fn a_premultiplied_page_is_not_multiplied_again() {
    let folder = pages();
    let stored = |level: u32| Color::hex(level / 2 * 0x010000 + level).with_alpha(level as u8);
    write_png(&folder.path().join("two.png"), 256, 1, |x, _| stored(x));
    let sheet = load(&folder, "two.png\npma:true\nglow\nbounds:0,0,256,1").unwrap();
    assert_eq!(pixels(sheet.image())[200], Color::hex(0x8000ff).with_alpha(200));
    let mut stage = Game::new("test", 256, 1).spawn(sheet.sprite(0)).start(0).unwrap();
    let frame = stage.frame().unwrap();
    assert!((0..256).all(|x| frame.pixel(x, 0) == stored(x).with_alpha(255)));
}

#[test]
fn each_fault_names_the_file_and_the_cause() {
    for (from, to, words) in [
        ("3,0,3,2", "4,0,3,2", "the region \"key\" in line 7 is 2 by 3 pixels at (4, 0)"),
        ("3,0,3,2", "3,0,3", "has `bounds: 3,0,3`, but needs 4 whole numbers"),
        ("bounds:0,0,3,3", "", "has no `bounds`"),
        ("rotate:90", "rotate:45", "is turned by \"45\""),
        ("size:3,2", "size:3,1", "should be 3 by 1 pixels, but is 3 by 2"),
        ("size:3,2", "size:6,4", "should be 6 by 4 pixels, but is 3 by 2"),
        ("two.png", "three.png", "three.png`, which cannot be read"),
        (NEW, "\n", "it has no regions"),
    ] {
        let message = load(&pages(), NEW.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains("skin.atlas`") && message.contains(words), "{message}");
    }
}

#[test]
#[should_panic = r#"no frame, slice or clip "door": it has ["key", "ui/panel", "key_10", "key_2"]"#]
fn a_wrong_name_is_answered_with_the_right_ones() {
    load(&pages(), NEW).unwrap().sprite_named("door");
}

#[test]
fn a_mangled_atlas_is_refused_by_name_or_gives_sprites() {
    let folder = pages();
    let name_all = |sheet: SpriteSheet| {
        sheet.frame_names().map(|it| sheet.sprite_named(it)).collect::<Vec<_>>()
    };
    for form in [NEW, OLD] {
        assert_mixed(
            "skin.atlas",
            mutations(form.as_bytes(), 200).map(|it| load(&folder, it).map(name_all)),
        );
    }
}

#[test]
fn a_sprite_follows_its_region_when_the_atlas_is_packed_anew() {
    let folder = pages();
    let atlas = |a: u32, b: u32| format!("two.png\na\nbounds:{a},0,1,2\nb\nbounds:{b},0,1,2");
    let sprite = load(&folder, atlas(0, 1)).unwrap().sprite_named("b");
    let mut play = flipstage_golden::play!(Game::new("test", 2, 2).spawn((Name::new("b"), sprite)));
    write_digits(&folder.path().join("two.png"), "71./84.");
    fs::write(folder.path().join("skin.atlas"), atlas(1, 0)).unwrap();
    play.reload_assets();
    for _ in 0..2 {
        let world = play.ticks(1).world();
        assert_eq!(digits(world.get(world.named("b").unwrap()).unwrap()), "7/8");
    }
}
