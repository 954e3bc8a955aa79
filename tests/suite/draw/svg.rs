//! SVG files.

use base64::Engine;
use flipstage::prelude::*;
use flipstage::{Error, ErrorKind};

use super::{assert_close, extent, face, frame, grid, stage};

fn svg(side: u32, body: &str) -> Result<Image, Error> {
    let text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 8 8">{body}</svg>"#
    );
    Image::from_bytes("art.svg", text.as_bytes())
}

const ART: &str =
    r#"<path d="M1 1C9 0 9 5 2 7Z" fill="red"/><circle cx="5" cy="6" r="1.3" fill="blue"/>"#;

#[test]
fn a_drawing_is_as_sharp_at_any_size_as_one_made_at_that_size() {
    let small = Sprite::new(&svg(8, ART).unwrap());
    for side in [4, 8, 20, 64] {
        let made = Sprite::new(&svg(side, ART).unwrap());
        let shown = small.clone().size(side as f32, side as f32);
        assert_eq!(frame(64, scene![shown.clone()]), frame(64, scene![made.clone()]), "{side}");
        assert_eq!(
            frame(64, scene![shown.flip_x(true)]),
            frame(64, scene![made.flip_x(true)]),
            "{side}"
        );
    }
    let mut painted = Image::new(64, 64, Color::TRANSPARENT);
    painted
        .canvas()
        .transform(math::Affine2::from_scale(Vec2::splat(8.0)))
        .image(&small.image)
        .unwrap();
    assert_eq!(painted.to_png(), svg(64, ART).unwrap().to_png());
}

