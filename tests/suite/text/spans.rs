//! Spans, icons and revealing.

use flipstage::draw::{Borders, TextIcon, TextStyles};
use flipstage::prelude::*;

use super::{assert_near, extent, frame, line, scripts, square, ubuntu};

fn styles() -> TextStyles {
    let styles = TextStyles::new().color("red", Color::RED).color("white", Color::WHITE);
    styles.font("pixel", Font::pixel()).icon("coin", &square(8, Color::BLUE))
}

fn rich(words: &str) -> Text {
    line(Text::rich(words, &styles()))
}

fn small(words: &str) -> Text {
    rich(words).font(Font::pixel()).size(8.0)
}

#[test]
fn tags_leave_the_words_and_strays_stay() {
    for (words, plain, stray) in [
        ("a <red>b<pixel>c</pixel></red> <coin/><coin />", "a bc \u{fffc}\u{fffc}", None),
        ("1 < 2 > 0 <> <é", "1 < 2 > 0 <> <é", None),
        ("<rde>a</red>", "<rde>a</red>", Some("<rde>")),
        ("<red>a", "a", Some("<red>")),
        ("<red/>", "<red/>", Some("<red/>")),
    ] {
        assert_eq!((rich(words).as_str(), rich(words).stray_tag()), (plain, stray));
    }
    assert_eq!(Text::new("<red>a</red>").as_str(), "<red>a</red>");
    let mut text = rich("<red>a</red>");
    text.set("a");
    assert_eq!(text, line(Text::new("a")));
}

#[test]
fn escaped_words_stay_plain_whatever_they_hold() {
    let (mut rng, pieces) =
        (Rng::new(1), ["<", ">", "/", "red", "<red>", "</red>", "<coin/>", " ", "é"]);
    for _ in 0..200 {
        let name: String = (0..rng.range(0..5)).map(|_| *rng.pick(&pieces).unwrap()).collect();
        let text = rich(&format!("{0}{0}", Text::escape(&name)));
        assert_eq!(text, line(Text::new(name.repeat(2))));
    }
    assert_eq!(frame(line(Text::new(Text::escape("<a>")))), frame(line(Text::new("<a>"))));
}

#[test]
fn a_colour_moves_no_glyph() {
    let font = ubuntu().fallback(scripts());
    for words in
        ["A<white>V</white>A f<white>i T</white>o wrap", "س<white>ل</white>ام <white>אב x</white>y"]
    {
        let [with, without] = [rich(words), line(Text::new(rich(words).as_str()))];
        assert_eq!(frame(with.font(&font).wrap(70.0)), frame(without.font(&font).wrap(70.0)));
    }
}

#[test]
fn a_span_has_its_colour_and_fades_with_the_text() {
    // An `H` is 5 pixels wide and 7 high, with a gap of 1.
    let text = small("H<red>H<white>H</white>H</red>H");
    assert_eq!(
        extent(&frame(text.clone().color(Color::GREEN)), Color::WHITE),
        Some([12, 1, 17, 8])
    );
    assert_eq!(extent(&frame(text.clone()), Color::RED), Some([6, 1, 23, 8]));
    let faded = frame(text.color(Color::GREEN.with_alpha(128)));
    assert_eq!(faded.pixel(6, 4), Color::hex(0x800000));
}

#[test]
fn a_span_has_its_font_with_the_text_s_as_fallback() {
    let text = rich("<pixel>HH</pixel>").size(16.0);
    assert_eq!(text.measure(), vec2(24.0, line(Text::new("")).size(16.0).measure().y));
    assert_eq!(rich("<pixel>א</pixel>").font(scripts()).missing(), [' '; 0]);
}

#[test]
fn letters_join_across_a_change_of_font() {
    // The same font under another digest.
    let bytes = [&include_bytes!("files/scripts.ttf")[..], &[0; 4]].concat();
    let styles = TextStyles::new().font("b", Font::from_bytes("twin.ttf", &bytes).unwrap());
    let width = |words: &str| Text::rich(words, &styles).font(scripts()).measure().x;
    assert_near(width("ب<b>س</b>م"), width("بسم"));
    assert!(width("ب") + width("س") + width("م") > width("بسم") + 5.0);
}

#[test]
fn spans_and_icons_run_from_the_right_in_hebrew() {
    let drawn = frame(rich("<red>א</red>בג<coin/>").font(scripts()).size(40.0));
    let [coin, white, red] =
        [Color::BLUE, Color::WHITE, Color::RED].map(|it| extent(&drawn, it).unwrap());
    assert!(coin[2] <= white[0] && white[2] <= red[0], "{coin:?} {white:?} {red:?}");
}

