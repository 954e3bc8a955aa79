//! The pages that show kinds of node.

use flipstage::prelude::*;

use super::exhibit::{CORAL, GOLD, MINT, MIST, PANEL, SKY, bird, grid, row, sheet, star, wave};

pub fn sprites_and_text() -> Node {
    let spinning = |sampling| scene![bird().size(60.0, 48.0).sampling(sampling), spin(0.1)];
    let pivot = scene![[bird().anchor(0.0, 0.0), spin(0.2)], [Shape::circle(2.5).fill(GOLD)]];
    let tinted = [0.0, 0.6, 1.0].map(|amount| scene![bird().tint(SKY).tint_amount(amount)]);
    let font =
        Font::from_bytes("Ubuntu Light", epaint_default_fonts::UBUNTU_LIGHT).expect("a font");
    let verse = |align| Text::new("Words wrap to a width").size(11.0).wrap(56.0).align(align);
    grid([
        ("image", scene![sheet().size(120.0, 32.0)]),
        (
            "region, flip",
            row(44.0, [scene![bird()], scene![bird().flip_x(true)], scene![bird().flip_y(true)]]),
        ),
        ("anchor", pivot),
        ("tint, amount", row(44.0, tinted)),
        ("nearest, bilinear", row(68.0, [Sampling::Nearest, Sampling::Bilinear].map(spinning))),
        ("nine-slice", scene![plaque(), there_and_back(Action::resize_by(70.0, 30.0, 1.5))]),
        ("alpha, down the tree", scene![Alpha(0.4), row(24.0, [(); 3].map(|()| scene![bird()]))]),
        ("z", row(26.0, [0.0, 1.0, 0.0].map(|z| scene![bird(), Transform::IDENTITY.z(z)]))),
        ("text, Unicode", scene![Text::new("Grüße\nΓειά Привет").size(18.0).color(GOLD)]),
        (
            "wrap, align",
            row(4.0, [scene![verse(Align::Right).color(MINT)], scene![verse(Align::Left)]]),
        ),
        ("your font, kerning", scene![Text::new("AVATAR\nTo office").font(font).size(24.0)]),
        ("pixel font", scene![Text::new("Crisp at\n8, 16, 24").font(Font::pixel()).color(MINT)]),
    ])
}

pub fn shapes() -> Node {
    let stroke = |points: &[(f32, f32)]| Shape::line(points.iter().copied()).stroke(SKY, 12.0);
    let caps = [Cap::Butt, Cap::Round, Cap::Square]
        .map(|cap| scene![stroke(&[(0.0, -20.0), (0.0, 20.0)]).cap(cap)]);
    let peak = [(-14.0, -18.0), (0.0, 12.0), (14.0, -18.0)];
    let joins =
        [Join::Miter, Join::Round, Join::Bevel].map(|join| scene![stroke(&peak).join(join)]);
    let sunset = Gradient::linear((-55.0, 0.0), (55.0, 0.0), [SKY, CORAL, GOLD]);
    let edges = [true, false]
        .map(|is_smooth| scene![star(26.0).fill(MINT).anti_alias(is_smooth), spin(0.05)]);
    grid([
        (
            "rect, rounded",
            row(
                64.0,
                [
                    scene![Shape::rect(50.0, 50.0).fill(CORAL)],
                    scene![Shape::rounded_rect(50.0, 50.0, 14.0).fill(GOLD)],
                ],
            ),
        ),
        (
            "circle, ellipse",
            row(
                64.0,
                [
                    scene![Shape::circle(25.0).fill(MINT)],
                    scene![Shape::ellipse(30.0, 16.0).fill(SKY)],
                ],
            ),
        ),
        ("polygon", scene![star(36.0).fill(GOLD).stroke(CORAL, 3.0), spin(0.1)]),
        ("line", scene![Shape::line([(-55.0, -20.0), (-20.0, 20.0), (10.0, -10.0), (55.0, 25.0)])]),
        ("path", scene![Shape::path(wave()).stroke(CORAL, 4.0)]),
        ("linear gradient", scene![Shape::rounded_rect(110.0, 56.0, 8.0).gradient(sunset)]),
        (
            "radial gradient",
            scene![Shape::circle(34.0).gradient(Gradient::radial(
                (-10.0, 10.0),
                48.0,
                [Color::WHITE, SKY, PANEL]
            ))],
        ),
        ("glow", scene![star(24.0).fill(Color::WHITE).glow(GOLD, 12.0)]),
        ("caps", row(34.0, caps)),
        ("joins", row(46.0, joins)),
        (
            "dash",
            scene![
                Shape::circle(30.0).stroke(MINT, 4.0).cap(Cap::Round).dash(9.0, 9.85),
                spin(0.05)
            ],
        ),
        ("anti-aliasing on, off", row(64.0, edges)),
    ])
}

