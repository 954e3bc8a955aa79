//! Measures, letters and carets.

use flipstage::prelude::*;

use super::{ADVANCE, LINE_HEIGHT, assert_near, line, scripts, ubuntu};

/// The offsets that an arrow key leads through.
fn walk(text: &Text, from: usize, is_rightwards: bool) -> Vec<usize> {
    let next = |at: &usize| Some(text.beside(*at, is_rightwards)).filter(|next| next != at);
    std::iter::successors(Some(from), next).take(200).collect()
}

fn boundaries(text: &Text) -> Vec<usize> {
    std::iter::successors(Some(0), |at| Some(text.after(*at)).filter(|next| next != at)).collect()
}

#[test]
fn a_text_measures_its_lines_and_its_widest_word() {
    let text = line(Text::new("the quickest fox"));
    assert_near(text.measure().x, 16.0 * ADVANCE);
    assert_near(text.min_width(), 8.0 * ADVANCE);
    let wrapped = text.clone().wrap(12.5 * ADVANCE).measure();
    assert!(wrapped.abs_diff_eq(vec2(12.0 * ADVANCE, 2.0 * LINE_HEIGHT), 1e-3));
    assert_near(text.clone().wrap(text.min_width()).measure().y, 3.0 * LINE_HEIGHT);
    assert_near(line(Text::new("dra\u{ad}gon")).min_width(), 4.0 * ADVANCE);
    assert_eq!(text.size(f32::NAN).measure(), Vec2::ZERO);
}

#[test]
fn measuring_again_allocates_nothing() {
    let text = Text::new("many words to measure").wrap(50.0);
    let first = text.measure();
    assert_eq!(allocation_counter::measure(|| assert_eq!(text.measure(), first)).count_total, 0);
}

#[test]
fn a_letter_is_what_a_reader_takes_for_one() {
    let letters = [
        "\u{2068}a\u{2069}",
        "e\u{301}\u{323}",
        "\r\n",
        "👩‍👩‍👧",
        "👍🏽",
        "🇸🇪",
        "🇯🇵",
        "1\u{fe0f}\u{20e3}",
        "\n",
        " ",
        "\u{1112}\u{1161}\u{11ab}",
        "한",
        "क्षि",
        "น้ำ",
        "\t",
    ];
    let (text, mut at) = (Text::new(letters.concat()), 0);
    assert_eq!(text.letters(), letters.len());
    for letter in letters {
        assert_eq!(
            (text.after(at), text.before(at + letter.len())),
            (at + letter.len(), at),
            "{letter}"
        );
        at += letter.len();
    }
    assert_eq!((text.before(0), text.after(at), text.after(999)), (0, at, at));
}

#[test]
fn carets_count_trailing_spaces_and_empty_lines() {
    for text in [line(Text::new("ab  \n\n\tc")), line(Text::new("ab  \n\n\tc")).wrap(99.0)] {
        for (at, column, row) in [(0, 0, 0), (3, 3, 0), (4, 4, 0), (5, 0, 1), (7, 4, 2), (99, 5, 2)]
        {
            let caret = text.caret(at);
            assert_near(caret.min.x, column as f32 * ADVANCE);
            assert_near(caret.max.y, -row as f32 * LINE_HEIGHT);
            assert!(caret.size().abs_diff_eq(vec2(0.0, LINE_HEIGHT), 1e-3));
        }
    }
    let empty = Text::new("").font(Font::pixel()).size(8.0);
    assert_eq!(empty.caret(0), Bounds::new((0.0, -5.0), (0.0, 5.0)));
    assert_eq!((empty.offset_at(vec2(9.0, 9.0)), empty.beside(0, true)), (0, 0));
}

#[test]
fn a_selection_has_a_box_in_each_wrapped_line() {
    let text = line(Text::new("one two")).wrap(5.0 * ADVANCE);
    let [first, second] = text.selection(1..6)[..] else { panic!() };
    assert!(first.min.abs_diff_eq(vec2(ADVANCE, -LINE_HEIGHT), 1e-3));
    assert_near(first.size().x, 3.0 * ADVANCE);
    assert!(second.max.abs_diff_eq(vec2(2.0 * ADVANCE, -LINE_HEIGHT), 1e-3));
    assert_eq!(text.offset_at(vec2(500.0, -1.0)), 3);
    assert_eq!(walk(&text, 0, true), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(text.selection(2..2), []);
}

#[test]
fn a_caret_can_stand_inside_a_ligature() {
    let text = line(Text::new("fi")).font(ubuntu());
    assert_near(text.caret(1).min.x, text.measure().x / 2.0);
}

#[test]
fn arrows_follow_the_screen_through_both_directions() {
    let text = |words: &str| line(Text::new(words)).font(Font::default().fallback(scripts()));
    // Each Hebrew letter is two bytes.
    assert_eq!(walk(&text("a אבג b"), 0, true), [0, 1, 2, 6, 4, 8, 9, 10]);
    assert_eq!(walk(&text("אב xyz"), 0, false), [0, 2, 4, 5, 7, 6, 8]);
    let hebrew = text("אב ").wrap(200.0);
    assert_near(hebrew.caret(0).min.x, hebrew.measure().x);
    assert_near(hebrew.caret(5).min.x, -ADVANCE);
    assert_eq!(text("a אבג b").selection(0..4).len(), 2);
    assert_eq!(text("a אבג b").selection(0..10).len(), 1);
}

#[test]
fn every_place_has_one_caret_that_a_click_and_the_arrows_reach() {
    let pieces = [
        "a", "fi", " ", " ", "א", "בג", "سلام", "12", "(", ")", "e\u{301}", "\t", "🦀", "\u{200f}",
        "\u{7}", "-",
    ];
    let (mut rng, ubuntu) = (Rng::new(3), ubuntu());
    for _ in 0..300 {
        let words: String = (0..rng.range(1..9)).map(|_| *rng.pick(&pieces).unwrap()).collect();
        let font = rng
            .pick(&[ubuntu.clone(), Font::pixel(), Font::default()])
            .unwrap()
            .fallback(scripts());
        let mut text =
            Text::new(&words).font(font).align(*rng.pick(&[Align::Left, Align::Center]).unwrap());
        text.wrap = *rng.pick(&[None, Some(40.0), Some(0.0)]).unwrap();
        let all = boundaries(&text);
        let mut walked = [walk(&text, 0, true), walk(&text, 0, false)].concat();
        walked.sort();
        walked.dedup();
        assert_eq!(walked, all, "{words:?}");
        if text.measure().x == 0.0 {
            continue;
        }
        for at in all {
            let caret = text.caret(at);
            assert_eq!(text.offset_at(caret.center()), at, "{words:?} {:?}", text.wrap);
            let next = text.caret(text.beside(at, true));
            assert!(next.min.y != caret.min.y || next.min.x >= caret.min.x, "{words:?}");
        }
    }
}

#[test]
fn a_comma_between_latin_words_stays_on_their_side_where_a_hebrew_paragraph_wraps() {
    let text = line(Text::new("אב one, three")).font(Font::default().fallback(scripts()));
    let wrapped = text.wrap(9.0 * ADVANCE);
    let [word, comma] = [5..8, 8..9].map(|bytes| wrapped.selection(bytes)[0]);
    assert_near(wrapped.measure().y, 2.0 * LINE_HEIGHT);
    assert_near(comma.min.x, word.max.x);
}
