//! Pictures that between them take every way in which vector art, shaders and meshes are drawn, and
//! each decoder of pictures. The check of platforms draws them too.

use flipstage::draw::{FillRule, Paint, Repeat};
use flipstage::math::Affine2;
use flipstage::prelude::*;

const TEAL: Color = Color::hex(0x3ec6b0);
const CORAL: Color = Color::hex(0xf2685c);
const GOLD: Color = Color::hex(0xffd54a);

pub fn all() -> [(&'static str, Node); 6] {
    let svg = Sprite::new(asset!("specimen.svg"));
    [
        ("canvas", scene![Sprite::new(&canvas())]),
        ("curves", scene![Sprite::new(&curves(0, 40))]),
        ("svg", scene![svg.clone()]),
        ("shaders", shaders(&svg.region(Region::new(0, 0, 32, 32)).size(24.0, 24.0))),
        ("meshes", meshes()),
        ("decoders", decoders()),
    ]
}

pub fn game(node: Node) -> Game {
    Game::new("specimen", 160, 64).background(Color::hex(0x1c2236)).spawn(node)
}

/// Random cubic curves that leave the image, where tiny-skia would call the system's maths library.
pub fn curves(seed: u64, count: u32) -> Image {
    let (mut image, mut rng) = (Image::new(160, 64, Color::TRANSPARENT), Rng::new(seed));
    for index in 0..count {
        let [a, b, c, d] = [(); 4].map(|()| vec2(rng.range(-80.0..240.0), rng.range(-60.0..120.0)));
        let (path, color) =
            (Path::new(a).cubic_to(b, c, d), Color::hsl(index as f32 * 47.0, 0.7, 0.6));
        let mut canvas = image
            .canvas()
            .opacity(0.4)
            .cap(Cap::Round)
            .dashes([9.0, 5.0].repeat(index as usize % 2), 0.0);
        if index % 3 == 0 { canvas.fill(path, color) } else { canvas.stroke(path, color, 2.5) }
            .unwrap();
    }
    image
}

fn canvas() -> Image {
    use Composite::{ColorBurn, ColorDodge, Erase, Hue, Overlay};
    let (mut image, disc, colors) =
        (Image::new(160, 64, Color::TRANSPARENT), Geometry::circle(14.0), [GOLD, CORAL, TEAL]);
    let paints: [Paint; 5] = [
        Paint::from(Gradient::linear((0.0, 0.0), (5.0, 3.0), colors)).repeat(Repeat::Mirror),
        Gradient::radial((0.0, 0.0), 14.0, [GOLD, CORAL, Color::TRANSPARENT]).into(),
        Gradient::two_point(((-6.0, -6.0), 1.0), ((0.0, 0.0), 14.0), colors).into(),
        Gradient::sweep((0.0, 0.0), 1.0, colors).into(),
        Paint::pattern(&checks()).sampling(Sampling::Bilinear).transform(Affine2::from_angle(0.4)),
    ];
    let star =
        Geometry::polygon((0..5).map(|corner| Vec2::from_angle(TAU * 0.4 * corner as f32) * 15.0));
    for ((paint, mode), x) in paints
        .iter()
        .zip([Erase, Overlay, ColorDodge, ColorBurn, Hue])
        .zip([16.0, 48.0, 80.0, 112.0, 144.0])
    {
        image.canvas().at((x, 16.0)).fill(&disc, paint).unwrap();
        let mut below = image.canvas().at((x, 48.0)).clip(Geometry::rounded_rect(26.0, 26.0, 4.0));
        below.fill(&disc, paint).unwrap();
        below.composite(mode).rule(FillRule::EvenOdd).fill(&star, Color::hex(0x5070e0)).unwrap();
    }
    image
}

fn checks() -> Image {
    let mut image = Image::new(24, 24, TEAL);
    image.update(
        image.region(),
        |x, y, old| if (x / 4 + y / 4) % 2 == 0 { old } else { Color::WHITE },
    );
    image
}

fn shaders(sprite: &Sprite) -> Node {
    let shaders = [
        Shader::palette_swap([(TEAL, CORAL)]),
        Shader::outline(GOLD, 2.0),
        Shader::dissolve(0.4),
        Shader::ripple(2.5, 12.0, 1.0),
        Shader::crt(),
    ];
    let columns = shaders.into_iter().zip([-64.0, -32.0, 0.0, 32.0, 64.0]).map(|(shader, x)| {
        scene![
            Transform::xy(x, 0.0),
            shader,
            [Transform::xy(0.0, 16.0), Sprite::new(&checks())],
            [Transform::xy(0.0, -16.0).rotated(0.3), sprite.clone()],
        ]
    });
    scene![..columns]
}

fn meshes() -> Node {
    let corners = [(-20.0, -20.0, CORAL), (20.0, -14.0, TEAL), (-4.0, 24.0, GOLD)];
    let mut flag = Mesh::grid(&checks(), 8, 2).sampling(Sampling::Bilinear);
    flag.vertices.iter_mut().for_each(|it| it.position.y += 2.0 * math::sin(it.position.x / 3.0));
    let trail = (0..40).map(|index| {
        let (share, radius) = ((index / 2) as f32 / 19.0, [14.0, 22.0][index % 2]);
        Vertex::new(Vec2::from_angle(5.0 * share) * radius)
            .color(Color::TRANSPARENT.lerp(GOLD, share))
    });
    scene![
        [
            Transform::xy(-54.0, 0.0),
            Mesh::new(corners.map(|(x, y, it)| Vertex::new((x, y)).color(it)), [[0, 1, 2]])
        ],
        [Transform::IDENTITY.scaled(1.7), flag],
        [Transform::xy(52.0, 0.0), Mesh::strip(trail), Blend::Add],
    ]
}

/// A progressive JPEG with halved colour, an interlaced GIF, and a stripe in each of Aseprite's blend modes.
fn decoders() -> Node {
    scene![
        [Transform::xy(-44.0, 16.0), Sprite::new(asset!("specimen.jpg"))],
        [Transform::xy(-44.0, -16.0), asset!("specimen.gif").sprite(0)],
        [Transform::xy(36.0, 0.0), asset!("specimen.aseprite").sprite(0)],
    ]
}
