//! The palette, the props and the layout that all pages share.

use flipstage::prelude::*;

pub const NIGHT: Color = Color::hex(0x171428);
pub const PANEL: Color = Color::hex(0x2b2746);
pub const MIST: Color = Color::hex(0xb9b6d8);
pub const GOLD: Color = Color::hex(0xffc53d);
pub const CORAL: Color = Color::hex(0xf2545b);
pub const MINT: Color = Color::hex(0x5fd0a0);
pub const SKY: Color = Color::hex(0x5ea6e4);

/// Twelve captioned exhibits, in rows of four.
pub fn grid(exhibits: [(&str, Node); 12]) -> Node {
    scene![for (index, (caption, exhibit)) in exhibits.into_iter().enumerate() {
        let (column, row) = ((index % 4) as f32, (index / 4) as f32);
        [
            Transform::xy(158.0 * column - 237.0, 102.0 - 120.0 * row),
            Shape::rounded_rect(152.0, 114.0, 8.0).fill(PANEL),
            [Transform::xy(0.0, 8.0), [exhibit]],
            [Transform::xy(0.0, -46.0), Text::new(caption).size(11.0).color(MIST)],
        ];
    }]
}

/// One of the bird's three pictures.
pub fn cel(index: u32) -> Region {
    Region::new(20 * index, 0, 20, 16)
}

pub fn bird() -> Sprite {
    sheet().region(cel(1)).size(40.0, 32.0)
}

pub fn sheet() -> Sprite {
    Sprite::new(asset!("../flappy/art/bird.png"))
}

pub fn star(radius: f32) -> Shape {
    Shape::polygon((0..10).map(|corner| {
        let reach = if corner % 2 == 0 { radius } else { radius * 0.45 };
        Vec2::from_angle(PI / 2.0 + corner as f32 * TAU / 10.0) * reach
    }))
}

pub fn wave() -> Path {
    Path::new((-55.0, -15.0)).cubic_to((-15.0, 90.0), (15.0, -90.0), (55.0, 15.0))
}

/// Side by side, this far apart.
pub fn row<const N: usize>(spacing: f32, nodes: [Node; N]) -> Node {
    scene![for (index, node) in nodes.into_iter().enumerate() {
        [Transform::xy((index as f32 - (N - 1) as f32 / 2.0) * spacing, 0.0), [node]]
    }]
}
