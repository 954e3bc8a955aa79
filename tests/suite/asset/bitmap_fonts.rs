//! BMFont's fonts. Each page is 4 by 2 pixels.

use std::fs;

use flipstage::Error;
use flipstage::prelude::*;
use tempfile::TempDir;

use super::{assert_mixed, mutations, write_png};

const FONT: &str = r#"info face="Two "Bars"" size=-4 charset="" unicode=1 padding=0,0,0,0
common lineHeight=3 base=2 scaleW=4 scaleH=2 pages=2 packed=0
page id=0 file="a page.png"
page id=1 file="fonts/b.png"
chars count=4
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=65 letter=""" x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=4
char id=233 x=0 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=8
char id=66 x=3 y=1 width=1 height=1 xoffset=1 yoffset=1 xadvance=3 page=1 chnl=2
kernings count=1
kerning first=65 second=66 amount=-1
"#;

/// The first page is this colour but for one pixel of the other, and the second is red.
fn pages(ink: Color, paper: Color) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_png(
        &folder.path().join("a page.png"),
        4,
        2,
        |x, y| if (x, y) == (1, 0) { paper } else { ink },
    );
    write_png(&folder.path().join("b.png"), 4, 2, |_, _| Color::hex(0xff0000));
    folder
}

fn load_in(folder: &TempDir, text: impl AsRef<[u8]>) -> Result<Font, Error> {
    fs::write(folder.path().join("bars.fnt"), text).unwrap();
    Font::load(folder.path().join("bars.fnt"))
}

fn load(text: impl AsRef<[u8]>) -> Result<Font, Error> {
    load_in(&pages(Color::WHITE, Color::TRANSPARENT), text)
}

fn as_xml(text: &str) -> String {
    let element = |line: &str| {
        let line = line
            .replace(r#""Bars""#, "")
            .replace(r#"letter=""" "#, "")
            .replace("a page", "a&#32;page");
        let quote = |word: &str| match word.split_once('=') {
            Some((key, value)) if !value.starts_with('"') => format!("{key}='{value}'"),
            _ => word.to_owned(),
        };
        format!("<{}/>\n", line.split(' ').map(quote).collect::<Vec<_>>().join(" "))
    };
    format!(
        "<?xml version=\"1.0\"?>\n<font>\n{}</font>",
        text.lines().map(element).collect::<String>()
    )
}

/// The rows of a frame of 8 by 6, with the text's top at `x` of its top.
fn shown(text: Text, x: f32) -> String {
    let node = scene![text.vertical_align(VerticalAlign::Top), Transform::xy(x - 4.0, 3.0)];
    let mut stage = Game::new("test", 8, 6).spawn(node).start(0).unwrap();
    let frame = stage.frame().unwrap();
    let mark = |x: u32, y: u32| match frame.pixel(x, y) {
        Color { r: 255, g: 255, b: 255, .. } => '#',
        Color { r: 255, g: 0, b: 0, .. } => 'r',
        Color { r: 0, g: 255, b: 0, .. } => 'g',
        Color { r: 0, g: 0, b: 0, .. } => '.',
        _ => '?',
    };
    let rows = (0..6).map(|y| (0..8).map(|x| mark(x, y)).collect::<String>());
    let rows: Vec<String> = rows.map(|row| row.trim_end_matches('.').to_owned()).collect();
    rows.join("/").trim_end_matches('/').to_owned()
}

fn text(font: &Font, string: &str) -> Text {
    Text::new(string).font(font).size(4.0).align(Align::Left)
}

#[test]
fn glyphs_are_placed_kerned_tinted_wrapped_and_aligned() {
    let font = &load(FONT).unwrap();
    assert_eq!((font.native_size(), Font::default().native_size()), (Some(4.0), None));
    for (text, x, wanted) in [
        (text(font, "AB"), 0.0, "#/##.r"),
        (text(font, "AB"), 0.3, "#/##.r"),
        (text(font, "BA"), 0.0, "...#/.r.##"),
        (text(font, "A\u{a0}e\u{301}"), 0.0, "#...#/##..#"),
        (text(font, "AB").color(Color::hex(0x00ff00)), 0.0, "g/gg"),
        (text(font, "A A").wrap(6.0), 0.0, "#/##//#/##"),
        (text(font, "AA\nA").align(Align::Right), 8.0, "..#..#/..##.##//.....#/.....##"),
        (text(font, "A").size(8.0), 0.0, "##/##/####/####"),
    ] {
        assert_eq!(shown(text, x), wanted);
    }
    assert!(shown(text(font, "A").size(6.0), 0.0).contains('?'), "other sizes are smoothed");
    assert_ne!(shown(text(font, "Z"), 0.0), "", "a missing character shows");
    assert_eq!(shown(text(&load(FONT.replace("id=66 ", "id=-1 ")).unwrap(), "Z"), 0.0), "/.r");
}

