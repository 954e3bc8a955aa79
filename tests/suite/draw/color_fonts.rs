//! Fonts whose glyphs are pictures.

use epaint_default_fonts::HACK_REGULAR;
use flipstage::prelude::*;

use super::frame;

/// Its heart, glyph 1, has no outline. Its layers are glyph 2, a red square, and a yellow one inside.
const HEART: &[u8] = include_bytes!("colour_layers.ttf");

/// A tag, and the content as 16-bit words.
type Table = (&'static [u8; 4], &'static [u16]);

/// Each gives glyph 1 a picture, and the name is that of its kind.
const PICTURES: [(&str, &[Table]); 4] = [
    (
        "COLR",
        &[(
            b"COLR",
            &[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 10, 0x200, 0x40, 0],
        )],
    ),
    ("SVG", &[(b"SVG ", &[0, 0, 10, 0, 0, 1, 1, 1, 0, 14, 0, 6, 0x3c73, 0x7667, 0x2f3e])]),
    (
        "sbix",
        &[(
            b"sbix",
            &[
                1, 1, 0, 1, 0, 12, 16, 72, 0, 24, 0, 24, 0, 34, 0, 34, 0, 34, 0, 0, 0x6a70, 0x6720,
                0,
            ],
        )],
    ),
    (
        "CBDT",
        &[
            (b"CBDT", &[3, 0, 0x101, 1, 0x100, 0, 0x100]),
            (
                b"CBLC",
                &[
                    3, 0, 0, 1, 0, 56, 0, 24, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1,
                    0x1010, 0x2001, 1, 1, 0, 8, 1, 17, 0, 4, 0, 0, 0, 10,
                ],
            ),
        ],
    ),
];

/// Maps `A` to the square, and the heart to glyph 1.
const WITH_LETTER: Table = (
    b"cmap",
    &[0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2, 0, 65, 0, 65, 0, 2, 0, 0x2764, 0, 0x2764, 0, 1],
);

/// The font without its `COLR` table, and with these in place of its own.
fn rebuilt(font: &[u8], new: &[Table]) -> Result<Font, flipstage::Error> {
    let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, byte| sum << 8 | usize::from(*byte));
    let mut tables = std::collections::BTreeMap::new();
    for record in font[12..].chunks(16).take(number(&font[4..6])) {
        tables
            .insert(&record[..4], font[number(&record[8..12])..][..number(&record[12..])].to_vec());
    }
    tables.remove(&b"COLR"[..]);
    for (tag, words) in new {
        tables.insert(&tag[..], words.iter().flat_map(|word| word.to_be_bytes()).collect());
    }
    let (mut head, mut body) =
        (vec![0, 1, 0, 0, 0, tables.len() as u8, 0, 0, 0, 0, 0, 0], Vec::new());
    for (tag, bytes) in &tables {
        let place = [0, 12 + 16 * tables.len() + body.len(), bytes.len()];
        head.extend(
            tag.iter().copied().chain(place.into_iter().flat_map(|it| (it as u32).to_be_bytes())),
        );
        body.extend(bytes);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    Font::from_bytes("emoji.ttf", &[head, body].concat())
}

#[test]
fn colour_layers_are_drawn_in_their_colours_and_fade_with_the_text() {
    let heart =
        Text::new('\u{2764}').font(Font::from_bytes("heart.ttf", HEART).unwrap()).size(40.0);
    for turn in [0.0, 0.05] {
        let drawn = frame(40, scene![heart.clone(), Transform::IDENTITY.rotated(turn)]);
        let row = [1, 7, 20].map(|x| drawn.pixel(x, 20));
        assert_eq!(row, [Color::BLACK, Color::hex(0xff0000), Color::hex(0xffff00)]);
    }
    let faded = frame(40, scene![heart.color(Color::BLUE.with_alpha(128))]);
    assert_eq!(faded.pixel(7, 20), Color::hex(0x800000));
}

#[test]
fn a_font_of_other_pictures_is_refused_with_their_kind() {
    for (kind, tables) in PICTURES {
        let message = rebuilt(HEART, tables).unwrap_err().to_string();
        assert!(["emoji.ttf", "colour", kind].iter().all(|it| message.contains(it)), "{message}");
    }
}

#[test]
fn a_font_with_letters_loads_and_shows_such_a_picture_as_missing() {
    for (kind, tables) in PICTURES {
        let font = rebuilt(HEART, &[tables, &[WITH_LETTER]].concat()).unwrap();
        let draw = |it: char| frame(40, scene![Text::new(it).font(&font)]);
        assert_eq!(draw('\u{2764}'), draw('?'), "{kind}");
        assert!(draw('?') != draw('A') && draw('?') != frame(40, scene![]), "{kind}");
    }
}

#[test]
fn outlines_are_drawn_where_a_font_has_pictures_too() {
    let all: Table = (b"SVG ", &[0, 0, 10, 0, 0, 1, 0, 9999, 0, 14, 0, 6, 0x3c73, 0x7667, 0x2f3e]);
    let text = Text::new("a b\u{a0}c");
    let font = rebuilt(HACK_REGULAR, &[all]).unwrap();
    assert_eq!(frame(60, scene![text.clone().font(font)]), frame(60, scene![text]));
}
