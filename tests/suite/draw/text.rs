//! Fonts, wrapping and alignment.

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use flipstage::draw::bounds;
use flipstage::prelude::*;

use super::{extent, frame, grid, stage};

/// Of Hack, in ems.
const ADVANCE: f32 = 1233.0 / 2048.0;
const ASCENT: f32 = 1901.0 / 2048.0;
const LINE_HEIGHT: f32 = (1901.0 + 483.0) / 2048.0;

pub fn ubuntu() -> Font {
    Font::from_bytes("Ubuntu-Light.ttf", UBUNTU_LIGHT).unwrap()
}

fn measure(text: Text) -> Bounds {
    let mut stage = stage(8, scene![]);
    let entity = stage.world_mut().spawn(text);
    bounds(stage.world(), entity).unwrap()
}

#[track_caller]
fn assert_same(a: Text, b: Text) {
    let drawn = frame(120, scene![a]);
    assert_eq!(drawn, frame(120, scene![b]));
    assert!(drawn.pixels().iter().any(|pixel| pixel & 255 != 0));
}

#[test]
fn lines_break_between_words_and_then_between_letters() {
    for (columns, string, lines) in [
        (9.0, "the quick brown fox", "the quick\nbrown fox"),
        (8.9, "the quick brown fox", "the\nquick\nbrown\nfox"),
        (7.0, "a well-worn   path  ", "a well-\nworn\npath"),
        (4.0, "a marmalade jar", "a\nmarm\nalad\ne\njar"),
        (5.0, " one\r\n\ntwo to", " one\n\ntwo\nto"),
        (5.0, "to 10\u{a0}kg", "to\n10 kg"),
        (0.0, "abc", "a\nb\nc"),
    ] {
        for align in [Align::Left, Align::Center, Align::Right] {
            let text = |string| Text::new(string).size(10.0).align(align);
            assert_same(text(string).wrap(columns * 10.0 * ADVANCE), text(lines));
        }
    }
}

#[test]
fn the_block_of_lines_lies_as_it_is_aligned() {
    let text = Text::new("ab\nc").size(100.0).line_spacing(1.5).align(Align::Left);
    let height = 250.0 * LINE_HEIGHT;
    for (align, top) in [
        (VerticalAlign::Top, 0.0),
        (VerticalAlign::Center, height / 2.0),
        (VerticalAlign::Baseline, 100.0 * ASCENT),
        (VerticalAlign::Bottom, height),
    ] {
        let Bounds { min, max } = measure(text.clone().vertical_align(align));
        assert!(min.abs_diff_eq(vec2(0.0, top - height), 1e-3), "{min}");
        assert!(max.abs_diff_eq(vec2(200.0 * ADVANCE, top), 1e-3), "{max}");
    }
}

#[test]
fn the_pixel_font_is_crisp_at_any_size_and_place() {
    for (size, times) in [(1.0, 1), (8.0, 1), (11.0, 1), (16.0, 2), (23.0, 3), (136.0, 17)] {
        let text = Text::new("HI").font(Font::pixel()).size(size);
        let frame = frame(181, scene![Transform::xy(size * 0.013, -0.3), text]);
        assert!(grid(181, 181).all(|(x, y)| [0, 255].contains(&frame.pixel(x, y).r)), "{size}");
        let [left, top, right, bottom] = extent(&frame, |color| color == Color::WHITE);
        assert_eq!((right - left, bottom - top), ((5 + 1 + 3) * times, 7 * times));
    }
}

#[test]
fn a_missing_character_shows_one_sign_in_every_font() {
    for font in [Font::default(), Font::pixel(), ubuntu()] {
        assert_same(Text::new("漢").font(&font), Text::new("🦀").font(&font));
        assert_ne!(
            frame(32, scene![Text::new("漢").font(&font)]),
            frame(32, scene![Text::new("ж").font(&font)])
        );
    }
}

#[test]
fn pairs_are_kerned_in_each_script_and_ligatures_are_formed() {
    let width = |string: &str| measure(Text::new(string).font(ubuntu()).size(100.0)).size().x;
    let saving = |pair: &str| {
        pair.chars().map(|letter| width(&letter.to_string())).sum::<f32>() - width(pair)
    };
    assert!(saving("AV") > 3.0 && saving("To") > 3.0 && saving("HH").abs() < 1e-3);
    assert!(saving("HΓΑ") > 3.0, "{}", saving("HΓΑ"));
    assert_same(Text::new("fi").font(ubuntu()), Text::new("\u{fb01}").font(ubuntu()));
}

#[test]
fn an_accent_stays_on_its_letter_and_unseen_characters_take_no_room() {
    for font in [Font::default(), Font::pixel(), ubuntu()] {
        let text = |string| Text::new(string).font(&font);
        assert_same(text("e\u{301}a\u{308}").wrap(0.0), text("é\nä"));
        assert_same(text("\u{feff}H\u{200b}H\u{ad}H"), text("HHH"));
    }
}

