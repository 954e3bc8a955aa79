//! A grid of tiles against the same tiles as sprites, and against a formula.

use glam::{Affine2, Vec2, vec2};
use proptest::prelude::*;
use proptest::sample::select;

use super::arbitrary::{entry, tile_grid};
use super::{at, draw, draw_one, grid, image, list, render, seeded};
use crate::{
    Atlas, Bounds, Color, Entry, Item, Layer, Light, Region, Renderer, Sampling, Sprite, Tile,
    TileGrid,
};

/// Two tiles of 4 by 4, at a margin of 1 and a spacing of 2, in which every texel differs.
fn pair() -> Atlas {
    Atlas::new(image(12, 6, |x, y| Color::rgb(x as u8, y as u8, 9)), 4, 4).margin(1).spacing(2)
}

/// Transforms whose products with a cell's corner are exact in `f32`.
fn exact_transform() -> impl Strategy<Value = Affine2> {
    let eighth = |most: i16| (-most..most).prop_map(|it| f32::from(it) / 8.0);
    let axes = prop_oneof![
        3 => Just([1.0, 0.0, 0.0, 1.0]),
        1 => select(vec![[2.0, 0.0, 0.0, 2.0], [-1.0, 0.0, 0.0, 1.0], [0.0, 1.0, -1.0, 0.0]]),
        2 => proptest::array::uniform4(eighth(20)),
    ];
    (axes, eighth(300), eighth(300))
        .prop_map(|([a, b, c, d], x, y)| Affine2::from_cols_array(&[a, b, c, d, x, y]))
}

fn as_sprites(whole: &Entry) -> Vec<Entry> {
    let Item::TileGrid(tiles) = &whole.item else { unreachable!() };
    let (atlas, cut) = (&tiles.atlas, tiles.atlas.cut());
    let size = vec2(atlas.tile_width() as f32, atlas.tile_height() as f32);
    let sprites = (0..).zip(&*tiles.cells).filter_map(|(number, tile): (u32, _)| {
        let tile = (*tile)?;
        let sprite = Sprite::new(atlas.image().clone()).region(atlas.region(tile.id())?);
        let sprite =
            sprite.tint(tiles.tint).sampling(cut.sampling).normal_map(cut.normal_map.clone());
        let cell = vec2((number % tiles.columns) as f32, (number / tiles.columns) as f32);
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let flips = vec2(sign(tile.is_flipped_x()), sign(tile.is_flipped_y()));
        let swap = match tile.is_transposed() {
            true => {
                Affine2::from_cols(Vec2::Y * size.y / size.x, Vec2::X * size.x / size.y, Vec2::ZERO)
            }
            false => Affine2::IDENTITY,
        };
        let own = Affine2::from_scale_angle_translation(flips, 0.0, (cell + 0.5) * size)
            * Affine2::from_translation(size * -0.5)
            * swap;
        Some(Entry { transform: whole.transform * own, item: sprite.into(), ..whole.clone() })
    });
    sprites.collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_grid_gives_the_pixels_of_a_sprite_for_each_tile(
        whole in entry(exact_transform(), tile_grid().prop_map(Item::from)),
        (width, height, is_lit) in (1..70_u32, 1..60_u32, prop::bool::weighted(0.2)),
    ) {
        let [ours, theirs] = [vec![whole.clone()], as_sprites(&whole)].map(|entries| {
            let mut list = list(width, height, entries);
            list.set_background(Color::GRAY);
            list.set_ambient(is_lit.then_some(Color::GRAY));
            list.push(Entry::new(0, at(20.0, 20.0), Light::new(40.0)));
            draw(&list)
        });
        prop_assert_eq!(ours, theirs);
    }
}

#[test]
fn a_tile_is_transposed_and_then_flipped() {
    for way in 0..8_u8 {
        let [flip_x, flip_y, transpose] = [1, 2, 4].map(|bit| way & bit != 0);
        let tile = Tile::new(1).flip_x(flip_x).flip_y(flip_y).transpose(transpose);
        let frame = draw_one(8, at(0.0, 0.0), TileGrid::new(pair(), 2, [None, Some(tile)]));
        for (x, y) in grid(4, 4) {
            let (u, v) = (if flip_x { 3 - x } else { x }, if flip_y { 3 - y } else { y });
            let (u, v) = if transpose { (v, u) } else { (u, v) };
            assert_eq!(frame.pixel(4 + x, y), Color::rgb(7 + u as u8, 1 + v as u8, 9), "{tile:?}");
            assert_eq!([frame.pixel(x, y), frame.pixel(4 + x, 4 + y)], [Color::BLACK; 2]);
        }
    }
}

#[test]
fn grids_leave_no_seam_within_or_between_them() {
    let own = |x, y| (2..10).contains(&x) && (2..10).contains(&y);
    let sheet = image(12, 12, |x, y| if own(x, y) { Color::GREEN } else { Color::MAGENTA });
    for step in 0..400_u16 {
        let sampling = [Sampling::Nearest, Sampling::Bilinear][usize::from(step % 2)];
        let atlas = Atlas::new(sheet.clone(), 8, 8).margin(2).sampling(sampling);
        let chunk = TileGrid::new(atlas, 5, [Some(Tile::new(0).transpose(step % 5 == 0)); 25]);
        let (zoom, angle) = (0.5 + f32::from(step) / 160.0, f32::from(step % 3) * 0.4);
        let camera =
            Affine2::from_scale_angle_translation(Vec2::splat(zoom), angle, vec2(12.3, 11.9));
        let chunks = grid(2, 2).map(|(x, y)| {
            Entry::new(
                0,
                camera * at(x as f32 * 40.0 - 40.0, y as f32 * 40.0 - 40.0),
                chunk.clone(),
            )
        });
        assert_eq!(draw(&list(24, 24, chunks)).pixels(), [0xff00_ff00; 24 * 24], "step {step}");
    }
}

