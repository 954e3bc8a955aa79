//! Random entries of every kind.

use std::sync::LazyLock;

use glam::{Affine2, Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::image;
use crate::{
    Atlas, Blend, Cap, Color, ColorMatrix, Entry, Geometry, Glow, Gradient, Image, Item, Join,
    Layer, Light, Particle, Particles, Path, Region, Sampling, Shape, Sprite, Stroke, Text, Tile,
    TileGrid,
};

/// One entry, a light with something in its way, or a layer with or without a mask.
pub fn group(
    transform: fn() -> BoxedStrategy<Affine2>,
    length: fn() -> BoxedStrategy<f32>,
) -> impl Strategy<Value = Vec<Entry>> {
    let plain = move || entry(transform(), item(length));
    let marker = |item| Entry::new(0, Affine2::IDENTITY, item);
    let light = length().prop_map(|radius| Light::new(radius).into());
    let shadow = shape(length).prop_map(|shape| Item::Shadow(Box::new(shape.geometry)));
    let matrix = select(vec![ColorMatrix::IDENTITY, ColorMatrix::saturation(3.0)]);
    let layer = (prop_oneof![Just(0.0), 0.0..2_f32], matrix)
        .prop_map(|(blur, color_matrix)| Layer { blur, color_matrix }.into());
    let mask = prop::option::of((any::<bool>(), plain()));
    prop_oneof![
        4 => plain().prop_map(|entry| vec![entry]),
        1 => (entry(transform(), light), entry(transform(), shadow)).prop_map(|(a, b)| vec![a, b]),
        1 => (entry(transform(), layer), vec(plain(), 0..3), mask).prop_map(move |(open, inside, mask)| {
            let mask = mask.map(|(is_inverted, it)| [marker(Item::Mask { is_inverted }), it]);
            let rest = mask.into_iter().flatten().chain([marker(Item::End)]);
            [open].into_iter().chain(inside).chain(rest).collect()
        }),
    ]
}

pub fn entry(
    transform: impl Strategy<Value = Affine2>,
    item: impl Strategy<Value = Item>,
) -> impl Strategy<Value = Entry> {
    let modes = vec![Blend::Add, Blend::Subtract, Blend::Multiply, Blend::Screen, Blend::Replace];
    let blend = prop_oneof![2 => Just(Blend::Alpha), 1 => select(modes)];
    (transform, item, prop_oneof![3 => Just(1.0), 1 => 0.0..1_f32], blend).prop_map(
        |(transform, item, opacity, blend)| {
            Entry::new(0, transform, item).opacity(opacity).blend(blend)
        },
    )
}

pub fn transform() -> impl Strategy<Value = Affine2> {
    let point = |range: std::ops::Range<f32>| (range.clone(), range).prop_map(Vec2::from);
    let scale = prop_oneof![
        select(vec![Vec2::ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)]),
        select(vec![0.5, 2.0, 3.0]).prop_map(Vec2::splat),
        point(-3.0..3.0),
    ];
    let angle =
        prop_oneof![3 => Just(0.0), 1 => Just(std::f32::consts::FRAC_PI_2), 2 => 0.0..7_f32];
    (scale, angle, point(-15.0..55.0))
        .prop_map(|(scale, angle, to)| Affine2::from_scale_angle_translation(scale, angle, to))
}

pub fn extreme_transform() -> BoxedStrategy<Affine2> {
    let wild = proptest::array::uniform6(extreme()).prop_map(|it| Affine2::from_cols_array(&it));
    prop_oneof![2 => wild, 1 => transform()].boxed()
}

pub fn extreme() -> BoxedStrategy<f32> {
    let magnitudes = vec![1e-42, 1e-20, 1e-7, 1e-3, 3e3, 1e6, 1e9, 1e11, 1e19, f32::MAX];
    let far = (select(magnitudes), -1.0..1_f32).prop_map(|(magnitude, factor)| magnitude * factor);
    prop_oneof![Just(0.0), -20.0..20_f32, far].boxed()
}

pub fn color() -> impl Strategy<Value = Color> {
    let random = any::<[u8; 4]>().prop_map(|[r, g, b, a]| Color::rgba(r, g, b, a));
    prop_oneof![Just(Color::WHITE), random]
}

pub fn item(length: fn() -> BoxedStrategy<f32>) -> impl Strategy<Value = Item> {
    let text = (select(vec!["Ag", "é@\n%", "\u{e123}j"]), length(), color())
        .prop_map(|(string, size, color)| Text { size, color, ..Text::new(string) });
    let copy = (length(), length(), -2.0..2_f32, color()).prop_map(|(x, y, lean, tint)| Particle {
        position: vec2(x, y),
        axis: vec2(1.0, lean),
        tint,
    });
    let particles = (sprite(), vec(copy, 0..3))
        .prop_map(|(sprite, copies)| Particles::new(sprite, Affine2::IDENTITY, copies));
    prop_oneof![
        1 => particles.prop_map(Item::from),
        1 => tile_grid().prop_map(Item::from),
        3 => sprite().prop_map(Item::from),
        3 => shape(length).prop_map(Item::from),
        1 => text.prop_map(Item::from),
    ]
}

pub fn sprite() -> impl Strategy<Value = Sprite> {
    let margins = proptest::array::uniform4(prop_oneof![Just(0), 0..4_u32]);
    let sampling = select(vec![Sampling::Nearest, Sampling::Bilinear]);
    (1..40_u32, 1..20_u32, margins, any::<(u32, bool, bool)>(), color(), sampling).prop_map(
        |(width, height, [left, top, right, bottom], (seed, flip_x, flip_y), tint, sampling)| {
            let sheet = |seed| noise(left + width + right, top + height + bottom, seed);
            Sprite::new(sheet(seed))
                .normal_map((seed % 5 < 2).then(|| sheet(seed / 5)))
                .region(Region::new(left, top, width, height))
                .flip(flip_x, flip_y)
                .tint(tint)
                .sampling(sampling)
        },
    )
}