#[test]
fn right_to_left_words_are_laid_out_from_the_right() {
    for font in [Font::default(), Font::pixel()] {
        let text = |string| Text::new(string).font(&font);
        assert_same(text("a\u{202e}bcd\u{202c}e"), text("adcbe"));
    }
}

#[test]
fn two_fonts_do_not_share_their_glyphs() {
    let mut stage = stage(32, scene![Name::new("label"), Text::new("R")]);
    let before = stage.frame().unwrap().clone();
    let label = stage.world().named("label").unwrap();
    stage.world_mut().get_mut::<Text>(label).unwrap().font = ubuntu();
    assert_ne!(*stage.frame().unwrap(), before);
    assert_eq!(*stage.frame().unwrap(), frame(32, scene![Text::new("R").font(ubuntu())]));
}

#[test]
fn a_font_file_loads_and_is_known_by_its_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my font.ttf");
    let missing = Font::load(&path).unwrap_err().to_string();
    assert!(missing.contains("my font.ttf"), "{missing}");
    std::fs::write(&path, HACK_REGULAR).unwrap();
    assert_eq!(Font::load(&path).unwrap(), Font::default());
}

#[test]
fn a_corrupt_font_is_refused_by_name_and_cause() {
    for (bytes, words) in [
        (&b""[..], "the file is empty"),
        (b"no font at all", "does not begin like one"),
        (b"version https://git-lfs.github.com/spec/v1", "a Git LFS pointer"),
        (b"wOF2\0\x01\0\0", "compressed web font"),
        (&UBUNTU_LIGHT[..UBUNTU_LIGHT.len() / 2], "table is cut short"),
    ] {
        let message = Font::from_bytes("title.ttf", bytes).unwrap_err().to_string();
        assert!(message.contains("`title.ttf`") && message.contains(words), "{message}");
    }
}

#[test]
fn a_damaged_font_is_refused_or_drawn_but_never_panics() {
    let (mut rng, mut refused) = (Rng::new(1), 0);
    for _ in 0..60 {
        let mut bytes = UBUNTU_LIGHT.to_vec();
        let reach = *rng.pick(&[600, 20_000, bytes.len()]).unwrap();
        (0..40).for_each(|_| bytes[rng.range(0..reach)] = rng.range(..));
        match Font::from_bytes("damaged.ttf", &bytes) {
            Ok(font) => _ = frame(64, scene![Text::new("AVfi é\u{301}j@").font(font).wrap(50.0)]),
            Err(_) => refused += 1,
        }
    }
    assert!((1..60).contains(&refused), "{refused}");
}

#[test]
fn a_line_that_breaks_at_a_soft_hyphen_shows_a_hyphen() {
    for (font, size, width) in [(Font::default(), 16.0, 72.0), (Font::pixel(), 8.0, 44.0)] {
        let text = |words: &str| Text::new(words).font(&font).size(size).wrap(width);
        assert_same(text("dragon\u{ad}fly"), text("dragon-\nfly"));
    }
}

#[test]
fn a_soft_hyphen_shows_only_inside_a_word_and_within_the_width() {
    for (columns, string, lines) in [
        (9.0, "dra~gon~fly", "dragonfly"),
        (7.0, "dra~gon~fly", "dragon-\nfly"),
        (6.0, "dra~gon~fly", "dra-\ngonfly"),
        (6.0, "dragon~fly", "drago\nnfly"),
        (6.0, "dragon~ fly~", "dragon\nfly"),
        (0.0, "a~b", "a-\nb"),
    ] {
        let text = |string: &str| Text::new(string.replace('~', "\u{ad}")).size(10.0);
        assert_same(text(string).wrap(columns * 10.0 * ADVANCE), text(lines));
    }
}

#[test]
fn each_of_unicode_s_line_ends_starts_a_line() {
    for font in [Font::default(), Font::pixel()] {
        for end in ["\r", "\r\n", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"] {
            let text = |end: &str| Text::new(format!("a{end}b")).font(&font);
            assert_same(text(end), text("\n"));
            assert_same(text(end).wrap(99.0), text("\n"));
        }
    }
    assert_same(Text::new("a\r"), Text::new("a"));
}

#[test]
fn no_invisible_character_shows_as_missing() {
    for font in [Font::default(), Font::pixel(), ubuntu()] {
        for unseen in "\u{34f}\u{61c}\u{180e}\u{2060}\u{206a}\u{3164}\u{e0067}\u{e0100}".chars() {
            assert_same(Text::new(format!("H{unseen}H")).font(&font), Text::new("HH").font(&font));
        }
    }
}