#[test]
fn an_icon_is_a_letter_as_high_as_the_size() {
    let text = small("H<coin/>H").color(Color::RED);
    assert_eq!((text.letters(), text.measure(), text.missing()), (3, vec2(20.0, 10.0), vec![]));
    assert_eq!(extent(&frame(text.clone()), Color::BLUE), Some([6, 1, 14, 9]));
    assert_eq!(extent(&frame(text.size(16.0)), Color::BLUE), Some([12, 2, 28, 18]));
    assert_eq!(small("H 5<coin/>").min_width(), 14.0);
}

#[test]
fn an_icon_keeps_a_sprite_s_trim_and_refuses_a_bad_scale() {
    let sprite = Sprite::new(&square(4, Color::WHITE)).tint(Color::BLUE);
    let icon = TextIcon::from(sprite.trim(Borders { left: 1, right: 3, top: 3, bottom: 1 }));
    let text = |icon| {
        line(Text::rich("<i/>", &TextStyles::new().icon("i", icon))).font(Font::pixel()).size(8.0)
    };
    assert_eq!(extent(&frame(text(icon.clone())), Color::BLUE), Some([1, 4, 5, 8]));
    assert_eq!(text(icon.clone().scale(2.0)).measure(), vec2(16.0, 10.0));
    let mut stage = Game::new("bad", 8, 8).spawn(text(icon.scale(f32::NAN))).start(0).unwrap();
    assert!(stage.frame().unwrap_err().to_string().contains("scale of an icon"));
}

#[test]
fn revealing_adds_each_letter_where_it_will_stay() {
    let text = rich("ab <red>e\u{301}</red><coin/> אב cd")
        .font(Font::default().fallback(scripts()))
        .wrap(90.0);
    let (whole, mut before) = (frame(text.clone()), frame(text.clone().reveal(0)));
    assert!(before.pixels().iter().all(|pixel| pixel & 0xff_ffff == 0));
    for (index, letter) in "ab e* אב cd".chars().enumerate() {
        let now = frame(text.clone().reveal(index + 1));
        assert_eq!(now == before, letter == ' ', "{index}");
        assert!(now.pixels().iter().zip(whole.pixels()).all(|(part, all)| part & 255 <= all & 255));
        assert_eq!(text.clone().reveal(index).measure(), text.measure());
        before = now;
    }
    assert_eq!((before, text.letters()), (whole, 11));
}

#[test]
fn spans_and_reveal_are_state_and_show_in_the_display_list() {
    let traces = [rich("ab"), rich("<red>a</red>b"), rich("a<red>b</red>"), rich("ab").reveal(1)]
        .map(|text| {
            let stage = Game::new("state", 8, 8).spawn(text).start(0).unwrap();
            (stage.world().state_hash(), stage.display_list().unwrap().to_string())
        });
    for (index, (hash, list)) in traces.iter().enumerate() {
        assert!(traces[..index].iter().all(|other| other.0 != *hash && other.1 != *list));
    }
}

#[test]
fn fonts_and_icons_reload_inside_spans_and_chains() {
    let folder = tempfile::tempdir().unwrap();
    let [font, icon] = ["a.ttf", "a.png"].map(|name| folder.path().join(name));
    let text = |font: &Font, icon: &Image| {
        let styles = TextStyles::new()
            .font("b", font.weight(900))
            .icon("i", TextIcon::from(icon).scale(0.5));
        line(Text::rich("I<b>I</b><i/>", &styles)).font(scripts().fallback(font))
    };
    std::fs::write(&font, epaint_default_fonts::HACK_REGULAR).unwrap();
    std::fs::write(&icon, square(4, Color::RED).to_png()).unwrap();
    let old = text(&Font::load(&font).unwrap(), &Image::load(&icon).unwrap());
    let mut stage = Game::new("reload", 8, 8).spawn(old).start(0).unwrap();
    std::fs::write(&font, include_bytes!("files/weights.ttf")).unwrap();
    std::fs::write(&icon, square(6, Color::BLUE).to_png()).unwrap();
    stage.reload_assets().unwrap();
    let new = text(asset!("files/weights.ttf"), &square(6, Color::BLUE));
    assert_eq!(*stage.world().query::<&Text>().single().unwrap(), new);
}
