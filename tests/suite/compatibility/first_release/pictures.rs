//! Each kind of node, held to the pixels of the first release.

use flipstage::draw::{Space, bounds, convert_point, nodes_at};
use flipstage::prelude::*;
use flipstage_golden::play;

/// Two frames of 8 by 8 pixels.
fn checks() -> Image {
    let texel =
        |index: u8| [index % 16 * 16, index / 16 * 32, 255 * ((index / 2 + index / 32) % 2), 255];
    Image::from_rgba(16, 8, &(0..128).flat_map(texel).collect::<Vec<u8>>()).unwrap()
}

fn exhibits() -> Vec<Node> {
    let image = checks();
    let sheet = SpriteSheet::grid(&image, 8, 8).with_clip("blink", [0, 1], 0.25);
    let sprite = Sprite::new(&image).region(Region::new(0, 0, 8, 8)).size(24.0, 24.0);
    let dusk = Gradient::linear((0.0, -12.0), (0.0, 12.0), [Color::ORANGE, Color::BLUE]);
    let road = Path::new((-14.0, -10.0)).cubic_to((-4.0, 30.0), (4.0, -30.0), (14.0, 10.0));
    let sparks = Emitter::new().dots(4.0).rate(60.0).lifetime(0.3..0.5).speed(10.0..30.0);
    let wedge = Shape::polygon([(-12.0, -10.0), (12.0, -10.0), (0.0, 12.0)]).fill(Color::GREEN);
    vec![
        scene![sprite.clone().flip_x(true).tint(Color::RED).tint_amount(0.5)],
        scene![sprite.clone().sampling(Sampling::Bilinear), Action::rotate_by(1.0, 1.0)],
        scene![sheet.sprite(0).size(16.0, 16.0), Animation::new(&sheet, "blink")],
        scene![Crop::new(Shape::circle(11.0)), [sprite.nine_slice(2)]],
        scene![Shape::rounded_rect(26.0, 24.0, 6.0).gradient(dusk), Name::new("dusk")],
        scene![Shape::path(road).stroke(Color::WHITE, 2.0).cap(Cap::Round).dash(5.0, 4.0)],
        scene![Shape::ellipse(8.0, 5.0).fill(Color::WHITE).glow(Color::YELLOW, 8.0)],
        scene![wedge.clone().stroke(Color::WHITE, 3.0).join(Join::Bevel), Alpha(0.6)],
        scene![Effect::new().blur(1.5).color_matrix(ColorMatrix::INVERT), [wedge]],
        scene![Text::new("Flip stage").size(10.0).wrap(34.0)],
        scene![sparks.color(Color::CYAN), Blend::Add, [Field::vortex(200.0)]],
        scene![
            Light::new(30.0).color(Color::ORANGE),
            [Transform::xy(8.0, 0.0), Shape::rect(4.0, 8.0), CastsShadow]
        ],
    ]
}

#[test]
fn every_kind_of_node() {
    let hall = scene![for (index, exhibit) in exhibits().into_iter().enumerate() {
        let (column, row) = ((index % 4) as f32, (index / 4) as f32);
        [exhibit, Transform::xy(column * 36.0 - 54.0, 36.0 - row * 36.0)];
    }];
    let game = Game::new("hall", 144, 108).background(Color::hex(0x404858)).spawn(hall);
    let mut play = play!(game, seed = 7);
    play.ticks(20).golden("hall");

    let (world, dusk) = (play.world(), play.world().named("dusk").unwrap());
    let point = convert_point(world, vec2(-54.0, 0.0), Space::Screen, Space::World).unwrap();
    assert_eq!(nodes_at(world, point), [dusk]);
    assert_eq!(bounds(world, dusk), Some(Bounds::new((-67.0, -12.0), (-41.0, 12.0))));
}
