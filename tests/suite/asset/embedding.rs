use std::process::Command;
use std::{env, fs};

use flipstage::prelude::*;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/suite/asset/files");

#[test]
fn a_built_in_file_is_the_one_on_disk() {
    let image = Image::load(format!("{FILES}/art/two tones.png")).unwrap();
    assert_eq!(asset!("files/art/two tones.png"), &image);
    assert_eq!(asset!(r".\files\art\two tones.png"), &image);
    assert_eq!(
        asset!("files/blink.json"),
        &SpriteSheet::load(format!("{FILES}/blink.json")).unwrap()
    );
}

#[test]
fn a_file_brings_those_that_it_names() {
    let sheet = asset!("../asset/files/blink.json");
    let mut stage = Game::new("test", 2, 2).spawn(sheet.sprite(1)).start(0).unwrap();
    assert_eq!(stage.frame().unwrap().pixel(0, 0), Color::hex(0x0000ff));
    assert_eq!(asset!("files/story.txt" as String), "Once upon a time.\n");
}

#[test]
fn a_copied_program_has_the_same_assets_in_an_empty_folder() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let copy = folder.path().join(format!("copy{}", env::consts::EXE_SUFFIX));
    // A real copy would be slow, and busy while another thread's child holds it open.
    fs::hard_link(env::current_exe().unwrap(), &copy).unwrap();
    let mut command = Command::new(copy);
    command.arg("a_file_brings_those_that_it_names").current_dir(&folder);
    let output = command.env_remove("CARGO_MANIFEST_DIR").output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
}

#[test]
fn a_file_is_decoded_once() {
    let [first, second] = [(); 2].map(|()| asset!("files/art/two tones.png"));
    assert!(std::ptr::eq(first, second));
}

#[test]
#[should_panic = "cannot load `files/torn.png`: it is not a valid PNG"]
fn a_damaged_file_is_named_when_it_is_first_used() {
    asset!("files/torn.png");
}

#[test]
fn a_renamed_sheet_brings_the_picture_with_its_own_name() {
    assert_eq!(asset!("files/art/two tones.json").image(), asset!("files/art/two tones.png"));
}

#[test]
fn an_atlas_and_a_bitmap_font_bring_their_pages() {
    let atlas = asset!("files/tones.atlas");
    assert_eq!(atlas, &SpriteSheet::load(format!("{FILES}/tones.atlas")).unwrap());
    assert_eq!(atlas.image(), asset!("files/art/two tones.png"));
    assert_eq!(asset!("files/tones.fnt"), &Font::load(format!("{FILES}/tones.fnt")).unwrap());
}