/// Tiles whose sides are powers of two apart, so that a transposed one has an exact transform.
pub fn tile_grid() -> impl Strategy<Value = TileGrid> {
    let size = select(vec![(1, 1), (3, 3), (8, 8), (16, 16), (16, 16), (32, 32), (5, 10), (24, 6)]);
    let way = prop_oneof![Just([false; 3]), any::<[bool; 3]>()];
    let tile = (0..6_u32, way).prop_map(|(index, [flip_x, flip_y, transpose])| {
        Some(Tile::new(index).flip_x(flip_x).flip_y(flip_y).transpose(transpose))
    });
    let cells = vec(prop_oneof![1 => Just(None), 9 => tile], 0..40);
    (size, (0..3_u32, 0..3_u32), any::<u32>(), (1..8_u32, cells), color()).prop_map(
        |((width, height), (margin, spacing), seed, (columns, cells), tint)| {
            let sheet =
                |seed| noise(margin + 3 * (width + spacing), margin + 2 * (height + spacing), seed);
            let atlas = Atlas::new(sheet(seed), width, height).margin(margin).spacing(spacing);
            let sampling = if seed % 7 == 0 { Sampling::Bilinear } else { Sampling::Nearest };
            let atlas =
                atlas.sampling(sampling).normal_map((seed % 5 == 0).then(|| sheet(seed / 5)));
            let unflipped = |tile: Tile| if seed % 3 == 0 { Tile::new(tile.id()) } else { tile };
            TileGrid::new(atlas, columns, cells.into_iter().map(|it| it.map(unflipped))).tint(tint)
        },
    )
}

/// Part of a large image that is opaque but for a few holes, or none.
pub fn cover() -> impl Strategy<Value = Sprite> {
    static IMAGES: LazyLock<[Image; 2]> = LazyLock::new(|| {
        [255, 100].map(|hole| {
            image(110, 200, |x, y| {
                let alpha = if (x * 37 + y * y) % 211 == 0 { hole } else { 255 };
                Color::rgba(x as u8, y as u8, 90, alpha)
            })
        })
    });
    let region = (0..10_u32, 0..100_u32, 1..=100_u32, 1..=100_u32);
    (select(&IMAGES[..]), region, any::<(bool, bool)>(), color()).prop_map(
        |(image, (x, y, width, height), (flip_x, flip_y), tint)| {
            let region = Region::new(x, y, width, height);
            Sprite::new(image).region(region).flip(flip_x, flip_y).tint(tint)
        },
    )
}

/// An opaque, cut-out or translucent image, depending on the seed.
fn noise(width: u32, height: u32, seed: u32) -> Image {
    image(width, height, |x, y| {
        let [r, g, b, a] =
            (seed ^ (x * 7919 + y * 104_729)).wrapping_mul(0x9e37_79b1).to_le_bytes();
        let run = [255, 0, 255, 255, 0, a][(y * width + x) as usize / 24 % 6];
        Color::rgba(r, g, b, [255, run, a][seed as usize % 3])
    })
}

pub fn shape(length: fn() -> BoxedStrategy<f32>) -> impl Strategy<Value = Shape> {
    let points = || vec((length(), length()), 0..8);
    let geometry = prop_oneof![
        (length(), length()).prop_map(|(width, height)| Geometry::rect(width, height)),
        (length(), length(), length())
            .prop_map(|(w, h, radius)| Geometry::rounded_rect(w, h, radius)),
        length().prop_map(Geometry::circle),
        (length(), length()).prop_map(|(x, y)| Geometry::ellipse(x, y)),
        points().prop_map(Geometry::polygon),
        points().prop_map(Geometry::polyline),
        proptest::array::uniform4((length(), length())).prop_map(|[start, first, second, end]| {
            Geometry::path(Path::new(start).cubic_to(first, second, end).quad_to(first, start))
        }),
    ];
    let gradient =
        (length(), length(), [color(), color()]).prop_map(|(x, y, colors)| match x < y {
            true => Gradient::linear((x, 0.0), (0.0, y), colors),
            false => Gradient::radial((y, y), x, colors),
        });
    let glow = prop::option::weighted(0.1, (color(), 0.0..6_f32));
    let extras = (prop::option::weighted(0.2, gradient), glow, prop::bool::weighted(0.8));
    (geometry, color(), stroke(length), extras).prop_map(
        |(geometry, fill, stroke, (gradient, glow, anti_alias))| {
            let glow = glow.map(|(color, width)| Glow::new(color, width));
            Shape { geometry, fill: Some(fill), gradient, stroke: Some(stroke), glow, anti_alias }
        },
    )
}

fn stroke(length: fn() -> BoxedStrategy<f32>) -> impl Strategy<Value = Stroke> {
    let cap = select(vec![Cap::Butt, Cap::Round, Cap::Square]);
    let join = select(vec![Join::Miter, Join::Round, Join::Bevel]);
    (color(), length(), cap, join, prop::option::weighted(0.2, (length(), length()))).prop_map(
        |(color, width, cap, join, dash)| {
            let stroke = Stroke::new(color, width / 5.0).cap(cap).join(join);
            dash.into_iter().fold(stroke, |stroke, (length, gap)| stroke.dash(length, gap))
        },
    )
}