#[test]
fn an_atlas_holds_only_whole_tiles() {
    assert_eq!((pair().tile_count(), pair().region(1)), (2, Some(Region::new(7, 1, 4, 4))));
    assert_eq!(pair().margin(2).tile_count(), 2);
    assert_eq!((pair().spacing(4).tile_count(), pair().spacing(u32::MAX).region(1)), (1, None));
    assert_eq!((pair().margin(3).tile_count(), pair().margin(u32::MAX).region(0)), (0, None));
}

#[test]
fn a_grid_is_measured_by_its_cells_and_hit_only_on_a_tile() {
    let item = Item::from(TileGrid::new(pair(), 2, [None, Some(Tile::new(0)), Some(Tile::new(1))]));
    assert_eq!(item.bounds(at(1.0, 0.0)), Some(Bounds::new((1.0, 0.0), (9.0, 8.0))));
    let points = [(1.0, 1.0), (5.0, 1.0), (1.0, 5.0), (5.0, 5.0), (9.0, 1.0), (-1.0, 5.0)];
    assert_eq!(points.map(|it| item.contains(it.into())), [false, true, true, false, false, false]);
}

#[test]
fn a_grid_in_a_layer_is_drawn_whole() {
    let tiles = Entry::new(0, at(3.0, 2.0), TileGrid::new(pair(), 3, [Some(Tile::new(1)); 9]));
    let marker = |item: Item| Entry::new(0, at(0.0, 0.0), item);
    let layered = [marker(Layer::default().into()), tiles.clone(), marker(Item::End)];
    assert_eq!(draw(&list(20, 20, layered)), draw(&list(20, 20, [tiles])));
}

#[test]
fn a_tile_that_the_atlas_lacks_is_refused() {
    let refusal = |transform, tiles: TileGrid| {
        let entries = [Entry::new(7, transform, tiles)];
        render(&mut Renderer::new(), &list(16, 16, entries)).unwrap_err().to_string()
    };
    let tiles = TileGrid::new(pair(), 2, [None, Some(Tile::new(0)), Some(Tile::new(2))]);
    for transform in [at(0.0, 0.0), Affine2::from_angle(0.1)] {
        let message = refusal(transform, tiles.clone());
        assert_eq!(
            message,
            "the cell in column 0 of row 1 shows tile 2, but its atlas has 2 tiles"
        );
    }
    let huge = TileGrid::new(pair(), 1, [Some(Tile::new(u32::MAX))]);
    assert!(refusal(at(0.0, 0.0), huge).contains("but its atlas has 2 tiles"));
    assert!(
        refusal(at(0.0, 0.0), TileGrid { columns: 0, ..tiles }).contains("at least one column")
    );
}

#[test]
fn a_grid_prints_as_one_line_that_changes_with_any_cell() {
    let print = |tile| {
        let tiles =
            TileGrid::new(pair(), 2, [None, Some(tile), Some(Tile::new(0))]).tint(Color::RED);
        list(8, 8, [Entry::new(3, at(1.0, 2.0), tiles)]).to_string()
    };
    let (text, digest) = (print(Tile::new(1)), pair().image().digest());
    let end = format!(" of 12x6 {digest:016x} tile 4x4 margin 1 spacing 2 tint #ff0000 at 1,2\n");
    assert!(text.contains("\n3: tiles 2x2 ") && text.ends_with(&end), "{text}");
    assert_ne!(text, print(Tile::new(1).transpose(true)));
}

#[test]
fn an_image_keeps_the_alpha_that_a_frame_loses() {
    let glass = Color::rgba(255, 0, 102, 85);
    let atlas = Atlas::new(image(2, 1, |x, _| [Color::BLUE, glass][x as usize]), 1, 1);
    let layers = [[None, Some(Tile::new(0)), Some(Tile::new(1)), Some(Tile::new(1))], {
        [None, None, None, Some(Tile::new(1))]
    }];
    let layers = layers.map(|it| Entry::new(0, at(0.0, 0.0), TileGrid::new(atlas.clone(), 4, it)));
    let mut list = list(4, 1, layers);
    list.set_background(Color::TRANSPARENT);
    let picture = Renderer::new().render_image(&list).unwrap();
    // Two layers of a third cover five ninths.
    let expected = [Color::TRANSPARENT, Color::BLUE, glass, Color::rgba(255, 0, 102, 142)];
    assert_eq!([0, 1, 2, 3].map(|x| picture.pixel(x, 0).unwrap()), expected);
    assert_eq!((picture.pixel(4, 0), picture.pixel(0, 1)), (None, None));
    assert_eq!(picture, Renderer::scalar().render_image(&list).unwrap());
}

#[test]
fn an_image_is_the_same_after_a_png() {
    let every = image(256, 256, |x, y| Color::rgba(x as u8, 255 - x as u8, 7, y as u8));
    let png = every.to_png();
    assert_eq!(crate::Image::from_png("every.png", &png).unwrap(), every);
}