pub fn layers() -> Node {
    let blend = |blend: Blend| {
        let ground = Gradient::linear((-55.0, 0.0), (55.0, 0.0), [Color::BLACK, SKY, Color::WHITE]);
        scene![
            [Shape::rect(110.0, 36.0).gradient(ground)],
            [Shape::ellipse(46.0, 30.0).fill(CORAL.with_alpha(190)), blend],
        ]
    };
    let flock = || row(24.0, [(); 3].map(|()| scene![bird()]));
    let stripes = scene![
        spin(0.1),
        for stripe in -6..=6 {
            [
                Transform::xy(stripe as f32 * 12.0, 0.0),
                Shape::rect(12.0, 150.0).fill(if stripe % 2 == 0 { GOLD } else { CORAL }),
            ]
        }
    ];
    let holed = Crop::new(star(22.0)).inverted();
    grid([
        ("alpha", blend(Blend::Alpha)),
        ("add", blend(Blend::Add)),
        ("subtract", blend(Blend::Subtract)),
        ("multiply", blend(Blend::Multiply)),
        ("screen", blend(Blend::Screen)),
        ("replace", blend(Blend::Replace)),
        ("crop to a shape", scene![Crop::new(star(38.0)), [stripes.clone()]]),
        ("crop to text", scene![Crop::new(Text::new("Flip").size(54.0)), [stripes]]),
        ("inverted crop", scene![holed, [Shape::circle(34.0).fill(MINT)]]),
        ("opacity as one layer", scene![Effect::new().opacity(0.4), flock()]),
        ("blur", scene![Effect::new().blur(2.5), flock()]),
        ("colour matrix", scene![Effect::new().color_matrix(ColorMatrix::INVERT), flock()]),
    ])
}

pub fn camera() -> Node {
    let circuit = Path::new((0.0, 0.0))
        .cubic_to((300.0, 260.0), (300.0, -260.0), (0.0, 0.0))
        .cubic_to((-300.0, 260.0), (-300.0, -260.0), (0.0, 0.0));
    let sway = there_and_back(Action::rotate_by(0.3, 3.0));
    scene![
        for index in 0..17 * 11 {
            let place = vec2((index % 17 - 8) as f32, (index / 17 - 5) as f32) * 60.0;
            [Transform::at(place), star(6.0 + (index * 7 % 9) as f32).fill(PANEL)];
        },
        [Shape::path(circuit.clone()).stroke(MINT, 2.0).dash(8.0, 8.0)],
        [Name::new("pilot"), bird(), Action::follow_at(&circuit, 140.0).facing().forever()],
        [
            Camera::zoom(1.5),
            Follow::new("pilot").lag(0.4),
            sway,
            [
                Transform::xy(0.0, -176.0),
                Text::new("It follows, zooms and turns. This line is its child.")
                    .size(13.0)
                    .color(MIST),
            ],
        ],
    ]
}

/// A frame whose corners keep their size.
fn plaque() -> Sprite {
    let pixels = (0..12 * 12).flat_map(|index| {
        let inset = |along: i32| along.min(11 - along);
        let (x, y) = (inset(index % 12), inset(index / 12));
        let color = match x.min(y) {
            _ if x < 5 && y < 5 => CORAL,
            0 => Color::TRANSPARENT,
            1..4 => GOLD,
            _ => SKY,
        };
        [color.r, color.g, color.b, color.a]
    });
    let image = Image::from_rgba(12, 12, &pixels.collect::<Vec<u8>>()).expect("12 by 12 pixels");
    Sprite::new(&image).nine_slice(5).size(40.0, 30.0)
}

fn spin(turns_a_second: f32) -> Action {
    Action::rotate_by(TAU, 1.0 / turns_a_second).forever()
}

fn there_and_back(action: Action) -> Action {
    action.clone().then(action.reversed()).ease(Ease::SineInOut).forever()
}