#[test]
fn a_font_is_the_same_in_either_form_and_however_it_was_saved() {
    let windows = format!("\u{feff}{}", FONT.replace('\n', " \r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [&FONT.as_bytes()[..11], b"\xe9", &FONT.as_bytes()[11..]].concat();
    for form in
        [as_xml(FONT).into_bytes(), windows.into(), utf16, latin, FONT.replace(" x", "\t x").into()]
    {
        assert_eq!(load(form).unwrap(), load(FONT).unwrap());
    }
    assert_ne!(load(FONT.replace("amount=-1", "amount=1")).unwrap(), load(FONT).unwrap());
    let russian = load(FONT.replace(r#""" unicode=1"#, r#""RUSSIAN" unicode=0"#)).unwrap();
    assert_eq!(shown(text(&russian, "й"), 0.0), "#/#");
}

#[test]
fn glyphs_may_be_white_on_black_or_in_one_channel() {
    let grey = load_in(&pages(Color::WHITE, Color::BLACK), FONT).unwrap();
    assert_eq!(shown(text(&grey, "A").color(Color::hex(0x00ff00)), 0.0), "g/gg");
    let folder = pages(Color::hex(0xff0000).with_alpha(0), Color::hex(0x00ffff));
    let packed = load_in(&folder, FONT.replace("packed=0", "packed=1")).unwrap();
    assert_eq!(shown(text(&packed, "AéB"), 0.0), "#/##");
}

#[test]
fn each_fault_names_the_file_and_the_cause() {
    for (text, words) in [
        (FONT.replace("x=3", "x=4"), "the `char` in line 9 is at (4, 1), outside its page"),
        (String::new(), "the file is empty"),
        ("\n".into(), "it is no BMFont"),
        (FONT.replace("page=1", "page=7"), "line 9 is on no page"),
        (FONT.replace("xadvance=2", "xadvance=two"), "has \"two\" for the number `xadvance`"),
        (FONT.replace("lineHeight=3", "lineHeight=0"), "a `lineHeight` of 0"),
        (FONT.replace("b.png", "c.png"), "c.png`, which cannot be read"),
        (FONT[..FONT.find(" chnl=8").unwrap()].to_owned(), "cut short after 3 of 4"),
        (as_xml(FONT).replace("</font>", ""), "cut short"),
        (as_xml(&format!("{FONT}distanceField fieldType=msdf")), "a distance-field font"),
    ] {
        let message = load(text).unwrap_err().to_string();
        assert!(message.contains("bars.fnt`") && message.contains(words), "{message}");
    }
}

#[test]
fn a_mangled_font_is_refused_by_name_or_draws() {
    let folder = pages(Color::WHITE, Color::TRANSPARENT);
    for form in [FONT.to_owned(), as_xml(FONT)] {
        let draw = |font: Font| shown(text(&font, "AB é?").wrap(5.0), 0.0);
        assert_mixed(
            "bars.fnt",
            mutations(form.as_bytes(), 200).map(|it| load_in(&folder, it).map(draw)),
        );
    }
}

#[test]
fn text_follows_a_changed_page() {
    let folder = pages(Color::WHITE, Color::TRANSPARENT);
    let font = load_in(&folder, FONT).unwrap();
    let node = scene![text(&font, "B").vertical_align(VerticalAlign::Top)];
    let mut play = flipstage_golden::play!(Game::new("test", 8, 8).spawn(node));
    write_png(&folder.path().join("b.png"), 4, 2, |_, _| Color::BLUE);
    play.reload_assets();
    assert_eq!(play.frame().pixel(5, 5), Color::BLUE);
}