#[test]
fn a_region_of_a_drawing_is_sharp_too() {
    let art = svg(8, r#"<rect x="4.25" y="3" width="9" height="2.5" fill="red"/>"#).unwrap();
    let part =
        frame(64, scene![[Sprite::new(&art).region(Region::new(4, 4, 4, 2))], [Camera::zoom(8.0)]]);
    assert_eq!(
        [extent(&part, |it| it == Color::RED), extent(&part, |it| it != Color::BLACK)],
        [[18, 24, 48, 36]; 2]
    );
}

#[test]
fn a_drawing_far_larger_than_the_frame_costs_what_shows_and_is_still_sharp() {
    let half = Sprite::new(&svg(8, r#"<path d="M0 0H8V8Z" fill="red"/>"#).unwrap());
    let mut stage = stage(32, scene![Transform::IDENTITY.scaled(20_000.0), half]);
    assert!(allocation_counter::measure(|| _ = stage.frame()).bytes_max < 8 << 20);
    let frame = stage.frame().unwrap();
    assert!(
        grid(32, 32)
            .all(|(x, y)| x == y
                || frame.pixel(x, y) == if x > y { Color::RED } else { Color::BLACK })
    );
}

#[test]
fn drawings_are_equal_by_their_text_whatever_its_encoding() {
    let text = format!(
        "<?xml version=\"1.0\"?>\n<!-- é -->\n<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 8 8\">\n{ART}</svg>\n"
    );
    let load = |bytes: &[u8]| Image::from_bytes("art", bytes).unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, format!("\u{feff}\n{}", text.replace('\n', "\r\n")).into()] {
        assert_eq!(load(&bytes), load(text.as_bytes()));
    }
    // The two have the same pixels at their own size.
    assert_ne!(svg(8, "").unwrap(), svg(8, r#"<rect width=".01" height=".01"/>"#).unwrap());
}

#[test]
fn an_embedded_picture_is_drawn() {
    let data = base64::prelude::BASE64_STANDARD.encode(face().to_png());
    let own =
        svg(8, &format!(r#"<image width="8" height="8" href="data:image/png;base64,{data}"/>"#))
            .unwrap();
    assert!(grid(8, 8).all(|(x, y)| own.pixel(x, y) == face().pixel(x, y)));
}

#[test]
fn a_large_picture_is_decoded_once_and_averaged_where_it_is_shrunk() {
    let stripes =
        super::image(512, 512, |x, _| if x % 8 == 0 { Color::BLACK } else { Color::WHITE });
    let data = base64::prelude::BASE64_STANDARD.encode(stripes.to_png());
    let picture = format!(
        r#"<image id="a" width="8" height="8" href="data:application/octet-stream;base64,{data}"/>"#
    );
    let body = picture + &r##"<use href="#a"/>"##.repeat(50);
    assert!(allocation_counter::measure(|| _ = svg(64, &body)).bytes_max < 16 << 20);
    let own = svg(64, &body).unwrap();
    grid(64, 64).for_each(|(x, y)| assert_close(own.pixel(x, y).unwrap(), [223.0; 3], 1.0));
}

#[test]
fn a_large_pattern_is_drawn_once_for_all_its_paths() {
    let pattern = r#"<pattern id="p" width="999" height="999" patternUnits="userSpaceOnUse"><circle r="999" fill="red"/></pattern>"#;
    let body = pattern.to_owned() + &r#"<rect width="4" height="4" fill="url(#p)"/>"#.repeat(600);
    assert_eq!(svg(8, &body).unwrap().pixel(2, 2), Some(Color::RED));
}

#[test]
fn filters_give_what_their_definitions_say() {
    let filtered = |primitives: &str| {
        let filter = format!(
            r#"<filter id="f" filterUnits="userSpaceOnUse" x="0" y="0" width="8" height="8">{primitives}</filter>"#
        );
        svg(64, &format!(r#"{filter}<rect x="-8" y="-8" width="12" height="24" fill="red" filter="url(#f)"/>"#)).unwrap()
    };
    // A blurred edge follows the normal distribution: 0.31 is left half a deviation beyond it.
    let blurred = filtered(r#"<feGaussianBlur stdDeviation="0.625"/>"#);
    assert!(blurred.pixel(34, 32).unwrap().a.abs_diff(79) <= 4, "{:?}", blurred.pixel(34, 32));
    let shadow = r#"<feFlood flood-color="blue"/><feComposite in2="SourceAlpha" operator="in"/><feOffset dx="1"/>
        <feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>"#;
    assert_eq!(
        [31, 39, 40].map(|x| filtered(shadow).pixel(x, 9).unwrap()),
        [Color::RED, Color::BLUE, Color::TRANSPARENT]
    );
    let inverted =
        filtered(r#"<feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 1  0 0 0 -1 1"/>"#);
    assert_eq!([9, 50].map(|x| inverted.pixel(x, 9).unwrap()), [Color::TRANSPARENT, Color::BLUE]);
    let across = r#"<filter id="f" x="-9" y="-9" width="19" height="19"><feGaussianBlur stdDeviation="1 0"/></filter>"#;
    let turned = svg(
        8,
        &format!(
            r#"{across}<rect x="3" y="-5" width="2" height="2" transform="rotate(90)" filter="url(#f)"/>"#
        ),
    );
    assert_eq!(
        [(2, 4), (4, 2)].map(|(x, y)| turned.as_ref().unwrap().pixel(x, y).unwrap().a > 0),
        [false, true]
    );
    // Half of the light is 188 in sRGB.
    let halved =
        filtered(r#"<feComposite in2="SourceAlpha" operator="arithmetic" k2=".5" k3=".5"/>"#);
    assert_close(halved.pixel(9, 9).unwrap(), [188.0, 0.0, 0.0], 1.0);
}

#[test]
fn gradients_and_masks_can_mix_linear_light() {
    let ramp = r#"<linearGradient id="g" color-interpolation="linearRGB"><stop/><stop offset="1" stop-color="white"/></linearGradient>"#;
    let ramp = svg(9, &format!(r#"{ramp}<rect width="8" height="8" fill="url(#g)"/>"#)).unwrap();
    assert_close(ramp.pixel(4, 4).unwrap(), [188.0; 3], 1.0);
    let mask = r##"<mask id="m" color-interpolation="linearRGB"><rect width="8" height="8" fill="#bcbcbc"/></mask>"##;
    let masked = svg(9, &format!(r#"{mask}<rect width="8" height="8" mask="url(#m)"/>"#)).unwrap();
    assert_eq!(masked.pixel(4, 4).unwrap().a, 128);
}

#[test]
fn a_loop_of_references_ends() {
    for (tag, key) in
        [("mask", "mask"), ("clipPath", "clip-path"), ("pattern", "fill"), ("marker", "marker-end")]
    {
        for length in [1, 2, 3, 5] {
            let shape = |to| format!(r#"<path d="M0 0H8V8" {key}="url(#n{to})"/>"#);
            let link = |n| {
                format!(
                    r#"<{tag} id="n{n}" width="1" height="1">{}</{tag}>"#,
                    shape((n + 1) % length)
                )
            };
            let body = (0..length).map(link).collect::<String>() + &shape(0);
            assert!(svg(8, &body).is_ok(), "{body}");
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let chain: String = (0..5000)
        .map(|n| {
            format!(
                r#"<mask id="m{n}"><rect width="8" height="8" mask="url(#m{})"/></mask>"#,
                n + 1
            )
        })
        .collect();
    let doubling: String = (0..40)
        .map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n + 1))
        .collect();
    for (side, body, kind, words) in [
        (
            8,
            "\n<text>Hello</text>",
            ErrorKind::Unsupported,
            "line 2 has text: convert the text to paths",
        ),
        (
            8,
            r#"<image href="/etc/hostname"/>"#,
            ErrorKind::Unsupported,
            "a link to the picture `/etc/hostname`",
        ),
        (
            8,
            r#"<image href="data:image/png;base64,/w=="/>"#,
            ErrorKind::Invalid,
            "its embedded picture",
        ),
        (
            8,
            r#"<filter id="f"><feTurbulence/></filter><rect width="8" height="8" filter="url(#f)"/>"#,
            ErrorKind::Unsupported,
            "`feTurbulence`",
        ),
        (8, "<foreignObject><p>Hello</p></foreignObject>", ErrorKind::Unsupported, "has HTML"),
        (
            8,
            r#"<foreignObject><div style="background:conic-gradient(red,blue)"/></foreignObject>"#,
            ErrorKind::Unsupported,
            "has HTML",
        ),
        (8, r#"<use href="icons.svg#coin"/>"#, ErrorKind::Unsupported, "`icons.svg#coin`"),
        (8, "<flowRoot><flowPara>Hello</flowPara></flowRoot>", ErrorKind::Unsupported, "has text"),
        (
            8,
            r##"<defs><text id="t">Hello</text></defs><use href="#t"/>"##,
            ErrorKind::Unsupported,
            "has text",
        ),
        (
            8,
            r#"<marker id="m" orient="auto"/><path d="M0 0H8" marker-end="url(#m)"/>"#,
            ErrorKind::Unsupported,
            "a marker that turns",
        ),
        (
            500,
            &format!(r#"<path d="M0 0{}"/>"#, " 8 8 1 0".repeat(30_000)),
            ErrorKind::Limit,
            "pixels to paint",
        ),
        (8, "<g>", ErrorKind::Invalid, "not a valid SVG file"),
        (99_999, "", ErrorKind::Limit, "99999 by 99999 pixels"),
        (8, &"<g>".repeat(100_000), ErrorKind::Limit, "elements within each other"),
        (8, &r#"<g a="/>">"#.repeat(100_000), ErrorKind::Limit, "elements within each other"),
        (8, &chain, ErrorKind::Limit, "a chain of more than"),
        (8, &doubling, ErrorKind::Limit, "elements"),
        (
            8,
            r#"<path d="M0 0H8" stroke="red" stroke-dasharray="1e-5"/>"#,
            ErrorKind::Limit,
            "dashes",
        ),
    ] {
        let error = svg(side, body).unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with("cannot load `art.svg`: ")
                && message.contains(words)
                && error.kind() == kind,
            "{message}"
        );
    }
    let spare = r#"<style>.a, .b { display: none }</style><text class="c b">Note</text><defs><text>Note</text><marker id="m" orient="auto"/></defs>"#;
    assert!(svg(8, spare).is_ok());
    assert!(svg(8, r#"<text> </text><g style="display: none"><text>Note</text></g>"#).is_ok());
}

#[test]
fn no_damaged_number_makes_a_drawing_panic() {
    let (text, mut rng, mut successes) = (include_str!("specimen.svg"), Rng::new(5), 0);
    let digits: Vec<usize> =
        text.match_indices(char::is_numeric).map(|(index, _)| index).skip(11).collect();
    for _ in 0..150 {
        let mut text = text.to_owned();
        let mut places = [(); 3].map(|()| digits[rng.range(0..digits.len())]);
        places.sort_unstable();
        for at in places.into_iter().rev() {
            text.replace_range(
                at..=at,
                ["0", "-9", "9e8", "9e37", "1e-9", "9999"][rng.range(0..6_usize)],
            );
        }
        let Ok(image) = Image::from_bytes("art.svg", text.as_bytes()) else { continue };
        frame(48, scene![Transform::IDENTITY.scaled(1.3), Sprite::new(&image)]);
        successes += 1;
    }
    assert!(successes > 100, "{successes}");
}
