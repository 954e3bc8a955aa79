//! Fallbacks, weights and colour bitmaps. `files/make_fonts.py` describes the fonts.

use flipstage::draw::TextStyles;
use flipstage::prelude::*;

use super::{ADVANCE, assert_near, extent, frame, line, scripts};

#[test]
fn a_fallback_has_only_what_the_first_font_lacks() {
    let (words, both) = (line(Text::new("aאב漢א")), Font::default().fallback(scripts()));
    assert_eq!(words.missing(), ['ב', 'א', '漢']);
    assert_eq!(words.font(&both).missing(), ['漢']);
    assert_eq!(frame(line(Text::new("a b")).font(&both)), frame(line(Text::new("a b"))));
    let width = |font: &Font| Text::new("سلام").font(font).measure().x;
    assert_near(width(&both), width(scripts()));
    assert!(both != Font::default() && both != scripts().fallback(Font::default()));
    assert_eq!(Text::new("x\u{5b0}").font(Font::pixel()).missing(), ['\u{5b0}']);
}

#[test]
fn pixel_letters_stay_crisp_and_turn_their_brackets_beside_a_fallback() {
    let styles = TextStyles::new().color("red", Color::RED);
    let text = |words: &str| {
        line(Text::rich(words, &styles)).font(Font::pixel().fallback(scripts())).size(8.0)
    };
    let red = |words: &str| {
        let drawn = frame(text(words));
        let [left, top, right, bottom] = extent(&drawn, Color::RED).unwrap();
        let all = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
        all.map(|(x, y)| drawn.pixel(x, y)).collect::<Vec<_>>()
    };
    assert_eq!(red("aא <red>H</red>"), red("<red>H</red>"));
    assert_eq!(red("א <red>(</red> ב"), red("<red>)</red>"));
}

#[test]
fn a_variable_font_has_the_outlines_and_advances_of_its_weight() {
    let font = asset!("files/weights.ttf");
    for (weight, stem) in [(100, 2), (400, 2), (650, 7), (900, 12), (2000, 12)] {
        let text = line(Text::new("I")).font(scripts().fallback(font).weight(weight));
        assert_near(text.measure().x, stem as f32 + 2.0);
        assert_eq!(extent(&frame(text), Color::WHITE).unwrap()[2], stem);
    }
    let styles = TextStyles::new().weight("b", 900).color("b", Color::RED);
    let drawn = frame(line(Text::rich("I<b>I</b>", &styles)).font(font));
    assert_eq!(extent(&drawn, Color::RED), Some([4, 0, 16, 16]));
    assert_eq!(Font::default().weight(700), Font::default());
}

#[test]
fn colour_bitmaps_keep_their_colours_and_shrink_smoothly() {
    for font in [asset!("files/cbdt.ttf"), asset!("files/sbix.ttf")] {
        let crab = line(Text::new("🦀")).font(font).color(Color::GREEN);
        assert_eq!(extent(&frame(crab.clone().size(80.0)), Color::RED), Some([0, 0, 64, 32]));
        let small = frame(crab.clone().size(10.0));
        assert_eq!(extent(&small, Color::RED), Some([0, 0, 8, 4]));
        // A quarter of the stripes is green.
        assert_eq!(extent(&small, Color::rgb(0, 64, 192)), Some([0, 4, 8, 8]));
        assert_eq!(
            frame(crab.color(Color::WHITE.with_alpha(128))).pixel(4, 2),
            Color::hex(0x800000)
        );
    }
}

#[test]
fn a_sign_that_two_fonts_have_is_an_emoji_on_request() {
    let font = Font::default().fallback(asset!("files/cbdt.ttf"));
    let width = |words: &str| line(Text::new(words)).font(&font).measure().x;
    assert_near(width("↔"), ADVANCE);
    assert_near(width("↔\u{fe0f}"), 20.0);
    assert_eq!(Text::new("↔\u{fe0f}🦀").font(&font).missing(), [' '; 0]);
}

#[test]
fn a_large_font_loads_without_reading_each_glyph_and_a_damaged_one_is_missing() {
    let text = |words: &str| line(Text::new(words)).font(asset!("files/many.ttf"));
    assert_eq!(text("AB").missing(), ['B']);
    assert_eq!(frame(text("B")), frame(text("?")));
}

#[test]
fn a_damaged_variable_or_colour_font_never_panics() {
    let mut rng = Rng::new(2);
    let files: [&[u8]; 3] = [
        include_bytes!("files/weights.ttf"),
        include_bytes!("files/cbdt.ttf"),
        include_bytes!("files/sbix.ttf"),
    ];
    let fonts = (0..300).filter_map(|round| {
        let mut bytes = files[round % 3].to_vec();
        (0..4).for_each(|_| bytes[rng.range(0..files[round % 3].len())] = rng.range(..));
        Font::from_bytes("damaged.ttf", &bytes).ok()
    });
    let texts = fonts.map(|font| line(Text::new("I🦀↔")).font(font.weight(700)).wrap(30.0));
    let drawn: Vec<_> = texts.map(|text| (text.caret(1), frame(text))).collect();
    assert!(drawn.len() > 50);
}
